"""A trace's formulas worked again on other numbers: a sheet's own, or those of a mistake."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from bptutor.engine.formula import Expr, Quantity
from bptutor.marking.spans import Span, rounded, span_of
from bptutor.scenario.names import AFTER, SETTING_KINDS
from bptutor.sheets.sheet import Answer

T = TypeVar("T")
Verdict = Literal["correct", "follows", "wrong"]
Swap = Callable[[Quantity], Expr | None]  # another formula for a quantity, if any
BY_HAND = 5  # unwritten updates whose rounding is allowed for. Over many more, any answer would pass
LONG_GIVEN = 6  # a given with more places than this gets rounded like any other value


class Finding(NamedTuple):
    cause: str = "unknown"
    made_in: Quantity | None = None  # an earlier line, where the mistake is not in this one
    other: Quantity | None = None  # what was copied, or used in an operand's place


@dataclass(slots=True, eq=False)
class Mark:
    answer: Answer
    quantity: Quantity
    value: float
    places: int  # how finely it is read
    verdict: Verdict = "correct"
    carried: Span = (0.0, 0.0)  # what later lines may have used for it: as written, or less rounded
    roots: int = 0  # the mistakes that it is or follows from, as bits
    trivial: bool = False  # wrong only because it rests on a wrong zero
    finding: Finding = field(default_factory=Finding)

    @property
    def unit(self) -> float:
        """One unit of its last place, and a hair for the floats' own error."""
        return 1.000001 * 10.0**-self.places + 1e-13 * max(1.0, abs(self.value))

    @property
    def coarse(self) -> bool:
        """Rightly rounded or truncated, but to fewer places than it is read to."""
        typed = self.answer.number.places
        short = (abs(self.quantity.value) - abs(self.value)) * 10**typed if 0 < typed < self.places else math.nan
        return self.value * self.quantity.value > 0 and -0.5 <= short < 1

    def fits(self, span: Span) -> bool:
        # Within one unit of 0.01 lies 0.0003, which no rounding would make 0.01.
        reach = span[1] if self.value > 0 else -span[0]
        near = span[0] - self.unit <= self.value <= span[1] + self.unit
        return near and (not self.value or reach >= 0.49 * abs(self.value))


def resolve(
    wanted: Iterable[Quantity],
    known: dict[Quantity, T],
    needs: Callable[[Quantity], Iterable[Quantity]],
    compute: Callable[[Quantity], T],
) -> None:
    """Fill `known`, operands first. A loop, as many updates make a chain too deep to recurse on."""
    stack = [q for q in wanted if q not in known]
    while stack:
        q = stack[-1]
        if q not in known:
            if missing := [operand for operand in needs(q) if operand not in known]:
                stack += missing
                continue
            known[q] = compute(q)
        stack.pop()


class Replay:
    """Written lines stand as they were written. The rest are worked out from them."""

    def __init__(self, written: Mapping[Quantity, Mark], swap: Swap | None = None) -> None:
        self.written, self.swap = written, swap
        self._values: dict[Quantity, float] = {}
        self._spans: dict[tuple[int, int, int], dict[Quantity, Span]] = {}

    def formula(self, q: Quantity) -> Expr:
        return (self.swap and self.swap(q)) or q.formula

    def needs(self, q: Quantity) -> Iterable[Quantity]:
        return () if q in self.written else self._uses(q)

    def _uses(self, q: Quantity) -> Iterable[Quantity]:
        return swapped.operands() if self.swap and (swapped := self.swap(q)) else q.uses

    def value(self, q: Quantity) -> float:
        """What stands for a quantity in later lines."""
        if q not in self._values:
            resolve([q], self._values, self.needs, self._value)
        return self._values[q]

    def _value(self, q: Quantity) -> float:
        mark = self.written.get(q)
        return mark.value if mark else self.formula(q).evaluate(self._values.__getitem__)

    def worked(self, q: Quantity) -> float:
        """What a line's formula gives, whatever was written for it."""
        return self.formula(q).evaluate(self.value)

    def span(self, q: Quantity, places: int, figures: int = 0) -> Span:
        """The same, over every honest rounding on the way."""
        places = min(places, 15)
        horizon = max(_update_of(q) - BY_HAND, 0)
        known = self._spans.setdefault((places, figures, horizon), {})

        def distant(line: Quantity) -> bool:
            return 0 < line.id.update <= horizon

        def compute(operand: Quantity) -> Span:
            if mark := self.written.get(operand):
                shortened = mark.places > places and not operand.given
                return rounded(mark.carried, places) if shortened else mark.carried
            formula = self.formula(operand)
            if distant(operand) or (operand.given and formula is operand.formula):
                value = self.value(operand)
                short = round(value, LONG_GIVEN) == value or operand.kind in SETTING_KINDS
                return (value, value) if short else rounded((value, value), places, figures)
            if operand.kind == "net" and not self.value(operand):  # no rounding takes a ReLU off its kink
                return 0.0, 0.0
            return rounded(span_of(formula, known, places, figures), places, figures)

        resolve(self._uses(q), known, lambda line: () if distant(line) else self.needs(line), compute)
        return span_of(self.formula(q), known, places, figures)


def _update_of(q: Quantity) -> int:
    """The closing pass counts with the update whose weights it uses."""
    while q.id.update == AFTER and q.uses:
        q = next((operand for operand in q.uses if not operand.given), q.uses[0])
    return q.id.update
