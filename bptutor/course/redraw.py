"""The same exercise with other numbers."""

import random
from contextlib import suppress

from bptutor.document.figures import DIGITS
from bptutor.engine.names import Name
from bptutor.errors import InputError
from bptutor.models.trace import Trace, backpropagate, model_of
from bptutor.reading.numbers import read_number
from bptutor.scenario.model import Scenario

TRIES = 40
CLEAR = 0.01  # an answer nearer to zero would hide most mistakes


def fresh(scenario: Scenario, asked: list[Name], seed: int) -> Trace:
    if scenario.graph:
        return _graph(backpropagate(scenario), asked, random.Random(seed))
    from bptutor.exercises.variants import Variants

    return next(iter(Variants(scenario, asked, seed, DIGITS)))


def _graph(like: Trace, asked: list[Name], chance: random.Random) -> Trace:
    """Each given keeps its sign and roughly its size, so that the lines keep their meaning."""
    leaves = [q for q in like if q.given and q.kind == "value" and abs(q.value) >= CLEAR]
    found = None
    for _ in range(TRIES):
        scenario, taken = like.scenario, {0.0, 1.0}  # a factor of one could be forgotten unseen
        for leaf in leaves:
            places = 1 if abs(leaf.value) >= 0.5 else 2
            draws = [round(abs(leaf.value) * chance.uniform(0.5, 1.6), places) for _ in range(TRIES)]
            taken.add(size := next((each for each in draws if each not in taken), draws[0]))
            number = read_number(f"{size if leaf.value > 0 else -size:.{places}f}")
            scenario = model_of(scenario).with_leaf(leaf, number) or scenario
        with suppress(InputError):  # a line has no value there
            found = backpropagate(scenario)
            if all(abs(found.find(name).value) >= min(CLEAR, abs(like.find(name).value) / 2) for name in asked):
                break
    if not found:
        raise InputError("no other numbers could be found on which every line has a value", "Try another scenario.")
    return found
