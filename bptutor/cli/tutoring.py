"""`step` and `explain`."""

from pathlib import Path
from typing import Annotated

import typer

from bptutor.cli.common import Digits, Lang, ScenarioName, Updates, terminal
from bptutor.document.figures import DIGITS

FIRST = "arabic_example"


def step(
    scenario: Annotated[str | None, typer.Argument(metavar="[SCENARIO]", help=f"Default: {FIRST}.")] = None,
    quiz: Annotated[bool, typer.Option("--quiz", help="Give each value yourself before you see it.")] = False,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on from a saved sheet.")] = None,
    updates: Updates = None,
    digits: Digits = DIGITS,
    lang: Lang = None,
) -> None:
    """Walk through the example, one number at a time.

    \b
    bptutor step mazur
    bptutor step mine.yaml --quiz
    """
    from bptutor.api import lessons
    from bptutor.cli.dialogue import Dialogue
    from bptutor.messages import say
    from bptutor.sheets.sources import updates_needed
    from bptutor.tutor.tutor import Tutor

    loaded = lessons.scenario_of(scenario or FIRST, updates)
    trace = lessons.trace(loaded, updates_needed([resume], loaded) if resume else None)
    dialogue = Dialogue(Tutor(trace, quiz, digits), terminal(lessons.language(trace.scenario, lang)))
    if resume:
        dialogue.resume(resume)
    elif not scenario:
        dialogue.tutor.remark(say("step.another"))
    dialogue.run()


def explain(
    scenario: ScenarioName,
    name: Annotated[str, typer.Argument(metavar="NAME", help="A quantity, such as delta_H1 or 'dw(X1,H1)'.")],
    depth: Annotated[int, typer.Option(min=1, max=12, metavar="N", help="How many levels of operands to show.")] = 2,
    updates: Updates = None,
    digits: Digits = DIGITS,
    lang: Lang = None,
) -> None:
    """Show what a number was made from.

    \b
    bptutor explain arabic_example delta_H1
    bptutor explain mazur 'grad_w(X1,H1)' --depth 3
    """
    from bptutor.api import lessons
    from bptutor.document.blocks import Document
    from bptutor.lesson.working import Writer
    from bptutor.messages import say
    from bptutor.tutor import explain as why

    trace = lessons.trace(scenario, updates)
    quantity = trace[name]
    blocks = why.explain(Writer(trace, digits), quantity, depth)
    terminal(lessons.language(trace.scenario, lang)).show(
        Document(say("explain.title", name=trace.label(quantity)), blocks)
    )
