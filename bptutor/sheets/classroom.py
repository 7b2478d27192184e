"""A class's answers: a CSV with a row for each student and a column for each quantity."""

import re
from collections.abc import Iterator
from pathlib import Path

from bptutor.engine.trace import Trace
from bptutor.errors import InputError, quoted
from bptutor.reading.nodes import Scalar
from bptutor.reading.numbers import uses_decimal_comma
from bptutor.reading.tables import Row, read_table
from bptutor.scenario.entries import read_entry
from bptutor.scenario.names import Name, Names
from bptutor.sheets.sheet import BLANKS, Sheet

TABLE_ENDINGS = (".csv", ".tsv")
# Headings of the column that says whose row it is, best first.
_WHO = (r"^(student|name)$", r"(student|full).?name|اسم|نام", r"name", r"student|الطالب|دانشجو", r"\bid\b|mail")
_SUMMARIES = ("total", "average", "المجموع", "المتوسط", "جمع", "میانگین")  # rows that are nobody's
_CALL = re.compile(r"[^\W\d]+\([^()]*\)(?:#\d+)?(?:@\w+)?")  # the name in "Q3: what is δ(H1)?"


def _asks(heading: str, names: Names) -> str | None:
    return next((text for text in (heading, *_CALL.findall(heading[:300])[::-1]) if names.find(text)), None)


def _answer_columns(asked: dict[int, tuple[str, list[Name]]], headings: list[str]) -> Iterator[int]:
    """Web forms add columns such as 'Points - QUESTION' and 'QUESTION [Score]' after each question."""
    question: dict[Name, str] = {}
    for column, (_, (name, *_)) in asked.items():
        first = question.setdefault(name, headings[column])
        if first == headings[column] or first not in headings[column]:
            yield column


def _student_columns(headings: list[str], others: list[int]) -> list[int]:
    def matching(*patterns: str) -> list[int]:
        return [c for pattern in patterns for c in others if re.search(pattern, headings[c], re.IGNORECASE)]

    parts = matching(r"^(first|given).?name$|^نام$", r"^(last|family|sur).?name$|^نام.خانوادگی$")
    anything = [c for c in others if not re.search("(?i)time|date|variant", headings[c])]
    return parts if len(parts) == 2 else (matching(*_WHO) + anything)[:1]


def read_class(path: Path, trace: Trace) -> tuple[list[Sheet], str]:
    """The sheets, and the table's delimiter."""
    names = trace.names
    table = read_table(path, lambda heading: bool(_asks(heading, names)))
    headings, place = table.header
    asked: dict[int, tuple[str, list[Name]]] = {}
    for column, heading in enumerate(headings):
        if text := _asks(heading, names):
            spread = [name for row in names.spread(names.parse(text)) for name in row]
            members = [name for name in spread if name in trace.quantities] or [trace.find(spread[0], place).id]
            asked[column] = text, members
        elif re.fullmatch(r"\S*\([XHO0]\d[^()]*\)\S*", heading, re.IGNORECASE):
            names.parse(heading, place)  # a misspelt quantity must not pass for an extra column
    asked = {column: asked[column] for column in _answer_columns(asked, headings)}
    if not asked:
        raise InputError("no column is named after a quantity", "Head each one like out(H1).", place)
    others = [column for column in range(len(headings)) if column not in asked]
    who = _student_columns(headings, others)
    listed = [name for _, members in asked.values() for name in members]
    decimals = (c for c in others if any(re.fullmatch(r"\W?\d*[.,٫]\d+", row.cells[c]) for row in table.rows))
    unmarked = [headings[column] for column in decimals if column not in who]
    commas = (row.cells[column] for row in table.rows for column in asked if "," in row.cells[column])
    decimal_comma = table.delimiter == ";" or uses_decimal_comma(commas)

    def cells(row: Row, sheet: Sheet) -> Iterator[tuple[Name, Scalar]]:
        for column, (text, members) in asked.items():
            cell = Scalar(row.cells[column], row.place)
            if len(members) == 1:
                yield members[0], cell
            elif cell.text not in BLANKS:
                try:
                    yield from read_entry(Scalar(text, row.place), cell, trace.scenario)
                except InputError as problem:
                    sheet.problems.append(problem)

    sheets = []
    for row in table.rows:
        sheet = Sheet(" ".join(word for column in who for word in row.cells[column].split()))
        if sheet.student.casefold() in _SUMMARIES:
            continue
        sheet.named, sheet.place = bool(sheet.student), row.place
        sheet.student = sheet.student or f"line {row.place.line}"
        sheet.details = {headings[c]: row.cells[c] for c in others if [c] != who and headings[c]}
        if len(row.cells) > len(headings):
            cause = f"the row of {quoted(sheet.student)} has more cells than the header"
            sheet.problems.append(InputError(cause, "Put quotes around numbers with a decimal comma.", row.place))
        else:
            for name, cell in cells(row, sheet):
                known = len(sheet.problems)
                sheet.add(name, cell, trace, decimal_comma)
                if len(sheet.problems) > known:
                    problem = sheet.problems[-1]
                    sheet.problems[-1] = InputError(f"{name}: {problem.cause}", problem.mend, problem.place)
        sheet.count_blanks(listed)
        sheet.unmarked = unmarked
        sheets.append(sheet)
    if not sheets:
        raise InputError("the table has no row below its header", "Add one for each student.", place)
    return sheets, table.delimiter
