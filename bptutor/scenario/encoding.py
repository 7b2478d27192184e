"""How the cells of a data table become a network's inputs, and its outputs become labels."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class Feature(NamedTuple):
    """One input unit: a column of numbers, or whether a column of text has one value."""

    column: str
    value: str | None = None
    fill: float = 0.0  # for a missing cell
    shift: float = 0.0
    scale: float = 1.0

    def scaled(self, raw: Any) -> Any:
        """Of one number, or of an array."""
        return (raw - self.shift) / self.scale

    def unscaled(self, scaled: Any) -> Any:
        return scaled * self.scale + self.shift


@dataclass(frozen=True)
class Encoding:
    inputs: tuple[Feature, ...]
    targets: tuple[str, ...]
    labels: tuple[str, ...] = ()  # the classes, if the target is one
    sample: bool = False  # the scenario holds only some of the rows that it was trained on
    outputs: tuple[Feature, ...] = ()  # how each target is scaled, if they are

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(feature.column for feature in self.inputs))
