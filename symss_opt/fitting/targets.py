"""From a user's pairs and targets to a training set, whose targets rise with similarity."""

import math
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.utils import column_or_1d

from symss_opt._errors import unknown_name, warn
from symss_opt._names import TaskKind, record_of
from symss_opt.data import check_pairs, is_text
from symss_opt.fitting.identity import counts_once, identify, read_groups
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import FeatureMatrix, read_matrix
from symss_opt.scoring.columns import check_names_were_not_lost, is_named, warn_of_other_columns

#: Gives the matrix of an input, with the settings and versions behind it.
Reader = Callable[[Any], tuple[FeatureMatrix, dict[str, Any]]]

#: In squared standard errors; chance alone hardly ever gets this far.
_OVERWHELMING = 40
#: People rank no more than so many pairs at a time.
_LARGEST_SET = 30


def read_features(X: Any) -> tuple[FeatureMatrix, dict[str, Any]]:
    """Read a feature matrix."""
    return read_matrix(X), record_of(X)


def read_training(
    kind: TaskKind,
    X: Any,
    y: Any,
    sample_weight: Any = None,
    *,
    items: Any = None,
    raters: Any = None,
    groups: Any = None,
    class_weight: Any = None,
    pools_repeats: bool = True,
    read: Reader = read_features,
) -> TrainingSet:
    """Collect the rows that have any weight. Texts are parsed only after all else is checked."""
    pairs = check_pairs(X) if is_pairs(X) and read is not read_features else None
    features = read(X) if pairs is None else None
    n_rows = len(features[0].mass) if features else len(pairs or ())
    y = _as_ranks(y) if kind == "ranking" else y
    y, frequency = check_targets(y, n_rows), _check_sample_weight(sample_weight, n_rows)
    items, raters = identify(X, features[0] if features else pairs or [], items, raters)
    if kind == "paraphrase":
        classes, y = _encode_labels(y, frequency)
        weight = frequency * _class_weights(class_weight, classes, y, frequency)[y]
    elif kind == "ranking":
        order = _order(np.zeros(n_rows), y, frequency, groups)
        if groups is None:
            _warn_of_lost_groups(order.y)
        y, weight, groups = order.y, order.weight, order.groups
    else:
        y, weight = _encode_ratings(y, frequency), frequency
    matrix, record = features or read(pairs)
    warn_of_other_columns(X)
    rows = TrainingSet(matrix, y.astype(float), weight, np.ones(n_rows), items, raters, groups)
    rows = replace(rows, frequency=frequency, record=deepcopy(record))
    rows = _weighed(rows if weight.all() else rows.take(weight > 0), pools_repeats)
    if kind == "paraphrase":
        return _oriented(rows, classes)
    if direction(rows.by_order() if kind == "ranking" else rows) < 0:
        warn(
            "The ratings clearly fall as pairs grow more alike, so the weights will mean nothing. "
            "If they are distances or ranks in which 1 is the best, reverse them."
        )
    return rows


def read_order(scores: np.ndarray, y: Any, sample_weight: Any, groups: Any) -> TrainingSet:
    """Collect the rows in which scores can be checked against an order."""
    n_rows = len(scores)
    rows = _order(
        scores,
        check_targets(_as_ranks(y), n_rows),
        _check_sample_weight(sample_weight, n_rows),
        groups,
    )
    rows = rows.take(rows.weight > 0)
    return rows.by_order()


def direction(training: TrainingSet, doubt: float = _OVERWHELMING) -> int:
    """Return 1 or -1 if the targets clearly rise or fall as pairs grow more alike, or else 0."""
    rising, falling = _votes(training)
    margin = doubt / training.size
    return int(rising >= 2 * falling + margin) - int(falling >= 2 * rising + margin)


def is_pairs(X: Any) -> bool:
    """Tell whether the input is meant as pairs of texts, as an empty list is."""
    if is_named(getattr(X, "columns", None)):
        return False
    # Beside a column of words or of categories, our matrix arrives as objects or as sparse.
    if issparse(X) and X.ndim == 2:
        check_names_were_not_lost(X.tocsr()[:1000, :1000].toarray(), None)
    elif isinstance(X, np.ndarray) and X.dtype == object and X.ndim == 2 and X.shape[1] > 2:
        cells = pd.to_numeric(X[:1000].astype(str).ravel(), errors="coerce")
        check_names_were_not_lost(cells.reshape(-1, X.shape[1]), None)
    return is_text(X) or (isinstance(X, list | tuple) and not X)


def check_targets(y: Any, n_pairs: int) -> np.ndarray:
    """Return one target for each pair."""
    if y is None:
        raise ValueError(
            "Fitting requires y to be passed, but the target y is None; give each pair a target."
        )
    y = column_or_1d(y, warn=True)
    if len(y) != n_pairs:
        raise ValueError(f"There are {n_pairs} pairs but {len(y)} targets; give one for each pair.")
    if n_pairs < 2:
        raise ValueError(f"Too few pairs to fit (n_samples={n_pairs}); give at least 2.")
    missing = pd.isna(y) | (np.isinf(y) if y.dtype.kind == "f" else False)
    if missing.any():
        raise ValueError(
            f"y contains NaN or infinity for {missing.sum()} of the pairs, first at index "
            f"{missing.argmax()}; drop those pairs or give them targets."
        )
    return y


def _check_sample_weight(sample_weight: Any, n_pairs: int) -> np.ndarray:
    """Return one weight for each pair."""
    weight = np.asarray(1 if sample_weight is None else sample_weight, dtype=float)
    weight = np.full(n_pairs, weight) if weight.ndim == 0 else weight
    if weight.shape != (n_pairs,):
        raise ValueError(
            f"There are {n_pairs} pairs but sample_weight has shape {weight.shape}; "
            "give one number for each pair."
        )
    if not (np.isfinite(weight) & (weight >= 0)).all():
        raise ValueError("Every sample_weight must be a finite number, 0 or more.")
    if not weight.any():
        raise ValueError("Every sample_weight is zero; give some pairs a weight above zero.")
    return weight


def _encode_ratings(y: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """Return ratings as numbers that are not all the same."""
    try:
        ratings = y.astype(object if y.dtype.kind == "U" else y.dtype).astype(float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"Ratings and ranks must be numbers ({error}). For two labels use "
            "SyMSSClassifier or `symss fit paraphrase`."
        ) from error
    if not np.isfinite(ratings).all():
        raise ValueError("y contains NaN or infinity; drop those pairs or give them targets.")
    if not np.ptp(ratings[weight > 0]):
        raise ValueError(
            f"The targets are constant (all {ratings[weight > 0][0]:g}), so no weights are "
            "better than others; give pairs with different ratings."
        )
    return ratings


def _as_ranks(y: Any) -> Any:
    """Put numbers in the place of ordered categories."""
    if not getattr(getattr(y, "dtype", None), "ordered", False):
        return y
    return np.where(pd.isna(y), np.nan, pd.Categorical(y).codes)


def _order(scores: np.ndarray, y: np.ndarray, weight: np.ndarray, groups: Any) -> TrainingSet:
    """Read targets and groups. A group that is one row or all ties has no order, and no weight."""
    rows = TrainingSet.of_scores(scores, _encode_ratings(y, weight), weight)
    rows = replace(rows, groups=read_groups(groups, len(y)))
    levels = pd.Series(rows.y).where(weight > 0).groupby(rows.group_codes).transform("nunique")
    if levels.max() < 2:
        raise ValueError(
            "No group has two pairs with different targets, so there is no order to learn. Give "
            "the same group id to the pairs that were ranked together."
        )
    return replace(rows, weight=weight * (levels.to_numpy() > 1))


def _warn_of_lost_groups(y: np.ndarray) -> None:
    """Notice runs of rows that all hold the same ranks, which ratings hardly do ten times over."""
    for size in range(2, min(len(y) // 10, _LARGEST_SET) + 1):
        if not len(y) % size and not np.ptp(np.sort(y.reshape(-1, size)), axis=0).any():
            warn(
                f"Every {size} rows hold the same targets, as ranks or choices within sets do, but "
                "without groups= all rows are compared with each other. Cross-validation passes "
                "groups on only under sklearn.set_config(enable_metadata_routing=True)."
            )
            return


def _encode_labels(y: np.ndarray, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the two labels in order, and each pair's as 0 or 1."""
    try:
        classes, codes = np.unique(y, return_inverse=True)
    except TypeError as error:
        raise ValueError("The labels mix text and numbers; use two of one type.") from error
    if len(classes) > 2:
        kind = "continuous" if y.dtype.kind == "f" and (y % 1).any() else "multiclass"
        raise ValueError(
            f"Only binary classification is supported. The targets are {kind}, with "
            f"{len(classes)} values; for scores use SyMSSRegressor or `symss fit similarity`."
            + " If -1 means 'no label', drop those pairs."
            * (classes.tolist() == [-1, 0, 1])
        )
    if not np.ptp(codes[weight > 0]):
        raise ValueError(
            f"The pairs hold only one class ({y[weight > 0].tolist()[0]!r}); give both "
            "paraphrases and other pairs."
        )
    return classes, codes


def _class_weights(
    given: Any, classes: np.ndarray, codes: np.ndarray, weight: np.ndarray
) -> np.ndarray:
    """Return the weight of each of the two classes."""
    if isinstance(given, str) and given == "balanced":
        return weight.sum() / (2 * np.bincount(codes, weight))
    if not isinstance(given, Mapping | None):
        raise ValueError(f"class_weight must be None, 'balanced' or a dict, not {given!r}.")
    labels, weights = classes.tolist(), np.ones(2)
    # A config can write a label only as text.
    positions = {key: i for i, label in enumerate(labels) for key in (label, str(label))}
    for label, value in (given or {}).items():
        if label not in positions:
            raise unknown_name("label in class_weight", label, map(str, labels))
        if not (isinstance(value, Real) and 0 < float(value) < math.inf):
            raise ValueError(f"The class_weight of {label!r} must be above 0, not {value!r}.")
        weights[positions[label]] = value
    return weights


def _weighed(rows: TrainingSet, pools_repeats: bool) -> TrainingSet:
    """Make known items the amount of evidence, so that only the weights' ratios matter."""
    if rows.items is None:
        return rows
    once, codes = (
        counts_once(rows.items, rows.raters, pools_repeats=pools_repeats),
        rows.items.codes,
    )
    copies = weight = 1 / np.bincount(codes)[codes] if once else rows.copies
    if once and rows.items.told_by != "ids" and not rows.raters:
        warn(
            f"The {len(rows.y):,} rows repeat {len(rows.items.keys):,} pairs, and each of those "
            "counts as one item. If several people rated them, say who, with raters= or --rater, "
            "so that the intervals allow for their differences."
        )
    if np.ptp(rows.weight):
        weight = rows.weight * copies
        weight *= copies.sum() / weight.sum()
    return replace(rows, weight=weight, copies=copies, counts_once=once)


def _oriented(training: TrainingSet, classes: np.ndarray) -> TrainingSet:
    """Make 1 the code of the more similar pairs."""
    if classes.tolist() in ([0, 1], [-1, 1]):
        # By convention 1 is a paraphrase; only overwhelming evidence says otherwise.
        is_second = direction(training) >= 0
        if not is_second:
            warn(
                "The pairs labelled 1 are clearly the less similar ones, so 1 is taken to mean "
                "'not a paraphrase'. If that is wrong, check the labels."
            )
    else:
        rising, falling = _votes(training)
        is_second = rising >= falling
    y, labels = (training.y, classes) if is_second else (1 - training.y, classes[::-1])
    return replace(training, y=y, labels=labels)


def _votes(training: TrainingSet) -> tuple[float, float]:
    """Sum the squared correlations of the terms that rise with y, and of those that fall."""
    matrix = training.matrix
    level = matrix.similarity.sum(axis=0) / np.maximum(matrix.mass.sum(axis=0), 1e-300)
    columns = np.hstack([matrix.similarity - level * matrix.mass, matrix.terms])
    columns, y = training.centred(columns), training.centred(training.y)
    spread = training.spread(columns) * training.spread(y)
    covariance = (training.weight / training.weight.sum() * y) @ columns
    r = covariance / np.where(spread > 1e-12, spread, np.inf)
    return (r.clip(min=0) ** 2).sum(), (r.clip(max=0) ** 2).sum()
