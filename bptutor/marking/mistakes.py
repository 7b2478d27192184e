"""The known misunderstandings. Each says what formula a learner who holds it would have used.

To add one: write a function that yields those formulas for a quantity, list it in MISUNDERSTANDINGS, and
give it a sentence under `cause` in each catalogue.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bptutor.engine.activations import ACTIVATIONS
from bptutor.engine.formula import ONE, ZERO, Expr, Op, Quantity
from bptutor.engine.trace import Trace
from bptutor.marking.replay import Replay
from bptutor.scenario.names import Name

Formulas = Iterator[Expr]
FEW = 400  # matrices with more weights than this are not worked by hand


def swapped(q: Quantity, kind: str, by: Callable[[Quantity], Expr]) -> Formulas:
    """Its formula with every operand of one kind replaced, if it has any."""
    if any(operand.kind == kind for operand in q.uses):
        yield q.formula.substitute(lambda operand: by(operand) if operand.kind == kind else operand)


def bias_left_out(q: Quantity, trace: Trace) -> Formulas:
    return swapped(q, "b", lambda b: ZERO)


def activation_skipped(q: Quantity, trace: Trace) -> Formulas:
    yield from (net for net in q.uses if net.id.units == q.id.units and net is not q.formula)


def slope_from_net(q: Quantity, trace: Trace) -> Formulas:
    if net := trace.quantities.get(q.id._replace(kind="net")):
        yield from swapped(q, "out", lambda out: net)
    yield from swapped(q, "out", ACTIVATIONS[trace.scenario.layers[q.layer - 1].activation].out)


def other_activation(q: Quantity, trace: Trace) -> Formulas:
    """The sigmoid, or its slope, out of habit."""
    net, out = (trace.quantities.get(q.id._replace(kind=kind)) for kind in ("net", "out"))
    if net and out and trace.scenario.layers[q.layer - 1].activation != "sigmoid":
        sigmoid = ACTIVATIONS["sigmoid"]
        yield sigmoid.out(net) if q.kind == "out" else sigmoid.slope(net, out)


def exponent_negated(q: Quantity, trace: Trace) -> Formulas:
    if trace.scenario.layers[q.layer - 1].activation in ("sigmoid", "softmax"):
        yield from swapped(q, "net", lambda net: -net)


def slope_left_out(q: Quantity, trace: Trace) -> Formulas:
    return swapped(q, "slope", lambda slope: ONE)


def dead_unit_revived(q: Quantity, trace: Trace) -> Formulas:
    if trace.scenario.layers[q.layer - 1].activation in ("relu", "leaky_relu"):
        yield ONE


def updated_weights(q: Quantity, trace: Trace) -> Formulas:
    # In a batch the new weights depend on this very line.
    if not trace.scenario.batched:
        yield from swapped(q, "w", lambda w: trace.quantities.get(w.id._replace(kind="new_w"), w))


def _across(weight: Quantity, trace: Trace, way: int) -> Quantity:
    """What stands in a weight's place when its matrix is filled down the columns, or read so."""
    sources, units = trace.names.units[weight.layer - 1 : weight.layer + 1]
    i, j = sources.index(weight.id.units[0]), units.index(weight.id.units[1])
    if way:
        i, j = divmod(j * len(sources) + i, len(units))
    else:
        j, i = divmod(i * len(units) + j, len(sources))
    return trace.quantities.get(Name(weight.kind, (sources[i], units[j]), *weight.id[2:]), weight)


def transposed_weights(q: Quantity, trace: Trace) -> Formulas:
    layer = q.layer + (q.kind == "back")
    sizes = trace.scenario.shape[layer - 1 : layer + 1]
    if len(sizes) == 2 and min(sizes) > 1 and math.prod(sizes) <= FEW:
        for way in range(1 if sizes[0] == sizes[1] else 2):
            yield from swapped(q, "w", lambda w: _across(w, trace, way))


def transposed_results(q: Quantity, trace: Trace) -> Formulas:
    fan_in, size = trace.scenario.shape[q.layer - 1 : q.layer + 1]
    if fan_in == size and fan_in * size <= FEW and (other := _across(q, trace, 0)) is not q:
        yield other.formula


def one_path(q: Quantity, trace: Trace) -> Formulas:
    if isinstance(q.formula, Op) and q.formula.index and len(q.formula.args) > 1:
        yield from q.formula.args[:20]


def rate_left_out(q: Quantity, trace: Trace) -> Formulas:
    return swapped(q, "rate", lambda rate: ONE)


def momentum_left_out(q: Quantity, trace: Trace) -> Formulas:
    return swapped(q, "momentum", lambda momentum: ZERO)


def decay_left_out(q: Quantity, trace: Trace) -> Formulas:
    return swapped(q, "decay", lambda decay: ZERO)


def change_subtracted(q: Quantity, trace: Trace) -> Formulas:
    return swapped(q, "dw" if q.kind == "new_w" else "db", lambda change: -change)


def change_negated(q: Quantity, trace: Trace) -> Formulas:
    return swapped(q, "rate", lambda rate: -rate)


def factor_two(q: Quantity, trace: Trace) -> Formulas:
    """The ½ of a loss, or of the bipolar sigmoid's slope."""
    bipolar = trace.scenario.layers[q.layer - 1].activation == "bipolar_sigmoid"
    if q.layer == len(trace.scenario.layers) if q.kind != "slope" else bipolar:
        yield from (2 * q.formula, 0.5 * q.formula)


def log_base(q: Quantity, trace: Trace) -> Formulas:
    if trace.scenario.loss.endswith("cross_entropy") and q.id.units:
        yield from (q.formula / math.log(10), q.formula / math.log(2))


class Mistake(NamedTuple):
    cause: str
    kinds: tuple[str, ...]  # of the quantities that it can be made in
    formulas: Callable[[Quantity, Trace], Formulas]
    least: int = 1  # how many lines must show it. On one line alone, some are likelier a slip of the pen


# Where two fit equally well, the first is named.
MISUNDERSTANDINGS = (
    Mistake("bias_left_out", ("net",), bias_left_out),
    Mistake("activation_skipped", ("out",), activation_skipped),
    Mistake("slope_from_net", ("slope",), slope_from_net),
    Mistake("slope_left_out", ("delta",), slope_left_out),
    Mistake("slope_left_out", ("slope",), dead_unit_revived),
    Mistake("updated_weights", ("back",), updated_weights),
    Mistake("transposed_weights", ("sum", "back"), transposed_weights),
    Mistake("transposed_weights", ("w", "grad_w", "dw", "new_w"), transposed_results, least=2),
    Mistake("one_path", ("back",), one_path),
    Mistake("rate_left_out", ("dw", "db"), rate_left_out),
    Mistake("momentum_left_out", ("dw", "db"), momentum_left_out),
    Mistake("decay_left_out", ("dw",), decay_left_out),
    Mistake("update_direction", ("new_w", "new_b"), change_subtracted),
    Mistake("update_direction", ("dw", "db"), change_negated, least=2),
    Mistake("factor_two", ("loss",), factor_two),
    Mistake("factor_two", ("back",), factor_two),
    Mistake("factor_two", ("slope", "delta"), factor_two),
    Mistake("log_base", ("loss",), log_base),
    Mistake("other_activation", ("out",), other_activation),
    Mistake("other_activation", ("slope",), other_activation),
    Mistake("sign", ("out",), exponent_negated),
)


Form = tuple[Mistake, int]  # a mistake, and which of its formulas


class Misreadings:
    """The formulas of each misunderstanding over one trace, built when first asked for."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self._formulas: dict[Quantity, dict[Form, Expr]] = {}
        self._from_givens: dict[Form, Replay] = {}

    def of(self, q: Quantity) -> dict[Form, Expr]:
        if q not in self._formulas:
            self._formulas[q] = {
                (mistake, form): formula
                for mistake in MISUNDERSTANDINGS
                if q.kind in mistake.kinds and (q.kind == "w" or not q.given)
                for form, formula in enumerate(mistake.formulas(q, self.trace))
            }
        return self._formulas[q]

    def first_telling(self, form: Form, lines: Sequence[Quantity]) -> Quantity:
        """The first of these lines that the mistake changes."""
        return next((q for q in lines if self.of(q)[form].value != q.value), lines[0])

    def everywhere(self, form: Form, layer: int = 0) -> Callable[[Quantity], Expr | None]:
        """The mistake made wherever it can be, or wherever it can be in one layer."""
        return lambda q: self.of(q).get(form) if layer in (0, q.layer) else None

    def from_givens(self, form: Form) -> Replay:
        """The whole trace with the mistake made throughout. It is the same for every sheet."""
        if form not in self._from_givens:
            self._from_givens[form] = Replay({}, self.everywhere(form))
        return self._from_givens[form]
