"""A browser's Python takes seconds to compile the marker and read its sentences. It does so before it is asked."""

from collections.abc import Iterator
from importlib import import_module

from bptutor.messages import section

# In pieces, as an event must wait for the piece in hand.
MODULES = (
    ".sheets.sheet", ".marking.verdicts", ".marking.marker", ".tutor.tutor", ".site.app.dialogue", ".site.app.working",
    ".marking.layers.mistakes", ".models.graph.outline", ".site.app.studies", ".exercises.variants",
)  # fmt: skip
SECTIONS = ("step", "topic", "cause", "check", "lesson", "learn")


def chores(lang: str) -> Iterator[object]:
    for name in MODULES:
        yield import_module(name, "bptutor")
    for name in SECTIONS:
        yield section(lang, name)
