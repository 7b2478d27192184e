"""A walk, a quiz, the course or the drill, with buttons for the lines that a terminal's user would type."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import Protocol

from bptutor.document.blocks import Block, Circuit, Picture, Text
from bptutor.messages import Phrase, Words, say
from bptutor.site.app.markup import Screen, tag
from bptutor.tutor.tutor import Tutor
from bptutor.tutor.walk import LEVELS_OF_DETAIL, Detail

Choices = Sequence[tuple[str, Words]]
# By the start of their keys: sentences on what to type, which buttons replace, and those that are each a choice.
KEYS = re.compile(r"\w+\.keys|learn\.pick|step\.beginner")
LISTED = re.compile(r"learn\.(option|entry|finished)\b")


class Teacher(Protocol):
    @property
    def asking(self) -> bool: ...
    @property
    def prompt(self) -> str: ...
    def view(self, detail: Detail) -> Iterable[Block]: ...


def tutor_choices(tutor: Tutor) -> Choices:
    if tutor.page:
        return [("close", say("page.close"))]
    if tutor.asking:
        lines = ["hint", "show", "why", "back", "skip"]
    elif tutor.walk.here:
        lines = ["next", "back", "why", "skip"]
    else:
        lines = ["next"] if tutor.walk.at < 0 else ["back"]
    if tutor.offer:
        lines.insert(0, "yes")
    lines += ["givens", "save"] if tutor.quiz else ["givens"]
    if tutor.walk.at > 0:
        lines.append("again")
    return [(line, say(f"site.lines.{line}")) for line in lines]


def _says(block: Block, keys: re.Pattern[str]) -> bool:
    return isinstance(block, Text) and isinstance(block.words, Phrase) and bool(keys.match(block.words.key))


def dialogue(screen: Screen, teacher: Teacher, choices: Choices) -> str:
    remaining = list(choices)
    told: list[str] = []
    side: list[str] = []
    for block in teacher.view(LEVELS_OF_DETAIL[0]):
        if isinstance(block, Text) and _says(block, LISTED) and remaining:
            line, _ = remaining.pop(0)
            told.append(screen.button(block.words, "line", line, class_=f"option {block.tone}"))
        elif isinstance(block, Picture | Circuit) and not side:
            side.append(tag("div", screen.block(block), class_="card side", tabindex=0))
        elif not _says(block, KEYS):
            told.append(screen.block(block))
    buttons = [
        screen.button(words, "line", line, class_="primary" if line in ("next", "more", "yes", "close") else None)
        for line, words in remaining
    ]
    talk = tag(
        "div",
        tag("div", *told, id="told", tabindex=-1, aria_live="polite"),
        tag("div", *_controls(screen, teacher, tag("div", *buttons, class_="buttons")), class_="controls"),
        class_="card talk",
    )
    return tag("div", talk, *side, class_="dialogue")


def _controls(screen: Screen, teacher: Teacher, buttons: str) -> list[str]:
    """The field is there for commands too, and then comes second."""
    if not teacher.asking:
        field = screen.field("line", aria_label=screen.plain("command"), placeholder=screen.plain("command"))
        return [buttons, tag("form", field, tag("button", screen.say("enter")), data_do="line", dir="ltr")]
    label = tag("label", escape(teacher.prompt.strip()), for_="line")
    field = screen.field("line", placeholder=screen.plain("answer"), enterkeyhint="send")
    send = tag("button", screen.say("send"), class_="primary")
    return [tag("form", label, field, send, data_do="line", class_="asking", dir="ltr"), buttons]
