"""The one number reader."""

import math
import re
from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bptutor import limits
from bptutor.errors import NOWHERE, InputError, Place, quoted
from bptutor.reading.text import ascii_numerals


class Number(NamedTuple):
    value: float
    text: str  # as typed, in ASCII with a decimal point
    places: int  # the last decimal place that was written

    @classmethod
    def of(cls, value: float) -> "Number":
        return read_number(repr(float(value)).removesuffix(".0"))

    def negated(self) -> "Number":
        if not self.value:
            return self
        return Number(-self.value, self.text[1:] if self.text[0] == "-" else "-" + self.text.lstrip("+"), self.places)


class Ambiguous(InputError):
    """Text with two readings as a number, which is not the same as text with none."""


_DECIMAL = re.compile(r"[+-]?(?=\.?\d)\d*(?:\.(\d*))?(?:[eE]([+-]?\d{1,4}))?", re.ASCII)
_TIMES_TEN = re.compile(r"\s*[×x*·]\s*10\s*(?:\^\s*\(?([+-]?\d+)\)?|([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+))$")
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,. ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(?:0,\d+|\d+,(?:\d{1,2}|\d{4,}))(?![\d.,])")
FRACTION_PLACES = 4  # a fraction says nothing of its precision


def uses_decimal_comma(texts: Iterable[str]) -> bool:
    """Whether a file shows its hand somewhere, which settles a 1,234 elsewhere in it."""
    return any("," in text and _DECIMAL_COMMA.search(text) for text in map(ascii_numerals, texts))


def plain_floats(texts: Sequence[str]) -> Sequence[float] | None:
    """A whole column at once, if every cell is one that `float` and `read_number` read alike."""
    if not re.fullmatch(r"[-+.\deE]*", "".join(texts), re.ASCII):
        return None
    try:
        values = array("d", map(float, texts))
    except ValueError:
        return None
    return values if math.isfinite(sum(values)) else None


def read_number(typed: str, place: Place = NOWHERE, decimal_comma: bool = False) -> Number:
    if len(typed) > limits.NUMBER_CHARACTERS:
        limit = f"Keep a number to {limits.NUMBER_CHARACTERS} characters."
        raise InputError(f"{quoted(typed)} is too long for a number", limit, place)
    text = typed
    if not (match := _DECIMAL.fullmatch(text)):
        text = _plain(ascii_numerals(typed), place, decimal_comma)
        if text.count("/") == 1:
            return _fraction(typed, text, place)
        match = _DECIMAL.fullmatch(text)
    if not match:
        raise InputError(f"{quoted(typed)} is not a number", "Write one such as 0.25, -3 or 1e-3.", place)
    places = len(match[1] or "") - int(match[2] or 0)
    return _finite(Number(float(text), text, max(0, min(places, 300))), place)


def _plain(text: str, place: Place, decimal_comma: bool) -> str:
    text = re.sub(r"^([+-])\s+", r"\1", text)
    text = re.sub(r"^([\d.,]+)\s*-$", r"-\1", text)  # right-to-left text leaves the sign behind
    if flattened := re.fullmatch(r"([+-]?[\d.,]+)\s*[×x*·]\s*10(-\d+)", text):  # as a PDF pastes a raised power
        cause = f"the end of {quoted(text)} may be a power of ten or a subtraction"
        raise Ambiguous(cause, f"For a power, write {flattened[1]}e{flattened[2]}.", place)
    text = _TIMES_TEN.sub(lambda m: "e" + (m[1] or m[2].translate(_RAISED)), text)
    if grouped := _GROUPED.fullmatch(text):
        if len(re.findall("[,. ]", text)) > 1:
            text = text.replace(grouped[1], "")
        elif grouped[1] == "," and not decimal_comma:
            point, whole = text.replace(",", "."), text.replace(",", "")
            cause = f"the comma in {quoted(text)} may be a decimal comma or mark thousands"
            raise Ambiguous(cause, f"Write {point} or {whole}.", place)
    return text.replace(",", ".")


def _fraction(typed: str, text: str, place: Place) -> Number:
    top, bottom = (part.strip() for part in text.split("/"))
    if not (_DECIMAL.fullmatch(top) and _DECIMAL.fullmatch(bottom)):
        raise InputError(f"{quoted(typed)} is not a number", "Write a fraction such as 1/2.", place)
    if re.fullmatch(r"[+-]?0/\d{3,}", text):  # a Persian decimal in Latin digits
        return read_number(f"{top}.{bottom}", place)
    if float(top) == 0 or re.search("[٠-٩۰-۹]", typed) or re.match(r"0\d", bottom):
        cause = f"the slash in {quoted(typed)} is ambiguous: a fraction bar, or a Persian decimal point"
        raise Ambiguous(cause, f"Write it with a decimal point, such as {top}.{bottom}.", place)
    if float(bottom) == 0:
        raise InputError(f"{quoted(typed)} divides by zero", "Write a number.", place)
    return _finite(Number(float(top) / float(bottom), f"{top}/{bottom}", FRACTION_PLACES), place)


def _finite(number: Number, place: Place) -> Number:
    if not math.isfinite(number.value):
        raise InputError(f"{quoted(number.text)} is too large", "Keep numbers below 1e308.", place)
    return number
