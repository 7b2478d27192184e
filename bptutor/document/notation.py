"""A formula written out. The brackets are decided here once; each format only spells the parts."""

from bptutor.engine.formula import Const, Expr, Op, Symbol

BREAK = "\n"  # before a term: where a long line may be broken
LOOSE, SUM, PRODUCT, ATOM = range(4)  # how tightly a piece holds together


class Operand(Const):
    """A quantity's value, as it stands in a line of arithmetic."""

    __slots__ = ("label", "name")

    def __init__(self, value: float, text: str, name: str, label: str) -> None:
        self.value, self.text, self.name, self.label = value, text, name, label


class Sigma(Expr):
    """A sum in symbols: one term that stands for all."""

    __slots__ = ("index", "term")

    def __init__(self, index: str, term: Expr) -> None:
        self.value, self.index, self.term = term.value, index, term


class Notation:
    """Plain text, as a calculator would take it."""

    plus, minus, negative, times, over = " + ", " − ", "−", " × ", " / "
    opening, closing, comma = "(", ")", ", "

    def number(self, digits: str, source: Const) -> str:
        return digits

    def symbol(self, symbol: Symbol) -> str:
        return symbol.text

    def function(self, name: str) -> str:
        return name

    def squared(self, base: str) -> str:
        return base + "²"

    def fraction(self, top: Expr, bottom: Expr) -> str | None:
        """A stacked fraction, in a format that has them."""
        return None

    def sigma(self, index: str) -> str:
        return f"Σ{index.translate(str.maketrans('ijkn', 'ᵢⱼₖₙ'))} "

    def cases(self, test: str, then: str, otherwise: str) -> str:
        return f"{then} if {test} > 0 else {otherwise}"

    def terms(self, formula: Expr) -> list[str]:
        """The formula, cut where a line may be broken."""
        return self._write(formula, LOOSE, True).split(BREAK)

    def write(self, formula: Expr) -> str:
        return "".join(self.terms(formula))

    def _write(self, e: Expr, room: int, first: bool) -> str:
        """`room` is how tight it must be to go without brackets. Only what is `first` may show a sign."""
        if isinstance(e, Const):
            signed = e.text[0] == "-"
            digits = e.text.lstrip("+-")
            text = self.negative * signed + self.number(digits, e)
            compound = ("/" in digits and room >= PRODUCT) or ("e" in digits.lower() and room == ATOM)
            return self._bracket(text) if compound or (signed and not first) else text
        if isinstance(e, Symbol):
            return self.symbol(e)
        if isinstance(e, Op) and e.operator == "add" and len(e.args) == 1:
            return self._write(e.args[0], room, first)
        operator = e.operator if isinstance(e, Op) else "add"
        hold = {"if_positive": LOOSE, "add": SUM, "mul": PRODUCT, "div": PRODUCT, "neg": PRODUCT}.get(operator, ATOM)
        if hold < room or (not first and operator in ("neg", "div") and room >= SUM + (operator == "div")):
            return self._bracket(self._bare(e, True))
        return self._bare(e, first)

    def _bare(self, e: Expr, first: bool) -> str:
        if isinstance(e, Sigma):
            return self.sigma(e.index) + self._write(e.term, PRODUCT, False)
        assert isinstance(e, Op), "a quantity must be replaced by its symbol or its number first"
        head, *rest = e.args
        match e.operator:
            case "add":
                return self._write(head, SUM, first) + "".join(BREAK + self._term(term) for term in rest)
            case "mul":
                factors = [self._write(head, PRODUCT, first), *(self._write(f, PRODUCT, False) for f in rest)]
                return self.times.join(factors)
            case "neg":
                return self.negative + self._write(head, PRODUCT, False)
            case "div":
                stacked = self.fraction(head, rest[0])
                return stacked or self._write(head, PRODUCT, first) + self.over + self._write(rest[0], ATOM, False)
            case "square":
                return self.squared(self._write(head, ATOM, False))
            case "if_positive":
                return self.cases(*map(self.write, e.args))
        arguments = self.comma.join(self._write(arg, LOOSE, True) for arg in e.args)
        return self.function(e.operator) + self._bracket(arguments)

    def _term(self, term: Expr) -> str:
        if isinstance(term, Op) and term.operator == "neg":
            return self.minus + self._write(term.args[0], PRODUCT, False)
        return self.plus + self._write(term, SUM, False)

    def _bracket(self, text: str) -> str:
        return self.opening + text + self.closing


TEXT = Notation()
