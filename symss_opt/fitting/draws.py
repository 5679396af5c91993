"""The random weights that a bootstrap draw gives to items and to raters."""

from typing import Any

import numpy as np
from scipy.special import gammaincinv, pdtr

from symss_opt.fitting.training import mix

#: Draws are paired only between profiles with the same number. Raise it if the weights change.
SCHEME = 1
_POISSON = pdtr(np.arange(20), 1)


def keyed_uniform(keys: np.ndarray, draw: int, attempt: int) -> np.ndarray:
    """Return a number in (0, 1) for each key, which depends on no seed and on no other key."""
    salt = mix(mix(np.array([attempt << 32 | draw], dtype=np.uint64)))
    return ((mix(keys ^ salt) >> 12) + 0.5) / 2**52


def item_weights(uniform: np.ndarray) -> np.ndarray:
    """Turn uniform numbers into the times that each item is drawn."""
    return np.searchsorted(_POISSON, uniform)


def rater_deviations(uniform: np.ndarray) -> np.ndarray:
    """Turn uniform numbers into what each rater's weight has above 1; they sum to 0 in a row.

    No weight falls to 0, so no item loses its ratings. With this shape of the gamma distribution,
    a weighted mean varies as much as the mean of so many raters does, even when they are few.
    """
    weights = gammaincinv(max(1 - 2 / uniform.shape[-1], 0.1), uniform)
    return weights / weights.mean(axis=-1, keepdims=True) - 1


def rater_scale(columns: np.ndarray, weight: Any, sums: Any, *, with_level: bool) -> float:
    """Return the factor, from 0 to 1, by which the raters' deviations give the true variance.

    Resampling items already counts each rating's own noise. Unscaled, the raters' weights would
    count it twice more: in the raters' totals, and in the products of the two weights. A linear
    fit shows how far those totals exceed the noise, and the weight in which they do so most
    decides.

    ``columns`` has a row for each item: its score, then how that moves with each weight. ``weight``
    and ``sums``, which may be sparse, have a row for each rater and a column for each item: the
    weight of the rater's rating, and that times the rating. ``with_level`` makes the raters'
    generosity count too, as it does for a threshold.
    """
    totals = weight.sum(axis=0)
    centred = columns - np.average(columns, 0, totals)
    spread = centred.std(axis=0)
    standard = np.c_[centred / np.where(spread > 1e-12, spread, np.inf), np.ones(len(totals))]
    solver = np.linalg.pinv(standard.T * totals @ standard, 1e-9, hermitian=True) @ standard.T
    slopes = solver @ sums.sum(axis=0)
    residuals = sums - weight * (standard @ slopes)
    # Each rater pulls the slopes some way. The noise is what neither that nor the item explains.
    pulls, moved = residuals @ solver.T, standard * totals[:, None]
    explained = np.vecdot(moved, 2 * (residuals.T @ pulls) - moved @ (pulls.T @ pulls))
    left = (residuals**2).sum(axis=0) - residuals.sum(axis=0) ** 2 / len(pulls) - explained
    # A weight is its slope over the score's, so a rater's use of the scale cancels.
    each = np.eye(len(slopes))
    ratios = slopes[0] * each[1:-1] - np.outer(slopes[1:-1], each[0])
    directions = np.vstack([ratios[spread[1:] > 1e-12], each[-1] * with_level])
    between = ((pulls @ directions.T) ** 2).sum(axis=0)
    noise = (directions @ solver) ** 2 @ left.clip(min=0)
    return float(np.sqrt(((between - noise) / (between + noise + 1e-300)).max(initial=0)))
