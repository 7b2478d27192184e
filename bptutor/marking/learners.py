"""How far an honest answer may be off: the line is worked again by learners with every habit of rounding."""

import math
import random
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import pairwise, product
from operator import call
from typing import Literal, NamedTuple

from bptutor.engine.formula import Expr, Op, Quantity
from bptutor.engine.names import AFTER
from bptutor.marking.marks import Mark, Precision
from bptutor.marking.replay import Replay, applied, resolve

Rounding = Callable[[float], float]
# What may be noted down inside a line: a term of a Σ, another product, or any other result, such as a power.
Part = Literal["term", "product", "function"]
# What a written value is carried on as: itself, what the calculator held, or a rounding of it to the answer's digits.
Carry = Literal["written", "held", "shortened"]

BY_HAND = 10  # unwritten updates whose rounding is allowed for. Nobody works more of them on paper
LONG_GIVEN = 6  # a given with more places than this gets rounded like any other value
PATTERNS = 61  # a line's place in the trace picks one set of chance choices. Prime, so that no layout repeats them
SINGLE_STEP = 2.0**-23  # from one float32 to the next, as a share of it


class Habit(NamedTuple):
    truncates: bool
    share: float  # of the unwritten lines that are rounded
    notes: tuple[Part, ...]  # that are rounded too
    carries: tuple[Carry, ...] = ("written",)  # chosen afresh for each written value
    extra: int = 0  # digits kept beyond the answer's own


BOTH = (False, True)
PARTS: tuple[Part, ...] = ("term", "product", "function")
NOTES = ((), PARTS[:1], PARTS[:2], PARTS[2:], PARTS[::2], PARTS)
EITHER: tuple[Carry, ...] = ("written", "held")
HABITS = (
    *(Habit(truncates, share, notes) for truncates, share, notes in product(BOTH, (0, 1), NOTES)),
    *(Habit(truncates, 0, notes, ("held",)) for truncates, notes in product(BOTH, NOTES)),
    *(Habit(truncates, 1, (), ("held",)) for truncates in BOTH),
    *(Habit(truncates, 1, (), ("shortened",)) for truncates in BOTH),
    *(Habit(truncates, 1, PARTS[:2], extra=1) for truncates in BOTH),
    *(Habit(truncates, 0.5, notes, EITHER) for truncates, notes in product(BOTH, (*NOTES, ()))),
)
# For the later crowds, as those who leave nothing to chance would only repeat themselves.
WHIMS = tuple(Habit(*habit, EITHER) for habit in product(BOTH, (0.2, 0.4, 0.6, 0.8), (*NOTES, ())))
# Enough to tell that an answer is nowhere near, which most wrong ones are.
SCOUTS = (Habit(False, 1, PARTS, ("held",)), Habit(True, 1, PARTS), Habit(True, 0, (), ("held",)))
KINDS = {"habits": HABITS, "whims": WHIMS, "scouts": SCOUTS}  # of crowd. A name is quicker to hash than its habits
SCOUTING = -1  # their crowd's number
FAR_REACHES, FAR_UNITS = 12, 50  # generous, since the roundings of so few may happen to cancel
CROWDS = 30  # of learners. Each makes other chance choices, and only a near miss needs them all
FEWEST_CROWDS = 3
EARLY_MISS = 10, 4  # units, and widths of their range, by which an answer must miss for fewer crowds to do
NARROW_MISS = 2.5  # units. The honest sheets of tests/learners.py need up to two
GUESSING = (CROWDS, CROWDS + 1)  # the crowds who take a written value to stand for either end of what is written so
FORGETFUL = 0.25  # of the lines, where a learner who rounds only some does not round inside them either
SINGLES = 12  # float32 learners


@cache
def _rounding(places: int, figures: int, truncates: bool) -> Rounding:
    """To so many figures, or without any, to so many places. Halves go away from zero."""
    nudge = 1e-9 if truncates else 0.5 + 1e-9  # 0.28 is stored as 0.2799…
    scale = 10.0 ** min(places, 300)

    def to_places(x: float) -> float:
        return (x * scale + nudge) // 1 / scale if x >= 0 else (nudge - x * scale) // 1 / -scale

    @lru_cache(maxsize=256)  # learners in step mostly round the same number
    def to_figures(x: float) -> float:
        if not 1e-200 < abs(x) < 1e200:
            return x
        scale = math.copysign(10.0 ** (figures - 1 - math.log10(abs(x)) // 1), x)
        return (x * scale + nudge) // 1 / scale

    return to_figures if figures else to_places


def _scaling(factor: float) -> Rounding:
    return lambda x: x * factor


class Choices(NamedTuple):
    """What each learner does at one line."""

    line: list[Rounding]
    parts: dict[Part, list[Rounding]]
    carries: list[Carry]
    least: list[float]  # from a written value to the smallest that is written so, in units
    luck: list[float]  # where between that and the largest the calculator's lay, if nothing tells
    drift: list[float]  # of a float32 value, for one update


@cache
def _dice(pattern: int) -> list[float]:
    chance = random.Random(pattern)
    return [chance.random() for _ in range(12 * len(HABITS) + 6 * SINGLES)]


@lru_cache(maxsize=4096)
def _choices(precision: Precision, kind: str, pattern: int) -> Choices:
    dice = iter(_dice(pattern))
    choices = Choices([], {part: [] for part in PARTS}, [], [], [], [])
    readings = [(0, precision.figures)] if precision.figures else []
    if precision.places is not None:
        readings.append((precision.places, 0))
    for (places, figures), habit in product(readings, KINDS[kind]):
        rounded = _rounding(places + habit.extra, figures and figures + habit.extra, habit.truncates)
        choices.line.append(rounded if next(dice) < habit.share else float)
        for part, roundings in choices.parts.items():
            forgets = 0 < habit.share < 1 and next(dice) < FORGETFUL
            roundings.append(rounded if part in habit.notes and not forgets else float)
        choices.carries.append(habit.carries[int(next(dice) * len(habit.carries))])
        choices.least.append(0.0 if habit.truncates else -0.5)
        choices.luck.append(float(round(next(dice))))
        choices.drift.append(0.0)
    for _ in range(SINGLES if precision.single else 0):
        for roundings in (choices.line, *choices.parts.values()):
            roundings.append(_scaling(1 + SINGLE_STEP * (next(dice) - 0.5)))
        choices.carries.append("held")
        choices.least.append(-0.5)
        choices.luck.append(0.5)
        choices.drift.append(2 * SINGLE_STEP * (2 * next(dice) - 1))
    return choices


class Learners:
    """They work in step, so each quantity has a list of values: one for each of them."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self._known: dict[tuple[Precision, int, int], dict[Quantity, list[float]]] = {}
        self._results: dict[tuple[Quantity, Precision, int], list[float]] = {}

    def allow(self, mark: Mark) -> bool:
        """Whether the answer lies among their results, as a rounding of one would."""
        worked = self.replay.worked(mark.quantity)
        if mark.fits(worked):
            return True
        if self._is_far(mark, worked):
            return False
        results: list[float] = []
        for crowd in range(CROWDS):
            results += self.results(mark, crowd)
            if among(mark, results):
                return True
            if not results:
                return False
            # Each crowd adds less to the range than the one before, so the miss must be ever nearer.
            low, high = min(results), max(results)
            miss = max(low - mark.value, mark.value - high)
            units, widths = EARLY_MISS if crowd < FEWEST_CROWDS - 1 else (2, 2 / (crowd + 1))
            if miss > units * mark.unit + widths * (high - low):
                break
        # The ends of all the written values seldom come together, so they excuse only a narrow miss.
        if miss > NARROW_MISS * mark.unit:
            return False
        return among(mark, results + [result for crowd in GUESSING for result in self.results(mark, crowd)])

    def _is_far(self, mark: Mark, worked: float) -> bool:
        if mark.precision.places is None:  # with significant figures, one difference can magnify any rounding
            return False
        reach = max((abs(result - worked) for result in self.results(mark, SCOUTING)), default=math.inf)
        unit = mark.unit
        if mark.precision.figures:  # operands that cancel leave their own, coarser, roundings behind
            largest = max((abs(self.replay.value(operand)) for operand in self.replay.uses(mark.quantity)), default=0)
            unit = max(unit, largest * 10.0**-mark.precision.figures)
            reach = max(reach, 10.0**-mark.precision.figures / 2)  # and so do numbers near 1, further up
        return abs(mark.value - worked) > FAR_REACHES * reach + FAR_UNITS * unit

    def results(self, mark: Mark, crowd: int = 0) -> list[float]:
        """What each gets for the answer's line, before the last rounding."""
        key = mark.quantity, mark.precision, crowd
        if key not in self._results:
            self._results[key] = self._work(*key)
        return self._results[key]

    def _work(self, q: Quantity, precision: Precision, crowd: int) -> list[float]:
        replay = self.replay
        horizon = max(_update_of(q) - BY_HAND, 0)
        known = self._known.setdefault((precision, crowd, horizon), {})
        kind = "scouts" if crowd == SCOUTING else "whims" if 0 < crowd < CROWDS else "habits"

        def choices_at(line: Quantity) -> Choices:
            return _choices(precision, kind, line.index * (abs(crowd) + 1) % PATTERNS)

        def needs(line: Quantity) -> Sequence[Quantity]:
            if 0 < line.id.update <= horizon or (line in replay.written and not reworked(line)):
                return ()
            return tuple(replay.uses(line))

        def reworked(line: Quantity) -> bool:
            """Whether to find what the calculator held behind a written line, or only to guess it."""
            mark = replay.written[line]
            known_way = mark.verdict != "wrong" and not 0 < line.id.update <= horizon
            return known_way and crowd not in (SCOUTING, *GUESSING) and not replay.swap

        def carried(line: Quantity) -> list[float]:
            choices = choices_at(line)
            if line in replay.written:
                held = _worked(line.formula, known, choices) if reworked(line) else None
                return _carried(replay.written[line], choices, held)
            if 0 < line.id.update <= horizon:  # the errors of float32 add up like the steps of a random walk
                value, steps = replay.value(line), math.sqrt(line.id.update)
                return [value * (1 + drift * steps) for drift in choices.drift]
            formula = replay.formula(line)
            values = _worked(formula, known, choices)
            copied = isinstance(formula, Quantity)
            short_given = line.given and (line.role == "setting" or round(values[0], LONG_GIVEN) == values[0])
            return values if copied or short_given else list(map(call, choices.line, values))

        resolve(replay.uses(q), known, needs, carried)
        choices = choices_at(q)
        results = _worked(replay.formula(q), known, choices)
        if precision.single:  # storing the result rounds it too
            results = [result * (1 + drift / 2) for result, drift in zip(results, choices.drift, strict=True)]
        return [result for result in results if math.isfinite(result)]


def among(mark: Mark, results: list[float]) -> bool:
    if not results:
        return False
    low, high = min(results), max(results)
    width = high - low
    # The learners are only a sample. So where they disagree, their range is widened by half a unit.
    margin = mark.unit / 2 if width > 2 * mark.unit else 0.0
    if not mark.fits(low - margin, high + margin):
        return False
    # Where they fall on two sides of a kink, what lies between is nobody's answer.
    for below, above in pairwise(sorted(results)):
        is_gap = above - below > 0.9 * width > 10 * mark.unit
        if is_gap and below + width / 4 < mark.value < above - width / 4:
            return False
    return True


def _carried(mark: Mark, choices: Choices, held: list[float] | None) -> list[float]:
    """What each learner goes on with. What a calculator held must be a value that is written so."""
    value = mark.value
    # An exact value, or a zero, hides no digits, unless the learner's own rounding on the way left some.
    unit = math.copysign(mark.unit, value) if held or (value and not mark.exact) else 0.0
    carried = []
    for n, carry in enumerate(choices.carries):
        if carry == "held" and unit:
            least, most = choices.least[n], choices.least[n] + 1
            if held:  # a zero is reached from either side
                offset = min(max((held[n] - value) / unit, least if value else -most), most)
            else:
                offset = least + choices.luck[n]
            carried.append(value + offset * unit)
        else:
            carried.append(choices.line[n](value) if carry == "shortened" and not mark.quantity.given else value)
    return carried


def _worked(formula: Expr, known: dict[Quantity, list[float]], choices: Choices) -> list[float]:
    if not isinstance(formula, Op):
        return known[formula] if isinstance(formula, Quantity) else [formula.value] * len(choices.line)
    args = []
    for arg in formula.args:
        values = _worked(arg, known, choices)
        unsigned = arg.args[0] if isinstance(arg, Op) and arg.operator == "neg" else arg
        if isinstance(unsigned, Op):  # or else it is only copied
            part: Part = "term" if formula.index else "product" if unsigned.operator == "mul" else "function"
            values = list(map(call, choices.parts[part], values))
        args.append(values)
    return applied(formula, args)


def _update_of(q: Quantity) -> int:
    """The closing pass counts with the update whose weights it uses."""
    while q.id.update == AFTER and q.uses:
        q = next((operand for operand in q.uses if not operand.given), q.uses[0])
    return q.id.update
