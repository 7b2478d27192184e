"""Work in progress as an answer sheet. What `check` has no use for is kept in comments."""

import re
import zlib

from bptutor.errors import InputError, Place
from bptutor.marking.verdicts import Verdicts
from bptutor.models.trace import Trace
from bptutor.sheets.sheet import sheet_from_text
from bptutor.tutor.quiz import ANSWER, Attempt, Quiz
from bptutor.tutor.walk import Walk

HEADER = "# Work from 'bptutor step'. Mark it with 'bptutor check', or go on with 'bptutor step --resume'."


def fingerprint(trace: Trace) -> str:
    """It changes with the numbers of the first update, and not with a title, a name or the number of updates."""
    values = {f"{q.value:.9g}" for q in trace if q.id.update == 1 and q.role in ("input", "parameter", "value", "new")}
    return f"{zlib.crc32(' '.join(sorted(values)).encode()):08x}"


def sheet_text(walk: Walk, quiz: Quiz | None) -> str:
    lines = [HEADER, f"# at: {walk.here.name if walk.here else 'start' if walk.at < 0 else 'end'}"]
    if quiz:
        lines.append(f"# exercise: {fingerprint(walk.trace)}")
        lines += [f"# skip: {topic}" for topic in sorted(quiz.mastered)]
        for q, attempt in sorted(quiz.attempts.items(), key=lambda item: item[0].index):
            remark = "  # shown" if attempt.hints == ANSWER else "  # helped" if attempt.helped else ""
            lines.append(f"{q.name}: {attempt.number.text if attempt.number else ''}".rstrip() + remark)
    return "".join(f"{line}\n" for line in lines)


def read_quiz(text: str, file: str, walk: Walk, wanted: bool) -> Quiz | None:
    """None for a walk with no answers, unless a quiz is wanted anyway."""
    trace = walk.trace
    saved_for = re.search(r"(?m)^# exercise: (\w+)", text)
    if saved_for and saved_for[1] != fingerprint(trace):
        raise _another_exercise(file)
    sheet = sheet_from_text(text, trace, file)
    if sheet.problems:
        raise sheet.problems[0]
    if not (sheet.answers or wanted):
        return None
    quiz = Quiz(walk.plan, walk.writer)
    quiz.mastered.update(re.findall(r"(?m)^# skip: (\w+)", text))
    unaided = {}
    for mark in Verdicts(trace, sheet.answers).marks:
        right = mark.verdict == "correct"
        quiz.attempts[mark.quantity] = Attempt(mark.answer.number, right, helped=not right)
        if right:
            quiz.revealed.add(mark.quantity)
        unaided[mark.quantity] = right
    for name, remark in re.findall(r"(?m)^(\S+):.*  # (helped|shown)\s*$", text):
        if name in trace:
            attempt = quiz.attempt(trace[name])
            attempt.helped = True
            unaided.pop(trace[name], None)
            if remark == "shown":
                attempt.hints = ANSWER
                quiz.revealed.add(trace[name])
    # With no fingerprint, the answers must tell. Those that `step` saved with no remark were right.
    right_answers = sum(unaided.values())
    foreign = 2 * right_answers < len(unaided) if HEADER in text else len(unaided) > 2 and not right_answers
    if foreign and not saved_for:
        raise _another_exercise(file)
    return quiz


def _another_exercise(file: str) -> InputError:
    cause = "this work belongs to another scenario, or the scenario's numbers have changed since"
    return InputError(cause, "Name the scenario as it was, or start afresh without --resume.", Place(file))


def read_place(text: str, walk: Walk) -> int:
    place = next(iter(re.findall(r"(?m)^# at: (\S+)", text)), "")
    if place == "end":
        return len(walk.stops)
    return (place in walk.trace and walk.stop_of(walk.trace[place])) or 0
