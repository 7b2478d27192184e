"""Variants of a scenario: short random numbers, drawn again until the exercise is sound."""

import random
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import count

from bptutor.engine.activations import ACTIVATIONS
from bptutor.engine.formula import Const
from bptutor.engine.trace import Trace
from bptutor.engine.tracing import backpropagate
from bptutor.errors import InputError
from bptutor.exercises.soundness import faulty_units, hidden_mistakes, sound_net
from bptutor.marking.mistakes import Mistake
from bptutor.reading.numbers import Number
from bptutor.scenario.model import Example, Layer, Scenario, Stated, Training
from bptutor.scenario.names import Name

TRIES = 400  # for one variant
MENDABLE = 4  # layers with faulty units. With more, a draw uses up a try for each, so that depth is refused quickly
NEIGHBOURS = 8  # the numbers before it in a row that a given differs from, so that a mix-up shows
PATIENCE = 30  # sound variants on which a mistake stays hidden, before it is taken to be beyond showing
VISIBLE = 5  # units of the last place by which a mistake must move an answer, and a δ stand clear of zero


class Variants:
    def __init__(self, scenario: Scenario, asked: list[Name], seed: int, digits: int) -> None:
        self.asked, self.chance = asked, random.Random(seed)
        self.visible = VISIBLE * 10.0**-digits
        used = min(len(scenario.examples), scenario.updates * (scenario.batch_size or len(scenario.examples)))
        self.model = replace(
            scenario,
            examples=tuple(scenario.examples[:used]),
            source="",  # the numbers are no longer the source's
            answers=None,
            node=None,
            trained=False,
            encoding=None,
            training=Training(),
            print_givens="as_typed",
        )
        self.hidden: set[Mistake] = set()  # mistakes that these questions cannot be made to show
        self._seen: set[object] = set()
        # With an input equal to the rate, leaving either out gives one answer. A half passes for a lost factor of two.
        settings = (scenario.learning_rate, scenario.momentum, *(layer.learning_rate for layer in scenario.layers))
        self._look_alikes = {0.5, *(number.value for number in settings if number)}

    def number(
        self, low: float, high: float, places: int = 2, signed: bool = True, unlike: Collection[Number | None] = ()
    ) -> Number:
        """One whose size is not that of a setting, nor, while there is room, of the numbers that it stands beside."""
        taken = {abs(number.value) for number in unlike if number}
        for attempt in count():
            value = round(low + (high - low) * self.chance.random(), places)
            if value not in self._look_alikes and (value not in taken or attempt > 20):
                break
        value = -value if signed and self.chance.random() < 0.5 else value
        return Number(value, f"{value:.{places}f}", places)

    def __iter__(self) -> Iterator[Trace]:
        while True:
            yield self._next()

    def _next(self) -> Trace:
        unseen: list[set[Mistake]] = []
        scenario, faulty = None, set[str]()
        tries = 0
        for attempt in count():
            tries += max(len({self.model.names.layer_of[unit] for unit in faulty}) - MENDABLE, 1)
            if tries > TRIES:
                break
            # Mend the faulty units a few times before starting afresh. Deep networks need larger weights.
            afresh = not scenario or not faulty or attempt % 12 == 0
            scenario = self._draw(None if afresh else scenario, faulty, 0.9 + min(tries // 40, 4) * 0.4)
            try:
                trace = backpropagate(scenario)
            except InputError:  # it blew up
                faulty = set()
                continue
            faulty, key = faulty_units(trace, self.visible), (scenario.examples, scenario.layers)
            if faulty or key in self._seen:
                continue
            if hidden := hidden_mistakes(trace, self.asked, self.visible) - self.hidden:
                unseen.append(hidden)
                if len(unseen) < PATIENCE:
                    continue
                self.hidden |= hidden
            self._seen.add(key)
            return trace
        cause = "no variant could be found with every unit unsaturated and every δ clear of zero"
        raise InputError(
            cause, "Try more --digits, fewer updates or layers, or another learning rate.", self.model.at("layers")
        )

    def _draw(self, old: Scenario | None, faulty: set[str], reach: float) -> Scenario:
        """New numbers throughout, or only for the weights that touch the faulty units."""
        model, units = self.model, self.model.names.units
        examples = old.examples if old else tuple(map(self._example, model.examples))
        signals = [[x.value for x in example.input or ()] for example in examples]
        layers = []
        for n, like in enumerate(old.layers if old else model.layers):
            rows = [
                self._unit(like, row, j, units[n], signals, faulty if old else None, reach)
                for row, j in enumerate(units[n + 1])
            ]
            weights, biases, nets = zip(*rows, strict=True)
            layer = replace(like, weights=weights, bias=like.bias and biases, drawn=False)
            if like.previous_dw and not old:
                layer = replace(
                    layer, previous_dw=tuple(tuple(w and self.number(0.02, 0.09) for w in row) for row in weights)
                )
            if like.previous_db and not old:
                layer = replace(layer, previous_db=tuple(self.number(0.02, 0.09) for _ in weights))
            layers.append(layer)
            if like.activation in ACTIVATIONS:
                signals = [
                    [ACTIVATIONS[like.activation].out(Const(net)).value for net in each]
                    for each in zip(*nets, strict=True)
                ]
        given = {
            name: Stated(self._stated(model.names.parse(name), stated.number)) for name, stated in model.given.items()
        }
        return replace(model, examples=examples, layers=tuple(layers), given=given)

    def _unit(
        self,
        like: Layer,
        row: int,
        j: str,
        sources: list[str],
        signals: list[list[float]],
        faulty: set[str] | None,
        reach: float,
    ) -> tuple[tuple[Number | None, ...], Number | None, list[float]]:
        """A unit's weights and bias, drawn until its net input is sound, and that net for each example."""
        sign = -1 if self.model.conventions.threshold else 1
        for attempt in count():
            whole = faulty is None or j in faulty or attempt > 3
            weights: list[Number | None] = []
            for i, old in zip(sources, like.weights[row], strict=True):
                redrawn = old and (whole or i in (faulty or ()))
                weights.append(self.number(0.1, reach, unlike=weights[-NEIGHBOURS:]) if redrawn else old)
            bias = like.bias[row] if like.bias else None
            if bias and whole:
                bias = self.number(0.1, 0.9, unlike=weights[-NEIGHBOURS:])
            shift = sign * bias.value if bias else 0.0
            nets = [sum(w.value * x for w, x in zip(weights, each, strict=False) if w) + shift for each in signals]
            if attempt > 60 or all(sound_net(like.activation, net) for net in nets):
                break
        return tuple(weights), bias, nets

    def _example(self, like: Example) -> Example:
        model = self.model
        signed = any(x.value < 0 for example in model.examples for x in example.input or ())
        # Never 0 or 1, which would hide a forgotten factor.
        drawn: list[Number] = []
        for _ in like.input or ():
            low, high = (0.2, 0.9) if self.chance.random() < 0.6 else (1.1, 1.9)
            drawn.append(self.number(low, high, 1, signed, drawn[-NEIGHBOURS:]))
        inputs = like.input and tuple(drawn)
        if not like.target:
            return Example(inputs, None)
        if model.loss.endswith("cross_entropy"):
            hot = int(self.chance.random() * len(like.target))
            ones = (
                n == hot if model.loss == "cross_entropy" else self.chance.random() < 0.5
                for n in range(len(like.target))
            )
            return Example(inputs, tuple(Number.of(one) for one in ones))
        two_sided = model.layers[-1].activation in ("tanh", "bipolar_sigmoid", "linear")
        ranges = ((0.05, 0.2) if self.chance.random() < 0.5 else (0.8, 0.95) for _ in like.target)
        targets: list[Number] = []
        for low, high in ranges:
            targets.append(self.number(low, high, 2, two_sided, targets[-NEIGHBOURS:]))
        return Example(inputs, tuple(targets))

    def _stated(self, name: Name, like: Number) -> Number:
        if name.kind in ("rate", "momentum", "decay"):
            return like
        if name.kind in ("out", "target", "loss"):
            return self.number(0.15, 0.85, signed=like.value < 0)
        if name.kind in ("slope", "delta"):
            return self.number(0.1, 0.24, signed=name.kind == "delta")
        return self.number(0.1, 0.9)
