"""A split's rows seen item by item, as a fit sees them."""

from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import is_classifier

from symss_opt.analysis.reliability import rater_metrics
from symss_opt.data import Split
from symss_opt.data.ids import Ids
from symss_opt.fitting.identity import counts_once, identify, read_groups, standardized
from symss_opt.fitting.resampling import drawn_together
from symss_opt.fitting.training import TrainingSet, row_keys
from symss_opt.scoring import read_matrix

#: With fewer, a percentile interval is too narrow where raters differ.
_FEW_RATERS = 10


class ByItem(NamedTuple):
    """The rows on which a model is measured: one for each item's ratings, and all the labels."""

    split: Split
    #: A number for each one's item or, for a ranking, for the groups that share a fold.
    items: np.ndarray
    #: The same, but apart for texts that differ only in their marks and yet in their features.
    variants: np.ndarray
    #: For each row that was given, its position among these.
    places: np.ndarray
    #: Whether a fit on these rows has to pool them by item.
    has_repeats: bool
    #: The raters' reliability and the noise ceiling, where they can be had.
    agreement: dict[str, float]
    notes: list[str]
    #: For a ranking, the number of each one's group.
    groups: np.ndarray | None = None


def by_item(split: Split, estimator: Any, items: Any = None, raters: Any = None) -> ByItem:
    """Pool the rows of a split that holds a feature matrix and numeric targets."""
    matrix, rows = read_matrix(split.X), np.arange(len(split.y))
    items, raters = identify(split.X, split.pairs or matrix, items, raters)
    if items is None:
        return ByItem(split, rows, rows, rows, False, {}, [])
    codes, y, has_labels = items.codes, split.y, is_classifier(estimator)
    if getattr(estimator, "standardize", False) and raters:
        y = standardized(y, raters)
    agreement = rater_metrics(y, items, raters, has_labels=has_labels)
    blocks = matrix.similarity, matrix.mass, matrix.terms, codes[:, None]
    variants, notes = pd.factorize(row_keys(*blocks))[0], _notes(items, raters, estimator)
    if has_labels or not counts_once(items, raters):
        return ByItem(split, codes, variants, rows, counts_once(items, raters), agreement, notes)
    is_first = ~pd.Index(variants).duplicated()
    pairs = split.pairs and list(compress(split.pairs, is_first))
    means = np.bincount(variants, y) / np.bincount(variants)
    split = Split(split.name, split.X[is_first], means, pairs)
    return ByItem(split, codes[is_first], variants[is_first], variants, False, agreement, notes)


def by_group(split: Split, items: Any, raters: Any, groups: Any) -> ByItem:
    """Keep every row of a ranking, and find the groups that have to stay together."""
    matrix, rows = read_matrix(split.X), np.arange(len(split.y))
    items, raters = identify(split.X, split.pairs or matrix, items, raters)
    sets = read_groups(groups, len(rows))
    whole = replace(TrainingSet.of(matrix, split.y), items=items, groups=sets)
    together, notes, agreement = drawn_together(whole), [], {}
    if sets and together is items:
        together = sets
        if items and len(set(zip(items.codes, sets.codes, strict=True))) >= 2 * len(items.keys):
            notes.append("The groups share their pairs, so folds hold out judgements, not pairs.")
    variants = rows
    if items:
        variants = pd.factorize(row_keys(*whole.operands, items.codes[:, None]))[0]
        agreement = rater_metrics(whole.ranks(), items, raters, has_labels=False)
        agreement.pop("ceiling", None)  # That of a correlation.
    folds, once = together.codes if together else rows, counts_once(items, raters)
    return ByItem(split, folds, variants, rows, once, agreement, notes, whole.group_codes)


def _notes(items: Ids, raters: Ids | None, estimator: Any) -> list[str]:
    if len(items.codes) == len(items.keys) and not raters:
        return []
    n_rows, n_items = len(items.codes), len(items.keys)
    if not counts_once(items, raters):
        return [
            f"{n_rows - n_items:,} of the {n_rows:,} rows repeat an earlier pair. In the intervals "
            "and the folds, its rows count as one item."
        ]
    what = "labels" if is_classifier(estimator) else "ratings"
    who = f" by {len(raters.keys):,} raters" if raters else ""
    notes = [f"The rows are {n_rows:,} {what} of {n_items:,} items{who}. Each item counts once."]
    if getattr(estimator, "standardize", False) and raters:
        notes.append("Each rater's ratings were given the same mean and spread.")
    if raters and len(raters.keys) < _FEW_RATERS and estimator.profile_.draws:
        notes.append("So few raters say little about how raters vary; intervals may be too narrow.")
    return notes
