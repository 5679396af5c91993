"""Files of any supported format, as numbered rows of text cells."""

from __future__ import annotations

import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from symss_opt.data.cells import JsonFloat, cell_text
from symss_opt.data.content import Lines, decode, unpack
from symss_opt.data.delimited import Row, has_columns, one_column, split_lines
from symss_opt.data.names import names_a_pair, names_a_text
from symss_opt.data.text import well_formed

if TYPE_CHECKING:
    import pandas as pd

_FORMATS = "CSV, TSV, JSON Lines, xlsx or Parquet"
_TAR_MARK = slice(257, 262)
_DECODER = json.JSONDecoder(parse_float=JsonFloat, parse_constant=JsonFloat)
_JSON_START = re.compile(r'\s*(\{\s*"|\[\s*(\{|\[\s*"|"[^\n]*\]\s*\n))')


@dataclass(frozen=True)
class Table:
    """Rows that can be read any number of times, and the column names if the format has them."""

    read: Callable[[], Iterable[Row]]
    names: list[str] | None = None
    unit: str = "line"
    remark: str = ""
    #: What the user should be warned of.
    doubts: tuple[str, ...] = ()
    #: Why cells that look filled may be read as empty.
    why_empty: str = ""
    #: Whether it is a plain list, in which every line is a text as it stands.
    is_list: bool = False
    #: If the format has types: gives the cells with them, by the rows' numbers.
    typed: Callable[[], pd.DataFrame] | None = None

    def __iter__(self) -> Iterator[Row]:
        return (row for row in self.read() if any(cell.strip() for cell in row.cells))


def open_table(path: Path | None, encoding: str | None = None, may_be_list: bool = False) -> Table:
    """Open a file, or standard input for None, telling the format by the content.

    With ``may_be_list``, a text file that shows no columns has one.
    """
    content = sys.stdin.buffer.read() if path is None else path.read_bytes()
    content, name = unpack(content, path.name if path else "")
    if content.startswith(b"PAR1"):
        return _parquet(content)
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content, may_be_list)
    lines, complaint = decode(content, encoding)
    start = "".join(islice(lines(), 20))
    if not start:
        return Table(list)
    if start.count("\0") > len(start) / 10 or content[_TAR_MARK] == b"ustar":
        raise ValueError(
            f"this is not a text file. Unpack it, or save it as {_FORMATS}. For UTF-16 with no "
            "byte-order mark, give --encoding utf-16-le (encoding= in Python)."
        )
    is_json = _JSON_START.match(start + "\n") or name.lower().endswith((".json", ".jsonl"))
    if is_json:
        table = _json(lines, may_be_list)
    elif not may_be_list or has_columns(lines):
        table = Table(split_lines(lines))
    elif name.lower().endswith((".csv", ".tsv")):
        table = Table(one_column(lines))
    else:
        table = Table(
            lambda: (Row(n, [t.rstrip("\n")]) for n, t in enumerate(lines(), 1)), is_list=True
        )
    return replace(table, doubts=(complaint,) if complaint else ())


def _frame(records: dict[int, list[Any]]) -> pd.DataFrame:
    import pandas as pd

    width = max(map(len, records.values()))
    rows = [record + [None] * (width - len(record)) for record in records.values()]
    return pd.DataFrame(rows, index=list(records), dtype=object)


def _parquet(content: bytes) -> Table:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        table = pq.ParquetFile(pa.BufferReader(content)).read()
    except (pa.ArrowException, OSError) as error:
        raise ValueError("this Parquet file is damaged. Write it again.") from error

    def read() -> Iterator[Row]:
        batches = ([column.to_pylist() for column in batch] for batch in table.to_batches(5000))
        records = (record for columns in batches for record in zip(*columns, strict=True))
        for number, record in enumerate(records, 1):
            yield Row(number, [cell_text(value) for value in record])

    def as_series(column: pa.ChunkedArray) -> pd.Series:
        import pandas as pd

        try:
            column.take([0])
        except pa.ArrowNotImplementedError:  # Arrow cannot pick rows from its views of strings.
            return pd.Series(column.to_pylist(), dtype=object)
        return pd.Series(pd.arrays.ArrowExtensionArray(column))

    def typed() -> pd.DataFrame:
        import pandas as pd

        columns = pd.concat(map(as_series, table.columns), axis=1)
        return columns.set_axis(range(1, len(table) + 1))

    return Table(read, table.column_names, "row", typed=typed)


def _workbook(content: bytes, of_texts: bool) -> Table:
    from openpyxl import load_workbook

    try:
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
        values = {sheet.title: _sheet_values(sheet) for sheet in visible}
    except (BadZipFile, KeyError, OSError, ParseError) as error:
        raise ValueError(f"this is not a readable xlsx workbook. Save it as {_FORMATS}.") from error
    sheets = {
        title: [Row(number, list(map(cell_text, record))) for number, record in records.items()]
        for title, records in values.items()
    }
    is_header = (lambda cells: any(map(names_a_text, cells))) if of_texts else names_a_pair
    named = [title for title, rows in sheets.items() if any(is_header(r.cells) for r in rows[:30])]
    title = named[0] if named else max(sheets, key=lambda title: len(sheets[title]))
    # Any sheet could hold texts, where pairs are told by their header.
    rivals = [title for title, rows in sheets.items() if rows] if of_texts else named
    several = (
        f"several sheets hold {'rows' if of_texts else 'pairs'} ({', '.join(rivals)}); only "
        f"{title!r} is read. Save another as a file of its own to read it."
    )
    rows = sheets[title]
    return Table(
        lambda: rows,
        unit="row",
        remark=f"sheet {title!r}" if len(sheets) > 1 else "",
        doubts=(several,) if len(rivals) > 1 else (),
        why_empty=" Formulas have no values until the workbook is saved in a spreadsheet program.",
        typed=lambda: _frame(values[title]),
    )


def _sheet_values(sheet: Any) -> dict[int, list[Any]]:
    from openpyxl.utils.escape import unescape

    # Some writers record too small a size, which would cut rows off.
    sheet.reset_dimensions()
    return {
        number: [unescape(value) if isinstance(value, str) else value for value in record]
        for number, record in enumerate(sheet.iter_rows(values_only=True), 1)
        if any(value not in (None, "") for value in record)
    }


def _json(lines: Lines, may_be_list: bool) -> Table:
    start = "".join(islice(lines(), 20))
    is_array = bool(re.match(r"\s*\[\s*[\[{]", start))
    # One array of strings is a list of texts; several are rows.
    is_array |= (
        may_be_list
        and bool(re.match(r'\s*\[\s*"', start))
        and not re.search(r"\]\s*\n\s*\[", start)
    )

    def records() -> Iterator[tuple[int, Any]]:
        if is_array:
            return enumerate(_parse_json("".join(lines()), 1), 1)
        numbered = enumerate(lines(), 1)
        return ((n, _parse_json(line.rstrip(), n)) for n, line in numbered if line.strip())

    names = list({key: None for _, item in records() if isinstance(item, dict) for key in item})

    if names and all(_is_nested(item) for _, item in records()):
        raise ValueError("this JSON is nested. Write one flat object for each pair.")

    def values(absent: Any) -> Iterator[tuple[int, list[Any]]]:
        for number, item in records():
            if isinstance(item, dict):
                item = [item.get(name, absent) for name in names]
            yield number, item if type(item) is list else [item]

    def typed() -> pd.DataFrame:
        import pandas as pd

        return _frame(dict(values(pd.NA)))

    return Table(
        lambda: (Row(number, list(map(cell_text, record))) for number, record in values(None)),
        list(map(well_formed, names)) or None,
        "record" if is_array else "line",
        typed=typed,
    )


def _is_nested(item: Any) -> bool:
    return isinstance(item, dict) and all(isinstance(value, dict | list) for value in item.values())


def _parse_json(text: str, first_line: int) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"line {first_line + error.lineno - 1} is not valid JSON ({error.msg}). "
            "Write one complete object on each line."
        ) from error
