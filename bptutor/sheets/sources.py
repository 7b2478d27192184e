"""The sheets that `check` is asked to mark."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bptutor import limits
from bptutor.engine.trace import Trace
from bptutor.engine.tracing import length
from bptutor.errors import NOWHERE, InputError, Place
from bptutor.reading import nodes
from bptutor.reading.decoding import read_text
from bptutor.reading.nodes import Scalar
from bptutor.reading.tables import read_table
from bptutor.scenario.model import Scenario
from bptutor.sheets.classroom import TABLE_ENDINGS, read_class
from bptutor.sheets.headings import updates_named
from bptutor.sheets.sheet import Entry, Sheet, read_sheet, sheet_from_entries, sheet_from_node

Answers = Path | Mapping[str, object]


def is_class(paths: Sequence[Answers]) -> bool:
    return len(paths) > 1 or any(isinstance(path, Path) and path.suffix.lower() in TABLE_ENDINGS for path in paths)


def updates_needed(paths: Sequence[Answers], scenario: Scenario) -> int:
    """The most updates that the answers speak of; without paths, the scenario's own. At least the scenario's."""
    lines = list(_keys(scenario.answers)) if scenario.answers and not paths else []
    for path in paths:
        with suppress(InputError):  # it is reported when the sheet is read
            if not isinstance(path, Path):
                lines += path
            elif is_class([path]):
                lines += read_table(path, lambda heading: bool(scenario.names.find(heading))).header.cells
            else:
                lines += read_text(path).splitlines()
    named = {update for line in lines for update in updates_named(line) if update > scenario.updates}
    # One student's @20000 is that sheet's problem, and must not stop the class.
    within = (n for n in named if length(replace(scenario, updates=n)) <= limits.QUANTITIES)
    return max(within, default=scenario.updates)


def _keys(node: nodes.Node) -> Iterator[str]:
    if isinstance(node, nodes.Mapping):
        for key, value in node.pairs:
            yield key.text
            yield from _keys(value)


def _single(answers: Answers, trace: Trace) -> Sheet:
    if isinstance(answers, Path):
        return read_sheet(answers, trace)
    entries: list[Entry] = [(Scalar(name, NOWHERE), Scalar(str(value), NOWHERE)) for name, value in answers.items()]
    return sheet_from_entries(entries, trace, "")


def _place(answers: Answers) -> Place:
    return Place(str(answers)) if isinstance(answers, Path) else NOWHERE


def whole(sheet: Sheet, place: Place) -> Sheet:
    """A sheet on its own is marked only when all of it can be read."""
    if sheet.problems:
        raise sheet.problems[0]
    if not sheet.answers:
        raise InputError("there are no answers on this sheet", "Write lines such as 'out(H1) = 0.7595'.", place)
    return sheet


def read_sheets(paths: Sequence[Answers], trace: Trace) -> tuple[list[Sheet], str]:
    """In the order of the paths; without any, the scenario's own. Also the delimiter of a class table."""
    scenario = trace.scenario
    if not paths:
        if not scenario.answers:
            mend = "Name a sheet after the scenario; 'check --blank' writes one to fill in."
            raise InputError("the scenario has no 'answers'", mend, scenario.at("answers"))
        student = scenario.files[0].stem if scenario.files else ""
        return [whole(sheet_from_node(scenario.answers, trace, student), scenario.at("answers"))], ","
    if not is_class(paths):
        return [whole(_single(paths[0], trace), _place(paths[0]))], ","
    sheets: list[Sheet] = []
    delimiter = ","
    for path in paths:
        try:
            if isinstance(path, Path) and is_class([path]):
                rows, delimiter = read_class(path, trace)
                sheets += rows
            else:
                sheets.append(_single(path, trace))
        except InputError as problem:
            sheets.append(Sheet(Path(_place(path).file).stem, problems=[problem]))
    if not any(sheet.answers for sheet in sheets):
        problems = [problem for sheet in sheets for problem in sheet.problems]
        whole(Sheet("", problems=problems), _place(paths[0]))
    return sheets, delimiter
