"""What a scenario holds. In each tuple of choices the first is the default."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from bptutor.errors import NOWHERE, Place
from bptutor.reading.nodes import Node
from bptutor.reading.numbers import Number
from bptutor.scenario.encoding import Encoding
from bptutor.scenario.names import Names

ACTIVATIONS = ("sigmoid", "bipolar_sigmoid", "tanh", "relu", "leaky_relu", "linear", "softmax")
LOSSES = ("half_squared", "squared", "mean_squared", "cross_entropy", "binary_cross_entropy", "absolute", "output")
SCALES = ("standard", "minmax", "none")
PRINT_GIVENS = ("as_typed", "rounded")
COMBINES = ("mean", "sum")
CONVENTIONS = {
    "delta": ("target_minus_output", "output_minus_target"),
    "bias": ("learned", "fixed", "threshold", "fixed_threshold"),
    "hidden_deltas": ("old_weights", "updated_weights"),
    "weight_rows": ("to_unit", "from_unit"),
}

Vector = tuple[Number, ...]
# One row for each unit that the weights lead to, whatever `weight_rows` says. None: no connection.
Matrix = tuple[tuple[Number | None, ...], ...]


@dataclass(frozen=True)
class Conventions:
    delta: str = "target_minus_output"
    bias: str = "learned"
    hidden_deltas: str = "old_weights"
    weight_rows: str = "to_unit"

    @property
    def threshold(self) -> bool:
        """The bias is a weight on an input of −1."""
        return self.bias.endswith("threshold")

    @property
    def fixed_bias(self) -> bool:
        return self.bias.startswith("fixed")


@dataclass(frozen=True)
class Layer:
    weights: Matrix
    bias: Vector | None = None
    activation: str = "sigmoid"
    learning_rate: Number | None = None
    previous_dw: Matrix | None = None
    previous_db: Vector | None = None
    drawn: bool = False  # its weights came from the seed


class Example(NamedTuple):
    input: Vector | None  # None where `given` makes it needless
    target: Vector | None


class Stated(NamedTuple):
    """An entry of `given`."""

    number: Number
    place: Place = NOWHERE


@dataclass(frozen=True)
class Training:
    """A rule that is not in use is 0."""

    epochs: int = 1000
    stop_below: float = 0.0
    validation: float = 0.0
    stop_validation_below: float = 0.0
    patience: int = 0
    folds: int = 0
    shuffle: bool = False
    compare: str = ""


@dataclass(frozen=True)
class Scenario:
    layers: tuple[Layer, ...]
    examples: Sequence[Example]
    title: str = ""
    source: str = ""
    lang: str = "en"
    loss: str = "half_squared"
    learning_rate: Number | None = None
    momentum: Number | None = None
    weight_decay: Number | None = None
    updates: int = 1
    batch_size: int | None = 1  # None: all the examples
    batch_combine: str = "mean"
    seed: int = 0
    conventions: Conventions = Conventions()
    given: dict[str, Stated] = field(default_factory=dict)
    book_names: dict[str, str] = field(default_factory=dict)  # ours → the book's
    print_givens: str = "as_typed"
    training: Training = Training()
    trained: bool = False  # its weights have seen its examples
    encoding: Encoding | None = None
    node: Node | None = None  # the YAML that it was read from
    answers: Node | None = None  # left as written: only marking reads it
    files: tuple[Path, ...] = ()  # what it was read from, which no output may replace
    places: dict[str, Place] = field(default_factory=dict)  # where each top-level key stands

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self.layers[0].weights[0]), *(len(layer.weights) for layer in self.layers))

    @property
    def batched(self) -> bool:
        return self.batch_size != 1

    @property
    def learns(self) -> bool:
        return bool(self.learning_rate or self.layers[0].learning_rate)

    @property
    def has_target(self) -> bool:
        return not isinstance(self.examples, tuple) or bool(self.examples[0].target)  # a table always has

    def prints_as_typed(self, text: str) -> bool:
        return self.print_givens == "as_typed" or len(text) <= 7

    @cached_property
    def names(self) -> Names:
        return Names(self.shape, self.batched, self.book_names)

    def at(self, key: str) -> Place:
        return self.places.get(key) or Place(str(self.files[0]) if self.files else "")

    def batch(self, update: int) -> Sequence[Example]:
        """The examples of an update, counted from 1: in order, round and round."""
        size = self.batch_size or len(self.examples)
        starts = range(0, len(self.examples), size)
        start = starts[(update - 1) % len(starts)]
        return self.examples[start : start + size]
