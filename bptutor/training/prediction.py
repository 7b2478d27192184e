"""A saved network's answers for new inputs."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bptutor.errors import NOWHERE, InputError, Place, quoted, suggest
from bptutor.reading.columns import (
    category,
    columns_of,
    drop_thousands_points,
    has_decimal_comma,
    is_missing,
    read_column,
)
from bptutor.reading.nodes import Scalar
from bptutor.reading.tables import read_table
from bptutor.reading.text import keyword
from bptutor.reading.vectors import read_vector
from bptutor.scenario.encoding import Encoding, Feature
from bptutor.scenario.model import Scenario
from bptutor.training.network import Array, network
from bptutor.training.problem import Problem, decoded, encoded, outputs


class Prediction(NamedTuple):
    outputs: list[float]
    label: str | None


class Predictor:
    def __init__(self, scenario: Scenario) -> None:
        if scenario.given or not scenario.shape[0]:
            raise InputError("'given' states values for one exercise only", "Remove it.", scenario.at("given"))
        if any(layer.drawn for layer in scenario.layers):
            mend = "Train it with '--save FILE', and predict with that file."
            raise InputError("this network's weights are still random", mend, scenario.at("layers"))
        self.problem = Problem(scenario)
        self.x, _, encoding = self.problem.scaled(self.problem.rows)
        self.encoding = encoding or Encoding(tuple(map(Feature, scenario.names.units[0])), ())
        self.fills = bool(encoding)  # only a network that was trained on a table knows what to put in a gap

    def cells(self, row: str) -> list[str]:
        """One row typed in one piece, such as 5.1,3.5."""
        size = len(self.encoding.columns)
        return [row] if size == 1 else [cell.text for cell in read_vector(Scalar(row, NOWHERE), size)]

    def of_examples(self) -> list[Prediction]:
        return self._answers(self.x)

    def of_table(self, path: Path) -> list[Prediction]:
        wanted = {keyword(column) for column in self.encoding.columns}
        table = read_table(path, lambda heading: keyword(heading) in wanted)
        if not table.rows:
            raise InputError("the table has no row below its header", "Add the inputs.", table.header.place)
        columns = columns_of(table, self.encoding.columns)
        drop_thousands_points(table)
        cells = [[row.cells[column] for column in columns] for row in table.rows]
        return self.of_rows(cells, [row.place for row in table.rows], has_decimal_comma(table))

    def of_rows(
        self, rows: Sequence[Sequence[str]], places: Sequence[Place] = (), decimal_comma: bool = False
    ) -> list[Prediction]:
        """Each row has a cell for each column of the original data, unscaled."""
        names, places = self.encoding.columns, places or [NOWHERE] * len(rows)
        if not rows or any(len(row) != len(names) for row in rows):
            raise InputError(
                f"the network takes {len(names)} inputs", f"Give them in this order: {', '.join(names[:20])}."
            )
        raw: list[Sequence[float]] = []
        for name, cells in zip(names, zip(*rows, strict=True), strict=True):
            values = [f.value for f in self.encoding.inputs if f.column == name and f.value is not None]
            known = set(map(category, values))
            for cell, place in zip(cells, places, strict=True) if values or not self.fills else ():
                if is_missing(cell) and not self.fills:
                    raise InputError(f"input {name} is missing", "Give it a number.", place)
                if values and not is_missing(cell) and category(cell) not in known:
                    raise InputError(f"column {quoted(name)} never had {quoted(cell)}", suggest(cell, values), place)
            raw += [[float(category(cell) == category(value)) for cell in cells] for value in values]
            raw += [] if values else [read_column(name, cells, places, decimal_comma, numeric=True) or ()]
        return self._answers(encoded(np.array(raw).T, self.encoding.inputs))

    def _answers(self, x: Array) -> list[Prediction]:
        problem = self.problem
        out = outputs(network(problem.scenario), x)
        if not np.isfinite(out).all():
            raise InputError("the network overflows on these inputs", "Try smaller ones.")
        classes = problem.classify(out).tolist()
        return [
            Prediction(row, problem.labels[n] if problem.labels else None)
            for row, n in zip(decoded(out, self.encoding).tolist(), classes, strict=True)
        ]
