"""The one error that users meet: where, what is wrong, and how to mend it."""

from collections.abc import Iterable
from typing import NamedTuple


class Place(NamedTuple):
    """Where a piece of input came from. Typed input has no file."""

    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" if self.file and self.line else self.file


NOWHERE = Place()


class InputError(Exception):
    """Bad input. The command line prints it and exits with 2."""

    def __init__(self, cause: str, mend: str, place: Place = NOWHERE) -> None:
        super().__init__(cause, mend, place)
        self.cause, self.mend, self.place = cause, mend, place

    def __str__(self) -> str:
        where = f"{self.place}: " if self.place.file else ""
        return f"{where}{self.cause}. {self.mend}"


def quoted(text: str) -> str:
    """A user's text inside a message, cut to a readable length."""
    text = " ".join(text.split())
    return f"'{text if len(text) <= 60 else text[:57] + '...'}'"


def suggest(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """The mend for a word that is not among the choices."""
    from difflib import get_close_matches

    by_fold = {choice.casefold(): choice for choice in choices}
    if nearest := get_close_matches(word[:80].casefold(), by_fold, n=1):
        return f"Did you mean '{by_fold[nearest[0]]}'?"
    return otherwise or f"Use one of: {', '.join(by_fold.values())}."
