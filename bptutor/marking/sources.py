"""The sheets that `check` is asked to mark."""

from collections.abc import Sequence
from pathlib import Path

from bptutor.engine.trace import Trace
from bptutor.errors import InputError, Place
from bptutor.marking.classroom import TABLE_ENDINGS, read_class
from bptutor.marking.sheet import Sheet, read_sheet, sheet_from_node


def is_class(paths: Sequence[Path]) -> bool:
    return len(paths) > 1 or any(path.suffix.lower() in TABLE_ENDINGS for path in paths)


def whole(sheet: Sheet, place: Place) -> Sheet:
    """A sheet on its own is marked only when all of it can be read."""
    if sheet.problems:
        raise sheet.problems[0]
    if not sheet.answers:
        raise InputError("there are no answers on this sheet", "Write lines such as 'out(H1) = 0.7595'.", place)
    return sheet


def read_sheets(paths: Sequence[Path], trace: Trace) -> tuple[list[Sheet], str]:
    """In the order of the paths; without any, the scenario's own. Also the delimiter of a class table."""
    scenario = trace.scenario
    if not paths:
        if not scenario.answers:
            mend = "Name a sheet after the scenario; 'check --blank' writes one to fill in."
            raise InputError("the scenario has no 'answers'", mend, scenario.at("answers"))
        student = scenario.files[0].stem if scenario.files else ""
        return [whole(sheet_from_node(scenario.answers, trace, student), scenario.at("answers"))], ","
    if not is_class(paths):
        return [whole(read_sheet(paths[0], trace), Place(str(paths[0])))], ","
    sheets: list[Sheet] = []
    delimiter = ","
    for path in paths:
        try:
            if path.suffix.lower() in TABLE_ENDINGS:
                rows, delimiter = read_class(path, trace)
                sheets += rows
            else:
                sheets.append(read_sheet(path, trace))
        except InputError as problem:
            sheets.append(Sheet(path.stem, problems=[problem]))
    if not any(sheet.answers for sheet in sheets):
        problems = [problem for sheet in sheets for problem in sheet.problems]
        whole(Sheet("", problems=problems), Place(str(paths[0])))
    return sheets, delimiter
