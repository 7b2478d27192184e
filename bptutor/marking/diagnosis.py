"""Why an answer is wrong: of the mistakes that would give it, the one to name.

With enough candidates something always fits. So each is weighed against the rival that the answer is an
arbitrary error: its odds are how common the mistake is, times how much likelier it makes these very digits.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import islice

from bptutor.engine.formula import Quantity
from bptutor.marking.learners import Learners, among
from bptutor.marking.marks import Finding, Mark, old_value
from bptutor.marking.misreadings import Misreadings
from bptutor.marking.model import Model
from bptutor.marking.search import AGAINST_THE_PAGE, ONE_BY_ONE, Guess, Search
from bptutor.marking.slips import Slips, miscopyings
from bptutor.marking.verdicts import Verdicts

# Set with tests/learners.py, between leaving mistakes unnamed and giving arbitrary errors a cause.
ODDS_TO_NAME = 16.0
ODDS_TO_BE_SURE = 40.0
CLOSE_RIVAL = 4.0  # a second cause is named too, unless the first is so many times likelier
CONTRADICTED = 0.03  # what is left of the odds of a mistake that would have spoiled a sound line
# Among whole numbers an arbitrary error is whole too, so a fit says little. With 1, not even a lost sign is named.
WHOLE_GRAIN = 0.2

MOST_SEARCHED = 60  # wrong lines of a sheet that get more than a glance
PATIENCE = 3  # unexplained lines in a row, after which a sheet that is nearly all wrong gets only glances
MOST_REPLAYED = 8  # guesses for one line that the learners work through


class Diagnosis:
    def __init__(self, model: Model, seen: Callable[[Quantity], bool]) -> None:
        """`seen` tells what a learner has in front of them, apart from their own sheet."""
        self.misreadings, self.slips, self.seen = Misreadings(model), Slips(model), seen

    def diagnose(self, verdicts: Verdicts) -> None:
        """Give each wrong mark its finding."""
        search = Search(verdicts, self.misreadings, self.slips, self.seen)
        wrong = verdicts.wrong
        # On a sheet of zeros a zero is a guess, and evidence of nothing.
        mostly_zeros = 2 * sum(not mark.value for mark in wrong) >= max(len(verdicts.marks), 3)
        fits: dict[Mark, list[Guess]] = {}
        failures = 0
        for n, mark in enumerate(wrong):
            if mark.value or not mostly_zeros:
                thorough = n < MOST_SEARCHED and (failures < PATIENCE or len(wrong) < 0.75 * len(verdicts.marks))
                fits[mark] = _fits(verdicts, search, mark, thorough)
                failures = 0 if _any_likely(fits[mark], ODDS_TO_NAME) else failures + 1
        support = _support(fits, len(wrong))
        for mark, guesses in fits.items():
            _name(verdicts, mark, guesses, support)


def _any_likely(guesses: list[Guess], odds: float) -> bool:
    return any(guess.weight * guess.evidence >= odds for guess in guesses)


def _by_luck(mark: Mark, right: float, error: float) -> float:
    """The chance that an arbitrary error gives these digits: it is as large as the value, or else of any size."""
    grain = mark.unit
    if float(mark.value).is_integer() and float(right).is_integer():
        grain = max(grain, WHOLE_GRAIN)
    return grain * (0.3 / max(abs(right), error) + 0.05 / error)


def _fits(verdicts: Verdicts, search: Search, mark: Mark, thorough: bool) -> list[Guess]:
    """The guesses that give this answer, each with its evidence."""
    q = mark.quantity
    worked = verdicts.own.worked(q)
    error = min(abs(mark.value - q.value), abs(mark.value - worked))
    if not mark.unit / 2 < error < 1e100 or mark.too_rounded:
        return []
    luck = _by_luck(mark, worked if math.isfinite(worked) else q.value, error)
    old = old_value(q)
    if old and mark.value == verdicts.own.value(old):
        return [Guess(mark.value, Finding("copied", used=old), ODDS_TO_BE_SURE, evidence=1 + 1 / luck)]
    if not thorough:
        return _borne_out(mark, search.glance(mark, mark.unit), luck, 0)
    found = _borne_out(mark, search.thorough(mark, max(error / 2, mark.unit)), luck, MOST_REPLAYED)
    if not mark.value:  # a zero could come from almost any slip
        return [guess for guess in found if guess.form]
    found += _miscopied(verdicts, mark, luck)
    if not _any_likely(found, ODDS_TO_NAME) and AGAINST_THE_PAGE / luck >= ODDS_TO_NAME:
        found += _borne_out(mark, search.last_resort(mark, error / 2), luck, 2)
    return found


def _share_writing(mark: Mark, results: list[float]) -> float:
    """The share of these results that would be written as the answer was, if half round and half truncate."""
    sign = -1 if mark.value < 0 else 1
    beyond = [(result - mark.value) * sign / mark.unit + 1e-6 for result in results]
    rounded = sum(-0.5 <= each < 0.5 + 2e-6 for each in beyond)
    truncated = sum((0 if mark.value else -1) <= each < 1 for each in beyond)
    return (rounded + truncated) / 2 / len(results)


def _borne_out(mark: Mark, guesses: Iterable[Guess], luck: float, replays: int) -> list[Guess]:
    def promise(guess: Guess) -> float:
        return guess.weight / max(abs(guess.value - mark.value) / mark.unit, 1)

    found = []
    for guess in sorted(guesses, key=promise, reverse=True):
        likelihood = max(_share_writing(mark, [guess.value]), 0.1) if mark.fits(guess.value) else 0.0
        # Several lines may bear a misunderstanding out together, so it needs less promise than a slip.
        if guess.replay and replays and promise(guess) / luck >= (0.2 if guess.form else 1):
            replays -= 1
            results = Learners(guess.replay()).results(mark)
            if among(mark, results):
                width = (max(results) - min(results)) / mark.unit
                likelihood = max(likelihood / 2, _share_writing(mark, results), 0.5 / (2 + width))
        if likelihood:
            guess.evidence = likelihood / luck
            found.append(guess)
    return found


def _miscopied(verdicts: Verdicts, mark: Mark, luck: float) -> list[Guess]:
    """A right result, wrongly written down. The right result is any of the learners'."""
    results = verdicts.learners.results(mark)
    weights: dict[str, float] = defaultdict(float)
    tenths: dict[float, int] = defaultdict(int)  # results that differ by less are written alike
    for result in results:
        tenths[math.copysign((abs(result) * 20 / mark.unit + 1e-6) // 1 + 0.5, result) * mark.unit / 20] += 1
    for result, count in tenths.items():
        for cause, weight in miscopyings(mark, result):
            weights[cause] += weight * count / len(results)
    return [Guess(mark.value, Finding(cause), weight, evidence=1 / luck) for cause, weight in weights.items()]


def _support(fits: dict[Mark, list[Guess]], wrong: int) -> dict[Hashable, dict[Mark, float]]:
    """For each mistake, the logarithm of the evidence that each line gives it."""
    support: dict[Hashable, dict[Mark, float]] = defaultdict(dict)
    for mark, guesses in fits.items():
        for guess in guesses:
            lines = support[guess.identity]
            lines[mark] = max(lines.get(mark, 0.0), guess.evidence)
    for lines in support.values():
        for mark, evidence in lines.items():
            # Among many wrong lines, a few fit anything. And lines that are worked alike fit alike.
            lines[mark] = math.log(max(evidence * len(lines) / wrong / 2, 1))
    return support


def _name(verdicts: Verdicts, mark: Mark, guesses: list[Guess], support: dict[Hashable, dict[Mark, float]]) -> None:
    disputed = len({guess.finding.cause for guess in guesses}) > 1
    scored = []
    for guess in guesses:
        lines = support[guess.identity]
        scored.append((math.log(guess.weight * guess.evidence) + sum(lines.values()) - lines[mark], guess))
    # Each cause has the odds of its likeliest guess. Looking for a contradiction is slow, so it stops early.
    best: dict[str, tuple[float, Finding]] = {}
    floor = math.log(ODDS_TO_NAME / CLOSE_RIVAL)
    for odds, guess in sorted(scored, key=lambda pair: -pair[0]):
        cause = guess.finding.cause
        if odds < floor or (cause in best and odds <= best[cause][0]):
            continue
        # Another book's way holds line by line, unless a slip explains the line as well.
        if (disputed if guess.finding.settings else guess.finding.made_in) and _contradicted(verdicts, guess):
            odds += math.log(CONTRADICTED)
        if cause not in best or odds > best[cause][0]:
            best[cause] = odds, guess.finding
        floor = max(floor, odds - math.log(CLOSE_RIVAL))
    ranked = sorted(best.values(), key=lambda pair: -pair[0])
    if not ranked or ranked[0][0] < math.log(ODDS_TO_NAME):
        return
    (odds, finding), *rivals = ranked
    alike = (guess.finding.settings for guess in guesses if guess.finding.cause == finding.cause)
    mark.finding = finding._replace(settings=finding.settings or next(filter(None, alike), ()))
    if rivals and rivals[0][0] + math.log(CLOSE_RIVAL) > odds:
        mark.perhaps = mark.finding, rivals[0][1]
    elif odds < math.log(ODDS_TO_BE_SURE):
        mark.perhaps = (mark.finding,)


def _contradicted(verdicts: Verdicts, guess: Guess) -> bool:
    """Whether the mistake would have spoiled a line that is sound."""
    replay = guess.replay() if guess.replay else None
    if not (replay and replay.written):  # one from the givens on has paid for this already
        return False
    learners = Learners(replay)
    return any(
        abs(replay.worked(q) - verdicts.own.worked(q)) > 2 * mark.unit and not learners.allow(mark)
        for q, mark in islice(verdicts.written.items(), ONE_BY_ONE)
        if mark.verdict != "wrong"
    )
