"""Documents as one web page that needs nothing else. It is whole without its script."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from bptutor.document.blocks import Block, Chart, Document, Heading, Line, Picture, Regions, Rule, Table, Text, Working
from bptutor.document.notation import Operand
from bptutor.engine.formula import Expr, Op, Symbol
from bptutor.messages import Words, direction, parts, say, spell
from bptutor.render.charts import chart_svg
from bptutor.render.html.network import network_svg
from bptutor.render.mathml import MathML, word
from bptutor.scenario.names import is_right_to_left

ASSETS = Path(__file__).parent
MATH = MathML()


class Page:
    def __init__(self, lang: str) -> None:
        self.lang, self.direction = lang, direction(lang)
        self.has_steps = False

    def words(self, words: Words) -> str:
        def isolated(run: str) -> str:
            if is_right_to_left(run):
                return f'<bdi dir="rtl">{escape(run)}</bdi>'
            return f'<bdi dir="ltr">{escape(run)}</bdi>' if self.direction == "rtl" else escape(run)

        return "".join(isolated(run) if value else escape(run) for run, value in parts(words, self.lang))

    def block(self, block: Block) -> str:
        match block:
            case Heading():
                number = f'<span class="number">{block.number}</span> ' if block.number else ""
                sheet = ' class="new-page"' * block.new_page
                return f"<h{block.level}{sheet}>{number}{self.words(block.words)}</h{block.level}>"
            case Text():
                return f'<p class="{block.tone}">{self.words(block.words)}</p>'
            case Rule():
                equals = '<math><mo form="infix">=</mo></math>'
                return "".join(
                    f'<div class="rule" dir="ltr">{equals.join(map(MATH.inline, sides))}</div>'
                    for sides in block.equations
                )
            case Working():
                return '<div class="working" dir="ltr">\n' + "".join(map(self.line, block.lines)) + "</div>"
            case Table():
                return self.table(block)
            case Picture():
                drawing = "".join(network_svg(block, spell(say("page.network"), self.lang)))
                return f'<figure class="network" dir="ltr">{drawing}</figure>'
            case Chart() | Regions():
                return f'<figure dir="ltr">{chart_svg(block, self.lang)}</figure>'
        return ""

    def line(self, line: Line) -> str:
        label = f'<span class="name"><math>{word(line.label)}</math></span>'
        if not line.result:
            return f'<div class="row blank">{label}<span class="sum"></span></div>\n'
        arithmetic = f'<span class="sum">{MATH.inline(line.arithmetic) if line.arithmetic else ""}</span>'
        result = f"<math><mn>{escape(line.result)}</mn></math>"
        if not line.name:
            return f'<div class="row">{label}{arithmetic}<span class="result">{result}</span></div>\n'
        self.has_steps = True
        symbols = MATH.inline(_in_symbols(line.arithmetic)) if line.arithmetic else ""
        return (
            f'<div class="row" data-row="{escape(line.name)}" data-units="{" ".join(line.focus.units)}"'
            f'{" data-backward" * line.focus.backward}>{label}<span class="symbols" hidden>{symbols}</span>'
            f'{arithmetic}<span class="result" data-q="{escape(line.name)}">{result}</span></div>\n'
        )

    def table(self, table: Table) -> str:
        def row(cells: Sequence[Words], tag: str, tone: str) -> str:
            kinds = (' class="n"' * (column in table.numeric) for column in range(len(cells)))
            inner = "".join(f"<{tag}{kind}>{self.cell(cell)}</{tag}>" for cell, kind in zip(cells, kinds, strict=True))
            return f'<tr class="{tone}">{inner}</tr>\n'

        tones = table.tones or ["plain"] * len(table.rows)
        body = "".join(row(cells, "td", tone) for cells, tone in zip(table.rows, tones, strict=True))
        head = row(table.header, "th", "plain")
        return f'<div class="table" dir="ltr"><table><thead>{head}</thead><tbody>{body}</tbody></table></div>'

    def cell(self, words: Words) -> str:
        if isinstance(words, str):
            return self.words(words) if is_right_to_left(words) else escape(words)
        return f'<span dir="{self.direction}">{self.words(words)}</span>'

    def main(self, document: Document) -> Iterator[str]:
        yield f'<main class="bptutor" lang="{self.lang}" dir="{self.direction}">\n'
        yield self.block(Heading(document.title, 1)) + "\n"
        yield from (self.block(block) + "\n" for block in document.blocks)
        yield "</main>\n"

    def controls(self) -> str:
        def text(key: str) -> str:
            return self.words(say(f"page.{key}"))

        buttons = "".join(
            f'<button id="{key}" type="button">{text(key)}</button>' for key in ("previous", "next", "all")
        )
        return (
            '<footer class="bptutor" hidden><aside id="origin" aria-live="polite" hidden>'
            f'<button id="close" type="button">{text("close")}</button><div class="working" dir="ltr"></div>'
            f'<p id="given" hidden><bdi dir="ltr"></bdi> {text("given")}</p></aside>'
            f'<nav>{buttons}<span class="quiet">{text("hint")}</span></nav></footer>\n'
        )


def _in_symbols(arithmetic: Expr) -> Expr:
    if isinstance(arithmetic, Op):
        return Op(arithmetic.operator, tuple(map(_in_symbols, arithmetic.args)))
    return Symbol(arithmetic.label, arithmetic.name) if isinstance(arithmetic, Operand) else arithmetic


def _asset(name: str) -> str:
    return (ASSETS / name).read_text("utf-8")


def fragment(document: Document, lang: str) -> Iterator[str]:
    """For a notebook. The styles reach nothing outside it."""
    yield f"<style>{_asset('document.css')}</style>"
    yield from Page(lang).main(document)


def html(document: Document, lang: str) -> Iterator[str]:
    page = Page(lang)
    yield (
        f'<!DOCTYPE html>\n<html lang="{lang}" dir="{page.direction}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n<link rel="icon" href="data:,">\n'
        f"<title>{escape(spell(document.title, lang, isolated=True))}</title>\n"
        f"<style>\n{_asset('document.css')}{_asset('page.css')}</style>\n</head>\n<body>\n"
    )
    yield from page.main(document)
    if page.has_steps:
        yield f"{page.controls()}<script>\n{_asset('page.js')}</script>\n"
    yield "</body>\n</html>\n"
