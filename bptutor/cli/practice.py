"""`practice`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from bptutor import limits
from bptutor.cli.common import Digits, Force, Lang, ScenarioName, tell
from bptutor.document.figures import DIGITS


def practice(
    scenario: ScenarioName,
    folder: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    count: Annotated[int, typer.Option(metavar="N", help=f"How many variants, up to {limits.VARIANTS}.")] = 30,
    seed: Annotated[int, typer.Option(min=0, metavar="S", help="The same seed gives the same files.")] = 0,
    ask: Annotated[
        list[str] | None, typer.Option(metavar="WHAT", help="Steps, kinds or names, such as out,delta.")
    ] = None,
    format: Annotated[Literal["html", "md", "tex"], typer.Option(help="Of the worksheets and keys.")] = "html",
    digits: Digits = DIGITS,
    follows: Annotated[float, typer.Option(min=0, max=1, metavar="0..1", help="What a line that follows earns.")] = 1.0,
    deduction: Annotated[float, typer.Option(min=0, max=1, metavar="0..1", help="What too few digits cost.")] = 0.1,
    lang: Lang = None,
    force: Force = False,
) -> None:
    """Make a different exercise for each student.

    Each has a scenario, a worksheet and a key, and there is a class table to fill in.

    \b
    bptutor practice han_kamber --count 30 --seed 1 -o week3
    bptutor check week3 week3/class.csv -o grades.csv
    """
    from bptutor.api import marking

    hidden = marking.practice(
        scenario,
        folder,
        count,
        seed,
        ask=ask or (),
        format=format,
        digits=digits,
        lang=lang,
        force=force,
        follows=follows,
        deduction=deduction,
    )
    tell(f"Wrote {count} variants to {folder}: hand out worksheets/, keep keys/, and fill in class.csv.")
    if hidden:
        tell(f"At {digits} places these questions may not show: {', '.join(hidden)}. More --digits would help.")
