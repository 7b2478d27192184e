"""Reading `layers`: written weights, or small random ones."""

import math
import random
import re
from itertools import pairwise

from bptutor import limits
from bptutor.errors import InputError, Place
from bptutor.reading.fields import Fields, is_none
from bptutor.reading.nodes import Mapping, Node, Scalar, Sequence
from bptutor.reading.numbers import Number, read_number, uses_decimal_comma
from bptutor.reading.vectors import read_matrix, read_vector
from bptutor.scenario import keys
from bptutor.scenario.functions import activation_function
from bptutor.scenario.key_types import aliases, simple_values
from bptutor.scenario.model import Conventions, Layer, Matrix, Row, Vector


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def numbers(cells: list[Scalar]) -> Vector:
    comma = uses_decimal_comma(cell.text for cell in cells if "," in cell.text)
    return tuple(read_number(cell.text, cell.place, comma) for cell in cells)


def draw(chance: random.Random, fan_in: int, how_many: int) -> Vector:
    """Small weights that are short enough to work by hand, and smaller for a unit with many inputs."""
    reach = min(0.5, math.sqrt(3 / max(fan_in, 1)))
    places = 2 if reach >= 0.2 else 3
    steps = int(reach * 10**places)
    # Only random() itself is promised to repeat in every version of Python.
    drawn = (int(chance.random() * 2 * steps) - steps for _ in range(how_many))
    values = ((step + (step >= 0)) / 10**places for step in drawn)
    return tuple(Number(value, f"{value:.{places}f}", places) for value in values)


def layer_fields(node: Node) -> list[Fields]:
    items = [node] if isinstance(node, Mapping) else node.items if isinstance(node, Sequence) else []
    if not 1 <= len(items) <= limits.LAYERS:
        mend = f"List 1 to {limits.LAYERS} (the limit), each starting with '- weights:' or '- units:'."
        raise InputError("'layers' must be a list of layers", mend, node.place)
    return [
        Fields(item, keys.LAYER, f"layer {n}", keys.REFUSED, aliases(keys.LAYER)) for n, item in enumerate(items, 1)
    ]


def written_inputs(first: Fields, conventions: Conventions) -> int | None:
    """How many inputs the first layer's weights expect, if it has any written."""
    if "weights" not in first or not (rows := read_matrix(first["weights"], 1)):
        return None
    return len(rows[0]) if conventions.weight_rows == "to_unit" else len(rows)


def read_layers(layers: list[Fields], inputs: int, conventions: Conventions, seed: int) -> tuple[Layer, ...]:
    chance = random.Random(seed)
    # Sizes come first, so that too large a network is refused before any of it is drawn.
    written: list[Matrix | None] = []
    sizes = [inputs]
    for n, fields in enumerate(layers, 1):
        written.append(_weights(fields, n, sizes[-1], conventions))
        sizes.append(len(written[-1] or ()) or fields.whole("units", 1, most=limits.UNITS))
        weights = sum(a * b for a, b in pairwise(sizes))
        if weights > limits.WEIGHTS or max(sizes) > limits.UNITS:
            cause = f"the network is past the limit of {limits.WEIGHTS:,} weights or {limits.UNITS:,} units a layer"
            raise InputError(cause, "Use fewer units.", fields.place)
    return tuple(
        _layer(fields, weights, sizes[n], sizes[n + 1], conventions, chance)
        for n, (fields, weights) in enumerate(zip(layers, written, strict=True))
    )


def _weights(fields: Fields, n: int, fan_in: int, conventions: Conventions) -> Matrix | None:
    if "weights" not in fields:
        if "units" not in fields:
            mend = "Give it 'weights', or 'units' for random ones."
            raise InputError(f"layer {n} has no weights", mend, fields.place)
        return None
    weights = _matrix(fields, "weights", fan_in, conventions)
    if fields.whole("units", len(weights)) != len(weights):
        cause = f"layer {n} has weights for {count(len(weights), 'unit')}, but 'units' says otherwise"
        raise InputError(cause, "Remove 'units', or mend the weights.", fields.at("units"))
    return weights


def _layer(
    fields: Fields, weights: Matrix | None, fan_in: int, size: int, conventions: Conventions, chance: random.Random
) -> Layer:
    drawn = weights is None
    weights = weights or tuple(draw(chance, fan_in, fan_in) for _ in range(size))
    bias = _per_unit(fields, "bias", size)
    if drawn and fan_in and "bias" not in fields:
        bias = draw(chance, fan_in, size)
    previous_db = _per_unit(fields, "previous_db", size)
    if previous_db and not bias:
        raise InputError("'previous_db' is for a layer with a bias", "Add 'bias'.", fields.at("previous_db"))
    simple = simple_values(fields, keys.LAYER)
    activation = simple.get("activation", Layer.activation)
    if activation != "softmax":
        activation_function(activation, fields.at("activation"))
    previous_dw = _previous_dw(fields, fan_in, size, conventions)
    return Layer(weights, bias, activation, simple.get("learning_rate"), previous_dw, previous_db, drawn)


def _per_unit(fields: Fields, key: str, size: int) -> Row | None:
    if key not in fields or is_none(node := fields[key]):
        return None
    two_readings = size == 2 and isinstance(node, Scalar) and re.fullmatch(r"-?[1-9],\d|0,[01]", node.text)
    values = _with_gaps(read_vector(node, None if two_readings else 1))
    if len(values) == 1 and isinstance(node, Scalar):
        return values * size
    if len(values) != size:
        cause = f"'{key}' has {count(len(values), 'value')}, but the layer has {count(size, 'unit')}"
        raise InputError(cause, "Give one number for each unit, or one without brackets for all.", node.place)
    return values if any(values) else None


def _with_gaps(cells: list[Scalar]) -> Row:
    values = iter(numbers([cell for cell in cells if not _absent(cell)]))
    return tuple(None if _absent(cell) else next(values) for cell in cells)


def _previous_dw(fields: Fields, fan_in: int, size: int, conventions: Conventions) -> Matrix | None:
    if "previous_dw" not in fields or is_none(node := fields["previous_dw"]):
        return None
    if isinstance(node, Scalar) and [len(row) for row in read_matrix(node, 1)] == [1]:
        return (numbers(read_vector(node, 1)) * fan_in,) * size
    changes = _matrix(fields, "previous_dw", fan_in, conventions)
    if len(changes) != size:
        raise InputError("'previous_dw' has another shape than the weights", "Match them.", node.place)
    return changes


def _matrix(fields: Fields, key: str, fan_in: int, conventions: Conventions) -> Matrix:
    to_unit = conventions.weight_rows == "to_unit"
    rows = read_matrix(fields[key], fan_in if to_unit else 1)
    if not rows or not rows[0]:
        raise InputError(f"'{key}' is empty", "Give a row of numbers for each unit.", fields.at(key))
    if any(len(row) != len(rows[0]) for row in rows):
        width = fan_in if to_unit else len(rows[0])
        row = next(row for row in rows if len(row) != width)
        cause = f"this row of '{key}' has {count(len(row), 'number')}, where {width} are needed"
        mend = "Give every row the same length, with 'none' for a missing connection."
        raise InputError(cause, mend, row[0].place if row else fields.at(key))
    if (len(rows[0]) if to_unit else len(rows)) != fan_in:
        raise _wrong_shape(key, len(rows), len(rows[0]), fan_in, to_unit, rows[0][0].place)
    values = _with_gaps([cell for row in rows for cell in row])
    matrix = tuple(values[n : n + len(rows[0])] for n in range(0, len(values), len(rows[0])))
    return matrix if to_unit else tuple(zip(*matrix, strict=True))


def _absent(cell: Scalar) -> bool:
    return cell.text[:1] in "nN~" and is_none(cell)


def _wrong_shape(key: str, rows: int, columns: int, fan_in: int, to_unit: bool, place: Place) -> InputError:
    cause = f"'{key}' has {count(rows, 'row')} of {count(columns, 'number')}, but the layer has "
    cause += count(fan_in, "input")
    if (rows if to_unit else columns) == fan_in:
        other = "from_unit" if to_unit else "to_unit"
        mend = f"The matrix looks transposed: swap rows and columns, or set 'conventions: {{weight_rows: {other}}}'."
    elif (columns if to_unit else rows) > fan_in + 1 and to_unit:
        mend = (
            f"Each unit needs a row of {count(fan_in, 'number')} in its own brackets, with decimal points, not commas. "
            "Only the layer just before feeds a layer: for a skip connection, write a 'graph'."
        )
    else:
        mend = f"Give {'each row a number' if to_unit else 'a row'} for each input. Biases go under 'bias'."
    return InputError(cause, mend, place)
