"""What a threshold is worth, and the best one for given scores.

A cut's value is computed from the weights of the 0s and of the 1s below it (``rejected`` and
``missed``), and from their totals.
"""

from collections.abc import Callable

import numpy as np

from symss_opt.fitting.fitness.evaluator import ROUNDING, Evaluator
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import PopulationScorer

CutValue = Callable[[np.ndarray, np.ndarray, float, float], np.ndarray]

#: The paper's thresholds: 0, 0.05, ..., 1.
PAPER_GRID = np.arange(21) / 20


def accuracy(
    rejected: np.ndarray, missed: np.ndarray, negatives: float, positives: float
) -> np.ndarray:
    """Return the share of pairs on the right side."""
    return (positives - missed + rejected) / (positives + negatives)


def balanced_accuracy(
    rejected: np.ndarray, missed: np.ndarray, negatives: float, positives: float
) -> np.ndarray:
    """Return the mean of recall and rejection."""
    return (1 - missed / positives + rejected / negatives) / 2


def f1(rejected: np.ndarray, missed: np.ndarray, negatives: float, positives: float) -> np.ndarray:
    """Return the harmonic mean of precision and recall."""
    hits = positives - missed
    return 2 * hits / (hits + positives + negatives - rejected)


def all_cuts(scores: np.ndarray) -> np.ndarray:
    """List a threshold midway between each two scores, and one beyond either end."""
    values = np.unique(scores)
    gaps = np.flatnonzero(np.diff(values) > ROUNDING * np.abs(values).max())
    margin = 1e-3 * (np.ptp(values) if len(gaps) else max(1, abs(values[0])))
    return np.r_[values[0] - margin, (values[gaps] + values[gaps + 1]) / 2, values[-1] + margin]


def counts_below(
    cuts: np.ndarray, scores: np.ndarray, y: np.ndarray, weight: np.ndarray
) -> tuple[np.ndarray, np.ndarray, float, float]:
    """Return the arguments of a cut's value, for each of the cuts."""
    bins = np.searchsorted(cuts, scores)
    rejected, missed = (np.bincount(bins, weight * p, len(cuts) + 1).cumsum() for p in (1 - y, y))
    return rejected[:-1], missed[:-1], rejected[-1], missed[-1]


def best_cut(
    scores: np.ndarray,
    training: TrainingSet,
    value: CutValue = accuracy,
    cuts: np.ndarray | None = None,
) -> float:
    """Find the threshold above which to answer 1. Of equally good ones, take the middle one."""
    cuts = all_cuts(scores) if cuts is None else cuts
    curve = value(*counts_below(cuts, scores, training.y, training.weight))
    best = np.flatnonzero(curve >= curve.max() - ROUNDING)
    return float(cuts[best[len(best) // 2]])


class GridAccuracy(Evaluator):
    """Accuracy at the best of the paper's 21 thresholds."""

    def __init__(self, training: TrainingSet) -> None:
        super().__init__(training)
        self._scorer = PopulationScorer(training.matrix)
        share = training.weight / training.weight.sum()
        self._all_yes = share @ training.y
        self._gain = share * (1 - 2 * training.y)

    def __call__(self, weights: np.ndarray) -> np.ndarray:
        """Return each vector's accuracy."""
        steps = (self._scorer(weights) - ROUNDING) * (len(PAPER_GRID) - 1)
        bins = np.ceil(steps, out=steps).clip(0, len(PAPER_GRID), out=steps).astype(np.intp)
        gains = np.array([np.bincount(row, self._gain, len(PAPER_GRID) + 1) for row in bins])
        return self._all_yes + gains[:, :-1].cumsum(axis=1).max(axis=1)
