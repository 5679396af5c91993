"""A study's data: pairs and targets, with the ids of their items, raters and groups."""

import pandas as pd

from symss_opt._errors import warn
from symss_opt.data.formats.table import FileForm
from symss_opt.data.ids import check_one_pair_each, read_ids, text_ids
from symss_opt.data.layout.columns import Columns
from symss_opt.data.layout.id_columns import NONE, IdColumns
from symss_opt.data.pair_file import Source
from symss_opt.data.reading import load_dataset
from symss_opt.data.text import Pair


def read_ratings(
    source: Source,
    *,
    rater: str | None = None,
    item: str | None = None,
    group: str | None = None,
    columns: Columns | None = None,
    task: str | None = None,
    skip_incomplete: bool = False,
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: bool | None = None,
    quotes: bool | None = None,
) -> pd.DataFrame:
    """Read a file with a row for each rating, or with a column for each rater.

    Parameters
    ----------
    source : str or path
        As for `read_pairs`.
    rater, item : str, optional
        The columns with those ids, by name or number; ``"none"`` for no such column. By default
        they are found by names such as ``participant`` and ``item``. For a column of ratings from
        each rater, list those columns: ``"Ann,Bo,Cy"`` or ``"Ann..Cy"``.
    group : str, optional
        A column that tells groups apart.
    columns, task, skip_incomplete, encoding, sheet, header, quotes
        As for `read_pairs`.

    Returns
    -------
    DataFrame
        A row for each rating: ``sentence1``, ``sentence2`` and ``target``; and ``rater``, ``item``
        and ``group``, as text, where the file has them.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("wide.csv").write_text("text_a,text_b,rater1,rater2\\nIt rains.,It pours.,6,7\\n")
    >>> read_ratings("wide.csv")
       sentence1  sentence2  target   rater
    0  It rains.  It pours.       6  rater1
    1  It rains.  It pours.       7  rater2
    """  # noqa: D301
    asked = IdColumns(rater, item, group)
    form = FileForm(encoding=encoding, sheet=sheet, header=header, quotes=quotes)
    found = load_dataset(
        source, columns=columns, task=task, skip_incomplete=skip_incomplete, ids=asked, **form
    )
    if found.y is None:
        raise ValueError(found.no_target or f"{found.name} has no ratings; name them in columns=.")
    ids = usable_ids(found.name, found.pairs, found.ids, asked).reset_index(drop=True)
    return pd.DataFrame(found.pairs, columns=["sentence1", "sentence2"]).assign(
        target=found.y, **ids
    )


def usable_ids(name: str, pairs: list[Pair], ids: pd.DataFrame, asked: IdColumns) -> pd.DataFrame:
    """Check the id columns. A faulty one is refused if it was named, and else passed over."""
    if "group" in ids:
        # "Control" and "control" are one group, spelled as it first appears.
        keys = ids["group"].str.casefold().str.split().str.join(" ").to_numpy()
        ids = ids.assign(group=ids["group"].groupby(keys).transform("first").array)
    for kind, choice in asked._asdict().items():
        try:
            if kind == "score":
                continue
            if kind in ids and choice != NONE:
                _check(kind, ids[kind], pairs, is_guess=choice is None)
                continue
        except ValueError as error:
            if choice is not None:
                raise ValueError(f"{name}: {error}") from error
            warn(f"{name}: {error} For now, the column of {kind}s is not used.")
        ids = ids.drop(columns=kind, errors="ignore")
    return ids


def _check(kind: str, column: pd.Series, pairs: list[Pair], *, is_guess: bool) -> None:
    ids = read_ids(column, kind, len(pairs), is_whole=kind != "set")
    if kind == "item":
        texts = text_ids(pairs)
        check_one_pair_each(ids, column, texts)
        if is_guess and len(ids.keys) >= 2 * len(texts.keys):
            raise ValueError(
                f"{len(ids.keys):,} item ids stand for only {len(texts.keys):,} different pairs, "
                "so they seem to number the rows."
            )
