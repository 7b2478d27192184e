"""What a learner does on a screen: work a value out, choose, or try numbers."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bptutor.course.bench import with_givens
from bptutor.course.board import across, down_to, equation
from bptutor.course.examiner import Examiner, is_close, typed_number
from bptutor.document.blocks import Block, Line, Rule, Text, Working
from bptutor.document.figures import typeset
from bptutor.engine.formula import Quantity
from bptutor.errors import InputError
from bptutor.lesson.working import Writer
from bptutor.messages import Words, say, sentence, spell
from bptutor.models.trace import Trace
from bptutor.reading.numbers import read_number
from bptutor.sheets.sheet import Answer

IDEA, RULE, NUMBERS, ANSWER = range(1, 5)  # the hints, as they climb
TRIALS = 4  # the latest ones stay on the screen


class Task(ABC):
    settled = False
    clean = True  # no wrong answer and no hint so far
    prompt = "> "

    @abstractmethod
    def view(self) -> Iterator[Block]: ...

    @abstractmethod
    def answer(self, line: str) -> list[Block]:
        """Returns what the learner is told."""

    @abstractmethod
    def hint(self) -> list[Block]: ...

    def give_up(self) -> None:
        self.settled, self.clean = True, False

    def options(self) -> list[tuple[str, Words]]:
        return []

    def prepare(self) -> None:
        """Get ready for an answer."""
        return


class Calculation(Task):
    def __init__(
        self,
        trace: Trace,
        q: Quantity,
        shown: Collection[Quantity],
        idea: Words | None = None,
        slips: Mapping[float, Words] | None = None,
    ) -> None:
        """`slips` are wrong answers that a chapter foresees, each with its own reply."""
        self.trace, self.q, self.shown, self.slips = trace, q, shown, slips or {}
        self.idea = idea or say(f"topic.{trace.outline.topic(q)}.why")
        self.hints, self.solved = 0, False
        self.prompt = f"{trace.label(q)} = "
        self.formula = down_to(q, shown.__contains__)

    @cached_property
    def line(self) -> Line:
        return Writer(self.trace).line(self.q, self.formula)

    @cached_property
    def examiner(self) -> Examiner:
        return Examiner(self.trace, self.shown, [self.q])

    def prepare(self) -> None:
        """The first wrong answer makes the marker build what it tries answers against."""
        if "examiner" not in vars(self):
            self.examiner.mark([Answer(self.q.id, read_number(f"{1.37 * self.q.value + 0.0173:.4f}"))])

    def view(self) -> Iterator[Block]:
        if self.settled:
            yield Working([self.line])
            yield from [Text(say("learn.right"), "good")] if self.solved else []
            return
        if self.hints == IDEA:
            yield Text(self.idea, "note")
        if self.hints >= RULE:
            yield Rule([equation(self.trace, self.q, self.formula)])
        if self.hints >= NUMBERS:
            yield Working([replace(self.line, result="?", current=True)])

    def answer(self, line: str) -> list[Block]:
        number = typed_number(line)
        sheet = self.examiner.mark([Answer(self.q.id, number)])
        mark = next(mark for mark in sheet.marks if mark.quantity is self.q)
        if self.examiner.accepts(sheet, mark):
            self.settled = self.solved = True
            return []
        foreseen = [reply for value, reply in self.slips.items() if mark.fits(value)]
        reasons: list[Block] = [Text(reason, "bad") for reason in foreseen or self.examiner.reasons(sheet, mark)]
        if (mark.too_rounded or is_close(mark)) and not foreseen:  # the method may well be right
            return reasons
        self.clean = False
        self.hints = max(self.hints, min(self.hints + 1, RULE))  # nobody is left with only "no"
        return [Text(say("learn.wrong", value=typeset(number.text)), "bad"), *reasons]

    def hint(self) -> list[Block]:
        self.hints, self.clean = self.hints + 1, False
        self.settled = self.hints >= ANSWER
        return []


@dataclass(frozen=True)
class Option:
    words: Words
    reply: Words | None = None  # why it is wrong


class Choice(Task):
    """It takes one answer: a wrong prediction has done its work once the learner sees what happens."""

    def __init__(self, offered: Sequence[Option], right: int, lang: str, idea: Words | None = None) -> None:
        self.offered, self.right, self.lang, self.idea = offered, right, lang, idea
        self.chosen: int | None = None
        self.prompt = "/".join(line for line, _ in self.options()) + " > "

    def options(self) -> list[tuple[str, Words]]:
        return [(str(n), option.words) for n, option in enumerate(self.offered, 1)]

    def view(self) -> Iterator[Block]:
        if not self.settled:
            yield from (Text(say(f"learn.option.n{n}", text=words)) for n, words in self.options())
        elif self.chosen == self.right:
            yield Text(say("learn.chose_right", option=self.offered[self.right].words), "good")
        else:
            if self.chosen is not None:
                chosen = self.offered[self.chosen]
                yield Text(say("learn.chose_wrong", option=chosen.words), "bad")
                yield from [Text(chosen.reply, "bad")] if chosen.reply else []
            yield Text(say("learn.answer_is", option=self.offered[self.right].words), "good")

    def read(self, line: str) -> int:
        """By its number in any script, by the letter that it was shown with, or by its very words."""
        typed = line.strip(" .)(").casefold().replace("أ", "ا")
        if typed.isdecimal() and len(typed) == 1 and 1 <= int(typed) <= len(self.offered):
            return int(typed) - 1
        for n, option in enumerate(self.offered):
            letter = sentence(self.lang, f"learn.option.n{n + 1}").partition(")")[0].strip()
            words = spell(option.words, self.lang).strip(".")
            if typed in (each.casefold().replace("أ", "ا") for each in (letter, words)):
                return n
        raise LookupError

    def answer(self, line: str) -> list[Block]:
        try:
            self.chosen = self.read(line)
        except LookupError:
            return [Text(say("learn.waiting_choice"), "note")]
        self.settled, self.clean = True, self.chosen == self.right
        return []

    def hint(self) -> list[Block]:
        return [Text(self.idea or say("learn.guess"), "note")]


class Experiment(Task):
    """The learner sets one given, again and again, until a quantity comes within bounds."""

    def __init__(
        self, trace: Trace, given: str, watched: list[str], bounds: tuple[float, float], sample: str, idea: Words | None
    ) -> None:
        """The last that is watched is the one to bring within bounds, and `sample` is a number that does so."""
        self.trace, self.given, self.watched, self.bounds = trace, given, watched, bounds
        self.sample, self.idea = sample, idea
        self.trials = [trace]
        self.prompt = f"{trace.label(trace[given])} = "

    def view(self) -> Iterator[Block]:
        yield across(self.trials[-TRIALS:], [self.given, *self.watched])
        if not self.settled:
            low, high = self.bounds
            name = self.trace.label(self.trace[self.watched[-1]])
            goal = f"{name} < {high:g}" if math.isinf(low) else f"{name} > {low:g}"
            yield Text(say("learn.goal", goal=goal), "note")

    def answer(self, line: str) -> list[Block]:
        number = typed_number(line)
        try:
            trial = with_givens(self.trace, {self.given: number})
        except InputError:
            return [Text(say("learn.blew_up"), "note")]
        if not trial:
            return [Text(say("learn.not_allowed"), "note")]
        self.trials.append(trial)
        low, high = self.bounds
        self.settled = low < trial[self.watched[-1]].value < high
        return [Text(say("learn.reached"), "good") if self.settled else Text(say("learn.try_another"))]

    def hint(self) -> list[Block]:
        return [Text(self.idea or say("learn.try_another"), "note")]

    def give_up(self) -> None:
        self.answer(self.sample)
