"""The best threshold for given scores, and accuracy on the paper's grid of thresholds."""

import numpy as np
from numpy.typing import ArrayLike

from symss_opt.evolution.sample import Sample
from symss_opt.scoring import PopulationScorer

THRESHOLD_FITNESSES = ("accuracy", "grid_accuracy", "balanced_accuracy", "f1")

#: The paper's thresholds: 0, 0.05, ..., 1.
_GRID = np.arange(21) / 20
#: A score this close above a grid value is taken for that value, missed by rounding.
_GRID_SLACK = 1e-6


def best_threshold(
    scores: ArrayLike,
    y: ArrayLike,
    fitness: str = "accuracy",
    sample_weight: np.ndarray | None = None,
) -> float:
    """Find the threshold above which to answer 1. Of equally good ones, take the middle one."""
    scores, y = np.asarray(scores, dtype=float), np.asarray(y, dtype=float)
    weight = np.ones(len(y)) if sample_weight is None else sample_weight
    if fitness == "grid_accuracy":
        cuts = _GRID
    else:
        values = np.unique(scores)
        # Scores that differ by rounding alone are not told apart.
        gaps = np.flatnonzero(np.diff(values) > 1e-12 * np.abs(values).max())
        margin = 1e-3 * (np.ptp(values) if len(gaps) else max(1, abs(values[0])))
        cuts = np.r_[values[0] - margin, (values[gaps] + values[gaps + 1]) / 2, values[-1] + margin]
    bins = np.searchsorted(cuts, scores)
    rejected, missed = (np.bincount(bins, weight * p, len(cuts) + 1).cumsum() for p in (1 - y, y))
    curve = cut_value(fitness, rejected[:-1], missed[:-1], rejected[-1], missed[-1])
    best = np.flatnonzero(curve >= curve.max() - 1e-12)
    return float(cuts[best[len(best) // 2]])


def cut_value(
    fitness: str, rejected: np.ndarray, missed: np.ndarray, negatives: float, positives: float
) -> np.ndarray:
    """Turn the weights of the 0s and of the 1s below a cut, and their totals, into its fitness."""
    hits = positives - missed
    if fitness == "f1":
        return 2 * hits / (hits + positives + negatives - rejected)
    if fitness == "balanced_accuracy":
        return (hits / positives + rejected / negatives) / 2
    return (hits + rejected) / (positives + negatives)


class GridAccuracy:
    """Accuracy at the best of the paper's 21 thresholds."""

    def __init__(self, sample: Sample) -> None:
        self._scorer = PopulationScorer(sample.matrix)
        share = sample.weight / sample.weight.sum()
        self._all_yes = share @ sample.y
        self._gain = share * (1 - 2 * sample.y)

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        """Return each vector's accuracy."""
        steps = (self._scorer(vectors) - _GRID_SLACK) * (len(_GRID) - 1)
        bins = np.ceil(steps, out=steps).clip(0, len(_GRID), out=steps).astype(np.intp)
        gains = np.array([np.bincount(row, self._gain, len(_GRID) + 1) for row in bins])
        return self._all_yes + gains[:, :-1].cumsum(axis=1).max(axis=1)
