"""What ``symss fit ranking`` has to know of a file: its sets, and which end is the more alike."""

from pathlib import Path

import numpy as np
import pandas as pd

from symss_opt._errors import unknown_name
from symss_opt._progress import note
from symss_opt.cli.sources import ReadOptions, Study, read_each, triples_in
from symss_opt.data import Split
from symss_opt.data.layout.id_columns import NONE, IdColumns, guess_id
from symss_opt.data.names import names_an_order, names_ranks
from symss_opt.data.ratings import usable_ids
from symss_opt.data.triples import as_groups
from symss_opt.fitting.targets import direction

#: A forced choice among more would be several choices.
_MOST_OPTIONS = 10


def read_study(source: str, how: ReadOptions, asked: IdColumns) -> Study:
    """Read triples, forced choices, ranks or ratings, with the ``set`` of each row."""
    if (table := triples_in(source, how)) is not None:
        return _of_triples(Path(source).name, table, asked)
    [study] = read_each([source], "ranking", how, {source: asked})
    sets, said = _sets(study, asked)
    note(f"{study.split.name}: pairs are compared {said}.")
    return study._replace(ids=study.ids.assign(set=sets))


def oriented(
    study: Study, test: Study | None, most_alike: str | None
) -> tuple[Study, Study | None]:
    """Make higher targets the more alike, in pairs that have their matrices, and say which are."""
    if most_alike not in (None, "low", "high"):
        raise ValueError(f"most_alike must be 'low' or 'high', not {most_alike!r}.")
    study, end = _oriented(study, most_alike, None)
    is_alike = test and study.target in (None, test.target)
    return study, test and _oriented(test, end if is_alike else None, most_alike)[0]


def _oriented(study: Study, end: str | None, in_doubt: str | None) -> tuple[Study, str | None]:
    if study.target is None:
        return study, end  # Triples say themselves which is the more alike.
    split, end = study.split, end or _more_alike(study, in_doubt)
    note(f"{split.name}: {end} values of {study.target or 'the target'} are the more alike.")
    return study._replace(split=split._replace(y=-split.y if end == "low" else split.y)), end


def _more_alike(study: Study, in_doubt: str | None) -> str:
    split = study.split
    rows = study.by_order("ranking", split.y)
    if found := direction(rows):
        return "low" if found < 0 else "high"
    # Ranks may go by any name, such as that of a rater's column.
    if not names_ranks(study.target or "") and direction(rows, doubt=0) >= 0:
        return "high"
    if in_doubt:
        return in_doubt
    raise ValueError(
        f"{split.name}: these pairs do not show whether low or high values of "
        f"{study.target or 'the target'} are the more alike. Give --most-alike low if 1 is the "
        "most alike, or else --most-alike high."
    )


def _of_triples(name: str, table: pd.DataFrame, asked: IdColumns) -> Study:
    pairs, y, by_pair = as_groups(table)
    chosen = {"rater": asked.rater or guess_id("rater", list(table)), "group": asked.group}
    columns = {kind: column for kind, column in chosen.items() if column not in (None, NONE)}
    for column in columns.values():
        if column.strip().lower() not in table:
            raise unknown_name("column", column, table)
    ids = pd.DataFrame({kind: table[c.strip().lower()] for kind, c in columns.items()}, table.index)
    ids = usable_ids(name, pairs, pd.concat([ids, ids]), asked)
    for kind in ids:
        note(f"{name}: {kind}s from {columns[kind]!r}")
    return Study(Split(name, pairs, y, pairs), ids.assign(set=by_pair["groups"]), None)


def _sets(study: Study, asked: IdColumns) -> tuple[np.ndarray, str]:
    """Choose what tells the sets apart, and put that into words."""
    keys = study.ids.reset_index(drop=True)
    keys[["first sentence", "second sentence"]] = study.split.pairs
    rater, is_order = ["rater"] * ("rater" in keys), names_an_order(study.target or "")
    tried = [["set", *rater]] if "set" in keys else []
    if is_named := asked.set not in (None, NONE):
        tried.append(["set"])
    elif is_order and asked.set is None:
        tried.append([keys[["first sentence", "second sentence"]].nunique().idxmin(), *rater])
    for columns in tried if is_named else [*tried, rater]:
        sets = keys.groupby(columns).ngroup().to_numpy() if columns else np.zeros(len(keys), int)
        if np.median(np.bincount(sets)[sets]) > 1 or (is_named and columns is tried[-1]):
            break
    else:
        columns, sets = [], np.zeros(len(keys), int)
    if is_order and asked.set is None:
        _check_guess(study, sets)
    if not columns:
        return sets, "all with each other"
    return sets, f"within {sets.max() + 1:,} sets, by {' and '.join(columns)}"


def _check_guess(study: Study, sets: np.ndarray) -> None:
    """Refuse guessed sets that each seem to hold several rankings or choices."""
    rows = pd.DataFrame({"set": sets, "y": study.split.y, "pair": study.split.pairs})
    # Several people may have judged the same set.
    n_pairs, levels = (rows.groupby("set")[name].nunique() for name in ("pair", "y"))
    most = 2 * levels - 1 if names_ranks(study.target or "") else _MOST_OPTIONS
    if (n_pairs > most).mean() > 0.5:
        raise ValueError(
            f"{study.split.name}: it is not clear which rows were judged together. Name the column "
            "that tells the sets apart with --within COLUMN, or give --within none."
        )
