"""Charts as SVG."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

from bptutor.document.blocks import Chart, Regions
from bptutor.messages import Words, say, spell
from bptutor.render.layout.scales import scales
from bptutor.scenario.names import is_right_to_left

# The Okabe-Ito colours, which most colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999")
DASHES = ("none", "7 4", "2 3", "9 3 2 3")
WIDTH, LEFT, TOP, ACROSS, DOWN = 640, 70, 15, 540, 280


def _at(x: float, y: float) -> tuple[float, float]:
    return round(LEFT + x * ACROSS, 1), round(TOP + (1 - y) * DOWN, 1)


def _text(x: float, y: float, text: str, anchor: str = "start") -> str:
    if is_right_to_left(text):  # in a right-to-left run the start is on the right
        return f'<text x="{x}" y="{y}" direction="rtl" text-anchor="end">{escape(text)}</text>'
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'


def chart_svg(block: Chart | Regions, lang: str) -> str:
    keys: list[tuple[str, Words]] = []
    drawing = "".join(_curves(block, keys) if isinstance(block, Chart) else _regions(block, keys))
    top = TOP + DOWN + 45
    legend = "".join(
        f'<g transform="translate({LEFT} {top + 20 * n})">{sample}</g>'
        + _text(LEFT + 36, top + 20 * n + 4, spell(words, lang, isolated=True))
        for n, (sample, words) in enumerate(keys)
    )
    height = top + 20 * len(keys)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" role="img" '
        f'direction="ltr" font-family="sans-serif" font-size="13"><title>{escape(spell(keys[-1][1], lang))}</title>'
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>{drawing}'
        f'<rect x="{LEFT}" y="{TOP}" width="{ACROSS}" height="{DOWN}" fill="none" stroke="#777"/>{legend}</svg>\n'
    )


def _ticks(across: list[tuple[float, str]], up: list[tuple[float, str]]) -> Iterator[str]:
    yield from (_text(_at(share, 0)[0], TOP + DOWN + 18, label, "middle") for share, label in across)
    yield from (_text(LEFT - 6, _at(0, share)[1] + 4, label, "end") for share, label in up)


def _curves(chart: Chart, keys: list[tuple[str, Words]]) -> Iterator[str]:
    scale = scales(chart)
    yield from _ticks(scale.epoch_ticks(), scale.loss_ticks(5))
    yield from (f'<path d="M{LEFT} {_at(0, n / 4)[1]}h{ACROSS}" stroke="#e5e5e5"/>' for n in (1, 2, 3))
    for n, curve in enumerate(chart.curves):
        pen = f'fill="none" stroke="{COLOURS[n % 8]}" stroke-width="2" stroke-dasharray="{DASHES[n % 4]}"'
        points = " ".join(dict.fromkeys("{},{}".format(*_at(*scale.place(point))) for point in curve.points))
        yield f'<polyline points="{points}" {pen}/>'
        keys.append((f'<path d="M0 0h28" {pen}/>', curve.label))
    yield from ('<circle cx="{}" cy="{}" r="4.5"/>'.format(*_at(*scale.place(stop))) for stop in chart.stops)
    keys += [('<circle cx="14" r="4.5"/>', say("train.stop")), ("", say("train.axes"))]


def _regions(regions: Regions, keys: list[tuple[str, Words]]) -> Iterator[str]:
    left, right, bottom, top = (f"{bound:.3g}" for bound in regions.bounds)
    yield from _ticks([(0, left), (1, right)], [(0, bottom), (1, top)])
    scale = f"scale({ACROSS / len(regions.grid[0])} {DOWN / len(regions.grid)})"
    yield f'<g transform="translate({LEFT} {TOP}) {scale}" opacity=".22" shape-rendering="crispEdges">'
    for y, row in enumerate(regions.grid):
        for n, run in groupby(range(len(row)), row.__getitem__):
            cells = list(run)
            yield f'<rect x="{cells[0]}" y="{y}" width="{len(cells)}" height="1" fill="{COLOURS[n]}"/>'
    yield "</g>"
    for u, v, n in regions.points:
        yield '<circle cx="{}" cy="{}" r="4" fill="{}" stroke="#fff"/>'.format(*_at(u, v), COLOURS[n])
    keys += [(f'<circle cx="14" r="5" fill="{COLOURS[n]}"/>', name) for n, name in enumerate(regions.classes)]
    keys.append(("", say("train.plane", across=regions.axes[0], up=regions.axes[1])))
