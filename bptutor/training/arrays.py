"""The kernel's steps on whole arrays. loops.py has the same steps for numba.

Each works on the first m rows of its layer's room: one for each example of the batch. At these sizes a
NumPy call costs more than its arithmetic, so the steps make as few as they can.
"""

import numpy as np

from bptutor.training import rules
from bptutor.training.network import Array, Layer, Network, Rows

FADED = 1e-100


def load(a: Network, x: Array, rows: Rows, m: int) -> None:
    x.take(rows, 0, a.x[:m], "clip")


def forward(a: Network, layer: Layer, m: int) -> None:
    net = layer.x[:m].dot(layer.w.T, layer.net[:m])
    net += (layer.b if a.bias_input > 0 else -layer.b)[None]
    if layer.activation == rules.SOFTMAX:
        net -= net.max(1, keepdims=True)
        net -= np.log(np.exp(net).sum(1, keepdims=True))
    layer.out[:m] = rules.activate(layer.activation, net)


def compare(a: Network, t: Array, rows: Rows, m: int) -> None:
    a.top.delta[:m] = rules.output_delta(a.loss, a.top.activation, t.shape[1], a.top.out[:m], t.take(rows, 0))


def back(layer: Layer, below: Layer, m: int) -> None:
    below.delta[:m] = rules.hidden_delta(below.activation, below.out[:m], layer.delta[:m].dot(layer.w))


def update(a: Network, layer: Layer, m: int, weight: float) -> None:
    values, changes, pushes, to_w, to_b = layer.whole
    step = (layer.rate * weight) * layer.delta[:m]
    step.T.dot(layer.x[:m], to_w)
    layer.bias_signal[:m].dot(step, to_b)
    if a.decay:
        to_w[:] = rules.decayed(to_w, layer.w, layer.rate * a.decay)
    changes[:] = rules.change(pushes, changes, a.momentum)
    values += changes


def cost(a: Network, t: Array, rows: Rows, m: int) -> float:
    return float(rules.share(a.loss, t.shape[1], a.top.net[:m], a.top.out[:m], t.take(rows, 0)).sum())


def mask(values: Array, linked: Array) -> None:
    values *= linked


def copy(source: Array, into: Array) -> None:
    into[:] = source


def flush(changes: Array) -> None:
    changes[np.abs(changes) < FADED] = 0
