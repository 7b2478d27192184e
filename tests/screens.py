"""A tutor's screens, as an 80×24 terminal would have them."""

import io

from rich.console import Console
from support import prose

from bptutor.cli.dialogue import Dialogue
from bptutor.render.terminal import Terminal


def rows(session, lang="en"):
    dialogue = Dialogue(session, Terminal(Console(file=io.StringIO(), width=80, height=24), lang))
    dialogue.live = True
    return ["".join(text for text, _ in row).rstrip() for row in dialogue.fitted()]


def screen(session, *lines):
    for line in lines:
        session.handle(line)
    return prose(" ".join(rows(session)))
