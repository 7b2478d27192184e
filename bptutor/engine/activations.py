"""Each activation beside its slope."""

from collections.abc import Callable
from typing import NamedTuple

from bptutor.engine.formula import LEAK, ONE, ZERO, Const, Expr, apply, exp, square, total

CALCULATOR_EXP = 200  # a calculator overflows soon after exp(200)


class Activation(NamedTuple):
    out: Callable[[Expr], Expr]  # of net
    slope: Callable[[Expr, Expr], Expr]  # of net and out
    reach: tuple[float, float] | None = None  # the bounds that it flattens towards


def sigmoid(net: Expr, top: float = 1) -> Expr:
    if net.value < -CALCULATOR_EXP:
        return (exp(net) if top == 1 else top * exp(net)) / (1 + exp(net))
    return top / (1 + exp(-net))


ACTIVATIONS = {
    "sigmoid": Activation(sigmoid, lambda net, out: out * (1 - out), (0, 1)),
    "bipolar_sigmoid": Activation(
        lambda net: sigmoid(net, 2) - 1, lambda net, out: 0.5 * (1 + out) * (1 - out), (-1, 1)
    ),
    "tanh": Activation(lambda net: apply("tanh", net), lambda net, out: 1 - square(out), (-1, 1)),
    "relu": Activation(lambda net: apply("max", ZERO, net), lambda net, out: apply("if_positive", net, ONE, ZERO)),
    "leaky_relu": Activation(
        lambda net: apply("max", LEAK * net, net), lambda net, out: apply("if_positive", net, ONE, Const(LEAK))
    ),
    "linear": Activation(lambda net: net, lambda net, out: ONE),
}


def shifted(nets: list[Expr]) -> list[Expr]:
    """Softmax is the same with the largest net taken from all, and then exp cannot overflow."""
    top = max(net.value for net in nets)
    return [net - Const(top, repr(top)) for net in nets] if abs(top) > CALCULATOR_EXP else nets


def softmax(nets: list[Expr]) -> list[Expr]:
    powers = [exp(net) for net in shifted(nets)]
    whole = total("k", powers)
    return [power / whole for power in powers]
