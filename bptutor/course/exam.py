"""The closing exam: fresh numbers, no help, and one marking at the end, which follows a mistake through."""

import math
from collections.abc import Iterator

from bptutor.course.bench import Bench
from bptutor.course.board import down_to, equation
from bptutor.course.examiner import Examiner, typed_number
from bptutor.course.progress import Progress
from bptutor.course.redraw import fresh
from bptutor.course.skills import skills
from bptutor.course.stage import Stage
from bptutor.course.syllabus import EXAM, Screen, chapter, title
from bptutor.course.tasks import Task
from bptutor.document.blocks import Block, Heading, Line, Rule, Table, Text, Tone, Working
from bptutor.document.figures import shown, typeset
from bptutor.engine.formula import Quantity
from bptutor.errors import InputError
from bptutor.lesson.working import Writer
from bptutor.marking.marker import Marked
from bptutor.messages import Words, say
from bptutor.reading.numbers import Number
from bptutor.sheets.sheet import Answer
from bptutor.tutor.walk import Detail

PASS = 80  # per cent, which allows two slips on the paper
TICKS = {"correct": "✓", "follows": "(✓)"}


class Blank(Task):
    """It takes any number, and says nothing of it."""

    def __init__(self, label: str) -> None:
        self.prompt, self.typed = f"{label} = ", ""

    def view(self) -> Iterator[Block]:
        return iter(())

    def answer(self, line: str) -> list[Block]:
        typed_number(line)
        self.typed, self.settled = line, True
        return []

    def hint(self) -> list[Block]:
        return []


class Exam:
    def __init__(self, progress: Progress, lang: str) -> None:
        self.progress, self.lang = progress, lang
        self.screens, self.bench = chapter(EXAM).screens, Bench(chapter(EXAM).scenarios)
        self.seed = progress.exams
        self.stages: dict[int, Stage] = {}
        self.drawn: set[str] = set()
        self.marked: dict[str, tuple[dict[str, Number], Examiner, Marked]] = {}  # by part, with the answers it had
        self.report: list[list[Block]] = []  # its pages that are still to be read

    def stage(self, at: int) -> Stage:
        if at not in self.stages:
            screen = self.screens[at]
            if screen.ask and screen.scenario not in self.drawn:
                self.drawn.add(screen.scenario)
                model = self.bench.trace(screen.scenario)
                asked = [model[each.ask].id for each in self._part(screen.scenario)]
                self.bench.traces[screen.scenario] = fresh(model.scenario, asked, self.seed)
            stage = self.stages[at] = Stage(screen, self.bench, self.lang)
            if stage.board.asked:
                stage.task = Blank(stage.trace.label(stage.board.asked))
        return self.stages[at]

    def _part(self, scenario: str) -> list[Screen]:
        return [screen for screen in self.screens if screen.ask and screen.scenario == scenario]

    def keep(self, at: int) -> None:
        """The question stays open, so that the learner may come back and change the answer."""
        blank = self.stage(at).task
        assert isinstance(blank, Blank)
        self.progress.paper[self.screens[at].name], blank.settled = blank.typed, False

    def _answers(self, scenario: str) -> dict[str, Number]:
        """By the name of the quantity."""
        answers = {}
        for screen in self._part(scenario):
            try:
                answers[screen.ask] = typed_number(self.progress.paper[screen.name])
            except (KeyError, InputError):
                continue
        return answers

    def view(self, at: int, detail: Detail, told: list[Block]) -> Iterator[Block]:
        stage = self.stage(at)
        yield from stage.setting(detail, False)
        if stage.task and (answers := self._answers(stage.screen.scenario)):
            labels = [stage.trace.label(stage.trace[name]) for name in answers]
            yield Text(say("learn.exam.so_far"), "quiet")
            yield Table(labels, [[typeset(number.text) for number in answers.values()]], range(len(labels)))
        yield from stage.prose("ask")
        yield from told

    def _mark(self, scenario: str) -> tuple[Examiner, Marked]:
        """One part of the paper, as it stands."""
        answers = self._answers(scenario)
        if scenario not in self.marked or self.marked[scenario][0] != answers:
            part = [self.stage(self.screens.index(screen)) for screen in self._part(scenario)]
            trace = self.bench.trace(scenario)
            asked = [trace[stage.screen.ask] for stage in part]
            examiner = Examiner(trace, {q for stage in part for q in stage.known}, asked)
            sheet = examiner.mark([Answer(trace[name].id, number) for name, number in answers.items()])
            self.marked[scenario] = answers, examiner, sheet
        return self.marked[scenario][1:]

    def prepare(self, at: int) -> None:
        """Each part is marked once it is left behind, so that handing in is quick."""
        ahead = {screen.scenario for screen in self.screens[at:] if screen.ask}
        for scenario in {screen.scenario for screen in self.screens[:at] if screen.ask} - ahead:
            self._mark(scenario)

    def hand_in(self) -> None:
        rows: list[list[Words]] = []
        tones: list[Tone] = []
        mistakes: list[list[Block]] = []
        earned = 0
        for screen in (screen for screen in self.screens if screen.ask):
            examiner, sheet = self._mark(screen.scenario)
            q, skill = sheet.trace[screen.ask], screen.skill
            mark = next((mark for mark in sheet.marks if mark.quantity is q), None)
            label, right = sheet.trace.label(q), bool(mark and examiner.accepts(sheet, mark))
            earned += right
            self.progress.record(skill, right)
            typed = typeset(mark.answer.number.text) if mark else ""
            rows.append([label, typed, shown(q.value), TICKS[mark.verdict] if mark and right else "✗"])
            tones.append("good" if right else "bad")
            if not right:
                heading = (
                    say("learn.exam.mistake", answer=f"{label} = {typed}")
                    if mark
                    else say("learn.exam.blank", name=label)
                )
                mistakes.append(
                    [
                        Heading(heading, 3),
                        *(Text(reason, "bad") for reason in (examiner.reasons(sheet, mark) if mark else ())),
                        *_solution(examiner, sheet, q),
                        Text(say("learn.exam.revisit", chapter=title(skills()[skill].chapter)), "note"),
                    ]
                )
        score = round(100 * earned / len(rows))
        header = [say(f"learn.column.{name}") for name in ("question", "yours", "exact")]
        marks: list[Block] = [
            Heading(say("learn.exam.score", score=f"{earned}/{len(rows)}"), 3),
            Table([*header, ""], rows, (1, 2), tones),
        ]
        if any(TICKS["follows"] in row for row in rows):
            marks.append(Text(say("learn.exam.follows"), "quiet"))
        ending = Text(say("learn.exam.passed"), "good") if score >= PASS else Text(say("learn.exam.not_yet"))
        self.report = [marks, *mistakes, [Heading(title(EXAM), 3), ending]]
        progress = self.progress
        progress.exams, progress.best, progress.paper = progress.exams + 1, max(progress.best, score), {}


def _solution(examiner: Examiner, sheet: Marked, q: Quantity) -> Iterator[Block]:
    """From the values on the paper alone; and from the learner's own, if an earlier one was off."""
    trace, writer = sheet.trace, Writer(sheet.trace)
    formula = down_to(q, examiner.met.__contains__)
    yield Rule([equation(trace, q, formula)])
    yield Working([writer.line(q, formula)])
    off = {mark.quantity for mark in sheet.marks if mark.verdict != "correct"}
    own = examiner.worked(sheet, q)
    if off.intersection(formula.operands()) and math.isfinite(own.value):
        yield Text(say("learn.exam.own"))
        yield Working([Line(trace.label(q), own, shown(own.value))])
