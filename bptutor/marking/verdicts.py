"""Correct, follows or wrong: each answer against the exact value, and against the sheet's own working."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import reduce
from operator import or_

from bptutor.engine.formula import Const, Expr, Op, Quantity
from bptutor.engine.trace import Trace
from bptutor.marking.replay import Mark, Replay, resolve
from bptutor.marking.spans import Span, hull
from bptutor.sheets.sheet import Answer

LEAST_PLACES = 2
COPYING = 3  # unchanged weights alone on a sheet. Fewer may well be rounded
ZERO_PLACES = 4  # for a zero on a sheet that has nothing else


def usual_places(answers: Iterable[Answer]) -> int:
    counts = Counter(max(answer.number.places, LEAST_PLACES) for answer in answers)
    return max(counts, key=lambda places: (counts[places], -places), default=ZERO_PLACES)


def usual_figures(answers: Sequence[Answer]) -> int:
    """The significant figures of a sheet that plainly keeps so many, whatever the places; or else 0."""
    numbers = [a.number for a in answers if a.number.value]
    figures = [n.places + 1 + math.floor(math.log10(abs(n.value))) for n in numbers]
    most = max(figures, default=0)
    places = [n.places for n, count in zip(numbers, figures, strict=True) if count == most]
    return most if most >= 3 and len(set(places)) > 1 and 3 * len(places) >= 2 * len(numbers) else 0


def unchanged(answer: Answer, q: Quantity) -> bool:
    """A new weight that is written just as the old one was, which says that its change is zero."""
    if q.kind not in ("new_w", "new_b") or q.given or not isinstance(old := q.uses[0].formula, Const):
        return False
    return answer.number.value == old.value and answer.number.places <= len(old.text.partition(".")[2])


class Effort(Enum):
    """What went into a value, to tell a line that a wrong zero has made trivial."""

    GIVENS = 0  # only copying
    ZERO = 1  # it is a wrong zero, or a multiple of one
    TRIVIAL = 2  # wrong zeros and givens, and nothing else
    WORK = 3


class Verdicts:
    """One sheet, judged in the order that its quantities are worked out."""

    def __init__(self, trace: Trace, answers: Sequence[Answer], digits: int = LEAST_PLACES) -> None:
        least = max(digits, LEAST_PLACES)
        # A zero shows no precision of its own, and nor does a change of zero.
        silent = [not a.number.value or unchanged(a, trace.quantities[a.name]) for a in answers]
        telling = [a for a, is_silent in zip(answers, silent, strict=True) if not is_silent]
        self.usual = max(usual_places(telling), least)
        self.figures = usual_figures(telling)
        new = [a for a in telling if a.name.kind in ("new_w", "new_b")]
        like_new = max(min(usual_places(new or telling), self.usual, ZERO_PLACES), least)
        if not telling and len(answers) < COPYING:
            like_new = least
        self.marks = []
        for a, is_silent in zip(answers, silent, strict=True):
            places = least if not is_silent else like_new if a.number.value else self.usual
            self.marks.append(Mark(a, trace.quantities[a.name], a.number.value, max(a.number.places, places)))
        self.written = {mark.quantity: mark for mark in self.marks}  # of two, the later is carried on
        self.sound: dict[Quantity, Mark] = {}  # the correct ones
        self.wrong: list[Mark] = []
        self.own, self._unspoiled = Replay(self.written), Replay(self.sound)
        self._roots: dict[Quantity, int] = {}
        self._efforts: dict[Quantity, Effort] = {}
        self._wrong_zero = False
        for mark in sorted(self.marks, key=lambda mark: mark.quantity.index):
            self._judge(mark)
            if mark.verdict == "correct" and self.written[mark.quantity] is mark:
                self.sound[mark.quantity] = mark

    @property
    def mostly_zeros(self) -> bool:
        """On such a sheet a zero is a guess, and evidence of nothing."""
        return 2 * sum(not mark.value for mark in self.wrong) >= len(self.marks)

    def origins(self, mark: Mark, most: int) -> list[Mark]:
        """The first few mistakes that a line follows from."""
        found: list[Mark] = []
        bits = mark.roots
        while bits and len(found) < most:
            found.append(self.wrong[(bits & -bits).bit_length() - 1])
            bits &= bits - 1
        return found

    def forget(self) -> None:
        """Drop the values worked out on the way, which a class of thousands would otherwise keep."""
        self.own, self._unspoiled = Replay(self.written), Replay({})
        self.sound, self._roots, self._efforts = {}, {}, {}

    def _judge(self, mark: Mark) -> None:
        q, value = mark.quantity, mark.value
        exact = q.value, q.value
        roots = self._mistakes_behind(q) if self.wrong else 0
        if mark.fits(exact):
            mark.carried = hull((value, value), exact)
            if roots and mark.fits(
                span := self.own.span(q, mark.places, self.figures)
            ):  # too small a mistake to show yet
                mark.carried = hull(mark.carried, _unrounded(mark, span))
        elif (worked := mark.fits(span := self.own.span(q, mark.places, self.figures))) and not (
            roots and self._trivial(q)
        ):
            mark.carried = _unrounded(mark, span)
            mark.verdict, mark.roots = "follows" if roots else "correct", roots
        elif roots and not worked and mark.fits(span := self._unspoiled.span(q, mark.places, self.figures)):
            mark.carried = _unrounded(mark, span)  # miswritten further up, but carried on rightly
        else:
            mark.verdict, mark.roots, mark.trivial = "wrong", 1 << len(self.wrong), worked
            half = mark.unit / 2
            mark.carried = (value - half * (1 + (value < 0)), value + half * (1 + (value > 0))) if value else (0, 0)
            self.wrong.append(mark)
            self._wrong_zero |= not value

    def _mistakes_behind(self, q: Quantity) -> int:
        def behind(line: Quantity) -> int:
            return reduce(or_, (self._roots[operand] for operand in line.uses), 0)

        resolve(
            q.uses, self._roots, self.own.needs, lambda o: self.written[o].roots if o in self.written else behind(o)
        )
        return behind(q)

    def _trivial(self, q: Quantity) -> bool:
        if not self._wrong_zero:
            return False

        def compute(line: Quantity) -> Effort:
            if mark := self.written.get(line):
                if mark.verdict == "wrong" and not mark.value:
                    return Effort.ZERO
                return Effort.GIVENS if line.given else Effort.WORK
            effort = self._effort(line.formula)
            return Effort.WORK if effort is Effort.GIVENS and line.kind not in ("w", "b") and not line.given else effort

        resolve(q.uses, self._efforts, self.own.needs, compute)
        return self._effort(q.formula) in (Effort.ZERO, Effort.TRIVIAL)

    def _effort(self, formula: Expr) -> Effort:
        if not isinstance(formula, Op):
            return self._efforts[formula] if isinstance(formula, Quantity) else Effort.GIVENS
        efforts = {self._effort(arg) for arg in formula.args}
        if Effort.ZERO not in efforts:
            return max(efforts, key=lambda effort: effort.value)
        if formula.operator in ("mul", "neg", "square") or (formula.operator == "add" and len(efforts) == 1):
            return Effort.ZERO
        return Effort.WORK if Effort.WORK in efforts else Effort.TRIVIAL


def _unrounded(mark: Mark, span: Span) -> Span:
    """From the written value to the one that a calculator may have kept."""
    return min(mark.value, max(span[0], mark.value - mark.unit)), max(mark.value, min(span[1], mark.value + mark.unit))
