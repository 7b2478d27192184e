"""The sheets that `check` is asked to mark."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from bptutor.engine.trace import Trace
from bptutor.errors import NOWHERE, InputError, Place
from bptutor.reading.nodes import Scalar
from bptutor.sheets.classroom import TABLE_ENDINGS, read_class
from bptutor.sheets.sheet import Entry, Sheet, read_sheet, sheet_from_entries, sheet_from_node

Answers = Path | Mapping[str, object]


def is_class(paths: Sequence[Answers]) -> bool:
    return len(paths) > 1 or any(isinstance(path, Path) and path.suffix.lower() in TABLE_ENDINGS for path in paths)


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
