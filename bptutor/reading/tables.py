"""CSV as spreadsheets and web forms save it."""

import csv
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from bptutor import limits
from bptutor.errors import InputError, Place
from bptutor.reading.decoding import read_text
from bptutor.reading.text import visible

DELIMITERS = ",;\t|،؛"
HEADER_WITHIN = 30  # filled rows from the top


class Row(NamedTuple):
    cells: list[str]
    place: Place


@dataclass(frozen=True)
class Table:
    header: Row
    rows: list[Row]  # each padded to the header's length; one that is longer has cells to spare
    delimiter: str


def read_table(path: Path, is_column: Callable[[str], bool]) -> Table:
    """The header is the row near the top that has the most cells which `is_column` accepts."""
    text = visible(read_text(path, limits.TABLE_BYTES).replace("\r\n", "\n").replace("\r", "\n"))
    best, rank = None, (-1, -1)
    for delimiter in DELIMITERS:
        if delimiter == "," or delimiter in text:
            for row in islice(_rows(text, delimiter, str(path)), HEADER_WITHIN):
                filled = [cell for cell in _rejoined(row.cells, delimiter) if cell]
                if (merit := (sum(map(is_column, filled)), len(filled))) > rank:
                    # A row of data may be fuller than a header that leaves a column unnamed.
                    if best and best[1] == delimiter and merit[0] == rank[0] and 2 * rank[1] > merit[1]:
                        continue
                    best, rank = (row, delimiter), merit
    if best is None:
        raise InputError("the table is empty", "Give it a header row and a row of data.", Place(str(path)))
    header, delimiter = best
    names = _trimmed(_rejoined(header.cells, delimiter), 0)
    rows = [
        Row(_trimmed(row.cells, len(names)), row.place)
        for row in _rows(text, delimiter, str(path))
        if row.place.line > header.place.line and row.cells != header.cells
    ]
    return Table(Row(names, header.place), rows, delimiter)


def _rows(text: str, delimiter: str, file: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]) and not cells[0].startswith("```"):
                yield Row(cells, Place(file, line))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"this is not valid CSV ({error})", "Check its quotes.", Place(file, line)) from None


def _rejoined(cells: list[str], delimiter: str) -> list[str]:
    """A header typed by hand leaves the comma of w(X1,H1) unquoted."""
    joined: list[str] = []
    for cell in cells:
        if joined and joined[-1].count("(") > joined[-1].count(")") and cell.count(")") > cell.count("("):
            joined[-1] += delimiter + cell
        else:
            joined.append(cell)
    return joined


def _trimmed(cells: list[str], width: int) -> list[str]:
    while len(cells) > width and not cells[-1]:
        cells.pop()
    return cells + [""] * (width - len(cells))
