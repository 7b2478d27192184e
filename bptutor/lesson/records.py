"""Every quantity of a trace as a record, for JSON and CSV."""

from collections.abc import Iterator
from typing import Any

from bptutor.document.figures import DIGITS
from bptutor.document.notation import TEXT
from bptutor.engine.formula import Symbol
from bptutor.engine.trace import Trace
from bptutor.lesson.plan import Plan
from bptutor.lesson.working import Writer

FIELDS = ("name", "value", "formula", "working", "uses")


def records(
    trace: Trace, digits: int = DIGITS, step: str | None = None, unit: str | None = None, update: str | None = None
) -> Iterator[dict[str, Any]]:
    writer = Writer(trace, digits)
    part = Plan(trace).narrowed(step, unit, update) if step or unit or update else None
    return (
        {
            "name": q.name,
            "value": q.value,
            "formula": "given" if q.given else TEXT.write(q.formula.substitute(lambda o: Symbol(o.name))),
            "working": TEXT.write(writer.arithmetic(q)),
            "uses": [operand.name for operand in q.uses],
        }
        for q in ([q for step in part for q in step.quantities] if part else trace)
    )
