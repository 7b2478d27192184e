"""Where a chart's points fall on the unit square, for every format that draws one."""

import math
from typing import NamedTuple

from bptutor.document.blocks import Chart

Point = tuple[float, float]
DECADES = 12  # the most that are shown


class Scales(NamedTuple):
    epochs: float
    low: float  # powers of ten
    high: float

    def place(self, point: Point) -> Point:
        epoch, loss = point
        power = math.log10(loss) if loss > 0 else self.low
        return epoch / self.epochs, min(max((power - self.low) / (self.high - self.low), 0.0), 1.0)

    def loss_ticks(self, count: int) -> list[tuple[float, str]]:
        shares = (n / (count - 1) for n in range(count))
        return [(share, f"{10 ** (self.low + share * (self.high - self.low)):.3g}") for share in shares]

    def epoch_ticks(self) -> list[tuple[float, str]]:
        epochs = dict.fromkeys(round(self.epochs * n / 4) for n in range(5))
        return [(epoch / self.epochs, str(epoch)) for epoch in epochs]


def scales(chart: Chart) -> Scales:
    points = [point for curve in chart.curves for point in curve.points]
    powers = [math.log10(loss) for _, loss in points if 0 < loss < 1e300] or [0.0]
    high = max(powers)
    return Scales(max(1, *(epoch for epoch, _ in points)), min(max(min(powers), high - DECADES), high - 0.1), high)
