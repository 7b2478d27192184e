"""Every sentence of a lesson or a report. A language is a folder here, with a YAML file for each section."""

from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

import yaml

from bptutor.errors import InputError
from bptutor.reading.nodes import LOADER

FOLDER = Path(__file__).parent
ERROR = "errors"  # the key of a phrase that holds an error message, which is looked up by its English


class Phrase(NamedTuple):
    """A sentence in no language yet. Its values are names and numbers, or other phrases."""

    key: str
    values: dict[str, "Words"]


Words = Phrase | str  # a plain string is the same in every language


def say(key: str, /, **values: object) -> Phrase:
    return Phrase(key, {name: worded(value) for name, value in values.items()})


def worded(value: object) -> Words:
    """A value of a sentence. An error will be told in the sentence's language."""
    if isinstance(value, InputError):
        return Phrase(ERROR, {"english": str(value)})
    return value if isinstance(value, Phrase) else str(value)


@cache
def languages() -> tuple[str, ...]:
    return ("en", *sorted({path.parent.name for path in FOLDER.glob("*/language.yaml")} - {"en"}))


@cache
def section(lang: str, name: str) -> dict[str, str]:
    """The sentences of one file, by their whole keys. A command reads only the files that it quotes."""

    def flatten(tree: dict[str, Any], prefix: str) -> dict[str, str]:
        flat: dict[str, str] = {}
        for key, value in tree.items():
            flat |= flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
        return flat

    return flatten(yaml.load((FOLDER / lang / f"{name}.yaml").read_bytes(), LOADER), f"{name}.")


def sentence(lang: str, key: str) -> str:
    return section(lang, key.partition(".")[0])[key]


def direction(lang: str) -> str:
    return sentence(lang, "language.direction")


def parts(words: Words, lang: str) -> list[tuple[str, bool]]:
    """The runs of a sentence, each with whether it is a value, which right-to-left text must isolate."""
    if isinstance(words, str):
        return [(words, True)]
    if words.key == ERROR:
        return _error_parts(str(words.values["english"]), lang)
    runs: list[tuple[str, bool]] = []
    for prose, name in _template(sentence(lang, words.key)):
        if prose:
            runs.append((prose, False))
        if name:
            runs += parts(words.values[name], lang)
    return runs


@cache
def _template(text: str) -> list[tuple[str, str | None]]:
    return [(prose, name) for prose, name, _, _ in Formatter().parse(text)]


def _error_parts(english: str, lang: str) -> list[tuple[str, bool]]:
    if lang == "en":
        return [(english, True)]
    from bptutor.messages.translation import translated

    return translated(english, lang) or [(english, True)]


def spell(words: Words, lang: str = "en", isolated: bool = False) -> str:
    """`isolated` fences each value off with Unicode's marks, for right-to-left text that has no markup."""
    if isinstance(words, str):
        return words
    fence = isolated and direction(lang) == "rtl"
    return "".join(f"\u2068{run}\u2069" if fence and value else run for run, value in parts(words, lang))
