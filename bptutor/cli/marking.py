"""`check`."""

from pathlib import Path
from typing import Annotated

import typer

from bptutor import limits
from bptutor.cli.common import Force, Json, Lang, ScenarioName, Updates, emit, output, refuse_existing, tell, terminal


def check(
    scenario: ScenarioName,
    answers: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[ANSWERS]...", help="Sheets, or a class CSV. Default: the scenario's."),
    ] = None,
    path: Annotated[Path | None, output("The report as .md, .html, .pdf, .tex or .json; grades as .csv.")] = None,
    gradebook: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a gradebook CSV.")] = None,
    blank: Annotated[
        bool, typer.Option("--blank", help="Write a sheet to fill in; with -o FILE.csv, a class's.")
    ] = False,
    digits: Annotated[
        int | None, typer.Option(min=0, max=limits.DIGITS, metavar="N", help="The decimal places that were asked for.")
    ] = None,
    follows: Annotated[
        float | None, typer.Option(min=0, max=1, metavar="0..1", help="What a line that follows earns. Default: 1.")
    ] = None,
    deduction: Annotated[
        float | None, typer.Option(min=0, max=1, metavar="0..1", help="What too few digits cost a sheet. Default: 0.1.")
    ] = None,
    updates: Updates = None,
    lang: Lang = None,
    json: Json = False,
    force: Force = False,
) -> None:
    """Mark somebody's working, and say where it went wrong and why.

    SCENARIO may also be a folder that 'practice' made, which keeps its own places and policy.

    \b
    bptutor check arabic_example
    bptutor check mine.yaml --blank -o sheet.yaml
    bptutor check mine.yaml class.csv --gradebook grades.csv
    """
    from bptutor.api import lessons, marking
    from bptutor.files import refuse_outputs
    from bptutor.marking import report
    from bptutor.render.data import as_csv, as_json
    from bptutor.render.formats import format_of, render
    from bptutor.sheets.sources import is_class

    paths = answers or []
    if blank:
        refuse_existing(path, force)
        trace = lessons.trace(scenario, updates)
        table = bool(path and path.suffix.lower() == ".csv")
        emit(marking.blank(trace, table, lang), path, trace.scenario.files)
        return
    format = format_of(path, lessons.FORMATS) if path else None
    is_set = marking.is_set(scenario)
    if is_set and not paths:
        from bptutor.exercises.grading import CLASS_TABLE

        paths = [Path(scenario, CLASS_TABLE)]
    refuse_outputs([path, gradebook], paths, force)
    class_, delimiter = marking.mark_files(scenario, paths, digits, follows, deduction, updates)
    lang = lessons.language(class_[0].trace.scenario, lang)
    inputs = [*paths, *{file for marked in class_ for file in marked.trace.scenario.files}]
    refuse_outputs([path, gradebook], inputs, force)
    if is_set or is_class(paths):
        document = report.class_report(class_, feedback=bool(path))
    else:
        document = report.sheet_report(class_[0], for_author=not paths)

    def written(format: str) -> "lessons.Pieces":
        if format == "csv":
            return as_csv(report.gradebook(class_, lang), ";" if delimiter == ";" else ",")
        if format == "json":
            common = [{"cause": cause, "students": n, "names": names} for cause, n, names in report.commonest(class_)]
            return as_json(sheets=(marked.record() for marked in class_), commonest=common)
        return render(document, format, lang)

    if format:
        emit(written(format), path, inputs)
    if gradebook:
        emit(written("csv"), gradebook, inputs)
    if json:
        emit(written("json"))
    elif not path:
        terminal(lang).show(document)
    unmarked = report.unmarked_columns(class_)
    if unmarked and (path or json):  # the terminal's report has said so
        tell(f"These columns may hold answers, but name no quantity and were not marked: {', '.join(unmarked)}")
    for marked in class_:
        for problem in marked.sheet.problems:
            tell(f"Not marked ({marked.sheet.student}): {problem}")
    raise typer.Exit(int(any(marked.counts["wrong"] or marked.sheet.problems for marked in class_)))
