"""A scenario typed as one line, such as "f = (x + y) * z; x = -2; y = 5; z = -4"."""

import re

from bptutor.errors import InputError, Place
from bptutor.reading.arithmetic import read_answer
from bptutor.reading.nodes import Mapping, Node, Scalar, Sequence, parse_yaml
from bptutor.scenario.graph.givens import bare_shape

PLACE = Place("the formula")
# Other short names, such as eta or beta1, are free for the formula's own use.
KEYS = ("learn", "learning_rate", "momentum", "weight_decay", "optimizer", "updates", "forward", "title", "lang")
_NEXT = re.compile(r",\s*[^\W\d][\w()\[\]@]*\s*=")


def is_one_line(text: str) -> bool:
    return "=" in text and not re.search(r"(?i)\.(ya?ml|json)$", text)


def one_line(text: str) -> Mapping:
    """The scenario that it stands for."""
    top: list[tuple[Scalar, Node]] = []
    given, lines = Mapping(PLACE), Sequence(PLACE)
    for part in _parts(text):
        name, _, typed = (side.strip() for side in part.partition("="))
        if name in KEYS:
            top.append((Scalar(name, PLACE), _node(typed)))
        elif _is_value(typed):
            given.pairs.append((Scalar(name, PLACE), _node(typed)))
        else:
            lines.items.append(Scalar(part, PLACE))
    top += [(Scalar("given", PLACE), given)] if given.pairs else []
    top += [(Scalar("graph", PLACE), lines)] if lines.items else []
    return Mapping(PLACE, top)


def _parts(text: str) -> list[str]:
    """Cut at semicolons and line ends, and at a comma before the next name; but not inside brackets."""
    parts, start, depth = [], 0, 0
    for at, character in enumerate(text):
        depth += (character in "([{") - (character in ")]}")
        if depth <= 0 and (character in ";\n" or _NEXT.match(text, at)):
            parts.append(text[start:at])
            start = at + 1
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]


def _is_value(typed: str) -> bool:
    if typed and not re.search(r"[^\W\deE]|(?<![\d.])[eE]", typed):
        return True
    try:
        return bare_shape(Scalar(typed, PLACE)) is not None or ("x" not in typed.replace("exp", "") and _reads(typed))
    except InputError:
        return False


def _reads(typed: str) -> bool:
    return not re.search(r"\b[eE]\b", typed) and bool(read_answer(typed))


def _node(typed: str) -> Node:
    return parse_yaml(typed, PLACE.file, 0) if typed[:1] in "[{" and typed else Scalar(typed, PLACE)
