"""The mathematics of training, element by element. Each function takes a number or a whole array."""

from typing import Any

import numpy as np

from bptutor.engine.activations import LEAK
from bptutor.scenario.model import ACTIVATIONS, LOSSES
from bptutor.training.power import exp

Values = Any  # a float under numba, an array under NumPy

SIGMOID, BIPOLAR_SIGMOID, TANH, RELU, LEAKY_RELU, LINEAR, *_, SOFTMAX = range(len(ACTIVATIONS))
HALF_SQUARED, SQUARED, MEAN_SQUARED, CROSS_ENTROPY, BINARY_CROSS_ENTROPY, ABSOLUTE, OUTPUT = range(len(LOSSES))


def activate(kind: int, net: Values) -> Values:
    if kind == SIGMOID:
        return 1.0 / (1.0 + exp(-net))
    if kind == BIPOLAR_SIGMOID:
        return 2 / (1 + exp(-net)) - 1
    if kind == TANH:
        return np.tanh(net)
    if kind == RELU:
        return np.maximum(net, 0.0)
    if kind == LEAKY_RELU:
        return np.maximum(net, LEAK * net)
    if kind == SOFTMAX:  # on nets already shifted so that their powers add up to 1
        return exp(net)
    return net


def hidden_delta(kind: int, out: Values, back: Values) -> Values:
    """slope × back."""
    if kind == SIGMOID:
        return (out - out * out) * back
    if kind == BIPOLAR_SIGMOID:
        return 0.5 * (1 + out) * (1 - out) * back
    if kind == TANH:
        return (1 - out * out) * back
    if kind == RELU:
        return (out > 0) * back
    if kind == LEAKY_RELU:
        return ((out > 0) + LEAK * (out <= 0)) * back
    return back


def output_delta(loss: int, kind: int, outputs: int, out: Values, target: Values) -> Values:
    """−∂loss/∂net."""
    error = target - out
    if loss == HALF_SQUARED:
        return hidden_delta(kind, out, error)
    if loss == SQUARED:
        return hidden_delta(kind, out, 2 * error)
    if loss == MEAN_SQUARED:
        return hidden_delta(kind, out, 2 * error / outputs)
    if loss == ABSOLUTE:
        return hidden_delta(kind, out, np.sign(error))
    return error  # either cross-entropy


def share(loss: int, outputs: int, net: Values, out: Values, target: Values) -> Values:
    """One output's part of the loss. The cross-entropies read the net, which cannot underflow."""
    if loss == CROSS_ENTROPY:
        return -target * net
    if loss == BINARY_CROSS_ENTROPY:
        return np.maximum(net, 0.0) - target * net + np.log1p(np.exp(-np.abs(net)))
    error = target - out
    if loss == ABSOLUTE:
        return np.abs(error)
    return error * error / (2 if loss == HALF_SQUARED else outputs if loss == MEAN_SQUARED else 1)


def decayed(push: Values, weight: Values, shrink: float) -> Values:
    """From push = η·δ·x and shrink = η·λ."""
    return push - shrink * weight


def change(push: Values, previous: Values, momentum: float) -> Values:
    """Δw."""
    return push + momentum * previous
