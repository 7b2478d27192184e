"""What each typed line does. The caller shows `view()`, and carries out `saving` and `done`."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches

from bptutor.document.blocks import Block, Heading, Rule, Table, Text, Tone
from bptutor.document.figures import DIGITS, typeset
from bptutor.engine.formula import Symbol
from bptutor.engine.trace import Trace
from bptutor.engine.tracing import backpropagate
from bptutor.errors import InputError
from bptutor.lesson.givens import givens
from bptutor.lesson.plan import SECTIONS
from bptutor.marking.feedback import diagnosis, in_symbols
from bptutor.messages import Words, say
from bptutor.reading.arithmetic import read_answer
from bptutor.reading.text import keyword, visible
from bptutor.tutor import saved
from bptutor.tutor.explain import explain
from bptutor.tutor.quiz import ANSWER, RULE, Quiz
from bptutor.tutor.walk import Room, Walk
from bptutor.tutor.whatif import changed, what_moved

# Each has a line under `step.help` in the catalogue.
USAGE = {
    "back": "b, back", "skip": "s, skip", "go": "go NAME", "why": "why [NAME]", "givens": "givens",
    "set": "set NAME VALUE", "undo": "undo", "hint": "h, hint", "show": "show", "save": "save [FILE]",
    "help": "?, help", "quit": "q, quit",
}  # fmt: skip
SPELLINGS = {"": "next", "n": "next", "b": "back", "s": "skip", "g": "go", "goto": "go", "jump": "go"}
SPELLINGS |= {"explain": "why", "h": "hint", "answer": "show", "y": "yes", "?": "help", "q": "quit", "exit": "quit"}
WALK_ONLY, QUIZ_ONLY = ("set", "undo"), ("hint", "show")
BRANCHES = 8


class Tutor:
    def __init__(self, trace: Trace, quiz: bool = False, digits: int = DIGITS) -> None:
        self.walk = Walk(trace, digits)
        self.quiz = Quiz(self.walk.plan, self.walk.writer) if quiz else None
        self.earlier: list[Trace] = []  # what `undo` returns to
        self.page: list[Block] = []  # shown in place of the walk, until the next line
        self.remarks: list[Block] = []
        self.offer = ""  # a mastered topic, whose repeats `y` would skip
        self.saving: str | None = None  # the name that was typed after `save`
        self.unsaved = False
        self.done = False
        if quiz:
            self._move(0)
        self.remark(say("step.welcome_quiz" if quiz else "step.welcome"))

    @property
    def asking(self) -> bool:
        return bool(self.quiz and self.walk.here and not self.quiz.known(self.walk.here))

    @property
    def prompt(self) -> str:
        return f"{self.walk.trace.label(self.walk.here)} = " if self.asking and self.walk.here else "> "

    def view(self, room: Room) -> Iterator[Block]:
        yield from self.page or self.walk.view(room, self.quiz)
        yield from self.remarks
        ending = self.walk.at >= len(self.walk.stops)
        yield Text(say(f"step.keys.{'end' if ending else 'quiz' if self.asking else 'walk'}"), "quiet")

    def completions(self) -> list[str]:
        trace = self.walk.trace
        labels = map(trace.label, trace) if trace.scenario.has_own_names else ()
        return list(dict.fromkeys([*USAGE, *SECTIONS, *(q.name for q in trace), *labels]))

    def remark(self, words: Words, tone: Tone = "plain") -> None:
        self.remarks.append(Text(words, tone))

    def handle(self, line: str) -> None:
        line = " ".join(visible(line).split())
        word, _, rest = line.partition(" ")
        command = SPELLINGS.get(word.casefold(), word.casefold())
        self.page, self.remarks, self.saving = [], [], None
        plain: dict[str, Callable[[], None]] = {
            "next": self.next, "back": self.back, "skip": self.skip, "givens": self.givens, "undo": self.undo,
            "hint": self.hint, "show": self.show, "yes": self.yes, "help": self.help, "quit": self.quit,
        }  # fmt: skip
        taking: dict[str, Callable[[str], None]] = {"go": self.go, "why": self.why, "set": self.set, "save": self.save}
        try:
            if command in (WALK_ONLY if self.quiz else QUIZ_ONLY) and line.casefold() != "h":
                self.remark(say("step.walk_only" if self.quiz else "step.quiz_only"), "note")
            elif command in taking:
                taking[command](rest)
            elif command in plain and (not rest or command == "help"):
                plain[command]()
            else:
                self._other(line)
        except InputError as error:
            self.remark(say("step.problem", problem=error), "note")

    def _other(self, line: str) -> None:
        names = self.walk.trace.names
        head, _, tail = line.partition("=")
        other = names.find(head)
        if not tail and (other or keyword(line) in SECTIONS):
            self.go(line)
        elif self.asking and re.search(r"\d", line) and (not other or other == getattr(self.walk.here, "id", None)):
            self.answer(line.rpartition("=")[2])
        elif re.match(r"[^\W\d]+\(", line) and not tail:
            names.parse(line)
        else:
            near = get_close_matches(line.partition(" ")[0].casefold()[:20], USAGE, n=1)
            self.remark(say("step.near", command=near[0]) if near else say("step.unknown"), "note")

    def _move(self, to: int) -> None:
        self.walk.at = max(0 if self.quiz else -1, min(to, len(self.walk.stops)))
        self.offer = ""
        if self.quiz and self.walk.here:
            self.quiz.pose(self.walk.here)

    def _advance(self, start: int, leaving: object = None) -> None:
        """To the next stop from `start` that is not in the step being left, nor done with in a quiz."""
        stops, quiz = self.walk.stops, self.quiz
        ahead = (n for n in range(start, len(stops)) if stops[n][0] is not leaving)
        if quiz:
            ahead = (n for n in ahead if not quiz.known(stops[n][1]) and stops[n][0].topic not in quiz.mastered)
        self._move(next(ahead, len(stops)))

    def next(self) -> None:
        if self.asking:
            self.remark(say("step.waiting"))
        else:
            self._advance(self.walk.at + 1)

    def back(self) -> None:
        self._move(self.walk.at - 1)

    def skip(self) -> None:
        self._advance(self.walk.at + 1, self.walk.stops[self.walk.at][0] if self.walk.here else None)

    def go(self, typed: str) -> None:
        walk = self.walk
        if not typed:
            self.remark(say("step.usage", usage=USAGE["go"]), "note")
        elif keyword(typed) in SECTIONS:
            first = walk.plan.narrowed(typed, None, None)[0]
            self._move(next((n for n, (step, _) in enumerate(walk.stops) if step.section == first.section), walk.at))
        elif not walk.trace[typed].given and (stop := walk.stop_of(walk.trace[typed])) is not None:
            self._move(stop)
        else:
            self.why(typed)

    def why(self, typed: str) -> None:
        walk = self.walk
        if not (quantity := walk.trace[typed] if typed else walk.here):
            self.remark(say("step.usage", usage="why NAME"), "note")
            return
        if self.quiz and self.asking and quantity is walk.here:  # it shows the rule
            self.quiz.attempt(quantity).helped = True
        known = self.quiz.known if self.quiz else lambda _: True
        self._show(
            [
                Heading(say("explain.title", name=walk.trace.label(quantity)), 3),
                *explain(walk.writer, quantity, 2, BRANCHES, known),
            ]
        )

    def givens(self) -> None:
        self._show(givens(self.walk.trace.scenario))

    def help(self) -> None:
        commands = [name for name in USAGE if name not in (WALK_ONLY if self.quiz else QUIZ_ONLY)]
        rows: list[list[Words]] = [[USAGE[name], say(f"step.help.{name}")] for name in commands]
        rows.insert(
            0, ["0.25, 1/(1+exp(-2))", say("step.help.answer")] if self.quiz else ["Enter", say("step.help.next")]
        )
        self._show([Table([say("column.type"), say("column.effect")], rows), Text(say("step.help.names"))])

    def _show(self, blocks: Iterable[Block]) -> None:
        self.page = list(blocks)

    def set(self, typed: str) -> None:
        name, value = typed.split("=", 1) if "=" in typed else typed.replace(" to ", " ").rpartition(" ")[::2]
        if not (name.strip() and value.strip()):
            self.remark(say("step.usage", usage=USAGE["set"]), "note")
            return
        trace = self.walk.trace
        if scenario := changed(trace, trace.names.parse(name), read_answer(value.strip())):
            self._switch(backpropagate(scenario))
            self.earlier.append(trace)
            self.remark(say("step.can_undo"), "quiet")
        else:
            self.remark(say("step.not_settable"), "note")

    def undo(self) -> None:
        if self.earlier:
            self._switch(self.earlier.pop())
        else:
            self.remark(say("step.nothing_to_undo"), "note")

    def _switch(self, trace: Trace) -> None:
        old, self.walk = self.walk, Walk(trace, self.walk.writer.digits)
        same = trace.quantities.get(old.here.id) if old.here else None
        stop = self.walk.stop_of(same) if same else None
        self.walk.at = stop if stop is not None else -1 if old.at < 0 else len(self.walk.stops)
        self._show(what_moved(old.trace, trace, [q for _, q in self.walk.stops], same, old.writer.digits))

    def hint(self, level: int = 0) -> None:
        if not self.quiz:
            self.help()
        elif not (self.asking and (q := self.walk.here)):
            self.remark(say("step.no_question"), "note")
        else:
            attempt = self.quiz.attempt(q)
            attempt.hints, attempt.helped, self.unsaved = level or attempt.hints + 1, True, True
            if attempt.hints == ANSWER:
                self.quiz.revealed.add(q)

    def show(self) -> None:
        self.hint(ANSWER)

    def answer(self, typed: str) -> None:
        walk, quiz = self.walk, self.quiz
        assert quiz
        step, q = walk.stops[walk.at]
        number = read_answer(typed.strip())
        self.unsaved = True
        if marked := quiz.answer(q, number):
            self.remark(say("step.wrong", value=typeset(number.text)), "bad")
            for sentence in diagnosis(marked, marked.marks[-1]):
                self.remark(sentence, "bad")
            if quiz.attempt(q).hints < RULE:  # or else the hints show it
                self.remark(say("check.right_rule"))
                self.remarks.append(Rule([(Symbol(walk.trace.label(q)), in_symbols(marked, q.formula))]))
            return
        self._advance(walk.at + 1)
        self.remark(say("step.right", value=f"{walk.trace.label(q)} = {walk.writer.result(q)}"), "good")
        repeats = sum(later.topic == step.topic and not quiz.known(row) for later, row in walk.stops[walk.at :])
        if repeats and quiz.just_mastered(step.topic):
            self.offer = step.topic
            self.remark(say("step.offer", n=repeats), "note")

    def yes(self) -> None:
        if self.quiz and self.offer:
            self.quiz.mastered.add(self.offer)
            self._advance(self.walk.at)
        else:
            self.remark(say("step.unknown"), "note")

    def save(self, name: str) -> None:
        self.saving = name

    def quit(self) -> None:
        self.done = True

    def sheet(self) -> str:
        return saved.sheet_text(self.walk, self.quiz)

    def resume(self, text: str, file: str) -> None:
        self.quiz = saved.read_quiz(text, file, self.walk, self.quiz is not None)
        self._advance(saved.read_place(text, self.walk))
        self.remarks = [Text(say("step.resumed"))]
