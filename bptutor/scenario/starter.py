"""The commented scenario that `bptutor new` writes."""

import random
import re

from bptutor import limits
from bptutor.errors import InputError, quoted
from bptutor.reading.text import ascii_numerals
from bptutor.scenario.layers import draw
from bptutor.scenario.loader import loads
from bptutor.scenario.model import ACTIVATIONS, CONVENTIONS, LOSSES
from bptutor.scenario.writer import row


def starter(shape: str, seed: int = 0) -> str:
    typed = re.split(r"\s*[-x×, ]\s*", ascii_numerals(shape))
    if len(typed) < 2 or not all(re.fullmatch(r"[1-9][0-9]{0,8}", size) for size in typed):
        raise InputError(f"{quoted(shape)} is not a shape", "Give the size of each layer, such as 2-3-1.")
    inputs, *sizes = map(int, typed)
    chance = random.Random(seed)
    values = [
        number._replace(text=number.text.lstrip("-")) for number in draw(chance, 1, min(inputs, limits.UNITS + 1))
    ]
    try:
        scenario = loads(f"{{input: {row(values)}, seed: {seed}, layers: {[{'units': n} for n in sizes]}}}")
    except InputError as error:
        raise InputError(error.cause, error.mend) from None
    units = scenario.names.units
    lines = [
        "# Put your exercise's numbers in place of these, then: bptutor run THIS_FILE",
        f"title: A {'-'.join(typed)} network",
        f"input: {row(values)}",
        f"target: {[1 - n % 2 for n in range(sizes[-1])]}",
        "layers:",
        f"  # activation: {', '.join(ACTIVATIONS)}",
    ]
    for layer, sources, own in zip(scenario.layers, units, units[1:], strict=False):
        lines.append(f"  - weights:  # a row for each unit, a column for each input from {sources[0]} on")
        lines += [f"      - {row(weights)}  # to {unit}" for weights, unit in zip(layer.weights, own, strict=True)]
        lines += [f"    bias: {row(layer.bias or ())}  # or one number for all, or none", "    activation: sigmoid"]
    lines += [
        "learning_rate: 0.5",
        "",
        "# Remove the # from any that your book needs. The value shown is the default.",
        f"# loss: {LOSSES[0]}  # or {', '.join(LOSSES[1:3])}, {LOSSES[3]}, ...",
        "# momentum: 0",
        "# updates: 1",
        "# conventions:",
        *(f"#   {key}: {first}  # or {', '.join(rest)}" for key, (first, *rest) in CONVENTIONS.items()),
        "",
        "# Your own working, for: bptutor check THIS_FILE",
        "# answers:",
        f"#   out({units[1][0]}): 0.5",
    ]
    return "\n".join(lines) + "\n"
