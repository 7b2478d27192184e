"""A scenario's network as arrays."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bptutor.reading.numbers import Number
from bptutor.scenario import model
from bptutor.scenario.model import ACTIVATIONS, LOSSES, Matrix, Row, Scenario

Array = NDArray[np.float64]
Rows = NDArray[np.int64]
LINE = 8  # floats in a cache line
TINY_LAYER = 4
ROOM = 249  # examples that are measured at once. A power of two would make the rooms collide in the cache


class Whole(NamedTuple):
    """A layer's weights and biases as one vector, which NumPy changes in one go."""

    values: Array
    changes: Array
    pushes: Array
    push_w: Array  # the two parts of `pushes`
    push_b: Array


class Layer(NamedTuple):
    """Layers form a chain rather than a list, so that numba lays out each one's code in full."""

    below: "Layer | None"
    w: Array  # a row for each unit
    b: Array
    dw: Array  # the latest changes
    db: Array
    linked: Array  # 1 where a connection exists. Empty if all do
    x: Array  # these four have a row for each example of a batch. x is the `out` below
    net: Array
    out: Array
    delta: Array
    activation: int
    rate: float
    bias_signal: Array  # what a bias learns from, for each example: ±1, or 0 where it is fixed or absent
    whole: Whole
    # In a tiny network, tuples as long as the layer is tall and wide: numba knows a length as it compiles.
    known_shape: tuple[tuple[int, ...], tuple[int, ...]]


class Network(NamedTuple):
    top: Layer
    x: Array  # room for a batch's inputs
    state: Array  # the memory behind every w and b, and then behind every dw and db
    scratch: Array
    batch: int
    online: tuple[int, ...]  # of length 1 if the batch is, so that numba knows that too
    loss: int
    momentum: float
    decay: float
    bias_input: float  # −1 for a threshold
    batch_mean: bool
    updated_weights: bool


def floats(rows: Iterable[Iterable[Number | None]]) -> Array:
    return np.array([[number.value if number else 0.0 for number in row] for row in rows])


def _blocks(shapes: Sequence[tuple[int, ...]]) -> tuple[Array, list[Array]]:
    """Zeroed arrays in one piece of memory. Each starts on a cache line, where vector loads are quickest."""
    starts = [0, *accumulate(-(-math.prod(shape) // LINE) * LINE for shape in shapes)]
    memory = np.zeros(starts[-1] + LINE)
    memory = memory[-memory.ctypes.data // 8 % LINE :][: starts[-1]]
    return memory, [memory[at : at + math.prod(s)].reshape(s) for at, s in zip(starts, shapes, strict=False)]


def _value(number: Number | None) -> float:
    return number.value if number else 0.0


def _split(whole: Array, units: int, fan_in: int) -> tuple[Array, Array]:
    return whole[:-units].reshape(units, fan_in), whole[-units:]


def network(scenario: Scenario, batch: int = 1) -> Network:
    shape, conventions, depth = scenario.shape, scenario.conventions, len(scenario.layers)
    bias_input = -1.0 if conventions.threshold else 1.0
    state, blocks = _blocks([((fan_in + 1) * units,) for fan_in, units in pairwise(shape)] * 2)
    x, *rooms = _blocks([(max(batch, ROOM), size) for size in (shape[0], *shape[1:] * 3)])[1]
    top = None
    for n, layer in enumerate(scenario.layers):
        fan_in, units = shape[n : n + 2]
        values, changes = blocks[n::depth]
        pushes = _blocks([values.shape])[1][0]
        (w, b), (dw, db), parts = (_split(whole, units, fan_in) for whole in (values, changes, pushes))
        learns = bool(layer.bias) and not conventions.fixed_bias
        w[:], b[:] = floats(layer.weights), floats([layer.bias or [None]])[0]
        dw[:], db[:] = (floats(layer.previous_dw or [[None]]), floats([(learns and layer.previous_db) or [None]])[0])
        present = [] if all(map(all, layer.weights)) else layer.weights
        net, out, delta = rooms[n::depth]
        top = Layer(
            top,
            w,
            b,
            dw,
            db,
            linked=np.array([[float(bool(weight)) for weight in row] for row in present], ndmin=2),
            x=top.out if top else x,
            net=net,
            out=out,
            delta=delta,
            activation=ACTIVATIONS.index(layer.activation),
            rate=_value(layer.learning_rate or scenario.learning_rate),
            bias_signal=np.full(batch, bias_input * learns),
            whole=Whole(values, changes, pushes, *parts),
            known_shape=((0,) * units, (0,) * fan_in) if max(shape) <= TINY_LAYER else ((), ()),
        )
    assert top
    return Network(
        top,
        x=x,
        state=state,
        scratch=_blocks([(max(shape),)])[0],
        batch=batch,
        online=(0,) * (batch == 1),
        loss=LOSSES.index(scenario.loss),
        momentum=_value(scenario.momentum),
        decay=_value(scenario.weight_decay),
        bias_input=bias_input,
        batch_mean=scenario.batch_combine == "mean",
        updated_weights=conventions.hidden_deltas == "updated_weights",
    )


def chain(a: Network) -> list[Layer]:
    """The layers, from the first hidden one up."""
    layers = [a.top]
    while below := layers[-1].below:
        layers.append(below)
    return layers[::-1]


def trained_layers(a: Network, scenario: Scenario) -> tuple[model.Layer, ...]:
    """The scenario's layers with the network's weights, and its latest changes if momentum needs them."""

    def matrix(values: Array, like: Matrix) -> Matrix:
        rows = zip(values.tolist(), like, strict=True)
        return tuple(tuple(old and Number.of(new) for new, old in zip(*row, strict=True)) for row in rows)

    def vector(values: Array, like: Row | None) -> Row | None:
        return like and tuple(map(Number.of, values.tolist()))

    return tuple(
        replace(
            written,
            weights=matrix(layer.w, written.weights),
            bias=vector(layer.b, written.bias),
            previous_dw=matrix(layer.dw, written.weights) if a.momentum else None,
            previous_db=vector(layer.db, written.bias) if a.momentum else None,
            drawn=False,
        )
        for layer, written in zip(chain(a), scenario.layers, strict=True)
    )
