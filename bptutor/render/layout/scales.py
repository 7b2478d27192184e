"""Where a chart's points fall on the unit square, for every format that draws one."""

import math
from typing import NamedTuple

from bptutor.document.blocks import Chart
from bptutor.document.figures import typeset

Point = tuple[float, float]
Ticks = list[tuple[float, str]]  # each with its share of the axis
DECADES = 12  # the most that are shown
TICKS = 6  # the most steps along an axis, for their labels to fit a phone


def round_numbers(low: float, high: float, least_step: float = 0) -> list[float]:
    """The multiples of 1, 2 or 5 times a power of ten that divide a range."""
    rough = max((high - low) / TICKS, least_step)
    if not 0 < rough < math.inf:
        return [low]
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]


def ticks(low: float, high: float) -> Ticks:
    return [((value - low) / (high - low or 1), typeset(f"{value:g}")) for value in round_numbers(low, high)]


class Scales(NamedTuple):
    epochs: float
    low: float  # powers of ten
    high: float

    def height(self, loss: float) -> float:
        power = math.log10(loss) if loss > 0 else self.low
        return min(max((power - self.low) / (self.high - self.low), 0.0), 1.0)

    def place(self, point: Point) -> Point:
        return point[0] / self.epochs, self.height(point[1])

    def loss_ticks(self) -> Ticks:
        if self.high - self.low < 1:
            losses = round_numbers(10**self.low, 10**self.high)
        elif self.high - self.low < 2.5:  # powers of ten alone would be too few
            powers = range(math.floor(self.low), math.ceil(self.high))
            losses = [each * 10.0**power for power in powers for each in (1, 2, 5)]
        else:
            losses = [10.0**power for power in round_numbers(self.low, self.high, least_step=1)]
        shown = (loss for loss in losses if self.low - 1e-9 <= math.log10(loss) <= self.high + 1e-9)
        return [(self.height(loss), f"{loss:g}") for loss in shown]

    def epoch_ticks(self) -> Ticks:
        return [(epoch / self.epochs, f"{epoch:.0f}") for epoch in round_numbers(0, self.epochs, least_step=1)]


def scales(chart: Chart) -> Scales:
    points = [point for curve in chart.curves for point in curve.points]
    losses = [chart.threshold or 0, *(loss for _, loss in points)]
    powers = [math.log10(loss) for loss in losses if 1e-280 < loss < 1e280] or [0.0]
    high = max(powers)
    low = min(max(min(powers), high - DECADES), high - 0.1)
    margin = (high - low) / 30  # so that no curve lies along the frame
    return Scales(max(1, *(epoch for epoch, _ in points)), low - margin, high + margin)
