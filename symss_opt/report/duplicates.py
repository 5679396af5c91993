"""The page of a collection's groups and near misses."""

import os
from collections.abc import Sequence

import pandas as pd

from symss_opt._progress import progress
from symss_opt.explanation.marking import pieces_of
from symss_opt.report.page import write_page
from symss_opt.search import TextIndex

#: A longer page would be slow to make and to open. The command's output has every row.
_MOST_GROUPS, _MOST_MEMBERS, _MOST_MISSES = 200, 10, 100


def write_duplicates_report(
    index: TextIndex,
    path: str | os.PathLike[str],
    *,
    threshold: float | None = None,
    labels: Sequence[str] | None = None,
) -> None:
    """Write the largest groups with their differences marked, and the near misses with reasons.

    Parameters
    ----------
    index : TextIndex
    path : str or path
        The HTML file, which appears whole or not at all.
    threshold : float, optional
        As for `TextIndex.groups`.
    labels : sequence of str, optional
        What to call each text; by default its position.
    """
    names = [f"text {i}" for i in range(len(index))] if labels is None else list(labels)
    if len(names) != len(index):
        raise ValueError(f"There are {len(index):,} texts but {len(names):,} labels.")
    table = pd.DataFrame({"text": index.texts, "name": names, "group": index.groups(threshold)})
    sizes = table.groupby("group").size().sort_values(ascending=False, kind="stable")
    shown = table[table["group"].isin(sizes.index[sizes > 1][:_MOST_GROUPS])].groupby("group")
    groups = sorted((rows for _, rows in shown), key=len, reverse=True)
    misses = index.near_misses(threshold)
    with progress("Explaining", len(groups), "groups") as bar:
        described = []
        for rows in groups:
            described.append(_group(index, rows))
            bar.update()
    write_page(
        "duplicates.html",
        path,
        index=index,
        threshold=index.threshold if threshold is None else threshold,
        sizes=sizes,
        groups=described,
        n_misses=len(misses),
        misses=[
            _compared(index, first, second)
            | {"names": (names[first], names[second]), "cosine": cosine}
            for first, second, _, cosine in misses[:_MOST_MISSES].itertuples(index=False)
        ],
    )


def _group(index: TextIndex, rows: pd.DataFrame) -> dict:
    copies = rows.groupby("text", sort=False)["name"].agg(list)
    members = [
        _compared(index, copies.index[0], text) | {"names": names}
        for text, names in copies[1 : _MOST_MEMBERS + 1].items()
    ]
    hidden = copies[_MOST_MEMBERS + 1 :].map(len).sum()
    return {
        "size": len(rows),
        "kept": copies.index[0],
        "names": copies.iloc[0],
        "members": members,
        "hidden": hidden,
    }


def _compared(index: TextIndex, first: int | str, second: int | str) -> dict:
    found = index.explain(first, second)
    a, b, differences = found.first, found.second, found.differences
    costliest = min(found.terms, key=lambda term: term.contribution)
    return {
        "score": found.score,
        "first": pieces_of(a, [(0, len(a))], ((d.first_span, d) for d in differences)),
        "second": pieces_of(b, [(0, len(b))], ((d.second_span, d) for d in differences)),
        "reasons": list(dict.fromkeys(difference.sentence for difference in differences)),
        "costliest": costliest if costliest.contribution < 0 else None,
    }
