"""The state of a visit, and what each event does to it. The first screen does not wait for the others' imports."""

import json
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import parse_qsl, quote, urlencode

from bptutor.errors import InputError, quoted, suggest
from bptutor.lesson.lesson import lesson
from bptutor.messages import languages
from bptutor.render.html import html
from bptutor.site.app import frame
from bptutor.site.app.exercise import Exercise, exercise_of, read_exercise
from bptutor.site.app.markup import Screen, tag
from bptutor.site.app.playground import Playground

if TYPE_CHECKING:
    from bptutor.course.sitting import Sitting
    from bptutor.marking.marker import Marked
    from bptutor.site.app.studies import Studies
    from bptutor.tutor.tutor import Tutor


class Example(NamedTuple):
    text: str
    titles: dict[str, str]  # by language, so that the list is shown without loading each


class App:
    def __init__(self, examples: dict[str, Example], lang: str, home: str = "") -> None:
        self.examples, self.lang, self.home = examples, lang, home
        self.view = frame.VIEWS[0]
        self.editing = False
        self.drills_exercise = False  # and not the course's skills
        self.formula = self.sheet = ""  # as typed
        self.stored: dict[str, str] = {}  # in the browser, by key
        self.problem: InputError | None = None
        self.reply: dict[str, Any] = {}  # what the script must do, besides showing the page
        self._lesson_shown: tuple[Exercise, str] | None = None
        self._chores: Iterator[object] | None = None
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
            "progress": self.follow_other_tab, "drill": self.choose_drill,
        }  # fmt: skip
        self.problem, self.reply = None, {}
        try:
            if do in actions:
                actions[do](value)
            else:
                self.play(do, name, value)
        except InputError as error:
            self.problem = error
        screen = Screen(self.lang)
        page = self.html(screen, marking=do == "mark")
        title = f"{screen.plain(f'views.{self.view}')} · bptutor"
        state = {"lang": self.lang, "dir": screen.direction, "title": title, "address": self.address()}
        return {"html": page, "stuck": bool(self.problem), **state, **self.reply}

    def prepare(self) -> bool:
        """A little of what would slow a later event, while the learner reads. False when there is no more."""
        from bptutor.site.app.warming import chores

        if self.view not in frame.EXERCISE_VIEWS and not self.problem:
            self.sitting().prepare()
        self._chores = self._chores or chores(self.lang)
        return next(self._chores, None) is not None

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
                self.type_text(asked["scenario"])
                self.editing, self.problem = bool(self.mistyped), self.mistyped
        elif asked.get("example", self.name) != self.name:
            self.choose(asked["example"])

    def share(self, _: str) -> None:
        """In no language, so that each learner keeps their own."""
        text = exercise_of(self.exercise.scenario).text
        self.reply["link"] = f"{self.home}#{urlencode({'view': self.view, 'scenario': text}, quote_via=quote)}"

    def show(self, view: str) -> None:
        self.view = view if view in frame.VIEWS else frame.VIEWS[0]

    def speak(self, lang: str) -> None:
        self.lang, self._chores = lang, None
        self.store(lang=lang)

    # What the browser keeps

    def restore(self, stored: dict[str, str]) -> None:
        self.stored, self.sheet = stored, stored.get("sheet", "")

    def store(self, **texts: str) -> None:
        self.stored |= texts
        self.reply.setdefault("store", {}).update(texts)

    def follow_other_tab(self, progress: str) -> None:
        self.stored["progress"] = progress
        vars(self).pop("studies", None)

    # The exercise

    def _begin(self, exercise: Exercise, name: str = "") -> None:
        self.playground, self._name = Playground(exercise), name
        self._exercise_changed()

    def _exercise_changed(self) -> None:
        self.text = self.exercise.text
        self.mistyped: InputError | None = None  # in the text or the formula: it stays on show until it is mended
        self.tutors: dict[str, Tutor] = {}
        self.marked: Marked | None = None

    def choose(self, name: str) -> None:
        if name not in self.examples:
            raise InputError(f"this site has no example {quoted(name)}", suggest(name, self.examples))
        self.formula = ""
        self._begin(read_exercise(self.examples[name].text), name)

    def type_formula(self, typed: str) -> None:
        self.formula, self.mistyped = typed, None
        if typed.strip():
            self._read(typed)

    def type_text(self, typed: str) -> None:
        self._read(typed)
        self.text, self.formula = typed, ""

    def _read(self, typed: str) -> None:
        try:
            self._begin(read_exercise(typed))
        except InputError as error:
            self.mistyped = error

    def toggle_editor(self, _: str) -> None:
        self.editing = not self.editing

    def play(self, do: str, name: str, value: str) -> None:
        before = self.exercise
        if do == "drag":
            self.playground.drag(name, value)
        elif do == "choose":
            self.playground.choose(name)
        elif do == "descend":
            self.playground.descend()
        elif do == "reset":
            self.playground = Playground(self.playground.start)
        if self.exercise is not before:
            self._exercise_changed()

    # Being taught

    def tutor(self) -> "Tutor":
        from bptutor.tutor.tutor import Tutor

        if self.view not in self.tutors:
            self.tutors[self.view] = Tutor(self.exercise.trace, quiz=self.view == "quiz")
            if self.view == "quiz" and self.stored.get("quiz") and self.stored.get("quizzed") == self.exercise.text:
                self.tutors[self.view].resume(self.stored["quiz"], "quiz")
        return self.tutors[self.view]

    @cached_property
    def studies(self) -> "Studies":
        from bptutor.site.app.studies import Studies

        return Studies(self.stored.get("progress", ""))

    def sitting(self) -> "Sitting":
        if self.view == "course":
            return self.studies.course(self.lang)
        return self.studies.drill(self.exercise.scenario if self.drills_exercise else None)

    def choose_drill(self, of: str) -> None:
        self.drills_exercise = of == "exercise"

    def line(self, typed: str) -> None:
        if self.view not in frame.EXERCISE_VIEWS:
            self.sitting().handle(typed)
            self.store(**self.studies.changes())
        elif typed == "again":
            self.tutors.pop(self.view, None)
            if self.view == "quiz":
                self.store(quiz="")
        elif typed == "close":
            self.tutor().page = []
        else:
            tutor = self.tutor()
            tutor.handle(typed)
            tutor.done = False  # there is nowhere to quit to
            if tutor.quiz and tutor.quiz.attempts:
                self.store(quizzed=self.exercise.text, quiz=tutor.sheet())
            if tutor.saving is not None:
                self.reply["download"] = {"name": "working.yaml", "text": tutor.sheet()}

    def draft(self, typed: str) -> None:
        self.sheet = typed
        self.store(sheet=typed)

    def blanks(self, _: str) -> None:
        from bptutor.site.app.working import blanks

        self.draft(blanks(self.exercise, self.sheet))

    def mark(self, typed: str) -> None:
        from bptutor.site.app.working import marked

        self.sheet, self.marked = typed, None
        self.marked = marked(self.exercise, typed)

    # The page

    def html(self, screen: Screen, marking: bool = False) -> str:
        """A problem with a sheet stands under the sheet, and any other above the view."""
        try:
            view = self._view(screen, self.problem if marking else None)
        except InputError as error:
            view, self.problem = "", error
        problem = None if marking else self.problem
        if self.view in frame.EXERCISE_VIEWS:
            problem = problem or self.mistyped
        main = tag(
            "main",
            tag("div", *self._choosing(screen), id="choosing"),
            tag("div", screen.problem(problem) if problem else "", id="problem"),
            frame.about(screen, self.view),
            view,
        )
        foot = tag("p", screen.say("private"), class_="quiet colophon", role="contentinfo")
        return frame.header(screen, self.view) + frame.status(screen) + main + foot

    def _choosing(self, screen: Screen) -> Iterator[str]:
        if self.view in frame.EXERCISE_VIEWS:
            titles = {name: example.titles[self.lang] for name, example in self.examples.items()}
            yield frame.chooser(screen, titles, self.name, self.exercise, self.formula, self.editing)
            yield tag("div", frame.editor(screen, self.text) if self.editing else "")
            yield frame.shared(screen, self.reply["link"]) if "link" in self.reply else ""
        elif self.view == "drill":
            yield frame.drill_chooser(screen, self.exercise, self.drills_exercise)

    def _view(self, screen: Screen, sheet_problem: InputError | None) -> str:
        if self.view == "lesson":
            if self._lesson_shown != (self.exercise, self.lang):
                self._lesson_shown = self.exercise, self.lang
                self.reply["lesson"] = "".join(html(lesson(self.exercise.trace), self.lang))
            return tag("div", id="lesson", class_="card", data_title=screen.plain("views.lesson"))
        self._lesson_shown = None
        if self.view == "playground":
            return self.playground.html(screen)
        if self.view == "check":
            from bptutor.site.app.working import working

            return working(screen, self.exercise, self.sheet, self.marked, sheet_problem)
        from bptutor.site.app.dialogue import dialogue, tutor_choices

        if self.view in frame.EXERCISE_VIEWS:
            return dialogue(screen, self.tutor(), tutor_choices(self.tutor()))
        self.problem = self.problem or self.studies.problem
        return dialogue(screen, self.sitting(), self.sitting().choices())


def start(site: str, home: str, stored: str = "{}") -> App:
    """From the JSON that the site was written with, and the JSON of what the browser has kept."""
    settings = json.loads(site)
    examples = {name: Example(*example) for name, example in settings["examples"].items()}
    app = App(examples, settings["lang"], home)
    app.restore(json.loads(stored))
    return app
