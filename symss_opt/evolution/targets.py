"""From a user's targets to a sample in which they are numbers that rise with similarity."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import column_or_1d

from symss_opt._errors import warn
from symss_opt.evolution.identity import Identity, identify
from symss_opt.evolution.sample import Sample
from symss_opt.scoring import read_matrix

#: In squared standard errors; chance alone hardly ever gets this far.
_OVERWHELMING = 40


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


def check_sample_weight(sample_weight: Any, n_pairs: int) -> np.ndarray:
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


def encode_ratings(y: np.ndarray, weight: np.ndarray) -> np.ndarray:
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


def encode_labels(y: np.ndarray, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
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


def orient_labels(sample: Sample, classes: np.ndarray) -> tuple[Sample, Any]:
    """Make 1 the code of the more similar pairs, and tell which label they have."""
    if classes.tolist() in ([0, 1], [-1, 1]):
        # By convention 1 is a paraphrase; only overwhelming evidence says otherwise.
        is_second = not _clearly_falls(sample)
        if not is_second:
            warn(
                "The pairs labelled 1 are clearly the less similar ones, so 1 is taken to mean "
                "'not a paraphrase'. If that is wrong, check the labels."
            )
    else:
        rising, falling = _votes(sample)
        is_second = rising >= falling
    return sample if is_second else sample._replace(y=1 - sample.y), classes[int(is_second)]


def warn_if_ratings_fall(sample: Sample) -> None:
    """Notice distances and ranks that were given as similarities."""
    if _clearly_falls(sample):
        warn(
            "The ratings clearly fall as pairs grow more alike, so the weights will mean "
            "nothing. If they are distances or ranks, reverse them."
        )


def read_sample(
    X: Any,
    y: Any,
    task: str,
    sample_weight: Any = None,
    items: Any = None,
    raters: Any = None,
    pools_repeats: bool = True,
) -> tuple[Sample, Identity]:
    """Take all the steps above at once, on a feature matrix."""
    matrix = read_matrix(X)
    n_pairs = len(matrix.mass)
    y, weight = check_targets(y, n_pairs), check_sample_weight(sample_weight, n_pairs)
    identity = identify(X, matrix, weight, items, raters)._replace(pools_repeats=pools_repeats)
    if task == "paraphrase":
        classes, codes = encode_labels(y, weight)
        sample = identity.weigh(Sample.of(matrix, codes, weight))
        return orient_labels(sample, classes)[0], identity
    sample = identity.weigh(Sample.of(matrix, encode_ratings(y, weight), weight))
    warn_if_ratings_fall(sample)
    return sample, identity


def _votes(sample: Sample) -> tuple[float, float]:
    """Sum the squared correlations of the terms that rise with y, and of those that fall."""
    matrix = sample.matrix
    level = matrix.similarity.sum(axis=0) / np.maximum(matrix.mass.sum(axis=0), 1e-300)
    columns = np.hstack([matrix.similarity - level * matrix.mass, matrix.terms])
    share = sample.weight / sample.weight.sum()
    spread = sample.spread(columns) * sample.spread(sample.y)
    covariance = (share * (sample.y - share @ sample.y)) @ columns
    r = covariance / np.where(spread > 1e-12, spread, np.inf)
    return (r.clip(min=0) ** 2).sum(), (r.clip(max=0) ** 2).sum()


def _clearly_falls(sample: Sample) -> bool:
    """Tell whether the pairs leave no doubt that y falls as they grow more alike."""
    rising, falling = _votes(sample)
    return falling >= 2 * rising + _OVERWHELMING / sample.size
