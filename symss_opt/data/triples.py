"""Triples: an anchor, a text that is closer to it, and one that is farther."""

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from symss_opt._errors import warn
from symss_opt.data.formats.opening import open_tables
from symss_opt.data.formats.table import FileForm
from symss_opt.data.layout.body import body_of, choose_sheet
from symss_opt.data.layout.targets import is_numeric
from symss_opt.data.names import name_key
from symss_opt.data.text import Pair, check_pairs, check_text, has_items

if TYPE_CHECKING:
    import pandas as pd

TRIPLE_COLUMNS = ("anchor", "closer", "farther")

_HOW_TO_CHOOSE = "Name them with --columns ANCHOR,FIRST,SECOND,CHOICE."
_OPTION = "(option|candidate|alternative|choice|sentence|text)?"
_CHOICE = [
    re.compile(names)
    for names in (
        "anchor|reference|target",
        f"{_OPTION}(1|a|first|left)",
        f"{_OPTION}(2|b|second|right)",
        "choice|chosen|selected|winner|answer|response",
    )
]


def is_triples(X: Any) -> bool:
    """Say whether an estimator's input is meant as triples of texts."""
    if hasattr(X, "columns"):
        return set(TRIPLE_COLUMNS) <= set(map(_plain, X.columns))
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
            + " With metadata routing, request groups=False for fit and for score."
            * (surplus[0] == "groups")
        )
    rows = triples
    if hasattr(triples, "columns"):
        spelled = {_plain(name): name for name in triples.columns}
        rows = triples[[spelled.get(name, name) for name in TRIPLE_COLUMNS]].to_numpy()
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
    path: Path,
    *,
    columns: str | None = None,
    skip_incomplete: bool = False,
    **form: Unpack[FileForm],
) -> "pd.DataFrame | None":
    """Read a file's triples with its other columns, by line; None if it holds no triples.

    A row may also hold an anchor, two options, and which of them was chosen. ``columns`` may name
    the three or four columns, and the table's ``attrs["columns"]`` says which were used.
    """
    import pandas as pd

    try:
        wanted = [_plain(name) for name in (columns or "").split(",") if name]
        sought = partial(_columns, wanted=wanted)
        bodies = [body_of(t, lambda c: bool(sought(c)), form) for t in open_tables(path, form)]
        if not (bodies := [body for body in bodies if sought(body.names)]):
            return None
        body = choose_sheet(bodies, lambda cells: bool(sought(cells)), path.name)
        noun, names = body.table.row_noun, list(map(_plain, body.names))
        used = sought(names)
        if odd := [name for name in used if names.count(name) != 1]:
            raise ValueError(f"triples need one column named {odd[0]!r}.")
        if len(used) > len(_CHOICE):
            raise ValueError(f"several columns could hold the choice. {_HOW_TO_CHOOSE}")
        third = [
            cells[names.index(used[2])] for _, cells in body.sample if len(cells) >= len(names)
        ]
        # Two sentences and a target may have been named, and labels repeat.
        if wanted and not used[3:] and (is_numeric(third) or len(set(third)) <= 2 < len(third)):
            return None
        found, faulty = {}, []
        for number, cells in body:
            row = {name: cell.strip() for name, cell in zip(names, cells, strict=False)}
            row |= dict(zip(TRIPLE_COLUMNS, _in_order(row, *used), strict=True))
            texts = [
                check_text(row.get(n, ""), f"a text on {noun} {number}") for n in TRIPLE_COLUMNS
            ]
            is_header = {text.lower() for text in texts} == set(used)
            if is_header or "" in texts or body.is_ragged(cells):
                faulty.append(number)
            else:
                found[number] = row | dict(zip(TRIPLE_COLUMNS, texts, strict=True))
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from error
    if faulty:
        more = f" and {len(faulty) - 1:,} more" if len(faulty) > 1 else ""
        unclear = "a choice that is neither option (1 or 2, A or B), " if used[3:] else ""
        complaint = (
            f"{path.name}: {unclear}an empty text, a surplus cell or the header again on {noun} "
            f"{faulty[0]}{more}."
        )
        if not skip_incomplete:
            raise ValueError(f"{complaint} Correct the file, or use --skip-incomplete.")
        warn(f"{complaint} These rows are left out.")
    if not found:
        raise ValueError(f"{path.name}: there are no triples in it.")
    table = pd.DataFrame(list(found.values()), pd.Index(list(found), name=noun))
    table.attrs["columns"] = used
    return table


def _plain(name: object) -> str:
    return str(name).strip().lower()


def _columns(cells: list[str], wanted: list[str]) -> list[str]:
    """Name the columns of triples, or of an anchor, two options and a choice, if a row has them."""
    names = list(map(_plain, cells))
    if wanted:
        return wanted if len(wanted) > 2 and set(wanted) <= set(names) else []
    for usual in (TRIPLE_COLUMNS, ("anchor", "positive", "negative")):
        if len(set(names) & set(usual)) > (1 if usual is TRIPLE_COLUMNS else 2):
            return list(usual)
    found = [[name for name in names if part.fullmatch(name_key(name))] for part in _CHOICE]
    return [name for each in found for name in each] if all(found) else []


def _in_order(
    row: dict[str, str], anchor: str, first: str, second: str, choice: str | None = None
) -> list[str]:
    """List a row's texts, with its options in the order that a choice gives by text or by name."""
    texts = [row.get(name, "") for name in (anchor, first, second)]
    if choice is None:
        return texts
    said = row.get(choice, "").removesuffix(".0")
    if said == "0":
        raise ValueError("a choice of 0 or 1 could mean either option. Write 1 and 2, or A and B.")
    for place, name in enumerate((first, second), 1):
        if said.lower() in (texts[place].lower(), name) or _CHOICE[place].fullmatch(name_key(said)):
            return [texts[0], texts[place], texts[3 - place]]
    return [texts[0], "", ""]
