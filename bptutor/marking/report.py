"""What `check` tells a student, and a teacher."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from bptutor.document.blocks import Block, Document, Heading, Line, Table, Text, Tone, Working
from bptutor.document.figures import DIGITS, figure, percent, shown, typeset
from bptutor.engine.formula import Const, Expr, Quantity
from bptutor.lesson.givens import title
from bptutor.lesson.notes import listed
from bptutor.lesson.plan import Plan
from bptutor.marking.marker import Marked
from bptutor.marking.replay import Mark
from bptutor.messages import Phrase, Words, say, spell
from bptutor.scenario.model import CONVENTIONS

TOLD = 12  # mistakes that are told in full; the table has them all
COMMONEST = 10
TONES: dict[str, Tone] = {"correct": "plain", "follows": "note", "wrong": "bad"}


def digits_for(mark: Mark) -> int:
    return min(max(DIGITS, mark.places), 12)


def as_it_should_be(marked: Marked, mark: Mark) -> Line:
    """The line worked on the sheet's own operands."""
    own, written, plan = marked.verdicts.own, marked.verdicts.written, Plan(marked.trace)
    digits = digits_for(mark)

    def operand(q: Quantity) -> Expr:
        if q in written:
            return Const(written[q].value, written[q].answer.number.text)
        if q.given or plan.folded(q):
            return q.formula.substitute(operand)
        return Const(own.value(q), figure(own.value(q), digits + 1))

    worked = mark.quantity.formula.substitute(operand)
    label = marked.trace.label(mark.quantity)
    if isinstance(worked, Const) or not math.isfinite(worked.value):
        return Line(label, None, shown(worked.value if isinstance(worked, Const) else mark.quantity.value, digits))
    return Line(label, worked, shown(worked.value, digits))


def cause_sentences(marked: Marked, mark: Mark) -> Iterator[Phrase]:
    (cause, made_in, other), q, label = mark.finding, mark.quantity, marked.trace.label
    if mark.coarse and not mark.trivial:
        yield say("check.coarse", n=mark.places)
    else:
        yield say("check.trivial" if mark.trivial else f"cause.{cause}.why", other=label(other) if other else "")
    if made_in:
        yield say("check.made_in", name=label(made_in))
    if cause == "sign" and q.kind == "error":
        yield say("check.error_sign")
    new = q.given and marked.trace.quantities.get(q.id._replace(kind=f"new_{q.kind}"))
    if new and abs(mark.value - new.value) < abs(mark.value - q.value):
        yield say("check.new_name", name=label(new))


def convention_sentences(marked: Marked) -> Iterator[Phrase]:
    if marked.convention:
        lines = [f"{key}: {value}" for key, value in marked.convention if key not in CONVENTIONS]
        nested = ", ".join(f"{key}: {value}" for key, value in marked.convention if key in CONVENTIONS)
        lines += [f"conventions: {{{nested}}}"] * bool(nested)
        yield say("check.convention", settings=", ".join(f"'{line}'" for line in lines))
        yield from (say(f"setting.{key}.{value}") for key, value in marked.convention)


def sheet_report(marked: Marked) -> Document:
    return Document(title(marked.trace.scenario), _sheet(marked))


def _sheet(marked: Marked) -> Iterator[Block]:
    label = marked.trace.label
    if not marked.verdicts.wrong:
        yield Text(say("check.no_mistake"), "good")
    yield from _mistakes(marked, 2)
    yield Heading(say("check.all"))
    rows: list[list[Words]] = []
    for mark in marked.marks:
        origins = " ".join(label(origin.quantity) for origin in marked.follows_from(mark))
        why = say(f"cause.{mark.finding.cause}.name") if mark.verdict == "wrong" else origins
        exact = shown(mark.quantity.value, digits_for(mark))
        rows.append(
            [label(mark.quantity), typeset(mark.answer.number.text), exact, say(f"verdict.{mark.verdict}"), why]
        )
    header = [say(f"column.{key}") for key in ("quantity", "written", "exact", "verdict", "because")]
    yield Table(header, rows, (1, 2), [TONES[mark.verdict] for mark in marked.marks])
    yield from _score(marked)


def _score(marked: Marked) -> Iterator[Block]:
    counts = marked.counts
    yield Text(say("check.score", score=percent(marked.score), **{verdict: counts[verdict] for verdict in TONES}))
    if counts["follows"]:
        yield Text(say("check.follows", credit=percent(marked.follows_credit)), "quiet")
    if marked.sheet.missed:
        yield Text(say("check.missed", n=marked.sheet.missed), "quiet")


def _mistakes(marked: Marked, level: int) -> Iterator[Block]:
    label, wrong = marked.trace.label, marked.verdicts.wrong
    # What another convention explains is told once.
    first_of_kind = {mark.finding.cause: mark for mark in reversed(wrong)}
    told = [m for m in wrong if m.finding.cause != "other_convention" or m is first_of_kind[m.finding.cause]][:TOLD]
    for n, mark in enumerate(told):
        yield Heading(say("check.next" if n else "check.first", name=label(mark.quantity)), max(level, 2 + bool(n)))
        yield Text(say("check.written", value=typeset(mark.answer.number.text)))
        yield Working([as_it_should_be(marked, mark)])
        yield from (Text(sentence, "bad") for sentence in cause_sentences(marked, mark))
        spoiled = [
            label(other.quantity) for other in marked.marks if other.roots & mark.roots and other.verdict == "follows"
        ]
        yield Text(say("check.spoiled", names=listed(spoiled)) if spoiled else say("check.spoiled_nothing"))
        if not n:
            yield from (Text(sentence, "note") for sentence in convention_sentences(marked))


def class_report(class_: Sequence[Marked], feedback: bool) -> Document:
    return Document(say("check.class", title=title(class_[0].trace.scenario)), _class(class_, feedback))


def _class(class_: Sequence[Marked], feedback: bool) -> Iterator[Block]:
    rows: list[list[Words]] = []
    for marked in class_:
        first = marked.verdicts.wrong[:1]
        where: list[Words] = (
            [marked.trace.label(first[0].quantity), say(f"cause.{first[0].finding.cause}.name")] if first else ["", ""]
        )
        counts = (marked.counts["wrong"], marked.sheet.missed)
        rows.append([marked.sheet.student, percent(marked.score), *map(str, counts), *where])
    header = [say(f"column.{key}") for key in ("student", "score", "wrong", "missed", "first", "because")]
    yield Table(header, rows, (1, 2, 3), ["note" if marked.sheet.problems else "plain" for marked in class_])
    yield Text(say("check.mean", n=len(class_), score=percent(sum(marked.score for marked in class_) / len(class_))))
    # A question whose heading names no quantity would otherwise go unmarked, unseen.
    details = (item for marked in class_ for item in marked.sheet.details.items())
    if ignored := list(dict.fromkeys(key for key, cell in details if re.fullmatch(r"\W?\d*[.,٫]\d+", cell))):
        yield Text(say("check.ignored", columns=listed(ignored)), "note")
    for marked in class_:
        if marked.sheet.fits:
            yield Text(say("check.about", student=marked.sheet.student, remark=_fits(marked)), "note")
    if common := commonest(class_):
        yield Heading(say("check.commonest"))
        cells: list[list[Words]] = [
            [say(f"cause.{cause}.name"), str(n), listed(names[:3])] for cause, n, names in common
        ]
        yield Table([say("column.mistake"), say("column.students"), say("column.mostly")], cells, (1,))
    if not feedback:
        yield Text(say("check.more"), "quiet")
    for marked in class_ if feedback else ():
        yield Heading(marked.sheet.student, new_page=True)
        yield from _score(marked)
        yield from (Text(say("check.unreadable", problem=problem), "note") for problem in marked.sheet.problems)
        yield from _mistakes(marked, 3)


def _fits(marked: Marked) -> Phrase:
    return say("check.other_variant", variant=marked.sheet.fits)


def commonest(class_: Sequence[Marked]) -> list[tuple[str, int, list[str]]]:
    """Each cause, how many students it caught, and the lines where it did so most."""
    students: Counter[str] = Counter()
    lines: dict[str, Counter[str]] = defaultdict(Counter)
    for marked in class_:
        students.update(list(dict.fromkeys(mark.finding.cause for mark in marked.verdicts.wrong)))
        for mark in marked.verdicts.wrong:
            lines[mark.finding.cause][marked.trace.label(mark.quantity)] += 1
    return [
        (cause, n, [name for name, _ in lines[cause].most_common()]) for cause, n in students.most_common(COMMONEST)
    ]


def gradebook(class_: Sequence[Marked], lang: str) -> Iterator[list[object]]:
    own = ["student", "score", *TONES, "missed", "feedback"]
    details = list(dict.fromkeys(key for marked in class_ for key in marked.sheet.details))
    yield [*own, *(f"{key} (given)" if key.casefold() in own else key for key in details)]
    for marked in class_:
        feedback = [spell(say("check.unreadable", problem=problem), lang) for problem in marked.sheet.problems]
        feedback += [spell(_fits(marked), lang)] if marked.sheet.fits else []
        feedback += [spell(sentence, lang) for sentence in convention_sentences(marked)]
        for mark in marked.verdicts.wrong[:TOLD]:
            sentences = " ".join(spell(sentence, lang) for sentence in cause_sentences(marked, mark))
            feedback.append(f"{marked.trace.label(mark.quantity)}: {sentences}")
        counts = [*(marked.counts[verdict] for verdict in TONES), marked.sheet.missed]
        others = (marked.sheet.details.get(key, "") for key in details)
        yield [marked.sheet.student, round(marked.score, 4), *counts, " ".join(feedback), *others]
