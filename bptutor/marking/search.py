"""Every known mistake that could have led to a wrong line, each with the value that it would have given."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property

from bptutor.engine.formula import Expr, Quantity
from bptutor.marking.mistakes import Form, Misreadings, Mistake
from bptutor.marking.replay import Finding, Mark, Replay, resolve
from bptutor.marking.slips import Neighbours, Slip, arithmetic_slips, operand_slips
from bptutor.marking.verdicts import Verdicts
from bptutor.scenario.names import AFTER

# The likeliest that a fit by chance may be, for its cause still to be named.
TRUST_MISUNDERSTANDING = 0.4
TRUST_NEAR_COPY = 0.11
TRUST_ANY_COPY = 0.02
TRUST_NEAR_OPERAND = 0.04
TRUST_ANY_OPERAND = 0.004
UNSEEN = 0.3  # the share of that trust left for a mistake in a line that was not written

# How far the search goes, in quantities.
REACH = 3_000  # unwritten ones, that a misunderstanding made throughout is replayed through
FROM_GIVENS = 750  # into the trace, for a replay that ignores the sheet
SHORT = 300  # few enough to try them one by one
SIGHT = 8  # lines that the eye takes in above the one being written
SITES = 40  # unwritten lines, nearest first, that a mistake is tried in


@dataclass(slots=True)
class Guess:
    value: float  # what it would have made of the wrong line
    finding: Finding
    trust: float
    replay: Callable[[], Replay] | None = None  # to see whether rounding covers the rest of the gap
    mistake: Mistake | None = None
    chance: float = 1.0

    @property
    def identity(self) -> Hashable:
        """What two wrong lines share when they show the same mistake."""
        if self.mistake:
            return self.mistake
        return (self.finding, self.trust) if self.finding.made_in else id(self)


class Search:
    """Over one sheet."""

    def __init__(self, verdicts: Verdicts, misreadings: Misreadings, neighbours: Neighbours) -> None:
        self.own, self.written = verdicts.own, verdicts.written
        self.trace, self.misreadings, self.neighbours = misreadings.trace, misreadings, neighbours
        self._positions = {q: n for n, q in enumerate(self.written)}
        self._everywhere: dict[tuple[Form, int], Replay] = {}

    def in_line(self, mark: Mark, thorough: bool) -> Iterator[Guess]:
        yield from self._at(mark.quantity, self._value, False, thorough)
        values, lines = self._lines
        reach, middle = abs(mark.value - mark.quantity.value), bisect_left(values, mark.value)
        start = max(bisect_left(values, mark.value - reach), middle - SITES)
        for other in lines[start : min(bisect_right(values, mark.value + reach), middle + SITES)]:
            # A later line that only repeats this one's mistake is not where it was copied from.
            line, value = self.written.get(other), self.own.value(other)
            unmoved = line.roots == 0 if line else abs(value - other.value) < 10 * mark.unit
            if other.index < mark.quantity.index or (unmoved and other is not mark.quantity):
                trust = TRUST_NEAR_COPY if self._in_sight(mark.quantity, other) else TRUST_ANY_COPY
                yield Guess(value, Finding("copied", None, other), trust * (1 if line else UNSEEN))

    def with_any_operand(self, q: Quantity) -> Iterator[Guess]:
        anything = list(self.trace) if len(self.trace) <= SHORT else []
        for slip in operand_slips(q, lambda _: anything, self.own.value, TRUST_ANY_OPERAND):
            yield self._slip(q, slip, self._value(slip.formula), False)

    def above(self, q: Quantity) -> Iterator[Guess]:
        """Made further up: in one unwritten line, in all of them, or from the givens on."""
        cone = self._unwritten(q)
        sites = cone[:SITES] if len(cone) <= SHORT else []
        in_order = sorted([*cone, q], key=lambda line: line.index)
        for site in sites:
            yield from self._at(site, self._effect(site, in_order), True, True)
        made: dict[tuple[Form, int], list[Quantity]] = defaultdict(list)
        for site in (q, *cone) if len(cone) <= REACH else ():
            for form in self.misreadings.of(site):
                made[form, 0].append(site)
                made[form, site.layer].append(site)
        for scope, lines in made.items():
            if len(lines) > 1 or lines[0] not in (q, *sites):  # else it has been tried already
                if scope not in self._everywhere:
                    self._everywhere[scope] = Replay(self.written, self.misreadings.everywhere(*scope))
                site = self.misreadings.first_telling(scope[0], lines)
                yield _replayed(q, scope[0], self._everywhere[scope], site, TRUST_MISUNDERSTANDING)
        if q.index <= FROM_GIVENS:
            ancestors: dict[Quantity, None] = {}
            resolve(q.uses, ancestors, lambda line: line.uses, lambda _: None)
            possible: dict[Form, list[Quantity]] = defaultdict(list)
            for line in ancestors:
                for form in self.misreadings.of(line):
                    possible[form].append(line)
            trust = TRUST_MISUNDERSTANDING * UNSEEN**3  # the written lines speak against it
            for form, lines in possible.items():
                site = self.misreadings.first_telling(form, lines)
                yield _replayed(q, form, self.misreadings.from_givens(form), site, trust)

    def _in_sight(self, q: Quantity, other: Quantity) -> bool:
        """Whether it stands just above on the sheet, is worked just before, or is the same for another unit."""
        above = other in self._positions and 0 < self._positions[q] - self._positions[other] <= SIGHT
        return above or 0 < q.index - other.index <= SIGHT or (other.kind, other.layer) == (q.kind, q.layer)

    def _value(self, formula: Expr) -> float:
        return formula.evaluate(self.own.value)

    def _at(self, site: Quantity, effect: Callable[[Expr], float], unseen: bool, thorough: bool) -> Iterator[Guess]:
        """Each mistake made in one line alone."""
        trust = TRUST_MISUNDERSTANDING * (UNSEEN if unseen else 1)
        for (mistake, _), formula in self.misreadings.of(site).items():
            finding = Finding(mistake.cause, site if unseen else None)
            yield Guess(effect(formula), finding, trust, self._swapping(site, formula), mistake)
        near = operand_slips(site, self.neighbours.of, self.own.value, TRUST_NEAR_OPERAND) if thorough else ()
        for slip in (*arithmetic_slips(site), *near):
            yield self._slip(site, slip, effect(slip.formula), unseen)

    def _slip(self, site: Quantity, slip: Slip, value: float, unseen: bool) -> Guess:
        finding = Finding(slip.cause, site if unseen else None, slip.other)
        return Guess(value, finding, slip.trust * (UNSEEN if unseen else 1), self._swapping(site, slip.formula))

    def _swapping(self, site: Quantity, formula: Expr) -> Callable[[], Replay]:
        return lambda: Replay(self.written, {site: formula}.get)

    @cached_property
    def _lines(self) -> tuple[list[float], list[Quantity]]:
        """What there is to copy from, by value. Unless the trace is long, that takes in unwritten lines."""
        pool = (q for q in self.trace if q.id.update != AFTER) if len(self.trace) <= REACH else ()
        lines = [q for q in dict.fromkeys([*self.written, *pool]) if math.isfinite(self.own.value(q))]
        lines.sort(key=self.own.value)
        return [self.own.value(q) for q in lines], lines

    def _unwritten(self, q: Quantity) -> list[Quantity]:
        """The lines that feed it and were not written down, nearest first."""
        lines, seen = [q], {q}
        for line in lines:
            fresh = [o for o in line.uses if o not in seen and not o.given and o not in self.written]
            seen.update(fresh)
            lines += fresh
            if len(lines) > REACH + 1:
                break
        return lines[1:]

    def _effect(self, site: Quantity, lines: list[Quantity]) -> Callable[[Expr], float]:
        """What another formula at the site does to the last of the lines."""
        moved = {site: None}
        for line in lines:
            if any(operand in moved for operand in line.uses):
                moved[line] = None
        below = list(moved)[1:]
        values = {operand: self.own.value(operand) for line in below for operand in line.uses}

        def effect(formula: Expr) -> float:
            values[site] = self._value(formula)
            for line in below:
                values[line] = line.formula.evaluate(values.__getitem__)
            return values[lines[-1]]

        return effect


def _replayed(q: Quantity, form: Form, replay: Replay, site: Quantity, trust: float) -> Guess:
    mistake, _ = form
    return Guess(replay.worked(q), Finding(mistake.cause, None if site is q else site), trust, lambda: replay, mistake)
