"""The state of a visit, and what each event does to it."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote, urlencode

from bptutor.errors import InputError, quoted, suggest
from bptutor.lesson.lesson import lesson
from bptutor.messages import languages, say, spell
from bptutor.render.html import html
from bptutor.site.app import frame
from bptutor.site.app.dialogue import dialogue, tutor_choices
from bptutor.site.app.exercise import Exercise, exercise_of, read_exercise
from bptutor.site.app.markup import Screen, tag
from bptutor.site.app.playground import Playground
from bptutor.site.app.working import Marked, blanks, marked, working
from bptutor.tutor.tutor import Tutor


class Example(NamedTuple):
    text: str
    titles: dict[str, str]  # by language, so that the list is shown without loading each


class App:
    def __init__(self, examples: dict[str, Example], lang: str, home: str = "") -> None:
        self.examples, self.lang, self.home = examples, lang, home
        self.view = frame.VIEWS[0]
        self.editing = False
        self.formula = self.sheet = ""  # as typed
        self.problem: InputError | None = None
        self.reply: dict[str, Any] = {}  # what the script must do, besides showing the page
        self._lesson_shown: tuple[Exercise, str] | None = None
        self.choose(next(iter(examples)))

    @property
    def exercise(self) -> Exercise:
        return self.playground.exercise

    @property
    def name(self) -> str:
        """Of the example in hand, unless it has been changed."""
        return self._name if self.exercise is self.playground.start else ""

    def answer(self, event: str) -> str:
        """JSON to JSON, for the script."""
        return json.dumps(self.handle(**json.loads(event)))

    def handle(self, do: str, value: str = "", name: str = "") -> dict[str, Any]:
        actions: dict[str, Callable[[str], None]] = {
            "open": self.open, "view": self.show, "lang": self.speak, "example": self.choose,
            "formula": self.type_formula, "text": self.type_text, "editing": self.toggle_editor, "share": self.share,
            "line": self.line, "draft": self.draft, "blanks": self.blanks, "mark": self.mark,
        }  # fmt: skip
        self.problem, self.reply, before = None, {}, self.exercise
        try:
            if do in actions:
                actions[do](value)
            else:
                self.play(do, name, value)
        except InputError as error:
            self.problem = error
        if self.exercise is not before and do not in actions:
            self._exercise_changed()
        screen = Screen(self.lang)
        page = self.html(screen)
        title = f"{screen.plain(f'views.{self.view}')} · bptutor"
        state = {"lang": self.lang, "dir": screen.direction, "title": title, "address": self.address()}
        return {"html": page, "stuck": bool(self.problem), **state, **self.reply}

    # The address

    def address(self) -> str:
        exercise = {"example": self.name} if self.name else {"scenario": self.exercise.text}
        return urlencode({"view": self.view, "lang": self.lang, **exercise}, quote_via=quote)

    def open(self, address: str) -> None:
        asked = dict(parse_qsl(address))
        if asked.get("lang") in languages():
            self.lang = asked["lang"]
        self.show(asked.get("view", ""))
        if "scenario" in asked:
            if asked["scenario"] != self.exercise.text:
                self.formula, self.editing = "", True  # which stays open if the text needs mending
                self.type_text(asked["scenario"])
                self.editing = False
        elif asked.get("example", self.name) != self.name:
            self.choose(asked["example"])

    def share(self, _: str) -> None:
        """In no language, so that each learner keeps their own."""
        text = exercise_of(self.exercise.scenario).text
        self.reply["link"] = f"{self.home}#{urlencode({'view': self.view, 'scenario': text}, quote_via=quote)}"

    def show(self, view: str) -> None:
        self.view = view if view in frame.VIEWS else frame.VIEWS[0]

    def speak(self, lang: str) -> None:
        self.lang = lang
        self.reply["store"] = {"lang": lang}

    # The exercise

    def _begin(self, exercise: Exercise, name: str = "") -> None:
        self.playground, self._name = Playground(exercise), name
        self._exercise_changed()

    def _exercise_changed(self) -> None:
        self.text = self.exercise.text
        self.tutors: dict[str, Tutor] = {}
        self.marked: Marked | None = None

    def choose(self, name: str) -> None:
        if name not in self.examples:
            raise InputError(f"this site has no example {quoted(name)}", suggest(name, self.examples))
        self.formula = ""
        self._begin(read_exercise(self.examples[name].text), name)

    def type_formula(self, typed: str) -> None:
        self.formula = typed
        if typed.strip():
            self._begin(read_exercise(typed))

    def type_text(self, typed: str) -> None:
        self.text = typed
        self._begin(read_exercise(typed))
        self.text, self.formula = typed, ""

    def toggle_editor(self, _: str) -> None:
        self.editing = not self.editing

    def play(self, do: str, name: str, value: str) -> None:
        if do == "drag":
            self.playground.drag(name, value)
        elif do == "choose":
            self.playground.choose(name)
        elif do == "descend":
            self.playground.descend()
        elif do == "reset":
            self.playground = Playground(self.playground.start)

    # Being taught

    def tutor(self) -> Tutor:
        if self.view not in self.tutors:
            self.tutors[self.view] = Tutor(self.exercise.trace, quiz=self.view == "quiz")
        return self.tutors[self.view]

    def line(self, typed: str) -> None:
        tutor = self.tutor()
        tutor.handle(typed)
        if tutor.saving is not None:
            self.reply["download"] = {"name": "working.yaml", "text": tutor.sheet()}
        if tutor.done or typed == "again":
            del self.tutors[self.view]

    def draft(self, typed: str) -> None:
        self.sheet = typed

    def blanks(self, _: str) -> None:
        self.sheet = blanks(self.exercise, self.sheet)

    def mark(self, typed: str) -> None:
        self.sheet, self.marked = typed, None
        self.marked = marked(self.exercise, typed)

    # The page

    def html(self, screen: Screen) -> str:
        problem = screen.problem(self.problem) if self.problem else ""
        about = tag("p", screen.say(f"about.{self.view}"), class_="about")
        main = tag("main", tag("div", *self._choosing(screen), id="choosing"), about, *self._view(screen, problem))
        foot = tag("p", screen.say("private"), class_="quiet colophon", role="contentinfo")
        return frame.header(screen, self.view) + frame.status(screen) + main + foot

    def _choosing(self, screen: Screen) -> Iterator[str]:
        if self.view in frame.EXERCISE_VIEWS:
            titles = {name: example.titles[self.lang] for name, example in self.examples.items()}
            yield frame.chooser(screen, titles, self.name, self.exercise, self.formula, self.editing)
            yield tag("div", frame.editor(screen, self.text) if self.editing else "")
            yield frame.shared(screen, self.reply["link"]) if "link" in self.reply else ""

    def _view(self, screen: Screen, problem: str) -> Iterator[str]:
        if self.view != "lesson":
            self._lesson_shown = None
        marking = self.view == "check" and self.text == self.exercise.text and not self.formula
        yield tag("div", "" if marking else problem)
        if self.view == "playground":
            yield self.playground.html(screen)
        elif self.view == "lesson":
            if self._lesson_shown != (self.exercise, self.lang):
                self._lesson_shown = self.exercise, self.lang
                self.reply["lesson"] = "".join(html(lesson(self.exercise.trace), self.lang))
            yield tag("div", id="lesson", class_="card", data_title=spell(say("site.views.lesson"), self.lang))
        elif self.exercise.scenario.in_symbols:
            yield tag("p", screen.say("needs_numbers"), class_="note")
        elif self.view == "check":
            yield working(screen, self.exercise, self.sheet, self.marked, problem if marking else "")
        else:
            yield dialogue(screen, self.tutor(), tutor_choices(self.tutor()))


def start(site: str, home: str) -> App:
    """From the JSON that the site was written with."""
    settings = json.loads(site)
    examples = {name: Example(*example) for name, example in settings["examples"].items()}
    return App(examples, settings["lang"], home)
