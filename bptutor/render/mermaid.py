"""Networks and computational graphs as Mermaid flowcharts, which GitHub draws."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bptutor.document.blocks import Picture
from bptutor.render.layout.circuit import Panel

MOST_UNITS = 6  # of a layer
MOST_LABELS = 12  # with more, Mermaid puts weights where wires cross
PANEL_CHARACTERS = 76  # of a graph's layout: GitHub shrinks a wider chart until it cannot be read


def _label(*lines: str) -> str:
    escaped = (re.sub(r"[^A-Za-z0-9. ]", lambda match: f"#{ord(match[0])};", line) for line in lines if line)
    return f'"{"<br>".join(escaped)}"'


def network(picture: Picture) -> Iterator[str]:
    columns = [picture.window(layer, MOST_UNITS) for layer in range(len(picture.units))]
    links = [(i, j) for left, right in pairwise(columns) for i in left for j in right if (i, j) in picture.weights]
    node = {unit: unit.replace(".", "_") for column in columns for unit in column}
    yield "flowchart LR"
    yield from (f"  {node[unit]}(({_label(picture.labels[unit])}))" for column in columns for unit in column if unit)
    for i, j in links:
        weight = f"|{_label(picture.weights[i, j])}|" if len(links) <= MOST_LABELS else ""
        yield f"  {node[i]} -->{weight} {node[j]}"


def circuit(panel: Panel) -> Iterator[str]:
    """A value is a box on its wire, since a label on each branch of a fork would repeat the summed gradient."""
    number = {gate.node.name: n for n, gate in enumerate(panel.gates)}
    yield '%%{init: {"flowchart": {"rankSpacing": 20, "nodeSpacing": 16, "padding": 6}}}%%'
    yield "flowchart LR"
    for n, gate in enumerate(panel.gates):
        node = gate.node
        value = f"v{n}[{_label(node.value, node.name, node.gradient)}]"
        yield (
            f"  g{n}(({_label(node.operator or '=')})) --- {value}" if node.operator or node.operands else f"  {value}"
        )
    yield from (f"  v{number[link.source.node.name]} --> g{number[link.sink.node.name]}" for link in panel.links)
