"""Formulas as one flat list of operations, with nothing worked twice."""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from bptutor.engine.formula import OPERATORS, Expr, Op, Quantity


class Operation(NamedTuple):
    slot: int  # of its result
    operator: str
    operands: tuple[int, ...]


class Tape:
    """Each value has a numbered slot, and the inputs have the first. What rests on no input is worked at once."""

    def __init__(self, inputs: Sequence[Quantity], results: Iterable[Expr], lines: Iterable[Quantity] = ()) -> None:
        """`lines` are the quantities between the inputs and the results, in order."""
        self.inputs = inputs
        self.constants: dict[int, float] = {}
        self._slots: dict[object, int] = {quantity: slot for slot, quantity in enumerate(inputs)}
        self._size = len(inputs)
        self.operations: list[Operation] = []
        for line in lines:
            if line not in self._slots:
                self._slots[line] = self._record(line.formula)
        self.results = [self._record(result) for result in results]
        self._drop_unused()

    def _record(self, formula: Expr) -> int:
        if formula in self._slots:
            return self._slots[formula]
        if not isinstance(formula, Op):
            return self._constant(formula.value)
        operands = tuple(map(self._record, formula.args))
        if all(operand in self.constants for operand in operands):
            return self._constant(OPERATORS[formula.operator].value(*map(self.constants.__getitem__, operands)))
        key = (formula.operator, operands)
        if key not in self._slots:
            self.operations.append(Operation(self._new_slot(key), *key))
        self._slots[formula] = self._slots[key]
        return self._slots[key]

    def _constant(self, value: float) -> int:
        if value not in self._slots:
            self.constants[self._new_slot(value)] = float(value)
        return self._slots[value]

    def _new_slot(self, key: object) -> int:
        self._slots[key] = self._size
        self._size += 1
        return self._slots[key]

    def _drop_unused(self) -> None:
        needed = set(self.results)
        for operation in reversed(self.operations):
            if operation.slot in needed:
                needed.update(operation.operands)
        self.operations = [operation for operation in self.operations if operation.slot in needed]

    def player(self, function_of: Callable[[str], Callable[..., Any]]) -> Callable[[Sequence[Any]], list[Any]]:
        """From the inputs' values to the results', with this function for each operator."""
        values: list[Any] = [self.constants.get(slot) for slot in range(self._size)]
        calls = []
        for slot, operator, operands in self.operations:
            # Asked for one item, itemgetter would give it bare.
            fetch = itemgetter(*operands) if len(operands) > 1 else itemgetter(slice(operands[0], operands[0] + 1))
            calls.append((slot, function_of(operator), fetch))

        def play(inputs: Sequence[Any]) -> list[Any]:
            values[: len(self.inputs)] = inputs
            for slot, function, fetch in calls:
                values[slot] = function(*fetch(values))
            return [values[slot] for slot in self.results]

        return play
