"""Tables for spreadsheets, in which no text can turn into a formula."""

from __future__ import annotations

import json
import math
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from symss_opt._errors import warn
from symss_opt._files import whole_file
from symss_opt.data.cells import JsonFloat, cell_json, cell_text

if TYPE_CHECKING:
    import pandas as pd

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_SUFFIXES = (*_SEPARATORS, ".jsonl", ".xlsx", ".parquet")
_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CHARACTERS = 1_048_576, 16_384, 32_767
#: Excel rounds a number to so many digits.
_EXCEL_DIGITS = 15
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
#: Excel would read a text such as _x0041_ as the letter A.
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
#: Half an emoji has no UTF-8, terminals obey control codes, and some readers end a line at U+2028.
_NOT_IN_A_LINE = re.compile("[\x80-\x9f\u2028\u2029\ud800-\udfff]")
_NOT_ASCII = re.compile("[^ -~]+")
_FORMULA = re.compile(r"\t|\s*[=+\-@]")
_NUMBER = re.compile(r"\s*[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?\s*")


def _as_text(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    # `csv` leaves a lone carriage return unquoted, where it would start a new row.
    cell = re.sub(r"\r(?!\n)", "\n", cell)
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def _values(column: pd.Series) -> list[Any]:
    """List a column as plain Python values, with None for the missing."""
    import pandas as pd

    return [None if value is pd.NA or value is pd.NaT else value for value in column.tolist()]


def _written(value: Any) -> str:
    return value.digits if isinstance(value, JsonFloat) else cell_text(value)


def csv_text(table: pd.DataFrame, *, header: bool = True, separator: str = ",") -> str:
    """Format a table as CSV, with an apostrophe before any text that could pass for a formula."""
    import pandas as pd

    cells = [[_as_text(_written(value)) for value in _values(c)] for _, c in table.items()]
    safe = pd.DataFrame(zip(*cells, strict=True), columns=table.columns).rename(columns=_as_text)
    return safe.to_csv(index=False, header=header, sep=separator, lineterminator="\n")


def csv_parts(tables: Iterable[pd.DataFrame], separator: str = ",") -> Iterator[str]:
    """Format tables as the parts of one CSV text."""
    for number, table in enumerate(tables):
        yield csv_text(table, header=number == 0, separator=separator)


def json_parts(tables: Iterable[pd.DataFrame]) -> Iterator[str]:
    """Format tables as the parts of one JSON array in ASCII, with a line for each row."""
    for number, table in enumerate(tables):
        yield (",\n" if number else "[\n") + ",\n".join(_json_rows(table, _NOT_ASCII))
    yield "\n]\n"


def _json_rows(table: pd.DataFrame, escaped: re.Pattern[str]) -> Iterator[str]:
    import pandas as pd

    # Among Python's objects, NA marks a key that the row did not have.
    columns = [c.tolist() if c.dtype == object else _values(c) for _, c in table.items()]
    for record in zip(*columns, strict=True):
        row = zip(table.columns, record, strict=True)
        text = cell_json({name: value for name, value in row if value is not pd.NA})
        yield escaped.sub(lambda found: json.dumps(found[0])[1:-1], text)


def plain(table: pd.DataFrame) -> pd.DataFrame:
    """Put None where a table has NaN, as JSON needs."""
    return table.astype(object).where(table.notna(), None)


def with_columns(table: pd.DataFrame, added: dict[str, Any]) -> pd.DataFrame:
    """Add columns to a user's table, and keep those that had their names under others."""
    for name in filter(table.columns.__contains__, added):
        kept = name
        while kept in table.columns:
            kept += "_input"
        warn(f"The input's column {name!r} is kept as {kept!r}.")
        table = table.rename(columns={name: kept})
    return table.assign(**added)


def check_output(path: str | os.PathLike[str], n_rows: int = 0, n_columns: int = 0) -> None:
    """Refuse a name that tells no format, or a table that its format cannot hold."""
    suffix = Path(path).suffix.lower()
    if suffix not in _SUFFIXES:
        known = ", ".join(_SUFFIXES)
        raise ValueError(f"Cannot tell a format from the name {path}. End it in one of: {known}.")
    if suffix == ".xlsx" and (n_rows >= _EXCEL_ROWS or n_columns > _EXCEL_COLUMNS):
        raise ValueError(
            f"{path} would have {n_rows + 1:,} rows and {n_columns:,} columns, but Excel holds "
            f"{_EXCEL_ROWS:,} and {_EXCEL_COLUMNS:,} at most. Write .csv or .parquet instead."
        )


def write_table(table: pd.DataFrame, path: str | os.PathLike[str]) -> None:
    """Write a table, whole or not at all, with no text that a spreadsheet would run as a formula.

    Cells keep their types as far as the format has them, and otherwise become text.

    Parameters
    ----------
    table : DataFrame
        Its index is not written.
    path : str or path
        It ends in ``.csv``, ``.tsv``, ``.jsonl``, ``.xlsx`` or ``.parquet``.

    Examples
    --------
    >>> import pandas as pd
    >>> write_table(pd.DataFrame({"id": [7], "tags": [["new"]]}), "rows.jsonl")
    >>> print(open("rows.jsonl").read().strip())
    {"id": 7, "tags": ["new"]}
    """
    write_tables([table], path)


def write_tables(tables: Iterable[pd.DataFrame], path: str | os.PathLike[str]) -> None:
    """Write tables as one file, whole or not at all, in the format that its suffix names."""
    import pandas as pd

    check_output(path)
    suffix = Path(path).suffix.lower()
    # Opened first, so that a place that cannot be written is found before the tables are made.
    with whole_file(path) as partial, partial.open("wb") as file:
        if suffix in _SEPARATORS:
            file.writelines(map(str.encode, csv_parts(tables, _SEPARATORS[suffix])))
        elif suffix == ".jsonl":
            for table in tables:
                file.writelines(f"{row}\n".encode() for row in _json_rows(table, _NOT_IN_A_LINE))
        elif suffix == ".parquet":
            file.write(_parquet(pd.concat(tables)))
        else:
            file.write(_workbook(pd.concat(tables), Path(path).name))


def _parquet(table: pd.DataFrame) -> bytes:
    import pandas as pd
    import pyarrow as pa
    import pyarrow.parquet as pq

    def as_bytes(arrow: pa.Table) -> bytes:
        pq.write_table(arrow, content := BytesIO())
        return content.getvalue()

    def of_one_type(values: list[Any]) -> pd.api.extensions.ExtensionArray:
        kinds = {float if type(v) in (int, JsonFloat) else type(v) for v in values if v is not None}
        # Left to mix types, Arrow would turn a number among dates into a date.
        if len(kinds) < 2:
            with suppress(pa.ArrowException, OverflowError, UnicodeError):
                as_bytes(pa.table({"trial": (array := pa.array(values, from_pandas=True))}))
                return pd.arrays.ArrowExtensionArray(array)
        return pd.array([None if v is None else _written(v) for v in values], "string")

    table = table.copy(deep=False)
    for name in table.columns[table.dtypes == "object"]:
        table[name] = of_one_type(_values(table[name]))
    arrow = pa.Table.from_pandas(table, preserve_index=False)
    # pandas cannot read the notes that it writes on Arrow's nested types.
    has_arrow = any(isinstance(kind, pd.ArrowDtype) for kind in table.dtypes)
    return as_bytes(arrow.replace_schema_metadata() if has_arrow else arrow)


def _for_excel(value: Any) -> Any:
    """Leave a value as it is if a workbook can hold it, and otherwise make it text."""
    if isinstance(value, float):
        return value if math.isfinite(value) else cell_text(value) or None
    if isinstance(value, int | Decimal):
        fits = Decimal(f"{Decimal(value):.{_EXCEL_DIGITS}g}") == value
        return value if fits else str(value)
    if isinstance(value, date | time | timedelta) and not getattr(value, "tzinfo", None):
        # A workbook gives a day as its midnight.
        return value.date() if isinstance(value, datetime) and value.time() == time() else value
    return None if value is None else cell_text(value)


def _workbook(table: pd.DataFrame, name: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    cut = []

    def as_cell(value: Any, row: int) -> Any:
        if not isinstance(value := _for_excel(value), str):
            return value
        text = _LIKE_AN_ESCAPE.sub("_x005F_", NOT_IN_XML.sub(" ", value))
        encoded = text.encode("utf-16-le")  # Excel counts an emoji as two.
        if len(encoded) > 2 * _EXCEL_CHARACTERS:
            text = encoded[: 2 * _EXCEL_CHARACTERS].decode("utf-16-le", "ignore")
            cut.append(row)
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"
        return cell

    records = zip(*(_values(column) for _, column in table.items()), strict=True)
    try:
        for row, record in enumerate(chain([table.columns], records), 1):
            sheet.append([as_cell(value, row) for value in record])
    except OSError:
        # Left open, openpyxl's temporary file fails again at exit, with a traceback.
        with suppress(Exception):
            sheet.close()
        raise
    if cut:
        more = f" and {len(cut) - 1:,} more" if len(cut) > 1 else ""
        warn(
            f"In {name}, a cell in row {cut[0]}{more} had to be cut at Excel's limit of "
            f"{_EXCEL_CHARACTERS:,} characters. Write .csv or .parquet to keep all the text."
        )
    content = BytesIO()
    book.save(content)
    return content.getvalue()
