"""The course and the drill, with the progress that they share. The browser stores it as text."""

from datetime import date

from bptutor.course.drill import Drill
from bptutor.course.learn import Course
from bptutor.course.progress import LaterFormat, Progress
from bptutor.course.sitting import Sitting
from bptutor.errors import InputError
from bptutor.scenario.model import Scenario


class Studies:
    def __init__(self, stored: str) -> None:
        self.problem: InputError | None = None
        self._unread = ""
        try:
            self.progress = Progress.from_text(stored) if stored else Progress()
        except InputError as error:
            self.progress, self.problem, self._unread = Progress(), error, stored
        self._stored = self.progress.to_text()
        self._course: Course | None = None
        self._drill: Drill | None = None

    def course(self, lang: str) -> Sitting:
        if not self._course or self._course.lang != lang:
            self._course = Course(self.progress, lang)
        self._course.done = False  # there is nowhere to quit to
        return self._course

    def drill(self, scenario: Scenario | None) -> Sitting:
        today = date.today()
        if not self._drill or self._drill.scenario is not scenario or self._drill.today != today:
            self._drill = Drill(self.progress, today, scenario)
        self._drill.done = False
        return self._drill

    def changes(self) -> dict[str, str]:
        """What to store, by its key. Damaged progress is set aside, and a later version's is left alone."""
        text = self.progress.to_text()
        if text == self._stored or isinstance(self.problem, LaterFormat):
            return {}
        aside = {"progress.damaged": self._unread} if self.problem else {}
        self._stored, self.problem = text, None
        return aside | {"progress": text}
