"""Tables for spreadsheets, in which no text can turn into a formula."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from symss_opt._files import whole_file

if TYPE_CHECKING:
    import pandas as pd

_FORMULA = re.compile(r"\t|\s*[=+\-@]")
_NUMBER = re.compile(r"\s*[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?\s*")


def _as_text(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    # `csv` leaves a lone carriage return unquoted, where it would start a new row.
    cell = re.sub(r"\r(?!\n)", "\n", cell)
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def csv_text(table: pd.DataFrame, *, header: bool = True, separator: str = ",") -> str:
    """Format a table as CSV, with an apostrophe before any text that could pass for a formula."""
    safe = table.map(_as_text).rename(columns=_as_text)
    return safe.to_csv(index=False, header=header, sep=separator, lineterminator="\n")


def write_table(table: pd.DataFrame, path: str | os.PathLike[str]) -> None:
    """Write a table, whole or not at all: as xlsx, Parquet, JSON Lines or TSV by suffix, or CSV."""
    suffix = Path(path).suffix.lower()
    with whole_file(path) as partial:
        if suffix == ".xlsx":
            _write_workbook(table, partial)
        elif suffix == ".parquet":
            table.to_parquet(partial, index=False)
        elif suffix == ".jsonl":
            table.to_json(partial, orient="records", lines=True, force_ascii=False)
        else:
            text = csv_text(table, separator="\t" if suffix == ".tsv" else ",")
            partial.write_text(text, encoding="utf-8", newline="")


def _write_workbook(table: pd.DataFrame, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()

    def as_cell(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        # The format has no way to store control characters.
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
        cell.data_type = "s"
        return cell

    records = table.astype(object).where(table.notna(), None).itertuples(index=False)
    for record in (table.columns, *records):
        sheet.append([as_cell(value) for value in record])
    book.save(path)
