"""The network as SVG. Each part carries its units, so that a page can light it up."""

from collections.abc import Iterator
from html import escape

from bptutor.document.blocks import Picture
from bptutor.render.layout.network import RADIUS, diagram


def network_svg(picture: Picture, description: str) -> Iterator[str]:
    d = diagram(picture)

    def text(at: tuple[float, float], words: str, kind: str = "") -> str:
        return f'<text x="{at[0]}" y="{at[1]}" class="{kind}">{escape(words)}</text>'

    yield f'<svg viewBox="0 0 {d.width} {d.height}" width="{d.width}" role="img" aria-label="{escape(description)}">'
    for wire in d.wires:
        yield '<path class="wire" data-units="{} {}" d="M{} {}L{} {}"/>'.format(*wire.units, *wire.start, *wire.end)
    for wire in d.wires:  # after all the wires, so that none crosses a label
        kind = "weight" if wire.has_room else "weight crowded"
        yield f'<g class="{kind}" data-units="{" ".join(wire.units)}">{text(wire.label_at, wire.label)}</g>'
    for unit, (x, y) in d.units.items():
        bias = text((x, y + RADIUS + 10), f"b = {picture.weights[unit,]}", "bias") if (unit,) in picture.weights else ""
        yield f'<g class="unit" data-units="{unit}"><circle cx="{x}" cy="{y}" r="{RADIUS}"/>'
        yield f"{text((x, y), picture.labels[unit])}{bias}</g>"
    yield from (text(at, "⋮") for at in d.gaps)
    yield from (text(at, caption, "caption") for caption, at in d.captions)
    yield "</svg>"
