"""The pairs that the commands train and test on, and the features that suit them."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from symss_opt._names import ATTRS_KEY, TaskKind
from symss_opt._progress import note
from symss_opt.cli.settings import Settings
from symss_opt.data import PairFile, Split, load_dataset
from symss_opt.data.corpora import is_corpus_name, label
from symss_opt.data.ids import text_ids
from symss_opt.data.layout.id_columns import NONE, IdColumns
from symss_opt.data.names import names_ranks
from symss_opt.data.ratings import usable_ids
from symss_opt.data.triples import read_triple_table
from symss_opt.features import RoleFeatures
from symss_opt.fitting.targets import read_training
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import WeightProfile
from symss_opt.streaming.features_file import RECOMPUTING, FeaturesFile, suits

_TARGETS: dict[Any, str] = {
    "paraphrase": "labels",
    "similarity": "ratings",
    "ranking": "ranks or choices of 1 and 0",
}


class ReadOptions(NamedTuple):
    """The flags that say how to read a user's files."""

    columns: str | None = None
    form: Mapping[str, Any] = {}
    skip_incomplete: bool = False

    @property
    def arguments(self) -> dict[str, Any]:
        """The flags as the readers take them."""
        return {"columns": self.columns, "skip_incomplete": self.skip_incomplete, **self.form}


class Study(NamedTuple):
    """Pairs and targets, with each row's ``rater``, ``item``, ``group`` and ``set``, if known."""

    split: Split
    ids: pd.DataFrame
    #: The name of the targets' column, if it is known; None for triples, which have none.
    target: str | None = ""

    @property
    def arguments(self) -> dict[str, Any]:
        """The ids as ``fit`` takes them. A matrix does not know its texts, so these go along."""
        items = self.ids["item"] if "item" in self.ids else text_ids(self.split.pairs or [])
        sets = {"groups": self.ids["set"]} if "set" in self.ids else {}
        return {"items": items, "raters": self.ids.get("rater"), **sets}

    def by_order(self, kind: TaskKind, y: np.ndarray) -> TrainingSet:
        """Read the ranks of some targets beside the pairs' matrix, ahead of their fit."""
        with warnings.catch_warnings(action="ignore"):  # The fit will give those that still apply.
            return read_training(kind, self.split.X, y, **self.arguments).by_order()

    def group(self, name: str) -> "Study":
        """Keep the rows of one group."""
        return self.part((self.ids["group"] == name).to_numpy(), name)

    def part(self, rows: np.ndarray, name: str) -> "Study":
        """Keep the rows of a mask."""
        whole = self.split
        X = pairs = list(compress(whole.pairs or (), rows))
        if is_stored(whole):
            X = whole.X[rows]
        split = Split(f"{whole.name}, {name}", X, whole.y[rows], pairs)
        return self._replace(split=split, ids=self.ids[rows])


def read_each(
    sources: Sequence[str],
    task: str | None,
    how: ReadOptions,
    ids: Mapping[Any, IdColumns] | None = None,
) -> list[Study]:
    """Read files and corpora with their targets. ``X`` is a stored matrix, or else the texts."""
    has_file = not all(map(is_corpus_name, sources))
    # The form of a user's file says nothing about that of a corpus beside it.
    for_corpus = how._replace(columns=None, form={}) if has_file else how
    return [
        _read(s, task, for_corpus if is_corpus_name(s) else how, (ids or {}).get(s))
        for s in sources
    ]


def triples_in(source: str, how: ReadOptions) -> pd.DataFrame | None:
    """Read a file of triples or of choices between two, if that is what a source is."""
    path = Path(source).expanduser()
    table = read_triple_table(path, **how.arguments) if path.is_file() else None
    if table is not None:
        columns = ", ".join(map(repr, table.attrs["columns"]))
        note(f"{path.name}: {len(table):,} triples from {columns}")
    return table


def read_stimuli(source: str, how: ReadOptions, settings: Settings) -> pd.DataFrame:
    """Return a row of features for each different pair; they need have no targets."""
    if stored := FeaturesFile.open(source):
        note(stored.description)
        split = stored.read()
    else:
        file = PairFile(source, columns=how.columns, with_target=False, **how.form)
        note(file.description)
        pairs = next(file.datasets(file.n_rows, skip_incomplete=how.skip_incomplete)).pairs
        split = Split(file.name, pairs, None, pairs)
    X = with_matrix(split, transformer_for(settings, [split]), ()).X
    return X.iloc[np.unique(text_ids(split.pairs or []).codes, return_index=True)[1]]


def transformer_for(
    settings: Settings, splits: Iterable[Split], profile: WeightProfile | None = None
) -> RoleFeatures:
    """Follow the settings of the first stored matrix, or else a profile's; flags override both."""
    base = profile.features if profile else None
    stored = next((s.X.attrs[ATTRS_KEY]["settings"] for s in splits if is_stored(s)), None)
    # A profile may be tried with any measure or parser, but not without its own kind of columns.
    if stored and not (base and _lacks_columns(stored, base)):
        base = stored
    return settings.role_features(base)


def is_stored(split: Split) -> bool:
    """Say whether pairs came with their matrix."""
    return hasattr(split.X, "attrs")


def with_matrix(split: Split, transformer: RoleFeatures, needed: Iterable[str]) -> Split:
    """Keep a stored matrix if it has all that is needed, or else compute one."""
    if is_stored(split):
        if suits(split.X, transformer.get_params(), needed):
            return split
        note(RECOMPUTING.format(split.name))
    return split._replace(X=transformer.transform(split.pairs))


def _lacks_columns(stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> bool:
    lacks_model = any(wanted.get(name) and not stored.get(name) for name in ("encoder", "judge"))
    return stored["method"] != wanted.get("method", "aligned") or lacks_model


def _holds_triples(source: str, how: ReadOptions) -> bool:
    try:
        return not how.columns and triples_in(source, how) is not None
    except ValueError:
        return False


def _read(source: str, task: str | None, how: ReadOptions, asked: IdColumns | None) -> Study:
    cause = target = ""
    if stored := FeaturesFile.open(source):
        note(stored.description)
        split, ids = stored.read(), stored.ids()
        if asked and (asked.group or {asked.rater, asked.item, asked.set} - {None, NONE, *ids}):
            raise ValueError(
                f"{stored.name} keeps no columns to choose from, but only the raters and items "
                "that `symss features` was given. Fit the file of texts instead."
            )
    else:
        try:
            dataset = load_dataset(source, task=task, ids=asked, **how.arguments)
        except ValueError as error:
            if not _holds_triples(source, how):
                raise
            raise ValueError(
                f"{Path(source).name} holds triples, not pairs. Fit them with `symss fit ranking`."
            ) from error
        note(dataset.description)
        split = Split(label(dataset.name), dataset.pairs, dataset.y, dataset.pairs)
        cause, ids, target = dataset.no_target, dataset.ids, dataset.target
    if split.y is None:
        wanted = _TARGETS.get(task, "ratings or labels")
        raise ValueError(
            f"{cause} So there are no {wanted} to fit."
            if cause
            else f"{split.name} has no {wanted}. Add a column of them to the pairs, or name it "
            "with --columns FIRST,SECOND,TARGET."
        )
    if names_ranks(target) and task != "ranking":
        raise ValueError(
            f"{split.name}: {target!r} holds ranks, which would give wrong weights as ratings. Fit "
            "them with `symss fit ranking`, or rename the column if they are ratings after all."
        )
    return Study(
        split, usable_ids(split.name, split.pairs or [], ids, asked or IdColumns()), target
    )
