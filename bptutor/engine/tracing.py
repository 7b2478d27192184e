"""From a scenario to its trace, within the limit on its length."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise

from bptutor import limits
from bptutor.engine.backprop import Backpropagation
from bptutor.engine.trace import Trace
from bptutor.errors import InputError
from bptutor.scenario.model import Scenario


def backpropagate(scenario: Scenario) -> Trace:
    trace = Trace(scenario)
    fill(trace)
    return trace


def fill(trace: Trace) -> None:
    """Work a scenario through, into an empty trace."""
    scenario = trace.scenario
    deque(filling(trace), maxlen=0)
    for name, stated in scenario.given.items():
        trace.find(scenario.names.parse(name), stated.place)
    if all(quantity.given for quantity in trace):
        mend = "Add 'input', or state every output of one layer."
        raise InputError("nothing can be worked out from what is given", mend, scenario.at("given"))


def filling(trace: Trace) -> Iterator[int]:
    """The same an update at a time, for a reader who should not wait for the end."""
    if (size := length(trace.scenario)) > limits.QUANTITIES:
        cause = f"the trace would have about {size:,} quantities, past the limit of {limits.QUANTITIES:,}"
        mend = "Trace fewer updates or a smaller network, or use 'bptutor train' to run it to the end."
        raise InputError(cause, mend, trace.scenario.at("updates"))
    return Backpropagation(trace).run()


def length(scenario: Scenario) -> int:
    """About how many quantities its trace has."""
    shape, examples = scenario.shape, len(scenario.examples)
    links = sum((fan_in + 1) * size for fan_in, size in pairwise(shape))
    batch = min(scenario.batch_size or examples, examples)
    each_example = links + shape[0] + 6 * sum(shape[1:]) + 3 * shape[-1] + 1
    return scenario.updates * (batch * each_example + (3 + scenario.batched) * links) + links
