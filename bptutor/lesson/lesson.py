"""The whole worked example, as a document."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from bptutor.document.blocks import Block, Document, Heading, Rule, Table, Text, Working
from bptutor.document.figures import DIGITS, figure, typeset
from bptutor.document.notation import TEXT
from bptutor.engine.formula import Const
from bptutor.engine.trace import Trace
from bptutor.engine.tracing import filling
from bptutor.lesson.givens import givens, title
from bptutor.lesson.notes import notes
from bptutor.lesson.plan import Plan, Step
from bptutor.lesson.working import Writer, rule
from bptutor.messages import Phrase, say
from bptutor.scenario.model import Scenario
from bptutor.scenario.names import AFTER, Name


def lesson(
    trace: Trace, digits: int = DIGITS, step: str | None = None, unit: str | None = None, update: str | None = None
) -> Document:
    """`step`, `unit` and `update` narrow it to that part."""
    plan = Plan(trace)
    if step or unit or update:
        return _told(plan, digits, plan.narrowed(step, unit, update), whole=False)
    return _told(plan, digits, plan.steps)


def lesson_as_it_is_worked(scenario: Scenario, digits: int = DIGITS) -> Document:
    """For a long one: each update is worked only when the reader gets to it."""
    plan = Plan(Trace(scenario))
    return _told(plan, digits, plan.steps_of(filling(plan.trace)))


def _told(plan: Plan, digits: int, steps: Iterable[Step], whole: bool = True) -> Document:
    def blocks() -> Iterator[Block]:
        writer = Writer(plan.trace, digits)
        yield from givens(plan.scenario) if whole else ()
        yield Text(say("lesson.precision"), "quiet")
        yield from _sections(plan, writer, steps)
        yield from closing(writer) if whole else ()

    return Document(title(plan.scenario), blocks())


def section_title(plan: Plan, step: Step) -> Phrase:
    name, heading = step.first.id, say(f"section.{step.section}")
    if plan.scenario.batched:
        key = "lesson.of_example" if name.example else "lesson.of_batch"
        heading = say(key, section=heading, n=name.example)
    if plan.scenario.updates > 1 and plan.scenario.learns and name.update != AFTER:
        heading = say("lesson.of_update", section=heading, n=name.update)
    return heading


def rules(plan: Plan, step: Step) -> list[Rule]:
    """Rows of a step share one rule, but for the safe forms that a huge net input takes."""
    rows = [q for q in step.quantities if not q.given]
    formulas = [(q, plan.formula(q)) for q in (rows if step.first.kind in ("out", "loss") else rows[:1] + rows[-1:])]
    equations = [rule(q, formula) for q, formula in formulas if q.kind == "slope" or not isinstance(formula, Const)]
    distinct = {TEXT.write(right): (left, right) for left, right in equations}
    return [Rule(list(distinct.values()))] if distinct else []


def _sections(plan: Plan, writer: Writer, steps: Iterable[Step]) -> Iterator[Block]:
    told: set[str] = set()
    sections = groupby(steps, lambda step: (step.section, step.first.id.update, step.first.id.example))
    for number, (_, (first, *others)) in enumerate(sections, 1):
        yield Heading(section_title(plan, first), 2, str(number))
        if first.section == "after" and "after" not in told:
            told.add("after")
            yield Text(say("lesson.after"))
        for step in (first, *others):
            yield Heading(plan.title(step), 3)
            if step.topic not in told:
                told.add(step.topic)
                yield Text(say(f"topic.{step.topic}.why"))
            yield from rules(plan, step)
            yield Working([writer.line(q, plan.formula(q)) for q in step.quantities])
            yield from (Text(note, "note") for note in notes(plan.trace, step))


def closing(writer: Writer) -> Iterator[Block]:
    trace = writer.trace
    before, after = (trace.quantities.get(Name("loss", update=n)) for n in (trace.updates, AFTER))
    if not (before and after):
        kinds = {q.kind for q in trace if not q.given}
        why = "too_little" if "dw" in kinds or trace.scenario.given else "no_rate" if "delta" in kinds else "no_target"
        yield Text(say(f"lesson.ends.{why}"), "quiet")
        return
    # Enough digits to see the difference.
    wider = (n for n in range(writer.digits, 13) if figure(before.value, n) != figure(after.value, n))
    digits = next(wider, writer.digits)
    yield Heading(say("lesson.outcome"))
    cells = [typeset(figure(value, digits)) for value in (before.value, after.value)]
    yield Table(["", say("column.before"), say("column.after")], [["loss", *cells]], (1, 2))
    if any(q.given and q.kind in ("sum", "net", "out", "error", "loss") for q in trace):
        yield Text(say("note.loss_stated"), "note")
    elif after.value < before.value:
        yield Text(say("lesson.loss_fell"), "good")
    else:
        yield Text(say("note.loss_rose" if after.value > before.value else "note.loss_same"), "note")
