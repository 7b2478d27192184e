"""Backpropagation as the textbook has it. Unit j is fed by units i, and feeds units k."""

from collections.abc import Iterator, Sequence

from bptutor.engine.activations import ACTIVATIONS, softmax
from bptutor.engine.formula import MISSING, ZERO, Expr, total
from bptutor.engine.losses import LOSSES, Output
from bptutor.engine.trace import Trace
from bptutor.reading.numbers import Number
from bptutor.scenario.model import Example
from bptutor.scenario.names import AFTER, Name

Link = tuple[str, ...]  # (i, j) for a weight, (j,) for a bias
Values = dict[Link, Expr]


def letter(link: Link) -> str:
    return "w" if len(link) == 2 else "b"


class Backpropagation:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.scenario = scenario = trace.scenario
        self.conventions = scenario.conventions
        self.units = scenario.names.units
        self.last = len(scenario.layers)
        self.update, self.example = 1, 0
        self.links: list[list[Link]] = [[] for _ in self.units]  # into each layer
        self.w: Values = {}  # weights and biases alike
        self.dw: Values = {}  # the latest changes
        self.new_w: Values = {}
        self.read_givens()

    def let(self, kind: str, units: Link, formula: Expr | Number | None) -> Expr:
        return self.trace.record(Name(kind, units, self.example, self.update), formula)

    def signed(self, downhill: Expr) -> Expr:
        """Between −∂loss/∂x, and the same with the sign that the book gives δ."""
        return downhill if self.conventions.delta == "target_minus_output" else -downhill

    def read_givens(self) -> None:
        s = self.scenario
        rate = self.let("rate", (), s.learning_rate)
        self.momentum = self.let("momentum", (), s.momentum if s.momentum and s.momentum.value else None)
        self.decay = self.let("decay", (), s.weight_decay if s.weight_decay and s.weight_decay.value else None)
        self.rate: dict[int, Expr] = {}
        for n, layer in enumerate(s.layers, 1):
            own = self.let("rate", (s.names.layers[n],), layer.learning_rate)
            self.rate[n] = rate if own is MISSING else own
            starts: list[tuple[Link, Number | None, Number | None]] = []
            for row, j in enumerate(self.units[n]):
                for column, i in enumerate(self.units[n - 1]):
                    previous = layer.previous_dw[row][column] if layer.previous_dw else None
                    starts.append(((i, j), layer.weights[row][column], previous))
                if layer.bias:
                    starts.append(((j,), layer.bias[row], layer.previous_db[row] if layer.previous_db else None))
            for link, weight, previous in starts:
                if weight:
                    self.links[n].append(link)
                    self.w[link] = self.let(letter(link), link, weight)
                    self.dw[link] = self.let(f"previous_d{letter(link)}", link, previous)

    def run(self) -> Iterator[int]:
        """Yields each update's number once it is in the trace."""
        for update in range(1, self.scenario.updates + 1):
            self.trace.updates = update
            self.work(update, self.scenario.batch(update))
            yield update
            if all(weight is MISSING for weight in self.new_w.values()):
                return
        self.work(AFTER, self.scenario.batch(self.scenario.updates))
        yield AFTER

    def work(self, update: int, batch: Sequence[Example]) -> None:
        """One update, or the closing forward pass."""
        self.update, self.example = update, 0
        if update != 1:
            self.w = {link: self.let(letter(link), link, self.new_w.get(link)) for link in self.w}
        self.new_w = {}
        losses, gradients = [], []
        for position, example in enumerate(batch, 1):
            self.example = position if self.scenario.batched else 0
            net, out = self.forward(example)
            outputs, loss = self.measure(example, net, out)
            losses.append(loss)
            if update != AFTER:
                gradients.append(self.backward(outputs, net, out))
        self.example = 0
        if self.scenario.batched:
            self.let("loss", (), self.combined(losses))
        if gradients:
            grad = gradients[0]
            if self.scenario.batched:
                combined = {link: self.combined([each[link] for each in gradients]) for link in grad}
                grad = {link: self.let(f"grad_{letter(link)}", link, combined[link]) for link in grad}
            for n in range(self.last, 0, -1):
                self.descend(n, grad)

    def forward(self, example: Example) -> tuple[dict[str, Expr], dict[str, Expr]]:
        w, net = self.w, {}
        x = example.input or [None] * len(self.units[0])
        out = {i: self.let("in", (i,), value) for i, value in zip(self.units[0], x, strict=True)}
        for layer, sources, units in zip(self.scenario.layers, self.units, self.units[1:], strict=False):
            for j in units:
                products = total("i", (w[i, j] * out[i] for i in sources if (i, j) in w))
                weighted = self.let("sum", (j,), products if sources else MISSING)
                if (j,) in w:
                    weighted = weighted - w[j,] if self.conventions.threshold else weighted + w[j,]
                net[j] = self.let("net", (j,), weighted)
            nets = [net[j] for j in units]
            squashed = softmax(nets) if layer.activation == "softmax" else map(ACTIVATIONS[layer.activation].out, nets)
            out |= {j: self.let("out", (j,), formula) for j, formula in zip(units, squashed, strict=True)}
        return net, out

    def measure(self, example: Example, net: dict[str, Expr], out: dict[str, Expr]) -> tuple[dict[str, Output], Expr]:
        units, outputs = self.units[-1], {}
        nets = [net[j] for j in units]
        for j, value in zip(units, example.target or [None] * len(units), strict=True):
            target = self.let("target", (j,), value)
            outputs[j] = Output(target, net[j], out[j], self.let("error", (j,), target - out[j]), nets)
        shares = [self.let("loss", (j,), LOSSES[self.scenario.loss].share(outputs[j])) for j in units]
        return outputs, self.let("loss", (), total("j", shares))

    def backward(self, outputs: dict[str, Output], net: dict[str, Expr], out: dict[str, Expr]) -> Values:
        downhill = LOSSES[self.scenario.loss].downhill
        delta: dict[str, Expr] = {}
        grad: Values = {}
        w = dict(self.w)
        for n in range(self.last, 0, -1):
            for j in self.units[n]:
                if n < self.last:
                    back = total("k", (w[j, k] * delta[k] for k in self.units[n + 1] if (j, k) in w))
                elif downhill:
                    back = self.signed(downhill(outputs[j]))
                else:
                    delta[j] = self.let("delta", (j,), self.signed(outputs[j].error))
                    continue
                back = self.let("back", (j,), back)
                slope = self.let("slope", (j,), MISSING if back is MISSING else self.slope(n, j, net[j], out[j]))
                delta[j] = self.let("delta", (j,), slope * back)
            for link in self.links[n]:
                uphill = -self.signed(delta[link[-1]])  # ∂loss/∂net
                if len(link) == 2:
                    grad[link] = self.let("grad_w", link, uphill * out[link[0]])
                else:
                    grad[link] = self.let("grad_b", link, -uphill if self.conventions.threshold else uphill)
            if self.conventions.hidden_deltas == "updated_weights":
                self.descend(n, grad)
                w |= self.new_w
        return grad

    def slope(self, n: int, j: str, net: Expr, out: Expr) -> Expr:
        # A stated output overrules the net, and for the ReLUs it has the net's sign.
        stated = str(Name("out", (j,), self.example, self.update)) in self.scenario.given
        return ACTIVATIONS[self.scenario.layers[n - 1].activation].slope(out if stated else net, out)

    def combined(self, each: list[Expr]) -> Expr:
        return total("n", each) / len(each) if self.scenario.batch_combine == "mean" else total("n", each)

    def descend(self, n: int, grad: Values) -> None:
        """Change a layer's weights and biases, unless that is done already."""
        rate = self.rate[n]
        for link in self.links[n]:
            if link in self.new_w:
                continue
            change = -rate * grad[link]
            if self.decay is not MISSING and len(link) == 2:
                change -= rate * self.decay * self.w[link]
            if self.momentum is not MISSING and self.dw[link] is not MISSING:
                change += self.momentum * self.dw[link]
            if self.conventions.fixed_bias and len(link) == 1 and change is not MISSING:
                change = ZERO
            self.dw[link] = self.let(f"d{letter(link)}", link, change)
            self.new_w[link] = self.let(f"new_{letter(link)}", link, self.w[link] + self.dw[link])
