"""A computational graph as SVG. Each part carries its nodes' names, so that a page can light it up."""

from collections.abc import Iterator
from html import escape

from bptutor.render.layout.circuit import Gate, Link, Panel, shortened

CELL, ROW = 7.6, 19  # pixels for a character of the layout's grid, at the picture's type size
EDGE = 4
GATE_HEIGHT = 26
RISE = 15  # of a value above its wire: less than a row, so that it is nearer its own wire than the next


def _x(cells: float) -> float:
    return round(EDGE + cells * CELL, 1)


def _y(gate: Gate) -> float:
    return EDGE + (gate.y + 0.5) * ROW


def panel_size(panel: Panel) -> tuple[float, float]:
    return _x(panel.width) + EDGE, panel.height * ROW + 2 * EDGE


def panel_svg(panel: Panel, description: str) -> Iterator[str]:
    width, height = panel_size(panel)
    made = " ".join(gate.node.name for gate in panel.gates if gate.node.operands)
    yield (
        f'<svg viewBox="0 0 {width} {height}" width="{width}" role="img" aria-label="{escape(description)}" '
        f'data-makes="{escape(made)}">'
    )
    yield from map(_wire, panel.links)
    yield from map(_gate, panel.gates)
    yield "</svg>"


def _wire(link: Link) -> str:
    """Level past the gates between, and then curving into its own."""
    turn, tip, start, end = _x(link.turn - 0.5), _x(link.sink.x), _y(link.source), _y(link.sink)
    head = tip - 6
    middle = round((turn + head) / 2, 1)
    route = f"M{_x(link.source.wire)} {start}H{turn}C{middle} {start} {middle} {end} {head} {end}"
    fork = f'<circle cx="{turn}" cy="{start}" r="2.5"/>' if link.forks else ""
    units = escape(f"{link.source.node.name} {link.sink.node.name}")
    return (
        f'<g class="wire" data-units="{units}"><path d="{route}"/>'
        f'<polygon points="{head},{end - 3.5} {tip},{end} {head},{end + 3.5}"/>{fork}</g>'
    )


def _gate(gate: Gate) -> str:
    node, y, middle = gate.node, _y(gate), _x((gate.wire + gate.end) / 2)

    def text(x: float, rise: float, words: str, kind: str) -> str:
        return f'<text x="{x}" y="{y - rise}" class="{kind}">{escape(words)}</text>' if words else ""

    def pill(x: float, width: float, height: float, kind: str) -> str:
        corner = f'x="{x - width / 2:.1f}" y="{y - height / 2}"'
        return f'<rect class="{kind}" {corner} width="{width:.1f}" height="{height}" rx="{height / 2}"/>'

    name = shortened(node.name)
    parts = [f'<path class="stub" d="M{_x(gate.wire)} {y}H{_x(gate.end)}"/>']
    if node.operator:
        centre, width = _x((gate.x + gate.wire) / 2), max((gate.wire - gate.x) * CELL, GATE_HEIGHT)
        parts += [pill(centre, width, GATE_HEIGHT, "gate"), text(centre, 0, shortened(node.operator), "operator")]
    parts += [
        pill(middle, (len(name) + 1.2) * CELL, RISE + 1, "tag"),
        text(middle, 0, name, "label"),
        text(middle, RISE, node.value, "value"),
        text(middle, -RISE, node.gradient, "gradient"),
    ]
    return f'<g class="unit" data-units="{escape(node.name)}">{"".join(parts)}</g>'
