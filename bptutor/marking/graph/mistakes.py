"""The misunderstandings of a graph. Most are another local rule for one operator."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from bptutor.engine.arrays.array import Index, indices
from bptutor.engine.formula import ONE, ZERO, Expr, LocalRule, Op, Quantity, apply, operators_in, parts
from bptutor.engine.names import Name
from bptutor.engine.operators import sum_rule
from bptutor.engine.sweep import local_derivatives, shares_of
from bptutor.marking.mistakes import Formulas, Mistake, swapped
from bptutor.models.graph.derivatives import convention_rules
from bptutor.models.trace import Trace
from bptutor.scenario.graph.program import Variable
from bptutor.scenario.model import GRAPH_CONVENTIONS

LARGEST_LINE = 40  # operands in one entry. Each of its local derivatives would go through them all again
# For a mean or a variance that is written out in plain numbers.
_STATISTIC = re.compile(r"(?i)(mu|μ|mean|var|sigma|σ|std)\w*")


def _variable(name: str, trace: Trace) -> Variable:
    assert trace.scenario.graph
    return trace.scenario.graph.variables[name.partition("[")[0]]


def _line_of(local: Quantity, trace: Trace) -> Quantity | None:
    """The entry that a local derivative was derived from, if it is a direct one."""
    line = (
        trace.quantities.get(Name("value", local.id.units[:1], 0, local.id.update)) if local.role == "local" else None
    )
    is_direct = line and local.of in line.uses and not any(operand.role == "local" for operand in local.uses)
    return line if is_direct else None


def under(rules: Mapping[str, LocalRule], q: Quantity, trace: Trace) -> Iterator[Expr]:
    """A local derivative, derived again with other rules for some operators."""
    line = _line_of(q, trace)
    if not line or not q.of or len(line.uses) > LARGEST_LINE:
        return
    if any(part.operator in rules and q.of in part.operands() for part in parts(line.formula)):
        yield local_derivatives(line, convention_rules(trace.scenario.conventions) | dict(rules))[q.of]


def own_factor(up: Expr, y: Expr, *factors: Expr) -> list[Expr]:
    """Each factor gets the gradient times itself, in place of the other."""
    varying = [factor for factor in factors if any(factor.operands())]
    constants = [factor for factor in factors if factor not in varying]
    return [apply("mul", up, *constants, *([factor] if len(varying) > 1 else [])) for factor in factors]


def operands_not_swapped(q: Quantity, trace: Trace) -> Formulas:
    yield from (
        formula for formula in under({"mul": own_factor}, q, trace) if q.of in set(formula.operands()) - {*q.uses}
    )


def branches_averaged(q: Quantity, trace: Trace) -> Formulas:
    if q.role == "gradient" and len(shares := shares_of(q.formula)) > 1:
        yield q.formula / len(shares)
        if len(shares) > 2:  # a learner may take two uses in one line for one branch
            yield q.formula / (len(shares) - 1)


def upstream_left_out(q: Quantity, trace: Trace) -> Formulas:
    if q.role == "gradient" and any(operand.role == "local" for operand in q.uses):
        yield from swapped(q, lambda o: o.role == "gradient" and o.formula is not ONE, lambda upstream: ONE)


def one_use_counted(q: Quantity, trace: Trace) -> Formulas:
    """A fork inside one line, as in a + a."""
    line = _line_of(q, trace)
    uses = sum(operand is q.of for operand in line.formula.operands()) if line else 0
    if uses > 1 and isinstance(q.formula, Op) and q.formula.operator == "add":
        yield from q.formula.args[:4]


def _rearranged(
    operator: str, place: Callable[[Index, tuple[int, ...]], Index], roles: tuple[str, ...], q: Quantity, trace: Trace
) -> Formulas:
    """With the entries of a kernel, or of a square matrix, taken from other places in it."""
    if q.role not in roles or not q.id.units or (q.role == "local" and not _line_of(q, trace)):
        return
    for part in parts(_variable(q.id.units[0], trace).whole.formula):
        operands = part.args[1:2] if operator == "conv" else part.args
        for whole in (o for arg in operands for o in arg.operands()) if part.operator == operator else ():
            array = _variable(whole.name, trace)
            if operator == "conv" or (len(array.shape) == 2 and array.shape[0] == array.shape[1] > 1):
                other = {array.entry_name(i): array.entry_name(place(i, array.shape)) for i in indices(array.shape)}

                def moved(entry: Quantity) -> Expr:
                    return trace.quantities[entry.id._replace(units=(other[entry.id.units[0]],))]

                yield from swapped(q, lambda o: o.kind in ("value", "ahead") and o.id.units[0] in other, moved)


def _mirrored(index: Index, shape: tuple[int, ...]) -> Index:
    return tuple(size - 1 - n for n, size in zip(index, shape, strict=True))


def held_constant(variance_only: bool, q: Quantity, trace: Trace) -> Formulas:
    """No gradient goes back through a normalisation's mean and variance."""
    if not _line_of(q, trace) or not q.of:
        return
    assert trace.scenario.graph
    line = _variable(q.id.units[0], trace)
    operators = operators_in(line.whole.formula)
    # A loss is a mean too, but no array is made from it.
    spread_again = any(later.shape for later in [*trace.scenario.graph.variables.values()][q.layer + 1 :])
    is_statistic = (operators & {"mean", "sum"} and spread_again) or _STATISTIC.fullmatch(line.name)
    if is_statistic and ("square" in operators or not variance_only):
        yield ZERO


def no_look_ahead(q: Quantity, trace: Trace) -> Formulas:
    if q.kind == "ahead" and q.of:
        yield q.of


def other_conventions(trace: Trace) -> Iterator[Mistake]:
    ours = trace.scenario.conventions
    for key, operators in (("relu_at_zero", ("relu",)), ("max_ties", ("max", "min"))):
        for value in GRAPH_CONVENTIONS[key]:
            if value != getattr(ours, key):
                rules = convention_rules(replace(ours, **{key: value}))
                other = {operator: rules[operator] for operator in operators}
                yield Mistake("other_convention", partial(under, other), 1.5, ((key, value),))


MISUNDERSTANDINGS = (
    Mistake("one_path", one_use_counted, 1.5),
    Mistake("branches_averaged", branches_averaged),
    Mistake("upstream_left_out", upstream_left_out, 3),
    Mistake("operands_not_swapped", operands_not_swapped, 3),
    Mistake("mask_ignored", partial(under, dict.fromkeys(("relu", "max", "min"), sum_rule)), 5),
    Mistake("flipped_kernel", partial(_rearranged, "conv", _mirrored, ("value", "local")), 1.5),
    Mistake("flipped_kernel", partial(_rearranged, "conv", _mirrored, ("local",)), 2),
    Mistake("transpose_left_out", partial(_rearranged, "matmul", lambda index, shape: index[::-1], ("local",)), 2),
    Mistake("statistics_held_constant", partial(held_constant, False), 2),
    Mistake("statistics_held_constant", partial(held_constant, True)),
    Mistake("no_look_ahead", no_look_ahead, 2),
)
