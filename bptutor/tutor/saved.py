"""Work in progress as an answer sheet. What `check` has no use for is kept in comments."""

import re

from bptutor.marking.verdicts import Verdicts
from bptutor.sheets.sheet import sheet_from_text
from bptutor.tutor.quiz import ANSWER, Attempt, Quiz
from bptutor.tutor.walk import Walk

HEADER = "# Work from 'bptutor step'. Mark it with 'bptutor check', or go on with 'bptutor step --resume'."


def sheet_text(walk: Walk, quiz: Quiz | None) -> str:
    lines = [HEADER, f"# at: {walk.here.name if walk.here else 'start' if walk.at < 0 else 'end'}"]
    if quiz:
        lines += [f"# skip: {topic}" for topic in sorted(quiz.mastered)]
        for q, attempt in sorted(quiz.attempts.items(), key=lambda item: item[0].index):
            remark = "  # shown" if attempt.hints == ANSWER else "  # helped" * attempt.helped
            lines.append(f"{q.name}: {attempt.number.text if attempt.number else ''}".rstrip() + remark)
    return "".join(f"{line}\n" for line in lines)


def read_quiz(text: str, file: str, walk: Walk, wanted: bool) -> Quiz | None:
    """None for a walk with no answers, unless a quiz is wanted anyway."""
    trace = walk.trace
    sheet = sheet_from_text(text, trace, file)
    if sheet.problems:
        raise sheet.problems[0]
    if not (sheet.answers or wanted):
        return None
    quiz = Quiz(walk.plan, walk.writer)
    quiz.mastered.update(re.findall(r"(?m)^# skip: (\w+)", text))
    for mark in Verdicts(trace, sheet.answers).marks:
        right = mark.verdict == "correct"
        quiz.attempts[mark.quantity] = Attempt(mark.answer.number, right, helped=not right)
        quiz.revealed.update([mark.quantity] * right)
    for name, remark in re.findall(r"(?m)^(\S+):.*  # (helped|shown)\s*$", text):
        if name in trace:
            attempt = quiz.attempt(trace[name])
            attempt.helped = True
            if remark == "shown":
                attempt.hints = ANSWER
                quiz.revealed.add(trace[name])
    return quiz


def read_place(text: str, walk: Walk) -> int:
    place = next(iter(re.findall(r"(?m)^# at: (\S+)", text)), "")
    if place == "end":
        return len(walk.stops)
    return (place in walk.trace and walk.stop_of(walk.trace[place])) or 0
