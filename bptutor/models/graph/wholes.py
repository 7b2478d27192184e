"""The same sweep over whole arrays, in symbols. It gives the matrix rules, and each gradient as one formula."""

from collections.abc import Callable, Mapping

from bptutor.engine.arrays.array import Whole, spelled_out
from bptutor.engine.arrays.rules import array_rules, filled
from bptutor.engine.formula import SEED, ZERO, Expr, LocalRule, Op, Quantity, Symbol, apply
from bptutor.engine.names import Name
from bptutor.engine.sweep import Sweep, shares_of
from bptutor.models.graph.derivatives import tidy
from bptutor.scenario.graph.program import Program

LONGEST = 40  # operands in a formula that is still worth writing out. Forks can double it at every line


class Wholes:
    def __init__(self, program: Program, rules: Mapping[str, LocalRule], starts_at_one: bool) -> None:
        self.program = program
        self.arrays = {variable.whole: variable.outline for variable in program.variables.values()}
        lines = [line.whole for line in program.lines]
        self._last, self._starts_at_one = lines[-1] if lines else None, starts_at_one
        self._sweep = Sweep(lines, {}, self._named, {}, array_rules(self.arrays, rules))
        self.branches: dict[tuple[str, str], Expr] = {}  # by line and operand
        self._closed: dict[Quantity, Expr] = {}
        self._expansions = {steps_only: self._expanded(steps_only) for steps_only in (True, False)}
        for variable in reversed(program.variables.values()):  # in order, so that no call goes deep
            self.gradient(variable.name)

    def _named(self, q: Quantity, gradient: Expr) -> Expr:
        if q is self._last and self._starts_at_one:
            return SEED
        shape = self.arrays[q].shape
        shares = [
            tidy(filled(Whole(share, spelled_out(share, self.arrays).shape), shape)) for share in shares_of(gradient)
        ]
        for line, share in zip(self._sweep.users[q], shares, strict=False):
            self.branches[line.name, q.name] = share
        named = Quantity(Name("grad", q.id.units), "gradient", apply("add", *shares[::-1]) if shares else ZERO, of=q)
        self.arrays[named] = self.arrays[q]
        if q is not self._last:
            closed = tidy(named.formula.substitute(lambda o: self._closed.get(o, o)), self._is_number)
            self._closed[named] = closed if _is_short(closed) and (shares or not shape) else named
        return named

    def _is_number(self, factor: Expr) -> bool:
        return not spelled_out(factor, self.arrays).shape

    def gradient(self, name: str) -> Expr:
        return self._sweep.gradient(self.program.variables[name].whole)

    def closed(self, name: str) -> Expr:
        """A gradient with the later gradients written out in it."""
        gradient = self.gradient(name)
        return self._closed.get(gradient, gradient) if isinstance(gradient, Quantity) else gradient

    def written_out(self, formula: Expr, steps_only: bool) -> Expr:
        """With the lines in it written out too: all that are short, or only the steps that we broke lines into."""
        expansions = self._expansions[steps_only]
        return tidy(formula.substitute(lambda o: expansions.get(o, o)))

    def _expanded(self, steps_only: bool) -> dict[Quantity, Expr]:
        found: dict[Quantity, Expr] = {}
        for line in self.program.lines:
            formula = line.whole.formula.substitute(lambda o: found.get(o, o))
            if (line.part_of or not steps_only) and _is_short(formula):
                found[line.whole] = formula
        return found

    def in_symbols(self, formula: Expr, label: Callable[[Name], str]) -> Expr:
        """For printing. A product of arrays by element gets its own sign, ⊙."""
        if not isinstance(formula, Op):
            return Symbol(label(formula.id)) if isinstance(formula, Quantity) else formula
        args = [self.in_symbols(arg, label) for arg in formula.args]
        if formula.operator == "mul":
            arrays = [n for n, arg in enumerate(formula.args) if spelled_out(arg, self.arrays).shape]
            if len(arrays) > 1:
                numbers = (arg for n, arg in enumerate(args) if n not in arrays)
                return apply("mul", *numbers, Op("hadamard", tuple(args[n] for n in arrays)))
        return Op(formula.operator, tuple(args))


def _is_short(formula: Expr) -> bool:
    def size(part: Expr) -> int:
        return 1 + sum(map(size, part.args)) if isinstance(part, Op) else 1

    return size(formula) <= LONGEST
