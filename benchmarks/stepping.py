"""`step`, `learn` and `drill` in a pseudo-terminal: the first screen, and each later key up to its prompt."""

import os
import statistics
import time

import pexpect
from measure import BASELINE, BPTUTOR, scenario, side_by_side, table

PROMPT = "\x1b[?25h"  # the cursor comes back when the prompt has been drawn
WALK = {"Enter": "", "jump": "go dw(X2,H1)", "back": "b", "why": "why", "set": "set w(X1,H1) 0.4", "undo": "undo"}
QUIZ = {"wrong answer": "0.4321", "hint": "h", "quiz jump": "go delta(H1)", "wrong δ": "0.0321"}
COURSE = {"wrong answer": "0.471", "hint": "h", "right answer": "1.15", "next screen": "", "chapters": "c"}
COURSE |= {"longest chapter": "overfitting", "prediction": "1", "exam": "go exam", "its first question": ""}
DRILL = {"drill: wrong answer": "0.4321", "drill: show": "show", "drill: next question": ""}


def session(arguments, keys, data=""):
    start = time.perf_counter()
    child = pexpect.spawn(
        BPTUTOR[0],
        arguments,
        dimensions=(24, 80),
        encoding="utf-8",
        env=os.environ | {"TERM": "xterm", "XDG_DATA_HOME": str(data)},
    )
    child.delaybeforesend = None
    times = {}
    for name, line in {"first prompt": None, **keys}.items():
        if line is not None:
            time.sleep(0.2)
            start = time.perf_counter()
            child.send(line + "\r")
        is_paged = child.expect_exact(["q quit", "There is more"])
        times.setdefault("first screen", time.perf_counter() - start)
        child.expect_exact(PROMPT)
        times[name] = time.perf_counter() - start
        while is_paged:
            child.send("\r")
            is_paged = child.expect_exact(["q quit", "There is more"])
            child.expect_exact(PROMPT)
    child.close()
    return times


def run(folder):
    (baseline,) = side_by_side(BASELINE)
    columns = []
    for source in ("arabic_example", scenario(folder, (20, 20, 10))):
        rounds = [
            session(["step", str(source)], WALK) | session(["step", str(source), "--quiz"], QUIZ) for _ in range(5)
        ]
        columns.append({key: statistics.median(each[key] for each in rounds) for key in rounds[0]})
    rows = (
        (key, *(f"{c[key] * 1000:.0f} ms ({c[key] / baseline.seconds:.2f})" for c in columns)) for key in columns[0]
    )
    table("Stepping", ("Time (and in baselines)", "5-2-4", "20-20-10"), rows)

    rounds = [
        session(["learn", "network"], COURSE, folder / f"learn{n}") | session(["drill"], DRILL, folder / f"drill{n}")
        for n in range(5)
    ]
    times = {key: statistics.median(each[key] for each in rounds) for key in rounds[0]}
    rows = ((key, f"{seconds * 1000:.0f} ms ({seconds / baseline.seconds:.2f})") for key, seconds in times.items())
    table("The course", ("Key", "Time (and in baselines)"), rows)
