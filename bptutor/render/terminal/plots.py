"""Charts in a terminal. Each curve and class has a letter or a texture, so colour is never needed."""

from collections.abc import Iterator
from itertools import pairwise

from plotille import Canvas

from bptutor.document.blocks import Chart, Regions
from bptutor.messages import Words, say
from bptutor.render.layout.scales import scales
from bptutor.render.terminal.cells import Row, Span, fill, pad, words
from bptutor.render.terminal.voice import Voice, encodes

HEIGHT, MARGIN = 13, 10
COLOURS = ("cyan", "yellow", "magenta", "green", "red", "blue", "bright_cyan", "bright_yellow")
TEXTURES = "·+~:/=-'"
EMPTY_BRAILLE = "\u2800"


def plot(block: Chart | Regions, size: int, voice: Voice) -> Iterator[Row]:
    columns = max(min(size, 80) - MARGIN - 2, 10)
    cells, ticks, axis, keys = (
        _curves(block, columns, voice) if isinstance(block, Chart) else _regions(block, min(columns, 60))
    )
    for y, row in enumerate(cells):
        yield [(pad(ticks.get(y, ""), MARGIN - 1, right=True) + (" ┤" if y in ticks else " │"), "dim"), *row]
    yield [(" " * MARGIN + "└" + "─" * len(cells[0]), "dim")]
    line = ""
    for share, label in axis:
        at = MARGIN + 1 + round(share * (len(cells[0]) - len(label)))
        line = pad(line, at) + label if at > len(line) else line
    yield [(line, "dim")]
    for key, style, meaning in keys:
        lines = [line for text in voice.lines(meaning) for line in fill(words(text), size - 6)]
        yield from ([(f"  {key if not n else '':3} ", style), (line, "")] for n, line in enumerate(lines))


Drawing = tuple[list[list[Span]], dict[int, str], list[tuple[float, str]], list[tuple[str, str, Words]]]


def _curves(chart: Chart, columns: int, voice: Voice) -> Drawing:
    scale, dots = scales(chart), encodes(EMPTY_BRAILLE, voice.encoding)
    cells: list[list[Span]] = [[(" ", "")] * columns for _ in range(HEIGHT)]
    keys: list[tuple[str, str, Words]] = []

    def put(point: tuple[float, float], span: Span) -> None:
        x, y = scale.place(point)
        cells[HEIGHT - 1 - min(int(y * HEIGHT), HEIGHT - 1)][min(int(x * columns), columns - 1)] = span

    for n, curve in enumerate(chart.curves):
        canvas, colour = Canvas(columns, HEIGHT), COLOURS[n % len(COLOURS)]
        # The canvas rounds to the nearest dot, and drops what falls on its far edges.
        points = [(x * (1 - 0.5 / columns), y * (1 - 0.25 / HEIGHT)) for x, y in map(scale.place, curve.points)]
        for start, end in pairwise(points):
            canvas.line(*start, *end)
        for y, line in enumerate(canvas.plot("\n").split("\n")):
            for x, character in enumerate(line):
                if character != EMPTY_BRAILLE:
                    cells[y][x] = (character if dots else ".", colour)
        keys.append((chr(ord("A") + n), colour, curve.label))
    for (letter, colour, _), curve in zip(keys, chart.curves, strict=True):
        along = curve.points[-1][0] * (0.9 - 0.6 * (ord(letter) - ord("A")) / len(keys))
        put(min(curve.points, key=lambda point: abs(point[0] - along)), (letter, f"bold {colour}"))
    for stop in chart.stops:
        put(stop, ("*", "bold"))
    ticks = {round((1 - share) * (HEIGHT - 1)): label for share, label in scale.loss_ticks(4)}
    return (cells, ticks, scale.epoch_ticks(), [*keys, ("*", "bold", say("train.stop")), ("", "", say("train.axes"))])


def _regions(regions: Regions, columns: int) -> Drawing:
    grid, height = regions.grid, 16
    classes = [
        [grid[y * len(grid) // height][x * len(grid[0]) // columns] for x in range(columns)] for y in range(height)
    ]
    cells = [[(TEXTURES[n], f"dim {COLOURS[n]}") for n in row] for row in classes]
    for u, v, n in regions.points:
        cells[min(int((1 - v) * height), height - 1)][min(int(u * columns), columns - 1)] = (
            chr(ord("A") + n),
            f"bold {COLOURS[n]}",
        )
    left, right, bottom, top = (f"{bound:.3g}" for bound in regions.bounds)
    keys: list[tuple[str, str, Words]] = [
        (f"{chr(ord('A') + n)} {TEXTURES[n]}", COLOURS[n], name) for n, name in enumerate(regions.classes)
    ]
    keys.append(("", "", say("train.plane", across=regions.axes[0], up=regions.axes[1])))
    return cells, {0: top, height - 1: bottom}, [(0, left), (1, right)], keys
