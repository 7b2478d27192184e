"""An answer sheet: a YAML mapping, or lines such as `δ(H1) = -0.0042`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bptutor import limits
from bptutor.engine.trace import Trace
from bptutor.errors import NOWHERE, InputError, Place
from bptutor.reading.arithmetic import read_answer
from bptutor.reading.decoding import read_text
from bptutor.reading.fields import is_none, pairs, scalar
from bptutor.reading.nodes import Node, Scalar, parse_yaml
from bptutor.reading.numbers import Number, uses_decimal_comma
from bptutor.reading.text import keyword
from bptutor.scenario import keys
from bptutor.scenario.entries import read_entry
from bptutor.scenario.names import Name
from bptutor.sheets.equations import has_equations, read_equations

Entry = tuple[Scalar, Node]
BLANKS = ("", "-", "–", "—", "?", "…", "...")
ABOUT = (
    "title",
    "source",
    "scenario",
    "format",
    "date",
    "id",
    "student_id",
    "course",
    "note",
)  # keys that hold no answer


class Answer(NamedTuple):
    name: Name
    number: Number
    place: Place = NOWHERE


@dataclass
class Sheet:
    student: str
    answers: list[Answer] = field(default_factory=list)
    problems: list[InputError] = field(default_factory=list)  # what could not be read
    missed: int = 0  # the blanks, and the lines that name nothing
    details: dict[str, str] = field(default_factory=dict)  # a class table's other columns
    fits: str = ""  # in a practice set, another variant that these answers belong to
    named: bool = True  # False for a row of a class table with nobody's name in it
    place: Place = NOWHERE
    blanks: list[Name] = field(default_factory=list)  # questions that it lists, left blank or unreadable
    unmarked: list[str] = field(default_factory=list)  # headings of a table's columns that may be answers

    def count_blanks(self, listed: Iterable[Name], nameless: int = 0) -> None:
        answered = {answer.name for answer in self.answers}
        self.blanks = [name for name in dict.fromkeys(listed) if name not in answered]
        self.missed = len(self.blanks) + nameless

    def add(self, name: Name, cell: Scalar, trace: Trace, decimal_comma: bool) -> None:
        text = cell.text
        if "=" in text or "≈" in text:  # the working, and then its result
            text = re.split("[=≈]", text)[-1].strip()
        text = re.sub(r"(?i) ?\((?:\d+ ?(?:d\.?p|s\.?f)|rounded|approx)\.?\)\.?$", "", text)
        if text.strip("_") in BLANKS or (text[0] in "nN~" and is_none(cell)):
            return
        try:
            trace.find(name, cell.place)
            number = read_answer(text.rstrip(".,;") or text, cell.place, decimal_comma)
            self.answers.append(Answer(name, number, cell.place))
        except InputError as problem:
            self.problems.append(problem)


def members(text: str, trace: Trace) -> list[Name]:
    """The quantities that a name stands for: one, a whole array's, or none."""
    name = trace.names.find(text)
    grid = trace.names.spread(name) if name else []
    return [member for row in grid for member in row if member in trace.quantities]


def read_sheet(path: Path, trace: Trace) -> Sheet:
    return sheet_from_text(read_text(path), trace, str(path), path.stem)


def sheet_from_text(text: str, trace: Trace, file: str = "<text>", student: str = "") -> Sheet:
    if has_equations(text):
        return sheet_from_entries(list(read_equations(text, file, trace)), trace, student)
    return sheet_from_node(parse_yaml(text, file), trace, student)


def sheet_from_node(node: Node, trace: Trace, student: str) -> Sheet:
    entries = pairs(node, "an answer sheet")
    if nested := [value for key, value in entries if keyword(key.text) == "answers"]:
        beside = [entry for entry in entries if keyword(entry[0].text) not in keys.SCENARIO]
        filled = (value for value in nested if not isinstance(value, Scalar) or value.text)
        entries = beside + [entry for value in filled for entry in pairs(value, "'answers'")]
    return sheet_from_entries(entries, trace, student)


def sheet_from_entries(entries: list[Entry], trace: Trace, student: str) -> Sheet:
    sheet = Sheet(student)
    cells: list[tuple[Name, Scalar]] = []
    listed: list[Name] = []
    nameless = 0
    for key, value in entries:
        word = keyword(key.text)
        try:
            if word in ("student", "name"):
                sheet.student = " ".join(scalar(value, "the name").text.split()) or student
            elif word not in ABOUT:
                listed += members(key.text, trace)
                if not isinstance(value, Scalar) or value.text.strip("_") not in BLANKS:
                    cells += read_entry(key, value, trace.scenario)
        except InputError as problem:
            nameless += not members(key.text, trace)
            sheet.problems.append(problem)
        if len(cells) + 100 * len(sheet.problems) > limits.ANSWERS:
            cause = f"the sheet is past the limit of {limits.ANSWERS:,} answers"
            raise sheet.problems[0] if sheet.problems else InputError(cause, "Split it.", key.place)
    decimal_comma = uses_decimal_comma(cell.text for _, cell in cells if "," in cell.text)
    for name, cell in cells:
        sheet.add(name, cell, trace, decimal_comma)
    sheet.problems.sort(key=lambda problem: problem.place.line)
    sheet.count_blanks(listed, nameless + sum(name not in trace.quantities for name, _ in cells))
    return sheet


def blank_sheet(labels: list[str], comment: str) -> str:
    return "".join(f"{line}\n" for line in (f"# {comment}", "student:", *(f"{_key(label)}:" for label in labels)))


def _key(label: str) -> str:
    import json

    return label if re.fullmatch(r"[^\W\d][\w(),.#@]*", label) else json.dumps(label, ensure_ascii=False)
