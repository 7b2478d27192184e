"""Why an answer is wrong: the known mistakes replayed, and the one that gives that answer.

With enough candidates something always fits. So a fit counts only if it is unlikely to be luck: its
chance is how closely it fits, against how wrong the answer is, times the number of rivals nearby.
"""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from bptutor.engine.formula import Expr, Quantity
from bptutor.engine.trace import Trace
from bptutor.marking.mistakes import MISUNDERSTANDINGS, Misreadings, Mistake
from bptutor.marking.replay import Finding, Mark, Replay, resolve
from bptutor.marking.slips import Slip, arithmetic_slips, operand_slips, pen_slips
from bptutor.marking.spans import hull
from bptutor.marking.verdicts import Verdicts
from bptutor.scenario.names import AFTER

# The likeliest that a fit by chance may be, for its cause still to be named.
TRUST_MISUNDERSTANDING = 0.4
TRUST_PEN = 0.21
TRUST_COPY = 0.1
TRUST_NEAR_OPERAND = 0.04
TRUST_ANY_OPERAND = 0.004
UNSEEN = 0.3  # the share of that trust left for a mistake in a line that was not written

REACH = 3_000  # quantities above a wrong line that a misunderstanding is replayed through
SITES = 40  # unwritten lines, nearest first, that a mistake is tried in one at a time
SEARCHED = 60  # wrong lines of a sheet that get more than a look at their own formula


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


class Diagnosis:
    """What all the sheets of one trace share."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.misreadings = Misreadings(trace)
        self._from_givens: dict[tuple[Mistake, int], Replay] = {}
        self._neighbours: dict[Quantity, list[Quantity]] = {}

    def from_givens(self, form: tuple[Mistake, int]) -> Replay:
        if form not in self._from_givens:
            self._from_givens[form] = Replay({}, self.misreadings.everywhere(form))
        return self._from_givens[form]

    def neighbours(self, q: Quantity) -> list[Quantity]:
        """What the eye might land on instead: its like in the layer, or another value of its units."""
        if q not in self._neighbours:
            groups = [(q.kind, q.layer), *q.id.units[-1:]]
            near = (other for group in groups for other in self._groups.get((group, q.id.update), ()))
            self._neighbours[q] = [
                other for other in dict.fromkeys(near) if other.id.example in (0, q.id.example)
            ][:SITES]
        return self._neighbours[q]

    @cached_property
    def _groups(self) -> dict[Hashable, list[Quantity]]:
        groups: dict[Hashable, list[Quantity]] = defaultdict(list)
        for q in self.trace:
            groups[(q.kind, q.layer), q.id.update].append(q)
            if len(q.id.units) == 1:
                groups[q.id.units[0], q.id.update].append(q)
        return dict(groups)

    def diagnose(self, verdicts: Verdicts, marks: list[Mark]) -> None:
        """Give each of these wrong marks its finding."""
        case = _Case(self, verdicts)
        fits = [case.fits(mark, n < SEARCHED) for n, mark in enumerate(marks)]
        # The same mistake on several lines is far less likely to be luck.
        shown: dict[Hashable, list[float]] = defaultdict(list)
        for guesses in fits:
            for identity, chance in {
                g.identity: g.chance for g in sorted(guesses, key=lambda g: -g.chance)
            }.items():
                shown[identity].append(min(chance, 1.0))
        for mark, guesses in zip(marks, fits, strict=True):
            likely = [
                g
                for g in guesses
                if len(shown[g.identity]) >= (g.mistake.least if g.mistake else 1)
                and min(g.chance, math.prod(shown[g.identity]) * len(marks) / len(shown[g.identity]))
                <= g.trust
            ]
            if likely:
                mark.finding = case.best(mark, likely, lambda g: len(shown[g.identity])).finding


class _Case:
    """The search for one sheet."""

    def __init__(self, shared: Diagnosis, verdicts: Verdicts) -> None:
        self.shared, self.verdicts, self.own = shared, verdicts, verdicts.own
        self.misreadings = shared.misreadings
        self._everywhere: dict[Hashable, Replay] = {}

    def best(self, mark: Mark, likely: list[Guess], lines_explained: Callable[[Guess], int]) -> Guess:
        closest = min(abs(g.value - mark.value) for g in likely)
        disputed = len({g.finding.cause for g in likely}) > 1
        # A product with its neighbour's operand has its neighbour's value: the operand says more.
        if mark.quantity.kind not in ("net", "out") and any(
            g.finding.cause == "wrong_operand" and abs(g.value - mark.value) <= mark.unit for g in likely
        ):
            likely = [g for g in likely if g.finding.cause != "copied"]

        def merit(g: Guess) -> tuple[float, ...]:
            loose = abs(g.value - mark.value) > 2 * closest + mark.unit
            # A misunderstanding comes before a slip, and one in this line before one further up.
            rank = (
                (0, bool(g.finding.made_in), MISUNDERSTANDINGS.index(g.mistake)) if g.mistake else (1, 0, 0)
            )
            return -lines_explained(g), disputed and self._contradicted(g), loose, *rank, g.chance / g.trust

        return min(likely, key=merit)

    def _contradicted(self, guess: Guess) -> bool:
        """Whether a mistake off the page would have spoiled a line that is sound."""
        if not (guess.finding.made_in and guess.replay):
            return False
        replay = guess.replay()
        return any(
            abs(replay.worked(q) - self.own.worked(q)) > mark.unit
            and not mark.fits(replay.span(q, mark.places))
            for q, mark in islice(self.verdicts.written.items(), REACH // 10)
            if mark.verdict != "wrong"
        )

    def fits(self, mark: Mark, search: bool) -> list[Guess]:
        q = mark.quantity
        error = min(abs(mark.value - self.own.worked(q)), abs(mark.value - q.value))
        if mark.trivial or not error > mark.unit:
            return []
        found = self._sift(mark, error, self._in_line(mark)) + self._by_pen(mark)
        if not mark.value:  # a zero could come from almost any slip, or be a guess
            return [g for g in found if g.mistake and self._mostly_worked]
        if search:
            found += self._sift(mark, error, self._above(mark))
            if not any(g.chance <= g.trust for g in found) and len(self.shared.trace) <= REACH // 10:
                anything = list(self.shared.trace)
                slips = operand_slips(q, lambda _: anything, self.own.value, TRUST_ANY_OPERAND)
                found += self._sift(
                    mark, error, (self._slip(q, s, s.formula.evaluate(self.own.value)) for s in slips)
                )
        return found

    def _sift(self, mark: Mark, error: float, guesses: Iterator[Guess]) -> list[Guess]:
        """Those that fit, each with its chance."""
        near = [g for g in guesses if abs(g.value - mark.value) < 0.99 * error]
        grain = min(mark.unit, 10.0**-self.verdicts.usual) / 2
        rivals: dict[float, set[int]] = defaultdict(set)
        for g in near:
            rivals[g.trust].add(round(g.value / grain / 2))
        fits = []
        for g in near:
            gap = abs(g.value - mark.value)
            g.chance = len(rivals[g.trust]) * max(gap, grain) / error
            hopeful = g.chance <= (1 if g.mistake else 5 * g.trust) and gap < error / 2
            if hopeful and (
                gap <= mark.unit or (g.replay and mark.fits(g.replay().span(mark.quantity, mark.places)))
            ):
                fits.append(g)
        return fits

    def _swapping(self, site: Quantity, formula: Expr) -> Callable[[], Replay]:
        return lambda: Replay(self.verdicts.written, lambda q: formula if q is site else None)

    def _slip(self, site: Quantity, slip: Slip, value: float, unseen: bool = False) -> Guess:
        finding = Finding(slip.cause, site if unseen else None, slip.other)
        return Guess(
            value, finding, slip.trust * (UNSEEN if unseen else 1), self._swapping(site, slip.formula)
        )

    def _at(self, site: Quantity, effect: Callable[[Expr], float], unseen: bool) -> Iterator[Guess]:
        """Each mistake made in one line alone."""
        for (mistake, _), formula in self.misreadings.of(site).items():
            finding = Finding(mistake.cause, site if unseen else None)
            trust = TRUST_MISUNDERSTANDING * (UNSEEN if unseen else 1)
            yield Guess(effect(formula), finding, trust, self._swapping(site, formula), mistake)
        if not (unseen and site.given):
            near = operand_slips(site, self.shared.neighbours, self.own.value, TRUST_NEAR_OPERAND)
            for slip in (*arithmetic_slips(site), *near):
                yield self._slip(site, slip, effect(slip.formula), unseen)

    def _in_line(self, mark: Mark) -> Iterator[Guess]:
        yield from self._at(mark.quantity, lambda formula: formula.evaluate(self.own.value), False)
        values, lines = self._lines
        reach = abs(mark.value - mark.quantity.value)
        middle = bisect_left(values, mark.value)
        start = max(bisect_left(values, mark.value - reach), middle - SITES)
        for other in lines[start : min(bisect_right(values, mark.value + reach), middle + SITES)]:
            # A later line that only repeats this one's mistake is not where it was copied from.
            line = self.verdicts.written.get(other)
            unmoved = line.roots == 0 if line else abs(self.own.value(other) - other.value) < 10 * mark.unit
            if other.index < mark.quantity.index or (unmoved and other is not mark.quantity):
                yield Guess(
                    self.own.value(other),
                    Finding("copied", None, other),
                    TRUST_COPY * (1 if line else UNSEEN),
                )

    @cached_property
    def _mostly_worked(self) -> bool:
        return 2 * sum(bool(mark.value) for mark in self.verdicts.marks) > len(self.verdicts.marks)

    @cached_property
    def _lines(self) -> tuple[list[float], list[Quantity]]:
        """What there is to copy from, by value. In a short trace, that takes in the unwritten lines."""
        trace = self.shared.trace
        pool = (q for q in trace if q.id.update != AFTER) if len(trace) <= REACH else ()
        lines = [
            q for q in {**self.verdicts.written, **dict.fromkeys(pool)} if math.isfinite(self.own.value(q))
        ]
        lines.sort(key=self.own.value)
        return [self.own.value(q) for q in lines], lines

    def _by_pen(self, mark: Mark) -> list[Guess]:
        q = mark.quantity
        worked = self.own.worked(q)
        exact = (q.value, q.value) if abs(worked - q.value) < 5 * mark.unit else (worked, worked)
        # First the value that the sheet's own numbers give, then all that rounding allows.
        slips = [
            *pen_slips(mark, lambda _: hull((worked, worked), exact)),
            *pen_slips(mark, lambda p: self.own.span(q, p)),
        ]
        return [Guess(mark.value, Finding(cause), TRUST_PEN, chance=chance) for cause, chance in slips]

    def _above(self, mark: Mark) -> Iterator[Guess]:
        """Mistakes made further up: in one unwritten line, in all of them, or from the givens on."""
        q, written = mark.quantity, self.verdicts.written
        cone = self._unwritten(q)
        nearest = cone[:SITES]
        for site in nearest if len(cone) <= REACH // 10 else ():
            yield from self._at(
                site, self._effect(site, sorted([*cone, q], key=lambda line: line.index)), True
            )
        made: dict[tuple[tuple[Mistake, int], int], list[Quantity]] = defaultdict(list)
        for site in (q, *cone) if len(cone) <= REACH else ():
            for form in self.misreadings.of(site):
                made[form, 0].append(site)
                made[form, site.layer].append(site)
        for (form, layer), sites in made.items():
            if len(sites) > 1 or sites[0] not in (q, *nearest) or len(cone) > REACH // 10:
                if (form, layer) not in self._everywhere:
                    self._everywhere[form, layer] = Replay(written, self.misreadings.everywhere(form, layer))
                yield self._replayed(
                    q, form[0], self._everywhere[form, layer], sites[0], TRUST_MISUNDERSTANDING
                )
        if q.index <= REACH:
            above: dict[Quantity, None] = {}
            resolve(q.uses, above, lambda line: line.uses, lambda _: None)
            first = {form: line for line in reversed(above) for form in self.misreadings.of(line)}
            for form, site in first.items():
                trust = TRUST_MISUNDERSTANDING * UNSEEN**3  # the written lines speak against it
                yield self._replayed(q, form[0], self.shared.from_givens(form), site, trust)

    def _replayed(self, q: Quantity, mistake: Mistake, replay: Replay, site: Quantity, trust: float) -> Guess:
        return Guess(
            replay.worked(q),
            Finding(mistake.cause, None if site is q else site),
            trust,
            lambda: replay,
            mistake,
        )

    def _unwritten(self, q: Quantity) -> list[Quantity]:
        """The lines that feed it and were not written down, nearest first."""
        lines, seen = [q], {q}
        for line in lines:
            fresh = [o for o in line.uses if o not in seen and not o.given and o not in self.verdicts.written]
            seen.update(fresh)
            lines += fresh
            if len(lines) > REACH + 1:
                break
        return lines[1:]

    def _effect(self, site: Quantity, lines: list[Quantity]) -> Callable[[Expr], float]:
        """What another formula at the site does to the last of the lines."""
        moved = {site: 0.0}
        for line in lines:
            if any(operand in moved for operand in line.uses):
                moved[line] = 0.0
        below = list(moved)[1:]
        values = {operand: self.own.value(operand) for line in below for operand in line.uses}

        def effect(formula: Expr) -> float:
            values[site] = formula.evaluate(self.own.value)
            for line in below:
                values[line] = line.formula.evaluate(values.__getitem__)
            return values[lines[-1]]

        return effect
