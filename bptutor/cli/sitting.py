"""The screens and typed lines of `learn` and `drill`, with progress saved after each."""

from concurrent.futures import ThreadPoolExecutor
from typing import cast

from bptutor.cli.dialogue import Dialogue
from bptutor.cli.progress_file import ProgressFile
from bptutor.course.sitting import Sitting
from bptutor.document.blocks import Text
from bptutor.messages import say
from bptutor.render.terminal import Terminal
from bptutor.tutor.tutor import Tutor


def sit(sitting: Sitting, file: ProgressFile, screen: Terminal, command: str) -> None:
    dialogue = Dialogue(cast(Tutor, sitting), screen)  # drawing and reading need only the protocol that they share
    with ThreadPoolExecutor(1) as idle:
        while not sitting.done:
            _report(file, sitting)
            try:
                dialogue.draw()
                ahead = idle.submit(sitting.prepare)
                line = dialogue.read()
                ahead.result()
            except (EOFError, KeyboardInterrupt):
                break
            sitting.handle(line)
            file.save()
    file.save()
    parting = [say("learn.kept", command=command)] if file.up_to_date else file.news
    screen.show_blocks([Text(words, "quiet") for words in parting], after_text=False)


def _report(file: ProgressFile, sitting: Sitting) -> None:
    """On a page of its own, so that it is read, and the lesson's screen still fits."""
    if file.news:
        sitting.page = [Text(news, "bad") for news in file.news]
        file.news = []
