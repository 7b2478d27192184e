"""What `check` tells a student, and a teacher."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from bptutor.document.blocks import Block, Document, Heading, Table, Text, Tone, Working
from bptutor.document.figures import percent, shown, typeset
from bptutor.document.notation import TEXT
from bptutor.lesson.givens import title
from bptutor.lesson.notes import listed
from bptutor.marking.feedback import consequences, diagnosis, digits_for, right_line
from bptutor.marking.formula_report import formula_mistakes, formula_table
from bptutor.marking.marker import Marked
from bptutor.marking.marks import Mark, Settings
from bptutor.messages import Phrase, Words, say, spell
from bptutor.scenario import keys

MOST_TOLD = 12  # mistakes that are told in full; the table has them all
COMMONEST = 10
TONES: dict[str, Tone] = {"correct": "plain", "follows": "note", "wrong": "bad"}


def sheet_report(marked: Marked, for_author: bool = False) -> Document:
    """Whoever wrote the scenario is also told which setting would make the sheet right."""
    return Document(title(marked.trace.scenario), _sheet(marked, for_author))


def _sheet(marked: Marked, for_author: bool) -> Iterator[Block]:
    if not marked.counts["wrong"]:
        yield Text(say("check.no_mistake"), "good" if marked.score == 1 else "plain")
    yield from _mistakes(marked, 2)
    yield Heading(say("check.all"))
    rows: list[list[Words]] = []
    for mark in marked.marks:
        exact = shown(mark.answer.sign * mark.quantity.value, digits_for(mark))
        written, verdict = typeset(mark.answer.as_written.text), say(f"verdict.{mark.verdict}")
        rows.append([marked.label(mark), written, exact, verdict, _because(marked, mark)])
    header = [say(f"column.{key}") for key in ("quantity", "written", "exact", "verdict", "because")]
    if rows:
        yield Table(header, rows, (1, 2), [TONES[mark.verdict] for mark in marked.marks])
    if marked.formulas:
        yield formula_table(marked)
    yield from _score(marked)
    if for_author and marked.convention:
        yield Text(say("check.convention", settings=_as_yaml(marked.convention)), "note")


def _because(marked: Marked, mark: Mark) -> Words:
    if mark.verdict == "wrong":
        name = say(f"cause.{mark.finding.cause}.name")
        return say("check.doubtful", cause=name) if mark.perhaps else name
    return " ".join(marked.label(origin) for origin in marked.follows_from(mark))


def _as_yaml(settings: Settings) -> str:
    lines = [f"{key}: {value}" for key, value in settings if key not in keys.CONVENTION]
    nested = ", ".join(f"{key}: {value}" for key, value in settings if key in keys.CONVENTION)
    if nested:
        lines.append(f"conventions: {{{nested}}}")
    return ", ".join(f"'{line}'" for line in lines)


def _score(marked: Marked) -> Iterator[Block]:
    counts = marked.counts
    yield Text(say("check.score", score=percent(marked.score), **{verdict: counts[verdict] for verdict in TONES}))
    if counts["follows"]:
        yield Text(say("check.follows", credit=percent(marked.marker.policy.follows)), "quiet")
    yield from (Text(sentence, "note") for sentence in _lost_credit(marked))


def _lost_credit(marked: Marked) -> Iterator[Phrase]:
    """Every reason, but a wrong answer, why the score is not what the verdicts suggest."""
    withheld: dict[str, list[str]] = defaultdict(list)
    for mark in marked.marks:
        if mark.withheld:
            withheld[mark.withheld].append(marked.label(mark))
    for formula in marked.formulas:
        if formula.withheld:
            withheld[formula.withheld].append(marked.trace.names.label(formula.answer.name))
    for reason, names in withheld.items():
        yield say(f"check.withheld.{reason}", names=listed(names))
    if short := [marked.label(mark) for mark in marked.marks if mark.short]:
        yield say("check.short", n=marked.marker.policy.places, names=listed(short))
    if marked.tally.deducted:
        yield say("check.deducted", share=percent(marked.tally.deducted / marked.tally.earned))
    if marked.tally.missed:
        yield say("check.missed", n=marked.tally.missed)


def _worth_telling(marked: Marked) -> list[Mark]:
    """What one other convention explains is told once."""
    told: dict[object, Mark] = {}
    for mark in marked.verdicts.wrong:
        told.setdefault(mark.finding.settings if mark.finding.cause == "other_convention" else mark, mark)
    return list(told.values())


def _same_convention(marked: Marked, mark: Mark) -> Iterator[Phrase]:
    if mark.finding.cause == "other_convention":
        alike = (m for m in marked.verdicts.wrong if m is not mark and m.finding.settings == mark.finding.settings)
        if names := [marked.label(other) for other in alike]:
            yield say("check.likewise", names=listed(names))


def _mistakes(marked: Marked, level: int) -> Iterator[Block]:
    told = _worth_telling(marked)
    for n, mark in enumerate(told[:MOST_TOLD]):
        name = marked.label(mark)
        yield Heading(say("check.next", name=name), 3) if n else Heading(say("check.first", name=name), level)
        yield Text(say("check.written", value=typeset(mark.answer.as_written.text)))
        yield from (Text(sentence, "bad") for sentence in diagnosis(marked, mark))
        line, exact = right_line(marked, mark), shown(mark.answer.sign * mark.quantity.value, digits_for(mark))
        spoiled = marked.verdicts.mistakes_behind(mark.quantity) and line.result != exact
        yield Text(say("check.right_line_from_sheet" if spoiled else "check.right_line"))
        yield Working([line])
        if spoiled:
            yield Text(say("check.exact", value=exact))
        yield from map(Text, (*_same_convention(marked, mark), *consequences(marked, mark)))
    if len(told) > MOST_TOLD:
        yield Text(_untold(marked, told), "note")
    yield from formula_mistakes(marked, level)


def _untold(marked: Marked, told: list[Mark]) -> Phrase:
    rest = [marked.label(mark) for mark in told[MOST_TOLD:]]
    return say("check.untold", n=len(rest), names=listed(rest))


def class_report(class_: Sequence[Marked], feedback: bool) -> Document:
    return Document(say("check.class", title=title(class_[0].trace.scenario)), _class(class_, feedback))


def _class(class_: Sequence[Marked], feedback: bool) -> Iterator[Block]:
    rows: list[list[Words]] = []
    for marked in class_:
        where: list[Words] = ["", ""]
        if marked.verdicts.wrong:
            first = marked.verdicts.wrong[0]
            where = [marked.label(first), _because(marked, first)]
        counts = (marked.counts["wrong"], marked.tally.missed)
        rows.append([marked.sheet.student, percent(marked.score), *map(str, counts), *where])
    header = [say(f"column.{key}") for key in ("student", "score", "wrong", "missed", "first", "because")]
    yield Table(header, rows, (1, 2, 3), ["note" if marked.sheet.problems else "plain" for marked in class_])
    yield Text(say("check.mean", n=len(class_), score=percent(sum(marked.score for marked in class_) / len(class_))))
    yield from (Text(sentence, "note") for sentence in _for_the_teacher(class_))
    if common := commonest(class_):
        yield Heading(say("check.commonest"))
        cells: list[list[Words]] = [
            [say(f"cause.{cause}.name"), str(n), listed(names[:3])] for cause, n, names in common
        ]
        yield Table([say("column.mistake"), say("column.students"), say("column.mostly")], cells, (1,))
    if not feedback:
        yield Text(say("check.more"), "quiet")
        return
    for marked in class_:
        yield Heading(marked.sheet.student, new_page=True)
        yield from _score(marked)
        yield from (Text(say("check.unreadable", problem=problem), "note") for problem in marked.sheet.problems)
        yield from _mistakes(marked, 3)


def unmarked_columns(class_: Sequence[Marked]) -> list[str]:
    return list(dict.fromkeys(heading for marked in class_ for heading in marked.sheet.unmarked))


def _for_the_teacher(class_: Sequence[Marked]) -> Iterator[Phrase]:
    if unmarked := unmarked_columns(class_):
        yield say("check.unmarked", columns=", ".join(unmarked))
    if short := sum(marked.tally.deducted > 0 for marked in class_):
        yield say("check.short_sheets", n=short)
    for marked in class_:
        if marked.sheet.fits:
            yield say("check.about", student=marked.sheet.student, remark=_fits(marked))
    # Where most of a class works another way, the scenario is probably not their book's.
    settings, sheets = Counter(marked.convention for marked in class_).most_common(1)[0]
    if settings and 2 * sheets > len(class_):
        yield say("check.class_convention", settings=_as_yaml(settings))


def _fits(marked: Marked) -> Phrase:
    return say("check.other_variant", variant=marked.sheet.fits)


def commonest(class_: Sequence[Marked]) -> list[tuple[str, int, list[str]]]:
    """Each cause, how many students it caught, and the lines where it did so most."""
    students: Counter[str] = Counter()
    lines: dict[str, Counter[str]] = defaultdict(Counter)
    for marked in class_:
        students.update(list(dict.fromkeys(mark.finding.cause for mark in marked.verdicts.wrong)))
        for mark in marked.verdicts.wrong:
            lines[mark.finding.cause][marked.label(mark)] += 1
    return [
        (cause, n, [name for name, _ in lines[cause].most_common()]) for cause, n in students.most_common(COMMONEST)
    ]


def gradebook(class_: Sequence[Marked], lang: str) -> Iterator[list[object]]:
    own = ["student", "score", *TONES, "missed", "feedback"]
    details = list(dict.fromkeys(key for marked in class_ for key in marked.sheet.details))
    yield [*own, *(f"{key} (given)" if key.casefold() in own else key for key in details)]
    for marked in class_:
        counts = marked.counts
        numbers = [round(marked.score, 4), *(counts[verdict] for verdict in TONES), marked.tally.missed]
        feedback = " ".join(_in_one_cell(marked, lang))
        yield [marked.sheet.student, *numbers, feedback, *(marked.sheet.details.get(key, "") for key in details)]


def _in_one_cell(marked: Marked, lang: str) -> Iterator[str]:
    def sentence(words: Words) -> str:
        text = spell(words, lang)
        return text if text.endswith((".", "…")) else f"{text}."

    yield from (sentence(say("check.unreadable", problem=problem)) for problem in marked.sheet.problems)
    if marked.sheet.unmarked:
        yield sentence(say("check.unmarked", columns=", ".join(marked.sheet.unmarked)))
    if marked.sheet.fits:
        yield sentence(_fits(marked))
    told = _worth_telling(marked)
    for mark in told[:MOST_TOLD]:
        line = right_line(marked, mark)
        yield f"{line.label}:"
        yield from map(sentence, (*diagnosis(marked, mark), *_same_convention(marked, mark)))
        working = [line.label, TEXT.write(line.arithmetic)] if line.arithmetic else [line.label]
        spoiled = marked.verdicts.mistakes_behind(mark.quantity)
        yield spell(say("check.right_line_from_sheet" if spoiled else "check.right_line"), lang)
        yield sentence(" = ".join([*working, line.result]))
    if len(told) > MOST_TOLD:
        yield sentence(_untold(marked, told))
    for formula in marked.formulas:
        if not formula.right:
            yield f"{marked.trace.names.label(formula.answer.name)}:"
            yield from map(sentence, formula.feedback)
    yield from map(sentence, _lost_credit(marked))
