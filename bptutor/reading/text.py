"""Characters that come with pasted text."""

import re
import unicodedata

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|"  # a terminal's colours
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_ASCII = str.maketrans(
    dict.fromkeys("−–—‐‑‒―﹣－˗ـ", "-")
    | dict.fromkeys("\u200c\u200d٬“”‘’\"'", "")
    | {"٫": ".", "．": ".", "،": ",", "؛": ";", "＋": "+", "⁄": "/"}
    | {chr(zero + digit): str(digit) for zero in (0x660, 0x6F0, 0xFF10) for digit in range(10)}
)


def visible(text: str) -> str:
    """Drop control characters and direction marks, and write each space and each accent one way."""
    return unicodedata.normalize("NFC", _SPACES.sub(" ", _INVISIBLE.sub("", text)))


def is_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(_RIGHT_TO_LEFT.search(text))


def ascii_numerals(text: str) -> str:
    """Every kind of digit, minus sign and separator in its ASCII form."""
    text = visible(text)
    if "/" in text and uses_decimal_slash(text):
        text = with_decimal_points(text)
    return text.translate(_ASCII).strip()


def uses_decimal_slash(text: str) -> bool:
    """Persian writes 0.5 as ۰/۵, and nobody means a fraction of zero."""
    return bool(re.search(r"(?<![\d.٫])[۰٠]/\d", text))


def with_decimal_points(text: str) -> str:
    """For text that is known to use the slash so."""
    return re.sub(r"(?<=[۰-۹٠-٩])/(?=\d)", ".", text)


def keyword(text: str) -> str:
    """A key or a choice, whatever its case and however its words are joined."""
    return re.sub(r"[\s-]+", "_", text.strip().casefold())
