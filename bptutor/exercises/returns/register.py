"""Finding on the roster the student whom a piece of work is from."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from bptutor.exercises.roster import KEYS, Student

_SAME_LETTERS = str.maketrans("يىكة", "ییکه")  # Arabic and Persian keyboards differ in these


def name_words(name: str) -> frozenset[str]:
    """Whatever their order, case and accents."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return frozenset(re.findall(r"[^\W_]+", letters.translate(_SAME_LETTERS)))


def plain_key(key: str) -> str:
    """A spreadsheet makes 4100 of 004100."""
    return key.casefold().lstrip("0")


class Register:
    def __init__(self, students: Sequence[Student]) -> None:
        self.students = students
        self._known: dict[object, list[Student]] = defaultdict(list)
        self._words = {student: name_words(student.name) for student in students}
        for student in students:
            keys = [(field, value) for field in KEYS if (value := getattr(student, field))]
            loose = {plain_key(value) for _, value in keys}
            for key in (*keys, *loose, self._words[student], ("variant", student.variant)):
                self._known[key].append(student)

    def holders(self, variant: str) -> list[Student]:
        return self._known.get(("variant", variant), [])

    def variant_of(self, claim: Student) -> str:
        student, _ = self.find(claim, "")
        return student.variant if student else ""

    def find(self, claim: Student, variant: str, file_name: str = "") -> tuple[Student | None, bool]:
        """The student, and whether some detail points to another one."""
        words, holders = name_words(claim.name), self.holders(variant)
        # The surest first: a platform fills in an address, while an id may be mistyped into a classmate's.
        signs = [self._by_key(claim, field) for field in ("email", "username", "canvas_id")]
        signs += [self._known.get(words, []) if words else [], self._by_key(claim, "id")]
        if not any(signs):
            signs = [self._in_file_name(file_name)]
        signs = [sign for sign in signs if sign]
        if not signs:  # a first name, or none, will do on a worksheet that is one student's alone
            unclaimed = not any(getattr(claim, key) for key in KEYS)
            own = len(holders) == 1 and words <= self._words[holders[0]] and (unclaimed or bool(words))
            return (holders[0] if own else None), False
        votes = Counter(student for sign in signs for student in sign)
        best = [student for student in votes if votes[student] == max(votes.values())]
        best = [student for student in best if student in holders] or best
        if sum(student in signs[0] for student in best) > 1:  # namesakes
            return None, False
        return best[0], any(best[0] not in sign for sign in signs)

    def _by_key(self, claim: Student, field: str) -> list[Student]:
        value = getattr(claim, field)
        return (self._known.get((field, value)) or self._known.get(plain_key(value), [])) if value else []

    def _in_file_name(self, file_name: str) -> list[Student]:
        """Moodle names a file after its student, and Canvas adds their id."""
        words = name_words(file_name)
        named = [student for student, own in self._words.items() if own and own <= words]
        longest = [student for student in named if not any(self._words[student] < self._words[o] for o in named)]
        return longest or [s for word in sorted(words) if len(word) > 3 for s in self._known.get(plain_key(word), [])]
