"""A scenario with one given changed, and what that moves."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bptutor.document.blocks import Block, Table, Text
from bptutor.document.figures import figure, shown
from bptutor.engine.formula import Quantity
from bptutor.engine.names import AFTER, Name
from bptutor.messages import Words, say
from bptutor.models.trace import Trace, model_of
from bptutor.reading.numbers import Number
from bptutor.scenario.model import Scenario, Stated
from bptutor.scenario.names import SETTING_KINDS

LISTED = 9
SETTINGS = {"rate": "learning_rate", "momentum": "momentum", "decay": "weight_decay"}


def changed(trace: Trace, name: Name, number: Number) -> Scenario | None:
    """None where the name is not something that the scenario sets."""
    scenario = trace.scenario
    if str(name) in scenario.given:
        return replace(scenario, given=scenario.given | {str(name): Stated(number)})
    if name.kind in SETTING_KINDS and (number.value < 0 or (name.kind not in SETTINGS and number.value >= 1)):
        return None
    if name.kind in SETTINGS and not name.units:
        scenario = replace(scenario, **dict[str, Any]({SETTINGS[name.kind]: number}))
        # A layer's own rate would overrule it.
        for q in trace if name.kind == "rate" else ():
            if q.kind == "rate" and q.id.units:
                scenario = model_of(scenario).with_leaf(q, number) or scenario
        return scenario
    leaf = trace.find(name)
    if not leaf.given or leaf.kind == "step_number":
        return None
    if leaf.role == "state":
        return replace(scenario, given=scenario.given | {leaf.name: Stated(number)})
    if leaf.role == "setting" and not name.units:
        return replace(scenario, optimizer=replace(scenario.optimizer, **dict[str, Any]({name.kind: number})))
    return trace.model.with_leaf(leaf, number)


def what_moved(
    before: Trace, after: Trace, rows: list[Quantity], here: Quantity | None, digits: int
) -> Iterator[Block]:
    """The given itself, the first rows that it moves, the row in hand, and the losses."""

    def moved(q: Quantity) -> bool:
        return q.id in before.quantities and before.quantities[q.id].value != q.value

    spoiled = [q for q in rows if moved(q)]
    givens = [q for q in after if q.given and moved(q)][:1]
    wanted = (here, after.model.objective(), after.model.objective(AFTER))
    listed = givens + [q for n, q in enumerate(spoiled) if n < LISTED or q in wanted]
    cells: list[list[Words]] = []
    for q in listed:
        old = before.quantities[q.id].value
        finer = next((n for n in range(digits, 12) if figure(old, n) != figure(q.value, n)), 12)
        cells.append([after.label(q), shown(old, finer), shown(q.value, finer)])
    if cells:
        yield Table([say("column.quantity"), say("column.before"), say("column.after")], cells, (1, 2))
    yield Text(say("step.moved", count=f"{len(spoiled)}/{len(rows)}"))
