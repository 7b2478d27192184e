"""Matrices between brackets, side by side. A marked cell has a star, so colour is never needed."""

from collections.abc import Iterator

from bptutor.document.blocks import Grid, Matrices
from bptutor.render.layout.matrices import BLANK, shelves
from bptutor.render.terminal.cells import LIT, Row, pad, width
from bptutor.render.terminal.voice import Voice


def matrices(block: Matrices, size: int, voice: Voice) -> Iterator[Row]:
    fitted = Matrices([grid._replace(label=voice.fit(grid.label)) for grid in block.grids])
    for n, shelf in enumerate(shelves(fitted, size)):
        if n:
            yield []
        yield from _side_by_side([_matrix(grid, voice) for grid in shelf])


def _across(drawing: list[Row]) -> int:
    return max(sum(width(text) for text, _ in row) for row in drawing)


def _side_by_side(drawings: list[list[Row]]) -> Iterator[Row]:
    height = max(map(len, drawings), default=0)
    rows: list[Row] = [[] for _ in range(height)]
    x = 0
    for drawing in drawings:
        level = height // 2 - len(drawing) // 2  # of the labels
        for row, part in zip(rows[level:], drawing, strict=False):
            row += [(" " * (x - _across([row])), ""), *part]
        x += _across(drawing) + 2
    yield from (row for row in rows if any(text.strip() for text, _ in row))


def _matrix(grid: Grid, voice: Voice) -> list[Row]:
    """Its rows, and then a line for its shape."""
    cells = [[voice.fit(cell) or "_" * BLANK for cell in row] for row in grid.cells]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    brackets = ["[]"] if len(cells) == 1 else ["⎡⎤", *["⎢⎥"] * (len(cells) - 2), "⎣⎦"]
    label = f"  {grid.label} = " if grid.label else "  "
    marked = set(grid.marked)
    rows = []
    for y, (opening, closing) in enumerate(map(tuple, brackets)):
        row: Row = [(pad(label if y == (len(cells) - 1) // 2 else "", width(label)), "cyan"), (opening, "dim")]
        for x, cell in enumerate(cells[y]):
            row.append((" " * (1 + widths[x] - width(cell)), ""))
            row.append((cell + "*", LIT) if (y, x) in marked else (cell + " ", "bold"))
        rows.append([*row, (closing, "dim")])
    return [*rows, [(pad(voice.fit(grid.shape), _across(rows), right=True), "dim")]]
