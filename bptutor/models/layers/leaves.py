"""A network with another number at one of its leaves."""

from dataclasses import replace
from typing import TypeVar

from bptutor.engine.formula import Quantity
from bptutor.engine.names import AFTER
from bptutor.reading.numbers import Number
from bptutor.scenario.model import Example, Scenario

T = TypeVar("T")


def _put(values: tuple[T, ...], at: int, value: T) -> tuple[T, ...]:
    return (*values[:at], value, *values[at + 1 :])


def with_leaf(scenario: Scenario, leaf: Quantity, number: Number) -> Scenario | None:
    name, units = leaf.id, scenario.names.units
    layer = scenario.layers[leaf.layer - 1]
    if leaf.kind == "rate":
        return replace(scenario, layers=_put(scenario.layers, leaf.layer - 1, replace(layer, learning_rate=number)))
    at = units[leaf.layer].index(name.units[-1])
    if leaf.role == "input":
        old = scenario.batch(scenario.updates if name.update == AFTER else name.update)[max(name.example - 1, 0)]
        if leaf.kind == "in":
            new = Example(_put(old.input or (), at, number), old.target)
        elif scenario.loss != "cross_entropy":  # whose targets must go on adding up to 1
            new = Example(old.input, _put(old.target or (), at, number))
        else:
            return None
        return replace(scenario, examples=tuple(new if example is old else example for example in scenario.examples))
    if leaf.kind == "b":
        layer = replace(layer, bias=_put(layer.bias or (), at, number))
    else:
        row = _put(layer.weights[at], units[leaf.layer - 1].index(name.units[0]), number)
        layer = replace(layer, weights=_put(layer.weights, at, row))
    return replace(scenario, layers=_put(scenario.layers, leaf.layer - 1, layer))
