"""Whether an exercise is worth setting: nothing degenerate, and mistakes that show."""

from bptutor.engine.activations import ACTIVATIONS
from bptutor.engine.formula import Const, Quantity
from bptutor.engine.trace import Trace
from bptutor.marking.marker import model_of
from bptutor.marking.misreadings import Misreadings
from bptutor.marking.mistakes import Mistake
from bptutor.scenario.names import AFTER, Name

CLEAR = 0.06  # the least distance from an activation's flat end (as a share of its reach) or from a kink


def sound_net(activation: str, net: float) -> bool:
    if activation in ("relu", "leaky_relu"):  # a dead ReLU has a δ of zero
        return CLEAR <= (net if activation == "relu" else abs(net)) <= 9
    if activation in ACTIVATIONS and (reach := ACTIVATIONS[activation].reach):
        share = (ACTIVATIONS[activation].out(Const(net)).value - reach[0]) / (reach[1] - reach[0])
        return CLEAR < share < 1 - CLEAR and abs(net) >= CLEAR
    return abs(net) <= (1.5 if activation == "softmax" else 9)


def faulty_units(trace: Trace, visible: float) -> set[str]:
    """Those that are saturated, at a kink, or have a δ that would round to zero."""

    def faulty(q: Quantity) -> bool:
        if q.kind == "net" and any(operand.uses or operand.given for operand in q.uses):
            return not sound_net(trace.scenario.layers[q.layer - 1].activation, q.value)
        # A unit that feeds nothing has no δ, whatever its numbers.
        return (
            q.kind == "delta"
            and abs(q.value) < 2 * visible
            and all(o.uses or o.kind != "back" or o.value for o in q.uses)
        )

    return {q.id.units[0] for q in trace if q.id.update != AFTER and faulty(q)}


def hidden_mistakes(trace: Trace, questions: list[Name], visible: float) -> set[Mistake]:
    """Those that move some asked answer, but none by enough to be seen."""
    misreadings = Misreadings(model_of(trace))
    asked = [trace.quantities[name] for name in questions]
    shown = {
        form
        for q in asked
        for form, each in misreadings.misunderstood(q).items()
        if abs(each.formula.value - q.value) >= visible
    }
    hidden = set()
    for form in {
        form for q in trace if q.id.update == 1 and not q.given for form in misreadings.misunderstood(q)
    } - shown:
        replay = misreadings.from_givens(form)
        moved = 0.0
        for q in asked:
            moved = max(abs(replay.value(q) - q.value), moved)
            if not moved < visible:
                break
        if 1e-12 < moved < visible:
            hidden.add(form[0])
    return hidden
