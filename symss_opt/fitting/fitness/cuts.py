"""A fitness at its best threshold, for a whole population.

The value at the exact best threshold is jagged in the weights, and an optimiser that climbs it fits
noise. Horowitz's smoothed maximum score (1992) counts a pair near the threshold partly on either
side. Two departures: our kernel is a box, and the fitness is a blend of the smoothed and the
plain value, which keeps the plain optimum where pairs are plentiful.
"""

import numpy as np
from scipy.ndimage import uniform_filter1d

from symss_opt.fitting.fitness.evaluator import ROUNDING, Evaluator, Surrogate
from symss_opt.fitting.fitness.precision import RecallAt
from symss_opt.fitting.fitness.thresholds import CutValue
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import PopulationScorer

#: Standardised scores lie within this distance of 0, and thresholds among them this far apart.
_RANGE, _STEP = 10, 0.04
_N_BINS = round(2 * _RANGE / _STEP)
#: The box reaches this times n^(-1/5) each way, the usual rate for a kernel's bandwidth.
_WIDTH = 2.5
#: About this many pairs standardise the scores, and this many vectors a population's spread.
_SUBSAMPLE, _FEW_VECTORS = 256, 30
#: Pairs from which an estimate costs less than the evaluations that it saves.
_WORTH_ESTIMATING = 200


class BestCut(Evaluator):
    """``blend`` is the share of the smoothed value. With 0, the exact best threshold is found."""

    def __init__(self, training: TrainingSet, value: CutValue, blend: float = 0.0) -> None:
        super().__init__(training)
        self._cut_value, self._blend = value, blend
        self.can_estimate = self.size >= _WORTH_ESTIMATING
        self._span = max(round(_WIDTH * training.size**-0.2 / _STEP), 1)
        self._y, self._weight = training.y.astype(np.intp), training.weight
        #: Each pair's weight as a 0 and as a 1.
        self._classes = np.column_stack([1 - training.y, training.y]) * training.weight[:, None]
        self._totals = self._classes.sum(axis=0)
        self._exact_scorer = None if blend else PopulationScorer(training.matrix)
        self._scorer = PopulationScorer(training.matrix, np.float32)
        few = np.arange(0, self.size, max(self.size // _SUBSAMPLE, 1))
        self._subsample = self._scorer.take(few)
        self._subsample_share = (training.weight[few] / training.weight[few].sum()).astype(
            np.float32
        )

    def __call__(self, weights: np.ndarray) -> np.ndarray:
        """Return each vector's fitness."""
        if self._exact_scorer:
            return self._best_exact(self._exact_scorer(weights))
        plain, smooth = self._curves(self._places(self._scorer, weights))
        return self._mix(plain.max(axis=1), smooth.max(axis=1))

    def near(self, weights: np.ndarray) -> Surrogate:
        """Hold the threshold at the best one of the population's centre, and score fewer pairs.

        Those that lie too far from it to change sides are counted once for all vectors.
        """
        centre = weights.mean(axis=0, keepdims=True)
        places = self._places(self._scorer, centre)
        best = (int(self._mix(*self._curves(places)).argmax()) + 1) * _STEP - _RANGE
        at_cut = self._cut_value
        moved = self._places(self._subsample, np.vstack([centre, weights[:_FEW_VECTORS]]))
        width = (self._span + 0.5) * _STEP
        reach = width * (self._blend > 0) + 3 * (moved[1:] - moved[0]).std()
        rows = np.flatnonzero(np.abs(places[0] - best) <= reach)
        scorer, classes = self._scorer.take(rows), self._classes.take(rows, 0).astype(np.float32)
        always_below = (places[0] < best - reach).astype(float) @ self._classes
        if isinstance(at_cut, RecallAt):
            nearby = (np.abs(places[0] - best) <= width).astype(float) @ self._classes
            at_cut = at_cut.tangent(nearby[1] / max(nearby[0], 1e-9))
        # The threshold and the box as standardised scores, before the squeeze.
        stretch = 1 / max(1 - abs(best) / _RANGE, _STEP / _RANGE)
        threshold, box = best * stretch, 2 * width * stretch**2

        def value(share_below: np.ndarray) -> np.ndarray:
            # For so small a result, `@` would keep the GIL from other threads.
            rejected, missed = (always_below + np.dot(share_below, classes)).T
            return at_cut(rejected, missed, *self._totals)

        def estimate(block: np.ndarray) -> np.ndarray:
            (level, spread), depth = self._mean_and_spread(block), scorer(block)
            depth -= level + (threshold + box / 2) * spread
            depth *= -1 / (box * spread)
            plain = value((depth > 0.5).astype(np.float32))
            return self._mix(plain, value(depth.clip(0, 1, out=depth)))

        return Surrogate(estimate, len(rows))

    def _value(self, rejected: np.ndarray, missed: np.ndarray) -> np.ndarray:
        return self._cut_value(rejected, missed, *self._totals)

    def _mix(self, plain: np.ndarray, smooth: np.ndarray) -> np.ndarray:
        return plain + self._blend * (smooth - plain)

    def _best_exact(self, scores: np.ndarray) -> np.ndarray:
        order = scores.argsort(axis=1)
        curve = self._value(*(column.take(order).cumsum(axis=1) for column in self._classes.T))
        # No threshold parts equal scores.
        curve[:, :-1][np.diff(np.take_along_axis(scores, order, axis=1)) <= ROUNDING] = -np.inf
        accept_all = self._value(np.zeros(1), np.zeros(1))
        return np.maximum(curve.max(axis=1), accept_all)

    def _mean_and_spread(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return each vector's mean score, and the mean absolute deviation from it."""
        scores = self._subsample(weights)
        level = (scores @ self._subsample_share)[:, None]
        # Not the standard deviation, which a rare term could inflate to escape the smoothing.
        spread = (np.abs(scores - level) @ self._subsample_share)[:, None]
        return level, spread + 1e-5 * np.abs(level) + 1e-12

    def _places(self, scorer: PopulationScorer, weights: np.ndarray) -> np.ndarray:
        """Give standardised scores, squeezed softly so that even outliers are in range."""
        (level, spread), scores = self._mean_and_spread(weights), scorer(weights)
        scores -= level
        scores /= spread + np.abs(scores) / _RANGE
        return scores

    def _curves(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the plain and the smoothed value of the threshold above each histogram bin."""
        # The first bin stays empty, so that one threshold accepts every pair.
        bins = ((places + _RANGE) / _STEP).clip(1, _N_BINS - 1).astype(np.intp)
        bins += self._y * _N_BINS
        counts = np.array([np.bincount(row, self._weight, 2 * _N_BINS) for row in bins])
        below = counts.reshape(len(bins), 2, _N_BINS).cumsum(axis=2)
        smooth = uniform_filter1d(below, 2 * self._span + 1, mode="nearest")
        return self._value(below[:, 0], below[:, 1]), self._value(smooth[:, 0], smooth[:, 1])
