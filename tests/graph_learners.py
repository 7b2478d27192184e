"""Simulated learners on graphs. They work each line by autograd, on their own rounded numbers.

`python tests/graph_learners.py 3000` prints the figures that docs/marking.md quotes.
"""

import random
import re
import sys
from collections import Counter
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

import autograd
import autograd.numpy as np
from graphs import random_graph, scenario, worked
from support import traced

from bptutor.marking.marker import Marker
from bptutor.sheets.sheet import sheet_from_text

SHOWS = 20  # units of the last place by which a mistake must move a written line
CAUSES = [
    "one_path",
    "branches_averaged",
    "upstream_left_out",
    "operands_not_swapped",
    "mask_ignored",
    "flipped_kernel",
]
CAUSES += ["statistics_held_constant", "sign", "decimal_place"]
NORMALISED = [
    "v0 = mean(a)",
    "v1 = a - v0",
    "v2 = mean(v1^2)",
    "v3 = sqrt(v2 + 0.01)",
    "v4 = v1 / v3",
    "f = sum(v4 * b)",
]
CONVOLVED = ["v0 = conv(a, b)", "v1 = tanh(v0)", "f = sum(v1^2)"]


class Learner:
    def __init__(self, digits, figures, truncates, carries):
        self.digits, self.figures, self.carries = digits, figures, carries
        self.rounding = ROUND_DOWN if truncates else ROUND_HALF_UP

    def unit(self, value):
        first = Decimal(f"{value:.12e}").adjusted() + 1 if self.figures and value else 0
        return Decimal(10) ** (first - self.digits)

    def text(self, value):
        return f"{Decimal(f'{value:.13f}').quantize(self.unit(value), self.rounding):f}"

    def work(self, lines, givens, cause=None, site=None):
        """Every value and gradient, as written. A mistake is made at the line or the value `site`."""
        sheet, values = {}, dict(givens)

        def let(name, form, value):
            for index in np.ndindex(np.shape(value)):
                entry = name + (f"[{','.join(str(n + 1) for n in index)}]" if index else "")
                sheet[form.format(entry)] = self.text(float(value[index]))
            rounded = np.vectorize(lambda x: float(self.text(x)) if np.isfinite(x) else x)(value)
            return rounded if self.carries else value

        for line in lines:
            name = line.partition(" = ")[0]
            values[name] = let(name, "{}", worked([line], values)[name])
        shares = {name: [] for name in values} | {"f": [np.array(1.0)]}
        for name in reversed(values):
            arrived = shares[name] or [0 * values[name]]
            up = sum(arrived[:1] if (cause, site) == ("one_path", name) else arrived)
            up = up * {"branches_averaged": 1 / len(arrived), "sign": -1, "decimal_place": 10}.get(
                site == name and cause, 1
            )
            up = let(name, "grad({})", np.array(up))
            for line in lines:
                if line.startswith(f"{name} = "):
                    for operand, share in sent_back(line, values, up, cause if site == name else None):
                        shares[operand].append(share)
        return sheet


def sent_back(line, values, up, cause):
    name, formula = line.split(" = ")
    operands = [word for word in dict.fromkeys(re.findall(r"\w+", formula)) if word in values]
    if cause == "mask_ignored":
        line = f"{name} = " + re.sub(r"^(max|min)\((\w+), 1.1 \* ", r"(\2 + 1.1 * ", formula.replace("relu", ""))
    if cause == "operands_not_swapped" and re.fullmatch(r"\w+ \* \w+", formula) and len(operands) == 2:
        line = f"{name} = ({operands[0]}^2 + {operands[1]}^2) / 2"
    if cause == "statistics_held_constant" and formula.startswith("mean") and name == "v2":
        up = 0 * up
    if cause == "flipped_kernel" and formula.startswith("conv"):
        values = values | {"b": values["b"][::-1, ::-1]}
    for operand in operands:
        vjp, _ = autograd.make_vjp(lambda x: worked([line], values | {operand: x})[name])(values[operand])
        yield operand, vjp(np.ones_like(up) if cause == "upstream_left_out" else up)


def exercise(chance, cause=None):
    if cause in ("statistics_held_constant", "flipped_kernel"):
        shapes = {"a": (3, 3), "b": (2, 2)} if cause == "flipped_kernel" else {"a": (4,), "b": (4,)}
        draw = np.vectorize(lambda _: chance.randint(10, 99) / 100 * chance.choice([-1, 1]))
        return CONVOLVED if cause == "flipped_kernel" else NORMALISED, {k: draw(np.ones(s)) for k, s in shapes.items()}
    while True:
        lines, givens = random_graph(chance, chance.choice([3, 5, 8, 14]), arrays=not cause and chance.random() < 0.25)
        needed = {"mask_ignored": r"= (relu|max)", "operands_not_swapped": r"(?m)= (\w+) \* (?!\1$)\w+$"}.get(cause, "")
        if re.search(needed, "\n".join(lines)):
            return lines, givens


def setting(seed, cause=None):
    chance = random.Random(seed)
    lines, givens = exercise(chance, cause)
    figures = chance.random() < 0.2
    learner = Learner(chance.randint(3 if figures else 2, 5), figures, chance.random() < 0.4, chance.random() < 0.75)
    return chance, lines, givens, learner


def mark(lines, givens, sheet):
    trace = traced(scenario(lines, givens))
    return Marker(trace).mark(sheet_from_text("".join(f"{name}: {text}\n" for name, text in sheet.items()), trace))


def some(sheet, chance):
    keep = chance.choice([1, 0.7, 0.4])
    return [name for name in sheet if chance.random() < keep] or ["f"]


def figures(sheets, start=0):
    tally = Counter()
    for seed in range(start, start + sheets):
        chance, lines, givens, learner = setting(seed)
        clean = learner.work(lines, givens)
        sheet = {name: clean[name] for name in some(clean, chance)}
        tally["honest"] += 1
        if mark(lines, givens, sheet).verdicts.wrong:
            tally["false alarms"] += 1
            tally[f"false alarm at {seed}"] += 1
        # On a whole sheet every operand is written, so the honest values are those of its own last line.
        site = chance.choice(list(clean))
        unit, value = float(learner.unit(float(clean[site]))), float(clean[site])
        honest = [
            float(Learner(learner.digits, learner.figures, truncates, carries).work(lines, givens)[site])
            for truncates in (False, True)
            for carries in (False, True)
        ]
        if value and len(clean) < 40:
            past = max(honest) + 4 * unit if chance.random() < 0.5 else min(honest) - 4 * unit
            marked = mark(lines, givens, clean | {site: f"{past:.{max(-learner.unit(value).adjusted(), 0)}f}"})
            tally["four units off"] += 1
            tally["caught"] += bool(marked.verdicts.wrong)
        site = chance.choice(list(sheet))
        off = float(sheet[site]) * chance.uniform(0.1, 0.9) * chance.choice([-1, 1])
        if abs(off) > SHOWS * learner.unit(float(sheet[site])):
            marked = mark(lines, givens, sheet | {site: learner.text(float(sheet[site]) + off)})
            tally["arbitrary"] += 1
            tally["given a cause"] += any(m.finding.cause != "unknown" for m in marked.verdicts.wrong)
        planted(seed, tally)
    return tally


def planted(seed, tally):
    cause = CAUSES[seed % len(CAUSES)]
    chance, lines, givens, learner = setting(seed, cause)
    clean, sites = learner.work(lines, givens), [*givens, *(line.partition(" = ")[0] for line in lines[:-1])]
    chance.shuffle(sites)
    for site in sites:
        sheet = learner.work(lines, givens, cause, site)
        first = next((name for name in clean if sheet[name] != clean[name]), None)
        if first and abs(float(sheet[first]) - float(clean[first])) >= SHOWS * learner.unit(float(clean[first])):
            wrong = mark(lines, givens, sheet).verdicts.wrong
            named = {finding.cause for m in wrong for finding in (m.finding, *m.perhaps)}
            tally["mistakes"] += 1
            tally["found"] += bool(wrong)
            tally["named"] += cause in named
            tally[f"unnamed {cause}"] += cause not in named
            return


if __name__ == "__main__":
    for what, count in sorted(figures(*map(int, sys.argv[1:])).items()):
        print(f"{what}: {count}")
