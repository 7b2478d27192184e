"""A YAML mapping with known keys, read one typed value at a time."""

from collections.abc import Collection
from typing import TypeVar

from bptutor.errors import InputError, Place, quoted, suggest
from bptutor.reading.nodes import Mapping, Node, Scalar
from bptutor.reading.numbers import Number, read_number
from bptutor.reading.text import keyword

Choice = TypeVar("Choice", bound=str)
ONE_SLIP = 0.82  # difflib's likeness: one wrong letter in six passes, and softsign for softmax does not


def is_none(node: Node) -> bool:
    return isinstance(node, Scalar) and keyword(node.text) in ("none", "null", "~")


def scalar(node: Node, what: str) -> Scalar:
    if not isinstance(node, Scalar):
        mend = "Write it on the key's own line, and put text with brackets or colons in quotes."
        raise InputError(f"{what} takes one value, not a list or a mapping", mend, node.place)
    return node


def pairs(node: Node, what: str) -> list[tuple[Scalar, Node]]:
    if not isinstance(node, Mapping):
        mend = "Write each entry on a line of its own as 'key: value', with a space after the colon."
        raise InputError(f"{what} must hold keys with values", mend, node.place)
    return node.pairs


def _is_misspelling(typed: str, word: str) -> bool:
    """By a slip inside it. A letter at either end makes another function: selu, prelu, nadam, relu6, rmse."""
    from difflib import SequenceMatcher

    same_ends = typed[:2] == word[:2] and not typed.startswith(word) and not (word.startswith(typed) and len(typed) < 5)
    return same_ends and SequenceMatcher(None, typed[:80], word).ratio() >= ONE_SLIP


class Fields:
    def __init__(
        self,
        node: Node,
        keys: Collection[str],
        what: str,
        refused: dict[str, str] | None = None,
        aliases: dict[str, str] | None = None,
    ):
        """`refused` gives the mend for keys that people try and that are not supported."""
        self.place = node.place
        self.nodes: dict[str, Node] = {}
        self.places: dict[str, Place] = {}
        for typed, value in pairs(node, what):
            key = keyword(typed.text)
            key = (aliases or {}).get(key, key)
            if key not in keys:
                if refused and key in refused:
                    raise InputError(f"{quoted(typed.text)} is not supported here", refused[key], typed.place)
                raise InputError(f"unknown key {quoted(typed.text)} in {what}", suggest(key, keys), typed.place)
            if key in self.places:
                cause = f"duplicate key '{key}', first written on line {self.places[key].line}"
                raise InputError(cause, "Keep one of the two.", typed.place)
            self.places[key] = typed.place
            if not (isinstance(value, Scalar) and value.plain and value.text in ("", "null", "~")):
                self.nodes[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self.nodes

    def __getitem__(self, key: str) -> Node:
        return self.nodes[key]

    def at(self, key: str) -> Place:
        return self.places.get(key, self.place)

    def text(self, key: str, default: str = "") -> str:
        return " ".join(scalar(self[key], f"'{key}'").text.split()) if key in self else default

    def number(self, key: str, least: float = 0, below: float = float("inf")) -> Number | None:
        if key not in self or is_none(self[key]):
            return None
        number = read_number(self.text(key), self.at(key))
        if not least <= number.value < below:
            mend = f"Use {least:g} or more" + (f", and less than {below:g}." if below < float("inf") else ".")
            raise InputError(f"'{key}' cannot be {number.text}", mend, self.at(key))
        return number

    def whole(self, key: str, default: int, least: int = 1, most: int = 10**15) -> int:
        if key not in self:
            return default
        number = read_number(self.text(key), self.at(key))
        if not (number.value.is_integer() and least <= number.value <= most):
            mend = f"Use a whole number from {least} up to the limit of {most:,}."
            raise InputError(f"'{key}' cannot be {number.text}", mend, self.at(key))
        return int(number.value)

    def choice(self, key: str, choices: Collection[Choice], spellings: dict[str, str] | None = None) -> Choice:
        """One of the choices, of which the first is the default."""
        word = keyword(self.text(key, next(iter(choices))))
        word = (spellings or {}).get(word, word)
        for choice in choices:
            if choice == word:
                return choice
        listed = f"Use one of: {', '.join(choices)}."
        meanings = {choice: choice for choice in choices} | (spellings or {})
        meant = {meaning for spelling, meaning in meanings.items() if _is_misspelling(word, spelling)}
        mend = f"Did you mean '{meant.pop()}'? {listed}" if len(meant) == 1 else listed
        raise InputError(f"{key} {quoted(self.text(key))} is not supported", mend, self.at(key))

    def flag(self, key: str, default: bool) -> bool:
        spellings = {"yes": "true", "on": "true", "no": "false", "off": "false"}
        return self.choice(key, ("true", "false"), spellings) == "true" if key in self else default
