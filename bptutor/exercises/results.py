"""Where each student of a class stands."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from bptutor.exercises.roster import Student
from bptutor.marking.marker import Marked
from bptutor.messages import Phrase

Status = Literal["marked", "needs review", "absent"]


@dataclass
class Result:
    student: Student
    marked: Marked | None = None  # None for an absentee
    variant: str = ""  # that it was marked against
    out_of: float = 0
    doubts: list[Phrase] = field(default_factory=list)  # why the teacher should look, beside what was unreadable
    notes: list[Phrase] = field(default_factory=list)
    on_roster: bool = False

    @property
    def status(self) -> Status:
        if not self.marked:
            return "absent"
        return "needs review" if self.doubts or self.marked.sheet.problems else "marked"

    @property
    def score(self) -> float | None:
        """None where nothing could be read, which is not the same as nothing right."""
        if not self.marked or (self.status == "needs review" and not self.marked.counts.total()):
            return None
        return self.marked.score

    @property
    def points(self) -> float | None:
        return None if self.score is None else round(self.score * self.out_of, 2)

    def record(self) -> dict[str, Any]:
        """As `check --json` prints it."""
        record = self.marked.record() if self.marked else {"student": str(self.student)}
        own = {"id": self.student.id, "variant": self.variant, "status": self.status}
        return record | own | {"score": self.score, "points": self.points}


class Results(NamedTuple):
    results: list[Result]  # in the roster's order, and then those who are not on it
    delimiter: str = ","  # of the class table, which a gradebook should keep

    @property
    def class_(self) -> list[Marked]:
        return [result.marked for result in self.results if result.marked]
