"""A file with one column of texts, and any other columns beside it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean
from typing import TYPE_CHECKING

from symss_opt._errors import warn
from symss_opt.data.delimited import Row
from symss_opt.data.names import TEXT_NAMES, distinct_names, name_key, names_a_text
from symss_opt.data.pair_file import Source, find_source, listed_rows
from symss_opt.data.table_column import Column, look_up
from symss_opt.data.tables import Table, open_table
from symss_opt.data.targets import is_numeric
from symss_opt.data.text import MAX_TEXT_LENGTH, excess_length
from symss_opt.data.writing import with_columns

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

_SAMPLE_ROWS, _TITLE_ROWS = 200, 30
_SHORT_NAME = re.compile(r"#|[^\W\d][^\d.,?!]*")
_HOW_TO_CHOOSE = "Choose one with --column (column= in Python), by name or number from 1."


@dataclass(frozen=True)
class TextFile:
    """What `read_texts` found.

    Attributes
    ----------
    table : DataFrame
        Every row and column as text, by the number of its line or row in the file.
    texts : Series
        The texts without spaces at their ends, by the same numbers. Rows whose text is empty or
        too long are left out here.
    description : str
        The source, its number of rows and the column that is used.
    typed : DataFrame
        ``table`` with the types that JSON, Parquet or a workbook gave its cells. A JSON null is
        None there, and an absent key is ``pandas.NA``.
    also : DataFrame
        The columns that were named with ``also``, as text, for the rows of ``texts``.
    """

    table: pd.DataFrame
    texts: pd.Series
    description: str
    typed: pd.DataFrame
    also: pd.DataFrame

    def with_groups(self, groups: Sequence[int] | np.ndarray) -> pd.DataFrame:
        """Give every row as it was read, with its ``group`` and whether it is the one ``kept``.

        Parameters
        ----------
        groups : array-like of shape (n_texts,)
            What `TextIndex.groups` gave for ``texts``.

        Returns
        -------
        DataFrame
            Groups are numbered from 1, and ``kept`` is 1 for the first row of each. A row that was
            not compared is a group by itself.
        """
        import pandas as pd

        found = pd.Series(groups, self.texts.index, float).reindex(self.table.index)
        numbers = pd.Series(found.fillna(-found.index.to_series()).factorize()[0] + 1, found.index)
        return with_columns(self.typed, {"group": numbers, "kept": 1 - numbers.duplicated()})


def read_texts(
    source: Source,
    *,
    column: str | int | None = None,
    also: str | int | Sequence[str | int] = (),
    header: bool | None = None,
    encoding: str | None = None,
) -> TextFile:
    """Read a collection of texts: a table in any of our formats, or a list with a text a line.

    A warning names the rows whose text is empty or too long.

    Parameters
    ----------
    source : str or path
        A file, or ``"-"`` for standard input.
    column : str or int, optional
        The column of texts, by name or by number from 1. By default the only one that holds
        sentences, or the one with a name such as ``text`` or ``question``.
    also : str or int, or a list of them, optional
        Other columns that must be equal in duplicates: see `TextIndex.groups`.
    header : bool, optional
        Whether the first row names the columns. By default that is told from the rows.
    encoding : str, optional
        As for `read_pairs`.

    Returns
    -------
    TextFile
        Its ``texts``, and the whole ``table``.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("faq.csv").write_text("id,question\\n7,Where is my parcel?\\n")
    >>> read_texts("faq.csv").texts.to_dict()
    {2: 'Where is my parcel?'}
    """  # noqa: D301
    import pandas as pd

    name, path = find_source(source)
    try:
        table = open_table(path, encoding, may_be_list=True)
        for doubt in table.doubts:
            warn(f"{name}: {doubt}")
        names, rows = _header_and_body(table, column, header)
        width = max(len(names), *(_width(row.cells) for row in rows))
        cells = [(row.cells + [""] * width)[:width] for row in rows]
        columns = [
            Column(
                i, title.strip(), list(filter(None, (r[i].strip() for r in cells[:_SAMPLE_ROWS])))
            )
            for i, title in enumerate((names + [""] * width)[:width])
        ]
        wanted = [also] if isinstance(also, str | int) else also
        equal = list(dict.fromkeys(look_up(choice, columns) for choice in wanted))
        others = [c for c in columns if c.position not in equal] or columns
        chosen = columns[_choose(others) if column is None else look_up(column, columns)]
        if chosen.position in equal:
            raise ValueError(f"{chosen} holds the texts. Name another column with --also (also=).")
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error
    titles = distinct_names([c.name for c in columns], {chosen.position: "text"})
    frame = pd.DataFrame(cells, pd.Index([row.number for row in rows], name=table.unit), titles)
    texts = frame.iloc[:, chosen.position].str.strip()
    faults = {
        "no text": texts == "",
        f"a text of over {MAX_TEXT_LENGTH:,} characters": texts.map(excess_length) != "",
    }
    found = [
        f"{k} on {listed_rows(table.unit, [*texts.index[v]])}" for k, v in faults.items() if v.any()
    ]
    hint = table.why_empty if faults["no text"].all() else ""
    if found:
        warn(f"{name}: {'; '.join(found)}. These rows are not compared.{hint}")
    is_spilt = [bool(names) and _width(row.cells) > len(names) for row in rows]
    if spilt := list(texts.index[is_spilt]):
        warn(
            f"{name}: more cells than names on {listed_rows(table.unit, spilt)}. "
            "If a text has a separator outside quotes, only its first part is compared."
        )
    source_name = f"{name} ({table.remark})" if table.remark else name
    where = f"texts from {chosen}" if names or width > 1 else "no header"
    description = f"{source_name}: {len(rows):,} row{'s' * (len(rows) > 1)}; {where}"
    texts = texts[~pd.concat(faults, axis=1).any(axis=1)]
    typed = frame
    if table.typed:
        # A key or a field keeps the spaces in its name.
        keys = distinct_names([*(table.names or []), *titles[len(table.names or []) :]], {})
        typed = table.typed().reindex(frame.index, columns=range(width)).set_axis(keys, axis=1)
    return TextFile(frame, texts, description, typed, frame.iloc[:, equal].loc[texts.index])


def _width(cells: list[str]) -> int:
    """Count the cells, but for empty ones at the end."""
    return max((i + 1 for i, cell in enumerate(cells) if cell.strip()), default=0)


def _header_and_body(
    table: Table, column: str | int | None, header: bool | None
) -> tuple[list[str], list[Row]]:
    rows = list(table.read())
    # An empty line is no row, but a record with empty fields is one.
    filled = [i for i, row in enumerate(rows) if table.names or _width(row.cells)]
    rows = rows[filled[0] : filled[-1] + 1] if filled else []
    names = table.names or []
    if rows and not names and header is not False:
        at = _header_row(rows, column, table.is_list)
        if at is not None or header:
            at = at or 0
            names, rows = rows[at].cells[: _width(rows[at].cells)], rows[at + 1 :]
        elif not table.is_list and _looks_like_a_name(rows):
            warn(
                f"The first row, {rows[0].cells[0]!r}, is read as a text. If it names the column, "
                "give --header (header=True in Python)."
            )
    if not rows:
        raise ValueError("there are no texts in it.")
    return names, rows


def _header_row(rows: list[Row], column: str | int | None, is_list: bool) -> int | None:
    """Find the header, which titles may precede. In doubt there is none, so that no row is lost."""
    top = [[cell.strip() for cell in row.cells if cell.strip()] for row in rows[:_TITLE_ROWS]]
    widths = [_width(row.cells) for row in rows[:_TITLE_ROWS]]
    width = max(widths)
    wide = [i for i, own in enumerate(widths) if own >= min(width, 2)]
    if column is not None and not str(column).strip().isdecimal():
        for at in wide:
            if name_key(str(column)) in map(name_key, top[at]):
                return at
    if is_list:
        return None
    # A title with two cells may come first. Beside a sentence, "question" is a row's category.
    for at in wide[: 2 if width > 1 else 1]:
        has_name = any(names_a_text(cell.rpartition("_")[2]) for cell in top[at])
        is_plain = all(len(cell.split()) < 4 and cell[-1] not in ".?!" for cell in top[at])
        if has_name and is_plain and not is_numeric(top[at][:1]):
            return at
    at = wide[0]
    below = [row.cells for row in rows[at + 1 : at + _SAMPLE_ROWS] if _width(row.cells)]
    is_above_numbers = any(
        cell.strip() and not is_numeric([cell]) and is_numeric([r[i] for r in below if i < len(r)])
        for i, cell in enumerate(rows[at].cells if below else ())
    )
    return at if is_above_numbers or (width > 1 and _looks_like_a_name(rows[at:])) else None


def _looks_like_a_name(rows: list[Row]) -> bool:
    """Say whether the first row has only short words, with sentences below them."""
    cells = [cell.strip() for cell in rows[0].cells if cell.strip()]
    below = [max(len(cell.split()) for cell in row.cells or [""]) for row in rows[1:_SAMPLE_ROWS]]
    are_short = all(_SHORT_NAME.fullmatch(cell) and len(cell.split()) < 3 for cell in cells)
    return are_short and mean(below or [0]) >= 3


def _choose(columns: list[Column]) -> int:
    for name in TEXT_NAMES:
        if named := [c for c in columns if name_key(c.name) in (name, f"{name}s")]:
            return named[0].position
    words = [c for c in columns if c.cells and not is_numeric(c.cells) and not c.is_id]
    texts = [c for c in words if c.n_words >= 2 and not c.is_label] or words
    if len(columns) == 1 or len(texts) == 1:
        return (texts or columns)[0].position
    listed = ", ".join(map(str, (texts or columns)[:8]))
    fault = "several columns could hold the texts" if texts else "no column holds texts"
    raise ValueError(f"{fault}: {listed}. {_HOW_TO_CHOOSE}")
