"""Networks and computational graphs in LaTeX's own picture environment, which needs no package."""

import math
from collections.abc import Iterable, Iterator

from bptutor.document.blocks import Picture
from bptutor.document.scripts import has_scripts
from bptutor.engine.formula import Symbol
from bptutor.render.latex.text import escape
from bptutor.render.layout.circuit import Gate, Panel, shortened
from bptutor.render.layout.network import RADIUS, Point, diagram
from bptutor.render.tex import TeX

UNIT = 0.65  # points
PAGE_WIDTH, PAGE_HEIGHT = 450, 380  # points that a picture may take
CELL, ROW = 7.5, 18  # units for a character of a graph's layout
PANEL_CHARACTERS = int(PAGE_WIDTH / UNIT / CELL)


def _at(point: Point) -> str:
    return f"({point[0]:g},{-point[1]:g})"


def _put(point: Point, text: str) -> str:
    return rf"\put{_at(point)}{{\makebox(0,0){{{text}}}}}"


def _unit(label: str) -> str:
    return f"${TeX().write(Symbol(label))}$" if has_scripts(label) and label.isascii() else escape(label)


def _label(point: Point, text: str) -> str:
    return _put(point, rf"\colorbox{{white}}{{{text}}}")


def _wire(start: Point, end: Point) -> str:
    """LaTeX's own \\line has few slopes, so a wire is a turned rule."""
    turn = math.degrees(math.atan2(start[1] - end[1], end[0] - start[0]))
    rule = rf"\rule{{{math.dist(start, end):.1f}\unitlength}}{{0.4pt}}"
    return rf"\put{_at(start)}{{\color{{soft}}\rotatebox{{{turn:.2f}}}{{{rule}}}}}"


def _framed(width: float, height: float, parts: Iterable[str]) -> Iterator[str]:
    scale = min(UNIT, PAGE_WIDTH / width, PAGE_HEIGHT / height)
    yield rf"\begin{{center}}\scalebox{{{scale / UNIT:.3f}}}{{%"
    yield rf"\setlength\unitlength{{{UNIT}pt}}\fboxsep=1pt\scriptsize"
    yield rf"\begin{{picture}}({width},{height})(0,{-height})%"
    yield from (part + "%" for part in parts)
    yield r"\end{picture}}\end{center}"


def network(picture: Picture) -> Iterator[str]:
    d = diagram(picture)
    parts = [_wire(wire.start, wire.end) for wire in d.wires]
    parts += [_label(wire.label_at, escape(wire.label)) for wire in d.wires if wire.has_room]
    for unit, (x, y) in d.units.items():
        parts += [_label((x, y), _unit(picture.labels[unit])), rf"\put{_at((x, y))}{{\circle{{{2 * RADIUS}}}}}"]
        if (unit,) in picture.weights:
            parts.append(_label((x, y + RADIUS + 10), escape(f"b = {picture.weights[unit,]}")))
    parts += [_label(point, r"$\vdots$") for point in d.gaps]
    parts += [_label(point, escape(caption)) for caption, point in d.captions]
    return _framed(d.width, d.height, parts)


def circuit(panel: Panel) -> Iterator[str]:
    def spot(x: float, gate: Gate, rows: float = 0) -> Point:
        return x * CELL, (gate.y + 0.5 + rows) * ROW

    parts = []
    for source, sink, turn, _, forks in panel.links:
        bend, head = spot(turn - 0.5, source), spot(sink.x - 1, sink)
        parts += [_wire(spot(source.wire, source), bend), _wire(bend, head)]
        if forks:
            parts.append(rf"\put{_at(bend)}{{\circle*{{4}}}}")
    for gate in panel.gates:
        node, middle = gate.node, (gate.wire + gate.end) / 2
        parts.append(_wire(spot(gate.wire, gate), spot(gate.end, gate)))
        if node.operands:
            parts.append(rf"\put{_at(spot(gate.x - 1, gate))}{{\vector(1,0){{{CELL}}}}}")
        if node.operator:
            centre = spot((gate.x + gate.wire) / 2, gate)
            parts.append(rf"\put{_at(centre)}{{\oval({(gate.wire - gate.x) * CELL},{3 * CELL})}}")
            parts.append(_put(centre, escape(shortened(node.operator))))
        name = r"$\vdots$" if node.name == "⋮" else escape(shortened(node.name))
        parts.append(_label(spot(middle, gate), rf"\bfseries {name}"))
        parts.append(_put(spot(middle, gate, -0.8), rf"\color{{value}}{escape(node.value)}"))
        parts.append(_put(spot(middle, gate, 0.8), rf"\color{{gradient}}{escape(node.gradient)}"))
    return _framed(panel.width * CELL, panel.height * ROW, parts)
