"""A scenario's network as arrays."""

import math
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bptutor.reading.numbers import Number
from bptutor.scenario.model import ACTIVATIONS, LOSSES, Layer, Matrix, Scenario, Vector

Array = NDArray[np.float64]
Rows = NDArray[np.int64]
LINE = 8  # floats in a cache line


class Network(NamedTuple):
    """Each tuple has an entry for each layer. Weights have a row for each unit that they lead to."""

    w: tuple[Array, ...]
    b: tuple[Array, ...]
    dw: tuple[Array, ...]  # the latest changes
    db: tuple[Array, ...]
    linked: tuple[Array, ...]  # 1 where a connection exists. Empty if all do
    net: tuple[Array, ...]  # these three have a row for each example of a batch
    delta: tuple[Array, ...]
    out: tuple[Array, ...]  # the inputs come first
    activation: tuple[int, ...]
    rate: tuple[float, ...]
    bias_rate: tuple[float, ...]  # 0 where the bias is fixed or absent
    state: Array  # the memory behind w and b, and then behind dw and db
    scratch: Array
    loss: int
    momentum: float
    decay: float
    bias_input: float  # −1 for a threshold
    batch_mean: bool
    updated_weights: bool


def _floats(numbers: Matrix | Vector) -> Array:
    rows = [row if isinstance(row, tuple) and not isinstance(row, Number) else (row,) for row in numbers]
    return np.array([[number.value if number else 0.0 for number in row] for row in rows])


def _blocks(shapes: list[tuple[int, ...]]) -> tuple[Array, tuple[Array, ...]]:
    """Zeroed arrays in one piece of memory. Each starts on a cache line, where vector loads are quickest."""
    starts = [0, *accumulate(-(-math.prod(shape) // LINE) * LINE for shape in shapes)]
    memory = np.zeros(starts[-1] + LINE)
    memory = memory[-memory.ctypes.data // 8 % LINE :][: starts[-1]]
    return memory, tuple(memory[at : at + math.prod(s)].reshape(s) for at, s in zip(starts, shapes, strict=False))


def _rooms(rows: int, sizes: tuple[int, ...]) -> tuple[Array, ...]:
    return _blocks([(rows, size) for size in sizes])[1]


def network(scenario: Scenario, batch: int) -> Network:
    layers, shape, conventions = scenario.layers, scenario.shape, scenario.conventions
    shapes = [*zip(shape[1:], shape, strict=False), *((size,) for size in shape[1:])] * 2
    state, blocks = _blocks(shapes)
    w, b, dw, db = (tuple(blocks[n : n + len(layers)]) for n in range(0, len(blocks), len(layers)))
    linked = []
    for n, layer in enumerate(layers):
        learns = layer.bias and not conventions.fixed_bias
        written = (w[n], layer.weights), (b[n], layer.bias), (dw[n], layer.previous_dw), (db[n], learns and layer.previous_db)
        for block, numbers in written:
            if numbers:
                block[:] = _floats(numbers).reshape(block.shape)
        whole = all(all(row) for row in layer.weights)
        linked.append(np.zeros((0, 0)) if whole else np.array([[float(bool(x)) for x in row] for row in layer.weights]))
    rates = tuple(_value(layer.learning_rate or scenario.learning_rate) for layer in layers)
    return Network(
        w,
        b,
        dw,
        db,
        tuple(linked),
        net=_rooms(batch, shape[1:]),
        delta=_rooms(batch, shape[1:]),
        out=_rooms(batch, shape),
        activation=tuple(ACTIVATIONS.index(layer.activation) for layer in layers),
        rate=rates,
        bias_rate=tuple(rate * bool(layer.bias and not conventions.fixed_bias) for rate, layer in zip(rates, layers, strict=True)),
        state=state,
        scratch=_blocks([(max(shape),)])[0],
        loss=LOSSES.index(scenario.loss),
        momentum=_value(scenario.momentum),
        decay=_value(scenario.weight_decay),
        bias_input=-1.0 if conventions.threshold else 1.0,
        batch_mean=scenario.batch_combine == "mean",
        updated_weights=conventions.hidden_deltas == "updated_weights",
    )


def _value(number: Number | None) -> float:
    return number.value if number else 0.0


def with_rows(net: Network, rows: int) -> Network:
    """The same weights, with room for another number of examples at once."""
    shape = tuple(block.shape[1] for block in net.out)
    return net._replace(net=_rooms(rows, shape[1:]), out=_rooms(rows, shape))


def layers_of(net: Network, scenario: Scenario) -> tuple[Layer, ...]:
    """The scenario's layers with the network's weights, and its latest changes if momentum needs them."""

    def matrix(values: Array, like: Matrix) -> Matrix:
        rows = zip(values.tolist(), like, strict=True)
        return tuple(tuple(old and Number.of(new) for new, old in zip(*row, strict=True)) for row in rows)

    def vector(values: Array, like: Vector | None) -> Vector | None:
        return like and tuple(map(Number.of, values.tolist()))

    return tuple(
        replace(
            layer,
            weights=matrix(net.w[n], layer.weights),
            bias=vector(net.b[n], layer.bias),
            previous_dw=matrix(net.dw[n], layer.weights) if net.momentum else None,
            previous_db=vector(net.db[n], layer.bias) if net.momentum else None,
            drawn=False,
        )
        for n, layer in enumerate(scenario.layers)
    )
