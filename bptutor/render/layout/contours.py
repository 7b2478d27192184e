"""A loss surface's contours, and the paths across it, on the unit square."""

import math
from collections.abc import Iterator
from itertools import pairwise

from bptutor.document.blocks import Contours, Curve
from bptutor.render.layout.scales import Point

Segment = tuple[Point, Point]


def contours(surface: Contours, count: int) -> Iterator[Segment]:
    """By marching squares. The levels are set by area, so that a bowl of any steepness has evenly spaced rings."""
    heights = surface.heights
    finite = sorted(height for row in heights for height in row if math.isfinite(height))
    if not finite:
        return
    levels = sorted({finite[int(len(finite) * ((n + 0.7) / (count + 0.3)) ** 2)] for n in range(count)})
    down, across = len(heights) - 1, len(heights[0]) - 1
    for y in range(down):
        for x in range(across):
            around = ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y))
            corners = [(u / across, 1 - v / down, heights[v][u]) for u, v in around]
            if all(math.isfinite(height) for _, _, height in corners):
                for level in levels:
                    crossings = list(_crossings(corners, level))
                    yield from zip(crossings[::2], crossings[1::2], strict=True)


def _crossings(corners: list[tuple[float, float, float]], level: float) -> Iterator[Point]:
    for (x, y, height), (next_x, next_y, next_height) in pairwise(corners):
        if (height <= level) != (next_height <= level):
            share = (level - height) / (next_height - height)
            yield x + share * (next_x - x), y + share * (next_y - y)


def path(surface: Contours, curve: Curve) -> list[Point]:
    """As far as the frame: a run that diverges ends where it leaves."""
    left, right, bottom, top = surface.bounds
    points: list[Point] = []
    for x, y in curve.points:
        u, v = (x - left) / (right - left or 1), (y - bottom) / (top - bottom or 1)
        if not (0 <= u <= 1 and 0 <= v <= 1):
            if points and math.isfinite(u + v):
                points.append(_exit(points[-1], (u, v)))
            break
        points.append((u, v))
    return points


def _exit(inside: Point, outside: Point) -> Point:
    share = min((min(max(b, 0), 1) - a) / (b - a) for a, b in zip(inside, outside, strict=True) if a != b)
    return inside[0] + share * (outside[0] - inside[0]), inside[1] + share * (outside[1] - inside[1])
