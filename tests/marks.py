"""Marking a sheet that is given as text, or a practice set that is filled in by a rule."""

import csv

import bptutor
from bptutor.marking.credit import Policy
from bptutor.marking.marker import Marker
from bptutor.sheets.sheet import sheet_from_text

ARABIC = bptutor.trace("arabic_example")


def marked(text, trace=ARABIC, **options):
    sheet = sheet_from_text(text, trace)
    assert not sheet.problems
    return Marker(trace, Policy(**options)).mark(sheet)


def verdicts(text, trace=ARABIC, **options):
    return [(a["verdict"], a["cause"])[bool(a["cause"])] for a in marked(text, trace, **options).record()["answers"]]


def scores(exercise, answer, **options):
    """Of a student on each variant, who writes `answer(q, value_of)` and carries on from it, or None to work it."""
    folder, header = exercise
    rows = [header]
    for variant in ("v01", "v02"):
        trace, values, cells = bptutor.trace(folder / "scenarios" / f"{variant}.yaml"), {}, {}
        for q in trace:
            values[q] = q.formula.evaluate(values.__getitem__)
            if q.name in header:
                cell = answer(q, trace, values[q])
                cells[q.name] = f"{values[q]:.4f}" if cell is None else str(cell)
                values[q] = float(cells[q.name] or values[q])
        rows.append([variant, variant, *(cells[name].replace("nan", "") for name in header[2:])])
    with (folder / "filled.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return [result.score for result in bptutor.check(folder, folder / "filled.csv", **options)]
