"""Reading the examples that a scenario holds itself."""

from bptutor.errors import InputError, Place
from bptutor.reading.fields import Fields, is_none
from bptutor.reading.nodes import Sequence
from bptutor.reading.vectors import read_vector
from bptutor.scenario import keys
from bptutor.scenario.layers import count, numbers
from bptutor.scenario.model import Example, Vector


def example_fields(fields: Fields) -> list[Fields]:
    if "examples" not in fields:
        return [fields]
    if "input" in fields or "target" in fields:
        mend = "Move 'input' and 'target' into the list."
        raise InputError("'examples' stands beside 'input' or 'target'", mend, fields.at("examples"))
    node = fields["examples"]
    if not isinstance(node, Sequence) or not node.items:
        mend = "Write each as '- {input: [0, 1], target: [1]}'."
        raise InputError("'examples' must be a list of examples", mend, node.place)
    return [Fields(item, keys.EXAMPLE, f"example {n}") for n, item in enumerate(node.items, 1)]


def vector(fields: Fields, key: str, size: int | None) -> Vector | None:
    if key not in fields or is_none(fields[key]):
        return None
    if not (values := numbers(read_vector(fields[key], size))):
        raise InputError(f"'{key}' is empty", "Give it numbers, such as [0.1, 0.2].", fields.at(key))
    return values


def read_examples(items: list[Fields], inputs: int, outputs: int) -> tuple[Example, ...]:
    examples = tuple(Example(vector(f, "input", inputs), vector(f, "target", outputs)) for f in items)
    for fields, example in zip(items, examples, strict=True):
        columns = zip(("input", "target"), example, examples[0], (inputs, outputs), strict=True)
        for key, values, first, size in columns:
            if (values is None) != (first is None):
                raise InputError(f"only some examples have '{key}'", "Give it to every one.", fields.place)
            if values and len(values) != size:
                unit = "input" if key == "input" else "output"
                cause = f"'{key}' has {count(len(values), 'value')}, but the network has {count(size, unit)}"
                mend = f"Give one for each {unit}, with decimal points, not commas."
                if key == "target":
                    mend += " If the last layer's weights are transposed, set 'weight_rows' under 'conventions'."
                raise InputError(cause, mend, fields.at(key))
    return examples


def check_target(target: tuple[float, ...], loss: str, place: Place) -> None:
    """Refuse a target on which the loss, or its δ = ±error, would be untrue."""
    if loss == "output":
        raise InputError("loss 'output' takes no target", "Remove the target, or choose another loss.", place)
    if loss.endswith("cross_entropy") and not all(0 <= t <= 1 for t in target):
        raise InputError(f"loss '{loss}' needs targets from 0 to 1", "Write them as probabilities.", place)
    if loss == "cross_entropy" and abs(sum(target) - 1) > 1e-9:
        mend = "Use a one-hot target such as [0, 1, 0], or fractions such as 1/3."
        raise InputError("loss 'cross_entropy' needs targets that add up to 1", mend, place)
