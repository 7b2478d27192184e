"""Records as JSON and CSV."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

FORMAT = 1
# Not with a plus sign: that is a telephone number, and a spreadsheet would drop the sign.
_SIGNED_NUMBER = re.compile(r"-[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?%?")


def as_json(**fields: Any) -> Iterator[str]:
    """One object. A field that is an iterator is written as a list, an item a line, as it comes."""
    encode = json.JSONEncoder(allow_nan=False).encode
    yield f'{{"format": {FORMAT}'
    for name, value in fields.items():
        yield f",\n {encode(name)}: "
        if isinstance(value, Iterator):
            yield "["
            yield from (f"{',' if n else ''}\n  {encode(item)}" for n, item in enumerate(value))
            yield "]"
        else:
            yield encode(value)
    yield "}\n"


def _inert(cell: object) -> object:
    if isinstance(cell, str) and re.match(r"\s*[=+\-@]", cell) and not _SIGNED_NUMBER.fullmatch(cell.strip()):
        return "'" + cell
    return cell


def as_csv(rows: Iterable[Iterable[object]], delimiter: str = ",") -> Iterator[str]:
    """For a spreadsheet: marked as UTF-8, and with no text that it would run as a formula."""
    yield "\ufeff"
    for row in rows:
        line = io.StringIO()
        cells = (_inert(cell) for cell in row)
        if delimiter == ";":  # where a spreadsheet saves semicolons, it reads decimal commas
            cells = (str(cell).replace(".", ",") if isinstance(cell, float) else cell for cell in cells)
        csv.writer(line, delimiter=delimiter).writerow(cells)
        yield line.getvalue()
