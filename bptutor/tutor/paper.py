"""An exam paper as it was filled in, and its marks."""

from collections.abc import Iterator

from bptutor.document.blocks import Block, Heading, Line, Text, Working
from bptutor.document.figures import percent
from bptutor.engine.names import Name
from bptutor.errors import InputError, quoted
from bptutor.marking.formulas import judge
from bptutor.marking.marker import Marker
from bptutor.marking.report import sheet_report
from bptutor.messages import say
from bptutor.models.trace import Trace
from bptutor.sheets.formulas import read_formula_answer
from bptutor.sheets.sheet import sheet_from_text
from bptutor.tutor.saved import entry


class Paper:
    def __init__(self, trace: Trace, questions: list[Name]) -> None:
        self.trace, self.questions = trace, questions
        self.written: dict[Name, str] = {}  # as it was typed

    def covered_by(self, name: Name) -> set[Name]:
        return {name, *(member for row in self.trace.names.spread(name) for member in row)}

    def blanks(self) -> list[Name]:
        covered = {each for name in self.written for each in self.covered_by(name)}
        return [name for name in self.questions if name not in covered]

    def write(self, name: Name, text: str) -> None:
        """It replaces what was written for the same entries. What cannot be read is refused, and changes nothing."""
        fresh = {name: text}
        if not any(each in self.trace.quantities for each in self.covered_by(name)):
            self.trace.find(name)  # it says why not
        if not read_formula_answer(text, name, self.trace):
            sheet = sheet_from_text(entry(name, text), self.trace, "")
            if sheet.problems:
                raise sheet.problems[0]
            if not sheet.answers:
                raise InputError(f"{quoted(text)} has no value in it", "Press Enter to leave a question blank.")
            if len(sheet.answers) > 1:  # a whole array of numbers
                fresh = {answer.name: answer.number.text for answer in sheet.answers}
        entries = self.covered_by(name)
        self.written = {old: t for old, t in self.written.items() if entries.isdisjoint(self.covered_by(old))} | fresh


class Marks:
    """Numbers are marked together, so that each may follow from the others. Each formula stands alone."""

    def __init__(self, paper: Paper) -> None:
        self.trace = trace = paper.trace
        read = {name: read_formula_answer(text, name, trace) for name, text in paper.written.items()}
        self.formulas = [judge(formula, trace) for formula in read.values() if formula]
        numbers = {name: text for name, text in paper.written.items() if not read[name]}
        self.numbers = None
        earned, out_of = 0.0, len(paper.blanks())
        if numbers:
            lines = dict.fromkeys(paper.blanks(), "") | numbers
            sheet = sheet_from_text("".join(entry(name, text) for name, text in lines.items()), trace, "")
            self.numbers = Marker(trace).mark(sheet)
            out_of = self.numbers.tally.out_of
            earned = self.numbers.score * out_of
        for mark in self.formulas:
            answered = len(paper.covered_by(mark.answer.name).intersection(paper.questions))
            earned, out_of = earned + (answered if mark.right else 0), out_of + answered
        self.score = earned / max(out_of, 1)

    def report(self) -> Iterator[Block]:
        if self.numbers:
            yield from sheet_report(self.numbers).blocks
        if self.formulas:
            yield Heading(say("exam.formulas"))
        for mark in self.formulas:
            yield Working([Line(self.trace.names.label(mark.answer.name), None, mark.answer.text)])
            yield Text(say("verdict.correct" if mark.right else "verdict.wrong"), "good" if mark.right else "bad")
            yield from (Text(sentence, "bad") for sentence in mark.feedback)
        if self.formulas or not self.numbers:
            yield Text(say("exam.score", score=percent(self.score)))
