"""What the symbols of a lesson or a worksheet stand for. They are the same in every language."""

from collections.abc import Iterable

from bptutor.document.blocks import Table
from bptutor.engine.formula import Quantity
from bptutor.engine.names import Name
from bptutor.messages import Words, say, section
from bptutor.scenario.names import SETTING_KINDS, Names


def legend(names: Names, quantities: Iterable[Quantity | Name]) -> Table:
    """A row for each kind among them, in the order that they come."""
    explained = section("en", "legend")
    rows: dict[str, Words] = {}
    met = set()
    for each in quantities:
        name = each if isinstance(each, Name) else each.id
        layer = names.layer_of[name.units[-1]] if name.units else None
        key = f"legend.{_meaning(name)}"
        if (key, name.kind, layer) not in met and key in explained:
            met.add((key, name.kind, layer))
            rows.setdefault(names.label(names.typical(name), layer), say(key))
    return Table([say("legend.symbol"), say("legend.meaning")], [[*row] for row in rows.items()])


def _meaning(name: Name) -> str:
    if name.kind == "loss" and name.units:
        return "share"
    if name.kind in ("w", "b", *SETTING_KINDS):
        return name.kind
    kind = name.kind.replace("dw", "change").replace("db", "change")
    return kind.removesuffix("_w").removesuffix("_b")
