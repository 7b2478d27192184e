"""The superscripts and subscripts in a label, such as `z^[1]_2`, for the formats that can set them."""

import re
from typing import NamedTuple

_RAISED = r"\^(?:\((?P<offset>l[-+]1)\)|(?P<raised>\[[^\[\]]*\]|\([^()]*\)|[A-Za-z0-9]+|[*+]))"
# An index, and not the second half of a name such as grad_w5 or m_hat.
_INDEX = r"\d+(?:,\d+)?[ijk]?|[ijk]{1,2}|in[\dijk]*|total|(?<!grad_)(?<!new_)(?<![mv]_)(?<!hat_)[hoiHOXYZ][\d.]+"
_LOWERED = rf"_(?P<lowered>{_INDEX})(?![A-Za-z0-9_])"
_SCRIPTS = re.compile(rf"(?<=[^\W_])(?:{_RAISED}|{_LOWERED}){{1,2}}")


class Piece(NamedTuple):
    text: str
    raised: str = ""
    lowered: str = ""


def has_scripts(cell: str) -> bool:
    """Whether a table's cell is plainly a symbol, and not a word such as a student's `ali_2`."""
    first = pieces(cell)[0]
    is_word = first.lowered.isdecimal() and re.fullmatch("[A-Za-z]{2,}", first.text) and first.text != "error"
    return " " not in cell and bool(first.raised or (first.lowered and not is_word))


def pieces(label: str) -> list[Piece]:
    found, start = [], 0
    for match in _SCRIPTS.finditer(label) if "^" in label or "_" in label else ():
        if match[0].count("^") < 2 and match[0].count("_") < 2 and match.start() > start:
            raised = match["offset"] or match["raised"] or ""
            raised = re.sub(r"\bl\b", "ℓ", raised).replace("-", "−")  # an upright l reads as 1
            found.append(Piece(label[start : match.start()], raised, match["lowered"] or ""))
            start = match.end()
    if label[start:] or not found:
        found.append(Piece(label[start:]))
    return found
