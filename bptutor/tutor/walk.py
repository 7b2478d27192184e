"""Where the learner is in a trace, and what is shown there."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bptutor.document.blocks import Block, Heading, Line, Table, Text, Working
from bptutor.engine.formula import Quantity
from bptutor.lesson.closing import closing
from bptutor.lesson.givens import title
from bptutor.lesson.lesson import rules, section_title
from bptutor.lesson.plan import Plan, Step
from bptutor.lesson.working import Writer
from bptutor.messages import say
from bptutor.models.trace import Trace
from bptutor.tutor.quiz import IDEA, NUMBERS, RULE, Quiz


class Room(NamedTuple):
    """How much of a step to show."""

    rows: int  # of its table
    arithmetic: bool  # in the rows above the one in hand
    picture: bool


# From the most generous down: a screen takes the first that fits.
ROOMS = (
    Room(8, True, True),
    Room(5, True, True),
    Room(3, True, True),
    Room(3, False, True),
    Room(2, False, True),
    Room(1, False, True),
    Room(3, False, False),
    Room(1, False, False),
)


class Walk:
    def __init__(self, trace: Trace, digits: int) -> None:
        self.trace, self.plan, self.writer = trace, Plan(trace), Writer(trace, digits)
        self.stops: list[tuple[Step, Quantity]] = [(s, q) for s in self.plan.steps for q in s.quantities if not q.given]
        self.at = -1  # the opening; past the last stop is the ending

    @property
    def here(self) -> Quantity | None:
        return self.stops[self.at][1] if 0 <= self.at < len(self.stops) else None

    def stop_of(self, quantity: Quantity) -> int | None:
        """Its own row, or else the first row whose arithmetic holds it."""
        own = (n for n, (_, q) in enumerate(self.stops) if q is quantity)
        held = (n for n, (_, q) in enumerate(self.stops) if quantity in q.uses)
        return next(own, next(held, None))

    def view(self, room: Room, quiz: Quiz | None) -> Iterator[Block]:
        if self.at < 0:
            yield Heading(title(self.trace.scenario), 1)
            if room.picture and (picture := self.plan.outline.picture(known=lambda q: q.given)):
                yield picture
            yield from self.plan.outline.opening() if room.rows > 3 else ()
            return
        if not (q := self.here):
            yield from quiz.score() if quiz and quiz.attempts else closing(self.writer)
            return
        step = self.stops[self.at][0]
        place = f"{self.at + 1}/{len(self.stops)}"
        yield Heading(
            say("step.where", section=section_title(self.plan, step), step=self.plan.title(step), place=place), 3
        )
        outline, reached = self.plan.outline, {each for _, each in self.stops[: self.at + 1]}
        known = quiz.known if quiz else lambda each: each.given or each in reached or each.role == "parameter"
        if room.picture and (picture := outline.picture(outline.focus(q), known, q.id.update)):
            yield picture
        asking = quiz is not None and not quiz.known(q)
        hints = quiz.attempts[q].hints if quiz and asking and q in quiz.attempts else 0 if asking else NUMBERS
        if hints >= IDEA:
            yield Text(say(f"topic.{step.topic}.why"))
        if hints >= RULE:
            yield from rules(self.plan, replace(step, quantities=[q]))
        if quiz and hints < NUMBERS:
            operands = quiz.operands(q)
            row = [self.writer.result(operand) for operand in operands]
            yield from [Table([*map(self.trace.label, operands)], [row], range(len(row)))] * bool(row)
        yield Working(list(self._window(step, q, room, quiz, hints)))
        if not quiz and q is step.quantities[-1]:
            yield from (Text(note, "note") for note in outline.notes(step))

    def _window(self, step: Step, here: Quantity, room: Room, quiz: Quiz | None, hints: int) -> Iterator[Line]:
        n = step.quantities.index(here)
        start = max(0, n - max(room.rows - 2, min(room.rows - 1, 1)))
        for m, q in enumerate(step.quantities[start : start + room.rows], start):
            label = self.trace.label(q)
            if q is here:
                line = self.writer.line(q, self.plan.formula(q))
                if quiz and not quiz.known(q):
                    line = Line(label, line.arithmetic if hints >= NUMBERS else None, "?")
                yield replace(line, current=True)
            elif m > n or (quiz and not quiz.known(q)):
                yield Line(label, None, "…")
            elif room.arithmetic and (not quiz or all(map(quiz.known, quiz.operands(q)))):
                yield self.writer.line(q, self.plan.formula(q))
            else:
                yield Line(label, None, self.writer.result(q))
