"""The names of a network's units and quantities, and the ways that people type them."""

import re
import unicodedata

from bptutor.engine.names import Name
from bptutor.errors import NOWHERE, InputError, Place, quoted, suggest
from bptutor.reading.text import ascii_numerals
from bptutor.scenario.names import SETTING_KINDS, SETTING_SYMBOLS, Names, is_right_to_left

# What comes before w or b, in the kinds of a weight and of a bias.
_OPTIMIZERS = ("m_", "v_", "m_hat_", "v_hat_", "previous_m_", "previous_v_", "ahead_")
PREFIXES = ("", "grad_", "d", "new_", "previous_d", *_OPTIMIZERS)
WEIGHT_KINDS = tuple(prefix + "w" for prefix in PREFIXES)
BIAS_KINDS = tuple(prefix + "b" for prefix in PREFIXES)
UNIT_KINDS = ("in", "target", "sum", "net", "out", "error", "loss", "back", "slope", "delta", "grad_in", *BIAS_KINDS)
SYMBOLS = {"delta": "δ", "dw": "Δw", "db": "Δb"} | SETTING_SYMBOLS
SYMBOLS |= {"previous_dw": "previous_Δw", "previous_db": "previous_Δb"}
# What turns a weight's own name, such as w5, into the name of its gradient, change or new value.
_DERIVED = {"grad_": "grad_", "d": "Δ", "new_": "new_", "previous_d": "previous_Δ"}
_LOOK_ALIKES = str.maketrans({"∆": "Δ", "'": "′", "’": "′"})
# How books write a weight's gradient, and its new or old value. What is left is the weight's own name.
_NOTATIONS = {
    "grad_": re.compile(r"^[∂d](?:e|l|j|c|loss|error|e_?total)/[∂d]"),
    "new_": re.compile(r"′|\^?[+*]$|\^?new"),
    "": re.compile(r"\^?old"),
}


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


class LayerNames(Names):
    def __init__(self, shape: tuple[int, ...], batched: bool = False, book: dict[str, str] | None = None):
        deep = len(shape) > 3
        layers = ["X", *(f"H{n}" if deep else "H" for n in range(1, len(shape) - 1)), "O"]
        stems = [layer + "." if len(layer) > 1 else layer for layer in layers]
        units = [[f"{stem}{n}" for n in range(1, size + 1)] for stem, size in zip(stems, shape, strict=True)]
        super().__init__(layers, units, batched)
        self._spelled = {name.casefold(): name for name in self.layer_of}
        # Unit 0 is the constant input that carries the bias.
        self._constants = {f"{stem}0".casefold() for stem in stems[:-1]}
        self._book_units: dict[str, str] = {}
        for ours, theirs in (book or {}).items():
            self.adopt(ours, theirs)

    def fold(self, typed: str) -> str:
        return _fold(typed)

    def book_key(self, text: str) -> str:
        return _squash(text)

    def adopt(self, ours: str, theirs: str, place: Place = NOWHERE) -> str:
        """A book may name units too. Its name for a weight also names that weight's gradient, change and new value."""
        key = self.checked_key(ours, theirs, place)
        if unit := self._spelled.get(_fold(ours)):
            if self._spelled.setdefault(key, unit) != unit:
                cause = f"the name {quoted(theirs)} already means {self._spelled[key]}"
                raise InputError(cause, "Choose another.", place)
            self._parsed.clear()
            self._book_units[unit] = unit if is_right_to_left(theirs) else theirs
            return unit
        if _fold(theirs) in self._spelled and not self.find(ours):
            raise InputError(f"{quoted(ours)} is not one of our names", f'Put ours first: "{theirs}": {ours}', place)
        spelling = super().adopt(ours, theirs, place)
        name = self._book_spelled[key]
        self._book_spelled.setdefault(key.replace("δ", "delta"), name)
        for prefix, shown in _DERIVED.items() if name.kind in ("w", "b") else ():
            derived = name._replace(kind=prefix + name.kind)
            for typed in (prefix, shown, shown.replace("Δ", "delta")):
                self._book_spelled.setdefault(_squash(_fold(typed)) + key, derived)
            if not is_right_to_left(theirs):
                self._book_labels.setdefault(derived, shown + theirs)
        return spelling

    def unit_label(self, unit: str) -> str:
        return self._book_units.get(unit, unit)

    def own_label(self, name: Name) -> str:
        return str(Name(SYMBOLS.get(name.kind, name.kind), tuple(map(self.unit_label, name.units))))

    def mend(self, typed: str) -> str:
        word = re.match(r"[^\W\d]*", typed.strip())
        kind = word[0] if word else ""
        if kind == typed.strip() and (bare := _KINDS.get(_squash(_fold(kind)))) in UNIT_KINDS:
            return f"Name its unit, as in {bare}({self.units[-1][0]})."
        if _squash(_fold(kind)) in _KINDS:
            spans = (f"{units[0]} to {units[-1]}" if len(units) > 1 else units[0] for units in self.units if units)
            return f"The units are {', '.join(spans)}. A weight is named w(from,to)."
        choices = (*UNIT_KINDS, *WEIGHT_KINDS, *self._book_labels.values())
        return suggest(kind or typed, choices, "Names look like out(H1), delta(O1) or dw(X1,H1).")

    def read(self, text: str) -> Name | None:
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
        if name.kind in SETTING_KINDS or not name.units:
            return [[name]]
        *sources, units = (self.units[self.layer_of[u]] if u in self.layers else [u] for u in name.units)
        if not sources:
            return [[name._replace(units=(unit,))] for unit in units]
        return [[name._replace(units=(source, unit)) for source in sources[0]] for unit in units]
