"""What `train` shows: the curves, the scores, and a sentence on what happened."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from bptutor.document.blocks import Block, Chart, Curve, Document, Heading, Regions, Table, Text
from bptutor.document.figures import percent, shown
from bptutor.engine.activations import ACTIVATIONS
from bptutor.lesson.givens import title
from bptutor.lesson.notes import listed
from bptutor.messages import Phrase, Words, say
from bptutor.training.problem import Score, decoded, encoded, outputs
from bptutor.training.result import Trained

Runs = Sequence[tuple[str, Trained]]  # each with the setting that it was compared on
LISTED_ROWS, LISTED_CLASSES, LISTED_POINTS = 12, 20, 400
GRID = (60, 32)


def chart(runs: Runs) -> Chart:
    curves, stops = [], []
    for setting, trained in runs:
        run = trained.run
        for column, part in ((1, "training"), (2, "validation"))[: 1 + bool(len(run.validation))]:
            label = say(f"train.{part}")
            points = [(point[0], point[column] or 0.0) for point in run.curve]
            curves.append(Curve(say("train.curve", part=label, setting=setting) if setting else label, points))
        stops.append(min(curves[-1].points, key=lambda point: abs(point[0] - run.kept_epoch)))
    return Chart(curves, stops)


def curve_rows(runs: Runs) -> Iterator[Sequence[object]]:
    compared = ["setting"] * (len(runs) > 1)
    yield ["epoch", "training_loss", "validation_loss", *compared]
    yield from ([*point, *[setting] * len(compared)] for setting, trained in runs for point in trained.run.curve)


def remarks(trained: Trained) -> Iterator[Phrase]:
    """Whether it diverged, overfitted, stalled or was stopped too soon."""
    run, problem = trained.run, trained.problem
    if trained.diverged:
        yield say("train.diverged")
        return
    _, start, _ = run.curve[0]
    epoch, loss, held = run.curve[-1]
    t = run.t[run.training]
    reach = getattr(ACTIVATIONS.get(problem.scenario.layers[-1].activation), "reach", None)
    if reach and not reach[0] <= t.min() <= t.max() <= reach[1]:
        yield say("train.out_of_reach")
    if held is not None:
        best = min(run.curve, key=lambda point: point[2] or 0.0)
        if run.kept_epoch == epoch and held > 1.25 * (best[2] or 0.0) and loss < 0.9 * best[1]:
            yield say("train.overfits", epoch=best[0])
            return
    # For numbers, poor is measured against always answering the mean.
    errors = outputs(run.network, run.x[run.training]) - t
    variance = t.var(0).sum()
    unexplained = np.square(errors).sum(1).mean() / variance if variance else loss / max(start, 1e-300)
    poor = unexplained > 0.2 and (run.score.accuracy is None or run.score.accuracy < 0.95)
    if poor and run.stopped_by == "epochs" and epoch:
        earlier = next(point[1] for point in run.curve if point[0] >= int(0.8 * epoch))
        if loss < 0.98 * earlier:
            yield say("train.too_few")
        elif unexplained > 0.6 or (run.score.accuracy or 1) < 0.8:  # short of this, it may only be noise that is left
            yield say("train.stalls")


def _cells(score: Score) -> list[str]:
    return [shown(score.loss), *([] if score.accuracy is None else [percent(score.accuracy)])]


def _scores(first: Words, rows: list[tuple[Words, Score]]) -> Table:
    header = [first, say("column.loss"), say("column.accuracy")][: 1 + len(_cells(rows[0][1]))]
    return Table(header, [[label, *_cells(score)] for label, score in rows], (1, 2))


def report(runs: Runs) -> Document:
    return Document(say("train.title", title=title(runs[0][1].problem.scenario)), _blocks(runs))


def _blocks(runs: Runs) -> Iterator[Block]:
    first = runs[0][1]
    scenario, data = first.problem.scenario, first.problem.data
    if scenario.source:
        yield Text(say("lesson.source", source=scenario.source), "quiet")
    shapes = dict.fromkeys("-".join(map(str, trained.problem.scenario.shape)) for _, trained in runs)
    yield Text(say("train.setup", shape=", ".join(shapes), rows=len(first.problem.rows)))
    if data:
        yield Text(say(f"train.scale.{data.scale}"))
        if data.target_span:
            yield Text(say("train.scaled_targets", span="[{:g}, {:g}]".format(*data.target_span)))
        if text := Counter(feature.column for feature in data.features if feature.value is not None):
            yield Text(say("train.text", columns=listed([f"{name} ({n})" for name, n in text.items()])))
        if data.gaps:
            yield Text(say("train.gaps", columns=listed([f"{name} ({n})" for name, n in data.gaps.items()])), "note")
        if data.dropped:
            yield Text(say("train.dropped", n=data.dropped), "note")
    yield Heading(say("train.curves"))
    yield chart(runs)
    for setting, trained in runs:
        yield Heading(setting or say("train.result"))
        yield from _outcome(trained)
        if len(runs) == 1:
            yield from _predictions(trained)
            yield from _regions(trained)


def _outcome(trained: Trained) -> Iterator[Block]:
    run = trained.run
    yield Text(say(f"train.stopped.{run.stopped_by}", epochs=run.epochs, updates=run.updates))
    if len(trained.folds) < trained.problem.scenario.training.folds:
        yield Text(say("train.in_fold", n=len(trained.folds) + 1), "note")
    if run.kept_epoch != run.epochs:
        yield Text(say("train.kept", epoch=run.kept_epoch))
    yield from (Text(remark, "note") for remark in remarks(trained))
    held: list[tuple[Words, Score]] = [(say("train.validation"), run.validation_score)] if run.validation_score else []
    yield _scores("", [(say("train.training"), run.score), *held])
    if trained.folds:
        yield Text(say("train.folds"))
        rows: list[tuple[Words, Score]] = [(str(n), fold.score) for n, fold in enumerate(trained.folds, 1)]
        spread: list[tuple[Words, Score]] = [(say("train.spread"), trained.spread)] if trained.spread else []
        yield _scores(say("column.fold"), [*rows, (say("train.mean"), trained.score), *spread])


def _predictions(trained: Trained) -> Iterator[Block]:
    problem, run = trained.problem, trained.run
    part = "validation" if len(run.validation) else "training"
    rows = run.validation if len(run.validation) else run.training
    out = outputs(run.network, run.x[rows])
    if problem.classes is not None and len(problem.labels) <= LISTED_CLASSES:
        actual, predicted = problem.classes[rows], problem.classify(out)
        if trained.folds:
            part, actual = "folds", problem.classes[np.concatenate([fold.rows for fold in trained.folds])]
            predicted = np.concatenate([fold.predicted for fold in trained.folds if fold.predicted is not None])
        counts = np.zeros((len(problem.labels),) * 2, dtype=int)
        np.add.at(counts, (actual, predicted), 1)
        yield Heading(say("train.confusion"), 3)
        yield Text(say(f"train.on.{part}"))
        cells = [[label, *map(str, row)] for label, row in zip(problem.labels, counts.tolist(), strict=True)]
        yield Table(["", *problem.labels], cells, range(1, len(counts) + 1))
    if problem.classes is None or len(problem.rows) <= LISTED_ROWS:
        yield Heading(say("train.outputs"), 3)
        units = problem.scenario.names.units[-1][:LISTED_CLASSES]
        header: list[Words] = [
            say("column.example"),
            *(f"{kind}({unit})" for unit in units for kind in ("target", "out")),
        ]
        pairs = np.stack([decoded(values, run.encoding) for values in (run.t[rows], out)], 2)[
            :LISTED_ROWS, : len(units)
        ]
        cells = [[str(row + 1), *map(shown, values.ravel().tolist())] for row, values in zip(rows, pairs, strict=False)]
        yield Table(header, cells, range(1, len(header)))


def _regions(trained: Trained) -> Iterator[Block]:
    problem, run = trained.problem, trained.run
    features = run.encoding.inputs if run.encoding else ()
    if (
        problem.classes is None
        or problem.raw.shape[1] != 2
        or any(f.value for f in features)
        or len(problem.labels) > 8
    ):
        return
    low, high = np.nanmin(problem.raw, 0), np.nanmax(problem.raw, 0)
    margin = np.where(high > low, high - low, 1) / 10
    low, high = low - margin, high + margin
    across, down = ((np.arange(n) + 0.5) / n for n in GRID)
    plane = low + (high - low) * np.array([(u, 1 - v) for v in down for u in across])
    scaled = encoded(plane, run.encoding.inputs) if problem.data and run.encoding else plane
    grid = problem.classify(outputs(run.network, scaled)).reshape(GRID[::-1])
    some = slice(None, None, len(problem.raw) // LISTED_POINTS + 1)
    spots = zip(((problem.raw[some] - low) / (high - low)).tolist(), problem.classes[some].tolist(), strict=True)
    points = [(u, v, label) for (u, v), label in spots if u == u and v == v]
    axes = (features[0].column, features[1].column) if features else ("X1", "X2")
    yield Heading(say("train.regions"), 3)
    yield Regions(axes, (low[0], high[0], low[1], high[1]), grid.tolist(), points, problem.labels)
