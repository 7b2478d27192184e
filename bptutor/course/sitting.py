"""What `learn` and `drill` share: the tutor's protocol, and the commands of an open question."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator

from bptutor.course.progress import Progress
from bptutor.course.tasks import Choice, Task
from bptutor.document.blocks import Block, Table, Text, Tone
from bptutor.errors import InputError
from bptutor.messages import Words, say
from bptutor.reading.text import visible
from bptutor.tutor.walk import Detail

EXAMPLE = "0.25, 3*(-2), 1/(1+exp(-2))"
SHORT = {
    "next": "Enter", "hint": "h", "back": "b", "skip": "s", "chapters": "c", "more": "m", "help": "?", "quit": "q",
}  # fmt: skip
SPELLINGS = {key: command for command, key in SHORT.items()}
SPELLINGS |= {"": "next", "n": "next", "why": "hint", "answer": "show", "menu": "chapters", "؟": "help", "exit": "quit"}


class Sitting(ABC):
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.page: list[Block] = []  # shown in place of the screen, until the next line
        self.remarks: list[Block] = []
        self.done = False

    @property
    @abstractmethod
    def task(self) -> Task | None: ...

    @abstractmethod
    def screen(self, detail: Detail) -> Iterator[Block]:
        """With the remarks in their place."""

    @abstractmethod
    def commands(self) -> dict[str, Callable[[], None]]:
        """Those that make sense now, beside help and quit."""

    @abstractmethod
    def settle(self, task: Task) -> None:
        """Record a task that has just been answered, or has just gone wrong."""

    @abstractmethod
    def prepare(self) -> None:
        """Work out the next screen while the learner reads this one. Calling it is optional."""

    @property
    def open_task(self) -> Task | None:
        return self.task if self.task and not self.task.settled and not self.page else None

    @property
    def asking(self) -> bool:
        return bool(self.open_task) and not isinstance(self.open_task, Choice)

    @property
    def prompt(self) -> str:
        return self.open_task.prompt if self.open_task else "> "

    def offered(self) -> list[str]:
        return ["next"] if self.page else list(self.commands())

    def view(self, detail: Detail) -> Iterator[Block]:
        yield from self.page or self.screen(detail)
        keys: Words = say("learn.key.quit")
        for command in reversed([*self.offered(), "help"]):
            keys = say("learn.keys", first=say(f"learn.key.{command}"), rest=keys)
        yield Text(keys, "quiet")

    def choices(self) -> list[tuple[str, Words]]:
        options = self.open_task.options() if self.open_task else []
        return [*options, *((command, say(f"learn.button.{command}")) for command in self.offered())]

    def completions(self) -> list[str]:
        return [*self.commands(), "help", "quit"]

    def remark(self, words: Words, tone: Tone = "note") -> None:
        self.remarks.append(Text(words, tone))

    def handle(self, line: str) -> None:
        line = " ".join(visible(line).split())
        command = SPELLINGS.get(line.casefold(), line.casefold())
        paged, self.page, self.remarks = bool(self.page), [], []
        commands = self.commands() | {"help": self.help, "quit": self.quit}
        if paged and command in ("next", "back"):
            return
        if command in commands:
            commands[command]()
        elif command == "next" and self.open_task:
            self.remark(say("learn.waiting" if self.asking else "learn.waiting_choice"))
        else:
            self.other(line)

    def other(self, line: str) -> None:
        if not (task := self.open_task) or (self.asking and not re.search(r"\d", line)):
            self.remark(say("learn.waiting" if task else "learn.unknown"))
            return
        try:
            self.remarks = task.answer(line)
        except InputError:
            self.remark(say("learn.unreadable", example=EXAMPLE))
        self._changed(task)

    def _changed(self, task: Task) -> None:
        if task.settled or not task.clean:
            self.settle(task)

    def hint(self) -> None:
        assert self.task
        self.remarks = self.task.hint()
        self._changed(self.task)

    def show(self) -> None:
        assert self.task
        self.task.give_up()
        self._changed(self.task)

    def help(self) -> None:
        rows: list[list[Words]] = [[EXAMPLE, say("learn.help.answer")]]
        for command in (*self.commands(), "quit"):
            usage = f"{SHORT[command]}, {command}" if command in SHORT else command
            rows.append([usage, say(f"learn.help.{command}")])
        self.page = [Table([say("column.type"), say("column.effect")], rows)]

    def quit(self) -> None:
        self.done = True
