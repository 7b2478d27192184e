"""`train` and `predict`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from bptutor.cli.common import Digits, Json, Lang, ScenarioName, emit, output, terminal
from bptutor.document.figures import DIGITS


def train(
    scenario: ScenarioName,
    epochs: Annotated[int | None, typer.Option(min=0, metavar="N", help="The most epochs to run.")] = None,
    folds: Annotated[int | None, typer.Option(min=2, metavar="K", help="Cross-validate on K folds.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, metavar="N", help="The seed of everything random.")] = None,
    compare: Annotated[str | None, typer.Option(metavar="SETTING=A,B", help="Run once for each value.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the trained network as a scenario.")] = None,
    path: Annotated[Path | None, output("The curves as .csv or .svg, or the report as .html, .md or .json.")] = None,
    backend: Annotated[Literal["auto", "numpy", "numba"], typer.Option(help="What runs the kernel.")] = "auto",
    lang: Lang = None,
    json: Json = False,
) -> None:
    """Train the network to the end.

    \b
    bptutor train xor --compare momentum=0,0.9
    bptutor train iris --save iris-trained.yaml
    """
    from bptutor.api import lessons, training
    from bptutor.cli.progress import watching
    from bptutor.files import refuse_output
    from bptutor.render.data import as_csv, as_json
    from bptutor.render.formats import format_of, render
    from bptutor.scenario.writer import dumps
    from bptutor.training import report

    format = format_of(path, ("csv", "svg", "html", "md", "json")) if path else None
    variants = training.variants(scenario, compare, epochs=epochs, folds=folds, seed=seed)
    inputs, lang = variants[0][1].files, lessons.language(variants[0][1], lang)
    for target in filter(None, (save, path)):  # before the wait, not after it
        refuse_output(target, [*inputs, *([save] if save and target is path else [])])
    screen = None if json else terminal(lang)
    runs = []
    with watching() as progress:
        for n, (setting, variant) in enumerate(variants):
            trained = training.train(
                variant, backend=backend, progress=lambda done: progress((n + done) / len(variants))
            )
            runs.append((setting, trained))
            if trained.run.stopped_by == "interrupted":
                break

    def written(format: str) -> lessons.Pieces:
        if format == "json":
            compared = [{"setting": setting} | each.record() for setting, each in runs if setting]
            return as_json(**trained.record(), runs=compared)
        if format == "svg":
            from bptutor.render.charts import chart_svg

            return iter([chart_svg(report.chart(runs), lang)])
        return as_csv(report.curve_rows(runs)) if format == "csv" else render(report.report(runs), format, lang)

    if save and not trained.diverged:
        emit([dumps(trained.scenario)], save, inputs)
    if format:
        emit(written(format), path, inputs)
    if screen:
        screen.show(report.report(runs))
    else:
        emit(written("json"))
    raise typer.Exit(int(any(each.diverged for _, each in runs)))


def predict(
    scenario: ScenarioName,
    inputs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[INPUT]...", help="One row's values, or a CSV. Default: its own examples."),
    ] = None,
    path: Annotated[Path | None, output("A .csv or .json file.")] = None,
    digits: Digits = DIGITS,
    json: Json = False,
) -> None:
    """Give a saved network new inputs, unscaled, and see its answers.

    \b
    bptutor predict iris-trained.yaml 6.1 2.9 4.7 1.4
    bptutor predict iris-trained.yaml flowers.csv -o answers.csv
    """
    from bptutor.api import lessons, training
    from bptutor.document.blocks import Table
    from bptutor.document.figures import shown
    from bptutor.render.data import as_csv, as_json
    from bptutor.render.formats import format_of

    format = format_of(path, ("csv", "json")) if path else "json" if json else None
    loaded = lessons.scenario_of(scenario)
    table = (
        Path(inputs[0])
        if inputs and len(inputs) == 1 and inputs[0].lower().endswith((".csv", ".tsv", ".txt"))
        else None
    )
    predictions = training.predict(loaded, table or inputs or None)
    labelled = predictions[0].label is not None
    header = ["row", *(f"out({unit})" for unit in loaded.names.units[-1]), *["label"] * labelled]
    if format:
        rows = ([n, *p.outputs, *[p.label] * labelled] for n, p in enumerate(predictions, 1))
        pieces = as_csv([header, *rows]) if format == "csv" else as_json(predictions=(p._asdict() for p in predictions))
        emit(pieces, path, [*loaded.files, *filter(None, [table])])
        return
    cells = [
        [str(n), *(shown(x, digits) for x in p.outputs), *[p.label or ""] * labelled]
        for n, p in enumerate(predictions, 1)
    ]
    screen = terminal()
    screen.print(screen.rows(Table(header, cells, range(1, len(header) - labelled))))
