"""A named value in `given` or on a sheet: one number, or a whole layer's."""

from bptutor.engine.names import Name
from bptutor.errors import InputError, quoted
from bptutor.reading.nodes import Node, Scalar
from bptutor.reading.vectors import read_matrix, read_vector
from bptutor.scenario.layers import count
from bptutor.scenario.model import Scenario


def read_entry(key: Scalar, value: Node, scenario: Scenario) -> list[tuple[Name, Scalar]]:
    """Pair each quantity that the key names with the text of its value."""
    name = scenario.names.parse(key.text, key.place)
    grid = scenario.names.spread(name)
    if grid == [[name]] and isinstance(value, Scalar):
        return [(name, value)]
    if not grid or not grid[0]:
        raise InputError(f"{quoted(key.text)} names nothing: there are no inputs", "Remove it.", key.place)
    if scenario.conventions.weight_rows == "from_unit":
        grid = [list(column) for column in zip(*grid, strict=True)]
    members = [member for row in grid for member in row]
    if len(grid) > 1 and len(grid[0]) > 1:
        rows = read_matrix(value, len(grid[0]))
        shape, wanted = [len(row) for row in rows], [len(row) for row in grid]
        if shape == [len(grid)] * len(grid[0]) != wanted:  # the other way round, which has one reading
            rows = [list(column) for column in zip(*rows, strict=True)]
        elif shape not in (wanted, [len(members)]):
            cause = f"{quoted(key.text)} needs {len(grid)} rows of {len(grid[0])} numbers"
            raise InputError(cause, "Lay it out like the scenario's weights.", key.place)
        cells = [cell for row in rows for cell in row]
    else:
        cells = read_vector(value, len(members))
    if len(cells) != len(members):
        cause = f"{quoted(key.text)} has {count(len(cells), 'value')}, and needs {len(members)}"
        raise InputError(cause, "Give one for each unit, with decimal points, not commas.", key.place)
    return list(zip(members, cells, strict=True))
