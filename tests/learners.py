"""Simulated learners, who work backpropagation in plain arithmetic that shares nothing with the product.

`python tests/learners.py 6000` prints the figures that docs/marking.md quotes.
"""

import math
import random
import sys
from collections import Counter
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

from support import traced

from bptutor.marking.marker import Marker
from bptutor.sheets.sheet import sheet_from_text

SHOWS = 20  # units of the last place by which a mistake must move a written line
MISUNDERSTANDINGS = [
    "bias_left_out",
    "activation_skipped",
    "slope_from_net",
    "slope_left_out",
    "updated_weights",
    "transposed_weights",
    "one_path",
    "rate_left_out",
    "momentum_left_out",
    "update_direction",
    "factor_two",
    "log_base",
    "other_activation",
    "other_convention",
]
SLIPS = ("sign", "decimal_place", "wrong_operand", "copied", "digit")
FUNCTIONS = {
    "sigmoid": (lambda x: 1 / (1 + math.exp(-x)), lambda o: o * (1 - o)),
    "tanh": (math.tanh, lambda o: 1 - o * o),
    "relu": (lambda x: max(0, x), lambda o: float(o > 0)),
    "linear": (lambda x: x, lambda o: 1),
}


def exercise(chance, cause=None):
    def number(reach=1.0):
        return round(chance.uniform(0.1, reach), 2) * chance.choice([-1, 1])

    sizes = [chance.randint(2, 4) for _ in range(chance.choice([3, 3, 4]))]
    sizes[-1] -= chance.random() < 0.3
    loss = "binary_cross_entropy" if cause == "log_base" or chance.random() < 0.1 else "half_squared"
    momentum = 0.8 if cause == "momentum_left_out" or chance.random() < 0.2 else 0
    layers = [
        {
            "weights": [[number() for _ in range(fan_in)] for _ in range(size)],
            "bias": [number() for _ in range(size)],
            "activation": chance.choice(["sigmoid", "sigmoid", "tanh", "relu"]),
            "previous_dw": [[number(0.2) for _ in range(fan_in)] for _ in range(size)],
        }
        for fan_in, size in zip(sizes, sizes[1:], strict=False)  # noqa: RUF007
    ]
    layers[-1]["activation"] = "linear" if loss == "half_squared" and chance.random() < 0.2 else "sigmoid"
    return {
        "input": [number(2) for _ in range(sizes[0])],
        "target": [abs(number()) for _ in range(sizes[-1])],
        "layers": layers,
        "loss": loss,
        "learning_rate": chance.choice([0.2, 0.3, 0.4, 0.7]),
        "momentum": momentum,
        "conventions": {"delta": chance.choice(["target_minus_output", "output_minus_target"])},
    }


class Learner:
    def __init__(self, places, truncates=False, carries=True):
        self.places, self.carries = places, carries
        self.rounding = ROUND_DOWN if truncates else ROUND_HALF_UP

    def text(self, value):
        return f"{Decimal(f'{value:.12f}').quantize(Decimal(10) ** -self.places, self.rounding):f}"

    def work(self, spec, cause=None, site=None, seed=0):
        """Every line, as written. A misunderstanding is made at `site`, or without one, everywhere."""
        chance, lines = random.Random(seed), {}

        def errs(which, name):
            return cause == which and site in (None, name)

        def let(name, value):
            text = self.text(value)
            if name == site and cause in SLIPS and cause != "wrong_operand":
                text = slipped(cause, text, value, lines, chance, self)
                value = float(text)
            lines[name] = text
            return float(text) if self.carries else value

        def function(name, activation):
            return FUNCTIONS["sigmoid" if errs("other_activation", name) else activation]

        def pick(name, row, n):
            return row[(n + 1) % len(row)] if errs("wrong_operand", name) else row[n]

        layers, rate = spec["layers"], spec["learning_rate"]
        deep = len(layers) > 2
        names = [[f"X{i + 1}" for i in range(len(spec["input"]))]]
        for n, layer in enumerate(layers, 1):
            prefix = "O" if n == len(layers) else f"H{n}." if deep else "H"
            names.append([f"{prefix}{j + 1}" for j in range(len(layer["bias"]))])
        outs, nets = [spec["input"]], [None]
        for layer, units in zip(layers, names[1:], strict=True):
            w, net, out = layer["weights"], [], []
            for j, u in enumerate(units):
                flipped = errs("transposed_weights", f"sum({u})") and len(w) == len(w[0])
                total = let(f"sum({u})", sum((w[i][j] if flipped else w[j][i]) * x for i, x in enumerate(outs[-1])))
                bias = 0 if errs("bias_left_out", f"net({u})") else pick(f"net({u})", layer["bias"], j)
                net.append(let(f"net({u})", total + bias))
                f = function(f"out({u})", "linear" if errs("activation_skipped", f"out({u})") else layer["activation"])[
                    0
                ]
                out.append(let(f"out({u})", f(net[-1])))
            nets.append(net)
            outs.append(out)
        errors, shares, entropy = [], [], spec["loss"] != "half_squared"
        for j, (u, o) in enumerate(zip(names[-1], outs[-1], strict=True)):
            t = spec["target"][j]
            errors.append(let(f"error({u})", pick(f"error({u})", spec["target"], j) - o))
            log = math.log10 if errs("log_base", f"loss({u})") else math.log
            share = -t * log(o) - (1 - t) * log(1 - o) if entropy else errors[-1] ** 2 / 2
            shares.append(let(f"loss({u})", share * (2 if errs("factor_two", f"loss({u})") else 1)))
        let("loss", sum(shares))
        sign = 1 if (spec["conventions"]["delta"] == "target_minus_output") != (cause == "other_convention") else -1
        deltas, new = [], []
        for n in range(len(layers), 0, -1):
            layer, above, deltas = layers[n - 1], deltas, []
            for j, u in enumerate(names[n]):
                if n == len(layers) and entropy:
                    deltas.append(let(f"delta({u})", sign * errors[j]))
                    continue
                name = f"back({u})"
                if n == len(layers):
                    back = sign * errors[j] * (2 if errs("factor_two", name) else 1)
                else:
                    w = new if errs("updated_weights", name) else layers[n]["weights"]
                    flipped = errs("transposed_weights", name) and len(w) == len(w[0])
                    terms = [(w[j][k] if flipped else w[k][j]) * delta for k, delta in enumerate(above)]
                    back = terms[0] if errs("one_path", name) else sum(terms)
                back = let(name, back)
                from_net = errs("slope_from_net", f"slope({u})") and layer["activation"] != "relu"
                slope = let(
                    f"slope({u})", function(f"slope({u})", layer["activation"])[1]((nets if from_net else outs)[n][j])
                )
                deltas.append(let(f"delta({u})", back * (1 if errs("slope_left_out", f"delta({u})") else slope)))
            new = [[] for _ in deltas]
            for j, u in enumerate(names[n]):
                for i, source in enumerate([*names[n - 1], None]):
                    p = f"w({source},{u})" if source else f"b({u})"
                    x = pick(f"grad_{p}", outs[n - 1], i) if source else 1
                    grad = let(f"grad_{p}", -sign * deltas[j] * x)
                    change = -grad * (1 if errs("rate_left_out", f"d{p}") else rate)
                    if source and not errs("momentum_left_out", f"d{p}"):
                        change += spec["momentum"] * layer["previous_dw"][j][i]
                    change = let(f"d{p}", change) * (-1 if errs("update_direction", f"new_{p}") else 1)
                    old = pick(f"new_{p}", layer["weights"][j], i) if source else layer["bias"][j]
                    new[j] += [let(f"new_{p}", old + change)][: bool(source)]
        return lines


def slipped(cause, text, value, lines, chance, learner):
    if cause == "sign":
        return learner.text(-value)
    if cause == "decimal_place":
        return learner.text(value * chance.choice([10, 0.1]))
    if cause == "copied":
        return chance.choice(list(lines.values())[-6:] or [text])
    first = next((n for n, c in enumerate(text) if c in "123456789"), len(text) - 1)
    at = chance.choice([n for n in range(first, len(text)) if text[n].isdigit()])
    return text[:at] + chance.choice([c for c in "0123456789" if c != text[at]]) + text[at + 1 :]


def sheet_text(lines):
    return "".join(f"{name}: {text}\n" for name, text in lines.items())


def mark(spec, lines):
    trace = traced(spec)
    return Marker(trace).mark(sheet_from_text(sheet_text(lines), trace))


def setting(seed, cause=None):
    chance = random.Random(seed)
    spec = exercise(chance, cause)
    learner = Learner(chance.randint(2, 6), chance.random() < 0.5, chance.random() < 0.75)
    clean = learner.work(spec)
    keep = chance.choice([1, 0.7, 0.4])
    return chance, spec, learner, clean, [name for name in clean if chance.random() < keep] or ["loss"]


def clean_sheet(seed):
    _, spec, _, clean, kept = setting(seed)
    return mark(spec, {name: clean[name] for name in kept})


def mistaken_sheet(seed):
    """The planted cause, where it was made, and the marked sheet. None if it is too small to show."""
    causes = (*MISUNDERSTANDINGS, *SLIPS)
    cause = causes[seed % len(causes)]
    chance, spec, learner, clean, kept = setting(seed, cause)
    everywhere = cause == "other_convention" or (cause not in SLIPS and chance.random() < 0.5)
    # Digits are miscopied, and lines copied, on the page. The other mistakes may be made off it.
    sites = list(kept if cause in ("digit", "copied") else clean)
    chance.shuffle(sites)
    for site in [None] if everywhere else sites:
        try:
            lines = learner.work(spec, cause, site, seed)
        except ValueError:  # the mistake leads to the logarithm of a negative number
            return None
        if lines != clean:
            moved = max(abs(float(lines[name]) - float(clean[name])) for name in kept) * 10**learner.places
            return (cause, site, mark(spec, {name: lines[name] for name in kept})) if moved >= SHOWS else None
    return None


def garbled_sheet(seed):
    """One written line is off by an arbitrary amount, for no reason that can be named."""
    chance, spec, learner, clean, kept = setting(seed)
    site = chance.choice(kept)
    off = float(clean[site]) * chance.uniform(0.1, 0.9) * chance.choice([-1, 1])
    if abs(off) * 10**learner.places < SHOWS:
        return None
    return mark(spec, {name: clean[name] for name in kept} | {site: learner.text(float(clean[site]) + off)})


def causes_of(marked):
    return {m.finding.cause for m in marked.verdicts.wrong}


def figures(sheets):
    tally = Counter()
    for seed in range(sheets):
        tally["clean"] += 1
        tally["false alarms"] += clean_sheet(seed).counts["correct"] != len(setting(seed)[4])
        if planted := mistaken_sheet(seed):
            cause, _, marked = planted
            tally["mistakes"] += 1
            tally["found"] += bool(marked.verdicts.wrong)
            tally["named"] += cause in causes_of(marked)
            tally["misnamed"] += cause not in causes_of(marked) and bool(causes_of(marked) - {"unknown"})
        if garbled := garbled_sheet(seed):
            tally["garbled"] += 1
            tally["given a cause"] += bool(causes_of(garbled) - {"unknown"})
    return tally


if __name__ == "__main__":
    for what, count in figures(int(sys.argv[1])).items():
        print(f"{what}: {count}")
