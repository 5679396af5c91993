"""How a training set's rows are pooled, resampled and cut into folds.

In a bootstrap draw each item and each rater gets a random weight, and a row gets their product
(Owen and Eckles, 2012). A weight depends on the draw's number and the id alone. So two fits that
share items or raters have paired draws, whatever their seeds.
"""

import warnings
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import block_array, csr_array
from scipy.sparse.csgraph import connected_components
from sklearn.model_selection import KFold, StratifiedKFold

from symss_opt.data.ids import Ids
from symss_opt.fitting import draws
from symss_opt.fitting.training import TrainingSet, group_rows
from symss_opt.scoring import raw_scores
from symss_opt.scoring.formula import role_slopes

#: A profile keeps digests of this many ids, those with the lowest keys, to show an overlap.
_N_DIGESTS = 256
#: Fewer groups, of equal size, would say little about how groups vary.
_FEWEST_GROUPS = 8


def pool(rows: TrainingSet, *, keep_order: bool = False) -> TrainingSet:
    """Merge equal rows, and average an item's ratings. Its labels or ranks stay apart."""
    items, raters = rows.items, rows.raters
    last = items.codes if items and _averages(rows) else rows.y
    sets = [rows.groups.keys[rows.groups.codes, None]] if rows.groups else []
    first, places = group_rows(*rows.operands, last[:, None], *sets)
    if keep_order:
        places = pd.factorize(places)[0] if rows.counts_once else np.arange(len(places))
        first = np.unique(places, return_index=True)[1]
    pooled = replace(rows, items=None, raters=None, frequency=None).take(first)
    scale = _rater_scale(rows, items, raters) if items and raters else 0
    if items and rows.counts_once:
        # Sums in a fixed order, so that the order of the rows alters no digit.
        order = np.lexsort((rows.weight, rows.y, (raters or items).codes, items.codes, places))
        rows, places = rows.take(order), places[order]
    given = replace(rows, matrix=rows.matrix.take(slice(0)))  # A worker needs the features once.
    pooled = _reweighted(replace(pooled, given=given, places=places, rater_scale=scale), 1, 1)
    if not _varies(pooled):
        raise ValueError(
            f"Every item has the same mean rating ({pooled.y[0]:g}), so no weights are better "
            "than others; give several pairs with different ratings."
        )
    return pooled


def resampled(pooled: TrainingSet, draw: int, rng: np.random.Generator) -> TrainingSet:
    """Return one bootstrap draw, trying again until it holds more than one target value."""
    items, raters = drawn_together(_given(pooled)), _given(pooled).raters
    for attempt in count():
        if items is None:
            drawn = _anonymous(pooled, rng)
        else:
            times = draws.item_weights(draws.keyed_uniform(items.keys, draw, attempt))[items.codes]
            factor: Any = 1
            if raters:
                uniform = draws.keyed_uniform(raters.keys, draw, attempt)
                factor = 1 + pooled.rater_scale * draws.rater_deviations(uniform)[raters.codes]
            drawn = _reweighted(pooled, times, factor)
        if _varies(drawn):
            break
    return drawn


def drawn_together(rows: TrainingSet) -> Ids | None:
    """Give the rows that a resample takes or leaves together the same id.

    Those are an item's, or else a group's with those of all groups that share its items. Where
    that leaves too few to resample, as with a few large groups, they are an item's again.
    """
    items, groups = rows.items, rows.groups
    if groups is None:
        return items
    if items:
        members = csr_array((np.ones(len(rows.y)), (groups.codes, items.codes)))
        linked = block_array([[None, members], [members.T, None]])
        blocks = connected_components(linked)[1][groups.codes]
        # By an item's key, so that fits on the same items are paired whatever their groups' ids.
        keys = pd.Series(items.keys[items.codes]).groupby(blocks).transform("min")
        groups = Ids.of(keys.to_numpy())
    shares = np.bincount(groups.codes) / len(rows.y)
    return groups if 1 / (shares @ shares) >= _FEWEST_GROUPS - 1e-9 else items


def folds_of(pooled: TrainingSet, n_folds: int, seed: int) -> np.ndarray:
    """Give each row a fold. An item's two labels have the same features, and share one."""
    together = group_rows(*pooled.operands)[1] if _given(pooled).items else None
    return assign_folds(pooled.y, n_folds, seed, together)


def assign_folds(
    labels: np.ndarray, n_folds: int, seed: int, groups: np.ndarray | None = None
) -> np.ndarray:
    """Give each row, or each group of rows, a fold; each gets its share of each label if it can."""
    codes = np.arange(len(labels)) if groups is None else pd.factorize(groups)[0]
    labels = labels[np.unique(codes, return_index=True)[1]]
    can_share = np.unique(labels, return_counts=True)[1].max() >= n_folds
    splitter = (StratifiedKFold if can_share else KFold)(
        min(n_folds, len(labels)), shuffle=True, random_state=seed % 2**32
    )
    folds = np.empty(len(labels), dtype=int)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        for number, (_, rows) in enumerate(splitter.split(labels, labels)):
            folds[rows] = number
    return folds[codes]


def sampling_of(pooled: TrainingSet) -> dict[str, Any]:
    """Describe the draws for a profile, with no text and no id; empty without items."""
    rows = _given(pooled)
    found: dict[str, Any] = {"scheme": draws.SCHEME, "rows": len(rows.y)}
    for kind, ids in (("item", rows.items), ("rater", rows.raters)):
        if ids:
            digests = (f"{key % 2**32:08x}" for key in ids.keys[:_N_DIGESTS].tolist())
            found |= {f"{kind}s": len(ids.keys), f"{kind}_digests": " ".join(digests)}
    if (drawn := drawn_together(rows)) is not rows.items and drawn:
        found["groups"] = len(drawn.keys)
    elif not rows.items:
        return {}
    return found | ({"items_by": rows.items.told_by} if rows.items else {})


def _given(pooled: TrainingSet) -> TrainingSet:
    return pooled.given or pooled


def _averages(rows: TrainingSet) -> bool:
    return rows.counts_once and not (rows.has_labels or rows.is_order)


def _reweighted(pooled: TrainingSet, times: Any, factor: Any) -> TrainingSet:
    rows, sums = _given(pooled), partial(np.bincount, pooled.places)
    by_row = rows.weight * times * factor
    weight, y = sums(by_row), pooled.y
    if _averages(rows):
        y = sums(by_row * rows.y) / np.where(weight > 0, weight, 1)
    # Shares of an item add up to a whole number only to within rounding.
    found = replace(pooled, y=y, weight=weight, copies=sums(rows.copies * times).round(9))
    return found if weight.all() else found.take(weight > 0)


def _anonymous(pooled: TrainingSet, rng: np.random.Generator) -> TrainingSet:
    """Draw as many pairs as the rows stand for, with replacement."""
    pairs = np.bincount(pooled.places, np.clip(_given(pooled).frequency, 1, 1e9))
    times = rng.multinomial(round(pairs.sum()), pairs / pairs.sum())
    weight, copies = pooled.weight / pairs * times, pooled.copies / pairs * times
    return replace(pooled, weight=weight, copies=copies).take(times > 0)


def _rater_scale(rows: TrainingSet, items: Ids, raters: Ids) -> float:
    first = np.unique(items.codes, return_index=True)[1]
    matrix = rows.matrix if rows.groups else rows.matrix.take(first)
    equal = np.r_[np.ones(len(matrix.layout.roles)), np.zeros(matrix.terms.shape[1])]
    columns = np.c_[raw_scores(matrix, equal), role_slopes(matrix, equal), matrix.terms]
    columns = rows.centred(columns)[first] if rows.groups else columns
    weight, sums = (
        csr_array((v, (raters.codes, items.codes))) for v in (rows.weight, rows.weight * rows.y)
    )
    # Rounded, as its last digits depend on the order of the rows.
    return round(draws.rater_scale(columns, weight, sums, with_level=rows.has_labels), 6)


def _varies(training: TrainingSet) -> bool:
    y = training.centred(training.y) if training.groups else training.y
    return len(y) > 1 and bool(np.ptp(y) > 1e-12 * np.abs(training.y).max())
