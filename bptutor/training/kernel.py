"""Backpropagation over many epochs. This runs as it is on NumPy, and numba compiles it as it is."""

from typing import NamedTuple

from bptutor.training.arrays import back, compare, copy, cost, flush, forward, load, mask, update
from bptutor.training.network import Array, Layer, Network, Rows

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


def propagate(a: Network, layer: Layer | None, m: int) -> None:
    if layer is not None:
        propagate(a, layer.below, m)
        forward(a, layer, m)


def descend(a: Network, layer: Layer, below: Layer | None, m: int) -> None:
    """Send a layer's δ back, change its weights, and go on down."""
    if below is not None:  # noqa: SIM102 - numba drops this branch only when it stands alone
        if not a.updated_weights:
            back(layer, below, m)
    update(a, layer, m, 1 / m if a.batch_mean else 1.0)
    if layer.linked.size:
        mask(layer.w, layer.linked)
        mask(layer.dw, layer.linked)
    if below is not None:
        if a.updated_weights:
            back(layer, below, m)
        descend(a, below, below.below, m)


def learn(a: Network, x: Array, t: Array, rows: Rows, m: int) -> None:
    """One update, from m examples."""
    load(a, x, rows, m)
    propagate(a, a.top, m)
    compare(a, t, rows, m)
    descend(a, a.top, a.top.below, m)


def mean_loss(a: Network, x: Array, t: Array, rows: Rows) -> float:
    room, loss = len(a.x), 0.0
    for start in range(0, len(rows), room):
        some = rows[start : start + room]
        load(a, x, some, len(some))
        propagate(a, a.top, len(some))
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


def epochs(a: Network, x: Array, t: Array, orders: Rows, count: int, watch: Watch, done: int) -> tuple[int, int]:
    """Go through the rows `count` times, in each order in turn. Returns the epoch reached, and a verdict.

    `done` is negative for a part of an epoch, which no rule is asked about.
    """
    batch, since_flush = a.batch, 0
    for epoch in range(count):
        order = orders[epoch if len(orders) > 1 else 0]
        for start in range(0, len(order), batch):
            rows = order[start : start + batch]
            learn(a, x, t, rows, len(a.online) or len(rows))
            # Momentum lets an unused weight's change fade into denormals, which are many times slower.
            if since_flush % FLUSH_EVERY == 0:
                flush(a.state[len(a.state) // 2 :])
            since_flush += 1
        stop = verdict(a, x, t, watch, done + epoch + 1) if done >= 0 else GO_ON
        if stop != GO_ON:
            return done + epoch + 1, stop
    return done + count, GO_ON
