"""Timing whole processes, and making inputs for them."""

import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
BPTUTOR = [str(Path(sys.executable).with_name("bptutor"))]
BASELINE = [sys.executable, str(HERE / "baseline.py")]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def once(command, exits=(0, 1)):
    """GNU time reports the memory, as a child of this process would inherit our own peak."""
    start = time.perf_counter()
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *map(str, command)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        stdin=subprocess.DEVNULL,
        text=True,
    )
    seconds = time.perf_counter() - start
    if done.returncode not in exits or "Traceback" in done.stderr:
        raise RuntimeError(f"{command} failed: {done.stderr}")
    return Cost(seconds, int(done.stderr.split()[-1]) / 1024)


def side_by_side(*commands, repeats=5):
    """The median cost of each. They take turns, so that a busy moment hits them alike."""
    rounds = [[once(command) for command in commands] for _ in range(repeats)]
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def timed(function):
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def table(title, header, rows):
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def scenario(folder, shape, **more):
    chance = random.Random(0)
    spec = {
        "input": [round(chance.uniform(-1, 1), 2) for _ in range(shape[0])],
        "target": [round(chance.random(), 2) for _ in range(shape[-1])],
        "layers": [{"units": size} for size in shape[1:]],
        "learning_rate": 0.3,
    }
    path = folder / f"scenario{len(list(folder.iterdir()))}.yaml"
    path.write_text(json.dumps(spec | more))
    return path
