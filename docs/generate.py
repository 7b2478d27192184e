"""Writes the files of the manual that are made from the code."""

import io
import json
from itertools import dropwhile
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI

import bptutor
from bptutor.document.blocks import Heading
from bptutor.lesson.lesson import lesson
from bptutor.lesson.view import View
from bptutor.render.terminal import Terminal
from bptutor.scenario.keys import json_schema

# rich's own template fetches a font.
FRAME = """<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{ font: {char_height}px "DejaVu Sans Mono", Menlo, Consolas, monospace; }}
.{unique_id}-title {{ font: bold 18px sans-serif; }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})" class="{unique_id}-matrix">{matrix}</g>
</svg>
"""


def picture() -> str:
    console = Console(record=True, width=80, file=io.StringIO(), legacy_windows=False)
    screen = Terminal(console)
    blocks = lesson(bptutor.trace("arabic_example"), 4, View("output_deltas")).blocks
    screen.print(
        screen.laid_out(dropwhile(lambda block: not (isinstance(block, Heading) and block.level == 3), blocks))
    )
    title = "bptutor run arabic_example --step output_deltas"
    return console.export_svg(title=title, theme=MONOKAI, code_format=FRAME, unique_id="lesson")


def schema() -> str:
    return json.dumps(json_schema(), indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    for name, make in (("lesson.svg", picture), ("scenario.schema.json", schema)):
        Path(__file__).with_name(name).write_text(make(), "utf-8")
