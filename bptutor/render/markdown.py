"""Documents as GitHub's Markdown. Rules are typeset; arithmetic is plain text, which a cell can wrap."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from bptutor.document.blocks import Block, Chart, Document, Heading, Picture, Regions, Rule, Table, Text, Working
from bptutor.document.notation import TEXT
from bptutor.messages import Words, direction, parts, say
from bptutor.render.tex import TeX
from bptutor.scenario.names import is_right_to_left

MOST_UNITS = 6  # of a layer, in the picture
MOST_LABELS = 12  # with more, Mermaid puts weights where wires cross


def escape(text: str) -> str:
    # An underscore inside a word starts no emphasis.
    return re.sub(r"[\\`*\[\]<|#~&$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.splitlines()))


class Markdown:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.right_to_left = direction(lang) == "rtl"

    def words(self, words: Words) -> str:
        runs = parts(words, self.lang)
        if len(runs) == 1 or not any(is_right_to_left(run) for run, _ in runs):
            return "".join(escape(run) for run, _ in runs)
        # GitHub drops <bdi>, and keeps a span's direction.
        return "".join(
            f'<span dir="{"rtl" if is_right_to_left(run) else "ltr"}">{escape(run)}</span>' if value else escape(run)
            for run, value in runs
        )

    def prose(self, text: str) -> str:
        return f'<div dir="rtl">\n\n{text}\n\n</div>' if self.right_to_left else text

    def block(self, block: Block) -> str:
        match block:
            case Heading():
                number = f"{block.number}. " if block.number else ""
                return self.prose(f"{'#' * block.level} {number}{self.words(block.words)}")
            case Text():
                text = re.sub(r"^(\d*)([-+=.)](?=\s|$)|>)", r"\1\\\2", self.words(block.words))
                return self.prose("> " * (block.tone == "note") + text)
            case Rule():
                tex = TeX()
                return "\n\n".join(f"```math\n{' = '.join(map(tex.write, sides))}\n```" for sides in block.equations)
            case Working():
                rows = (
                    [
                        escape(line.label),
                        escape(TEXT.write(line.arithmetic)) if line.arithmetic else "",
                        f"**{line.result}**" if line.result else "",
                    ]
                    for line in block.lines
                )
                return self.table([say(f"column.{key}") for key in ("quantity", "working", "result")], rows, [2])
            case Table():
                return self.table(block.header, ([*map(self.words, row)] for row in block.rows), block.numeric)
            case Picture():
                return "\n".join(["```mermaid", *mermaid(block), "```"])
        if not isinstance(block, Chart | Regions):
            return ""
        from base64 import b64encode

        from bptutor.render.charts import chart_svg

        return f"![](data:image/svg+xml;base64,{b64encode(chart_svg(block, self.lang).encode()).decode()})"

    def table(self, header: Sequence[Words], rows: Iterable[list[str]], numeric: Sequence[int]) -> str:
        rule = ["---:" if column in numeric else "---" for column in range(len(header))]
        table = "\n".join(f"| {' | '.join(row)} |" for row in ([*map(self.words, header)], rule, *rows))
        # GitHub would guess a table's direction from its first letter.
        return f'<div dir="ltr">\n\n{table}\n\n</div>' if self.right_to_left else table


def mermaid(picture: Picture) -> Iterator[str]:
    def label(text: str) -> str:
        return '"' + re.sub(r"[^A-Za-z0-9. ]", lambda match: f"#{ord(match[0])};", text) + '"'

    columns = [picture.window(layer, MOST_UNITS) for layer in range(len(picture.units))]
    links = [(i, j) for left, right in pairwise(columns) for i in left for j in right if (i, j) in picture.weights]
    node = {unit: unit.replace(".", "_") for column in columns for unit in column}
    yield "flowchart LR"
    yield from (f"  {node[unit]}(({label(picture.labels[unit])}))" for column in columns for unit in column if unit)
    for i, j in links:
        weight = f"|{label(picture.weights[i, j])}|" if len(links) <= MOST_LABELS else ""
        yield f"  {node[i]} -->{weight} {node[j]}"


def markdown(document: Document, lang: str) -> Iterator[str]:
    writer = Markdown(lang)
    yield writer.block(Heading(document.title, 1)) + "\n"
    yield from (f"\n{writer.block(block)}\n" for block in document.blocks)
