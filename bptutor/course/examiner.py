"""The marker, put to answers that are worked from the values on a screen."""

from collections.abc import Collection, Iterator, Sequence

from bptutor.course.board import down_to, is_a_fragment, spelled_out
from bptutor.document.figures import DIGITS
from bptutor.engine.formula import Const, Expr, Quantity
from bptutor.lesson.working import Writer
from bptutor.marking.feedback import diagnosis
from bptutor.marking.marker import Marked, Marker
from bptutor.marking.marks import FLOAT_NOISE, UNKNOWN, Finding, Mark
from bptutor.messages import Phrase, say, section
from bptutor.models.trace import Trace
from bptutor.reading.arithmetic import read_answer
from bptutor.reading.numbers import Number, read_number
from bptutor.sheets.sheet import Answer, Sheet

# The marker allows for all that rounding could do on unwritten lines. Here the operands are on the screen, so less
# is allowed. Each is a share of the right value.
ROUNDED_ON_THE_WAY = 0.01  # past this, a forgotten factor in a small term would pass
ROUNDED_AT_THE_END = 0.05  # past this, too few digits are left to show the method
CLOSE = 0.5  # an answer that is further off is a mistake, whatever rounding might do
FIGURES = 3  # of a number in which one wrong digit says something. Any short number is a digit away from another


def typed_number(line: str) -> Number:
    """`δ = 0.5 × 0.2 = 0.1` is read as its last side."""
    return read_answer(line.replace("≈", "=").rpartition("=")[2].strip())


def is_near(mark: Mark, right: float) -> bool:
    if mark.fits(right):
        return mark.answer.number.places >= DIGITS or _is_within(mark, right, ROUNDED_AT_THE_END)
    return _is_within(mark, right, ROUNDED_ON_THE_WAY)


def is_close(mark: Mark) -> bool:
    """Rough rounding could have given it."""
    return mark.verdict != "wrong" and not mark.withheld and _is_within(mark, mark.quantity.value, CLOSE)


def _is_within(mark: Mark, right: float, share: float) -> bool:
    return abs(mark.value - right) <= share * abs(right) + FLOAT_NOISE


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

    def worked(self, sheet: Marked, q: Quantity) -> Expr:
        """From the values as they were shown, and the learner's own answers."""
        writer, written = Writer(sheet.trace), sheet.verdicts.written

        def operand(each: Quantity) -> Expr:
            if each in written:
                return Const(written[each].value, written[each].answer.number.text)
            return writer.operand(each)

        return down_to(q, self.met.__contains__).substitute(operand)

    def accepts(self, sheet: Marked, mark: Mark) -> bool:
        if mark.verdict == "wrong" or mark.withheld:
            return False
        return is_near(mark, mark.quantity.value) or is_near(mark, self.worked(sheet, mark.quantity).value)

    def reasons(self, sheet: Marked, mark: Mark) -> Iterator[Phrase]:
        """The marker's diagnosis, under names that the learner has met."""
        if mark.withheld:
            return iter([say(f"check.withheld.{mark.withheld}", names=sheet.trace.label(mark.quantity))])
        if mark.verdict != "wrong":
            return iter([say("learn.rough" if is_close(mark) else "check.unknown")])

        possible = [each for each in mark.perhaps or [mark.finding] if self._could_happen(sheet, mark, each)]
        if not possible and not mark.too_rounded:
            return iter([self._other_value(sheet, mark)])

        def part(formula: Expr | None) -> Expr | None:
            return formula and spelled_out(formula, self.met.__contains__)

        def renamed(finding: Finding) -> Finding:
            return finding._replace(used=part(finding.used), needed=part(finding.needed))

        # A beginner has not met other books' losses, so those are named only where nothing else fits.
        likely = [renamed(each) for each in possible if "loss" not in dict(each.settings)] or [*map(renamed, possible)]
        mark.finding, mark.perhaps = likely[0] if likely else UNKNOWN, tuple(likely) if mark.perhaps else ()
        return map(_in_the_courses_words, diagnosis(sheet, mark))

    def _could_happen(self, sheet: Marked, mark: Mark, finding: Finding) -> bool:
        """The marker searches the whole exercise, and small numbers fit by luck. The learner had only the screen."""
        if finding.cause == "unknown":
            return False
        if finding.cause == "digit":
            return len(mark.answer.number.text.replace(".", "").lstrip("+-0")) >= FIGURES
        if finding.made_in and finding.made_in not in (mark.quantity, *_steps(sheet, mark.quantity)):
            return False
        if finding.used is None:
            return True
        used = set(spelled_out(finding.used, lambda q: q in self.met or _has_a_name(sheet.trace, q)).operands())
        return bool(used) and used <= self.met

    def _other_value(self, sheet: Marked, mark: Mark) -> Phrase:
        """Where no mistake is known, the learner may have stopped early, or read off the wrong value."""
        steps = [q for q in _steps(sheet, mark.quantity) if _has_a_name(sheet.trace, q)]
        on_show = sorted((q for q in self.met if q.given or q.index < mark.quantity.index), key=lambda q: -q.index)
        for key, candidates in (("learn.halfway", steps), ("learn.other_value", on_show)):
            for q in candidates:
                if q.value and mark.fits(q.value) and is_near(mark, q.value):
                    return say(key, name=sheet.trace.label(q))
        return say("check.unknown")


def _steps(sheet: Marked, q: Quantity) -> list[Quantity]:
    """What the learner had to work out on the way to it, nearest first."""
    found = [q]
    seen = {q}
    for step in found:  # it grows as it is read
        earlier = [each for each in step.uses if not (each in seen or each.given or each in sheet.verdicts.written)]
        found += earlier
        seen.update(earlier)
    return found[1:]


def _has_a_name(trace: Trace, q: Quantity) -> bool:
    return q.role != "local" and not is_a_fragment(q) and not trace.outline.folded(q)


def _in_the_courses_words(phrase: Phrase) -> Phrase:
    """Some of the marker's sentences lean on terms, or on a worked line, that a beginner has not got."""
    own = f"learn.{phrase.key}"
    return phrase._replace(key=own) if own in section("en", "learn") else phrase
