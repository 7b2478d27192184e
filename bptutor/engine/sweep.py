"""Backpropagation: the chain rule, swept from the last line back to the first.

The gradient of a quantity says how fast the last line changes as that quantity does. The last line's own
is 1. Any other quantity matters only through the lines that use it. So each of those lines takes its own
gradient, multiplies it by its local derivative, and sends the product back; and what arrives is added up.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from bptutor.engine.formula import OPERATORS, SEED, ZERO, Expr, LocalRule, Op, Quantity, total

Shares = dict[Quantity, Expr]  # what one line sends back to each of its operands
# A book's own rule for a line, in place of the derived one: for each operand, from `up` to its share.
BookRule = Mapping[Quantity, Callable[[Expr], Expr]]


def send_back(line: Quantity, up: Expr, rules: Mapping[str, LocalRule] | None = None) -> Shares:
    """Pass a line's gradient down through its formula. `rules` replace the local rules of some operators."""
    shares: Shares = {}

    def walk(part: Expr, result: Expr, up: Expr) -> None:
        if isinstance(part, Quantity):
            shares[part] = shares[part] + up if part in shares else up  # as in a + a
        elif isinstance(part, Op):
            rule = (rules or {}).get(part.operator) or OPERATORS[part.operator].local
            for operand, share in zip(part.args, rule(up, result, *part.args), strict=False):
                if share is not ZERO:
                    walk(operand, operand, share)

    walk(line.formula, line, up)
    return shares


def local_derivatives(line: Quantity, rules: Mapping[str, LocalRule] | None = None) -> Shares:
    """∂line/∂operand, for each operand: what the line would send back if its own gradient were 1."""
    derivatives = send_back(line, SEED, rules)
    return {operand: derivatives.get(operand, ZERO) for operand in line.uses}


class Sweep:
    """Gradients are derived when they are asked for, so a model puts its rows in the order of its book."""

    def __init__(
        self,
        lines: Iterable[Quantity],
        seeds: Mapping[Quantity, Expr],
        name: Callable[[Quantity, Expr], Expr],
        book: Mapping[Quantity, BookRule],
        rules: Mapping[str, LocalRule] | None = None,
    ) -> None:
        """`seeds` are the gradients to start from. `name` may make a gradient's formula a quantity of its own."""
        self.seeds, self.name, self.book, self.rules = seeds, name, book, rules
        self.users: dict[Quantity, list[Quantity]] = defaultdict(list)
        for line in lines:
            for operand in book.get(line, line.uses):
                self.users[operand].append(line)
        self._gradients: dict[Quantity, Expr] = {}
        self._shares: dict[Quantity, Shares] = {}

    def gradient(self, q: Quantity) -> Expr:
        if q not in self._gradients:
            shares = [self.seeds[q]] if q in self.seeds else [self.share(line, q) for line in self.users[q]]
            self._gradients[q] = self.name(q, shares[0] if len(shares) == 1 else total("k", shares))
        return self._gradients[q]

    def share(self, line: Quantity, operand: Quantity) -> Expr:
        """What comes back to an operand from one line that uses it: upstream × local."""
        if line in self.book:
            return self.book[line][operand](self.gradient(line))
        if line not in self._shares:  # one walk serves all its operands
            self._shares[line] = send_back(line, self.gradient(line), self.rules)
        return self._shares[line].get(operand, ZERO)


def shares_of(gradient: Expr) -> tuple[Expr, ...]:
    """What the sweep added up to make a gradient: one share for each line that uses its quantity."""
    if isinstance(gradient, Op) and gradient.index == "k":
        return gradient.args
    return () if gradient is ZERO else (gradient,)
