"""Marking a class against a practice set."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from bptutor.engine.trace import Trace
from bptutor.engine.tracing import backpropagate
from bptutor.errors import InputError, Place, quoted
from bptutor.exercises import manifest
from bptutor.marking.marker import Marked, Marker
from bptutor.reading.text import ascii_numerals, keyword
from bptutor.scenario.loader import load
from bptutor.sheets.classroom import read_class
from bptutor.sheets.sheet import Sheet

CLASS_TABLE = "class.csv"
FIRST_ANSWERS = 6  # enough to tell one variant from another


def _mostly_right(sheet: Sheet, trace: Trace) -> bool:
    first = [answer for answer in islice(sheet.answers, FIRST_ANSWERS) if answer.name in trace.quantities]
    near = (abs(a.number.value - trace.quantities[a.name].value) < 2 * 10.0 ** -max(a.number.places, 3) for a in first)
    return len(first) < 4 or sum(near) >= 0.8 * len(first)


def mark_set(folder: Path, tables: Sequence[Path], overrides: Mapping[str, Any]) -> tuple[list[Marked], str]:
    """Each row against the variant that it names, by the set's policy but for `overrides`. Also the delimiter."""
    scenarios = sorted((folder / "scenarios").glob("v*.yaml"))
    files = {int(path.stem[1:]): path for path in scenarios if path.stem[1:].isdecimal()}
    if not files:
        raise InputError("this folder holds no practice set", "Name the one that 'practice' wrote.", Place(str(folder)))
    about = manifest.read(folder)
    policy = replace(about.policy, **overrides)

    @cache
    def traced(path: Path) -> Trace:
        return backpropagate(load(path))

    @cache
    def marker(path: Path) -> Marker:
        return Marker(traced(path), policy, about.questions_in(traced(path)))

    first, marked, delimiter = next(iter(files.values())), [], ","
    for table in tables or [folder / CLASS_TABLE]:
        sheets, delimiter = read_class(table, traced(first))
        for sheet in sheets:
            typed = next((cell for heading, cell in sheet.details.items() if keyword(heading) == "variant"), None)
            if typed is None:
                mend = f"Start from the set's own {CLASS_TABLE}."
                raise InputError("there is no 'variant' column", mend, Place(str(table)))
            if not (sheet.answers or sheet.problems or sheet.named):
                continue  # a variant that nobody was given
            if typed and not sheet.named:
                sheet.student = typed
            number = re.fullmatch(r"\D*(\d{1,9})(?:\.0|\.\w*[a-z])?", ascii_numerals(typed))
            own = files.get(int(number[1])) if number else None
            if not own:
                cause = f"there is no variant {quoted(typed)}"
                problem = InputError(cause, "Copy it from the worksheet's title.", sheet.place)
                sheet = replace(sheet, answers=[], problems=[problem], missed=sheet.missed + len(sheet.answers))
            elif not _mostly_right(sheet, traced(own)):
                sheet.fits = next((path.stem for path in files.values() if _mostly_right(sheet, traced(path))), "")
            marked.append(marker(own or first).mark(sheet))
    if not marked:
        raise InputError("no row is filled in", "Enter the students' answers.", Place(str(table)))
    return marked, delimiter
