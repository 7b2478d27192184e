"""An answer typed as a number or as arithmetic. It is parsed and walked, never run."""

import ast
import math
import operator
import re
from collections.abc import Callable

from bptutor import limits
from bptutor.errors import NOWHERE, InputError, Place, quoted
from bptutor.reading.numbers import Ambiguous, Number, read_number
from bptutor.reading.text import ascii_numerals

LEAST_PLACES = 3  # arithmetic is read to as many places as its longest number, and at least these

_OPERATORS: dict[type[ast.AST], Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "exp": math.exp,
    "ln": math.log,
    "tanh": math.tanh,
    "sqrt": math.sqrt,
    "abs": abs,
    "max": max,
    "sign": lambda x: (x > 0) - (x < 0),
    "sigmoid": lambda x: (1 + math.tanh(x / 2)) / 2,
}
_SIGNS = str.maketrans(
    dict.fromkeys("×·⋅∗", "*")
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
    | {"÷": "/", "^": "**", "²": "**2", "½": "(1/2)", "σ": "sigmoid"}
)
_MEND = f"Use numbers, + - * / ^, brackets, and {', '.join(_FUNCTIONS)}."


def read_answer(typed: str, place: Place = NOWHERE, decimal_comma: bool = False) -> Number:
    try:
        return read_number(typed, place, decimal_comma)
    except InputError as error:
        if isinstance(error, Ambiguous) or not re.search(r"[-+*/^(×·÷²−–x]", typed[1:]):
            raise
    if len(typed) > limits.ARITHMETIC_CHARACTERS:
        cause = f"the arithmetic is past the limit of {limits.ARITHMETIC_CHARACTERS:,} characters"
        raise InputError(cause, "Give its result instead.", place)
    numbers: list[Number] = []

    def stand_in(match: re.Match[str]) -> str:
        numbers.append(read_number(match[0], place, decimal_comma))
        return f" _{len(numbers) - 1} "

    if re.search(r"(?<![\d.٫])[۰٠]/\d", typed):
        read_number("۰/۵", place)  # raises: the slash may be a decimal point here too
    text = " ".join(ascii_numerals(typed).lower().translate(_SIGNS).replace("_", "?").split())
    point = "[.]" if "max" in text else "[.,]"
    text = re.sub(rf"(?:\d+(?:{point}\d*)?|\.\d+)(?:e[+-]?\d+)?", stand_in, text, flags=re.ASCII)
    text = re.sub(r"(?<![a-z])x(?![a-z])", "*", text)
    text = re.sub(r"(?<=[\d)]) *(?=[(a-z])|(?<=\)) *(?=_)", "*", text)  # 2(1 − 0.6)
    try:
        if not re.fullmatch(r"[a-z0-9_+\-*/(), ]*", text):
            raise SyntaxError
        value = float(_value(ast.parse(text.strip(), mode="eval").body, numbers))
    except (SyntaxError, KeyError, TypeError, RecursionError, MemoryError):
        raise InputError(f"{quoted(typed)} is not a number or arithmetic", _MEND, place) from None
    except (ArithmeticError, ValueError):
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"{quoted(typed)} has no value", "Look for a division by zero or an overflow.", place)
    places = min(max([LEAST_PLACES, *(number.places for number in numbers)]), limits.DIGITS)
    return Number(value, f"{value:.{places + 2}f}".rstrip("0").rstrip("."), places)


def _value(node: ast.expr, numbers: list[Number]) -> float:
    match node:
        case ast.Name(id="e"):
            return math.e
        case ast.Name(id=name) if re.fullmatch(r"_\d+", name):
            return numbers[int(name[1:])].value
        case ast.UnaryOp(op=op, operand=operand):
            return _OPERATORS[type(op)](_value(operand, numbers))
        case ast.BinOp(left=left, op=op, right=right):
            return _OPERATORS[type(op)](_value(left, numbers), _value(right, numbers))
        case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
            return _FUNCTIONS[name](*(_value(arg, numbers) for arg in args))
    raise SyntaxError
