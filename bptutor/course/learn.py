"""The course: where the learner is in it, and what each typed line does."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from bptutor.course.bench import Bench
from bptutor.course.exam import PASS, Exam
from bptutor.course.progress import Progress
from bptutor.course.sitting import SPELLINGS, Sitting
from bptutor.course.stage import Stage
from bptutor.course.syllabus import EXAM, PATH, chapter, title
from bptutor.course.tasks import Task
from bptutor.document.blocks import Block, Heading, Text
from bptutor.messages import Words, say, spell
from bptutor.tutor.walk import Detail


class Course(Sitting):
    def __init__(self, progress: Progress, lang: str = "en") -> None:
        super().__init__(progress)
        self.lang = lang
        self.benches: dict[str, Bench] = {}
        self.stages: dict[tuple[str, int], Stage] = {}  # so that going back finds a question as it was left
        self.recorded: set[Task] = set()
        self.exam: Exam | None = None
        self.listing = False  # the chapters are on show
        resumed = progress.chapter in PATH
        self.open(progress.chapter if resumed else PATH[0])
        if resumed:
            self.remark(say("learn.resumed"), "quiet")

    def open(self, name: str) -> None:
        """At the screen where it was left."""
        self.chapter, self.listing = chapter(name), False
        self.exam = Exam(self.progress, self.lang) if name == EXAM else None
        screens = [screen.name for screen in self.chapter.screens]
        place = self.progress.places.get(name)
        self.move(screens.index(place) if place in screens else 0)

    def go(self, typed: str) -> bool:
        """To a chapter by its number, its name or a word of its title. False if that is not just one chapter."""
        typed = typed.strip().casefold()
        if typed.isdecimal():
            found = [name for n, name in enumerate(PATH, 1) if len(typed) < 4 and n == int(typed)]
        elif typed in PATH:
            found = [typed]
        else:
            found = [name for name in PATH if typed in spell(title(name), self.lang).casefold()]
        if len(found) == 1:
            self.remarks = []
            self.open(found[0])
        return len(found) == 1

    def move(self, to: int) -> None:
        self.at, name = to, self.chapter.name
        self.progress.chapter, self.progress.places[name] = name, self.chapter.screens[to].name

    def _stage(self, name: str, at: int) -> Stage:
        if name == EXAM and self.exam:
            return self.exam.stage(at)
        if (name, at) not in self.stages:
            bench = self.benches.setdefault(name, Bench(chapter(name).scenarios))
            self.stages[name, at] = Stage(chapter(name).screens[at], bench, self.lang)
        return self.stages[name, at]

    @property
    def stage(self) -> Stage:
        return self._stage(self.chapter.name, self.at)

    @property
    def task(self) -> Task | None:
        return None if self.listing or (self.exam and self.exam.report) else self.stage.task

    @property
    def following(self) -> str | None:
        return dict(pairwise(PATH)).get(self.chapter.name)

    def prepare(self) -> None:
        if self.open_task:
            self.open_task.prepare()
        if self.exam and not self.exam.report:
            self.exam.prepare(self.at)
        if self.at + 1 < len(self.chapter.screens):
            self._stage(self.chapter.name, self.at + 1)
        elif self.following:
            self._stage(self.following, 0)

    def screen(self, detail: Detail) -> Iterator[Block]:
        if self.listing:
            yield from self.contents()
            yield from self.remarks or [Text(say("learn.pick"), "quiet")]
        elif self.exam and self.exam.report:
            yield from self.exam.report[0]
            yield from self.remarks
        else:
            name = self.chapter.name
            yield Heading(say("learn.where", title=title(name), place=f"{self.at + 1}/{len(self.chapter.screens)}"), 3)
            yield from (
                self.exam.view(self.at, detail, self.remarks) if self.exam else self.stage.view(detail, self.remarks)
            )

    def contents(self) -> Iterator[Block]:
        yield Heading(say("learn.contents"), 3)
        for n, name in enumerate(PATH, 1):
            here = name == self.chapter.name
            finished = self.progress.best >= PASS if name == EXAM else name in self.progress.finished
            entry = say(f"learn.entry.n{n}", title=title(name))
            yield Text(say("learn.finished", entry=entry) if finished else entry, "note" if here else "plain")
        if self.progress.exams:
            yield Text(say("learn.best", score=f"{self.progress.best}%"), "good")

    def choices(self) -> list[tuple[str, Words]]:
        listed = PATH if self.listing and not self.page else ()
        return [*((f"go {name}", title(name)) for name in listed), *super().choices()]

    def completions(self) -> list[str]:
        return [*super().completions(), "go", *PATH]

    def commands(self) -> dict[str, Callable[[], None]]:
        if self.listing:
            return {"next": self.close_contents}
        if self.exam and self.exam.report:
            return {"next": self.turn_report, "chapters": self.chapters}
        commands: dict[str, Callable[[], None]] = {"next": self.next}
        if self.open_task and not self.exam:
            commands = {"hint": self.hint, "show": self.show, "skip": self.next}
        elif self.open_task and self.stage.screen.name not in self.progress.paper:
            commands = {"skip": self.next}
        if self.at or self.chapter.name != PATH[0]:
            commands["back"] = self.back
        return commands | {"chapters": self.chapters}

    def other(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        if self.listing or word.casefold() == "go":
            if not self.go(rest if word.casefold() == "go" else line):
                self.listing = True
                self.remark(say("learn.no_chapter"))
        elif self.exam and self.open_task and SPELLINGS.get(word.casefold(), word.casefold()) in ("hint", "show"):
            self.remark(say("learn.exam.no_help"))
        else:
            super().other(line)

    def settle(self, task: Task) -> None:
        if self.exam:
            self.exam.keep(self.at)
            self.next()
        elif task not in self.recorded and self.stage.screen.skill:
            self.recorded.add(task)
            self.progress.record(self.stage.screen.skill, task.clean)

    def next(self) -> None:
        name, progress = self.chapter.name, self.progress
        if self.at + 1 < len(self.chapter.screens):
            self.move(self.at + 1)
            return
        progress.places.pop(name)
        if name not in progress.finished:
            progress.finished.append(name)
        if self.exam:
            self.exam.hand_in()
        elif self.following:
            self.open(self.following)

    def back(self) -> None:
        if not self.at:
            self.open(PATH[PATH.index(self.chapter.name) - 1])
            self.at = len(self.chapter.screens)
        self.move(self.at - 1)

    def turn_report(self) -> None:
        assert self.exam
        self.exam.report.pop(0)
        if not self.exam.report:
            self.open(EXAM)
            self.chapters()

    def chapters(self) -> None:
        self.listing = True

    def close_contents(self) -> None:
        self.listing = False
