"""How far an honest answer may be off: formulas read with intervals as operands."""

import math
from collections.abc import Callable, Mapping

from bptutor.engine.formula import OPERATORS, Expr, Op, Quantity

Span = tuple[float, float]
NOTHING: Span = (math.nan, math.nan)  # holds no value


def rounded(span: Span, places: int, figures: int = 0) -> Span:
    """Everything that a value may become when it is rounded or truncated to `places` or more, or to `figures`."""
    low, high = span
    if figures and 0 < (size := max(-low, high)) < math.inf:
        places = min(places, figures - 1 - math.floor(math.log10(size)))
    scale = 10.0**places
    if not (abs(low) * scale < 1e15 and abs(high) * scale < 1e15):
        return span
    return -_raised(-low * scale) / scale, _raised(high * scale) / scale


def _raised(x: float) -> float:
    if x > 0:  # by rounding at this place, or at a later one
        return max(math.floor(x + 0.500001), math.floor(10 * x + 0.500001) / 10, min(x + 0.005, math.ceil(x)), x)
    return min(math.ceil(x + 1e-6), 0)  # by truncation, which takes 0.2799… where 0.28 was meant


def hull(a: Span, b: Span) -> Span:
    return min(a[0], b[0]), max(a[1], b[1])


def _product(*factors: Span) -> Span:
    if (0, 0) in factors:
        return 0.0, 0.0
    low, high = factors[0]
    for a, b in factors[1:]:
        corners = low * a, low * b, high * a, high * b
        low, high = min(corners), max(corners)
    return low, high


def _folded(operator: str) -> Callable[[Span], Span]:
    """For a function that is least at zero."""

    def over(x: Span) -> Span:
        a, b = OPERATORS[operator].value(x[0]), OPERATORS[operator].value(x[1])
        return 0.0 if x[0] < 0 < x[1] else min(a, b), max(a, b)

    return over


# Operators that are not listed rise with each argument.
_OVER: dict[str, Callable[..., Span]] = {
    "neg": lambda x: (-x[1], -x[0]),
    "mul": _product,
    "div": lambda x, y: _product(x, (1 / y[1], 1 / y[0])) if y[0] > 0 else NOTHING,
    "square": _folded("square"),
    "abs": _folded("abs"),
    # Nobody rounds a number to zero and then takes its logarithm.
    "ln": lambda x: (math.log(x[0] if x[0] > 0 else x[1] / 100), math.log(x[1])) if x[1] > 1e-300 else NOTHING,
    "if_positive": lambda x, then, otherwise: then if x[0] > 0 else otherwise if x[1] <= 0 else hull(then, otherwise),
}


def span_of(formula: Expr, operands: Mapping[Quantity, Span], places: int, figures: int) -> Span:
    """What is noted on the way may be rounded too: the terms of a sum, a power, a logarithm."""
    if type(formula) is not Op:
        return operands[formula] if type(formula) is Quantity else (formula.value, formula.value)
    operator = formula.operator
    args = [span_of(arg, operands, places, figures) for arg in formula.args]
    if operator == "add":
        low = high = 0.0
        for arg, span in zip(formula.args, args, strict=True):
            term = arg.args[0] if type(arg) is Op and arg.operator == "neg" else arg
            if type(term) is Op and term.operator == "mul":
                span = rounded(span, places, figures)
            low, high = low + span[0], high + span[1]
        return low, high
    if over := _OVER.get(operator):
        span = over(*args)
    else:
        lows, highs = zip(*args, strict=True)
        span = OPERATORS[operator].value(*lows), OPERATORS[operator].value(*highs)
    if operator == "exp":
        low, high = rounded(span, places, figures)
        return max(low, span[0] / 2), high
    return rounded(span, places, figures) if operator in ("ln", "square") else span
