"""The marker, put to answers that are worked from the values on a screen."""

from collections.abc import Collection, Iterator, Sequence

from bptutor.course.board import spelled_out
from bptutor.engine.formula import Expr, Quantity
from bptutor.lesson.working import Writer
from bptutor.marking.feedback import diagnosis
from bptutor.marking.marker import Marked, Marker
from bptutor.marking.marks import Finding, Mark
from bptutor.messages import Phrase, say
from bptutor.models.trace import Trace
from bptutor.reading.arithmetic import read_answer
from bptutor.reading.numbers import Number, read_number
from bptutor.sheets.sheet import Answer, Sheet

# The marker allows for all that rounding could do on unwritten lines. Here the operands are on the screen, so an
# answer that is off by more than this share, and by more than its last place, was not worked from them.
ROUGHEST = 0.05


def typed_number(line: str) -> Number:
    """`δ = 0.5 × 0.2 = 0.1` is read as its last side."""
    return read_answer(line.replace("≈", "=").rpartition("=")[2].strip())


def is_near(mark: Mark) -> bool:
    exact = mark.quantity.value
    return mark.fits(exact) or abs(mark.value - exact) <= ROUGHEST * abs(exact)


class Examiner:
    def __init__(self, trace: Trace, shown: Collection[Quantity], asked: Collection[Quantity]) -> None:
        """The values on show count as the learner's own lines, rounded as they were shown."""
        self.met = {*shown, *asked}
        self.marker = Marker(trace, seen=lambda q: q.given or q in self.met)
        writer = Writer(trace)
        worked = sorted((q for q in shown if not q.given), key=lambda q: q.index)
        self.lines = [Answer(q.id, read_number(writer.operand(q).text)) for q in worked]

    def mark(self, answers: Sequence[Answer]) -> Marked:
        return self.marker.mark(Sheet("", [*self.lines, *answers]))

    def reasons(self, sheet: Marked, mark: Mark) -> Iterator[Phrase]:
        """The marker's diagnosis, under names that the learner has met."""
        if mark.verdict != "wrong":
            name = sheet.trace.label(mark.quantity)
            return iter([say(f"check.withheld.{mark.withheld}", names=name) if mark.withheld else say("check.unknown")])

        def part(formula: Expr | None) -> Expr | None:
            return formula and spelled_out(formula, self.met.__contains__)

        def renamed(finding: Finding) -> Finding:
            return finding._replace(used=part(finding.used), needed=part(finding.needed))

        # A beginner has not met other books' losses, so those are named only where nothing else fits.
        likely = [each for each in mark.perhaps if "loss" not in dict(each.settings)] or mark.perhaps
        mark.finding, mark.perhaps = renamed(mark.finding), tuple(map(renamed, likely))
        return diagnosis(sheet, mark)
