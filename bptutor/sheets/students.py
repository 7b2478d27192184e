"""Whose each row of a class table is, and which rows are nobody's."""

import re
from collections.abc import Sequence

from bptutor.reading.grids import Row
from bptutor.reading.tables import Table

# Headings of the column that says whose row it is, best first.
_WHO = (
    r"^(student|name)$",
    r"(student|full|your).{0,3}name|اسم|نام",
    r"name|\b(nom|nombre|nome|nama|naam|isim|имя|фио)\b|姓名",
    r"student|الطالب|دانشجو",
    r"(\b|_)id\b|mail|roll|matri",
)
_FIRST, _LAST = r"^(first|given).?name$|^نام$", r"^(last|family|sur).?name$|^نام.خانوادگی$"
_NOT_WHO = re.compile(
    r"(?i)\b(course|class|module|subject|group|section|team|school|teacher|instructor|tutor|file|quiz|exam|test|form"
    r"|assignment|variant|date|time(stamp)?|score|grade|points)(\b|_|name)|المقرر|المادة|المدرس|درس|استاد|گروه"
)
_SUMMARY = re.compile(
    r"(?i)\W*((class|overall|group|grand) )?(total|sum|average|avg|mean|median|mode|maximum|minimum|highest|lowest"
    r"|count|sd|std|st(d|andard)?\W*dev(iation)?|variance|points possible|max\w* (points|score|marks?)|units?"
    r"|answer key|solution|المجموع|المتوسط|الوسيط|جمع|میانگین|میانه|moyenne|mittelwert|promedio|rata-rata)"
    r"( (score|value|answer)s?| ?\(.*\))?\W*"
)
_EXTREMES = {"max": max, "min": min}  # which are people's names too

Values = Sequence[float | None]  # a row's answers, with None where there is no number


def student_columns(table: Table, others: Sequence[int]) -> list[int]:
    """One column, or those of a first and a last name."""
    headings = table.header.cells
    columns = [column for column in others if not _NOT_WHO.search(headings[column])]

    def matching(*patterns: str) -> list[int]:
        return [c for pattern in patterns for c in columns if re.search(pattern, headings[c], re.IGNORECASE)]

    def tells_apart(column: int) -> bool:
        return len({row.cells[column] for row in table.rows}) > 1

    if len(parts := matching(_FIRST, _LAST)) == 2:
        return parts
    headed = matching(*_WHO)
    return (matching(_WHO[0]) or [*filter(tells_apart, headed), *headed, *filter(tells_apart, columns), *columns])[:1]


def name_in(row: Row, who: Sequence[int]) -> str:
    return " ".join(word for column in who for word in row.cells[column].split())


def student_rows(table: Table, who: Sequence[int], asked: Sequence[int], values: Sequence[Values]) -> list[int]:
    """The places of the rows that are somebody's: not a row of units under the header, nor a mean or a maximum."""
    rows = table.rows
    others = [column for column in range(len(table.header.cells)) if column not in asked]
    labels = [name_in(row, who) or next((row.cells[c] for c in others if row.cells[c]), "") for row in rows]
    kept = [n for n, label in enumerate(labels) if not _SUMMARY.fullmatch(label)]

    def is_legend(n: int) -> bool:
        unnamed = re.fullmatch(r"(?i)\W*|[(\[{].*|text|string|name", labels[n])
        return bool(unnamed) and any(rows[n].cells[c] for c in asked) and set(values[n]) == {None}

    while kept and is_legend(kept[0]):
        del kept[0]
    last_person = max((n for n in kept if labels[n].casefold().strip(".:") not in _EXTREMES), default=len(rows))

    def is_extreme(n: int) -> bool:
        """Below the class and with no details of its own, it follows a mean or holds each column's extreme."""
        if n <= last_person or sum(bool(rows[n].cells[c]) for c in others) > 1:
            return False
        extreme = _EXTREMES[labels[n].casefold().strip(".:")]
        if len(rows) - last_person > 2 and (n - 1 not in kept or n + 1 in kept or n - 1 > last_person):
            return True
        columns = zip(*(values[m] for m in kept if m <= last_person), strict=True)
        numbers = [[value for value in column if value is not None] for column in columns]
        varied = any(len(set(column)) > 1 for column in numbers)
        return varied and [extreme(column, default=None) for column in numbers] == list(values[n])

    return [n for n in kept if not is_extreme(n)]
