"""Backpropagation over many epochs. This runs as it is on NumPy, and numba compiles it as it is."""

from typing import NamedTuple

from bptutor.training.arrays import back, compare, copy, cost, flush, forward, load, mask, update
from bptutor.training.network import Array, Network, Rows

GO_ON, ERROR, VALIDATION = range(3)
FLUSH_EVERY = 256  # updates


class Watch(NamedTuple):
    """The stopping rules, and what they remember. A rule that is not in use is 0."""

    training: Rows
    validation: Rows
    stop_below: float
    stop_validation_below: float
    patience: int
    best: Array  # the least validation loss so far, and its epoch
    best_state: Array


def propagate(a: Network, x: Array, rows: Rows, m: int) -> None:
    load(a, x, rows, m)
    for n in range(len(a.w)):
        forward(a, n, m)


def learn(a: Network, x: Array, t: Array, rows: Rows, m: int) -> None:
    """One update, from m examples."""
    propagate(a, x, rows, m)
    compare(a, t, rows, m)
    for n in range(len(a.w) - 1, -1, -1):
        if n and not a.updated_weights:
            back(a, n, m)
        update(a, n, m, 1 / m if a.batch_mean else 1.0)
        if a.linked[n].size:
            mask(a.w[n], a.linked[n])
            mask(a.dw[n], a.linked[n])
        if n and a.updated_weights:
            back(a, n, m)


def mean_loss(a: Network, x: Array, t: Array, rows: Rows) -> float:
    room, loss = len(a.out[0]), 0.0
    for start in range(0, len(rows), room):
        some = rows[start : start + room]
        propagate(a, x, some, len(some))
        loss += cost(a, t, some, len(some))
    return loss / len(rows)


def verdict(a: Network, x: Array, t: Array, watch: Watch, epoch: int) -> int:
    if watch.patience or watch.stop_validation_below:
        loss = mean_loss(a, x, t, watch.validation)
        if loss < watch.best[0]:
            watch.best[0], watch.best[1] = loss, epoch
            copy(a.state, watch.best_state)
        if loss < watch.stop_validation_below or 0 < watch.patience <= epoch - watch.best[1]:
            return VALIDATION
    if watch.stop_below and mean_loss(a, x, t, watch.training) < watch.stop_below:
        return ERROR
    return GO_ON


def epochs(a: Network, wide: Network, x: Array, t: Array, orders: Rows, count: int, watch: Watch, done: int) -> tuple[int, int]:
    """Go through the rows `count` times, in each order in turn. Returns the epoch reached, and a verdict.

    `wide` is the same network with room to measure many examples at once. `done` is negative for a
    part of an epoch, which no rule is asked about.
    """
    batch, since_flush = len(a.out[0]), 0
    for epoch in range(count):
        order = orders[epoch if len(orders) > 1 else 0]
        for start in range(0, len(order), batch):
            rows = order[start : start + batch]
            if batch == 1:  # said apart, so that the compiler knows the 1
                learn(a, x, t, rows, 1)
            else:
                learn(a, x, t, rows, len(rows))
            # Momentum lets an unused weight's change fade into denormals, which are many times slower.
            if since_flush % FLUSH_EVERY == 0:
                flush(a.state[len(a.state) // 2 :])
            since_flush += 1
        stop = verdict(wide, x, t, watch, done + epoch + 1) if done >= 0 else GO_ON
        if stop != GO_ON:
            return done + epoch + 1, stop
    return done + count, GO_ON
