"""Why an answer is wrong: of the mistakes that would give it, the one to name.

With enough candidates something always fits. So a fit counts only if it is unlikely to be luck: its
chance is how closely it fits, against how wrong the answer is, times the number of rivals nearby.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import islice

from bptutor.engine.trace import Trace
from bptutor.marking.mistakes import MISUNDERSTANDINGS, Misreadings
from bptutor.marking.replay import Finding, Mark
from bptutor.marking.search import SHORT, Guess, Search
from bptutor.marking.slips import Neighbours, pen_slips
from bptutor.marking.spans import hull
from bptutor.marking.verdicts import Verdicts, unchanged

TRUST_PEN = 0.21  # lets in a changed tens digit, but not a changed last one
SEARCHED = 60  # wrong lines of a sheet that get more than a look at their own formula


class Diagnosis:
    def __init__(self, trace: Trace) -> None:
        self.misreadings, self.neighbours = Misreadings(trace), Neighbours(trace)

    def diagnose(self, verdicts: Verdicts, marks: list[Mark]) -> None:
        """Give each of these wrong marks its finding."""
        search = Search(verdicts, self.misreadings, self.neighbours)
        mostly_zeros = verdicts.mostly_zeros
        fits = [
            [] if mostly_zeros and not m.value else _fits(verdicts, search, m, n < SEARCHED)
            for n, m in enumerate(marks)
        ]
        # The same mistake on several lines is far less likely to be luck.
        chances: dict[Hashable, list[float]] = defaultdict(list)
        for guesses in fits:
            for identity, chance in {g.identity: g.chance for g in sorted(guesses, key=lambda g: -g.chance)}.items():
                chances[identity].append(min(chance, 1.0))
        lines = {identity: len(each) for identity, each in chances.items()}
        together = {identity: math.prod(each) * len(marks) / len(each) for identity, each in chances.items()}
        for mark, guesses in zip(marks, fits, strict=True):
            enough = (g for g in guesses if not g.mistake or lines[g.identity] >= g.mistake.least)
            if likely := [g for g in enough if min(g.chance, together[g.identity]) <= g.trust]:
                mark.finding = _best(verdicts, mark, likely, lines).finding


def _fits(verdicts: Verdicts, search: Search, mark: Mark, thorough: bool) -> list[Guess]:
    """The guesses that give this answer, each with its chance."""
    q = mark.quantity
    error = min(abs(mark.value - verdicts.own.worked(q)), abs(mark.value - q.value))
    grain = min(mark.unit, 10.0**-verdicts.usual) / 2
    if mark.trivial or not mark.unit < error < 1e100:
        return []
    if unchanged(mark.answer, q):
        return [Guess(mark.value, Finding("copied", None, q.uses[0]), TRUST_PEN, chance=0.0)]
    if mark.coarse:
        return []

    def sift(guesses: Iterable[Guess]) -> Iterable[Guess]:
        near = [g for g in guesses if abs(g.value - mark.value) < 0.99 * error]
        rivals: dict[float, set[float]] = defaultdict(set)
        for g in near:
            rivals[g.trust].add(round(g.value / grain / 2, 0))
        for g in near:
            gap = abs(g.value - mark.value)
            g.chance = len(rivals[g.trust]) * max(gap, grain) / error
            hopeful = g.chance <= (1 if g.mistake else 5 * g.trust) and gap < error / 2
            if hopeful and (gap <= mark.unit or (g.replay and mark.fits(g.replay().span(q, mark.places)))):
                yield g

    found = [*sift(search.in_line(mark, thorough)), *_by_pen(verdicts, mark)]
    if not mark.value:  # a zero could come from almost any slip
        return [g for g in found if g.mistake]
    if thorough:
        found += sift(search.above(q))
        if not any(g.chance <= g.trust for g in found):
            found += sift(search.with_any_operand(q))
    return found


def _by_pen(verdicts: Verdicts, mark: Mark) -> list[Guess]:
    q = mark.quantity
    worked = verdicts.own.worked(q)
    near = hull((worked, worked), (q.value, q.value)) if abs(worked - q.value) < 5 * mark.unit else (worked, worked)
    # First from the value that the sheet's own numbers give, then from all that rounding allows.
    slips = [*pen_slips(mark, lambda _: near), *pen_slips(mark, lambda places: verdicts.own.span(q, places))]
    return [Guess(mark.value, Finding(cause), TRUST_PEN, chance=chance) for cause, chance in slips]


def _best(verdicts: Verdicts, mark: Mark, likely: list[Guess], lines: dict[Hashable, int]) -> Guess:
    gaps = {id(g): abs(g.value - mark.value) for g in likely}
    closest, disputed = min(gaps.values()), len({g.finding.cause for g in likely}) > 1
    # A product with its neighbour's operand has its neighbour's value, and the operand says more.
    by_operand = any(g.finding.cause == "wrong_operand" and gaps[id(g)] <= mark.unit for g in likely)
    if by_operand and mark.quantity.kind not in ("net", "out"):
        likely = [g for g in likely if g.finding.cause != "copied"]

    def demerit(g: Guess) -> tuple[float, ...]:
        loose = gaps[id(g)] > 2 * closest + mark.unit
        # A misunderstanding comes before a slip, and one in this line before one further up.
        rank = (0, bool(g.finding.made_in), MISUNDERSTANDINGS.index(g.mistake)) if g.mistake else (1, 0, 0)
        return -lines[g.identity], disputed and _contradicted(verdicts, g), loose, *rank, g.chance / g.trust

    return min(likely, key=demerit)


def _contradicted(verdicts: Verdicts, guess: Guess) -> bool:
    """Whether a mistake off the page would have spoiled a line that is sound."""
    if not (guess.finding.made_in and guess.replay):
        return False
    replay = guess.replay()
    return any(
        abs(replay.worked(q) - verdicts.own.worked(q)) > mark.unit and not mark.fits(replay.span(q, mark.places))
        for q, mark in islice(verdicts.written.items(), SHORT)
        if mark.verdict != "wrong"
    )
