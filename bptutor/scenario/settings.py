"""Reading `training`, and the `encoding` that a trained network is saved with."""

from bptutor.errors import InputError
from bptutor.reading.fields import Fields, scalar
from bptutor.reading.nodes import Node, Sequence
from bptutor.scenario import keys
from bptutor.scenario.encoding import Encoding, Feature
from bptutor.scenario.model import Training


def read_training(node: Node, has_data: bool) -> Training:
    fields = Fields(node, keys.TRAINING, "'training'")

    def number(key: str, below: float = float("inf")) -> float:
        return found.value if (found := fields.number(key, below=below)) else 0.0

    training = Training(
        epochs=fields.whole("epochs", Training.epochs, least=0),
        stop_below=number("stop_below"),
        validation=number("validation", below=1),
        stop_validation_below=number("stop_validation_below"),
        patience=fields.whole("patience", 0, least=0),
        folds=fields.whole("folds", 0, least=2),
        shuffle=fields.flag("shuffle", has_data),
        compare=fields.text("compare"),
    )
    for key in ("patience", "stop_validation_below"):
        if getattr(training, key) and not training.validation:
            raise InputError(f"'{key}' needs a validation set", "Add 'validation: 0.2'.", fields.at(key))
    return training


def read_encoding(node: Node, inputs: int, outputs: int) -> Encoding:
    fields = Fields(node, keys.ENCODING, "'encoding'")

    def items(key: str) -> list[Node]:
        return [] if key not in fields else value.items if isinstance(value := fields[key], Sequence) else [value]

    def feature(item: Node) -> Feature:
        each = Fields(item, keys.FEATURE, "an entry of 'encoding'")
        fill, shift, scale = (each.number(key, least=-1e308) for key in ("fill", "shift", "scale"))
        if scale and not scale.value:
            raise InputError("'scale' cannot be 0", "Use 1 for no scaling.", each.at("scale"))
        value = scalar(each["value"], "'value'").text if "value" in each else None
        numbers = fill.value if fill else 0.0, shift.value if shift else 0.0, scale.value if scale else 1.0
        return Feature(each.text("column"), value, *numbers)

    targets, labels = (tuple(scalar(item, f"'{key}'").text for item in items(key)) for key in ("targets", "labels"))
    features, scalings = (tuple(map(feature, items(key))) for key in ("inputs", "outputs"))
    encoding = Encoding(features, targets, labels, fields.flag("sample", False), scalings)
    fits = len(labels) == max(outputs, 2) if labels else len(targets) == outputs
    if len(encoding.inputs) != inputs or not fits or len(scalings) not in (0, outputs):
        mend = "List one entry for each input unit, and one label or target for each output."
        raise InputError("'encoding' does not fit the network", mend, node.place)
    return encoding
