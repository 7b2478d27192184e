"""The names of units and quantities: ours, the book's, and the ways that people type them."""

import re
import unicodedata
from typing import NamedTuple

from bptutor import limits
from bptutor.errors import NOWHERE, InputError, Place, quoted, suggest
from bptutor.reading.text import ascii_numerals

AFTER = -1  # the update number of the closing forward pass

WEIGHT_KINDS = ("w", "grad_w", "dw", "new_w", "previous_dw")
BIAS_KINDS = ("b", "grad_b", "db", "new_b", "previous_db")
UNIT_KINDS = ("in", "target", "sum", "net", "out", "error", "loss", "back", "slope", "delta", *BIAS_KINDS)
SETTING_KINDS = ("rate", "momentum", "decay")
SYMBOLS = {"delta": "δ", "dw": "Δw", "db": "Δb", "rate": "η", "momentum": "α", "decay": "λ"}
SYMBOLS |= {"previous_dw": "previous_Δw", "previous_db": "previous_Δb"}
# What turns a weight's own name, such as w5, into the name of its gradient, change or new value.
_DERIVED = {"grad_": "grad_", "d": "Δ", "new_": "new_", "previous_d": "previous_Δ"}
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LOOK_ALIKES = str.maketrans({"∆": "Δ", "'": "′", "’": "′"})
# How books write a weight's gradient, and its new or old value. What is left is the weight's own name.
_NOTATIONS = {
    "grad_": re.compile(r"^[∂d](?:e|l|j|c|loss|error|e_?total)/[∂d]"),
    "new_": re.compile(r"′|\^?[+*]$|\^?new"),
    "": re.compile(r"\^?old"),
}
_SUFFIX = re.compile(r"#(\d{1,9})$|@(\d{1,9}|after)$")


class Name(NamedTuple):
    kind: str
    units: tuple[str, ...] = ()  # in a vector's name, one or both are layers
    example: int = 0  # its place in the batch, or 0
    update: int = 1

    def __str__(self) -> str:
        return (f"{self.kind}({','.join(self.units)})" if self.units else self.kind) + self.suffix

    @property
    def suffix(self) -> str:
        update = "" if self.update == 1 else "@after" if self.update == AFTER else f"@{self.update}"
        return f"#{self.example}{update}" if self.example else update


def is_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(_RIGHT_TO_LEFT.search(text))


def _fold(typed: str) -> str:
    text = re.sub(r"^\s*['‘](.*)['’]\s*$", r"\1", typed).translate(_LOOK_ALIKES)
    text = unicodedata.normalize("NFKC", ascii_numerals(text))
    return "".join(text.casefold().split())


def _squash(folded: str) -> str:
    return re.sub(r"[_,;()\[\]{}]|->|→", "", folded)


_KINDS = {_squash(kind): kind for kind in (*UNIT_KINDS, *WEIGHT_KINDS, *SETTING_KINDS)}
_KINDS |= {_squash(_fold(symbol)): kind for kind, symbol in SYMBOLS.items()}
_KINDS |= {"input": "in", "output": "out", "bias": "b", "weight": "w", "deltaw": "dw", "deltab": "db"}
_KINDS |= {"learningrate": "rate", "lr": "rate", "eta": "rate", "weightdecay": "decay", "θ": "b"}
_KIND_SPELLINGS = sorted(_KINDS, key=len, reverse=True)


class Names:
    def __init__(self, shape: tuple[int, ...], batched: bool = False, book: dict[str, str] | None = None):
        deep = len(shape) > 3
        self.layers = ["X", *(f"H{n}" if deep else "H" for n in range(1, len(shape) - 1)), "O"]
        self.units = [
            [f"{layer}{'.' * (len(layer) > 1)}{n}" for n in range(1, size + 1)]
            for layer, size in zip(self.layers, shape, strict=True)
        ]
        self.layer_of = {name: n for n, units in enumerate(self.units) for name in (*units, self.layers[n])}
        self.batched = batched
        self._spelled = {name.casefold(): name for name in self.layer_of}
        # Unit 0 is the constant input that carries the bias.
        self._constants = {f"{layer}{'.' * (len(layer) > 1)}0".casefold() for layer in self.layers[:-1]}
        self._book_units: dict[str, str] = {}
        self._book_labels: dict[Name, str] = {}
        self._book_spelled: dict[str, Name] = {}
        self._parsed: dict[str, Name | None] = {}
        for ours, theirs in (book or {}).items():
            self.adopt(ours, theirs)

    def adopt(self, ours: str, theirs: str, place: Place = NOWHERE) -> str:
        """Learn the book's name for a unit or a quantity. Returns our own spelling of it."""
        key = _squash(_fold(theirs))
        if not key or len(theirs) > limits.NAME_CHARACTERS:
            mend = f"Give it 1 to {limits.NAME_CHARACTERS} characters."
            raise InputError(f"the name for {quoted(ours)} is empty or too long", mend, place)
        unit = self._spelled.get(_fold(ours))
        if not (unit or self.find(ours)) and (_fold(theirs) in self._spelled or self.find(theirs)):
            raise InputError(f"{quoted(ours)} is not one of our names", f'Put ours first: "{theirs}": {ours}', place)
        name = unit or self.parse(ours, place)
        taken = self._spelled.get(key) if unit else self.find(theirs)
        if taken not in (None, name) and (unit or key in self._book_spelled or _fold(str(taken)) == _fold(theirs)):
            raise InputError(f"the name {quoted(theirs)} already means {taken}", "Choose another.", place)
        self._parsed.clear()
        # Right-to-left letters would reorder the numbers of a formula, so such names are only read.
        printed = not is_right_to_left(theirs)
        if isinstance(name, str):
            self._spelled[key] = name
            self._book_units[name] = theirs if printed else name
            return name
        self._book_spelled[key] = name
        self._book_spelled.setdefault(key.replace("δ", "delta"), name)
        if printed:
            self._book_labels[name] = theirs
        if name.kind in ("w", "b"):
            for prefix, shown in _DERIVED.items():
                derived = name._replace(kind=prefix + name.kind)
                for spelling in (prefix, shown, shown.replace("Δ", "delta")):
                    self._book_spelled.setdefault(_squash(_fold(spelling)) + key, derived)
                if printed:
                    self._book_labels.setdefault(derived, shown + theirs)
        return str(name)

    def unit_label(self, unit: str) -> str:
        return self._book_units.get(unit, unit)

    def label(self, name: Name) -> str:
        """The name as a lesson prints it."""
        if own := self._book_labels.get(name):
            return own
        own = self._book_labels.get(Name(name.kind, name.units))
        units = tuple(map(self.unit_label, name.units))
        return (own or str(Name(SYMBOLS.get(name.kind, name.kind), units))) + name.suffix

    def parse(self, typed: str, place: Place = NOWHERE) -> Name:
        if name := self.find(typed):
            return name
        word = re.match(r"[^\W\d]*", typed.strip())
        kind = word[0] if word else ""
        if kind == typed.strip() and (bare := _KINDS.get(_squash(_fold(kind)))) in UNIT_KINDS:
            mend = f"Name its unit, as in {bare}({self.units[-1][0]})."
        elif _squash(_fold(kind)) in _KINDS:
            spans = (f"{units[0]} to {units[-1]}" if len(units) > 1 else units[0] for units in self.units if units)
            mend = f"The units are {', '.join(spans)}. A weight is named w(from,to)."
        else:
            choices = (*UNIT_KINDS, *WEIGHT_KINDS, *self._book_labels.values())
            mend = suggest(kind or typed, choices, "Names look like out(H1), delta(O1) or dw(X1,H1).")
        raise InputError(f"{quoted(typed)} is not the name of a quantity", mend, place)

    def find(self, typed: str) -> Name | None:
        """What a typed name would mean. Whether a trace holds that quantity is another matter."""
        if typed not in self._parsed:
            self._parsed[typed] = self._find(_fold(typed)) if len(typed) < 3 * limits.NAME_CHARACTERS else None
        return self._parsed[typed]

    def _find(self, text: str) -> Name | None:
        if name := self._book_spelled.get(_squash(text)):
            return name
        if suffix := _SUFFIX.search(text):
            if not (name := self._find(text[: suffix.start()])):
                return None
            if suffix[1]:
                return name._replace(example=int(suffix[1]) if self.batched or suffix[1] != "1" else 0)
            return name._replace(update=AFTER if suffix[2] == "after" else int(suffix[2]))
        squashed = _squash(text)
        for spelling in _KIND_SPELLINGS:
            if squashed.startswith(spelling):
                # A typed separator settles where one unit's name ends and the next begins.
                last = _squash(re.split(r"[,;_]", text)[-1])
                if name := self._with_units(_KINDS[spelling], squashed[len(spelling) :], last):
                    return name
        for prefix, notation in _NOTATIONS.items():
            rest, marks = notation.subn("", text)
            if marks == 1 and (name := self._find(rest)) and name.kind in ("w", "b"):
                return name._replace(kind=prefix + name.kind)
        return None

    def _with_units(self, kind: str, rest: str, last: str) -> Name | None:
        if kind not in WEIGHT_KINDS:
            if not rest:
                return Name(kind) if kind == "loss" or kind in SETTING_KINDS else None
            unit = self._spelled.get(rest)
            return Name("in" if kind == "out" and self.layer_of[unit] == 0 else kind, (unit,)) if unit else None
        for cut in sorted(range(1, len(rest)), key=lambda cut: rest[cut:] != last):
            source, unit = self._spelled.get(rest[:cut]), self._spelled.get(rest[cut:])
            if source and unit and self.layer_of[source] + 1 == self.layer_of[unit]:
                return Name(kind, (source, unit))
            if unit and not source and rest[:cut] in self._constants:
                return Name(BIAS_KINDS[WEIGHT_KINDS.index(kind)], (unit,))
        return None

    def spread(self, name: Name) -> list[list[Name]]:
        """The members of a vector or a matrix, a row for each unit; or the name alone."""
        if name.kind in SETTING_KINDS or not name.units:
            return [[name]]
        *sources, units = (self.units[self.layer_of[u]] if u in self.layers else [u] for u in name.units)
        if not sources:
            return [[name._replace(units=(unit,))] for unit in units]
        return [[name._replace(units=(source, unit)) for source in sources[0]] for unit in units]
