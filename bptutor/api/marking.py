"""Setting exercises, and marking answers."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bptutor import limits
from bptutor.api.lessons import Pieces, Source, Trace, language, scenario_of, trace
from bptutor.document.figures import DIGITS
from bptutor.errors import InputError, quoted, suggest
from bptutor.render.formats import RENDERERS
from bptutor.scenario.model import Scenario

if TYPE_CHECKING:
    from bptutor.marking.marker import Marked


def check(
    source: Source,
    *answers: str | Path | Mapping[str, object],
    digits: int | None = None,
    follows: float | None = None,
    deduction: float | None = None,
) -> "list[Marked]":
    """Mark sheets, class tables or mappings of names to values; without any, the scenario's own `answers`."""
    paths = [Path(each) if isinstance(each, str) else each for each in answers]
    return mark_files(source, paths, digits, follows, deduction)[0]


def is_set(source: Source) -> bool:
    return not isinstance(source, Scenario) and os.path.isdir(Path(source) / "scenarios")  # noqa: PTH112


def mark_files(
    source: Source,
    paths: Sequence[Path | Mapping[str, object]],
    digits: int | None,
    follows: float | None,
    deduction: float | None,
    updates: int | None = None,
) -> "tuple[list[Marked], str]":
    """The same, with the delimiter of the class table, which a gradebook should keep."""
    from bptutor.marking.credit import Policy
    from bptutor.marking.marker import Marker
    from bptutor.sheets.sources import read_sheets, updates_needed

    stated: dict[str, Any] = {"places": digits, "follows": follows, "deduction": deduction}
    stated = {key: value for key, value in stated.items() if value is not None}
    policy = Policy(**stated)
    if not isinstance(source, Scenario) and is_set(source):
        from bptutor.exercises.grading import mark_set

        return mark_set(Path(source), [path for path in paths if isinstance(path, Path)], stated)
    scenario = scenario_of(source)
    marker = Marker(trace(scenario, updates or updates_needed(paths, scenario)), policy)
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
    labels = [trace.label(q) if trace.scenario.has_own_names else q.name for q in asked]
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
    follows: float = 1.0,
    deduction: float = 0.1,
) -> list[str]:
    """Write a practice set. Returns the causes of mistake, if any, that its questions may not show."""
    from bptutor.exercises.writing import write_set
    from bptutor.marking.credit import Policy

    if not 1 <= count <= limits.VARIANTS:
        raise InputError(f"cannot make {count} variants", f"Use 1 up to the limit of {limits.VARIANTS:,}.")
    if format not in RENDERERS:
        raise InputError(f"there is no format {quoted(format)}", suggest(format, RENDERERS))
    scenario = scenario_of(source)
    scenario = replace(scenario, lang=language(scenario, lang))
    choices = [ask] if isinstance(ask, str) else ask
    return write_set(scenario, Path(folder), count, seed, choices, format, Policy(digits, follows, deduction), force)
