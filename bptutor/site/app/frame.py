"""What stands around every view: the heading, the tabs, and the ways to choose an exercise."""

from html import escape

from bptutor.lesson.givens import title
from bptutor.messages import languages, say, sentence, spell
from bptutor.reading.text import is_right_to_left
from bptutor.site.app.exercise import Exercise
from bptutor.site.app.markup import Screen, tag

EXERCISE_VIEWS = ("playground", "lesson", "steps", "quiz", "check")
VIEWS = (*EXERCISE_VIEWS, "course", "drill")
FORMULA = "f = (x + y) * z; x = -2; y = 5; z = -4"
LOGO = (
    '<svg viewBox="0 0 32 32" width="34" aria-hidden="true" xmlns="http://www.w3.org/2000/svg">'
    '<path d="M7 7L25 16" stroke="#4aa3f0" stroke-width="4"/><path d="M7 25L25 16" stroke="#f59322" stroke-width="4"/>'
    '<g fill="#fff" stroke="#17324d"><circle cx="7" cy="7" r="5"/><circle cx="7" cy="25" r="5"/>'
    '<circle cx="25" cy="16" r="6"/></g></svg>'
)


def header(screen: Screen, view: str) -> str:
    names = (
        tag(
            "button",
            escape(sentence(lang, "language.name")),
            type="button",
            lang=lang,
            data_do="lang",
            value=lang,
            aria_pressed=str(lang == screen.lang).lower(),
        )
        for lang in languages()
    )
    tabs = (
        screen.button(say(f"site.views.{each}"), "view", each, aria_current="page" if each == view else None)
        for each in VIEWS
    )
    return tag(
        "header",
        tag("div", LOGO, tag("h1", "bptutor"), tag("p", screen.say("motto")), class_="brand"),
        tag("div", *names, class_="languages", role="group", aria_label=screen.plain("language")),
        tag("nav", *tabs),
    )


def status(screen: Screen) -> str:
    """The script shows the part that applies, as Python cannot speak before it has loaded."""
    causes = ("file", "browser", "download", "integrity", "crash", "storage")
    return tag(
        "div",
        tag("label", screen.say("loading"), tag("progress", max=1), data_when="loading"),
        *(tag("p", screen.say(f"failed.{cause}"), data_when=cause, class_="note") for cause in causes),
        tag("code", id="detail", dir="ltr"),
        tag("noscript", tag("p", screen.say("failed.script"), class_="note")),
        id="status",
        role="status",
    )


def chooser(screen: Screen, titles: dict[str, str], name: str, exercise: Exercise, formula: str, editing: bool) -> str:
    options = [
        tag("option", escape(words), value=each, selected="" if each == name else None)
        for each, words in titles.items()
    ]
    if not name:
        own = spell(say("site.own", title=title(exercise.scenario)), screen.lang, isolated=True)
        options.insert(0, tag("option", escape(own), value="", selected=""))
    runs = screen.direction if not name else "rtl" if is_right_to_left(titles[name]) else "ltr"
    examples = tag("select", *options, id="example", data_do="example", dir=runs)
    typed = screen.field("formula", value=formula, placeholder=FORMULA, data_do="formula")
    return tag(
        "div",
        tag("div", tag("label", screen.say("example"), for_="example"), examples),
        tag("div", tag("label", screen.say("formula", shape="2-3-1"), for_="formula"), typed, class_="formula"),
        tag(
            "div",
            screen.button(say("site.edit"), "editing", id="edit", aria_expanded=str(editing).lower()),
            screen.button(say("site.share"), "share", id="share"),
            class_="buttons",
        ),
        class_="chooser",
    )


def about(screen: Screen, view: str) -> str:
    invitation = screen.button(say("site.invitation"), "view", "course") if view == VIEWS[0] else ""
    return tag("p", screen.say(f"about.{view}"), " ", invitation, class_="about")


def drill_chooser(screen: Screen, exercise: Exercise, drills_exercise: bool) -> str:
    own = say("site.drill_exercise", title=title(exercise.scenario))
    return tag(
        "div",
        screen.button(say("site.drill_skills"), "drill", "skills", aria_pressed=str(not drills_exercise).lower()),
        screen.button(own, "drill", "exercise", aria_pressed=str(drills_exercise).lower()),
        class_="buttons drills",
    )


def editor(screen: Screen, text: str) -> str:
    field = screen.editor("text", text, rows=12, data_do="text")
    return tag("div", tag("label", screen.say("editor"), for_="text"), field, class_="card")


def shared(screen: Screen, link: str) -> str:
    field = screen.field("link", value=link, readonly="")
    return tag("div", tag("label", screen.say("shared"), for_="link"), field, class_="card")
