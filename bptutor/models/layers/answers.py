"""A network's results alone, set out as its givens are."""

from collections.abc import Iterator

from bptutor.document.blocks import Block, Table
from bptutor.engine.names import Name
from bptutor.messages import Words
from bptutor.models.outline import Outline, Result


def answers(outline: Outline, result: Result, update: int) -> Iterator[Block]:
    names, quantities = outline.names, outline.quantities

    def cell(kind: str, *units: str, example: int = 0) -> str:
        q = quantities.get(Name(kind, units, example, update))
        return result(q) if q else "·"

    def table(header: list[str], rows: list[list[str]]) -> Iterator[Block]:
        if filled := [row for row in rows if set(row[1:]) - {"·"}]:
            yield Table(header, list[list[Words]](map(list, filled)), range(1, len(header)))

    def label(kind: str, *units: str, example: int = 0) -> str:
        return names.label(Name(kind, units, example, update))

    units = [unit for layer in names.units[1:] for unit in layer]
    batch = len(outline.scenario.batch(update))
    examples = range(1, batch + 1) if outline.scenario.batched else [0]
    kinds = ("out", "delta") if outline.scenario.batched else ("net", "out", "delta")
    rows = [
        [label(kind, "j", example=n), *(cell(kind, j, example=n) for j in units)] for kind in kinds for n in examples
    ]
    yield from table(["j", *map(names.unit_label, units)], rows)

    what = "new_" if outline.scenario.learns else "grad_"
    for sources, layer in zip(names.units, names.units[1:], strict=False):
        header = [label(what + "w", "i", "j"), *map(names.unit_label, sources), label(what + "b", "j")]
        rows = [[names.unit_label(j), *(cell(what + "w", i, j) for i in sources), cell(what + "b", j)] for j in layer]
        if all(row[-1] == "·" for row in rows):
            header, rows = header[:-1], [row[:-1] for row in rows]
        if outline.scenario.conventions.weight_rows == "from_unit":
            header, *rows = map(list, zip(header, *rows, strict=True))
        yield from table(header, rows)
