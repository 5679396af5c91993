"""A file with one column of texts, and any other columns beside it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from symss_opt._errors import warn
from symss_opt.data.formats.opening import open_tables
from symss_opt.data.formats.table import FileForm, Row, filled_width
from symss_opt.data.layout.body import Body, body_of, choose_sheet, has_names
from symss_opt.data.layout.table_column import Column, columns_of, look_up
from symss_opt.data.layout.targets import is_numeric
from symss_opt.data.names import TEXT_NAMES, distinct_names, is_sentence, name_key
from symss_opt.data.pair_file import Source, find_source, listed_rows
from symss_opt.data.text import MAX_TEXT_LENGTH, excess_length
from symss_opt.data.writing import with_columns

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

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
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: bool | None = None,
    quotes: bool | None = None,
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
    encoding, sheet, header, quotes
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
    wanted = [also] if isinstance(also, str | int) else list(also)
    try:
        form = FileForm(encoding=encoding, sheet=sheet, header=header, quotes=quotes)
        body = _find_texts(name, path, wanted if column is None else [column, *wanted], form)
        table, names, rows = body.table, body.names[: filled_width(body.names)], _rows(body)
        width = max(len(table.names or names), *(filled_width(row.cells) for row in rows))
        cells = [(row.cells + [""] * width)[:width] for row in rows]
        columns = columns_of((names + [""] * width)[:width], body.sample)
        equal = list(dict.fromkeys(look_up(choice, columns) for choice in wanted))
        others = [c for c in columns if c.position not in equal] or columns
        chosen = columns[_choose(others) if column is None else look_up(column, columns)]
        if chosen.position in equal:
            raise ValueError(f"{chosen} holds the texts. Name another column with --also (also=).")
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error
    titles = distinct_names([c.name for c in columns], {chosen.position: "text"})
    frame = pd.DataFrame(cells, pd.Index([row.number for row in rows], name=table.row_noun), titles)
    texts = frame.iloc[:, chosen.position].str.strip()
    faults = {
        "no text": texts == "",
        f"a text of over {MAX_TEXT_LENGTH:,} characters": texts.map(excess_length) != "",
    }
    found = [
        f"{k} on {listed_rows(table.row_noun, [*texts.index[v]])}"
        for k, v in faults.items()
        if v.any()
    ]
    hint = table.why_empty if faults["no text"].all() else ""
    if found:
        warn(f"{name}: {'; '.join(found)}. These rows are not compared.{hint}")
    where = f"texts from {chosen}" if names or width > 1 else "no header"
    if table.is_list and not names:
        where = "one text a line"
    description = f"{body.label(name)}: {len(rows):,} row{'s' * (len(rows) > 1)}; {where}"
    texts = texts[~pd.concat(faults, axis=1).any(axis=1)]
    typed = frame
    if table.typed:
        # A key or a field keeps the spaces in its name.
        keys = distinct_names([*(table.names or []), *titles[len(table.names or []) :]], {})
        typed = table.typed().reindex(frame.index, columns=range(width)).set_axis(keys, axis=1)
    return TextFile(frame, texts, description, typed, frame.iloc[:, equal].loc[texts.index])


def _find_texts(name: str, path: Path | None, asked: list[str | int], form: FileForm) -> Body:
    def has_texts(names: list[str]) -> bool:
        return has_names(asked, names) or any(_rank(name) < len(TEXT_NAMES) for name in names)

    tables = open_tables(path, form, of_texts=True, column_asked=bool(asked))
    bodies = [body_of(table, partial(has_names, asked), form) for table in tables]
    body = choose_sheet(bodies, has_texts, name)
    if body.doubt:
        raise ValueError(body.doubt)
    if not (body.names or body.table.is_list) and form["header"] is None and _may_be_name(body):
        warn(
            f"The first row, {''.join(body.sample[0].cells)!r}, is read as a text. If it names the "
            "column, give --header (header=True in Python)."
        )
    return body


def _may_be_name(body: Body) -> bool:
    """Say whether one column starts with a word or two, and goes on with sentences."""
    names = body.sample[0].cells if body.sample else []
    columns = [column for column in columns_of(names, body.sample[1:]) if column.cells]
    if len(columns) != 1:
        return False
    [column] = columns
    is_short = 0 < len(column.name.split()) < 3
    return is_short and not is_sentence(column.name) and column.holds_sentences


def _rows(body: Body) -> list[Row]:
    """List the rows, with the empty ones among them. A record with empty fields is a row too."""
    rows = [row for row in body.table.read() if row.number > body.header_number]
    while rows and not body.table.names and not filled_width(rows[-1].cells):
        rows.pop()
    if not rows:
        raise ValueError("there are no texts in it.")
    if not (body.table.names or body.names):
        rows = [row for row in rows if row.number >= body.sample[0].number]
    if ragged := [row.number for row in rows if body.is_ragged(row.cells)]:
        raise ValueError(
            f"there is a cell too many on {listed_rows(body.table.row_noun, ragged)}, where the "
            f"table has {body.width}. Put a text that has a separator in quotes, or give every "
            "column a name in the header. For one text a line, end the file's name in .txt."
        )
    return rows


def _rank(name: str) -> int:
    """Place a name among those of texts; any other comes last."""
    key = name_key(name).removesuffix("s")
    return TEXT_NAMES.index(key) if key in TEXT_NAMES else len(TEXT_NAMES)


def _choose(columns: list[Column]) -> int:
    words = [c for c in columns if c.cells and not is_numeric(c.cells) and not c.is_id]
    varied = [c for c in columns if c.holds_sentences and 2 * c.n_distinct > len(c.cells)]
    has_words = any(not column.holds_values for column in words)
    for column in sorted(columns, key=lambda column: _rank(column.name)):
        # A survey's column "question" may hold "Q1", a topic, or its wording in every row.
        if _rank(column.name) == len(TEXT_NAMES) or (has_words and column.holds_values):
            continue
        rivals = [c for c in varied if c is not column]
        most = min(3, len(column.cells) / 3) if column.holds_sentences else len(column.cells) / 2
        if rivals and _rank(column.name) and 0 < column.n_distinct <= most:
            raise ValueError(
                f"{column} repeats a few values, so {rivals[0]} could hold the texts. "
                f"{_HOW_TO_CHOOSE}"
            )
        return column.position
    texts = [c for c in words if c.n_words >= 2 and not (c.is_label or c.holds_values)] or words
    if len(columns) == 1 or len(texts) == 1:
        return (texts or columns)[0].position
    listed = ", ".join(map(str, (texts or columns)[:8]))
    fault = "several columns could hold the texts" if texts else "no column holds texts"
    raise ValueError(f"{fault}: {listed}. {_HOW_TO_CHOOSE}")
