"""The Python API. The command line calls the same functions."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from bptutor import limits
from bptutor.document.figures import DIGITS
from bptutor.engine import trace as engine
from bptutor.engine.formula import Quantity as Quantity
from bptutor.engine.tracing import fill
from bptutor.errors import InputError as InputError
from bptutor.errors import Place, quoted, suggest
from bptutor.files import write_text
from bptutor.lesson.lesson import lesson
from bptutor.messages import languages
from bptutor.render.formats import RENDERERS, format_of, render
from bptutor.scenario.loader import load as load
from bptutor.scenario.loader import loads as loads
from bptutor.scenario.model import Scenario as Scenario

if TYPE_CHECKING:
    from bptutor.marking.marker import Marked
    from bptutor.training.prediction import Prediction
    from bptutor.training.result import Trained
    from bptutor.training.run import Backend, Progress

Pieces = Iterator[str]
Source = Scenario | str | Path
FORMATS = (*RENDERERS, "json", "csv")


class Trace(engine.Trace):
    """Every quantity of a run, in order. `trace["δ(H1)"]` looks one up. Jupyter shows the lesson."""

    def _repr_html_(self) -> str:
        from bptutor.render.html import fragment

        return "".join(fragment(lesson(self), self.scenario.lang))


def scenario_of(source: Source, updates: int | None = None) -> Scenario:
    if updates is not None and updates < 1:
        raise InputError(f"cannot trace {updates} updates", "Use 1 or more.")
    scenario = source if isinstance(source, Scenario) else load(source)
    return replace(scenario, updates=updates) if updates else scenario


def language(scenario: Scenario, lang: str | None) -> str:
    if lang and lang.lower() not in languages():
        raise InputError(f"there is no language {quoted(lang)}", suggest(lang, languages()))
    return lang.lower() if lang else scenario.lang


def trace(source: Source, updates: int | None = None) -> Trace:
    """Work a scenario through: one that is loaded, a path, or a bundled name."""
    fill(result := Trace(scenario_of(source, updates)))
    return result


def export(
    source: Trace | Source,
    path: str | Path | None = None,
    *,
    format: str = "md",
    digits: int = DIGITS,
    lang: str | None = None,
) -> str:
    """The lesson as text. With a path it is written there too, in the format of the path's ending."""
    traced = source if isinstance(source, Trace) else trace(source)
    text = "".join(exported(traced, format_of(Path(path), FORMATS) if path else format, digits, lang))
    if path:
        write_text(Path(path), text, traced.scenario.files)
    return text


def exported(trace: Trace, format: str, digits: int, lang: str | None, *part: str | None) -> Iterator[str]:
    """The same in pieces, as they are made. `part` is a step, a unit and an update to keep to."""
    if format not in FORMATS:
        raise InputError(f"there is no format {quoted(format)}", suggest(format, FORMATS))
    if not 1 <= digits <= limits.DIGITS:
        raise InputError(f"cannot print {digits} digits", f"Use 1 to {limits.DIGITS}.")
    lang = language(trace.scenario, lang)
    if format in RENDERERS:
        return render(lesson(trace, digits, *part), format, lang)
    from itertools import chain

    from bptutor.lesson.records import FIELDS, records
    from bptutor.render.data import as_csv, as_json

    rows = records(trace, digits, *part)
    if format == "json":
        return as_json(title=trace.scenario.title, quantities=rows)
    return as_csv(chain([FIELDS], ((row | {"uses": " ".join(row["uses"])}).values() for row in rows)))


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
    from bptutor.marking.sources import read_sheets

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
    from bptutor.marking.sheet import blank_sheet
    from bptutor.messages import say, spell
    from bptutor.render.data import as_csv

    asked = Plan(trace).worked()
    if table:
        return as_csv([["student", *(q.name for q in asked)]])
    labels = [trace.label(q) if trace.scenario.book_names else q.name for q in asked]
    return iter([blank_sheet(labels, spell(say("check.blank"), language(trace.scenario, lang)))])


def variants(source: Source, compare: str | None = None, **settings: object) -> list[tuple[str, Scenario]]:
    """The scenario with these settings, once for each compared value, under that value's name."""
    from bptutor.scenario.overrides import comparison, overridden

    scenario = scenario_of(source)
    changes = {key: str(value) for key, value in settings.items() if value is not None}
    place = Place("--compare") if compare else scenario.at("training")
    if typed := scenario.training.compare if compare is None else compare:
        return [(f"{k}={v}", overridden(scenario, changes | {k: v}, place)) for k, v in comparison(typed, place)]
    return [("", overridden(scenario, changes, Place()) if changes else scenario)]


def train(
    source: Source, *, backend: "Backend" = "auto", progress: "Progress" = lambda done: True, **settings: object
) -> "Trained":
    """Train to the end. `settings`, such as `epochs=500` or `hidden="8-8"`, replace the scenario's."""
    from importlib.util import find_spec

    from bptutor.training import result

    if backend == "numba" and not find_spec("numba"):
        raise InputError("numba is not installed", "Install bptutor's 'fast' extra, or use the numpy backend.")
    return result.train(variants(source, "", **settings)[0][1], backend, progress)


def predict(source: Source, inputs: Path | Iterable[object] | None = None) -> "list[Prediction]":
    """For the rows of a CSV, for one row or several of unscaled values, or else for the scenario's own examples."""
    from bptutor.training.prediction import Predictor

    predictor = Predictor(scenario_of(source))
    if inputs is None:
        return predictor.of_examples()
    if isinstance(inputs, Path | str):
        return predictor.of_table(Path(inputs))
    items = list(inputs)
    rows = [[*map(str, row)] for row in items if isinstance(row, Iterable) and not isinstance(row, str)]
    return predictor.of_rows(rows or [predictor.cells(str(items[0])) if len(items) == 1 else [*map(str, items)]])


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
