"""Which format a file has."""

import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path

from symss_opt.data.formats.content import ZIP_MARK, decode, size_limit, unpack
from symss_opt.data.formats.delimited import has_columns, is_plainly_a_table, read_delimited
from symss_opt.data.formats.parquet import read_parquet
from symss_opt.data.formats.records import read_json, starts_as_json
from symss_opt.data.formats.table import FORMATS, FileForm, Row, Table
from symss_opt.data.formats.workbook import read_workbook

_TAR_MARK = slice(257, 262)


def open_tables(
    path: Path | None, form: FileForm, *, of_texts: bool = False, column_asked: bool = False
) -> list[Table]:
    """Open a file, or standard input for None. Only a workbook has several tables.

    A file ``of_texts`` may have a single column, and its separators may then be punctuation.
    """
    content = sys.stdin.buffer.read() if path is None else path.read_bytes()
    limit = size_limit(content)
    content, name = unpack(content, path.name if path else "", limit)
    if content.startswith(b"PAR1"):
        return [read_parquet(content, limit)]
    if content.startswith(ZIP_MARK):
        return read_workbook(content, form.get("sheet"), limit)
    lines, doubt = decode(content, form.get("encoding"))
    start, suffix = "".join(islice(lines(), 20)), Path(name).suffix.lower()
    if start.count("\0") > len(start) / 10 or content[_TAR_MARK] == b"ustar":
        raise ValueError(
            f"this is not a text file. Unpack it, or save it as {FORMATS}. For UTF-16 with no "
            "byte-order mark, give --encoding utf-16-le (encoding= in Python)."
        )
    is_csv = suffix in (".csv", ".tsv", ".psv")
    if starts_as_json(start) or suffix in (".json", ".jsonl"):
        table = read_json(lines, of_texts)
    elif not of_texts or (
        has_columns(lines)
        if is_csv or column_asked
        else is_plainly_a_table(lines, form.get("header"))
    ):
        table = read_delimited(lines, form.get("quotes"))
    elif is_csv:
        table = read_delimited(lines, form.get("quotes"), one_column=True)
    else:
        table = Table(
            lambda: (Row(n, [t.rstrip("\n")]) for n, t in enumerate(lines(), 1)), is_list=True
        )
    return [replace(table, doubt=doubt)]
