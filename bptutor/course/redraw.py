"""The same exercise with other numbers."""

from bptutor.document.figures import DIGITS
from bptutor.engine.names import Name
from bptutor.exercises.variants import Variants
from bptutor.models.trace import Trace
from bptutor.scenario.model import Scenario


def fresh(scenario: Scenario, asked: list[Name], seed: int) -> Trace:
    return next(iter(Variants(scenario, asked, seed, DIGITS)))
