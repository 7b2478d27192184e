"""A matrix in LaTeX, for GitHub's renderer and a TeX engine alike."""

import re

from bptutor.document.blocks import Grid
from bptutor.engine.formula import Symbol
from bptutor.render.tex import TeX


def matrix(grid: Grid, tex: TeX) -> str:
    def written(text: str) -> str:
        if number := re.fullmatch(r"([-−]?)([\d.]+)(?:e(-?\d+))?", text):
            sign, digits, power = number.groups()
            return ("-" if sign else "") + digits + (rf"{{\times}}10^{{{power}}}" if power else "")
        return tex.write(Symbol(text))

    def cell(y: int, x: int) -> str:
        text = written(grid.cells[y][x]) or r"\underline{\hspace{3em}}"
        return rf"\boxed{{{text}}}" if (y, x) in grid.marked else text

    columns = len(grid.cells[0])
    rows = r" \\ ".join("{}" + " & ".join(cell(y, x) for x in range(columns)) for y in range(len(grid.cells)))
    label = f"{written(grid.label)} = " if grid.label else ""
    shape = f"_{{{written(grid.shape)}}}" if grid.shape else ""
    return rf"{label}\left[\begin{{array}}{{{'r' * columns}}} {rows} \end{{array}}\right]{shape}"
