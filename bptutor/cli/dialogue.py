"""The input and output of `step`: screens, typed lines and the saved sheet."""

import os
import sys
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bptutor.cli.paging import first_page, is_live
from bptutor.errors import InputError
from bptutor.files import write_text
from bptutor.messages import say
from bptutor.render.terminal import Terminal
from bptutor.render.terminal.cells import Row
from bptutor.tutor.saved import HEADER
from bptutor.tutor.session import Session
from bptutor.tutor.walk import LEVELS_OF_DETAIL

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

LONGEST_LINE = 5_000
PICTURE_ROWS = 5  # where a picture shares the screen with a question


class Dialogue:
    def __init__(self, tutor: Session, screen: Terminal) -> None:
        self.tutor, self.screen = tutor, screen
        self.live = is_live(screen)
        self.unread: list[Row] = []  # of a view that is longer than the screen
        self.own_sheet: Path | None = None  # the one file that saving may replace

    def adopt(self, path: Path, text: str) -> None:
        """After resuming from a file. Saving rewrites it, so one with any line of the learner's own is left alone."""
        lines = {line for line in text.splitlines() if line.strip() and not line.startswith("# at:")}
        self.own_sheet = path if HEADER in lines and lines <= set(self.tutor.sheet().splitlines()) else None

    def run(self) -> None:
        tutor, warned = self.tutor, False
        while True:
            tutor.done = False
            try:
                self.draw()
                tutor.handle(self.read())
            except (EOFError, KeyboardInterrupt):
                tutor.done, tutor.remarks = True, []
                warned = warned or not self.live  # nobody is left to ask
            if tutor.saving is not None:
                self.save(tutor.saving)
            if not tutor.done:
                warned = False
                continue
            if tutor.unsaved and self.own_sheet:
                self.save("")
            if warned or not tutor.unsaved:
                break
            warned = True
            tutor.remark(say("step.unsaved"), "note")
        self.screen.show_blocks([*tutor.parting(), *tutor.remarks], after_text=False)

    def fitted(self) -> list[Row]:
        screen = self.screen
        screen.picture_height = None if self.tutor.page else PICTURE_ROWS  # a page may run on, so its picture is whole
        height = screen.console.height - 1 if self.live else sys.maxsize
        for detail in LEVELS_OF_DETAIL:
            rows = list(screen.laid_out(self.tutor.view(detail)))
            if len(rows) <= height or self.tutor.page:
                break
        if len(rows) - rows.count([]) <= height:  # then the blank lines go, if that is enough
            while len(rows) > height:
                rows.remove([])
        return rows

    def draw(self) -> None:
        self._draw_page(self.fitted())

    def _draw_page(self, rows: list[Row]) -> None:
        rows, self.unread = first_page(self.screen, rows, bool(self.tutor.page)) if self.live else (rows, [])
        with self.screen.console:  # in one write, so that nothing flickers
            if self.live:
                self.screen.console.clear()
            self.screen.print(rows if self.live else [[], *rows])

    def read(self) -> str:
        """The next line for the tutor. While there is more to see, Enter turns the page and q closes it."""
        while self.unread:
            line = self._read_line("> ")
            if not line.strip():
                self._draw_page(self.unread)
            elif line.strip().casefold() == "q" and self.tutor.page:
                self.tutor.page = []
                self.draw()
            else:
                return line
        return self._read_line(self.tutor.prompt)

    def _read_line(self, prompt: str) -> str:
        prompt = self.screen.voice.fit(prompt)
        if self.live:
            return self.prompts.prompt(prompt)[:LONGEST_LINE]
        print(prompt, end="", flush=True)
        line = ""
        with suppress(OSError):  # as under nohup, where the input cannot be read
            line = sys.stdin.buffer.readline(LONGEST_LINE).decode("utf-8-sig", "replace") if sys.stdin else ""
        print(self.screen.voice.fit("".join(filter(str.isprintable, line))))
        if not line:
            raise EOFError
        return line

    @cached_property
    def prompts(self) -> "PromptSession[str]":
        """Made after the first screen is up, as importing it takes a while."""
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import WordCompleter
        from prompt_toolkit.filters import Condition
        from prompt_toolkit.key_binding import KeyBindings
        from prompt_toolkit.shortcuts import CompleteStyle

        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")  # a terminal that does not answer would stall each line
        keys = KeyBindings()

        @keys.add("c-c", filter=Condition(lambda: bool(prompts.default_buffer.text)))
        def clear_line(event: Any) -> None:
            event.current_buffer.reset()

        prompts: PromptSession[str] = PromptSession(
            completer=WordCompleter(self.tutor.completions, ignore_case=True, WORD=True),
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            key_bindings=keys,
        )
        return prompts

    def save(self, typed: str) -> None:
        tutor = self.tutor
        files = tutor.trace.scenario.files
        stem = files[0].stem if files else "bptutor"
        fresh = (Path(f"{stem}-work{n if n > 1 else ''}.yaml") for n in count(1))
        path = Path(os.path.expanduser(typed.strip("\"'"))) if typed else self.own_sheet  # noqa: PTH111
        path = path or next(path for path in fresh if not path.exists())
        tutor.saving = None
        try:
            if os.path.lexists(path) and not (self.own_sheet and path.resolve() == self.own_sheet.resolve()):
                tutor.remark(say("step.exists", file=path), "note")
                return
            write_text(path, tutor.sheet(), files)
        except InputError as error:
            tutor.remark(say("step.problem", problem=error), "note")
            return
        self.own_sheet, tutor.unsaved = path, False
        tutor.remark(say("step.saved", option=f'--resume "{path}"' if " " in str(path) else f"--resume {path}"), "good")
