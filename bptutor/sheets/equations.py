"""Working as it is written by hand: lines such as `δ(H1) = 0.18 × (−0.023) = -0.0042`, among headings.

An answer is what follows the last equals sign of its working. So the one thing to get right is where a
working ends: a mistake there would mark a number under another's name.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bptutor import limits
from bptutor.engine.formula import Quantity
from bptutor.engine.trace import Trace
from bptutor.errors import InputError, Place, quoted
from bptutor.reading.nodes import Scalar
from bptutor.reading.text import keyword, visible
from bptutor.scenario.names import SETTING_KINDS
from bptutor.sheets.headings import counted

_COMMENT = re.compile(r"(?m)(?:^|(?<=\s))#(?!\d+ *[@=:≈]).*")  # but not the #2 of a batch
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)]|\(?[a-z]\)|\(\d+\)) +(?=[^\W\d]|[∆∂])")
_MARKUP = re.compile(r"^\s*##+ |`|\$|(?<![\w)])\*\*(\S[^*]*)\*\*(?![\w(])")
_JOINING = re.compile(
    r"(?i)^(?:(?:and|so|then|thus|hence|therefore|now|finally|where|with|since|as|because|giving|gives"
    r"|و|ثم|إذن|اذن|حيث|پس|سپس|بنابراین|∴|→)[\s,،]+)+"
)
# A word that arithmetic would not have.
_WORD = re.compile(
    r"(?i)(?<![^\W\d])(?!(?:exp|ln|log|tanh|max|sigmoid|none|if|else|[exσ])(?![^\W\d]))(?:[^\W\d]|[∆∂∴])"
)
_DECIMAL = re.compile(r"\d[.,٫]\d")
_RESULT_AND_GAP = re.compile(r"(?s)(.*[\d)\]])([\s,;.،؛|&→]+)")


@dataclass
class _Working:
    names: list[Scalar]  # several, as in dw1 = dw2 = 0
    rows: list[str] = field(default_factory=list)  # what follows the latest equals sign


def has_equations(text: str) -> bool:
    is_scenario = re.search(r"^[^\w\n]*answers[^\w\n]*:", text, re.MULTILINE | re.IGNORECASE)
    return not is_scenario and bool(re.search(r"(?m)^[^:\n]*[=≈]", _COMMENT.sub("", text)))


def read_equations(text: str, file: str, trace: Trace) -> Iterator[tuple[Scalar, Scalar]]:
    """Each name, with the text of its answer."""
    if text.count("\n") + text.count("=") + text.count("≈") > 10 * limits.ANSWERS:
        raise InputError(f"the sheet is past the limit of {limits.ANSWERS:,} answers", "Split it.", Place(file))
    reader = _Reader(trace)
    for n, line in enumerate(text.splitlines(), 1):
        reader.read(_MARKUP.sub(lambda match: match[1] or "", visible(line)).strip(), Place(file, n))
    for working in reader.workings:
        yield from ((name, Scalar("\n".join(working.rows).strip(), name.place)) for name in working.names)


class _Reader:
    def __init__(self, trace: Trace) -> None:
        self.trace, self.names = trace, trace.names
        self.workings: list[_Working] = []
        self.open: _Working | None = None  # the one that a wrapped line would go on with
        self.update = 1  # under a heading such as "Update 2"
        self.dashed = False  # the latest line is an item of a list

    def read(self, line: str, place: Place) -> None:
        if line.startswith("#"):
            self._heading(line)
        line = re.sub(r"(?:=>|⇒) *(?=[-−–.]?\d)", "= ", _COMMENT.sub("", line))
        line = re.sub(r"=>|⇒|(?<= )->", "→", line).strip()
        if not re.search(r"[\w()\[\]]", line):
            return
        dashed, bare = line.startswith("- "), _BULLET.sub("", line)
        first, *rest = re.split("[=≈]", bare)
        if self.open and (self._continues(first, bool(rest)) or (dashed and not self.dashed and self._feeds(first))):
            self.open.rows.append(first)
        else:
            self.dashed = dashed
            self._begin(first, bool(rest), place)
        for n, part in enumerate(rest, 1):
            self._after_equals(part.strip(), n == len(rest), place)

    def _continues(self, first: str, has_equals: bool) -> bool:
        """Whether a line is the rest of a wrapped sum, or a row of a matrix."""
        assert self.open
        if re.match(r"$|[+×·/]", first):
            return True
        if _WORD.search(first) or self.names.find(first):
            return False
        unfinished = not re.search(r"[\d)\].]$", "".join(self.open.rows[-1:]).strip())
        return unfinished or not has_equals or bool(re.match(r"[-−–*]", first))

    def _begin(self, text: str, has_equals: bool, place: Place) -> None:
        """Start a working, or pass over a heading."""
        text = _JOINING.sub("", text.strip())
        label, colon, value = (part.strip() for part in text.partition(":"))
        if self.names.find(label) or keyword(label) in ("student", "name") or (has_equals and not colon):
            self.open = _Working([self._name(label, place)], [value])
            self.workings.append(self.open)
        elif has_equals:  # "Step 1: out(H1) = …"
            self._heading(label)
            self._begin(value.rpartition(":")[2], True, place)
        elif colon and _DECIMAL.search(value) and not _WORD.search(value):
            self.workings.append(_Working([Scalar(label, place)], [value]))  # an answer under a name that is none
            self.open = None
        elif _DECIMAL.search(text.rpartition(")")[2]) or (
            text and self.names.find(text.split()[0]) and re.search(r"\s\W?\d", text) and not counted(text)
        ):
            raise InputError(f"{quoted(text)} has no '='", "Write each line as 'name = value'.", place)
        else:
            self._heading(text)

    def _heading(self, text: str) -> None:
        self.open = None
        if count := counted(text):
            self.update = count.number

    def _name(self, text: str, place: Place) -> Scalar:
        if not text:
            raise InputError("this line goes on from no name", "Start it with one, as in 'out(H1) = 0.76'.", place)
        name = self.names.find(text)
        later = name and "@" not in text and name._replace(update=self.update)
        return Scalar(
            str(later)
            if self.update > 1 and later and self.names.spread(later) and name and name.kind not in SETTING_KINDS
            else text,
            place,
        )

    def _after_equals(self, part: str, last: bool, place: Place) -> None:
        """Before another equals sign, a part may end one working and name the next."""
        assert self.open
        self.open.rows = [part]
        if last or not (word := _WORD.search(part)):
            return
        ours, other = self.names.find(self.open.names[0].text), self.names.find(part)
        if ours and ours.kind in ("w", "b") and self.names.find(re.split(r"[-+−–]", part)[0]) == ours != other:
            self.open.names[0] = Scalar(str(ours._replace(kind=f"new_{ours.kind}")), place)  # w = w + Δw
        if ours and other and other.kind == ours.kind and other != ours:
            self.open.names.append(self._name(part, place))
        if not (match := _RESULT_AND_GAP.fullmatch(part, 0, word.start())):
            return
        result, gap, tail = match[1], match[2], part[word.start() :]
        if result.count("(") != result.count(")"):
            return
        if gap == " " and not _JOINING.match(tail):  # it may be a product
            is_name, lead = self.names.find(tail), tail.split()[0]
            if not is_name and (len(lead) == 1 or not lead.isalpha() or self.names.find(lead)):
                return
            if self._feeds(tail):
                cause = f"{quoted(part)} may be a product, or an answer and then a name"
                raise InputError(cause, "Put × or a comma between them.", place)
        self.open.rows = [result]
        self._begin(tail, True, place)

    def _feeds(self, text: str) -> bool:
        """Whether it names an operand of the open working, or one of theirs."""

        def quantity(text: str) -> Quantity | None:
            name = self.names.find(text)
            return self.trace.quantities.get(name) if name else None

        ours, other = self.open and quantity(self.open.names[0].text), quantity(text)
        return bool(ours and any(other is operand or other in operand.uses for operand in ours.uses))
