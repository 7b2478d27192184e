"""The skills that a drill sets, read from their data."""

from dataclasses import dataclass, field
from functools import cache

from bptutor.course.syllabus import Spec, data


@dataclass(frozen=True)
class Skill:
    chapter: str  # that teaches it
    scenario: str | Spec
    ask: list[str]  # one of these is drawn
    topics: list[str] = field(default_factory=list)  # the steps of a learner's own scenario that need it


@cache
def skills() -> dict[str, Skill]:
    """In the order of the course."""
    return {name: Skill(**keys) for name, keys in data("skills")["skills"].items()}
