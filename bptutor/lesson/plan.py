"""Which quantities a book with these conventions would print, and in what order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from bptutor.engine.formula import Expr, Quantity
from bptutor.engine.trace import Trace
from bptutor.errors import InputError, quoted, suggest
from bptutor.messages import Phrase, say
from bptutor.reading.text import keyword
from bptutor.scenario.names import AFTER

SECTIONS = ("forward", "error", "output_deltas", "hidden_deltas", "gradients", "weights", "biases", "after")


@dataclass(frozen=True)
class Step:
    """Quantities of one kind in one layer, worked by one rule."""

    section: str
    topic: str  # its sentences, under `topic` in the catalogue
    quantities: list[Quantity]

    @property
    def first(self) -> Quantity:
        return self.quantities[0]


class Plan:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.scenario = scenario = trace.scenario
        self.last = len(scenario.layers)
        # Books whose δ is ∂loss/∂net spell the chain rule out; the others go straight from δ to Δw.
        self.spelled_out = scenario.conventions.delta == "output_minus_target"
        self.gradients = self.spelled_out or scenario.batched or not scenario.learns

    def folded(self, q: Quantity) -> bool:
        """Whether it has no row, so that its formula stands in its place."""
        if q.given:
            return False
        if q.kind == "slope" or (q.kind == "back" and q.layer == self.last):
            return not self.spelled_out
        if q.kind in ("grad_w", "grad_b"):
            return not self.gradients
        return q.kind == "sum" or (q.kind == "loss" and bool(q.id.units) and self.scenario.shape[-1] == 1)

    def formula(self, quantity: Quantity) -> Expr:
        return quantity.formula.substitute(lambda q: self.formula(q) if self.folded(q) else q)

    def topic(self, q: Quantity) -> str:
        output = q.layer == self.last
        if q.kind == "loss":
            return "share" if q.id.units else "batch_loss" if self.scenario.batched and not q.id.example else "loss"
        if q.kind in ("grad_w", "grad_b") and self.scenario.batched and not q.id.example:
            return "batch_gradient"
        if q.kind == "delta" and output and self.scenario.loss.endswith("cross_entropy"):
            return "direct_delta"
        if q.kind in ("back", "delta"):
            return f"{'output' if output else 'hidden'}_{q.kind}"
        if q.kind == "out" and self.scenario.layers[q.layer - 1].activation == "softmax":
            return "softmax"
        return q.kind

    def layer_name(self, layer: int) -> Phrase:
        if layer == self.last:
            return say("layer.output")
        return say("layer.hidden") if self.last == 2 else say("layer.numbered", n=layer)

    def title(self, step: Step) -> Phrase:
        topic = say(f"topic.{step.topic}.title")
        if step.first.kind in ("error", "loss"):
            return topic
        return say("lesson.step", layer=self.layer_name(step.first.layer), topic=topic)

    @cached_property
    def steps(self) -> list[Step]:
        return list(self.steps_of([*range(1, self.trace.updates + 1), AFTER]))

    def steps_of(self, updates: Iterable[int]) -> Iterator[Step]:
        """The trace need hold an update only by the time that `updates` yields it."""
        rows: dict[tuple[int, int, str, int], list[Quantity]] = defaultdict(list)
        overruled, seen = self._overruled(), 0
        for update in updates:
            fresh = list(islice(reversed(self.trace.quantities.values()), len(self.trace) - seen))
            seen += len(fresh)
            for q in reversed(fresh):
                if not self.folded(q) and q not in overruled:
                    kind = "share" if q.kind == "loss" and q.id.units else q.kind
                    rows[q.id.update, q.id.example, kind, q.layer].append(q)
            for section, example, kind, layer in self._order(update):
                if found := rows.get((update, example, kind, layer)):
                    yield Step("after" if update == AFTER else section, self.topic(found[0]), found)

    def worked(self) -> list[Quantity]:
        """What a learner would have to work out."""
        return [q for step in self.steps for q in step.quantities if not q.given]

    def _order(self, update: int) -> Iterator[tuple[str, int, str, int]]:
        scenario, last = self.scenario, self.last
        size = len(scenario.batch(scenario.updates if update == AFTER else update))
        backwards = range(last, 0, -1)
        gradients = [("gradients", "grad_w"), ("weights", "dw"), ("weights", "new_w")]
        biases = [("gradients", "grad_b"), ("biases", "db"), ("biases", "new_b")]
        changes = gradients + ([] if scenario.conventions.fixed_bias else biases)
        in_turn = scenario.conventions.hidden_deltas == "updated_weights"
        for example in range(1, size + 1) if scenario.batched else [0]:
            yield from (("forward", example, kind, n) for n in range(1, last + 1) for kind in ("net", "out"))
            yield from (("error", example, kind, last) for kind in ("error", "share", "loss"))
            for n in backwards:
                section = "output_deltas" if n == last else "hidden_deltas"
                yield from ((section, example, kind, n) for kind in ("back", "slope", "delta"))
                if in_turn:
                    ordered = sorted(changes, key=lambda change: SECTIONS.index(change[0]))
                    yield from ((section, 0, kind, n) for section, kind in ordered)
            if example:
                yield from ((s, example, kind, n) for n in backwards for s, kind in changes if s == "gradients")
        if scenario.batched:
            yield "error", 0, "loss", last
        for section in () if in_turn else SECTIONS:
            yield from ((s, 0, kind, n) for n in backwards for s, kind in changes if s == section)

    def _overruled(self) -> set[Quantity]:
        """What would only have led to a value that the exercise states."""
        if not self.scenario.given:
            return set()
        stated = {(q.id._replace(kind="")) for q in self.trace if q.given and q.kind == "out"}
        return {q for q in self.trace if q.kind == "net" and not q.given and q.id._replace(kind="") in stated}

    def narrowed(self, section: str | None, unit: str | None, update: str | None) -> list[Step]:
        """The steps of one section, unit or update, as typed."""
        steps = self.steps
        if section:
            if (wanted := keyword(section)) not in SECTIONS:
                raise InputError(f"there is no step {quoted(section)}", suggest(wanted, SECTIONS))
            steps = [step for step in steps if step.section == wanted]
        if update:
            number = self.trace.names.parse(f"loss@{update.lstrip('@')}").update
            steps = [step for step in steps if step.first.id.update == number]
        if unit:
            name = self.trace.names.find(f"net({unit})")
            if not name:
                raise InputError(f"there is no unit {quoted(unit)}", "Name one such as H1 or O1.")
            units = {row[0].units[0] for row in self.trace.names.spread(name)}
            kept = ([q for q in step.quantities if units.intersection(q.id.units)] for step in steps)
            steps = [replace(step, quantities=some) for step, some in zip(steps, kept, strict=True) if some]
        if not steps:
            raise InputError("no part of the lesson is left", "Choose another --step, --unit or --update.")
        return steps
