"""Accuracy, balanced accuracy and F1 at the best threshold, for a whole population.

A curve gives the fitness of every cut through the ranked pairs. Its maximum is the fitness at the
exact best threshold. That is jagged in the weights, and a search that climbs it fits noise; the
maximum of the curve's moving average is smooth (Horowitz's smoothed maximum score). The fitness
is a blend of the two.
"""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from symss_opt.evolution.sample import Sample
from symss_opt.evolution.thresholds import cut_value
from symss_opt.scoring import PopulationScorer

#: Smoothed thresholds lie in standard units, mean absolute deviations from the mean score: this
#: far apart, and this many on either side of the mean.
_STEP, _N_STEPS = 0.04, 125
#: About this many pairs set the standard units, and this many vectors a population's spread.
_GAUGE_PAIRS, _GAUGE_VECTORS = 256, 30
#: Enough pairs to place a threshold within one such step.
_THRESHOLD_PAIRS = 50_000
_WORD = 16


class BestCut:
    """``blend`` is the share of the smoothed fitness, whose window reaches ``width`` each way."""

    def __init__(self, sample: Sample, fitness: str, blend: float, width: float) -> None:
        self._fitness, self._blend, self._span = fitness, blend, max(round(width / _STEP), 1)
        self._scorer = PopulationScorer(sample.matrix, positive=True)
        self._y, self._weight = sample.y.astype(np.intp), sample.weight
        self._weights = np.column_stack([1 - sample.y, sample.y]) * sample.weight[:, None]
        self._totals = self._weights.sum(axis=0)
        gauge = np.arange(0, len(sample.y), max(len(sample.y) // _GAUGE_PAIRS, 1))
        self._gauge = self._scorer.take(gauge)
        self._gauge_share = (sample.weight[gauge] / sample.weight[gauge].sum()).astype(np.float32)

        # Among equal scores the 1s sort first, so the curve dips inside a tie and its maximum is
        # never at a cut that no threshold could make.
        self._rows = np.argsort(-sample.y, kind="stable")
        # Whole weights, such as a bootstrap's, become repeated rows: the labels then say it all.
        is_whole = not (sample.weight % 1).any() and sample.weight.sum() <= 4 * len(sample.y)
        self._by_label = is_whole and fitness == "accuracy"
        if self._by_label:
            self._rows = self._rows.repeat(sample.weight[self._rows].astype(np.intp))
        self._is_negative = (sample.y[self._rows] == 0).astype(np.int32)

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        """Return each vector's fitness."""
        scores = self._scorer(vectors)
        # The bits of scores sort as integers. With the label or the row in the lowest bits, a
        # plain sort does the work of an argsort in a fraction of its time.
        keys = scores.take(self._rows, axis=1).view(np.int32)
        exact = self._best_by_label(keys) if self._by_label else self._best_by_row(keys)
        if not self._blend:
            return exact
        _, smooth = self._curves(scores, *self._standardise(vectors)[:2])
        return self._mix(exact, smooth.max(axis=1))

    def near(self, vectors: np.ndarray) -> tuple[Callable[[np.ndarray], np.ndarray], int]:
        """Build an estimate of the fitness for this population, and count the pairs it scores.

        It needs no sort: it holds the threshold at the best one of the population's centre, and
        leaves out the pairs that are too far from it to change sides.
        """
        centre = vectors.mean(axis=0, keepdims=True)
        level, unit, standard = self._standardise(np.vstack([centre, vectors[:_GAUGE_VECTORS]]))
        scores = self._scorer(centre)
        # This part runs on one thread, so a large sample is thinned for it.
        stride = max(scores.shape[1] // _THRESHOLD_PAIRS, 1)
        best = self._mix(*self._curves(scores, level[:1], unit[:1], stride)).argmax()
        place, width = (int(best) - _N_STEPS) * _STEP, self._span * _STEP
        reach = width * (self._blend > 0) + 3 * (standard[1:] - standard[0]).std()
        distance = (scores[0] - level[0]) / unit[0] - place
        rows = np.flatnonzero(np.abs(distance) <= reach)
        scorer, weights = self._scorer.take(rows), self._weights.take(rows, axis=0)
        always_below = (distance < -reach).astype(float) @ self._weights
        halves, weights = weights.sum(axis=0) / 2, weights.astype(np.float32)

        def estimate(block: np.ndarray) -> np.ndarray:
            level, unit, _ = self._standardise(block)
            margin = scorer(block)
            margin -= level + place * unit
            # For so small a result, `@` would keep the GIL from other threads.
            below = np.dot((margin <= 0).astype(np.float32), weights)
            margin *= 1 / (2 * width * unit)
            partly_below = halves - np.dot(margin.clip(-0.5, 0.5, out=margin), weights)
            return self._mix(*(self._value(*(always_below + b).T) for b in (below, partly_below)))

        return estimate, len(rows)

    def _value(self, rejected: np.ndarray, missed: np.ndarray) -> np.ndarray:
        return cut_value(self._fitness, rejected, missed, *self._totals)

    def _mix(self, exact: np.ndarray, smooth: np.ndarray) -> np.ndarray:
        return exact + self._blend * (smooth - exact)

    def _standardise(self, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return each vector's mean score, its unit, and the gauge pairs' scores in that unit."""
        scores = self._gauge(vectors)
        level = (scores @ self._gauge_share)[:, None]
        scores -= level
        # Not the standard deviation, which a rare term could inflate to escape the smoothing.
        unit = (np.abs(scores) @ self._gauge_share)[:, None] + 1e-5 * level + 1e-12
        return level, unit, scores / unit

    def _curves(
        self, scores: np.ndarray, level: np.ndarray, unit: np.ndarray, stride: int = 1
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the fitness at each standard threshold, plain and smoothed, from a histogram."""
        span, middle = self._span, _N_STEPS + self._span + 1
        shape = (len(scores), 2, 2 * middle)
        places = ((scores[:, ::stride] - level) / (unit * _STEP) + middle).clip(0, 2 * middle - 1)
        floors = np.floor(places)
        bins = floors.astype(np.intp) + self._y[::stride] * shape[2]
        bins += np.arange(len(scores))[:, None] * 2 * shape[2]
        weight = np.broadcast_to(self._weight[::stride] * stride, places.shape)
        counts, offsets = (
            np.bincount(bins.ravel(), values.ravel(), math.prod(shape)).reshape(shape)
            for values in (weight, weight * (places - floors))
        )
        below = counts.cumsum(axis=2)
        # Knowing where in its bin each pair lies makes the area under the curve exact.
        area = (below - offsets).cumsum(axis=2)[:, :, :-1]
        smooth = (area[:, :, 2 * span :] - area[:, :, : -2 * span]) / (2 * span)
        plain = below[:, :, span : -span - 1]
        return self._value(plain[:, 0], plain[:, 1]), self._value(smooth[:, 0], smooth[:, 1])

    def _best_by_label(self, keys: np.ndarray) -> np.ndarray:
        """Walk the sorted labels 16 at a time, through tables of what each word of them does."""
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
        gain = net.take(words).cumsum(axis=1, dtype=np.int32) + peak.take(words)
        return (gain.max(axis=1) + self._totals[1]) / n_rows

    def _best_by_row(self, keys: np.ndarray) -> np.ndarray:
        packed = keys.astype(np.int64) >> 1 << 32 | np.arange(keys.shape[1])
        packed.sort(axis=1)
        order = self._rows.take(packed & 0xFFFFFFFF)
        curve = self._value(*(weights.take(order).cumsum(axis=1) for weights in self._weights.T))
        return np.maximum(curve.max(axis=1), self._value(np.zeros(1), np.zeros(1)))


@cache
def _word_tables() -> tuple[np.ndarray, np.ndarray]:
    """For each word of 16 labels: its net gain, and how far above that the gain rose inside it."""
    words = np.arange(2**_WORD, dtype=np.uint16)
    net, peak = np.zeros((2, len(words)), dtype=np.int8)
    for bit in range(_WORD):
        net += 2 * (words >> bit & 1).astype(np.int8) - 1
        peak = np.maximum(peak, net)
    return net, peak - net
