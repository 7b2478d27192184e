"""From YAML to a Scenario, or to a message that says what to mend."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from bptutor.errors import InputError, quoted
from bptutor.messages import languages
from bptutor.reading.decoding import read_text
from bptutor.reading.fields import Fields, is_none, pairs, scalar
from bptutor.reading.nodes import Mapping, Node, Scalar, parse_yaml
from bptutor.reading.nodes import Sequence as Items
from bptutor.reading.text import keyword
from bptutor.scenario import keys
from bptutor.scenario.bundled import locate
from bptutor.scenario.entries import read_entry
from bptutor.scenario.examples import check_target, example_fields, read_examples, vector
from bptutor.scenario.layers import layer_fields, numbers, read_layers, written_inputs
from bptutor.scenario.model import (
    COMBINES,
    CONVENTIONS,
    LOSSES,
    PRINT_GIVENS,
    Conventions,
    Example,
    Layer,
    Scenario,
    Stated,
)
from bptutor.scenario.names import Names
from bptutor.scenario.settings import read_encoding, read_training

if TYPE_CHECKING:
    from bptutor.scenario.data import Dataset


def load(source: str | Path) -> Scenario:
    """Load a scenario from a path, or a bundled one by its name."""
    path = locate(source)
    return read_scenario(parse_yaml(read_text(path), str(path)), path)


def loads(text: str) -> Scenario:
    """Load a scenario from YAML or JSON text."""
    return read_scenario(parse_yaml(text, "<text>"), None)


def read_scenario(node: Node, path: Path | None) -> Scenario:
    fields = Fields(node, keys.SCENARIO, "the scenario", keys.REFUSED)
    if fields.whole("format", keys.FORMAT) > keys.FORMAT:
        raise InputError("this file is from a later bptutor", "Upgrade bptutor.", fields.at("format"))
    if "layers" not in fields:
        raise InputError("the scenario has no 'layers'", "'bptutor new 2-3-1' shows a whole one.", node.place)
    conventions = _conventions(fields)
    loss = fields.choice("loss", LOSSES)
    seed = fields.whole("seed", 0, least=0)
    layers = layer_fields(fields["layers"])
    if "data" in fields:
        data, network = _from_table(fields, layers, conventions, seed, path)
        examples: Sequence[Example] = data
        targets = zip(zip(*data.targets, strict=True), data.places, strict=True)
    else:
        written = example_fields(fields)
        network = read_layers(layers, _inputs(fields, written[0], layers[0], conventions), conventions, seed)
        examples = read_examples(written, len(network[0].weights[0]), len(network[-1].weights))
        values = (tuple(t.value for t in example.target) for example in examples if example.target)
        targets = zip(values, (each.at("target") for each in written), strict=False)
    whole_batch = keyword(fields.text("batch_size")) == "all"
    scenario = Scenario(
        layers=network,
        examples=examples,
        title=fields.text("title"),
        source=fields.text("source"),
        lang=fields.choice("lang", languages()),
        loss=loss,
        learning_rate=fields.number("learning_rate"),
        momentum=fields.number("momentum"),
        weight_decay=fields.number("weight_decay"),
        updates=fields.whole("updates", 1),
        batch_size=None if whole_batch else fields.whole("batch_size", 1),
        batch_combine=fields.choice("batch_combine", COMBINES),
        seed=seed,
        conventions=conventions,
        answers=fields.nodes.get("answers"),
        print_givens=fields.choice("print_givens", PRINT_GIVENS[::-1] if "data" in fields else PRINT_GIVENS),
        training=read_training(fields.nodes.get("training", Mapping(node.place)), "data" in fields),
        trained=fields.flag("trained", False),
        node=node,
        files=tuple(filter(None, (path, data.path if "data" in fields else None))),
        places=fields.places,
    )
    _check_loss(scenario, layers)
    for target, place in targets:
        check_target(target, loss, place)
    _check_learning(scenario, layers)
    if "encoding" in fields:
        scenario = replace(scenario, encoding=read_encoding(fields["encoding"], scenario.shape[0], scenario.shape[-1]))
    if "names" in fields:
        scenario = replace(scenario, book_names=_book_names(fields["names"], scenario))
    if "given" in fields:
        scenario = replace(scenario, given=_given(fields["given"], scenario))
    return scenario


def _inputs(fields: Fields, example: Fields, layer: Fields, conventions: Conventions) -> int:
    expected = written_inputs(layer, conventions)
    written = example.nodes.get("input")
    bare_comma = isinstance(written, Items) and any(isinstance(item, Scalar) and item.tight for item in written.items)
    if bare_comma and not expected and "," in fields.text("learning_rate"):
        cause = "this file has decimal commas, so a comma in 'input' may be one too"
        raise InputError(cause, "Use decimal points, with a space after each comma.", example.at("input"))
    if first := vector(example, "input", expected):
        return len(first)
    if "given" not in fields:
        raise InputError("there is no 'input'", "Add one, such as 'input: [0.1, 0.2]'.", example.place)
    return expected or 0


def _from_table(
    fields: Fields, layers: list[Fields], conventions: Conventions, seed: int, path: Path | None
) -> "tuple[Dataset, tuple[Layer, ...]]":
    from bptutor.scenario.data import read_data

    if other := next((key for key in ("input", "target", "examples", "encoding") if key in fields), None):
        raise InputError(f"'{other}' stands beside 'data'", "Keep one of the two.", fields.at(other))
    data = read_data(fields["data"], path.parent if path else Path())
    network = read_layers(layers, len(data.features), conventions, seed)
    data.set_targets(len(network[-1].weights), network[-1].activation, layers[-1].place)
    return data, network


def _conventions(fields: Fields) -> Conventions:
    section = Fields(fields.nodes.get("conventions", Mapping(fields.place)), keys.CONVENTION, "'conventions'")
    return Conventions(**{key: section.choice(key, choices) for key, choices in CONVENTIONS.items()})


def _check_loss(scenario: Scenario, layers: list[Fields]) -> None:
    for layer, fields in zip(scenario.layers[:-1], layers, strict=False):
        if layer.activation == "softmax":
            mend = "Give this layer another activation."
            raise InputError("softmax is only for the last layer", mend, fields.at("activation"))
    activation, loss = scenario.layers[-1].activation, scenario.loss
    place = scenario.places.get("loss") or layers[-1].at("activation")
    needed = {"cross_entropy": "softmax", "binary_cross_entropy": "sigmoid"}.get(loss, activation)
    cause = f"activation '{activation}' and loss '{loss}' do not fit"
    if activation == "softmax" and loss != "cross_entropy" and (scenario.has_target or loss == "output"):
        raise InputError(cause, "With softmax, set 'loss: cross_entropy'.", place)
    if activation != needed:
        other = ", or set 'loss: binary_cross_entropy'" if activation == "sigmoid" else ""
        raise InputError(cause, f"Give the last layer 'activation: {needed}'{other}.", place)
    if loss == "output" and scenario.shape[-1] != 1:
        raise InputError("loss 'output' needs a single output", "Keep the one to differentiate.", place)


def _check_learning(scenario: Scenario, layers: list[Fields]) -> None:
    has_rate = [bool(layer.learning_rate or scenario.learning_rate) for layer in scenario.layers]
    if any(has_rate) and not all(has_rate):
        mend = "Give it one (0 keeps its weights), or set 'learning_rate' at the top."
        raise InputError("this layer alone has no learning rate", mend, layers[has_rate.index(False)].place)
    if scenario.conventions.hidden_deltas == "updated_weights":
        if scenario.batched:
            mend = "Set 'batch_size: 1', or use 'old_weights'."
            raise InputError("'updated_weights' does not work with a batch", mend, scenario.at("batch_size"))
        if not all(has_rate):
            mend = "Add 'learning_rate', or use 'old_weights'."
            raise InputError("'updated_weights' needs a learning rate", mend, scenario.at("conventions"))


def _book_names(node: Node, scenario: Scenario) -> dict[str, str]:
    names = Names(scenario.shape, scenario.batched)
    book: dict[str, str] = {}
    for typed, value in pairs(node, "'names'"):
        theirs = " ".join(scalar(value, "a name").text.split())
        if (ours := names.adopt(typed.text, theirs, typed.place)) in book:
            raise InputError(f"duplicate name for {ours}", "Keep one of the two.", typed.place)
        book[ours] = theirs
    return book


def _given(node: Node, scenario: Scenario) -> dict[str, Stated]:
    given: dict[str, Stated] = {}
    for typed, value in pairs(node, "'given'"):
        for name, cell in read_entry(typed, value, scenario):
            if str(name) in given:
                raise InputError(f"duplicate key {quoted(typed.text)}", "Keep one of the two.", typed.place)
            if not is_none(cell):
                given[str(name)] = Stated(numbers([cell])[0], typed.place)
    return given
