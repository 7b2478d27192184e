"""The columns of a table of data: finding them, and reading each as numbers or as text."""

import math
import re
import unicodedata
from array import array
from collections.abc import Container, Sequence

from bptutor import limits
from bptutor.errors import InputError, Place, quoted, suggest
from bptutor.reading.numbers import Ambiguous, plain_floats, read_number, uses_decimal_comma
from bptutor.reading.tables import Table
from bptutor.reading.text import keyword

Column = Sequence[float]  # nan where a cell is missing
_UNIT = re.compile(" ?[%٪$€£¥₹﷼] ?")
MISSING_CELLS = frozenset(("", "?", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null"))


def is_missing(cell: str, column: Container[str] = ()) -> bool:
    """In a column that has a plus, a dash is a label."""
    return len(cell) < 5 and cell.casefold() in MISSING_CELLS and not (cell in ("-", "–") and "+" in column)


def category(cell: str) -> str:
    """What the spellings of one value of text have in common."""
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split())


def categories(cells: list[str]) -> tuple[tuple[str, ...], list[str]]:
    """A text column's values in order, and its cells with one spelling for each value."""
    spelling: dict[str, str] = {}
    same = {cell: spelling.setdefault(category(cell), cell) for cell in dict.fromkeys(cells)}
    return tuple(spelling[key] for key in sorted(spelling) if not is_missing(key, spelling)), [
        same[cell] for cell in cells
    ]


def _without_units(name: str, cells: Sequence[str], places: Sequence[Place]) -> Sequence[str]:
    """57% is read as 57 and $500 as 500, so 57% may not stand beside 0.57."""
    if not _UNIT.search(joined := "\n".join(cells)) or re.search(r"[^\W\d]{4}", joined):
        return cells
    if re.search("[%٪]", joined):
        for cell, place in zip(cells, places, strict=True):
            if re.search(r"\d", cell) and not _UNIT.search(cell):
                cause = f"column {quoted(name)} has percentages, and {quoted(cell)} may be one or a fraction"
                raise Ambiguous(cause, "Write every cell with a percent sign, or none.", place)
    return [_UNIT.sub("", cell) if re.search(r"\d", cell) else cell for cell in cells]


def read_column(
    name: str, cells: Sequence[str], places: Sequence[Place], decimal_comma: bool, numeric: bool = False
) -> Column | None:
    """Its numbers, or None for a column of text. A few words among numbers are typos."""
    if (plain := plain_floats(cells)) is not None:
        return plain
    if "+" in cells and not numeric:
        return None
    cells = _without_units(name, cells, places)
    values: dict[str, float] = {}
    words: dict[str, InputError] = {}
    for cell, place in zip(cells, places, strict=True):
        if cell not in values and cell not in words:
            try:
                values[cell] = math.nan if is_missing(cell) else read_number(cell, place, decimal_comma).value
            except InputError as error:
                words[cell] = type(error)(f"column {quoted(name)}: {error.cause}", error.mend, place)
                if len(words) > limits.CATEGORIES + len(values):
                    break
    if not words:
        return array("d", map(values.__getitem__, cells))
    numbers = sum(not math.isnan(values.get(cell, math.nan)) for cell in cells)
    near_numbers = all(isinstance(error, Ambiguous) or re.search(r"\d[.,٫]\d", cell) for cell, error in words.items())
    if numeric or near_numbers or numbers > sum(cell in words for cell in cells):
        raise next(iter(words.values()))
    return None


def columns_of(table: Table, names: Sequence[str]) -> list[int]:
    headings = [keyword(heading) for heading in table.header.cells]
    for name in names:
        if headings.count(keyword(name)) != 1:
            if keyword(name) in headings:
                raise InputError(f"two columns are called {quoted(name)}", "Rename one.", table.header.place)
            mend = suggest(name, table.header.cells[:50])
            raise InputError(f"there is no column {quoted(name)}", mend, table.header.place)
    if ragged := next((row for row in table.rows if len(row.cells) > len(headings)), None):
        mend = "Remove the extra ones, or put quotes around numbers with a decimal comma."
        raise InputError("this row has more cells than the header", mend, ragged.place)
    return [headings.index(keyword(name)) for name in names]


def drop_thousands_points(table: Table) -> None:
    """Where commas are decimal, 1.250 is over a thousand. That is sure only if its own column has such commas."""
    if not _shows_decimal_comma(table):
        return
    for n, name in enumerate(table.header.cells):
        dotted = [row for row in table.rows if "." in row.cells[n] and "," not in row.cells[n]]
        if dotted and all(re.fullmatch(r"\W*[1-9]\d{0,2}(\.\d{3})+\W*", row.cells[n]) for row in dotted):
            if not any("," in row.cells[n] for row in table.rows):
                cause = f"the table has decimal commas, so the point in {quoted(dotted[0].cells[n])} may mark thousands"
                raise Ambiguous(cause, f"Save column {quoted(name)} with no points.", dotted[0].place)
            for row in dotted:
                row.cells[n] = row.cells[n].replace(".", "")


def _shows_decimal_comma(table: Table) -> bool:
    return uses_decimal_comma(cell for row in table.rows[:500] for cell in row.cells if "," in cell)


def has_decimal_comma(table: Table) -> bool:
    return table.delimiter == ";" or _shows_decimal_comma(table)
