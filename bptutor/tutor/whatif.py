"""A scenario with one given changed, and what that moves."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from bptutor.document.blocks import Block, Table, Text
from bptutor.document.figures import figure, shown
from bptutor.engine.formula import Quantity
from bptutor.engine.trace import Trace
from bptutor.messages import Words, say
from bptutor.reading.numbers import Number
from bptutor.scenario.model import Example, Scenario, Stated
from bptutor.scenario.names import AFTER, Name

T = TypeVar("T")
LISTED = 9


def _put(values: tuple[T, ...], at: int, value: T) -> tuple[T, ...]:
    return (*values[:at], value, *values[at + 1 :])


def changed(trace: Trace, name: Name, number: Number) -> Scenario | None:
    """None where the name is not something that the scenario sets."""
    scenario, names = trace.scenario, trace.names
    if str(name) in scenario.given:
        return replace(scenario, given=scenario.given | {str(name): Stated(number)})
    if name.kind in ("rate", "momentum", "decay"):
        if number.value < 0:
            return None
        if name.kind != "rate":
            return (
                replace(scenario, momentum=number)
                if name.kind == "momentum"
                else replace(scenario, weight_decay=number)
            )
        layers = tuple(
            replace(layer, learning_rate=number) if layer.learning_rate and name.units in ((), (own,)) else layer
            for layer, own in zip(scenario.layers, names.layers[1:], strict=True)
        )
        if not name.units:
            return replace(scenario, learning_rate=number, layers=layers)
        return replace(scenario, layers=layers) if name in trace.quantities else None
    q = trace.find(name)
    if not q.given or q.kind not in ("w", "b", "in", "target"):
        return None
    at = names.units[q.layer].index(name.units[-1])
    if q.kind in ("in", "target"):
        old = scenario.batch(scenario.updates if name.update == AFTER else name.update)[max(name.example - 1, 0)]
        if q.kind == "in":
            new = Example(_put(old.input or (), at, number), old.target)
        elif scenario.loss != "cross_entropy":  # whose targets must go on adding up to 1
            new = Example(old.input, _put(old.target or (), at, number))
        else:
            return None
        return replace(scenario, examples=tuple(new if example is old else example for example in scenario.examples))
    layer = scenario.layers[q.layer - 1]
    if q.kind == "b":
        layer = replace(layer, bias=_put(layer.bias or (), at, number))
    else:
        row = _put(layer.weights[at], names.units[q.layer - 1].index(name.units[0]), number)
        layer = replace(layer, weights=_put(layer.weights, at, row))
    return replace(scenario, layers=_put(scenario.layers, q.layer - 1, layer))


def what_moved(
    before: Trace, after: Trace, rows: list[Quantity], here: Quantity | None, digits: int
) -> Iterator[Block]:
    """The given itself, the first rows that it moves, the row in hand, and the losses."""

    def moved(q: Quantity) -> bool:
        return q.id in before.quantities and before.quantities[q.id].value != q.value

    spoiled = [q for q in rows if moved(q)]
    givens = [q for q in after if q.given and moved(q)][:1]
    wanted = (here.id if here else None, Name("loss"), Name("loss", update=AFTER))
    listed = givens + [q for n, q in enumerate(spoiled) if n < LISTED or q.id in wanted]
    cells: list[list[Words]] = []
    for q in listed:
        old = before.quantities[q.id].value
        finer = next((n for n in range(digits, 12) if figure(old, n) != figure(q.value, n)), 12)
        cells.append([after.label(q), shown(old, finer), shown(q.value, finer)])
    if cells:
        yield Table([say("column.quantity"), say("column.before"), say("column.after")], cells, (1, 2))
    yield Text(say("step.moved", count=f"{len(spoiled)}/{len(rows)}"))
