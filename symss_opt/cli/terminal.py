"""Results on standard output, as text and tables or as JSON."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from symss_opt._printable import printable, printable_lines
from symss_opt._progress import note


def json_text(document: Any) -> str:
    """Format strict JSON, in ASCII so that it survives any terminal's encoding."""
    return json.dumps(document, indent=2, allow_nan=False)


def show(text: str = "") -> None:
    """Print text that may hold names from a user's files."""
    click.echo(printable_lines(text))


def print_result(result: Any, as_json: bool) -> None:
    """Print an object that has a text form and a ``to_dict``."""
    show(json_text(result.to_dict()) if as_json else str(result))


def print_rows(tables: Iterable[Any], out: Path | None, as_json: bool) -> None:
    """Print the rows of DataFrames as CSV or JSON, or write them to a file."""
    from symss_opt.data.writing import csv_parts, json_parts, write_tables

    if out:
        write_tables(tables, out)
        note(f"Wrote {out}")
        return
    for text in json_parts(tables) if as_json else csv_parts(tables):
        # A file or a pipe gets the texts as they are, and all get UTF-8.
        click.echo((printable_lines(text) if sys.stdout.isatty() else text).encode(), nl=False)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], align: str) -> None:
    """Print a table, with ``<`` or ``>`` in ``align`` for each column. No cell is markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, side in zip(header, align, strict=True):
        table.add_column(
            printable(name), justify="left" if side == "<" else "right", overflow="fold"
        )
    for row in rows:
        table.add_row(*map(printable, row))
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        # A file or a pipe has no right margin at which to fold a figure.
        console.width = 1000
    console.print(table)
