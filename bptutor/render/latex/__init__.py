"""Documents as LaTeX. English compiles with any engine; a right-to-left language needs XeLaTeX."""

import math
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from bptutor.document.blocks import Block, Document, Heading, Line, Picture, Rule, Table, Text, Working
from bptutor.engine.formula import Const, Expr, Symbol
from bptutor.messages import Words, direction, parts, spell
from bptutor.render.layout.network import RADIUS, diagram
from bptutor.render.tex import TeX, math_character
from bptutor.scenario.names import is_right_to_left

_TEXT = {c: f"\\{c}" for c in "_#$%&{}"} | {c: f"{{{c}}}" for c in "[]*`'\"-,"}  # braced: no option, no ligature
_TEXT |= {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "|": r"\textbar{}"}
_TEXT |= {"<": r"\textless{}", ">": r"\textgreater{}", "–": "--", "—": "---", "‘": "`", "’": "'", "“": "``", "”": "''"}
_ARABIC = "\u0600-\u08ff\ufb50-\ufdff\ufe70-\ufefc\u200c\u200d"
_HEADINGS = {1: r"{0pt}{\LARGE}", 2: r"{16pt}{\Large\color{accent}}", 3: r"{9pt}{}"}
_TONES = {"quiet": r"\small ", "note": r"\leftskip=1em\rightskip=1em\slshape "}
TABLE_ROWS = 20  # that are kept on one page
LINE_CHARACTERS = 76  # that a table may take across the page


def escape(text: str) -> str:
    def character(c: str) -> str:
        if c in _TEXT or c.isascii() or ("À" <= c <= "ÿ" and c.isalpha()):
            return _TEXT.get(c, c)
        return f"${symbol}$" if (symbol := math_character(c)) else rf"\foreign{{{c}}}{{[U+{ord(c):04X}]}}"

    return "".join(map(character, " ".join(text.splitlines())))


def right_to_left(text: str) -> str:
    """Right-to-left prose, with each stretch of other letters or digits in it kept in its own order."""
    stretch = re.compile(rf"((?:--)?[^\W{_ARABIC}](?:[^{_ARABIC}()]*[^\W{_ARABIC}])?|[٠-٩۰-۹][٠-٩۰-۹٫.]*)")
    pieces = []
    for n, piece in enumerate(stretch.split(text)):
        kept = "".join(c if re.match(f"[{_ARABIC}«»]", c) else escape(c) for c in piece)
        if n % 2:
            pieces.append(rf"\beginL {kept}\endL{{}}" if is_right_to_left(piece) else rf"\ltr{{{kept}}}")
        else:
            pieces.append(kept)
    return "".join(pieces)


class Math(TeX):
    def foreign(self, character: str) -> str:
        return rf"\text{{{escape(character)}}}"

    def breakable(self, formula: Expr) -> str:
        return "\\allowbreak\n".join(self.terms(formula))


class LaTeX:
    def __init__(self, lang: str) -> None:
        self.lang, self.right_to_left, self.math = lang, direction(lang) == "rtl", Math()

    def words(self, words: Words) -> str:
        def run(text: str, is_value: bool) -> str:
            if self.right_to_left and not is_value:
                return right_to_left(text)
            if is_right_to_left(text):
                return rf"\rtl{{{right_to_left(text)}}}{{{escape(re.sub(f'[{_ARABIC}]', '?', text))}}}"
            return rf"\ltr{{{escape(text)}}}" if self.right_to_left else escape(text)

        return "".join(run(*part) for part in parts(words, self.lang))

    def paragraph(self, text: str) -> str:
        return rf"\noindent\beginR\arabicfont {text}" if self.right_to_left else text

    def block(self, block: Block) -> str:
        match block:
            case Heading():
                number = rf"{block.number}\quad " if block.number else ""
                text = self.paragraph(number + self.words(block.words))
                return r"\clearpage" * block.new_page + rf"\heading{_HEADINGS[block.level]}{{{text}}}"
            case Text():
                return rf"{{{_TONES.get(block.tone, '')}{self.paragraph(self.words(block.words))}\par}}"
            case Rule():
                equations = (" = ".join(map(self.math.breakable, sides)) for sides in block.equations)
                return "\n".join(rf"\general{{{equation}}}" for equation in equations)
            case Working():
                widest = self.math.write(Symbol(max((line.label for line in block.lines), key=len)))
                return "\n".join([rf"\settowidth\labelroom{{${widest}$\,}}", *map(self.line, block.lines)])
            case Table():
                return "\n".join(self.table(block))
            case Picture():
                return "\n".join(self.picture(block))
        raise NotImplementedError("training reports are not written as LaTeX")

    def line(self, line: Line) -> str:
        label = self.math.write(Symbol(line.label))
        if not line.result:
            return rf"\row{{{label}}}{{{{}}=\rule{{0pt}}{{15pt}}}}{{}}"
        arithmetic = "{}= " + self.math.breakable(line.arithmetic) if line.arithmetic else ""
        result = self.math.write(Const(0, line.result.replace("−", "-")))
        return rf"\row{{{label}}}{{{arithmetic}}}{{\boldmath${{}}= {result}$}}"

    def cell(self, words: Words) -> str:
        if isinstance(words, str) and not is_right_to_left(words):
            return escape(words)
        return rf"\rtl{{{self.words(words)}}}{{}}" if self.right_to_left else self.words(words)

    def table(self, table: Table) -> Iterator[str]:
        grid = [table.header, *table.rows]
        side = r"\hfill" if self.right_to_left else r"\quad"
        widths = [
            min(max(len(spell(cell, self.lang)) for cell in column), 26) + 2 for column in zip(*grid, strict=True)
        ]
        for band in table.bands(widths, LINE_CHARACTERS):
            wrapped = r">{\raggedright\arraybackslash}p{12em}"
            columns = "".join("r" if c in table.numeric else wrapped if widths[c] == 28 else "l" for c in band)
            header, *rows = (" & ".join(self.cell(row[c]) for c in band) + r" \\" for row in grid)
            # Not longtable: until a second run, it leaves headings over the wrong columns.
            for start in range(0, len(rows), TABLE_ROWS):
                yield rf"\par\smallskip\noindent{side}\begin{{tabular}}{{{columns}}}"
                yield from (header + r" \hline", *rows[start : start + TABLE_ROWS], r"\end{tabular}\par\smallskip")

    def picture(self, picture: Picture) -> Iterator[str]:
        d = diagram(picture)

        def at(point: tuple[float, float]) -> str:
            return f"({point[0]:g},{d.height - point[1]:g})"

        def put(point: tuple[float, float], text: str) -> str:
            return rf"\put{at(point)}{{\makebox(0,0){{\colorbox{{white}}{{{text}}}}}}}"

        scale = min(0.65, 450 / d.width, 380 / d.height)
        yield rf"\begin{{center}}\scalebox{{{scale / 0.65:.3f}}}{{%"
        yield r"\setlength\unitlength{0.65pt}\fboxsep=1pt\scriptsize"
        yield rf"\begin{{picture}}({d.width},{d.height})\color{{soft}}%"
        # LaTeX's own \line has few slopes, so a wire is a turned rule.
        for wire in d.wires:
            run = complex(wire.end[0] - wire.start[0], wire.start[1] - wire.end[1])
            turn = f"{math.degrees(math.atan2(run.imag, run.real)):.2f}"
            yield rf"\put{at(wire.start)}{{\rotatebox{{{turn}}}{{\rule{{{abs(run):.1f}\unitlength}}{{0.4pt}}}}}}%"
        yield r"\color{black}%"
        yield from (put(wire.label_at, escape(wire.label)) + "%" for wire in d.wires if wire.has_room)
        for unit, (x, y) in d.units.items():
            yield put((x, y), escape(picture.labels[unit])) + rf"\put{at((x, y))}{{\circle{{{2 * RADIUS}}}}}%"
            if (unit,) in picture.weights:
                yield put((x, y + RADIUS + 10), escape(f"b = {picture.weights[unit,]}")) + "%"
        yield from (put(point, r"$\vdots$") + "%" for point in d.gaps)
        yield from (put(point, escape(caption)) + "%" for caption, point in d.captions)
        yield r"\end{picture}}\end{center}"


def latex(document: Document, lang: str) -> Iterator[str]:
    writer = LaTeX(lang)
    yield "% !TEX program = xelatex\n" * writer.right_to_left + (Path(__file__).parent / "preamble.tex").read_text(
        "utf-8"
    )
    yield "\\RequireXeTeX\n\\linespread{1.2}\n" * writer.right_to_left + "\\begin{document}\n"
    yield from (writer.block(block) + "\n\n" for block in chain([Heading(document.title, 1)], document.blocks))
    yield "\\end{document}\n"
