"""The kernel's steps on whole arrays. loops.py has the same steps for numba.

Each works on the first m rows of its layer's room: one for each example of the batch.
"""

import numpy as np

from bptutor.training import rules
from bptutor.training.network import Array, Network, Rows

TINY = 1e-100


def load(a: Network, x: Array, rows: Rows, m: int) -> None:
    x.take(rows, 0, a.out[0][:m], "clip")


def forward(a: Network, n: int, m: int) -> None:
    net = np.dot(a.out[n][:m], a.w[n].T, a.net[n][:m])
    net += a.b[n] if a.bias_input > 0 else -a.b[n]
    if a.activation[n] == rules.SOFTMAX:
        net -= net.max(1, keepdims=True)
        net -= np.log(np.exp(net).sum(1, keepdims=True))
    a.out[n + 1][:m] = rules.activate(a.activation[n], net)


def compare(a: Network, t: Array, rows: Rows, m: int) -> None:
    a.delta[-1][:m] = rules.output_delta(a.loss, a.activation[-1], t.shape[1], a.out[-1][:m], t.take(rows, 0))


def back(a: Network, n: int, m: int) -> None:
    a.delta[n - 1][:m] = rules.hidden_delta(a.activation[n - 1], a.out[n][:m], np.dot(a.delta[n][:m], a.w[n]))


def update(a: Network, n: int, m: int, weight: float) -> None:
    w, b, dw, db, delta = a.w[n], a.b[n], a.dw[n], a.db[n], a.delta[n][:m]
    push = np.dot((a.rate[n] * weight) * delta.T, a.out[n][:m])
    dw[:] = rules.change(push, w, dw, a.rate[n] * a.decay, a.momentum)
    w += dw
    if a.bias_rate[n] or a.momentum:
        push = (a.bias_rate[n] * weight * a.bias_input) * (delta[0] if m == 1 else delta.sum(0))
        db[:] = rules.change(push, b, db, 0.0, a.momentum)
        b += db


def cost(a: Network, t: Array, rows: Rows, m: int) -> float:
    return float(rules.share(a.loss, t.shape[1], a.net[-1][:m], a.out[-1][:m], t.take(rows, 0)).sum())


def mask(values: Array, linked: Array) -> None:
    values *= linked


def copy(source: Array, into: Array) -> None:
    into[:] = source


def flush(changes: Array) -> None:
    changes[np.abs(changes) < TINY] = 0
