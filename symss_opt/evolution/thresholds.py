"""Fitnesses that cut the ranking at a threshold, and the best threshold for given scores.

A curve gives the fitness of every cut, from "all are paraphrases" to "none is". Its maximum is the
fitness at the exact best threshold. That is jagged in the weights, and a search that climbs it fits
noise; the maximum of the curve after smoothing is not, and costs almost nothing more.
"""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from symss_opt.evolution.sample import Sample
from symss_opt.scoring import PopulationScorer

THRESHOLD_FITNESSES = ("accuracy", "grid_accuracy", "balanced_accuracy", "f1")

#: The paper's thresholds: 0, 0.05, ..., 1.
_GRID = np.arange(21) / 20
#: A score this close above a grid value is taken for that value, missed by rounding.
_GRID_SLACK = 1e-6
_CURVE_POINTS = 256
_WORD = 16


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
    below = (np.bincount(bins, weight * part, len(cuts) + 1).cumsum() for part in (1 - y, y))
    curve = _curve(fitness, *below)[:-1]
    best = np.flatnonzero(curve >= curve.max() - 1e-12)
    return float(cuts[best[len(best) // 2]])


def _curve(fitness: str, rejected: np.ndarray, missed: np.ndarray) -> np.ndarray:
    """Turn the running weights of 0s and of 1s below each cut into the fitness of each cut."""
    negatives, positives = rejected[..., -1:], missed[..., -1:]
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


class BestCut:
    """Accuracy, balanced accuracy or F1 at the best threshold, blended with its smoothed form.

    Scores are sorted as integers with the label, or the row, in the lowest bits, which is several
    times as fast as an argsort. Among equal scores the 1s sort first, so the curve dips inside a
    tie and its maximum is never at a cut that no threshold could make.
    """

    def __init__(self, sample: Sample, fitness: str, bandwidth: float, blend: float) -> None:
        self._fitness, self._blend = fitness, blend
        rows = np.argsort(-sample.y, kind="stable")
        # Whole weights, such as a bootstrap's, become repeated rows: the labels then say it all.
        whole = not (sample.weight % 1).any() and 512 <= sample.weight.sum() <= 4 * len(rows)
        self._by_label = whole and fitness == "accuracy"
        if self._by_label:
            rows = rows.repeat(sample.weight[rows].astype(np.intp))
        sample = sample.take(rows)
        self._scorer = PopulationScorer(sample.matrix, positive=True)
        self._is_negative = (sample.y == 0).astype(np.int32)
        self._n_positive = sample.y.sum()
        self._weights = sample.weight * (1 - sample.y), sample.weight * sample.y
        n_points = len(rows) // _WORD if self._by_label else len(rows)
        self._stride = -(-n_points // _CURVE_POINTS)
        self._points = slice(self._stride - 1, n_points, self._stride)
        self._kernel = _kernel(n_points // self._stride, bandwidth) if blend else None

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        """Return each vector's fitness."""
        keys = self._scorer(vectors).view(np.int32)
        exact, curve = self._from_labels(keys) if self._by_label else self._from_rows(keys)
        if self._kernel is None:
            return exact
        return exact + self._blend * ((curve @ self._kernel).max(axis=1) - exact)

    def _from_labels(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Walk the sorted labels 16 at a time, through tables of what each word does."""
        n_rows = keys.shape[1]
        keys &= -2
        keys |= self._is_negative
        keys.sort(axis=1)
        # The padding reads as 1s at the top of the ranking, which only lower the curve.
        labels = np.zeros((len(keys), -(-n_rows // _WORD) * _WORD), dtype=np.uint8)
        labels[:, :n_rows] = keys
        labels &= 1
        words = np.packbits(labels, axis=1, bitorder="little").view("<u2").astype(np.intp)
        net, peak = _word_tables()
        gain = net.take(words).cumsum(axis=1, dtype=np.int32)
        exact = (gain + peak.take(words)).max(axis=1)
        curve = gain[:, self._points]
        return (exact + self._n_positive) / n_rows, (curve + self._n_positive) / n_rows

    def _from_rows(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        order = keys.astype(np.int64) >> 1 << 32 | np.arange(keys.shape[1])
        order.sort(axis=1)
        order &= 0xFFFFFFFF
        below = np.zeros((2, len(keys), keys.shape[1] + 1))
        for weights, out in zip(self._weights, below, strict=True):
            weights.take(order).cumsum(axis=1, out=out[:, 1:])
        curve = _curve(self._fitness, *below)
        return curve.max(axis=1), curve[:, 1:][:, self._points]


def _kernel(n_points: int, bandwidth: float) -> np.ndarray:
    """Return Gaussian averages over a curve's points, as columns, half a bandwidth apart."""
    places = np.linspace(0, 1, n_points)
    bandwidth = max(bandwidth, 1 / n_points)
    centres = np.linspace(0, 1, int(4 / bandwidth) + 2)
    kernel = np.exp(-0.5 * np.minimum(((places[:, None] - centres) / bandwidth) ** 2, 100))
    return kernel / kernel.sum(axis=0)


@cache
def _word_tables() -> tuple[np.ndarray, np.ndarray]:
    """For each word of 16 labels: its net gain, and how far above that the gain rose inside it."""
    bits = np.arange(2**_WORD, dtype=np.int32)[:, None] >> np.arange(_WORD, dtype=np.int32) & 1
    gain = (2 * bits - 1).cumsum(axis=1, dtype=np.int8)
    return gain[:, -1].copy(), gain.max(axis=1).clip(0) - gain[:, -1]
