"""A practice set on disk: writing it, and marking a class against it."""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from bptutor.engine.trace import Trace
from bptutor.engine.tracing import backpropagate
from bptutor.errors import InputError, Place, quoted
from bptutor.exercises.asked import asked
from bptutor.exercises.handouts import key, worksheet
from bptutor.exercises.variants import Variants
from bptutor.files import write_text
from bptutor.marking.marker import Marked, Marker
from bptutor.reading.text import ascii_numerals, keyword
from bptutor.render.data import as_csv
from bptutor.render.formats import render
from bptutor.scenario.loader import load
from bptutor.scenario.model import Scenario
from bptutor.scenario.writer import dumps
from bptutor.sheets.classroom import read_class
from bptutor.sheets.sheet import Sheet

CLASS_TABLE = "class.csv"
GLANCE = 6


def write_set(
    scenario: Scenario, folder: Path, count: int, seed: int, ask: Sequence[str], format: str, digits: int, force: bool
) -> list[str]:
    """Returns the causes that its questions may not show."""
    names = [f"v{n:0{max(len(str(count)), 2)}}" for n in range(1, count + 1)]
    kinds = {"scenarios": "yaml", "worksheets": format, "keys": format}
    try:
        # Files of an earlier set would be mixed in with this one's, even where no name is shared.
        earlier = sorted(
            path for kind in kinds for path in (folder / kind).glob("v*.*") if re.fullmatch(r"v\d+", path.stem)
        )
        earlier += [folder / CLASS_TABLE] * (folder / CLASS_TABLE).exists()
        if earlier and not force:
            raise InputError("this file exists", "Choose another folder, or add --force.", Place(str(earlier[0])))
        if any(path.samefile(source) for path in earlier for source in scenario.files):
            raise InputError("the output would replace an input", "Choose another folder.", Place(str(folder)))
        questions = asked(backpropagate(scenario), ask)
        variants = Variants(scenario, questions, seed, digits)
        # All are drawn before any is written, so that a failure leaves no half of a set.
        drawn = [trace.scenario for _, trace in zip(names, variants, strict=False)]
        for kind in kinds:
            (folder / kind).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot use this folder ({error.strerror})", "Choose another.", Place(str(folder))) from None
    for name, variant in zip(names, drawn, strict=True):
        trace = backpropagate(variant)
        write_text(folder / "scenarios" / f"{name}.yaml", dumps(variant))
        for kind, handout in (("worksheets", worksheet), ("keys", key)):
            write_text(
                folder / kind / f"{name}.{format}",
                render(handout(trace, questions, name, digits), format, scenario.lang),
            )
    rows = (["", name, *[""] * len(questions)] for name in names)
    write_text(folder / CLASS_TABLE, as_csv([["student", "variant", *map(str, questions)], *rows]))
    for path in earlier:
        if (
            path.name != CLASS_TABLE
            and (path.stem not in names or path.suffix != f".{kinds[path.parent.name]}")
            and path.suffix in (".yaml", ".md", ".html", ".tex")
        ):
            path.unlink()
    return sorted({mistake.cause for mistake in variants.hidden})


def _mostly_right(sheet: Sheet, trace: Trace) -> bool:
    """A quick look at its first answers, which is enough to tell one variant from another."""
    first = [answer for answer in islice(sheet.answers, GLANCE) if answer.name in trace.quantities]
    near = (abs(a.number.value - trace.quantities[a.name].value) < 2 * 10.0 ** -max(a.number.places, 3) for a in first)
    return len(first) < 4 or sum(near) >= 0.8 * len(first)


def mark_set(folder: Path, tables: Sequence[Path], digits: int, follows: float) -> tuple[list[Marked], str]:
    """Each row against the variant that it names. Also the table's delimiter."""
    files = {
        int(path.stem[1:]): path for path in sorted((folder / "scenarios").glob("v*.yaml")) if path.stem[1:].isdecimal()
    }
    if not files:
        raise InputError("this folder holds no practice set", "Name the one that 'practice' wrote.", Place(str(folder)))
    markers: dict[Path, Marker] = {}

    def marker(path: Path) -> Marker:
        if path not in markers:
            markers[path] = Marker(backpropagate(load(path)), digits, follows)
        return markers[path]

    first, marked, delimiter = marker(next(iter(files.values()))), [], ","
    for table in tables or [folder / CLASS_TABLE]:
        sheets, delimiter = read_class(table, first.trace)
        for sheet in sheets:
            typed = next((cell for heading, cell in sheet.details.items() if keyword(heading) == "variant"), None)
            if typed is None:
                raise InputError(
                    "there is no 'variant' column", f"Start from the set's own {CLASS_TABLE}.", Place(str(table))
                )
            if not (sheet.answers or sheet.problems or sheet.named):
                continue  # a variant that nobody was given
            sheet.student = sheet.student if sheet.named else typed or sheet.student
            number = re.fullmatch(r"\D*(\d{1,9})(?:\.0|\.\w*[a-z])?", ascii_numerals(typed))
            if number and int(number[1]) in files:
                own = files[int(number[1])]
                if not _mostly_right(sheet, marker(own).trace):
                    others = (path.stem for path in files.values() if _mostly_right(sheet, marker(path).trace))
                    sheet.fits = next(others, "")
                marked.append(marker(own).mark(sheet))
            else:
                problem = InputError(
                    f"there is no variant {quoted(typed)}", "Copy it from the worksheet's title.", sheet.place
                )
                marked.append(
                    first.mark(Sheet(sheet.student, [], [problem], sheet.missed + len(sheet.answers), sheet.details))
                )
    if not marked:
        raise InputError("no row is filled in", "Enter the students' answers.", Place(str(table)))
    return marked, delimiter
