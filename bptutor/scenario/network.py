"""Reading a scenario of `layers`: its examples and weights, and whether its loss and its rates suit them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from bptutor.errors import InputError
from bptutor.reading.fields import Fields
from bptutor.reading.nodes import Scalar
from bptutor.reading.nodes import Sequence as Items
from bptutor.reading.text import keyword
from bptutor.scenario import keys
from bptutor.scenario.examples import check_target, example_fields, read_examples, vector
from bptutor.scenario.functions import loss_function
from bptutor.scenario.layers import layer_fields, read_layers, written_inputs
from bptutor.scenario.model import Conventions, Example, Layer, Scenario
from bptutor.scenario.settings import read_encoding

if TYPE_CHECKING:
    from bptutor.scenario.data import Dataset


def with_network(scenario: Scenario, fields: Fields) -> Scenario:
    conventions, seed, layers = scenario.conventions, scenario.seed, layer_fields(fields["layers"])
    if "data" in fields:
        data, network = _from_table(fields, layers, conventions, seed, scenario.files[0] if scenario.files else None)
        examples: Sequence[Example] = data
        targets = zip(zip(*data.targets, strict=True), data.places, strict=True)
        scenario = replace(scenario, files=(*scenario.files, data.path))
        if "print_givens" not in fields:
            scenario = replace(scenario, print_givens="rounded")
    else:
        written = example_fields(fields)
        network = read_layers(layers, _inputs(fields, written[0], layers[0], conventions), conventions, seed)
        examples = read_examples(written, len(network[0].weights[0]), len(network[-1].weights))
        values = (tuple(t.value for t in example.target) for example in examples if example.target)
        targets = zip(values, (each.at("target") for each in written), strict=False)
    scenario = replace(scenario, layers=network, examples=examples)
    if keyword(fields.text("loss")) in keys.LIKELIHOOD and network[-1].activation == "sigmoid":
        scenario = replace(scenario, loss="binary_cross_entropy")
    if scenario.notation == "fausett" and len(network) > 2:
        mend = "Use 'nielsen' or 'ng', which number the layers."
        raise InputError("notation 'fausett' has letters for one hidden layer", mend, fields.at("notation"))
    signed = "conventions" in fields and "delta" in Fields(fields["conventions"], keys.CONVENTION, "'conventions'")
    # A file of format 1 keeps the sign that its key was printed with.
    if not signed and (fields.whole("format", keys.FORMAT) > 1 or "notation" in fields):
        scenario = replace(scenario, conventions=replace(conventions, delta=scenario.usual_delta))
    loss_function(scenario.loss, fields.at("loss"))
    _check_loss(scenario, layers)
    for target, place in targets:
        check_target(target, scenario.loss, place)
    _check_learning(scenario, layers)
    if "encoding" in fields:
        return replace(scenario, encoding=read_encoding(fields["encoding"], scenario.shape[0], scenario.shape[-1]))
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
