"""The record of a run: every quantity, in the order it was worked out."""

import math
from collections.abc import Iterator

from bptutor.engine.formula import MISSING, Const, Expr, Quantity
from bptutor.errors import NOWHERE, InputError, Place, quoted, suggest
from bptutor.reading.numbers import Number
from bptutor.scenario.model import Scenario
from bptutor.scenario.names import AFTER, Name


class Trace:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.names = scenario.names
        self.quantities: dict[Name, Quantity] = {}
        self.updates = 0  # fewer than the scenario asks for, where it lacks a target or a rate

    def __iter__(self) -> Iterator[Quantity]:
        return iter(self.quantities.values())

    def __len__(self) -> int:
        return len(self.quantities)

    def __contains__(self, typed: str) -> bool:
        return self.names.find(typed) in self.quantities

    def __getitem__(self, typed: str) -> Quantity:
        """Look a quantity up by any spelling of its name."""
        return self.find(self.names.parse(typed))

    def find(self, name: Name, place: Place = NOWHERE) -> Quantity:
        if found := self.quantities.get(name):
            return found
        raise InputError(f"this scenario has no {quoted(str(name))}", self._why_absent(name), place)

    def label(self, quantity: Quantity) -> str:
        return self.names.label(quantity.id)

    def record(self, id: Name, formula: Expr | Number | None) -> Expr:
        """Name a formula or a given number, and return it as an operand for later ones."""
        name = str(id)
        if stated := self.scenario.given.get(name):
            formula = stated.number
        if formula is None or formula is MISSING:
            return MISSING
        given = isinstance(formula, Number)
        if isinstance(formula, Number):
            formula = Const(formula.value, formula.text)
        if not math.isfinite(formula.value):
            mend = "Try a smaller learning rate, smaller inputs or weights, or fewer updates."
            cause = f"the run blows up at {name}, which overflows"
            raise InputError(cause, mend, self.scenario.at("learning_rate"))
        layer = self.names.layer_of[id.units[-1]] if id.units else len(self.scenario.layers)
        quantity = self.quantities[id] = Quantity(id, name, formula, given, layer, len(self.quantities))
        return quantity

    def _why_absent(self, name: Name) -> str:
        scenario = self.scenario
        if name.update > self.updates and self.updates == scenario.updates:
            return f"It stops after update {self.updates}: set 'updates: {name.update}'."
        if name._replace(example=1) in self.quantities and not name.example:
            return f"Say which example of the batch, as in {name._replace(example=1)}."
        if self.names.spread(name) != [[name]]:
            return "That is a whole layer: name one unit."
        if name.kind.endswith("b") and Name("b", name.units) not in self.quantities:
            return "That unit has no bias."
        if name.kind.endswith("w") and Name("w", name.units) not in self.quantities:
            return "That connection does not exist."
        if not scenario.has_target and scenario.loss != "output":
            return "Without a 'target' it ends after the forward pass."
        changes = name.kind in ("dw", "db", "new_w", "new_b") or name.update == AFTER or name.update > 1
        if changes and not scenario.learns:
            return "Without a 'learning_rate' it ends after the gradients."
        near = [q.name for q in self if q.id.units[-1:] == name.units[-1:] and q.id.update == 1]
        return suggest(str(name), near[:200], "'bptutor run' shows the quantities that it has.")
