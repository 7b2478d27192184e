"""`step --find`: from one wrong answer back to the slip behind it.

Each question halves the lines that could hold the slip. A wrong value puts it at or behind that line, and a
right one clears the line and all that it was made from.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from bptutor.document.blocks import Block, Heading, Table, Text, Working
from bptutor.document.figures import DIGITS, typeset
from bptutor.engine.formula import Quantity
from bptutor.engine.sweep import local_derivatives
from bptutor.errors import InputError
from bptutor.lesson.givens import givens, title
from bptutor.lesson.plan import Plan
from bptutor.lesson.working import Writer
from bptutor.marking.feedback import diagnosis, right_line
from bptutor.marking.marker import Marked, Marker
from bptutor.marking.marks import Mark
from bptutor.marking.replay import Operands, behind
from bptutor.marking.verdicts import Verdicts
from bptutor.messages import Words, say
from bptutor.models.trace import Trace
from bptutor.reading.arithmetic import read_answer
from bptutor.reading.numbers import Number, read_number
from bptutor.sheets.sheet import Answer, Sheet
from bptutor.tutor import saved
from bptutor.tutor.explain import Explainer
from bptutor.tutor.session import Session
from bptutor.tutor.walk import Detail

USAGE = {"skip": "s, skip", "back": "b, back", "why": "why [NAME]", "givens": "givens", "quit": "q, quit"}
SAMPLE = 256  # suspects that are weighed for each question. So many halve any number of them well enough
WORTH_ASKING = 2  # operands, which it is quicker to ask for than to trust


def felt(q: Quantity) -> list[Quantity]:
    """The operands in which a slip would show. One that is multiplied by 0, or lost in a `max`, would not."""
    return [operand for operand, slope in local_derivatives(q).items() if slope.value]


def halving(suspects: list[Quantity], lines: Iterable[Quantity], operands: Operands) -> Quantity:
    """The suspect that, if right, would clear nearest to half of them. `lines` hold them all, operands first."""
    bits = {q: 1 << n for n, q in enumerate(suspects[:: len(suspects) // SAMPLE + 1])}
    reach: dict[Quantity, int] = {}
    for q in lines:
        reach[q] = bits.get(q, 0)
        for operand in operands(q):
            reach[q] |= reach[operand]
    half = (len(bits) + 1) / 2  # the wrong line itself is one more place for the slip
    return min(bits, key=lambda q: (abs(reach[q].bit_count() - half), q.index))


class Finder(Session):
    def __init__(self, trace: Trace, digits: int = DIGITS) -> None:
        if trace.scenario.in_symbols:
            raise InputError("a scenario in symbols has no numbers to follow", "Use --quiz, or give it numbers.")
        super().__init__()
        self.plan, self.writer, self.marker = Plan(trace), Writer(trace, digits), Marker(trace)
        self.felt = cache(felt)
        self.rows = set(self.plan.worked())
        self.told: dict[Quantity, Number | None] = {}  # the final answer first. None: the learner has no such line
        self.slips: list[Quantity] = []  # those found earlier. Later values are judged as following from them
        self.wrong: dict[Quantity, bool] = {}
        self.question: Quantity | None = None
        self.suspects = 0
        self.found: tuple[Marked, Mark] | None = None

    @property
    def trace(self) -> Trace:
        return self.plan.trace

    @property
    def asking(self) -> bool:
        return self.question is not None

    @property
    def prompt(self) -> str:
        return f"{self.trace.label(self.question)} = " if self.question else "> "

    def keys(self) -> Words:
        return say(f"find.keys.{'asking' if self.told and self.question else 'found' if self.found else 'start'}")

    def completions(self) -> list[str]:
        return [*USAGE, *self.names()]

    # The search

    def _answers(self, lines: Iterable[Quantity]) -> list[Answer]:
        return [Answer(q.id, number) for q in lines if (number := self.told[q])]

    def _is_wrong(self, q: Quantity) -> bool:
        if q not in self.wrong:
            self.wrong[q] = Verdicts(self.trace, self._answers([*self.slips, q])).marks[-1].verdict == "wrong"
        return self.wrong[q]

    def _search(self) -> None:
        """Choose the next question, or else say where the slip is."""
        self.question = self.found = None
        judged = [q for q, number in self.told.items() if number and q not in self.slips]
        wrong = [q for q in judged if self._is_wrong(q)]
        if not wrong:
            return
        earliest = min(wrong, key=lambda q: q.index)
        lines = behind([earliest])
        # A right value that was made from the wrong one has only hidden the slip, and clears nothing.
        right = (q for q in judged if q not in wrong and (q.index < earliest.index or earliest not in behind([q])))
        cleared = behind([*right, *self.slips], self.felt)
        # A line that is 0, or that is not felt, is seldom the one. It is asked for only as an operand, at the end.
        likely = (q for q in behind([earliest], self.felt) if q.value and q in self.rows)
        suspects = [q for q in likely if q not in self.told and q not in cleared]
        if suspects:
            self.question, self.suspects = halving(suspects, lines, self.felt), len(suspects) + 1
            return
        self._diagnose(earliest, lines)

    def _diagnose(self, line: Quantity, lines: Iterable[Quantity]) -> None:
        """A right value can hide a slip behind it, as a square hides a sign. So a line is blamed only once its
        operands have been seen; or, where they are many, if taking them to be right gives a sure cause."""
        unseen = [q for q in self._operand_rows(line) if q not in self.told]
        if not 0 < len(unseen) <= WORTH_ASKING:
            assumed = [Answer(q.id, read_number(self.writer.operand(q).text)) for q in unseen]
            marked = self.marker.mark(Sheet("", assumed + self._answers(q for q in lines if q in self.told)))
            mark = marked.verdicts.written[line]
            if not unseen or (mark.finding.cause != "unknown" and not mark.perhaps):
                self.found = marked, mark
                return
        self.question, self.suspects = max(unseen, key=lambda q: abs(q.value)), len(unseen) + 1

    def _operand_rows(self, q: Quantity) -> list[Quantity]:
        rows, operands = [], list(q.uses)
        for operand in operands:
            if operand in self.rows:
                rows.append(operand)
            else:
                operands += operand.uses
        return list(dict.fromkeys(rows))

    def _accounts_for_all(self, slip: Quantity) -> bool:
        final = next(iter(self.told))
        lines = dict.fromkeys([*self.slips, slip, final])
        return final is slip or Verdicts(self.trace, self._answers(lines)).marks[-1].verdict != "wrong"

    # What is typed

    def obey(self, command: str, rest: str, line: str) -> None:
        if command == "quit":
            self.done = True
        elif command == "help":
            self.list_commands({usage: say(f"find.help.{name}") for name, usage in USAGE.items()})
        elif command == "givens":
            self.page = list(givens(self.trace.scenario))
        elif command == "why" and (typed := rest or (self.found and self.found[1].quantity.name)):
            self.explain(Explainer(self.plan, self.writer).of(typed))
        elif command == "back":
            self._take_back()
        elif command == "skip" and self.question and self.told:
            self.told[self.question] = None
            self._search()
        elif command == "next" and self.found and not self._accounts_for_all(self.found[1].quantity):
            self.slips.append(self.found[1].quantity)
            self.wrong.clear()
            self._search()
        elif command in ("next", "skip", "why", "hint", "show", "save"):
            self.remark(say("find.waiting" if self.question else "find.name_it"), "note")
        else:
            self._tell(line)

    def _take_back(self) -> None:
        if self.told:
            self.told.popitem()
        self.slips.clear()
        self.wrong.clear()
        self._search()

    def _tell(self, line: str) -> None:
        head, equals, _ = line.partition("=")
        name = self.trace.names.find(head)
        if not (name or self.question):
            if equals:
                self.trace.names.parse(head)  # it says what is wrong with the name
            self.remark(say("find.name_it"), "note")
            return
        q = self.trace.find(name) if name else self.question
        assert q
        if q.given:
            self.remark(say("explain.given"), "note")
            return
        number = read_answer(line.rpartition("=")[2].strip()) if equals or not name else None
        if not self.question:  # a new search
            self.told, self.slips, self.wrong, self.found = {}, [], {}, None
        if not number:
            self.question = q
            return
        self.told[q] = number
        self.wrong.pop(q, None)
        self._search()
        if not (self.question or self.found):
            self.remark(say("find.right", value=f"{self.trace.label(q)} = {self.writer.result(q)}"), "good")
            self.told = {}

    # What is shown

    def screen(self, detail: Detail) -> Iterator[Block]:
        if not self.told:
            yield Heading(title(self.trace.scenario), 1)
            yield Text(say("find.welcome"))
            last = next((step for step in reversed(self.plan.steps) if step.section != "after"), self.plan.steps[-1])
            yield Text(say("find.example", line=f"{last.quantities[-1].name} = 0.25"))
            return
        if self.question:
            yield Heading(say("find.title"), 3)
            outline, q = self.plan.outline, self.question
            if detail.picture and (picture := outline.picture(outline.focus(q), lambda each: each.given, q.id.update)):
                yield picture
        if detail.picture or self.question:
            yield self._so_far(detail.rows)
        if self.question:
            yield Text(say("find.suspects", n=self.suspects))
            yield Text(say("find.ask", name=self.trace.label(self.question)))
        elif self.found:
            yield from self._finding(*self.found)
        else:
            yield Text(say("find.no_more"), "good")

    def _so_far(self, most: int) -> Table:
        rows: list[list[Words]] = []
        for q, number in list(self.told.items())[-most:]:
            verdict = "skipped" if not number else "off" if q in self.slips or self._is_wrong(q) else "fine"
            rows.append([self.trace.label(q), typeset(number.text) if number else "·", say(f"find.verdict.{verdict}")])
        return Table([say(f"column.{key}") for key in ("quantity", "written", "verdict")], rows, (1,))

    def _finding(self, marked: Marked, mark: Mark) -> Iterator[Block]:
        q = mark.quantity
        if mark.verdict != "wrong":
            yield Text(say("find.rounding", name=self.trace.label(q)), "note")
            return
        yield Heading(say("find.found", name=self.trace.label(q)), 3)
        yield from (Text(sentence, "bad") for sentence in diagnosis(marked, mark))
        lines = behind([q])
        if any(number is None and line in lines for line, number in self.told.items()):
            yield Text(say("find.or_skipped"), "note")
        yield Text(say("check.right_line_from_sheet" if self.slips else "check.right_line"))
        yield Working([right_line(marked, mark)])
        if q is not next(iter(self.told)):
            yield Text(say("find.accounts" if self._accounts_for_all(q) else "find.another"))

    def sheet(self) -> str:
        return "".join(saved.entry(answer.name, answer.number.text) for answer in self._answers(self.told))

    def resume(self, text: str, file: str) -> None:
        raise InputError("a search for a slip is not resumed", f"To mark a whole sheet, use 'bptutor check' on {file}.")
