"""Marking a sheet that is given as text."""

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
