"""A sheet that is right by another book's rules."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from bptutor.engine.trace import Trace
from bptutor.engine.tracing import backpropagate
from bptutor.errors import InputError
from bptutor.marking.replay import Finding
from bptutor.marking.verdicts import Verdicts
from bptutor.scenario.model import COMBINES, CONVENTIONS, Scenario

Settings = tuple[tuple[str, str], ...]
SQUARED = ("half_squared", "squared", "mean_squared")
LARGEST = 1_500  # quantities: a longer trace is not worked again under each setting


def _under(scenario: Scenario, settings: Settings) -> Scenario:
    for key, value in settings:
        if key == "weight_rows":
            flipped = (replace(layer, weights=tuple(zip(*layer.weights, strict=True))) for layer in scenario.layers)
            scenario = replace(scenario, layers=tuple(flipped))
        elif key in CONVENTIONS:
            scenario = replace(scenario, conventions=replace(scenario.conventions, **{key: value}))
        else:
            scenario = replace(scenario, loss=value) if key == "loss" else replace(scenario, batch_combine=value)
    return scenario


def _other_settings(scenario: Scenario) -> Iterator[Settings]:
    choices = dict(CONVENTIONS) | {"loss": SQUARED if scenario.loss in SQUARED else ()}
    if scenario.batched:
        choices |= {"batch_combine": COMBINES, "hidden_deltas": ()}
    if len(set(scenario.shape)) > 1:
        choices["weight_rows"] = ()
    current = vars(scenario) | vars(scenario.conventions)
    singles = [(key, value) for key, values in choices.items() for value in values if value != current[key]]
    yield from ((single,) for single in singles)
    yield from (pair for pair in combinations(singles, 2) if pair[0][0] == "delta")


class OtherConventions:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self._traces: dict[Settings, Trace] = {}

    def _worth_trying(self, verdicts: Verdicts) -> Iterator[tuple[Settings, Trace]]:
        flipped = any(m.quantity.kind in ("back", "delta") and m.value * m.quantity.value < 0 for m in verdicts.wrong)
        for settings in _other_settings(self.trace.scenario) if len(self.trace) <= LARGEST else ():
            if flipped or settings[0][0] != "delta":
                if settings not in self._traces:
                    try:
                        self._traces[settings] = backpropagate(_under(self.trace.scenario, settings))
                    except InputError:  # it blows up under that setting
                        self._traces[settings] = Trace(self.trace.scenario)
                yield settings, self._traces[settings]

    def explain(self, verdicts: Verdicts, digits: int) -> Settings:
        """The settings, if any, that mend some wrong lines and spoil none. Those lines get their finding."""
        answers = [mark.answer for mark in verdicts.marks]
        best: Settings = ()
        mended: list[int] = []
        for settings, trace in () if verdicts.mostly_zeros else self._worth_trying(verdicts):
            there = trace.quantities
            nearer = (
                (q := there.get(m.answer.name)) and abs(m.value - q.value) < abs(m.value - m.quantity.value) / 4
                for m in verdicts.wrong
            )
            if not any(nearer) or any(answer.name not in there for answer in answers):
                continue
            pairs = list(zip(verdicts.marks, Verdicts(trace, answers, digits).marks, strict=True))
            if any(
                other.verdict != "correct" == ours.verdict or other.verdict == "wrong" != ours.verdict
                for ours, other in pairs
            ):
                continue
            better = [n for n, (ours, other) in enumerate(pairs) if ours.verdict == "wrong" != other.verdict]
            # One line is thin evidence, unless it mends the whole sheet and has digits enough to tell.
            alone = len(verdicts.wrong) == 1 and not 0 < abs(verdicts.wrong[0].value) < 9 * verdicts.wrong[0].unit
            if len(better) > len(mended) and (len(better) > 1 or alone):
                best, mended = settings, better
        for n in mended:
            verdicts.marks[n].finding = Finding(self._cause(best))
        return best

    def _cause(self, settings: Settings) -> str:
        """Three settings have a cause of their own name."""
        (key, value), *more = settings
        if more:
            return "other_convention"
        if key == "loss" and {value, self.trace.scenario.loss} == {"half_squared", "squared"}:
            return "factor_two"
        if key == "weight_rows":
            return "transposed_weights"
        return value if value == "updated_weights" else "other_convention"
