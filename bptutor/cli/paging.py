"""More rows than a screen holds, a screenful at a time."""

import sys
from collections.abc import Iterable

from bptutor.document.blocks import Block, Text
from bptutor.messages import say
from bptutor.render.terminal import Terminal
from bptutor.render.terminal.cells import Row


def is_live(screen: Terminal) -> bool:
    """Whether somebody is there, to read a screen and to type."""
    typed = sys.stdin is not None and sys.stdin.isatty()  # it is None when it is closed
    return typed and sys.stdout.isatty() and not screen.console.is_dumb_terminal


def first_page(screen: Terminal, rows: list[Row], closes: bool = True) -> tuple[list[Row], list[Row]]:
    """What fits above a prompt, with a line to say that there is more; and the rest."""
    height = screen.console.height - 1
    if len(rows) <= height:
        return rows, []
    more = list(screen.rows(Text(say("step.keys.more" if closes else "step.keys.rest"), "quiet")))
    room = max(height - len(more) - 1, 1)
    # At a gap between blocks, but not under a heading's stroke, if that leaves the page half full.
    gaps = (n for n in range(room, room // 2, -1) if not rows[n] and not _is_stroke(rows[n - 1]))
    cut = next(gaps, room)
    return [*rows[:cut], [], *more], rows[cut:] if rows[cut] else rows[cut + 1 :]


def _is_stroke(row: Row) -> bool:
    return len({character for text, _ in row for character in text}) == 1


def show_in_pages(screen: Terminal, blocks: Iterable[Block]) -> None:
    rows = list(screen.laid_out(blocks))
    while rows:
        page, rows = first_page(screen, rows) if is_live(screen) else (rows, [])
        screen.print(page)
        if rows and sys.stdin.buffer.readline(100) not in (b"\n", b"\r\n"):
            return
