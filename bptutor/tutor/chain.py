"""A gradient path by path, and then measured by nudging its weight."""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from bptutor.document.blocks import Block, Heading, Line, Rule, Text, Working
from bptutor.document.figures import figure, shown
from bptutor.engine.formula import Const, Expr, Op, Quantity, Symbol, apply, total
from bptutor.engine.trace import Trace
from bptutor.lesson.working import Writer
from bptutor.marking.replay import Replay
from bptutor.messages import say
from bptutor.scenario.names import Name

PATHS = 10  # that are written out; the rest are added up in one line


class Path(NamedTuple):
    units: tuple[str, ...]  # from the weight towards the loss
    factors: list[tuple[str, Expr]]  # each derivative, and what it equals, from the loss inwards


def gradient_behind(trace: Trace, q: Quantity) -> Quantity | None:
    if q.kind not in ("grad_w", "dw", "new_w", "grad_b", "db", "new_b"):
        return None
    gradient = trace.quantities.get(q.id._replace(kind=f"grad_{q.kind[-1]}"))
    return gradient if gradient and not gradient.given else None


def _paths_from(trace: Trace, delta: Quantity) -> Iterator[Path]:
    """The terms of ∂loss/∂net, read off the formulas of δ."""
    (j,) = delta.id.units
    net, out = (trace.names.label(Name(kind, (j,))) for kind in ("net", "out"))
    sign = -1 if trace.scenario.conventions.delta == "target_minus_output" else 1
    if len(delta.uses) != 2:  # stated, or the error itself
        yield Path((j,), [(f"∂loss/∂{net}", -delta if sign < 0 else delta)])
        return
    slope, back = delta.uses
    through = (f"∂{out}/∂{net}", slope)
    if not (isinstance(back.formula, Op) and back.formula.index):
        yield Path((j,), [(f"∂loss/∂{out}", -back if sign < 0 else back), through])
        return
    for term in back.formula.args:
        weight, later = term.operands()
        across = (f"∂{trace.names.label(Name('net', later.id.units))}/∂{out}", weight)
        for path in _paths_from(trace, later):
            yield Path((j, *path.units), [*path.factors, across, through])


def chain_rule(writer: Writer, gradient: Quantity, known: Callable[[Quantity], bool]) -> Iterator[Block]:
    trace = writer.trace
    weight = trace.quantities[Name(gradient.kind[-1], gradient.id.units, 0, gradient.id.update)]
    target = f"∂loss/∂{trace.label(weight)}"
    yield Heading(say("explain.chain"), 3)
    yield Text(say("explain.paths"))
    batch = gradient.uses[0].kind == gradient.kind
    for n, each in enumerate((gradient.uses if batch else [gradient])[:PATHS]):
        if each.given:
            continue
        delta, *signal = each.uses
        constant = Const(-1.0 if trace.scenario.conventions.threshold else 1.0)
        inner = (
            f"∂{trace.names.label(Name('net', delta.id.units))}/∂{trace.label(weight)}",
            signal[0] if signal else constant,
        )
        paths = [
            Path(each.id.units[:-1] + p.units, [*p.factors, inner])
            for p in islice(_paths_from(trace, delta), PATHS + 1)
        ]
        if not all(known(q) for path in paths for _, factor in path.factors for q in factor.operands()):
            return
        if not n:
            yield Rule(
                [(Symbol(_route(trace, paths[0])), apply("mul", *(Symbol(name) for name, _ in paths[0].factors)))]
            )
        yield Working(_path_lines(writer, each, paths))
    if batch:
        yield Working([writer.line(gradient)])
    if loss := trace.quantities.get(Name("loss", (), gradient.id.example, gradient.id.update)):
        yield from _nudge(writer, gradient, weight, loss, target)


def _route(trace: Trace, path: Path) -> str:
    return "→".join(map(trace.names.unit_label, path.units))


def _path_lines(writer: Writer, gradient: Quantity, paths: list[Path]) -> list[Line]:
    def named(label: str, formula: Expr) -> Quantity:
        return Quantity(Name(label), label, formula, False, gradient.layer, gradient.index)

    terms = [named(_route(writer.trace, p), apply("mul", *(factor for _, factor in p.factors))) for p in paths[:PATHS]]
    if len(paths) > PATHS:
        rest = gradient.value - sum(term.value for term in terms)
        terms.append(named("…", Const(rest, figure(rest, writer.digits))))
    return [*map(writer.line, terms), writer.line(gradient, total("k", terms))]


def _nudge(writer: Writer, gradient: Quantity, weight: Quantity, loss: Quantity, target: str) -> Iterator[Block]:
    trace = writer.trace
    # Smaller for a large signal, which magnifies the nudge.
    signals = (abs(q.value) for each in (gradient, *gradient.uses) for q in each.uses if q.kind in ("in", "out"))
    nudge = 10.0 ** -min(5 + int(math.log10(max(1.0, *signals, 1.0))), 9)
    up, down = (Replay({}, {weight: Const(weight.value + side * nudge)}.get).value(loss) for side in (1, -1))
    measured = (up - down) / (2 * nudge)
    yield Heading(say("explain.nudge"), 3)
    yield Text(say("explain.nudged", size=figure(nudge)))
    sides = [Const(value, f"{value:.13g}") for value in (up, down)]
    yield Working(
        [Line(target, (sides[0] - sides[1]) / Const(2 * nudge, figure(2 * nudge)), shown(measured, writer.digits))]
    )
    both = {"measured": shown(measured, writer.digits + 2), "worked": shown(gradient.value, writer.digits + 2)}
    scenario = trace.scenario
    if abs(measured - gradient.value) <= 1e-5 * abs(measured) + 1e-14 * max(1.0, abs(loss.value)) / nudge:
        yield Text(say("explain.agrees"), "good")
    elif scenario.conventions.hidden_deltas == "updated_weights" and weight.layer < len(scenario.layers):
        yield Text(say("explain.differs.updated_weights", **both), "note")
    else:
        yield Text(say("explain.differs.stated" if scenario.given else "explain.differs.kink", **both), "note")
