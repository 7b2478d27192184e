"""A network as a paper would state it: its picture, its numbers and its conventions."""

from collections.abc import Iterator

from bptutor.document.blocks import Block, Picture, Table, Text
from bptutor.document.figures import shown
from bptutor.engine.names import Name
from bptutor.messages import Words, say
from bptutor.models.legend import legend
from bptutor.models.outline import Outline
from bptutor.reading.numbers import Number
from bptutor.scenario.model import ACTIVATIONS, LOSSES, Matrix, Row


def picture(outline: Outline) -> Picture:
    scenario, names = outline.scenario, outline.names
    weights: dict[tuple[str, ...], str] = {}
    for layer, sources, units in zip(scenario.layers, names.units, names.units[1:], strict=False):
        for n, (j, row) in enumerate(zip(units, layer.weights, strict=True)):
            weights |= {(i, j): outline.typed(w) for i, w in zip(sources, row, strict=True) if w}
            weights |= {(j,): outline.typed(layer.bias[n])} if layer.bias and layer.bias[n] else {}
    captions = ["", *(layer.activation if layer.activation in ACTIVATIONS else "f" for layer in scenario.layers)]
    start = 0 if names.units[0] else 1
    labels = {unit: names.unit_label(unit) for units in names.units for unit in units}
    later: dict[str, dict[tuple[str, ...], str]] = {}
    for q in outline.quantities.values():
        if q.role == "parameter" and q.id.update != 1:
            later.setdefault(q.id.suffix, {})[q.id.units] = shown(q.value)
    return Picture(names.units[start:], captions[start:], labels, weights, later=later)


def givens(outline: Outline) -> Iterator[Block]:
    scenario = outline.scenario
    yield from examples(outline)
    yield Text(say(f"lesson.rows.{scenario.conventions.weight_rows}"))
    for n, layer in enumerate(scenario.layers, 1):
        if layer.weights[0] or layer.bias:  # a layer whose outputs are stated may have neither
            yield _weights(outline, n, "w", "b", layer.weights, layer.bias)
        if layer.previous_dw or layer.previous_db:
            yield _weights(outline, n, "previous_dw", "previous_db", layer.previous_dw, layer.previous_db)
    if any(layer.drawn for layer in scenario.layers if layer.weights[0]):
        yield Text(say("lesson.drawn", seed=scenario.seed))
    if scenario.given:
        yield Text(say("lesson.stated"))
        labels = [scenario.names.label(scenario.names.parse(name)) for name in scenario.given]
        yield Table(labels, [[outline.typed(stated.number) for stated in scenario.given.values()]], range(len(labels)))
    yield from _settings(outline)
    yield legend(scenario.names, symbols(outline))


def symbols(outline: Outline) -> Iterator[Name]:
    """For the legend: one of each kind, in each layer. The givens may be shown before anything is worked out."""
    scenario, units = outline.scenario, outline.names.units
    backward = scenario.has_target or scenario.loss == "output" or bool(scenario.given)
    kinds = ["w", "b", "net", "out"]
    if scenario.has_target:
        kinds += ["target", "error"]
    if backward:
        kinds += ["back", "delta"] if len(scenario.layers) > 1 else ["delta"]
        if scenario.conventions.delta == "output_minus_target" or scenario.batched or not scenario.learns:
            kinds.append("grad_w")
        if scenario.learns:
            kinds += ["dw", "new_w"]
    yield from (Name("in", (i,)) for i in units[0][:1])
    for kind in kinds:
        for layer, sources, (j, *_) in zip(scenario.layers, units, units[1:], strict=False):
            if kind.endswith("w"):
                yield from (Name(kind, (i, j)) for i in sources[:1])
            elif (kind != "b" or layer.bias) and (kind not in ("target", "error") or j == units[-1][0]):
                yield Name(kind, (j,))


def examples(outline: Outline) -> Iterator[Block]:
    scenario = outline.scenario
    count = len(scenario.examples)
    used = scenario.examples[: scenario.updates * (scenario.batch_size or count)]
    for kind, units, column in (("in", scenario.names.units[0], 0), ("target", scenario.names.units[-1], 1)):
        if used[0][column]:
            header: list[Words] = ["", *map(scenario.names.unit_label, units)]
            label = scenario.names.label(Name(kind))
            rows = [
                [f"{label} {n}" if count > 1 else label, *(outline.typed(number) for number in example[column] or ())]
                for n, example in enumerate(used, 1)
            ]
            yield Table(header, rows, range(1, len(header)))


def _weights(outline: Outline, n: int, w: str, b: str, matrix: Matrix | None, bias: Row | None) -> Table:
    scenario, names = outline.scenario, outline.names

    def cell(kind: str, units: tuple[str, ...], number: Number | None) -> str:
        name = Name(kind, units)
        own = number and (str(name) in scenario.book_names or (kind == "w" and scenario.notation == "mazur"))
        return f"{names.label(name)} = {outline.typed(number)}" if own else outline.typed(number)

    sources = names.units[n - 1] if matrix else []
    grid = [[names.label(Name(w), n), *map(names.unit_label, sources), *([names.label(Name(b), n)] if bias else [])]]
    for row, j in enumerate(names.units[n]):
        cells = [cell(w, (i, j), matrix[row][column]) for column, i in enumerate(sources) if matrix]
        grid.append([names.unit_label(j), *cells, *([cell(b, (j,), bias[row])] if bias else [])])
    if scenario.conventions.weight_rows == "from_unit":
        grid = [list(column) for column in zip(*grid, strict=True)]
    return Table(grid[0], grid[1:], range(1, len(grid[0])))


def _settings(outline: Outline) -> Iterator[Block]:
    scenario, conventions = outline.scenario, outline.scenario.conventions
    layers = list(zip(outline.names.layers[1:], scenario.layers, strict=True))
    for name, layer in layers:
        if layer.activation not in ACTIVATIONS:
            yield Text(say("setting.activation", value=f"{name}: {layer.activation}"))
    yield from outline.settings([(Name("rate", (name,)), layer.learning_rate) for name, layer in layers])
    if scenario.has_target or scenario.loss == "output" or scenario.given:
        yield Text(say(f"setting.loss.{scenario.loss if scenario.loss in LOSSES else 'typed'}", value=scenario.loss))
        yield Text(say(f"setting.{'delta_of_output' if scenario.loss == 'output' else 'delta'}.{conventions.delta}"))
    if scenario.batched:
        yield Text(say(f"setting.batch_combine.{scenario.batch_combine}"))
    if conventions.bias != "learned" and any(layer.bias for layer in scenario.layers):
        yield Text(say(f"setting.bias.{conventions.bias}"))
    if conventions.hidden_deltas == "updated_weights":
        yield Text(say("setting.hidden_deltas.updated_weights"), "note")
