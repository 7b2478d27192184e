"""A matrix too large for a page, in parts."""

from collections.abc import Iterator, Sequence

from bptutor.document.blocks import Grid, Matrices

BLANK = 6  # characters of room for an answer
PART_ROWS = 30  # half a printed page
FRAME = 9  # characters for the equals sign, the brackets and the space around


def shelves(block: Matrices, room: int) -> Iterator[list[Grid]]:
    """The matrices, or their parts, in groups that fit side by side."""
    shelf: list[Grid] = []
    used = 0
    for part in (part for grid in block.grids for part in bands(grid, room)):
        if shelf and used + _width(part) > room:
            yield shelf
            shelf, used = [], 0
        shelf.append(part)
        used += _width(part)
    if shelf:
        yield shelf


def _width(grid: Grid) -> int:
    columns = zip(*grid.cells, strict=True)
    return len(grid.label) + FRAME + sum(max(len(text) or BLANK for text in column) + 2 for column in columns)


def bands(grid: Grid, room: int) -> Iterator[Grid]:
    """Parts of at most so many characters across. Each says which rows and columns it holds."""
    height, width = len(grid.cells), len(grid.cells[0])
    cell = max(len(text) or BLANK for row in grid.cells for text in row) + 2
    if height <= PART_ROWS and _width(grid) <= room:
        yield grid
        return
    longest = f"{grid.label}[{height}…{height}, {width}…{width}]"
    across = max((room - len(longest) - FRAME) // cell, 1)
    marked = set(grid.marked)
    for top in range(0, height, PART_ROWS):
        for left in range(0, width, across):
            rows, columns = range(height)[top : top + PART_ROWS], range(width)[left : left + across]
            reach = _reach(rows) if width == 1 else f"{_reach(rows)}, {_reach(columns)}"
            yield Grid(
                f"{grid.label}[{reach}]",
                _part(grid.cells, rows, columns),
                grid.shape if (rows.stop, columns.stop) == (height, width) else "",
                _part(grid.names, rows, columns),
                {(y - top, x - left) for y in rows for x in columns if (y, x) in marked},
            )


def _reach(indices: range) -> str:
    return str(indices.stop) if len(indices) == 1 else f"{indices.start + 1}…{indices.stop}"


def _part(cells: Sequence[Sequence[str]], rows: range, columns: range) -> list[Sequence[str]]:
    return [row[columns.start : columns.stop] for row in cells[rows.start : rows.stop]]
