"""Setting exercises, and marking answers."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from bptutor import limits
from bptutor.api.lessons import Pieces, Source, Trace, language, scenario_of, trace
from bptutor.document.figures import DIGITS
from bptutor.errors import InputError, quoted, suggest
from bptutor.render.formats import RENDERERS
from bptutor.scenario.model import Scenario

if TYPE_CHECKING:
    from bptutor.marking.marker import Marked


def check(
    source: Source, *answers: str | Path | Mapping[str, object], digits: int = 2, follows: float = 1.0
) -> "list[Marked]":
    """Mark sheets, class tables or mappings of names to values; without any, the scenario's own `answers`."""
    return mark_files(source, [Path(each) if isinstance(each, str) else each for each in answers], digits, follows)[0]


def mark_files(
    source: Source,
    paths: Sequence[Path | Mapping[str, object]],
    digits: int,
    follows: float,
    updates: int | None = None,
) -> "tuple[list[Marked], str]":
    """The same, with the delimiter of the class table, which a gradebook should keep."""
    from bptutor.marking.marker import Marker
    from bptutor.sheets.sources import read_sheets

    if not 0 <= follows <= 1:
        raise InputError(f"a line that follows cannot earn {follows}", "Use a share from 0 to 1.")
    if not isinstance(source, Scenario) and os.path.isdir(Path(source) / "scenarios"):  # noqa: PTH112
        from bptutor.exercises.folder import mark_set

        return mark_set(Path(source), [path for path in paths if isinstance(path, Path)], digits, follows)
    marker = Marker(trace(source, updates), digits, follows)
    sheets, delimiter = read_sheets(paths, marker.trace)
    return [marker.mark(sheet) for sheet in sheets], delimiter


def blank(trace: Trace, table: bool, lang: str | None) -> Pieces:
    """A sheet to fill in, or a class table's header."""
    from bptutor.lesson.plan import Plan
    from bptutor.messages import say, spell
    from bptutor.render.data import as_csv
    from bptutor.sheets.sheet import blank_sheet

    asked = Plan(trace).worked()
    if table:
        return as_csv([["student", *(q.name for q in asked)]])
    labels = [trace.label(q) if trace.scenario.book_names else q.name for q in asked]
    return iter([blank_sheet(labels, spell(say("check.blank"), language(trace.scenario, lang)))])


def practice(
    source: Source,
    folder: str | Path,
    count: int = 30,
    seed: int = 0,
    *,
    ask: Sequence[str] = (),
    format: str = "html",
    digits: int = DIGITS,
    lang: str | None = None,
    force: bool = False,
) -> list[str]:
    """Write a practice set. Returns the causes of mistake, if any, that its questions may not show."""
    from bptutor.exercises.folder import write_set

    if not 1 <= count <= limits.VARIANTS:
        raise InputError(f"cannot make {count} variants", f"Use 1 up to the limit of {limits.VARIANTS:,}.")
    if format not in RENDERERS:
        raise InputError(f"there is no format {quoted(format)}", suggest(format, RENDERERS))
    scenario = scenario_of(source)
    scenario = replace(scenario, lang=language(scenario, lang))
    return write_set(scenario, Path(folder), count, seed, [ask] if isinstance(ask, str) else ask, format, digits, force)
