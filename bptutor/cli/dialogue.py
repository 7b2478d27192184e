"""The input and output of `step`: screens, typed lines and the saved sheet."""

import os
import sys
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bptutor.errors import InputError
from bptutor.files import write_text
from bptutor.messages import say
from bptutor.reading.decoding import read_text
from bptutor.render.terminal import Terminal
from bptutor.tutor.saved import HEADER
from bptutor.tutor.tutor import Tutor
from bptutor.tutor.walk import ROOMS

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

LONGEST_LINE = 5_000


class Dialogue:
    def __init__(self, tutor: Tutor, screen: Terminal) -> None:
        self.tutor, self.screen = tutor, screen
        typed = sys.stdin is not None and sys.stdin.isatty()  # it is None when it is closed
        self.live = typed and sys.stdout.isatty() and not screen.console.is_dumb_terminal
        self.own_sheet: Path | None = None  # the one file that saving may replace
        screen.picture_height = 5

    def resume(self, path: Path) -> None:
        text = read_text(path)
        self.tutor.resume(text, str(path))
        # Saving rewrites the file, so one with any line of the learner's own is left alone.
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
        score = tutor.quiz.score() if tutor.quiz and tutor.walk.here else ()
        self.screen.show_blocks([*score, *tutor.remarks], after_text=False)

    def draw(self) -> None:
        screen = self.screen
        height = screen.console.height - 1 if self.live else sys.maxsize
        for room in ROOMS:
            rows = list(screen.laid_out(self.tutor.view(room)))
            if len(rows) <= height or self.tutor.page:
                break
        while len(rows) > height and [] in rows:  # then the blank lines go
            rows.remove([])
        with screen.console:  # in one write, so that nothing flickers
            if self.live:
                screen.console.clear()
            screen.print(rows if self.live else [[], *rows])

    def read(self) -> str:
        prompt = self.screen.voice.fit(self.tutor.prompt)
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
        files = tutor.walk.trace.scenario.files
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
