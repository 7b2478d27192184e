"""Why a number is what it is: the tree of its operands, and for a gradient, the chain rule."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from bptutor.document.blocks import Block, Line, Rule, Text, Working
from bptutor.engine.formula import Quantity, Symbol
from bptutor.lesson.plan import Plan
from bptutor.lesson.working import Writer
from bptutor.messages import say, section
from bptutor.tutor.chain import chain_rule, gradient_behind

DEPTH = 2


def explain(
    writer: Writer,
    quantity: Quantity,
    depth: int = DEPTH,
    branches: int | None = None,
    known: Callable[[Quantity], bool] = lambda quantity: True,
) -> Iterator[Block]:
    """At most `branches` operands are listed under each line. A value that is not `known` is kept back."""
    trace = writer.trace
    topic = f"topic.{Plan(trace).topic(quantity)}.why"
    if quantity.given:
        yield Text(say("explain.given"))
    else:
        yield Text(say(topic if topic in section("en", "topic") else "explain.carried"))
        yield Rule([(Symbol(trace.label(quantity)), writer.symbols(quantity.formula))])
    opened: set[Quantity] = set()

    def tree(q: Quantity, levels: int, branch: str, stem: str) -> Iterator[Line]:
        opens = levels > 0 and q not in opened
        if known(q):
            line = writer.line(q) if opens and all(map(known, q.uses)) else Line(trace.label(q), None, writer.result(q))
        else:
            line = Line(trace.label(q), None, "?")
        yield replace(line, branch=branch)
        if opens:
            opened.add(q)
            listed = q.uses[:branches]
            for operand in listed:
                last = operand is q.uses[-1]
                yield from tree(
                    operand, levels - 1, stem + ("└─ " if last else "├─ "), stem + ("   " if last else "│  ")
                )
            if len(listed) < len(q.uses):
                yield Line("…", None, "…", branch=stem + "└─ ")

    yield Working(list(tree(quantity, depth, "", "")))
    if known(quantity) and (gradient := gradient_behind(quantity)) and known(gradient):
        yield from chain_rule(writer, gradient, known)
