"""Seeded splits that keep the classes in proportion."""

import numpy as np

from bptutor.training.network import Rows


def _dealt(rows: Rows, classes: Rows | None, chance: np.random.Generator) -> Rows:
    """Shuffled, and then sorted by class, so that dealing them out shares each class evenly."""
    shuffled = chance.permutation(rows)
    return shuffled if classes is None else shuffled[np.argsort(classes[shuffled], kind="stable")]


def folds(rows: Rows, classes: Rows | None, k: int, chance: np.random.Generator) -> list[Rows]:
    dealt = _dealt(rows, classes, chance)
    return [np.sort(dealt[fold::k]) for fold in range(k)]


def hold_out(rows: Rows, classes: Rows | None, fraction: float, chance: np.random.Generator) -> tuple[Rows, Rows]:
    """The rows to train on, and the validation rows. Neither is empty unless the fraction is 0."""
    count = min(max(round(fraction * len(rows)), 1), len(rows) - 1) if fraction else 0
    held = _dealt(rows, classes, chance)[((np.arange(count) + 0.5) * len(rows) / max(count, 1)).astype(int)]
    return np.setdiff1d(rows, held), np.sort(held)
