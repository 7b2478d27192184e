"""A variant's worksheet and its key."""

from collections.abc import Iterator
from itertools import chain, groupby

from bptutor.document.blocks import Block, Document, Heading, Line, Table, Text, Working
from bptutor.engine.trace import Trace
from bptutor.lesson.givens import givens, title
from bptutor.lesson.lesson import lesson, section_title
from bptutor.lesson.plan import Plan
from bptutor.lesson.working import Writer
from bptutor.messages import Words, say
from bptutor.scenario.names import Name


def worksheet(trace: Trace, asked: list[Name], variant: str, digits: int) -> Document:
    def blocks() -> Iterator[Block]:
        yield Text(say("practice.name"))
        yield from givens(trace.scenario)
        yield Text(say("practice.task", digits=digits))
        plan, wanted = Plan(trace), set(asked)
        # A quantity that the lesson gives no row of its own goes just before the row that holds it.
        rows = {
            q: step
            for step in plan.steps
            for row in step.quantities
            for q in (*row.uses, row)
            if q.id in wanted and (q is row or plan.folded(q))
        }
        rows |= {trace.quantities[name]: plan.steps[-1] for name in asked if trace.quantities[name] not in rows}
        for number, (heading, some) in enumerate(groupby(rows, lambda q: section_title(plan, rows[q])), 1):
            yield Heading(heading, 2, str(number))
            for _, (first, *others) in groupby(some, lambda q: id(rows[q])):
                yield Heading(plan.title(rows[first]), 3)
                yield Working([Line(trace.label(q), None, "") for q in (first, *others)])

    return Document(say("practice.worksheet", title=title(trace.scenario), variant=variant), blocks())


def key(trace: Trace, asked: list[Name], variant: str, digits: int) -> Document:
    writer = Writer(trace, digits)
    cells = [(trace.label(q), writer.result(q)) for q in map(trace.quantities.__getitem__, asked)]
    depth = -(-len(cells) // 3)  # in three columns, read downwards
    rows: list[list[Words]] = [
        [text for cell in (cells[n::depth] + [("", "")] * 2)[:3] for text in cell] for n in range(depth)
    ]
    answers: list[Block] = [
        Heading(say("practice.answers")),
        Table([say("column.quantity"), say("column.result")] * 3, rows, (1, 3, 5)),
    ]
    return Document(
        say("practice.key", title=title(trace.scenario), variant=variant), chain(answers, lesson(trace, digits).blocks)
    )
