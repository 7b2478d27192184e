"""Slips of the pen: what each would have made of a formula, or of its written result."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from bptutor.engine.formula import Const, Expr, Op, Quantity
from bptutor.engine.trace import Trace
from bptutor.marking.replay import Mark
from bptutor.marking.spans import Span

MOST_TERMS = 24  # in a sum whose terms are each tried
MOST_OPERANDS = 16  # in a formula whose operands are each tried
MOST_NEIGHBOURS = 40


class Slip(NamedTuple):
    cause: str
    formula: Expr
    trust: float  # the likeliest that a match by chance may be, for the slip still to be named
    other: Quantity | None = None


class Neighbours:
    """What the eye might land on in place of a quantity: its like in the layer, or another value of its unit."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace

    def of(self, q: Quantity) -> list[Quantity]:
        groups = (
            self._groups.get((group, *q.id[2:]), ())[:MOST_NEIGHBOURS]
            for group in ((q.kind, q.layer), *q.id.units[-1:])
        )
        return list(dict.fromkeys(other for group in groups for other in group))[:MOST_NEIGHBOURS]

    @cached_property
    def _groups(self) -> dict[Hashable, list[Quantity]]:
        groups: dict[Hashable, list[Quantity]] = defaultdict(list)
        for q in self.trace:
            groups[(q.kind, q.layer), *q.id[2:]].append(q)
            if len(q.id.units) == 1:
                groups[q.id.units[0], *q.id[2:]].append(q)
        return groups


def arithmetic_slips(q: Quantity) -> Iterator[Slip]:
    formula = q.formula
    yield Slip("sign", -formula, 0.5)
    for power in (1, -1, 2, -2, 3, -3):
        yield Slip("decimal_place", formula * 10.0**power, 0.3 ** abs(power))
    if isinstance(formula, Op) and formula.operator == "add" and 1 < len(formula.args) <= MOST_TERMS:
        for n, term in enumerate(formula.args):
            for cause, factor, trust in (("sign", -1, 0.05), ("decimal_place", 10, 0.05), ("decimal_place", 0.1, 0.03)):
                yield Slip(cause, formula.with_args([*formula.args[:n], term * factor, *formula.args[n + 1 :]]), trust)


def operand_slips(
    q: Quantity, others: Callable[[Quantity], Sequence[Quantity]], value_of: Callable[[Quantity], float], trust: float
) -> Iterator[Slip]:
    for operand in q.uses if len(q.uses) <= MOST_OPERANDS else ():
        for other in others(operand):
            # A later value may be made from this very line, and would explain it in a circle.
            known = other.index < q.index or other.given or other.kind == operand.kind != q.kind
            if known and other is not operand:
                stand_in = Const(value_of(other), "?")
                formula = q.formula.substitute(lambda each: stand_in if each is operand else each)
                yield Slip("wrong_operand", formula, trust, other)


def pen_slips(mark: Mark, right: Callable[[int], Span]) -> Iterator[tuple[str, float]]:
    """Slips in copying a rightly rounded result, each with how likely it is to fit by chance.

    `right` gives the span of that result for a number of places.
    """

    def results(places: int) -> range:
        """What could rightly have been written, in units of the last place."""
        low, high = sorted(abs(end) * 10**places for end in right(places))
        return range(int(low + 1e-6), int(high + 0.5) + 1) if high - low < 50 else range(0)

    if mark.places > 15 or abs(mark.value) > 1e9 or not all(mark.value * end > 0 for end in right(mark.places)):
        return
    written = round(abs(mark.value) * 10**mark.places)
    fits = results(mark.places)
    for power in (10, 100):
        if written % power == 0 and written // power in fits:
            yield "decimal_place", len(fits) / written
    digits = f"{written:0{mark.places + 1}d}"
    if max(written, fits.start) < 100 and abs(written - fits.start) < 15:  # short and close: as likely arithmetic
        return
    for n, digit in enumerate(digits):
        head, tail = digits[:n], digits[n + 1 :]
        if any(int(f"{head}{other}{tail}") in fits for other in range(10)):
            yield "digit", len(fits) / 10 ** len(tail)
        if tail and int(f"{head}{tail[0]}{digit}{tail[1:]}") in fits:
            yield "digit", len(fits) / 10 ** len(tail)
    longer = results(mark.places + 1)
    for n in range(1, len(digits)):  # a leading zero that is dropped moves the decimal point instead
        if any(int(f"{digits[:n]}{dropped}{digits[n:]}") in longer for dropped in range(not int(digits[:n]), 10)):
            yield "digit", len(longer) / 10 ** (len(digits) - n)
