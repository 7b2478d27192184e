"""Fresh numbers on the skills that are due, with support that fades as they are learned."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date

from bptutor.course.bench import scenario_of
from bptutor.course.board import equation, values
from bptutor.course.progress import MASTERED, Progress
from bptutor.course.redraw import fresh
from bptutor.course.setting import Setting
from bptutor.course.sitting import Sitting
from bptutor.course.skills import skills
from bptutor.course.tasks import RULE, Calculation, Task
from bptutor.document.blocks import Block, Heading, Rule, Text, Tone
from bptutor.engine.names import AFTER, Name
from bptutor.errors import InputError
from bptutor.lesson.plan import Plan
from bptutor.messages import say
from bptutor.models.trace import backpropagate
from bptutor.scenario.model import Scenario
from bptutor.tutor.walk import Detail

ROUND = 8  # questions: about ten minutes with a calculator
REPEATS = 3  # of one skill in a round, so that one that will not come does not fill it
BATCH = 3  # examples
WITH_RULE, WITH_OPERANDS = 0, 1  # the levels that have support
Results = list[tuple[str, bool]]  # each question's skill, and whether it was right at once
TONES: dict[str, Tone] = {"mastered": "good", "learning": "plain", "new": "quiet"}


@dataclass
class Question:
    skill: str
    level: int
    setting: Setting
    task: Calculation
    recorded: bool = False


class Drill(Sitting):
    def __init__(self, progress: Progress, today: date, scenario: Scenario | None = None) -> None:
        super().__init__(progress)
        self.today, self.scenario = today, scenario and _by_hand(scenario)
        self.rows = _rows_by_skill(self.scenario) if self.scenario else {}
        self.skills = list(self.rows or skills())
        self.drawn = 0
        self.ahead: dict[str, Setting] = {}
        self.results: Results = []  # of this round
        self.early = False  # the round takes skills that are not due
        self.question: Question | None = None
        self.next()
        if self.question:
            self.remark(say("learn.drill.welcome"), "quiet")

    @property
    def task(self) -> Task | None:
        return self.question.task if self.question else None

    def _choose(self, results: Results, early: bool) -> str | None:
        """Mistakes first, then what is due, then what is new; and never one twice running, while there are others."""
        times, standing = Counter(skill for skill, _ in results), self.progress.standing
        ready = [skill for skill in self.skills if early or not standing(skill).wait(self.today)]
        finished = self.progress.finished
        met = [skill for skill in self.skills if standing(skill).asked or skills()[skill].chapter in finished]
        if not (self.scenario or early) and self.progress.chapter and met:
            ready = [skill for skill in ready if skill in met]  # the course has not taught the others yet
        ready = [skill for skill in ready if early or times[skill] < REPEATS]
        if len(results) >= ROUND:
            return None
        latest = results[-1][0] if results else None

        def urgency(skill: str) -> tuple[bool, int, bool, int, float]:
            mine = standing(skill)
            share = mine.right / mine.asked if mine.asked else 1
            return skill == latest, times[skill] if early else 0, not mine.asked, mine.level, share

        return min(ready, key=urgency, default=None)

    def _draw(self, skill: str) -> Setting:
        self.drawn += 1
        answered = sum(standing.asked for standing in self.progress.skills.values())
        chance = random.Random(f"{self.today} {answered} {self.drawn}")
        if self.scenario:
            scenario, name = self.scenario, chance.choice(self.rows[skill])
        else:
            scenario = scenario_of(skills()[skill].scenario)
            name = scenario.names.parse(chance.choice(skills()[skill].ask))
        trace = fresh(scenario, [name], chance.getrandbits(32))
        return Setting(trace, trace.find(name))

    def prepare(self) -> None:
        if self.open_task:
            self.open_task.prepare()
        # An answer is followed by another call. Without one, the next question comes by a skip, or by a new round.
        if not self.question:
            skill = self._choose([], False) or self._choose([], True)
        elif self.question.recorded:
            skill = self._choose(self.results, self.early)
        else:
            skill = self._choose([*self.results, (self.question.skill, False)], self.early)
        if skill and skill not in self.ahead:
            self.ahead[skill] = self._draw(skill)

    def next(self) -> None:
        self.question = None
        if skill := self._choose(self.results, self.early):
            setting, level = self.ahead.pop(skill, None) or self._draw(skill), self.progress.standing(skill).level
            shown = setting.operands if level <= WITH_OPERANDS else setting.around
            self.question = Question(skill, level, setting, Calculation(setting.trace, setting.q, shown))

    def skip(self) -> None:
        assert self.question
        if not self.question.recorded:
            self.results.append((self.question.skill, False))
        self.next()

    def more(self) -> None:
        self.results, self.early = [], not self._choose([], False)
        self.next()

    def settle(self, task: Task) -> None:
        question = self.question
        assert question
        if not question.recorded:
            question.recorded = True
            self.results.append((question.skill, task.clean))
            self.progress.record(question.skill, task.clean, self.today)
            if question.level < MASTERED <= self.progress.standing(question.skill).level:
                self.remark(say("learn.drill.just_mastered"), "good")

    def commands(self) -> dict[str, Callable[[], None]]:
        if not self.question:
            return {"more": self.more}
        if self.open_task:
            return {"hint": self.hint, "show": self.show, "skip": self.skip, "skills": self.show_skills}
        return {"next": self.next, "skills": self.show_skills}

    def other(self, line: str) -> None:
        if not self.question and not line:
            self.remark(say("learn.drill.more_or_quit"))
        else:
            super().other(line)

    def show_skills(self) -> None:
        self.page = list(self.mastery())

    def screen(self, detail: Detail) -> Iterator[Block]:
        if not (question := self.question):
            right = sum(right for _, right in self.results)
            ending = say("learn.drill.score", score=f"{right}/{len(self.results)}")
            yield Heading(ending if self.results else say("learn.drill.nothing_due"), 3)
            yield from self.mastery()
            yield from self.remarks
            return
        task, setting = question.task, question.setting
        number = len(self.results) + (not question.recorded)
        yield Heading(say("learn.where", title=say(f"learn.skill.{question.skill}"), place=number), 3)
        if question.level == WITH_RULE and not task.hints:
            yield Text(task.idea)
        elif question.level > WITH_OPERANDS and detail.picture:
            yield Text(say("learn.drill.choose"))
        yield from setting.context(question.level > WITH_RULE)
        if question.level == WITH_RULE and task.hints < RULE:
            yield Rule([equation(task.trace, task.q, task.formula)])
        if task.shown:  # the slope of a sum needs no number
            yield values(task.trace, task.shown)
        yield from [*task.view(), *self.remarks] if task.settled else [*self.remarks, *task.view()]

    def mastery(self) -> Iterator[Block]:
        for skill in self.skills:
            standing = self.progress.standing(skill)
            level, wait = min(standing.level, MASTERED), standing.wait(self.today)
            when = "today" if not wait else "tomorrow" if wait == 1 else "days" if wait <= 7 else "weeks"
            state = "mastered" if level == MASTERED else "learning" if standing.asked else "new"
            told = say(f"learn.drill.{state}", when=say(f"learn.drill.when.{when}"))
            line = say(f"learn.drill.level.n{level}", skill=say(f"learn.skill.{skill}"), state=told)
            yield Text(line, TONES[state])


def _by_hand(scenario: Scenario) -> Scenario:
    """An exercise in symbols is given numbers, and a whole data set is cut to a batch that a person could work."""
    if scenario.in_symbols:
        return fresh(scenario, [], 0).scenario
    if len(scenario.examples) <= BATCH or scenario.given:
        return scenario
    size = scenario.batch_size and min(scenario.batch_size, BATCH)
    return replace(scenario, examples=scenario.examples[:BATCH], batch_size=size)


def _rows_by_skill(scenario: Scenario) -> dict[str, list[Name]]:
    """Later updates repeat the first two."""
    plan = Plan(backpropagate(scenario))
    skill_of = {topic: name for name, skill in skills().items() for topic in skill.topics}
    rows: dict[str, list[Name]] = {}
    for step in plan.steps:
        for q in step.quantities:
            if step.topic in skill_of and q.uses and q.kind != "branch" and not q.given and AFTER < q.id.update <= 2:
                rows.setdefault(skill_of[step.topic], []).append(q.id)
    if not rows:
        raise InputError("this scenario has no step to work out", "Add a line to it, or run 'bptutor drill' alone.")
    return rows
