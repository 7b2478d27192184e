"""A learner's attempts: marking them, and scoring them by skill."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from bptutor.document.blocks import Block, Heading, Table, Text
from bptutor.document.figures import percent
from bptutor.engine.formula import Quantity
from bptutor.lesson.plan import Plan
from bptutor.lesson.working import Writer
from bptutor.marking.credit import shows_work
from bptutor.marking.formulas import FormulaMark, judge
from bptutor.marking.marker import Marked, Marker
from bptutor.marking.marks import source_of
from bptutor.marking.precision import FEWEST_PLACES
from bptutor.marking.verdicts import Verdicts
from bptutor.messages import Phrase, Words, say
from bptutor.reading.numbers import Number, read_number
from bptutor.sheets.formulas import FormulaAnswer, entries_of
from bptutor.sheets.sheet import Answer, Sheet

IDEA, RULE, NUMBERS, ANSWER = range(1, 5)  # the hints, as they climb
MASTERY = 3  # of one kind in a row, right at once
RECENT = 300  # earlier answers that a new one is marked with, beside its own operands


@dataclass
class Attempt:
    number: Number | None = None  # the latest answer
    right: bool = False
    hints: int = 0
    helped: bool = False  # by a hint or by a second try
    formula: FormulaAnswer | None = None  # the latest answer, if it was no number


class Quiz:
    def __init__(self, plan: Plan, writer: Writer) -> None:
        self.plan, self.writer = plan, writer
        self.attempts: dict[Quantity, Attempt] = {}
        self.revealed: set[Quantity] = set()
        self.mastered: set[str] = set()  # topics whose repeats are skipped

    @cached_property
    def marker(self) -> Marker:
        return Marker(self.plan.trace, seen=self._on_show)

    def _on_show(self, q: Quantity) -> bool:
        return not self.plan.folded(q) and self.known(q)

    def attempt(self, q: Quantity) -> Attempt:
        return self.attempts.setdefault(q, Attempt())

    def known(self, q: Quantity) -> bool:
        """Whether its value may be shown."""
        if q.given or q in self.revealed:
            return True
        # What has no row of its own could still give away a row's answer, unless that row is known.
        if self.plan.folded(q):
            return self._row_using.get(q) in self.revealed
        source = source_of(q)
        # A parameter that does not learn has no row for its new value.
        return source is not q and (self.known(source) or (source not in self._rows and self.known(source.uses[0])))

    @cached_property
    def _rows(self) -> set[Quantity]:
        return set(self.plan.worked())

    @cached_property
    def _row_using(self) -> dict[Quantity, Quantity]:
        return {operand: q for q in self.plan.worked() for operand in q.uses if self.plan.folded(operand)}

    def operands(self, q: Quantity) -> list[Quantity]:
        return self.plan.outline.operands(q)

    def pose(self, q: Quantity) -> None:
        """A question comes with its operands, which can then no longer be asked."""
        for operand in () if self.plan.scenario.in_symbols else self.operands(q):
            self.revealed.update((operand, source_of(operand)))

    def answer(self, q: Quantity, number: Number) -> Marked | None:
        """None if it is right: from the learner's own earlier answers, or from the values on the screen."""
        trace, attempt = self.plan.trace, self.attempt(q)
        operands = [operand for operand in self.operands(q) if not operand.given]
        right = {line: a.number for line, a in self.attempts.items() if a.right and a.number}
        lines = [*list(right)[-RECENT:], *map(source_of, operands)]
        recent = [Answer(line.id, right[line]) for line in dict.fromkeys(lines) if line in right]
        on_screen = [Answer(operand.id, read_number(self.writer.operand(operand).text)) for operand in operands]

        def holds(earlier: list[Answer], number: Number, plainly: bool = False) -> bool:
            verdicts = Verdicts(trace, [*earlier, Answer(q.id, number)])
            mark = verdicts.marks[-1]
            if plainly and not (mark.fits(q.value) or mark.fits(verdicts.own.worked(q))):
                return False
            return mark.verdict == "correct" and shows_work(verdicts, mark, self.writer.digits)

        attempt.number, attempt.formula = number, None
        attempt.right = holds(on_screen, number) or holds(recent, number)
        if not attempt.right:
            attempt.helped = True
            return self.marker.mark(Sheet("", [*on_screen, Answer(q.id, number)]))
        # Worked from the rounded values on the screen, it is kept only to the places that `check` can confirm.
        shorter = (read_number(f"{number.value:.{n}f}") for n in range(number.places - 1, FEWEST_PLACES - 1, -1))
        attempt.number = next((each for each in chain([number], shorter) if holds(recent, each, True)), number)
        self.revealed.add(q)
        return None

    def answer_in_symbols(self, q: Quantity, formula: FormulaAnswer) -> FormulaMark:
        """The formula may be for the whole array that `q` is an entry of, and then it settles them all."""
        mark, attempt = judge(formula, self.plan.trace), self.attempt(q)
        attempt.number, attempt.formula, attempt.right = None, formula, mark.right
        if mark.right:
            self.revealed.update(entry for entry in entries_of(formula.name, self.plan.trace)[1] if entry)
        else:
            attempt.helped = True
        return mark

    def _by_topic(self) -> dict[str, list[bool]]:
        results = defaultdict(list)
        for q, attempt in self.attempts.items():
            results[self.plan.topic(q)].append(attempt.right and not attempt.helped)
        return results

    def just_mastered(self, topic: str) -> bool:
        return topic not in self.mastered and self._by_topic()[topic][-MASTERY:] == [True] * MASTERY

    def score(self) -> Iterator[Block]:
        if not (results := self._by_topic()):
            return

        def skill(topic: str) -> Phrase:
            name = say(f"topic.{topic}.title")
            section = next((step.section for step in self.plan.steps if step.topic == topic), "error")
            return name if section == "error" else say("lesson.step", layer=say(f"section.{section}"), topic=name)

        yield Heading(say("step.score"))
        rows: list[list[Words]] = [
            [skill(t), f"{sum(r)}/{len(r)}", percent(sum(r) / len(r))] for t, r in results.items()
        ]
        yield Table([say("column.skill"), say("column.at_once"), say("column.score")], rows, (1, 2))
        weak = sorted((t for t, r in results.items() if not all(r)), key=lambda t: sum(results[t]) / len(results[t]))
        for topic in weak[:2]:
            yield Text(say("step.practise", skill=skill(topic)), "note")
        if not weak:
            yield Text(say("step.all_right"), "good")
