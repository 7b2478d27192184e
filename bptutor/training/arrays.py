"""The kernel's steps on whole arrays. loops.py has the same steps for numba.

Each works on the first m rows of its layer's room: one for each example of the batch.
"""

import numpy as np

from bptutor.training import rules
from bptutor.training.network import Array, Layer, Network, Rows

FADED = 1e-100


def load(a: Network, x: Array, rows: Rows, m: int) -> None:
    x.take(rows, 0, a.x[:m], "clip")


def forward(a: Network, layer: Layer, m: int) -> None:
    net = np.dot(layer.x[:m], layer.w.T, layer.net[:m])
    net += layer.b if a.bias_input > 0 else -layer.b
    if layer.activation == rules.SOFTMAX:
        net -= net.max(1, keepdims=True)
        net -= np.log(np.exp(net).sum(1, keepdims=True))
    layer.out[:m] = rules.activate(layer.activation, net)


def compare(a: Network, t: Array, rows: Rows, m: int) -> None:
    a.top.delta[:m] = rules.output_delta(a.loss, a.top.activation, t.shape[1], a.top.out[:m], t.take(rows, 0))


def back(layer: Layer, below: Layer, m: int) -> None:
    below.delta[:m] = rules.hidden_delta(below.activation, below.out[:m], np.dot(layer.delta[:m], layer.w))


def update(a: Network, layer: Layer, m: int, weight: float) -> None:
    w, b, dw, db, delta = layer.w, layer.b, layer.dw, layer.db, layer.delta[:m]
    push = np.dot((layer.rate * weight) * delta.T, layer.x[:m])
    dw[:] = rules.change(push, w, dw, layer.rate * a.decay, a.momentum)
    w += dw
    push = (layer.bias_rate * weight * a.bias_input) * (delta[0] if m == 1 else delta.sum(0))
    db[:] = rules.change(push, b, db, 0.0, a.momentum)
    b += db


def cost(a: Network, t: Array, rows: Rows, m: int) -> float:
    return float(rules.share(a.loss, t.shape[1], a.top.net[:m], a.top.out[:m], t.take(rows, 0)).sum())


def mask(values: Array, linked: Array) -> None:
    values *= linked


def copy(source: Array, into: Array) -> None:
    into[:] = source


def flush(changes: Array) -> None:
    changes[np.abs(changes) < FADED] = 0
