"""For a huge net input: forms of the same formulas that a calculator can still work."""

from bptutor.engine.activations import CALCULATOR_EXP, shifted, softmax
from bptutor.engine.formula import ZERO, Expr, Quantity, apply, exp, ln, total
from bptutor.engine.names import Name
from bptutor.models.model import Model

SATURATED_NET = 12  # past this, 1 − out has too few digits left to take its logarithm
UNDERFLOWED = 1e-80


def steady(q: Quantity, model: Model) -> Expr:
    """The formula of an output, or of its share of the loss."""
    if not q.id.units:
        return q.formula

    def beside(kind: str, unit: str = q.id.units[0]) -> Quantity | None:
        return model.graph.quantities.get(Name(kind, (unit,), *q.id[2:]))

    scenario, net = model.scenario, beside("net")
    if not net:
        return q.formula
    activation = scenario.layers[q.layer - 1].activation
    if q.kind == "out" and abs(net.value) > CALCULATOR_EXP:
        if activation == "sigmoid" and net.value < 0:
            return exp(net) / (1 + exp(net))
        if activation == "bipolar_sigmoid" and net.value < 0:
            return 2 * exp(net) / (1 + exp(net)) - 1
        if activation == "softplus" and net.value > 0:
            return net + ln(1 + exp(-net))
    if q.kind == "out" and activation == "softmax":
        nets: list[Expr] = [each for unit in model.names.units[-1] if (each := beside("net", unit))]
        return q.formula if shifted(nets) is nets else softmax(shifted(nets))[nets.index(net)]
    target, out = beside("target"), beside("out")
    if q.kind == "loss" and target and out:
        if scenario.loss == "binary_cross_entropy" and abs(net.value) > SATURATED_NET:
            return apply("max", ZERO, net) - target * net + ln(1 + exp(-apply("abs", net)))
        if scenario.loss == "cross_entropy" and out.value < UNDERFLOWED:
            nets = [each for unit in model.names.units[-1] if (each := beside("net", unit))]
            return target * (ln(total("k", map(exp, shifted(nets)))) - shifted(nets)[nets.index(net)])
    return q.formula
