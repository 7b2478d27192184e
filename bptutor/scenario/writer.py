"""From a Scenario back to YAML that loads to the same numbers."""

import json
from collections.abc import Iterable, Iterator

from bptutor.reading.numbers import Number
from bptutor.scenario import keys
from bptutor.scenario.encoding import Encoding
from bptutor.scenario.model import CONVENTIONS, Layer, Matrix, Scenario, Training


def text(words: str) -> str:
    return json.dumps(words, ensure_ascii=False)


def row(numbers: Iterable[Number | None]) -> str:
    return f"[{', '.join(number.text if number else 'none' for number in numbers)}]"


def dumps(scenario: Scenario) -> str:
    """Everything but `answers`, with the weights written out."""
    return "".join(line + "\n" for line in _lines(scenario))


def _lines(scenario: Scenario) -> Iterator[str]:
    yield f"format: {keys.FORMAT}"
    yield from (f"{key}: {text(words)}" for key in ("title", "source") if (words := getattr(scenario, key)))
    examples = [
        [f"{key}: {row(values)}" for key, values in example._asdict().items() if values]
        for example in scenario.examples
    ]
    if len(examples) == 1:
        yield from examples[0]
    else:
        yield "examples:"
        yield from (f"  - {{{', '.join(example)}}}" for example in examples)
    yield "layers:"
    for layer in scenario.layers:
        lines = _layer(layer, scenario.conventions.weight_rows)
        yield from (("    " if n else "  - ") + line for n, line in enumerate(lines))
    for key in ("learning_rate", "momentum", "weight_decay"):
        if number := getattr(scenario, key):
            yield f"{key}: {number.text}"
    for key in ("lang", "loss", "updates", "batch_size", "batch_combine", "seed", "print_givens"):
        if (value := getattr(scenario, key)) != getattr(Scenario, key):
            yield f"{key}: {'all' if value is None else value}"
    yield from ["trained: true"] * scenario.trained
    conventions = {key: value for key, value in vars(scenario.conventions).items() if value != CONVENTIONS[key][0]}
    given = {name: stated.number.text for name, stated in scenario.given.items()}
    names = {ours: text(theirs) for ours, theirs in scenario.book_names.items()}
    rules = vars(scenario.training).items()
    training = {key: json.dumps(value) for key, value in rules if value != getattr(Training, key)}
    for key, entries in (("conventions", conventions), ("names", names), ("given", given), ("training", training)):
        if entries:
            yield f"{key}:"
            yield from (f"  {name}: {value}" for name, value in entries.items())
    if scenario.encoding:
        yield from _encoding(scenario.encoding)


def _encoding(encoding: Encoding) -> Iterator[str]:
    yield from ("encoding:", "  inputs:")
    for f in encoding.inputs:
        rest = (
            f"fill: {f.fill!r}, shift: {f.shift!r}, scale: {f.scale!r}"
            if f.value is None
            else f"value: {text(f.value)}"
        )
        yield f"    - {{column: {text(f.column)}, {rest}}}"
    yield from ["  outputs:"] * bool(encoding.outputs)
    yield from (f"    - {{column: {text(f.column)}, shift: {f.shift!r}, scale: {f.scale!r}}}" for f in encoding.outputs)
    for key, names in (("targets", encoding.targets), ("labels", encoding.labels)):
        yield f"  {key}: [{', '.join(map(text, names))}]"
    if encoding.sample:
        yield "  sample: true"


def _layer(layer: Layer, weight_rows: str) -> Iterator[str]:
    def matrix(key: str, rows: Matrix) -> Iterator[str]:
        yield f"{key}:"
        yield from (f"  - {row(r)}" for r in (rows if weight_rows == "to_unit" else zip(*rows, strict=True)))

    yield from matrix("weights", layer.weights) if layer.weights[0] else [f"units: {len(layer.weights)}"]
    if layer.bias:
        yield f"bias: {row(layer.bias)}"
    yield f"activation: {layer.activation}"
    if layer.learning_rate:
        yield f"learning_rate: {layer.learning_rate.text}"
    if layer.previous_dw and layer.weights[0]:
        yield from matrix("previous_dw", layer.previous_dw)
    if layer.previous_db:
        yield f"previous_db: {row(layer.previous_db)}"
