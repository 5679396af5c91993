"""What a caller gives beside each text of an index: its label, and its other columns."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

import pandas as pd

from symss_opt.data.cells import cell_text
from symss_opt.data.writing import plain


def text_labels(labels: Sequence[str] | None, n_texts: int) -> list[str]:
    """Give what each text is called in a review file or on a page."""
    names = [f"text {i}" for i in range(n_texts)] if labels is None else list(labels)
    if len(names) != n_texts:
        raise ValueError(f"There are {n_texts:,} texts but {len(names):,} labels.")
    return names


def also_table(also: Any, n_texts: int) -> pd.DataFrame:
    """Give the values that must be equal in duplicates as text, with a row for each position."""
    if also is None:
        return pd.DataFrame(index=range(n_texts))
    if isinstance(also, str | Set) or not isinstance(also, Iterable):
        raise TypeError(f"also must hold a value for each text, such as a column, not {also!r}.")
    if not isinstance(also, pd.DataFrame | pd.Series | Mapping):
        also = pd.Series(list(also), dtype=object)
    table = pd.DataFrame(also, dtype=object).reset_index(drop=True)
    if len(table) != n_texts:
        raise ValueError(f"There are {n_texts:,} texts, but also has {len(table):,} rows.")
    return plain(table).map(cell_text)
