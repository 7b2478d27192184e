"""The yardstick: a bare typer and rich script that prints 100 table rows."""

import typer
from rich.console import Console
from rich.table import Table


def main():
    table = Table("quantity", "working", "result")
    for n in range(100):
        table.add_row(f"x{n}", "0.1 × 0.2 + 0.3", f"{n / 7:.4f}")
    Console().print(table)


typer.run(main)
