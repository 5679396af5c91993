"""Accuracy, balanced accuracy and F1 at the best threshold, for a whole population.

A curve gives the fitness of every cut through the ranked pairs. Its maximum is the fitness at the
exact best threshold. That is jagged in the weights, and a search that climbs it fits noise; the
maximum of the curve's moving average is smooth (Horowitz's smoothed maximum score). The fitness
is a blend of the two.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from symss_opt.evolution.sample import Sample
from symss_opt.evolution.thresholds import cut_value
from symss_opt.scoring import PopulationScorer

#: Thresholds in standard units: mean absolute deviations from the mean score.
_PLACES = np.linspace(-5, 5, 251)
#: About this many pairs give the standard units, and this many cuts the smoothed curve.
_GAUGE_PAIRS, _CURVE_POINTS = 256, 256
_WORD = 16


class BestCut:
    """``blend`` is the share of the smoothed fitness, whose window reaches ``width`` each way."""

    def __init__(self, sample: Sample, fitness: str, blend: float, width: float) -> None:
        self._fitness, self._blend, self._width = fitness, blend, width
        self._scorer = PopulationScorer(sample.matrix, positive=True)
        self._weights = np.column_stack([1 - sample.y, sample.y]) * sample.weight[:, None]
        self._totals = self._weights.sum(axis=0)
        gauge = np.arange(0, len(sample.y), max(len(sample.y) // _GAUGE_PAIRS, 1))
        self._gauge = self._scorer.take(gauge)
        self._gauge_share = (sample.weight[gauge] / sample.weight[gauge].sum()).astype(np.float32)
        step = _PLACES[1] - _PLACES[0]
        window = ((width - np.abs(_PLACES[:, None] - _PLACES)) / step + 0.5).clip(0, 1)
        self._window = window / window.sum(axis=0)

        # Among equal scores the 1s sort first, so the curve dips inside a tie and its maximum is
        # never at a cut that no threshold could make.
        rows = np.argsort(-sample.y, kind="stable")
        # Whole weights, such as a bootstrap's, become repeated rows: the labels then say it all.
        whole = not (sample.weight % 1).any() and 1000 <= sample.weight.sum() <= 4 * len(rows)
        self._by_label = whole and fitness == "accuracy"
        if self._by_label:
            rows = rows.repeat(sample.weight[rows].astype(np.intp))
        self._ranker = self._scorer.take(rows)
        self._is_negative = (sample.y[rows] == 0).astype(np.int32)
        self._ranked_weights = self._weights[rows].T.copy()

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        """Return each vector's fitness."""
        exact, curves = self._curves(vectors)
        return exact + self._blend * ((curves @ self._window).max(axis=1) - exact)

    def near(self, vectors: np.ndarray) -> tuple[Callable[[np.ndarray], np.ndarray], int]:
        """Build an estimate of the fitness for this population, and count the pairs it scores.

        It needs no sort: it holds the threshold at the best one of the population's centre, and
        leaves out the pairs that are too far from it to change sides.
        """
        centre = vectors.mean(axis=0, keepdims=True)
        curve = self._curves(centre)[1][0]
        place = _PLACES[(curve + self._blend * (curve @ self._window - curve)).argmax()]
        level, unit, standard = self._standardise(np.vstack([centre, vectors]))
        reach = self._width * (self._blend > 0) + 3 * (standard[1:] - standard[0]).std()
        distance = (self._scorer(centre)[0] - level[0]) / unit[0] - np.float32(place)
        rows = np.flatnonzero(np.abs(distance) <= reach)
        scorer, weights = self._scorer.take(rows), self._weights.take(rows, axis=0)
        always_below = (distance < -reach) @ self._weights
        halves, weights = weights.sum(axis=0) / 2, weights.astype(np.float32)

        def value(below: np.ndarray) -> np.ndarray:
            return cut_value(self._fitness, *(always_below + below).T, *self._totals)

        def estimate(block: np.ndarray) -> np.ndarray:
            level, unit, _ = self._standardise(block)
            margin = scorer(block)
            margin -= level + np.float32(place) * unit
            exact = value((margin <= 0).astype(np.float32) @ weights)
            margin /= np.float32(2 * self._width) * unit
            smooth = value(halves - margin.clip(-0.5, 0.5, out=margin) @ weights)
            return exact + self._blend * (smooth - exact)

        return estimate, len(rows)

    def _standardise(self, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return each vector's mean score, its unit, and the gauge pairs' scores in that unit."""
        scores = self._gauge(vectors)
        level = (scores @ self._gauge_share)[:, None]
        scores -= level
        # Not the standard deviation, which a rare term could inflate to escape the smoothing.
        unit = (np.abs(scores) @ self._gauge_share)[:, None] + 1e-5 * level + 1e-12
        return level, unit, scores / unit

    def _curves(self, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the exact best fitness, and the fitness at each of the standard thresholds."""
        # The bits of scores sort as integers. With the label or the row in the lowest bits, a
        # plain sort does the work of an argsort in a fraction of its time.
        keys = self._ranker(vectors).view(np.int32)
        exact, curve, keys = self._from_labels(keys) if self._by_label else self._from_rows(keys)
        points = slice(None, None, -(-curve.shape[1] // _CURVE_POINTS))
        level, unit, _ = self._standardise(vectors)
        places = (keys[:, points].view(np.float32) - level) / unit
        ends = cut_value(self._fitness, *np.outer(self._totals, [0, 1]), *self._totals)
        rows = zip(places, curve[:, points], strict=True)
        return exact, np.array([np.interp(_PLACES, *row, *ends) for row in rows])

    def _from_labels(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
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
        right = net.take(words).cumsum(axis=1, dtype=np.int32) + self._totals[1]
        exact = (right + peak.take(words)).max(axis=1)
        return exact / n_rows, right[:, : n_rows // _WORD] / n_rows, keys[:, _WORD - 1 :: _WORD]

    def _from_rows(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        packed = keys.astype(np.int64) >> 1 << 32 | np.arange(keys.shape[1])
        packed.sort(axis=1)
        order = packed & 0xFFFFFFFF
        rejected, missed = (weights.take(order).cumsum(axis=1) for weights in self._ranked_weights)
        curve = cut_value(self._fitness, rejected, missed, *self._totals)
        all_yes = cut_value(self._fitness, np.zeros(1), np.zeros(1), *self._totals)
        return np.maximum(curve.max(axis=1), all_yes), curve, (packed >> 32 << 1).astype(np.int32)


@cache
def _word_tables() -> tuple[np.ndarray, np.ndarray]:
    """For each word of 16 labels: its net gain, and how far above that the gain rose inside it."""
    words = np.arange(2**_WORD, dtype=np.uint16)
    net, peak = np.zeros((2, len(words)), dtype=np.int8)
    for bit in range(_WORD):
        net += 2 * (words >> bit & 1).astype(np.int8) - 1
        peak = np.maximum(peak, net)
    return net, peak - net
