"""Each loss beside its derivative."""

from collections.abc import Callable
from typing import NamedTuple

from bptutor.engine.activations import shifted
from bptutor.engine.formula import ONE, ZERO, Expr, apply, exp, ln, square, total

SURE = 12  # past this net, 1 − out has too few digits left to take its logarithm


class Output(NamedTuple):
    """What a loss may read of one output unit."""

    target: Expr
    net: Expr
    out: Expr
    error: Expr
    nets: list[Expr]  # of the whole layer


class Loss(NamedTuple):
    share: Callable[[Output], Expr]
    # −∂loss/∂out. None where it cancels against the activation's slope, leaving δ = error.
    downhill: Callable[[Output], Expr] | None


def cross_entropy(o: Output) -> Expr:
    if o.out.value < 1e-80:  # the same, without the out that may have underflowed
        nets = shifted(o.nets)
        return o.target * (ln(total("k", map(exp, nets))) - nets[o.nets.index(o.net)])
    return -o.target * ln(o.out)


def binary_cross_entropy(o: Output) -> Expr:
    if abs(o.net.value) > SURE:
        return apply("max", ZERO, o.net) - o.target * o.net + ln(1 + exp(-apply("abs", o.net)))
    return -o.target * ln(o.out) - (1 - o.target) * ln(1 - o.out)


LOSSES = {
    "half_squared": Loss(lambda o: 0.5 * square(o.error), lambda o: o.error),
    "squared": Loss(lambda o: square(o.error), lambda o: 2 * o.error),
    "mean_squared": Loss(lambda o: square(o.error) / len(o.nets), lambda o: 2 * o.error / len(o.nets)),
    "cross_entropy": Loss(cross_entropy, None),
    "binary_cross_entropy": Loss(binary_cross_entropy, None),
    "absolute": Loss(lambda o: apply("abs", o.error), lambda o: apply("sign", o.error)),
    "output": Loss(lambda o: o.out, lambda o: -ONE),
}
