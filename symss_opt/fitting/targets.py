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
from symss_opt.fitting.identity import counts_once, identify
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import FeatureMatrix, read_matrix
from symss_opt.scoring.columns import check_names_were_not_lost, is_named, warn_of_other_columns

#: Gives the matrix of an input, with the settings and versions behind it.
Reader = Callable[[Any], tuple[FeatureMatrix, dict[str, Any]]]

#: In squared standard errors; chance alone hardly ever gets this far.
_OVERWHELMING = 40


def read_features(X: Any) -> tuple[FeatureMatrix, dict[str, Any]]:
    """Read a feature matrix."""
    return read_matrix(X), record_of(X)


def read_training(
    task: TaskKind,
    X: Any,
    y: Any,
    sample_weight: Any = None,
    *,
    items: Any = None,
    raters: Any = None,
    class_weight: Any = None,
    pools_repeats: bool = True,
    read: Reader = read_features,
) -> TrainingSet:
    """Collect the rows that have any weight. Texts are parsed only after all else is checked."""
    pairs = check_pairs(X) if is_pairs(X) and read is not read_features else None
    features = read(X) if pairs is None else None
    n_rows = len(features[0].mass) if features else len(pairs or ())
    y, frequency = check_targets(y, n_rows), _check_sample_weight(sample_weight, n_rows)
    items, raters = identify(X, features[0] if features else pairs or [], items, raters)
    if task == "paraphrase":
        classes, y = _encode_labels(y, frequency)
        weight = frequency * _class_weights(class_weight, classes, y, frequency)[y]
    else:
        y, weight = _encode_ratings(y, frequency), frequency
    matrix, record = features or read(pairs)
    warn_of_other_columns(X)
    rows = TrainingSet(matrix, y.astype(float), weight, np.ones(n_rows), items, raters)
    rows = replace(rows, frequency=frequency, record=deepcopy(record))
    rows = _weighed(rows if weight.all() else rows.take(weight > 0), pools_repeats)
    if task == "paraphrase":
        return _oriented(rows, classes)
    if _clearly_falls(rows):
        warn(
            "The ratings clearly fall as pairs grow more alike, so the weights will mean "
            "nothing. If they are distances or ranks, reverse them."
        )
    return rows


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
            f"Similarity ratings must be numbers ({error}). For two labels use "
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
    if np.ptp(rows.weight):
        weight = rows.weight * copies
        weight *= copies.sum() / weight.sum()
    return replace(rows, weight=weight, copies=copies, counts_once=once)


def _oriented(training: TrainingSet, classes: np.ndarray) -> TrainingSet:
    """Make 1 the code of the more similar pairs."""
    if classes.tolist() in ([0, 1], [-1, 1]):
        # By convention 1 is a paraphrase; only overwhelming evidence says otherwise.
        is_second = not _clearly_falls(training)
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
    share = training.weight / training.weight.sum()
    spread = training.spread(columns) * training.spread(training.y)
    covariance = (share * (training.y - share @ training.y)) @ columns
    r = covariance / np.where(spread > 1e-12, spread, np.inf)
    return (r.clip(min=0) ** 2).sum(), (r.clip(max=0) ** 2).sum()


def _clearly_falls(training: TrainingSet) -> bool:
    """Tell whether the pairs leave no doubt that y falls as they grow more alike."""
    rising, falling = _votes(training)
    return falling >= 2 * rising + _OVERWHELMING / training.size
