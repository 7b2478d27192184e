"""Error messages in other languages. As in gettext, the English is the key, so errors are raised in plain English.

LANG/errors.yaml has an entry for each sentence. In its key, {0} is a name or a number, {w0} is words with an entry of
their own, and (s) is a plural's ending. In a translation, what stands in 'quotes' or `backticks` is to be typed.
"""

import re
from functools import cache, lru_cache
from pathlib import Path

import yaml

from bptutor.reading.nodes import LOADER

Runs = list[tuple[str, bool]]  # as messages.parts gives them: each text, and whether it is a value

GAP = re.compile(r"(?<!\{)\{(w?\d)\}")
SENTENCE_END = re.compile(r"(?<=\S[.?]) ")
LONGEST = 2000  # characters in a sentence. Ours are far shorter, and matching slows on a longer one
MOST_STOPS = 8  # inside one sentence, from the user's own text: each is a place where it might have ended
# A key of plain letters reads the same in either direction, and so stays in the prose.
_TYPED = re.compile(r"(`[^`]*`|'[^']*'|\{w?\d\})")
_PLAIN_KEY = re.compile(r"'[A-Za-z_ ]+'")
_QUOTED = re.compile(r"(?<!\w)'.*'(?!\w)")
_ENGLISH = re.compile(r"(?:^| )(?:a|an|the|this|that|it|its|of|is|are|to|with|no|not|each|one) [a-z]{2}", re.IGNORECASE)


@cache
def catalogue(lang: str) -> dict[str, str]:
    """In the order to try them: the outermost sentence owns the first words, and then the most particular wins."""
    entries: dict[str, str] = yaml.load((Path(__file__).parent / lang / "errors.yaml").read_bytes(), LOADER)
    return dict(sorted(entries.items(), key=lambda entry: _fixed_lengths(entry[0]), reverse=True))


def _fixed_lengths(template: str) -> tuple[int, int]:
    fixed = GAP.split(template)[::2]
    return len(fixed[0]), sum(map(len, fixed))


def translated(english: str, lang: str) -> Runs | None:
    """None if any part of the message has no translation: half of one would be worse than the English."""
    runs: Runs = []
    for line in english.split("\n"):
        pieces, space = SENTENCE_END.split(line.strip()), "\n"
        while pieces:
            for taken in range(1, min(len(pieces), MOST_STOPS) + 1):
                if sentence := _sentence(" ".join(pieces[:taken]), lang):
                    break
            else:
                return None
            runs += [(space, False), *sentence]
            pieces, space = pieces[taken:], " "
    return runs[1:]


@lru_cache(maxsize=1024)  # a class makes the same mistakes
def _sentence(english: str, lang: str) -> Runs | None:
    if len(english) > LONGEST:
        return None
    for template, landmark in _landmarks(lang):
        found = _pattern(template).fullmatch(english) if landmark in english else None
        if not found:
            continue
        gaps = {gap[1]: _gap(gap, text, lang) for gap, text in zip(GAP.finditer(template), found.groups(), strict=True)}
        if all(gaps.values()):
            return _filled(catalogue(lang)[template], {name: runs or [] for name, runs in gaps.items()})
    return None


@cache
def _landmarks(lang: str) -> list[tuple[str, str]]:
    """Each entry with its longest fixed text. Looking for that spares compiling hundreds of patterns."""
    return [(template, max(re.split(r"\{w?\d\}|\(s\)|[{}]", template), key=len)) for template in catalogue(lang)]


@cache
def _pattern(template: str) -> re.Pattern[str]:
    fixed = (re.escape(_unescaped(text)).replace(r"\(s\)", "s?") for text in GAP.split(template)[::2])
    return re.compile("('.*?'|.+?)".join(fixed))  # a quoted value is tried whole, as it may hold what follows it


def _unescaped(text: str) -> str:
    return text.replace("{{", "{").replace("}}", "}")


def _gap(gap: re.Match[str], text: str, lang: str) -> Runs | None:
    """What fills a gap, or None where that shows the entry to be another sentence's."""
    unquoted = _QUOTED.sub("''", text)
    if gap[1].startswith("w"):
        return _sentence(text, lang) if " " in unquoted else [(text, True)]
    # A file's name, a list of columns or the system's own words may be anything, and punctuation sets them apart.
    before, after = gap.string[: gap.start()], gap.string[gap.end() :]
    set_apart = before.endswith(("(", ": ", "'")) or after.startswith((":", ", line"))
    has_heading = not before and ": " in unquoted  # which is an outer sentence's
    return [(text, True)] if set_apart or not (has_heading or _ENGLISH.search(unquoted)) else None


def _filled(translation: str, gaps: dict[str, Runs]) -> Runs:
    runs: Runs = []
    for n, piece in enumerate(_TYPED.split(translation)):
        if n % 2 == 0 or _PLAIN_KEY.fullmatch(piece):
            runs += [(piece, False)] if piece else []
        elif GAP.fullmatch(piece):
            runs += gaps[piece[1:-1]]
        else:
            texts = GAP.split(piece.strip("`"))  # fixed text and the names of gaps, in turn
            typed = [_unescaped(text) if k % 2 == 0 else gaps[text][0][0] for k, text in enumerate(texts)]
            runs.append(("".join(typed), True))
    return runs
