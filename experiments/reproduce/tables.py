"""A table of results, on the terminal and as Markdown and CSV files."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple

import pandas as pd
from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from tabulate import tabulate

from symss_opt._files import write_text
from symss_opt.data import write_table


class Table(NamedTuple):
    """Results under a title; ``name`` is the stem of their CSV file."""

    name: str
    title: str
    frame: pd.DataFrame
    note: str
    decimals: int = 2

    def cells(self) -> list[list[str]]:
        """Format the rows, with a dash where there is no figure."""
        return [
            [self._cell(column, value) for column, value in row.items()]
            for row in self.frame.to_dict("records")
        ]

    def _cell(self, column: str, value: object) -> str:
        if pd.isna(value):
            return "–"
        if not isinstance(value, float):
            return str(value)
        if column.startswith("p ("):
            return "<0.001" if value < 0.001 else f"{value:.3f}"
        return f"{value:g}" if column == "PF" else f"{value:.{self.decimals}f}"


def show(table: Table, console: Console) -> None:
    """Print a table."""
    grid = RichTable(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for column, values in table.frame.items():
        side = "right" if pd.api.types.is_numeric_dtype(values) else "left"
        grid.add_column("\n".join(wrap(column, 10)), justify=side, overflow="fold")
    for row in table.cells():
        grid.add_row(*row)
    console.print(table.title, style="bold")
    console.print(grid)
    console.print(table.note, "\n", style="dim")


def save(tables: Sequence[Table], preamble: str, folder: Path) -> Path:
    """Write a CSV file for each table and one Markdown page for all; return the page."""
    sections = [f"# Replication of Serrano et al. (2015)\n\n{preamble}"]
    for table in tables:
        write_table(table.frame, folder / f"{table.name}.csv")
        body = tabulate(table.cells(), list(table.frame), "github", disable_numparse=True)
        sections.append(f"## {table.title}\n\n{body}\n\n{table.note}")
    page = folder / "tables.md"
    write_text(page, "\n\n".join(sections) + "\n")
    return page
