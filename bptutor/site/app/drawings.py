"""The playground's own pictures, as SVG."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from itertools import groupby

from bptutor.document.blocks import Picture
from bptutor.document.figures import shown, typeset
from bptutor.engine.formula import Quantity
from bptutor.models.trace import Trace
from bptutor.render.html.figures import for_each_screen
from bptutor.render.layout.network import RADIUS, ROW, Diagram, Point, diagram
from bptutor.render.layout.scales import ticks
from bptutor.site.app.markup import tag

WIDTH, HEIGHT = 300, 190  # of the curve's frame
LEFT, BELOW, MARGIN = 46, 38, 18  # room for its labels
ROOMY_ROW = 124  # for a small network to fill its card
PHONE_ROW, PHONE_COLUMN = 96, 146  # a unit has its δ above it, and its bias below
LABELLED = 20  # wires. With more, only the one in hand has its number, and thickness tells the rest
HEADROOM = 16  # for a gradient above the top unit


def _text(x: float, y: float, words: str, kind: str = "") -> str:
    return tag("text", escape(words), x=round(x, 1), y=round(y, 1), class_=kind)


def _sign(value: float) -> str:
    return "negative" if value < 0 else "positive"


def _brief(value: float) -> str:
    """To fit a unit or a wire. The sliders and the table have more digits."""
    return typeset(f"{value:.2f}" if abs(value) < 10 else f"{value:.3g}")


def _weights(trace: Trace) -> dict[tuple[str, ...], Quantity]:
    return {q.id.units: q for q in trace if q.role == "parameter" and q.id.update == 1 and q.kind in ("w", "b")}


def wiring(picture: Picture, trace: Trace, leaves: list[Quantity], held: tuple[str, ...], description: str) -> str:
    """The network, with each weight as thick as it is large. What has `data-drags` moves that slider."""
    weights = _weights(trace)
    rounded = {link: _brief(weights[link].value) for link in picture.weights}
    picture = replace(picture, weights=rounded)
    drawings = []
    for layout in (
        diagram(picture, ROOMY_ROW if max(map(len, picture.units)) <= 3 else ROW),
        diagram(picture, PHONE_ROW, PHONE_COLUMN),
    ):
        parts = _wired(picture, layout, trace, leaves, held)
        box = f"0 {-HEADROOM} {layout.width} {layout.height + HEADROOM}"
        drawings.append(tag("svg", *parts, viewBox=box, width=layout.width, role="img", aria_label=description))
    return tag("figure", for_each_screen(*drawings), class_="network wiring", dir="ltr")


def _wired(
    picture: Picture, layout: Diagram, trace: Trace, leaves: list[Quantity], held: tuple[str, ...]
) -> Iterator[str]:
    first = [q for q in trace if q.id.update == 1 and q.id.example <= 1]
    weights = _weights(trace)
    signals = {q.id.units: q for q in first if q.kind in ("in", "out")}
    deltas = {q.id.units: q for q in first if q.kind == "delta"}

    def handle(q: Quantity | None, *parts: str, kind: str) -> str:
        lit = " lit" if q and q.given and q.id.units == held else ""
        return tag("g", *parts, class_=kind + lit, data_drags=q.name if q and q in leaves else None)

    for wire in layout.wires:
        weight, route = weights[wire.units], "M{} {}L{} {}".format(*wire.start, *wire.end)
        thickness = round(1 + 7 * math.tanh(abs(weight.value) / 1.5), 1)
        paths = tag("path", d=route, class_="grip"), tag("path", d=route, stroke_width=thickness)
        yield handle(weight, *paths, kind=f"link {_sign(weight.value)}")
    for wire in layout.wires:
        yield handle(
            weights[wire.units],
            _text(*wire.label_at, wire.label),
            kind="weight" if wire.has_room and len(layout.wires) <= LABELLED else "weight crowded",
        )
    for unit, (x, y) in layout.units.items():
        signal, bias, delta = signals.get((unit,)), weights.get((unit,)), deltas.get((unit,))
        parts = [tag("circle", cx=x, cy=y, r=RADIUS + 2), _text(x, y - 8, picture.labels[unit], "label")]
        if signal:
            strength = round(0.45 * math.tanh(abs(signal.value)), 2)
            parts.insert(1, tag("circle", cx=x, cy=y, r=RADIUS + 1, class_=_sign(signal.value), opacity=strength))
            parts.append(_text(x, y + 6, _brief(signal.value), "signal"))
        yield handle(signal, *parts, kind="cell")
        if delta:
            yield _text(x, y - RADIUS - 10, f"δ = {shown(delta.value, 3)}", "gradient")
        if bias:
            yield handle(bias, _text(x, y + RADIUS + 11, f"b = {picture.weights[unit,]}"), kind="weight")
    yield from (_text(*at, "⋮") for at in layout.gaps)
    yield from (_text(*at, caption, "caption") for caption, at in layout.captions)


def _share(value: float, low: float, high: float) -> float:
    return (value - low) / (high - low) if high > low else 0.5


def _route(points: Sequence[Point]) -> str:
    runs = (run for known, run in groupby(points, lambda point: math.isfinite(point[1])) if known)
    return "".join("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in run) for run in runs)


def curve(points: Sequence[Point], here: Point, slope: float, axes: tuple[str, str], description: str) -> str:
    """The loss against one given, with a tangent."""
    left, right = points[0][0], points[-1][0]
    heights = [y for _, y in (*points, here) if abs(y) < 1e300]
    low, high = min(heights, default=0), max(heights, default=0)
    margin = max((high - low) / 12, abs(high) / 1000) or 1
    low, high = low - margin, high + margin

    def placed(x: float, y: float) -> Point:
        return WIDTH * _share(x, left, right), HEIGHT * (1 - _share(y, low, high))

    parts = []
    for share, label in ticks(left, right):
        parts.append(tag("path", d=f"M{share * WIDTH:.1f} 0V{HEIGHT}", class_="grid"))
        parts.append(_text(share * WIDTH, HEIGHT + 14, label))
    for share, label in ticks(low, high):
        parts.append(tag("path", d=f"M0 {(1 - share) * HEIGHT:.1f}H{WIDTH}", class_="grid"))
        parts.append(_text(-5, (1 - share) * HEIGHT + 4, label, "end"))
    run, (x, y) = (right - left) / 5, placed(*here)
    tangent = [placed(here[0] + dx, here[1] + slope * dx) for dx in (-run, run)]
    plotted = (
        tag("path", d=_route([placed(*point) for point in points]), class_="line"),
        tag("path", d=_route(tangent), class_="tangent"),
    )
    parts += [
        tag("svg", *plotted, width=WIDTH, height=HEIGHT),  # which clips them
        tag("circle", cx=f"{x:.1f}", cy=f"{y:.1f}", r=6),
        _text(WIDTH / 2, HEIGHT + 32, axes[0], "axis"),
        _text(0, -6, axes[1], "axis"),
    ]
    box = f"{-LEFT} {-MARGIN} {WIDTH + LEFT + MARGIN} {HEIGHT + MARGIN + BELOW}"
    return tag("figure", tag("svg", *parts, viewBox=box, role="img", aria_label=description), class_="curve", dir="ltr")


def history(losses: Sequence[float]) -> str:
    low, high = min(losses), max(losses)
    points = [(100 * n / (len(losses) - 1), 28 - 26 * _share(loss, low, high)) for n, loss in enumerate(losses)]
    return tag("svg", tag("path", d=_route(points)), viewBox="0 0 100 30", width=100, aria_hidden="true")
