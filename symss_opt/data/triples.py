"""Triples: an anchor, a text that is closer to it, and one that is farther."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from symss_opt._errors import warn
from symss_opt.data.formats.opening import open_tables
from symss_opt.data.formats.table import FileForm
from symss_opt.data.layout.body import body_of, choose_sheet
from symss_opt.data.names import name_key
from symss_opt.data.text import Pair, check_pairs, check_text, has_items

if TYPE_CHECKING:
    import pandas as pd

TRIPLE_COLUMNS = ("anchor", "closer", "farther")

_OPTION = "(option|candidate|alternative|choice|sentence|text)?"
_CHOICE = [
    re.compile(names)
    for names in (
        "anchor|reference",
        f"{_OPTION}(1|a|first|left)",
        f"{_OPTION}(2|b|second|right)",
        "choice|chosen|selected|winner|answer|response",
    )
]


def is_triples(X: Any) -> bool:
    """Say whether an estimator's input is meant as triples of texts."""
    if hasattr(X, "columns"):
        return set(TRIPLE_COLUMNS) <= set(X.columns)
    first: Any = X[0] if has_items(X) and len(X) else None
    return has_items(first) and [isinstance(text, str) for text in first] == [True] * 3


def as_groups(
    triples: Any, y: Any = None, **by_triple: Any
) -> tuple[list[Pair], np.ndarray, dict[str, Any]]:
    """Turn triples into the closer pairs and then the farther ones, each two of them a group.

    Return them with their targets, and with their ``groups`` and whatever was given by triple.
    """
    given = {"y": y} | {name: by_triple.get(name) for name in ("groups", "items")}
    if surplus := [name for name, value in given.items() if value is not None]:
        raise ValueError(
            f"Triples take no {surplus[0]}: each is a group, whose order and texts say all."
        )
    rows = triples[list(TRIPLE_COLUMNS)].to_numpy() if hasattr(triples, "columns") else triples
    for number, row in enumerate(rows):
        if isinstance(row, str) or len(row) != 3:
            raise ValueError(f"Row {number} is not a triple of (anchor, closer, farther) texts.")
    closer, farther = (check_pairs([(row[0], row[side]) for row in rows]) for side in (1, 2))
    twice = by_triple | {"groups": np.arange(len(rows))}
    for name, values in twice.items():
        if np.ndim(values):
            if len(values) != len(rows):
                raise ValueError(f"There are {len(rows)} triples but {len(values)} {name}.")
            twice[name] = np.concatenate([np.asarray(values, dtype=object)] * 2)
    return closer + farther, np.repeat([1, 0], len(rows)), twice


def read_triple_table(
    path: Path, *, skip_incomplete: bool = False, **form: Unpack[FileForm]
) -> "pd.DataFrame | None":
    """Read a file's triples with its other columns, by line; None if its header names no triples.

    A row may also hold an anchor, two options, and which of them was chosen.
    """
    import pandas as pd

    try:
        bodies = [body_of(table, _names_triples, form) for table in open_tables(path, form)]
        if not (bodies := [body for body in bodies if _names_triples(body.names)]):
            return None
        body = choose_sheet(bodies, _names_triples, path.name)
        noun, names = body.table.row_noun, [name.strip().lower() for name in body.names]
        choice = _choice_columns(names)
        if odd := [name for name in choice or TRIPLE_COLUMNS if names.count(name) != 1]:
            raise ValueError(f"triples need one column named {odd[0]!r}.")
        found, faulty = {}, []
        for number, cells in body:
            row = {name: cell.strip() for name, cell in zip(names, cells, strict=False)}
            row |= _in_order(row, *choice[1:]) if choice else {}
            texts = [
                check_text(row.get(n, ""), f"a text on {noun} {number}") for n in TRIPLE_COLUMNS
            ]
            is_header = {text.lower() for text in texts} == set(TRIPLE_COLUMNS)
            if is_header or "" in texts or body.is_ragged(cells):
                faulty.append(number)
            else:
                found[number] = row | dict(zip(TRIPLE_COLUMNS, texts, strict=True))
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from error
    if faulty:
        more = f" and {len(faulty) - 1:,} more" if len(faulty) > 1 else ""
        unclear = "a choice that is neither option (1 or 2, A or B), " if choice else ""
        complaint = (
            f"{path.name}: {unclear}an empty text, a surplus cell or the header again on {noun} "
            f"{faulty[0]}{more}."
        )
        if not skip_incomplete:
            raise ValueError(f"{complaint} Correct the file, or use --skip-incomplete.")
        warn(f"{complaint} These rows are left out.")
    if not found:
        raise ValueError(f"{path.name}: there are no triples in it.")
    return pd.DataFrame(list(found.values()), pd.Index(list(found), name=noun))


def _names_triples(cells: list[str]) -> bool:
    names = [cell.strip().lower() for cell in cells]
    return len(set(names) & set(TRIPLE_COLUMNS)) > 1 or bool(_choice_columns(names))


def _choice_columns(names: list[str]) -> tuple[str, ...]:
    """Name the columns of an anchor, two options and a choice, if there are all four."""
    found = [[name for name in names if part.fullmatch(name_key(name))] for part in _CHOICE]
    return tuple(each[0] for each in found) if all(found) else ()


def _in_order(row: dict[str, str], first: str, second: str, choice: str) -> dict[str, str]:
    """Put a row's options in the order that its choice gives, by their text, name or place."""
    said = row.get(choice, "")
    for side, closer, farther in zip(_CHOICE[1:], (first, second), (second, first), strict=False):
        if said == row.get(closer) or side.fullmatch(name_key(said.removesuffix(".0"))):
            return {"closer": row.get(closer, ""), "farther": row.get(farther, "")}
    return {}
