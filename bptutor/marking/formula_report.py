"""What a report says of answers that are formulas."""

from collections.abc import Iterator

from bptutor.document.blocks import Block, Heading, Rule, Table, Text
from bptutor.marking.marker import Marked
from bptutor.messages import Words, say
from bptutor.models.outline import Step
from bptutor.sheets.formulas import entries_of


def formula_table(marked: Marked) -> Table:
    rows: list[list[Words]] = [
        [marked.trace.names.label(mark.answer.name), mark.answer.text, say(f"verdict.{mark.verdict}")]
        for mark in marked.formulas
    ]
    header = [say("column.quantity"), say("formula.column"), say("column.verdict")]
    return Table(header, rows, (), ["plain" if mark.right else "bad" for mark in marked.formulas])


def formula_mistakes(marked: Marked, level: int) -> Iterator[Block]:
    trace = marked.trace
    for mark in marked.formulas:
        if mark.right:
            continue
        yield Heading(say("formula.heading", name=trace.names.label(mark.answer.name)), level)
        yield Text(say("check.written", value=mark.answer.text))
        yield from (Text(sentence, "bad") for sentence in mark.feedback)
        shape, entries = entries_of(mark.answer.name, trace)
        worked = [q for q in entries if q and not q.given]
        if worked:
            one_entry = not shape and "[" in worked[0].name
            step = Step("", trace.outline.topic(worked[0]), worked)
            yield Text(say("formula.right"))
            yield Rule([trace.outline.equation(worked[0])] if one_entry else trace.outline.derivation(step))
