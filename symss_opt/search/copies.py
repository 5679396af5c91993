"""From pairs of distinct texts to the pairs of all their copies."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from symss_opt._errors import warn
from symss_opt.search.grouping import RowPair

#: The most pairs that copies may add to a list; 1,415 copies of one text would add more.
MOST_PAIRS = 1_000_000


def with_copies(pairs: Sequence[RowPair], scores: np.ndarray, rows: np.ndarray) -> pd.DataFrame:
    """List scored pairs of rows by position, the most alike first. ``rows`` has each position's.

    A row that is paired with itself stands for the pairs among its copies.
    """
    table = pd.DataFrame(pairs, columns=["a", "b"], dtype=int).assign(similarity=scores)
    places = pd.DataFrame({"row": rows, "place": np.arange(len(rows))})
    counts, is_copy = np.bincount(rows), table["a"] == table["b"]
    a, b = counts[table["a"]], counts[table["b"]]
    n_pairs = np.where(is_copy, a * (a - 1) // 2, a * b).sum()
    if n_pairs - len(table) > MOST_PAIRS:
        warn(
            f"Identical texts would make {n_pairs:,} pairs, so each copy is listed only with the "
            "first of its text. Use groups, which has them all."
        )
        firsts = places.drop_duplicates("row")
        table = pd.concat(
            [_placed(table[is_copy], firsts, places), _placed(table[~is_copy], firsts, firsts)]
        )
    else:
        table = _placed(table, places, places)
    order = ["similarity", "first", "second"]
    return table.sort_values(order, ascending=[False, True, True], ignore_index=True)


def _placed(table: pd.DataFrame, *places: pd.DataFrame) -> pd.DataFrame:
    for side, rows in zip("ab", places, strict=True):
        table = table.merge(rows.set_axis([side, f"{side}_place"], axis=1), on=side)
    table = table[(table["a"] != table["b"]) | (table["a_place"] < table["b_place"])]
    first, second = np.sort(table[["a_place", "b_place"]].to_numpy(), axis=1).T
    return pd.DataFrame(
        {"first": first, "second": second, "similarity": table["similarity"].to_numpy(float)}
    )
