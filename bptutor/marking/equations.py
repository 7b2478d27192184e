"""Working as it is written by hand: lines such as `δ(H1) = 0.18 × (−0.023) = -0.0042`, among headings."""

import re
from collections.abc import Iterator

from bptutor import limits
from bptutor.errors import InputError, Place, quoted
from bptutor.reading.nodes import Scalar
from bptutor.reading.text import visible
from bptutor.scenario.names import Names

_BULLET = re.compile(r"^(?:[-*•]|\d+[.)]|\(?[a-z]\)|\(\d+\)) +(?=[^\W\d]|[∆∂*`])")
_EMPHASIS = re.compile(r"`|(?<![\w)])\*\*(\S.*?)\*\*(?![\w(])")
_WORDS_OF_ARITHMETIC = re.compile(r"exp|ln|log|tanh|max|sigmoid|none|(?<![^\W\d])[exσ](?![^\W\d])", re.IGNORECASE)
_AFTER_A_NUMBER = re.compile(r"(?<=[\d)\]])(?: *[,;،؛] *|\.? +|\t)\s*(?:and +)?(?=[^\W\d]|[∆∂])")


def _uncommented(text: str) -> str:
    return re.sub(r"(?m)(?:^|(?<=\s))#(?!\d+ *[@=:≈]).*", "", text)  # but not the #2 of a batch


def has_equations(text: str) -> bool:
    is_scenario = re.search(r"^\W*answers\W*:", text, re.MULTILINE | re.IGNORECASE)
    return not is_scenario and bool(re.search(r"^[^:\n]*[=≈]", _uncommented(text), re.MULTILINE))


def read_equations(text: str, file: str, names: Names) -> Iterator[tuple[Scalar, Scalar]]:
    """Each name, with what follows its last equals sign."""
    entries: list[tuple[Scalar, list[str]]] = []
    for line, place in _statements(text, file, names):
        head, *value = (part.strip() for part in re.split("[=:≈]", line, maxsplit=1))
        if entries and not names.find(head) and _continues(entries[-1][1], head, bool(value)):
            entries[-1][1].append(line)
        elif value and (value[0] or names.find(head)):
            entries.append((Scalar(head, place), list(filter(None, value))))
        elif re.search(r"\d[.,٫]\d", line.rpartition(")")[2]) or (
            names.find(line.split()[0]) and re.search(r"\s\W?\d", line)
        ):
            raise InputError(f"{quoted(line)} has no '='", "Write each line as 'name = value'.", place)
        # Any other line is a heading.
    for key, rows in entries:
        yield key, Scalar(re.split("[=≈]", "\n".join(rows))[-1].strip(), key.place)


def _continues(rows: list[str], head: str, has_value: bool) -> bool:
    """Whether a line is the rest of a wrapped sum or of a matrix. Its result would replace the one above."""
    if re.match(r"$|[+×·/]", head):
        return True
    if re.search(r"[^\W\d]", _WORDS_OF_ARITHMETIC.sub("", head)):
        return False
    return not has_value or not rows or bool(re.match(r"[-−–*]", head) or re.search(r"[^\d)\].]$", rows[-1]))


def _statements(text: str, file: str, names: Names) -> Iterator[tuple[str, Place]]:
    """The lines, cut where one holds several answers."""
    count = 0
    for n, line in enumerate(_uncommented(text).splitlines(), 1):
        line = _EMPHASIS.sub(lambda match: match[1] or "", _BULLET.sub("", visible(line).strip()))
        if not re.search(r"[\w()\[\]]", line):
            continue
        start = 0
        for between in re.finditer(r"(?<=[=≈])[^=≈]+(?=[=≈])", line):
            if (count := count + 1) > 10 * limits.ANSWERS:
                break
            near = max(between.start(), between.end() - 2 * limits.NAME_CHARACTERS)
            for gap in _AFTER_A_NUMBER.finditer(line, near, between.end()):
                following = line[gap.end() : between.end()]
                if names.find(following) or re.match(r"\s*[;؛]|[,،] [^)]*(\(.*)?$", line[gap.start() : between.end()]):
                    yield line[start : gap.start()], Place(file, n)
                    start = gap.end()
                    break
        if (count := count + 1) > 10 * limits.ANSWERS:
            raise InputError(f"the sheet is past the limit of {limits.ANSWERS:,} answers", "Split it.", Place(file, n))
        yield line[start:], Place(file, n)
