"""An answer that is a formula in the scenario's own names, such as `df/dx = z`."""

import re
from typing import NamedTuple

from bptutor.engine.arrays.array import Shape
from bptutor.engine.formula import ZERO, Const, Expr, Quantity
from bptutor.engine.names import Name
from bptutor.errors import NOWHERE, Place
from bptutor.models.trace import Trace
from bptutor.reading.formulas import CONSTANTS, WORD, Parser, function_named, plain
from bptutor.reading.numbers import Number

_INDEX = r"(?:\[[\d, ]+\])*"
_PLAIN = rf"[∇∆]?{WORD.pattern}(?:\.\d+)?"
_CALL = rf"{_PLAIN}(?:\([\w.,\[\] ]{{1,60}}\))?{_INDEX}"
_SUFFIX = r"(?:#\d+)?(?:@(?:\d+|after)\b)?"
# The forms of a name, longest first. Inside a formula, brackets and signs mostly mean something else.
_FORMS = [
    re.compile(form)
    for form in (
        rf"[d∂]{_CALL} ?/ ?[d∂]{_CALL}(?: via {_PLAIN})?{_SUFFIX}",
        rf"[d∂]{_CALL} ?/ ?[d∂]{_PLAIN}{_INDEX}",
        rf"{_CALL}(?:\.grad)?{_SUFFIX}",
        rf"{_PLAIN}{_INDEX}",
        _PLAIN,
    )
]
_TIMES = re.compile(r"(?<=[\d)] )[xX](?= [-+]?[\d.(])|(?<=\d)x(?=[\d.])")  # as in 0.2 x 0.3


class FormulaAnswer(NamedTuple):
    name: Name  # of one quantity, or of a whole array
    formula: Expr  # each operand stands for what its own name does
    text: str
    place: Place = NOWHERE
    places: int = 0  # of its longest number

    @classmethod
    def of_number(cls, name: Name, number: Number, place: Place) -> "FormulaAnswer":
        return cls(name, Const(number.value, number.text), number.text, place, number.places)


def entries_of(name: Name, trace: Trace) -> tuple[Shape, list[Quantity | None]]:
    """What a name stands for, row by row. None is a gap, such as a missing connection."""
    grid = trace.names.spread(name)
    entries = [trace.quantities.get(member) for row in grid for member in row]
    if grid == [[name]] or not entries:
        return (), entries
    if trace.scenario.graph:
        return trace.scenario.graph.variables[name.units[-1]].shape, entries
    is_matrix = all(unit in trace.names.layers for unit in name.units) and len(name.units) == 2
    return (len(grid), len(grid[0])) if is_matrix else (len(entries),), entries


def read_formula_answer(text: str, name: Name, trace: Trace, place: Place = NOWHERE) -> FormulaAnswer | None:
    """None where the text names no quantity, unless the scenario is in symbols: there a number is a formula too."""
    if not trace.scenario.in_symbols and not re.search(r"[^\W\deE]|(?<![\d.])[eE]", text):  # most answers end here
        return None
    text = _TIMES.sub("×", plain(re.split("(?<![<>])[=≈]", text)[-1])).rstrip(".,; ")
    name, sign = trace.names.signed(name)
    stand_ins: dict[Name, Quantity] = {}

    def meaning(typed: str) -> Name | None:
        """Without a suffix, a name is of the answer's own example and update."""
        found = trace.names.find(typed)
        if not found:
            return None
        found = trace.names.signed(found)[0]
        own = (found._replace(example=example, update=name.update) for example in (name.example, 0))
        readings = [found] if re.search("[#@]", typed) else [*own, found]
        return next((each for each in readings if any(entries_of(each, trace)[1])), None)

    def name_at(text: str, at: int) -> tuple[Expr, int] | None:
        ends = [match.end() for form in _FORMS if (match := form.match(text, at))]
        word = WORD.match(text, at)
        if word and not function_named(word[0]) and word[0] not in CONSTANTS:
            ends += range(word.end() - 1, at, -1)  # names written side by side, as in 2xy
        for end in ends:
            found = meaning(text[at:end])
            if found:
                stand_in = stand_ins.setdefault(found, Quantity(found, "value", ZERO))
                return stand_in if trace.names.signed(trace.names.parse(text[at:end]))[1] > 0 else -stand_in, end
        return None

    def is_name(start: re.Match[str]) -> bool:
        found, word = name_at(text, start.start()), WORD.match(text, start.start())
        return bool(found and (not word or found[1] >= word.end() or name_at(text, found[1])))

    starts = re.finditer(r"(?<![^\W\d])(?<![\d.](?=[eE][-+]?\d))(?:[^\W\d]|[∂∇∆])", text[:2000])
    if not (trace.scenario.in_symbols or any(map(is_name, starts))):
        return None
    parser = Parser(text, place, name_at)
    formula = parser.formula() if sign > 0 else -parser.formula()
    return FormulaAnswer(name, formula, text, place, max((number.places for number in parser.numbers), default=0))
