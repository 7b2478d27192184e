"""The steps of arrays.py as plain loops, which numba turns into machine code with no allocation."""

import numpy as np

from bptutor.training.arrays import FADED
from bptutor.training.network import Array, Layer, Network, Rows
from bptutor.training.rules import SOFTMAX, activate, change, decayed, hidden_delta, output_delta, share

NARROW = 4  # with fewer units, a value is better kept in a register than stored for a vector pass


def shape(layer: Layer) -> tuple[int, int]:
    units, fan_in = len(layer.known_shape[0]), len(layer.known_shape[1])
    return (units, fan_in) if units else (layer.w.shape[0], layer.w.shape[1])


def load(a: Network, x: Array, rows: Rows, m: int) -> None:
    into = a.x
    for e in range(m):
        row = np.uint64(rows[e])  # unsigned, so that it needs no check for a negative index
        for i in range(x.shape[1]):
            into[e, i] = x[row, i]


def forward(a: Network, layer: Layer, m: int) -> None:
    x, w, b, net, out, kind = layer.x, layer.w, layer.b, layer.net, layer.out, layer.activation
    units, fan_in = shape(layer)
    at_once = units < NARROW and kind != SOFTMAX
    for e in range(m):
        for j in range(units):
            total = a.bias_input * b[j]
            for i in range(fan_in):
                total += w[j, i] * x[e, i]
            net[e, j] = total
            if at_once:
                out[e, j] = activate(kind, total)
        if kind == SOFTMAX:
            top, whole = -np.inf, 0.0
            for j in range(units):
                top = max(top, net[e, j])
            for j in range(units):
                net[e, j] -= top
                whole += np.exp(net[e, j])
            for j in range(units):
                net[e, j] -= np.log(whole)
        for j in range(0 if at_once else units):
            out[e, j] = activate(kind, net[e, j])


def compare(a: Network, t: Array, rows: Rows, m: int) -> None:
    delta, out = a.top.delta, a.top.out
    for e in range(m):
        for j in range(shape(a.top)[0]):
            delta[e, j] = output_delta(a.loss, a.top.activation, t.shape[1], out[e, j], t[np.uint64(rows[e]), j])


def back(layer: Layer, below: Layer, m: int) -> None:
    w, above, delta, out, kind = layer.w, layer.delta, below.delta, below.out, below.activation
    units, fan_in = shape(layer)
    for e in range(m):
        for k in range(1, units):
            sent = above[e, k]
            for j in range(fan_in):
                delta[e, j] = sent * w[k, j] + (delta[e, j] if k > 1 else 0.0)
        sent = above[e, 0]
        for j in range(fan_in):
            total = sent * w[0, j] + delta[e, j] if units > 1 else sent * w[0, j]
            delta[e, j] = hidden_delta(kind, out[e, j], total)


def update(a: Network, layer: Layer, m: int, weight: float) -> None:
    x, w, b, dw, db, delta, pushes = layer.x, layer.w, layer.b, layer.dw, layer.db, layer.delta, a.scratch
    rate, shrink, momentum = layer.rate * weight, layer.rate * a.decay, a.momentum
    bias_rate = rate * layer.bias_signal[0]
    units, fan_in = shape(layer)
    for j in range(units):
        deltas = delta[0, j]
        step = rate * deltas
        for e in range(1, m, 4):  # the rest of a batch, four at a time. Past its end the last is repeated, times 0
            f, g, h = min(e + 1, m - 1), min(e + 2, m - 1), min(e + 3, m - 1)
            p, q, r, s = delta[e, j], delta[f, j] * (f > e), delta[g, j] * (g > f), delta[h, j] * (h > g)
            deltas += p + q + r + s
            for i in range(fan_in):
                pushes[i] = p * x[e, i] + q * x[f, i] + r * x[g, i] + s * x[h, i] + (pushes[i] if e > 1 else 0.0)
        for i in range(fan_in):
            push = step * x[0, i] + rate * pushes[i] if m > 1 else step * x[0, i]
            old = w[j, i]
            dw[j, i] = moved = change(decayed(push, old, shrink), dw[j, i], momentum)
            w[j, i] = old + moved
        db[j] = moved = change(bias_rate * deltas, db[j], momentum)
        b[j] += moved


def cost(a: Network, t: Array, rows: Rows, m: int) -> float:
    total = 0.0
    for e in range(m):
        for j in range(shape(a.top)[0]):
            total += share(a.loss, t.shape[1], a.top.net[e, j], a.top.out[e, j], t[rows[e], j])
    return total


def mask(values: Array, linked: Array) -> None:
    for j in range(values.shape[0]):
        for i in range(values.shape[1]):
            values[j, i] *= linked[j, i]


def copy(source: Array, into: Array) -> None:
    for i in range(len(source)):
        into[i] = source[i]


def flush(changes: Array) -> None:
    for i in range(len(changes)):
        changes[i] = 0.0 if abs(changes[i]) < FADED else changes[i]
