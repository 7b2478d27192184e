"""Formulas as data: small expression trees over named quantities."""

import math
from collections.abc import Callable, Iterable, Iterator

from bptutor.scenario.names import Name

LEAK = 0.01  # leaky ReLU's slope at and below 0

ROLES = {
    **dict.fromkeys(("rate", "momentum", "decay"), "setting"),
    **dict.fromkeys(("in", "target"), "input"),
    **dict.fromkeys(("w", "b"), "parameter"),
    **dict.fromkeys(("sum", "net", "out", "error", "loss"), "value"),
    **dict.fromkeys(("slope",), "local"),
    **dict.fromkeys(("back", "delta", "grad_w", "grad_b"), "gradient"),
    **dict.fromkeys(("previous_dw", "previous_db"), "state"),
    **dict.fromkeys(("dw", "db"), "change"),
    **dict.fromkeys(("new_w", "new_b"), "new"),
}


def _add(*terms: float) -> float:
    total = sum(terms)
    # By hand 0.1 + 0.2 − 0.3 is 0. A float's residue would put a ReLU on the wrong side of its kink.
    return 0.0 if abs(total) < 4e-15 * max(map(abs, terms)) else total


OPERATORS: dict[str, Callable[..., float]] = {
    "add": _add,
    "mul": lambda *factors: math.prod(factors),
    "neg": lambda x: -x,
    "div": lambda x, y: x / y if y else math.nan,
    "square": lambda x: x * x,
    "exp": lambda x: math.exp(x) if x < 709 else math.inf,
    "ln": lambda x: math.log(x) if x > 0 else math.nan,
    "tanh": math.tanh,
    "max": max,
    "abs": abs,
    "sign": lambda x: float((x > 0) - (x < 0)),
    "if_positive": lambda x, then, otherwise: then if x > 0 else otherwise,
}


class Expr:
    """A formula, with its exact value. Python's operators build larger ones."""

    __slots__ = ("value",)
    value: float

    def __add__(self, other: "Expr | float") -> "Expr":
        return apply("add", self, _expr(other))

    def __radd__(self, other: float) -> "Expr":
        return _expr(other) + self

    def __sub__(self, other: "Expr | float") -> "Expr":
        return self + -_expr(other)

    def __rsub__(self, other: float) -> "Expr":
        return _expr(other) + -self

    def __mul__(self, other: "Expr | float") -> "Expr":
        return apply("mul", self, _expr(other))

    def __rmul__(self, other: float) -> "Expr":
        return _expr(other) * self

    def __truediv__(self, other: "Expr | float") -> "Expr":
        return apply("div", self, _expr(other))

    def __rtruediv__(self, other: float) -> "Expr":
        return _expr(other) / self

    def __neg__(self) -> "Expr":
        return apply("neg", self)

    def evaluate(self, value_of: Callable[["Quantity"], float]) -> float:
        """The value on other operands, such as a learner's own."""
        return self.value

    def substitute(self, replacement: Callable[["Quantity"], "Expr"]) -> "Expr":
        return self

    def operands(self) -> Iterator["Quantity"]:
        return iter(())


class Const(Expr):
    """A number as it is printed."""

    __slots__ = ("text",)

    def __init__(self, value: float, text: str = "") -> None:
        self.value, self.text = value, text or f"{value:.15g}"


class Symbol(Expr):
    """A name as it is printed, and the quantity behind it if there is just one."""

    __slots__ = ("name", "text")

    def __init__(self, text: str, name: str = "") -> None:
        self.value, self.text, self.name = math.nan, text, name


class Op(Expr):
    __slots__ = ("args", "index", "operator")

    def __init__(self, operator: str, args: tuple[Expr, ...], index: str = "") -> None:
        self.operator, self.args = operator, args
        self.index = index  # the letter that a Σ runs over
        self.value = OPERATORS[operator](*[arg.value for arg in args])

    def evaluate(self, value_of: Callable[["Quantity"], float]) -> float:
        return OPERATORS[self.operator](*[arg.evaluate(value_of) for arg in self.args])

    def substitute(self, replacement: Callable[["Quantity"], Expr]) -> Expr:
        return self.with_args([arg.substitute(replacement) for arg in self.args])

    def with_args(self, args: Iterable[Expr]) -> Expr:
        return total(self.index, args) if self.index else apply(self.operator, *args)

    def operands(self) -> Iterator["Quantity"]:
        for arg in self.args:
            yield from arg.operands()


class Quantity(Expr):
    """A named formula over earlier quantities. As an operand it stands for its value."""

    __slots__ = ("_uses", "formula", "given", "id", "index", "layer", "name")

    def __init__(self, id: Name, name: str, formula: Expr, given: bool, layer: int, index: int) -> None:
        self.id, self.name, self.formula = id, name, formula
        self.value = formula.value + 0.0  # never −0
        self.given = given  # the scenario states it
        self.layer = layer  # 0 for the inputs
        self.index = index  # its place in the trace
        self._uses: tuple[Quantity, ...] | None = None

    def __repr__(self) -> str:
        return f"<{self.name} = {self.value!r}>"

    @property
    def kind(self) -> str:
        return self.id.kind

    @property
    def role(self) -> str:
        """What part it plays, in words that suit any model."""
        return ROLES[self.id.kind]

    @property
    def uses(self) -> tuple["Quantity", ...]:
        """The direct operands, each once."""
        if self._uses is None:
            self._uses = tuple(dict.fromkeys(self.formula.operands()))
        return self._uses

    def evaluate(self, value_of: Callable[["Quantity"], float]) -> float:
        return value_of(self)

    def substitute(self, replacement: Callable[["Quantity"], Expr]) -> Expr:
        return replacement(self)

    def operands(self) -> Iterator["Quantity"]:
        yield self


# What the scenario does not give, such as a target. Whatever is built on it is missing too.
MISSING: Expr = Symbol("?")
ZERO, ONE = Const(0.0), Const(1.0)


def _expr(operand: Expr | float) -> Expr:
    return operand if isinstance(operand, Expr) else Const(float(operand))


def apply(operator: str, *args: Expr) -> Expr:
    """Build an operation as a book would write it: flat sums and products, and signs in front."""
    if MISSING in args:
        return MISSING
    if operator == "neg":
        (arg,) = args
        return arg.args[0] if type(arg) is Op and arg.operator == "neg" else Op("neg", args)
    if operator not in ("add", "mul"):
        return Op(operator, args)
    flat: list[Expr] = []
    negative = False
    for arg in args:
        if operator == "mul" and type(arg) is Op and arg.operator == "neg":
            arg, negative = arg.args[0], not negative
        if type(arg) is Op and arg.operator == operator and not arg.index:
            flat += arg.args
        else:
            flat.append(arg)
    result = Op(operator, tuple(flat))
    return Op("neg", (result,)) if negative else result


def total(index: str, terms: Iterable[Expr]) -> Expr:
    """Σ, over the units or the examples that `index` stands for."""
    args = tuple(terms)
    return MISSING if MISSING in args else Op("add", args, index) if args else ZERO


def exp(x: Expr) -> Expr:
    return apply("exp", x)


def ln(x: Expr) -> Expr:
    return apply("ln", x)


def square(x: Expr) -> Expr:
    return apply("square", x)
