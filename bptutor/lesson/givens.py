"""The opening of a lesson or a worksheet: the network, its numbers and its conventions."""

from collections.abc import Iterator

from bptutor.document.blocks import Block, Heading, Picture, Table, Text
from bptutor.document.figures import shown, typeset
from bptutor.messages import Words, say
from bptutor.reading.numbers import Number
from bptutor.scenario.model import Matrix, Scenario, Vector
from bptutor.scenario.names import SYMBOLS, Name


def title(scenario: Scenario) -> Words:
    return scenario.title or say("lesson.title", shape="-".join(str(size) for size in scenario.shape if size))


def typed(scenario: Scenario, number: Number | None) -> str:
    if not number:
        return "·"
    return typeset(number.text) if scenario.prints_as_typed(number.text) else shown(number.value)


def picture(scenario: Scenario) -> Picture:
    names = scenario.names
    weights: dict[tuple[str, ...], str] = {}
    for layer, sources, units in zip(scenario.layers, names.units, names.units[1:], strict=False):
        for n, (j, row) in enumerate(zip(units, layer.weights, strict=True)):
            weights |= {(i, j): typed(scenario, w) for i, w in zip(sources, row, strict=True) if w}
            weights |= {(j,): typed(scenario, layer.bias[n])} if layer.bias else {}
    captions = ["", *(layer.activation for layer in scenario.layers)]
    start = 0 if names.units[0] else 1
    labels = {unit: names.unit_label(unit) for units in names.units for unit in units}
    return Picture(names.units[start:], captions[start:], labels, weights)


def givens(scenario: Scenario) -> Iterator[Block]:
    if scenario.source:
        yield Text(say("lesson.source", source=scenario.source), "quiet")
    yield picture(scenario)
    yield Heading(say("lesson.givens"))
    yield from examples(scenario)
    yield Text(say(f"lesson.rows.{scenario.conventions.weight_rows}"))
    for n, layer in enumerate(scenario.layers, 1):
        if layer.weights[0] or layer.bias:  # a layer whose outputs are stated may have neither
            yield _weights(scenario, n, "w", "b", layer.weights, layer.bias)
        if layer.previous_dw or layer.previous_db:
            yield _weights(scenario, n, "previous_dw", "previous_db", layer.previous_dw, layer.previous_db)
    if any(layer.drawn for layer in scenario.layers if layer.weights[0]):
        yield Text(say("lesson.drawn", seed=scenario.seed))
    if scenario.given:
        yield Text(say("lesson.stated"))
        labels = [scenario.names.label(scenario.names.parse(name)) for name in scenario.given]
        yield Table(
            labels, [[typed(scenario, stated.number) for stated in scenario.given.values()]], range(len(labels))
        )
    yield from _settings(scenario)


def examples(scenario: Scenario) -> Iterator[Block]:
    count = len(scenario.examples)
    used = scenario.examples[: scenario.updates * (scenario.batch_size or count)]
    for kind, units, column in (("in", scenario.names.units[0], 0), ("target", scenario.names.units[-1], 1)):
        if used[0][column]:
            header: list[Words] = ["", *map(scenario.names.unit_label, units)]
            rows = [
                [f"{kind} {n}" if count > 1 else kind, *(typed(scenario, number) for number in example[column] or ())]
                for n, example in enumerate(used, 1)
            ]
            yield Table(header, rows, range(1, len(header)))


def _weights(scenario: Scenario, n: int, w: str, b: str, matrix: Matrix | None, bias: Vector | None) -> Table:
    names = scenario.names

    def cell(kind: str, units: tuple[str, ...], number: Number | None) -> str:
        name = Name(kind, units)
        own = number and str(name) in scenario.book_names
        return f"{names.label(name)} = {typed(scenario, number)}" if own else typed(scenario, number)

    sources = names.units[n - 1] if matrix else []
    grid = [[SYMBOLS.get(w, w), *map(names.unit_label, sources), *([SYMBOLS.get(b, b)] if bias else [])]]
    for row, j in enumerate(names.units[n]):
        cells = [cell(w, (i, j), matrix[row][column]) for column, i in enumerate(sources) if matrix]
        grid.append([names.unit_label(j), *cells, *([cell(b, (j,), bias[row])] if bias else [])])
    if scenario.conventions.weight_rows == "from_unit":
        grid = [list(column) for column in zip(*grid, strict=True)]
    return Table(grid[0], grid[1:], range(1, len(grid[0])))


def _settings(scenario: Scenario) -> Iterator[Block]:
    names, conventions = scenario.names, scenario.conventions
    numbers = [(Name("rate"), scenario.learning_rate)]
    numbers += [(Name("rate", (names.layers[n],)), layer.learning_rate) for n, layer in enumerate(scenario.layers, 1)]
    numbers += [(Name("momentum"), scenario.momentum), (Name("decay"), scenario.weight_decay)]
    for name, number in numbers:
        if number and (number.value or name.kind == "rate"):
            yield Text(say(f"setting.{name.kind}", value=f"{names.label(name)} = {typed(scenario, number)}"))
    if scenario.has_target or scenario.loss == "output" or scenario.given:
        yield Text(say(f"setting.loss.{scenario.loss}"))
        yield Text(say(f"setting.delta.{conventions.delta}"))
    if scenario.batched:
        yield Text(say(f"setting.batch_combine.{scenario.batch_combine}"))
    if conventions.bias != "learned" and any(layer.bias for layer in scenario.layers):
        yield Text(say(f"setting.bias.{conventions.bias}"))
    if conventions.hidden_deltas == "updated_weights":
        yield Text(say("setting.hidden_deltas.updated_weights"), "note")
