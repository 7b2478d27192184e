"""`step`: a walk through the lesson, or a quiz on it, and what each typed line does there."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from bptutor.document.blocks import Block, Rule, Text
from bptutor.document.figures import DIGITS, typeset
from bptutor.engine.formula import Quantity
from bptutor.lesson.givens import givens
from bptutor.marking.feedback import diagnosis
from bptutor.messages import Words, say
from bptutor.models.outline import SECTIONS, Step
from bptutor.models.trace import Trace, backpropagate
from bptutor.reading.arithmetic import read_answer
from bptutor.reading.numbers import Number
from bptutor.reading.text import keyword
from bptutor.sheets.formulas import FormulaAnswer, read_formula_answer
from bptutor.tutor import saved
from bptutor.tutor.explain import Explainer
from bptutor.tutor.ideas import IDEAS
from bptutor.tutor.quiz import ANSWER, RULE, Quiz
from bptutor.tutor.session import SHORT, Session
from bptutor.tutor.walk import Detail, Walk
from bptutor.tutor.whatif import changed, what_moved

# Each has a line under `step.help` in the catalogue.
USAGE = {
    "back": "b, back", "skip": "s, skip", "go": "go NAME", "why": "why [NAME]", "idea": "why sigmoid, why ideas",
    "givens": "givens", "set": "set NAME VALUE", "undo": "undo", "hint": "h, hint", "show": "show",
    "save": "save [FILE]", "help": "?, help", "quit": "q, quit",
}  # fmt: skip
COMMANDS = [name for name in USAGE if name != "idea"]
WALK_ONLY, QUIZ_ONLY = ("set", "undo"), ("hint", "show")
BRANCHES = 8


class Tutor(Session):
    def __init__(self, trace: Trace, quiz: bool = False, digits: int = DIGITS) -> None:
        super().__init__()
        self.walk = Walk(trace, digits)
        self.quiz = Quiz(self.walk.plan, self.walk.writer) if quiz else None
        self.earlier: list[Trace] = []  # what `undo` returns to
        self.offer = ""  # a mastered topic, whose repeats `y` would skip
        if quiz:
            self._move(0)
            self.remark(self.walk.outline.aim()[0], "quiet")
        symbols = "_symbols" if self.walk.in_symbols else ""
        self.remark(say(f"step.welcome{'_quiz' if quiz else ''}{symbols}", n=len(self.walk.stops)))
        self.remark(say("step.beginner"))

    @property
    def trace(self) -> Trace:
        return self.walk.trace

    @property
    def asking(self) -> bool:
        return bool(self.quiz and self.walk.here and not self.quiz.known(self.walk.here))

    @property
    def prompt(self) -> str:
        here = self.walk.here
        return f"{self.trace.names.label(self.walk.name(here))} = " if self.asking and here else "> "

    def screen(self, detail: Detail) -> Iterable[Block]:
        return self.walk.view(detail, self.quiz)

    def keys(self) -> Words:
        if self.asking:
            return say("step.keys.symbols" if any(map(self.could_be_answer, SHORT)) else "step.keys.quiz")
        return say("step.keys.end" if self.walk.at >= len(self.walk.stops) else "step.keys.walk")

    def could_be_answer(self, name: str) -> bool:
        """A derivative is often just one of the values beside it, as ∂f/∂z is q."""
        q, quiz = self.walk.here, self.quiz
        derivative = q and quiz and q.role != "value" and any(operand.name == name for operand in quiz.operands(q))
        return super().could_be_answer(name) or bool(derivative)

    def parting(self) -> Iterable[Block]:
        return self.quiz.score() if self.quiz and self.walk.here else ()

    def completions(self) -> list[str]:
        return list(dict.fromkeys([*COMMANDS, *SECTIONS, *self.names(), *IDEAS]))

    def obey(self, command: str, rest: str, line: str) -> None:
        plain: dict[str, Callable[[], None]] = {
            "next": self.next, "back": self.back, "skip": self.skip, "givens": self.givens, "undo": self.undo,
            "hint": self.hint, "show": self.show, "yes": self.yes, "help": self.help, "quit": self.quit,
        }  # fmt: skip
        taking: dict[str, Callable[[str], None]] = {"go": self.go, "why": self.why, "set": self.set, "save": self.save}
        if command in (WALK_ONLY if self.quiz else QUIZ_ONLY) and line.casefold() != "h":
            self.remark(say("step.walk_only" if self.quiz else "step.quiz_only"), "note")
        elif command in taking:
            taking[command](rest)
        elif command in plain and (not rest or command == "help"):
            plain[command]()
        else:
            self._other(line)

    def _other(self, line: str) -> None:
        """An answer, a place to go to, or a slip of the fingers."""
        names = self.trace.names
        head, equals, _ = line.partition("=")
        named = names.find(head)
        near = None if named else get_close_matches(line.partition(" ")[0].casefold()[:20], COMMANDS, n=1)
        if not equals and (keyword(line) in SECTIONS or (named and not self._is_on_show(line))):
            self.go(line)
        elif self.asking and (named or equals or not line.isalpha() or (self.walk.in_symbols and not near)):
            self.answer(line)
        elif re.match(r"[^\W\d]+\(", line) and not equals:
            names.parse(line)
        else:
            self.remark(say("step.near", command=near[0]) if near else say("step.unknown"), "note")

    def _is_on_show(self, typed: str) -> bool:
        """A bare name is a formula, as in ∂f/∂x = z, unless it is that of another open question."""
        if not (self.quiz and self.asking):
            return False
        return self.walk.in_symbols or all(map(self.quiz.known, self._explainer.entries(self.trace.names.parse(typed))))

    @property
    def _explainer(self) -> Explainer:
        explainer = Explainer(self.walk.plan, self.walk.writer, branches=BRANCHES)
        return explainer._replace(known=self.quiz.known) if self.quiz else explainer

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
        else:
            q = (self._explainer.entries(self.trace.names.parse(typed)) or [self.trace[typed]])[0]
            stop = None if q.given else walk.stop_of(q)
            if stop is None:
                self.why(typed)
            else:
                self._move(stop)

    def why(self, typed: str) -> None:
        here = self.walk.here
        if typed:
            explanation = self._explainer.of(typed)
        elif here:
            explanation = self._explainer.of_entries([here], self.trace.names.label(self.walk.name(here)))
        else:
            self.remark(say("step.usage", usage="why NAME"), "note")
            return
        # An idea, or any row of the same kind, shows the rule that was being asked for.
        topics = {self.walk.plan.topic(q) for q in explanation.about[:1] if not q.given}
        if self.quiz and self.asking and here and (not explanation.about or self.walk.plan.topic(here) in topics):
            self.quiz.attempt(here).helped = True
        self.explain(explanation)

    def givens(self) -> None:
        self.page = list(givens(self.trace.scenario))

    def help(self) -> None:
        effects: dict[str, Words] = {"Enter": say("step.help.next")}
        if self.quiz:
            effects = {"0.25, 1/(1+exp(-2))": say("step.help.answer"), "= FORMULA": say("step.help.formula")}
        left_out = WALK_ONLY if self.quiz else QUIZ_ONLY
        effects |= {usage: say(f"step.help.{name}") for name, usage in USAGE.items() if name not in left_out}
        self.list_commands(effects)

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
        self.page = list(what_moved(old.trace, trace, [q for _, q in self.walk.stops], same, old.writer.digits))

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

    def answer(self, line: str) -> None:
        walk, quiz, names = self.walk, self.quiz, self.trace.names
        assert quiz
        step, q = walk.stops[walk.at]
        head, equals, _ = line.partition("=")
        name = (names.find(head) if equals else None) or walk.name(q)
        if name not in (walk.name(q), walk.outline.whole(q)):
            self.remark(say("step.other_question", name=names.label(walk.name(q))), "note")
            return
        typed = line.rpartition("=")[2].strip()
        if formula := read_formula_answer(typed, name, self.trace):
            right = self._answer_in_symbols(quiz, q, formula)
        elif name == q.id:
            right = self._answer_in_numbers(quiz, q, read_answer(typed))
        else:
            self.remark(say("step.one_entry", name=names.label(q.id)), "note")
            return
        self.unsaved = True
        if not right:
            return
        self._advance(walk.at + 1)
        sides = [names.label(name), *([formula.text] if formula else [])]
        if name == q.id and not walk.in_symbols:
            sides.append(walk.writer.result(q))
        self.remark(say("step.right", value=" = ".join(sides)), "good")
        repeats = sum(later.topic == step.topic and not quiz.known(row) for later, row in walk.stops[walk.at :])
        if repeats and quiz.just_mastered(step.topic):
            self.offer = step.topic
            self.remark(say("step.offer", n=repeats), "note")

    def _answer_in_numbers(self, quiz: Quiz, q: Quantity, number: Number) -> bool:
        if not (marked := quiz.answer(q, number)):
            return True
        self.remark(say("step.wrong", value=typeset(number.text)), "bad")
        for sentence in diagnosis(marked, marked.marks[-1]):
            self.remark(sentence, "bad")
        rules = self.walk.outline.rules(Step("", self.walk.plan.topic(q), [q]))
        if rules and quiz.attempt(q).hints < RULE:  # or else the hints show it
            self.remark(say("check.right_rule"))
            self.remarks.append(Rule(rules))
        return False

    def _answer_in_symbols(self, quiz: Quiz, q: Quantity, formula: FormulaAnswer) -> bool:
        mark = quiz.answer_in_symbols(q, formula)
        if not mark.right:
            for sentence in (say("step.wrong", value=formula.text), *mark.feedback):
                self.remark(sentence, "bad")
        return mark.right

    def yes(self) -> None:
        if self.quiz and self.offer:
            self.quiz.mastered.add(self.offer)
            self._advance(self.walk.at)
        else:
            self._other("y")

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
