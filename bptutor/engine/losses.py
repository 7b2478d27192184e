"""Each loss of a network, beside its derivative as books write it."""

from collections.abc import Callable
from typing import NamedTuple

from bptutor.engine.formula import ONE, Expr, apply, ln


class Output(NamedTuple):
    """What a loss may read of one output unit."""

    target: Expr
    out: Expr
    error: Expr  # target − out
    outputs: int | Expr  # in its layer


class Loss(NamedTuple):
    share: Callable[[Output], Expr]  # the loss is the sum of these
    by_out: Callable[[Output], Expr] | None = None  # ∂loss/∂out
    by_net: Callable[[Output], Expr] | None = None  # ∂loss/∂net instead, where the activation's slope cancels out


LOSSES = {
    "half_squared": Loss(lambda o: 0.5 * o.error**2, by_out=lambda o: -o.error),
    "squared": Loss(lambda o: o.error**2, by_out=lambda o: -(2 * o.error)),
    "mean_squared": Loss(lambda o: o.error**2 / o.outputs, by_out=lambda o: -(2 * o.error / o.outputs)),
    "cross_entropy": Loss(lambda o: -o.target * ln(o.out), by_net=lambda o: -o.error),
    "binary_cross_entropy": Loss(
        lambda o: -o.target * ln(o.out) - (1 - o.target) * ln(1 - o.out), by_net=lambda o: -o.error
    ),
    "absolute": Loss(lambda o: apply("abs", o.error), by_out=lambda o: -apply("sign", o.error)),
    "output": Loss(lambda o: o.out, by_out=lambda o: ONE),
}
