"""The page of a collection's groups, unsure pairs and near misses."""

import os
from collections.abc import Sequence
from typing import Any

import pandas as pd

from symss_opt._progress import progress
from symss_opt.explanation.differences import Difference
from symss_opt.explanation.marking import Piece, pieces_of
from symss_opt.report.page import write_page
from symss_opt.search import TextIndex
from symss_opt.search.companions import also_table, text_labels
from symss_opt.search.decisions import Decisions, check_decisions
from symss_opt.syntax.structures import Span

#: A longer page would be slow to make and to open. The command's output has every row.
_MOST_GROUPS, _MOST_MEMBERS, _MOST_PAIRS = 200, 10, 100


def write_duplicates_report(
    index: TextIndex,
    path: str | os.PathLike[str],
    *,
    threshold: float | None = None,
    also: Any = None,
    decisions: Decisions = None,
    labels: Sequence[str] | None = None,
) -> None:
    """Write the largest groups, the unsure pairs and the near misses, with differences marked.

    Parameters
    ----------
    index : TextIndex
    path : str or path
        The HTML file, which appears whole or not at all.
    threshold, also, decisions
        As for `TextIndex.groups`.
    labels : sequence of str, optional
        What to call each text; by default its position.
    """
    names, values = text_labels(labels, len(index)), also_table(also, len(index))
    how: dict[str, Any] = {"also": also, "decisions": check_decisions(decisions)}
    table = pd.DataFrame(
        {"text": index.texts, "name": names, "group": index.groups(threshold, **how)}
    )
    sizes = table.groupby("group").size().sort_values(ascending=False, kind="stable")
    shown = table[table["group"].isin(sizes.index[sizes > 1][:_MOST_GROUPS])].groupby("group")
    groups = sorted((rows for _, rows in shown), key=len, reverse=True)
    unsure = index.unsure(threshold, **how)
    misses = index.near_misses(threshold, **how, limit=_MOST_PAIRS, with_unsure=False)
    with progress("Explaining", len(groups), "groups") as bar:
        described = []
        for rows in groups:
            described.append(_group(index, rows) | {"also": values.iloc[rows.index[0]]})
            bar.update()

    def pairs(listed: pd.DataFrame) -> list[dict]:
        return [
            _compared(index, a, b)
            | {"score": score, "names": (names[a], names[b]), "also": values.iloc[a]}
            for a, b, score, _ in listed[:_MOST_PAIRS].itertuples(index=False)
        ]

    write_page(
        "duplicates.html",
        path,
        index=index,
        threshold=index.threshold_in_use(threshold),
        columns=list(values.columns),
        n_decisions=len(how["decisions"]),
        sizes=sizes,
        groups=described,
        n_unsure=len(unsure),
        unsure=pairs(unsure),
        misses=pairs(misses),
        most_pairs=_MOST_PAIRS,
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
    differences, deciding = found.differences, found.deciding
    in_first, in_second = (deciding.first_span, deciding.second_span) if deciding else (None, None)
    return {
        "score": found.score,
        "relation": found.relation,
        "reason": found.reason,
        "first": _marked(found.first, in_first, [(d.first_span, d) for d in differences]),
        "second": _marked(found.second, in_second, [(d.second_span, d) for d in differences]),
    }


def _marked(
    text: str, deciding: Span | None, marks: list[tuple[Span | None, Difference]]
) -> tuple[list[Piece], str, list[Piece]]:
    """Cut a text into what comes before the deciding difference, that itself, and the rest."""
    start, end = deciding or (0, 0)
    before, after = (pieces_of(text, [span], marks) for span in ((0, start), (end, len(text))))
    return before, text[start:end], after
