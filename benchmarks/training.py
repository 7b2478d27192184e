"""`train` against FANN and scikit-learn: float64, one thread, sigmoid units, and momentum or Adam."""

import statistics
import subprocess
import warnings
from functools import partial

import numpy as np
from measure import BPTUTOR, HERE, once, table, timed
from sklearn.neural_network import MLPClassifier

import bptutor.api.training

# Shape, rows, epochs: about a second of our time each.
FANN = [
    ((2, 2, 1), 4, 4_000_000),
    ((4, 8, 3), 150, 60_000),
    ((64, 32, 10), 1000, 1500),
    ((784, 100, 10), 1000, 100),
    ((64, 64, 32, 10), 1000, 500),
]
# The same, and then the batch, our backend and the optimiser.
SKLEARN = [
    ((64, 32, 10), 1000, 1000, 32, "numba", "sgd"),
    ((64, 32, 10), 1000, 1000, 32, "numpy", "sgd"),
    ((4, 8, 3), 150, 300, 1, "numpy", "sgd"),
    ((64, 32, 10), 1000, 40, 1, "numpy", "sgd"),
    ((64, 32, 10), 1000, 1000, 32, "numba", "adam"),
    ((64, 32, 10), 1000, 1000, 32, "numpy", "adam"),
    ((64, 32, 10), 1000, 40, 1, "numba", "adam"),
]
RATES = {"sgd": 0.05, "adam": 0.001}


def problem(folder, shape, rows, batch=1):
    chance = np.random.default_rng(0)
    x = chance.uniform(-1, 1, (rows, shape[0])).round(3)
    t = (x @ chance.normal(size=(shape[0], shape[-1])) > 0).astype(int)
    if shape == (2, 2, 1):
        x, t = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([[0], [1], [1], [0]])
    targets = [f"t{n}" for n in range(shape[-1])]
    header = ",".join([*(f"x{n}" for n in range(shape[0])), *targets])
    np.savetxt(folder / "data.csv", np.hstack([x, t]), "%g", ",", header=header, comments="")
    np.savetxt(folder / "data.fann", np.hstack([x, t]), "%g", header=f"{rows} {shape[0]} {shape[-1]}", comments="")
    (folder / "train.yaml").write_text(
        f"data: {{file: data.csv, target: {targets}, scale: none}}\nlayers: {[{'units': n} for n in shape[1:]]}\n"
        f"learning_rate: 0.05\nmomentum: 0.9\nbatch_size: {batch}\ntraining: {{shuffle: false}}\n"
    )
    return x, t


def compared(folder, epochs, updates, backend, peer, **settings):
    """Microseconds an update, ours and the peer's. Ours is the whole of `bptutor.train`, curves and all."""
    scenario = bptutor.api.training.variants(folder / "train.yaml", epochs=epochs, **settings)[0][1]
    bptutor.train(scenario, backend=backend)  # start-up is reported apart
    rounds = [(timed(lambda: bptutor.train(scenario, backend=backend)), peer()) for _ in range(3)]
    ours, theirs = (statistics.median(each) / updates * 1e6 for each in zip(*rounds, strict=True))
    return f"{ours:.3g}", f"{theirs:.3g}", f"{theirs / ours:.1f}×"


def against_peers(folder):
    subprocess.run(["cc", "-O2", HERE / "fann_peer.c", "-o", folder / "fann", "-ldoublefann", "-lm"], check=True)
    for shape, rows, epochs in FANN:
        problem(folder, shape, rows)
        fann = partial(subprocess.check_output, [folder / "fann", folder / "data.fann", str(epochs), *map(str, shape)])
        yield (
            "FANN, online",
            "-".join(map(str, shape)),
            "numba",
            *compared(folder, epochs, epochs * rows, "numba", lambda: float(fann())),
        )
    warnings.simplefilter("ignore")  # scikit-learn warns that it has not converged
    for shape, rows, epochs, batch, backend, optimizer in SKLEARN:
        rate = RATES[optimizer]
        mlp = MLPClassifier(
            shape[1:-1], "logistic", solver=optimizer, alpha=0, batch_size=batch, learning_rate_init=rate,
            max_iter=epochs, shuffle=False, momentum=0.9, nesterovs_momentum=False, n_iter_no_change=epochs,
        )  # fmt: skip
        peer = partial(timed, partial(mlp.fit, *problem(folder, shape, rows, batch)))
        name = f"scikit-learn, {'Adam' if optimizer == 'adam' else 'momentum'}, " + (
            "online" if batch == 1 else f"batches of {batch}"
        )
        yield (
            name,
            "-".join(map(str, shape)),
            backend,
            *compared(
                folder, epochs, epochs * -(-rows // batch), backend, peer, optimizer=optimizer, learning_rate=rate
            ),
        )


def start_up(folder):
    problem(folder, (2, 2, 1), 4)
    train = [*BPTUTOR, "train", folder / "train.yaml", "--json", "--epochs"]
    cached = ["env", f"NUMBA_CACHE_DIR={folder / 'cache'}"]
    commands = {
        "1 epoch, NumPy": [*train, 1],
        "1 epoch, numba, first time": [*cached, *train, 1, "--backend", "numba"],
        "1 epoch, numba, compiled before": [*cached, *train, 1, "--backend", "numba"],
        "1,000,000 epochs": [*cached, *train, 10**6],
        "10,000,000 epochs": [*cached, *train, 10**7],
    }
    for name, command in commands.items():
        cost = once(command)
        yield name, f"{cost.seconds:.2f}", f"{cost.megabytes:.0f}"


def run(folder):
    table("Training", ("Peer", "Network", "Backend", "Ours, µs an update", "Peer's", "Speed-up"), against_peers(folder))
    table("Training's start-up and memory", ("XOR, whole process", "Seconds", "MB"), start_up(folder))
