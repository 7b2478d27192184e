"""A scenario with some settings changed. The change is made to the YAML, so it is checked like any other."""

import re
from dataclasses import replace

from bptutor.errors import InputError, Place, quoted, suggest
from bptutor.reading.nodes import Mapping, Node, Scalar, Sequence, parse_yaml
from bptutor.reading.text import ascii_numerals, keyword
from bptutor.scenario import keys
from bptutor.scenario.loader import read_scenario
from bptutor.scenario.model import Scenario
from bptutor.scenario.writer import dumps

TOP = ("learning_rate", "momentum", "weight_decay", "loss", "batch_size", "batch_combine", "seed")
SECTIONS = {key: "training" for key in keys.TRAINING if key != "compare"}
SECTIONS |= {"delta": "conventions", "bias": "conventions", "hidden_deltas": "conventions", "scale": "data"}
SETTINGS = (*TOP, "hidden", "activation", *SECTIONS)
SPELLINGS = {"rate": "learning_rate", "lr": "learning_rate", "decay": "weight_decay", "units": "hidden"}
SPELLINGS |= {"hidden_units": "hidden", "hidden_sizes": "hidden"}
MOST_COMPARED = 8


def comparison(typed: str, place: Place) -> list[tuple[str, str]]:
    """`momentum=0,0.9` as pairs of a setting and a value."""
    name, _, listed = typed.partition("=")
    key = keyword(name).rpartition(".")[2]
    if (key := SPELLINGS.get(key, key)) not in SETTINGS:
        raise InputError(f"cannot compare {quoted(name)}", suggest(key, SETTINGS), place)
    listed = ascii_numerals(listed)
    values = [value.strip() for value in listed.split(";" if ";" in listed else ",")]
    if not all(values) or len(values) > MOST_COMPARED:
        raise InputError(
            f"cannot compare {quoted(typed)}", f"Give up to {MOST_COMPARED} values, as in momentum=0,0.9.", place
        )
    return [(key, value) for value in values]


def overridden(scenario: Scenario, settings: dict[str, str], place: Place) -> Scenario:
    node = scenario.node or parse_yaml(dumps(scenario), "<text>")
    for key, text in settings.items():
        if key not in SETTINGS:
            raise InputError(f"there is no setting {quoted(key)}", suggest(key, SETTINGS), place)
        value = Scalar(text, place)
        if key in SECTIONS:
            node = _put(node, SECTIONS[key], _put(_get(node, SECTIONS[key]), key, value))
        elif key in TOP:
            node = _put(node, key, value)
        node = _put(
            node, "layers", Sequence(place, items=list(_layers(_get(node, "layers"), key, value, scenario.shape[-1])))
        )
    return replace(read_scenario(node, scenario.files[0] if scenario.files else None), files=scenario.files)


def _layers(node: Node | None, key: str, value: Scalar, outputs: int) -> list[Node]:
    *hidden, output = node.items if isinstance(node, Sequence) else [node or Mapping(value.place)]
    if key == "learning_rate":  # a layer's own would overrule it
        return [_put(layer, key, None) for layer in (*hidden, output)]
    if key == "activation":
        return [*(_put(layer, key, value) for layer in hidden), output]
    if key != "hidden":
        return [*hidden, output]

    def drawn(like: Node | None, units: Node | None) -> Node:
        layer = _put(None, "units", units)
        for kept in ("activation", "learning_rate"):
            layer = _put(layer, kept, _get(like, kept))
        return _put(layer, "bias", Scalar("none", value.place)) if _is_unbiased(like) else layer

    sizes = [] if value.text == "0" else re.split(r"[-x+ ]+", value.text)
    like = (hidden[min(n, len(hidden) - 1)] if hidden else None for n in range(len(sizes)))
    return [
        *(drawn(each, Scalar(size, value.place)) for each, size in zip(like, sizes, strict=True)),
        drawn(output, Scalar(str(outputs), value.place)),
    ]


def _is_unbiased(layer: Node | None) -> bool:
    bias = _get(layer, "bias")
    return keyword(bias.text) == "none" if isinstance(bias, Scalar) else not bias and bool(_get(layer, "weights"))


def _get(node: Node | None, key: str) -> Node | None:
    return next((v for k, v in node.pairs if keyword(k.text) == key), None) if isinstance(node, Mapping) else None


def _put(node: Node | None, key: str, value: Node | None) -> Mapping:
    pairs = [pair for pair in node.pairs if keyword(pair[0].text) != key] if isinstance(node, Mapping) else []
    place = node.place if node else value.place if value else Place()
    return Mapping(place, [*pairs, (Scalar(key, value.place), value)] if value else pairs)
