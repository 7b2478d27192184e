"""A walk, a quiz, the course or the drill, with buttons for the lines that a terminal's user would type."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Protocol

from bptutor.document.blocks import Block, Circuit, Picture, Text
from bptutor.messages import Phrase, Words, say
from bptutor.site.app.markup import Screen, tag
from bptutor.tutor.tutor import Tutor
from bptutor.tutor.walk import ROOMS, Room

Choices = Sequence[tuple[str, Words]]


class Teacher(Protocol):
    @property
    def asking(self) -> bool: ...
    @property
    def prompt(self) -> str: ...
    @property
    def done(self) -> bool: ...
    def view(self, room: Room) -> Iterable[Block]: ...
    def handle(self, line: str) -> None: ...


def tutor_choices(tutor: Tutor) -> Choices:
    if tutor.asking:
        lines = ["hint", "show", "why", "back", "skip"]
    elif tutor.walk.here:
        lines = ["next", "back", "why", "skip"]
    else:
        lines = ["next"] if tutor.walk.at < 0 else ["back", "again"]
    if tutor.offer:
        lines.insert(0, "yes")
    lines += ["givens", "save"] if tutor.quiz else ["givens"]
    return [(line, say(f"site.lines.{line}")) for line in lines]


def _lists_keys(block: Block) -> bool:
    return isinstance(block, Text) and isinstance(block.words, Phrase) and ".keys" in block.words.key


def dialogue(screen: Screen, teacher: Teacher, choices: Choices) -> str:
    blocks = [block for block in teacher.view(ROOMS[0]) if not _lists_keys(block)]
    pictures = [block for block in blocks if isinstance(block, Picture | Circuit)][:1]
    told = screen.blocks(block for block in blocks if not any(block is picture for picture in pictures))
    prompt = teacher.prompt.strip()
    form = tag(
        "form",
        tag("label", escape(prompt), for_="line", aria_hidden="true"),
        screen.field(
            "line",
            name="line",
            aria_label=f"{screen.plain('answer')}: {prompt}" if teacher.asking else screen.plain("command"),
            placeholder=screen.plain("answer" if teacher.asking else "command"),
            enterkeyhint="send",
        ),
        tag("button", screen.say("send" if teacher.asking else "enter"), class_="primary" if teacher.asking else None),
        data_do="line",
        class_="asking" if teacher.asking else None,
        dir="ltr",
    )
    buttons = [
        screen.button(words, "line", line, class_="primary" if n == 0 and not teacher.asking else None)
        for n, (line, words) in enumerate(choices)
    ]
    talk = tag(
        "div",
        tag("div", told, id="told", aria_live="polite"),
        tag("div", form, tag("div", *buttons, class_="buttons"), class_="controls"),
        class_="card talk",
    )
    return tag("div", talk, *(tag("div", screen.block(each), class_="card side") for each in pictures), class_="dialogue")
