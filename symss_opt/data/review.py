"""The review file: pairs that wait for a person's label, and the decisions that it then holds."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from symss_opt._errors import warn
from symss_opt.data.formats.opening import open_tables
from symss_opt.data.formats.table import Row
from symss_opt.data.layout.body import body_of, choose_sheet
from symss_opt.data.layout.targets import as_number, is_missing
from symss_opt.data.names import named_sides, names_a_pair, target_kind
from symss_opt.data.pair_file import Source, find_source, listed_rows
from symss_opt.data.writing import NOT_IN_XML, check_output, write_table

#: No similarity is among them, since a fit would take it for the target until there are labels.
_COLUMNS = ["sentence1", "sentence2", "label", "reason", "place1", "place2"]
_WORDS = {"same": 1, "different": 0}


class Decision(NamedTuple):
    """A person's word on whether two texts are duplicates."""

    first: str
    second: str
    is_same: bool


def as_reviewed(text: str) -> str:
    """Reduce a text to what survives our writers and a spreadsheet program."""
    return " ".join(NOT_IN_XML.sub(" ", text).split()).lstrip("' ")


def check_review(path: str | os.PathLike[str]) -> None:
    """Refuse a name that tells no format, or a file that is not an untouched review file."""
    check_output(path)
    if not Path(path).exists():
        return
    try:
        names, rows, _ = _read(Path(path))
    except ValueError:
        names, rows = [""], []
    if names not in ([], _COLUMNS):
        raise ValueError(f"{path} exists and is not a review file as written. Choose another name.")
    if any(row.cells[_COLUMNS.index("label")].strip() for row in rows):
        raise ValueError(
            f"{path} holds labels, which would be lost. Give it as --decisions (decisions= in "
            "Python), and choose another name for the pairs that remain."
        )


def write_review(rows: Iterable[Sequence[str]], path: str | os.PathLike[str]) -> None:
    """Write pairs with no label. Each row has two texts, a reason and the names of two places."""
    import pandas as pd

    check_review(path)
    records = [(first, second, None, *more) for first, second, *more in rows]
    write_table(pd.DataFrame(records, columns=_COLUMNS, dtype="string"), path)


def read_decisions(source: Source) -> list[Decision]:
    """Read the labelled rows of a review file, or of any pairs file with a header."""
    name, path = find_source(source)
    try:
        names, rows, noun = _read(path)
        first, second, label = _positions(names) if names else (0, 0, 0)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error
    labelled = [row for row in rows if not is_missing(row.cells[label])]
    if wrong := [row for row in labelled if _label(row.cells[label]) not in (0, 1)]:
        where = listed_rows(noun, [row.number for row in wrong])
        raise ValueError(
            f"{name}: cannot read the label on {where} ({wrong[0].cells[label][:30]!r}). Write yes "
            "or 1 for duplicates and no or 0 for others, or leave the cell empty."
        )
    if rows and not labelled:
        warn(f"{name} has no labels yet, so it decides nothing.")
    return [Decision(c[first], c[second], _label(c[label]) == 1) for _, c in labelled]


def _label(cell: str) -> float:
    return _WORDS.get(cell.strip().casefold(), as_number(cell))


def _read(path: Path | None) -> tuple[list[str], list[Row], str]:
    """Give the columns' names, the rows below them, and what a row is called."""
    bodies = [body_of(table, names_a_pair, {}) for table in open_tables(path, {})]
    body = choose_sheet(bodies, names_a_pair, path.name if path else "standard input")
    names = body.names or (body.sample[0].cells if body.sample else [])
    return (
        names,
        [Row(number, cells + [""] * len(names)) for number, cells in body],
        body.table.row_noun,
    )


def _positions(names: list[str]) -> tuple[int, int, int]:
    labels = [i for i, name in enumerate(names) if name.strip().casefold() == "label"]
    labels = labels or [i for i, name in enumerate(names) if target_kind(name) == "paraphrase"]
    first, second = named_sides(names)
    if not len(first) == len(second) == len(labels) == 1:
        raise ValueError(
            "decisions need a header with the columns sentence1, sentence2 and label, as --review "
            f"writes it, but it has: {', '.join(repr(name[:30]) for name in names[:8])}."
        )
    return first[0], second[0], labels[0]
