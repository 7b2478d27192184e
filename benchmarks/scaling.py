"""Every command and the API at a usual size and at ten times it, and the refusals past the limits."""

import random

from measure import BPTUTOR, once, scenario, table, timed

import bptutor


def inputs(folder, times):
    """A wide network, a long run and a data table, each `times` the usual size."""
    chance = random.Random(2)
    wide = scenario(folder, (13 * times, 17, 3))
    long = scenario(folder, (3, 5, 4, 2), updates=12 * times, momentum=0.5)
    lines = (
        f"{chance.random():.3f},{chance.random():.3f},{chance.choice('abc')},{chance.choice('xy')}\n"
        for _ in range(5000 * times)
    )
    (folder / f"rows{times}.csv").write_text("a,b,c,kind\n" + "".join(lines))
    data = folder / f"data{times}.yaml"
    data.write_text(
        f"data: {{file: rows{times}.csv, target: kind}}\n"
        "layers: [{units: 7}, {units: 1}]\nlearning_rate: 0.1\nbatch_size: 16"
    )
    sheets = {}
    for name, spoil in (("right", lambda x: x), ("wrong", lambda x: x * chance.uniform(1.2, 3) + 0.1)):
        sheets[name] = folder / f"{name}{times}.yaml"
        sheets[name].write_text(
            "".join(f"{q.name}: {spoil(q.value):.4f}\n" for q in bptutor.trace(wide) if not q.given)
        )
    return wide, long, data, sheets


def tasks(folder, times):
    wide, long, data, sheets = inputs(folder, times)
    commands = {
        "run, wide": ["run", wide],
        "run, many updates": ["run", long],
        **{
            f"export .{ending}": ["export", wide, "-o", folder / f"out.{ending}"]
            for ending in ("md", "html", "tex", "json", "csv")
        },
        "explain": ["explain", long, f"dw(X1,H1.1)@{12 * times}"],
        "step, first screen": ["step", wide],
        "check, all right": ["check", wide, sheets["right"]],
        "check, all wrong": ["check", wide, sheets["wrong"]],
        "practice": [
            "practice",
            scenario(folder, (3, 4, 2), momentum=0.5),
            "--count",
            20 * times,
            "-o",
            folder / "set",
            "--force",
        ],
        "train": ["train", data, "--epochs", 10, "--save", folder / "saved.yaml"],
        "predict": ["predict", folder / "saved.yaml", folder / f"rows{times}.csv"],
        "new": ["new", f"{13 * times}-17-3"],
    }
    costs = {name: once([*BPTUTOR, *command]) for name, command in commands.items()}
    cells = {name: f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB" for name, cost in costs.items()}
    calls = {
        "API: trace": lambda: bptutor.trace(long),
        "API: export": lambda: bptutor.export(bptutor.trace(wide)),
        "API: check": lambda: bptutor.check(wide, sheets["right"]),
        "API: train": lambda: bptutor.train(data, epochs=10),
    }
    return cells | {name: f"{min(timed(call) for _ in range(2)):.2f} s" for name, call in calls.items()}


def refusals(folder):
    bomb = "a0: &a0 [1, 1]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
    start = "input: [1]\ntarget: [1]\nlearning_rate: 1\n"
    files = {
        "file size": "# padding\n" * 10**6,
        "nesting": "input: " + "[" * 10**6,
        "aliases": bomb,
        "values": f"input: [{'1, ' * 2 * 10**6}1]",
        "values on one line": f"layers: [{{units: 1}}]\ninput: {'1 ' * 3 * 10**6}",
        "units": "{input: [1], layers: [{units: 1000000000}]}",
        "quantities, by updates": start + "layers: [{units: 1}]\nupdates: 1000000000",
        "quantities, by weights": start + "layers: [{units: 490}, {units: 490}, {units: 1}]",
    }
    for name, text in files.items():
        (folder / "past.yaml").write_text(text)
        cost = once([*BPTUTOR, "run", folder / "past.yaml"], exits=[2])
        yield name, f"{cost.seconds:.2f}", f"{cost.megabytes:.0f}"


def run(folder):
    usual, tenfold = tasks(folder, 1), tasks(folder, 10)
    table("Growth", ("Task", "Usual size", "Ten times it"), ((name, usual[name], tenfold[name]) for name in usual))
    table("Refusals", ("Past the limit on", "Seconds", "MB"), refusals(folder))
