"""Marks sheets against one trace: verdicts, causes and a score."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from bptutor.engine.trace import Trace
from bptutor.marking.conventions import OtherConventions, Settings
from bptutor.marking.diagnosis import Diagnosis
from bptutor.marking.replay import Mark
from bptutor.marking.verdicts import LEAST_PLACES, Verdicts
from bptutor.sheets.sheet import Sheet

ORIGINS = 3  # how many of the mistakes behind a line are named


@dataclass(frozen=True)
class Marked:
    sheet: Sheet
    trace: Trace
    verdicts: Verdicts
    convention: Settings  # under which its wrong lines would be right
    follows_credit: float

    @property
    def marks(self) -> list[Mark]:
        return self.verdicts.marks

    @property
    def counts(self) -> Counter[str]:
        return Counter(mark.verdict for mark in self.marks)

    @property
    def score(self) -> float:
        counts = self.counts
        earned = counts["correct"] + self.follows_credit * counts["follows"]
        return earned / max(len(self.marks) + self.sheet.missed, 1)

    def follows_from(self, mark: Mark) -> list[Mark]:
        return self.verdicts.origins(mark, ORIGINS) if mark.verdict == "follows" else []

    def record(self) -> dict[str, Any]:
        """As `check --json` prints it."""
        return {
            "student": self.sheet.student,
            "score": self.score,
            "missed": self.sheet.missed,
            "convention": dict(self.convention),
            "problems": [str(problem) for problem in self.sheet.problems],
            "answers": [self._answer(mark) for mark in self.marks],
        }

    def _answer(self, mark: Mark) -> dict[str, Any]:
        q, finding = mark.quantity, mark.finding
        fields = {"name": q.name, "given": mark.value, "exact": q.value, "verdict": mark.verdict, "cause": None}
        if mark.verdict == "wrong":
            return fields | {"cause": finding.cause, "made_in": (finding.made_in or q).name}
        if mark.verdict == "follows":
            return fields | {"follows_from": [origin.quantity.name for origin in self.follows_from(mark)]}
        return fields


class Marker:
    def __init__(self, trace: Trace, digits: int = LEAST_PLACES, follows_credit: float = 1.0) -> None:
        self.trace, self.digits, self.follows_credit = trace, digits, follows_credit
        self.diagnosis, self.conventions = Diagnosis(trace), OtherConventions(trace)

    def mark(self, sheet: Sheet) -> Marked:
        verdicts = Verdicts(self.trace, sheet.answers, self.digits)
        convention: Settings = ()
        if verdicts.wrong:
            convention = self.conventions.explain(verdicts, self.digits)
            self.diagnosis.diagnose(verdicts, [mark for mark in verdicts.wrong if mark.finding.cause == "unknown"])
        verdicts.forget()
        return Marked(sheet, self.trace, verdicts, convention, self.follows_credit)
