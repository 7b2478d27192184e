"""`run` and `export`."""

from pathlib import Path
from typing import Annotated

import typer

from bptutor.cli.common import Digits, Json, Lang, ScenarioName, Updates, emit, output, terminal
from bptutor.document.figures import DIGITS

LONG = 20_000  # quantities. A shorter run is worked first, so that a blow-up prints nothing but its message
_STEPS = "forward, error, output_deltas, hidden_deltas, gradients, weights, biases or after"
OnlyStep = Annotated[str | None, typer.Option("--step", metavar="NAME", help=f"Only this step: {_STEPS}.")]
OnlyUnit = Annotated[str | None, typer.Option("--unit", metavar="NAME", help="Only this unit, such as H1.")]
OnlyUpdate = Annotated[str | None, typer.Option("--update", metavar="N", help="Only this update.")]


def run(
    scenario: ScenarioName,
    updates: Updates = None,
    digits: Digits = DIGITS,
    lang: Lang = None,
    step: OnlyStep = None,
    unit: OnlyUnit = None,
    update: OnlyUpdate = None,
    json: Json = False,
) -> None:
    """Print the whole worked example.

    \b
    bptutor run mazur --digits 9
    bptutor run mine.yaml --step hidden_deltas --unit H1
    """
    from bptutor.api import lessons
    from bptutor.engine.tracing import length
    from bptutor.lesson.lesson import lesson, lesson_as_it_is_worked

    loaded = lessons.scenario_of(scenario, updates)
    if json:
        emit(lessons.exported(lessons.trace(loaded), "json", digits, lang, step, unit, update))
    elif length(loaded) > LONG and not (step or unit or update or loaded.given):
        terminal(lessons.language(loaded, lang)).show(lesson_as_it_is_worked(loaded, digits))
    else:
        terminal(lessons.language(loaded, lang)).show(lesson(lessons.trace(loaded), digits, step, unit, update))


def export(
    scenario: ScenarioName,
    path: Annotated[Path | None, output("A .md, .html, .tex, .json or .csv file.")] = None,
    updates: Updates = None,
    digits: Digits = DIGITS,
    lang: Lang = None,
    step: OnlyStep = None,
    unit: OnlyUnit = None,
    update: OnlyUpdate = None,
    json: Json = False,
) -> None:
    """Write the lesson to a file, or print it as Markdown.

    \b
    bptutor export arabic_example -o lesson.md
    bptutor export arabic_example --lang ar -o lesson.html
    """
    from bptutor.api import lessons
    from bptutor.render.formats import format_of

    format = format_of(path, lessons.FORMATS) if path else "json" if json else "md"
    trace = lessons.trace(scenario, updates)
    emit(lessons.exported(trace, format, digits, lang, step, unit, update), path, trace.scenario.files)
