"""Fitnesses that see only which of two rows in a group has the higher target."""

import math
from typing import NamedTuple

import numpy as np
from scipy.optimize import lsq_linear
from scipy.sparse import coo_array
from scipy.special import expit

from symss_opt.fitting.fitness.evaluator import ROUNDING, Evaluator, Surrogate
from symss_opt.fitting.priors import Prior
from symss_opt.fitting.space import Space
from symss_opt.fitting.training import TrainingSet, row_keys
from symss_opt.scoring import PopulationScorer
from symss_opt.scoring.formula import role_slopes

#: About the most comparisons for each weight of a fit, and in a reported figure. With fewer, the
#: sampling widens the intervals.
_FOR_A_WEIGHT, _IN_A_FIGURE = 4_000, 2_000_000
_LEAST_PARTNERS = 4
#: The price of the log-odds' mean square, in pairs. It keeps them finite where no row is out of
#: order. Much more would bias the weights wherever similarities are skewed.
_RIDGE = 1e-4
_GOLDEN = (math.sqrt(5) - 1) / 2
_MOST_STEPS = 50


class Comparisons(NamedTuple):
    """Rows with the higher and with the lower target. Ties say nothing, and are left out."""

    higher: np.ndarray
    lower: np.ndarray
    weight: np.ndarray

    @classmethod
    def of(cls, training: TrainingSet, budget: int | None = None) -> "Comparisons":
        """Compare every two rows of a group or, in a large one, a stratified sample of them.

        A group's rows stand in a ring by target, and each meets partners at evenly spread
        distances. A group of m rows weighs m − 1 in all, as that many choices put it in order.
        """
        y, weight, groups = training.y, training.weight, training.group_codes
        budget = budget or _FOR_A_WEIGHT * len(training.matrix.layout.names)
        ring = np.lexsort((row_keys(*training.operands), y, groups))
        sizes = np.bincount(groups)
        size, start = sizes[groups[ring]], (sizes.cumsum() - sizes)[groups[ring]]
        partners = np.minimum(size // 2, max(budget // len(y), _LEAST_PARTNERS))
        here = np.repeat(np.arange(len(y)), partners)
        number = np.arange(len(here)) - (partners.cumsum() - partners)[here]
        size, start, stride = size[here], start[here], (size // 2 / partners.clip(1))[here]
        distance = 1 + ((number + here * _GOLDEN % 1) * stride).astype(int)
        there = start + (here - start + distance) % size
        first, second = ring[here], ring[there]
        # Rows that face each other across the ring meet twice.
        kept = (np.abs(y[first] - y[second]) > ROUNDING) & ((2 * distance < size) | (here < there))
        totals = np.bincount(groups, weight)[groups[first]]
        weight = 2 * weight[first] * weight[second] / totals * stride
        rises = y[first] > y[second]
        higher, lower = np.where(rises, first, second), np.where(rises, second, first)
        return cls(higher[kept], lower[kept], weight[kept])

    def gaps(self, scores: np.ndarray) -> np.ndarray:
        """Subtract each lower row's score from the higher one's, along the last axis."""
        return scores.take(self.higher, axis=-1) - scores.take(self.lower, axis=-1)


def share_in_order(scored: TrainingSet) -> float:
    """Return the share of comparisons that a set's only role puts in order. Ties count half."""
    compared = Comparisons.of(scored, _IN_A_FIGURE)
    gaps = compared.gaps(scored.matrix.similarity[:, 0])
    return float(np.average(np.sign(gaps) * (np.abs(gaps) > ROUNDING) + 1, 0, compared.weight) / 2)


class InOrder(Evaluator):
    """The share of comparisons that are strictly in order."""

    def __init__(self, training: TrainingSet) -> None:
        super().__init__(training)
        self._scorer, self._compared = PopulationScorer(training.matrix), Comparisons.of(training)

    def __call__(self, weights: np.ndarray) -> np.ndarray:
        """Return each vector's share."""
        in_order = self._compared.gaps(self._scorer(weights)) > ROUNDING
        return in_order @ self._compared.weight / self._compared.weight.sum()


class PairwiseLogit(Evaluator):
    """Bradley and Terry's likelihood, in which the log-odds of an order are slope × gap in score.

    Each vector gets its best slope. The value is the share of a bit that a comparison no longer
    holds once the scores are known: 0 for scores that say nothing, and 1 for faultless ones.
    """

    can_estimate = True

    def __init__(self, training: TrainingSet) -> None:
        self._matrix, self._scorer = training.matrix, PopulationScorer(training.matrix)
        self._compared = Comparisons.of(training)
        self._share = self._compared.weight / (self._compared.weight.sum() * math.log(2))
        self._ridge = _RIDGE / training.size
        self.size = len(self._share)

    def __call__(self, weights: np.ndarray) -> np.ndarray:
        """Return each vector's value."""
        values, slope = np.empty(len(weights)), 0.0
        for row, scores in enumerate(self._scorer(weights)):
            values[row], slope = self._at_best_slope(scores, slope)
        return values

    def near(self, weights: np.ndarray) -> Surrogate:
        """Replace the likelihood by its parabola at the population's centre."""
        centre = weights.mean(axis=0)
        slope = self._at_best_slope(self._scorer(centre[None])[0], 0.0)[1]
        gradient, curvature = self._parabola(centre, slope)
        gradient += curvature[0] * slope

        def estimate(block: np.ndarray) -> np.ndarray:
            lines = np.column_stack([np.ones(len(block)), block - centre])
            rise = (lines @ gradient).clip(min=0)
            return rise**2 / (2 * np.vecdot(lines @ curvature, lines) + 1e-300)

        return Surrogate(estimate, len(gradient))

    def solve(self, space: Space, prior: Prior, weights: np.ndarray) -> np.ndarray:
        """Climb from some weights to the best ones within a space's bounds, by Newton's method."""
        free, is_role = space.free, np.arange(len(weights)) < space.n_roles
        moves, sizes = np.r_[True, free], np.r_[1, space.step[free]]

        def judge(weights: np.ndarray, slope: float) -> tuple[float, float]:
            value, slope = self._at_best_slope(self._scorer(weights[None])[0], slope)
            return value - prior.cost(weights), slope

        value, slope = judge(weights, 0.0)
        for _ in range(_MOST_STEPS):
            # Scores that fall with the target have no slope, though other weights may give one.
            scale = max(slope, 1e-3)
            gradient, curvature = (scale * part for part in self._parabola(weights, slope))
            gradient[1:] -= 2 * prior.price * (weights - prior.centre)
            curvature = scale * curvature + np.diag(np.r_[0, 2 * prior.price])
            low, high = ((end - weights)[free] for end in (space.low, space.high))
            step = sizes * _best_step(
                gradient[moves] * sizes,
                curvature[np.ix_(moves, moves)] * np.outer(sizes, sizes),
                (np.r_[-0.7, low] / sizes, np.r_[np.inf, high] / sizes),
                np.r_[False, is_role[free]],
            )
            if gradient[moves] @ step < 1e-8:
                break
            for share in 0.5 ** np.arange(12):
                trial = weights.copy()
                # The slope grows by step[0] of itself, and the weights are relative to it.
                trial[free] += share * step[1:] / (1 + share * step[0])
                trial = space.repair(trial[None])[0]
                if (found := judge(trial, slope))[0] > value:
                    break
            else:
                break
            weights, (value, slope) = trial, found
        return weights

    def _at_best_slope(self, scores: np.ndarray, slope: float) -> tuple[float, float]:
        """Return the best value and its slope, by Newton's method from a guess at that."""
        gaps = self._compared.gaps(scores)
        first = self._share * gaps
        second = first * gaps
        if first.sum() <= ROUNDING:
            return 0.0, 0.0
        ridge, slope = self._ridge * second.sum(), slope or 2 * first.sum() / second.sum()
        for _ in range(_MOST_STEPS):
            odds, wrong = slope * gaps, expit(-slope * gaps)
            gradient = first @ wrong - ridge * slope
            step = gradient / (second @ (wrong * (1 - wrong)) + ridge)
            if abs(step) < 1e-3 * slope:
                break
            slope = max(slope + step, slope / 4)
        losses = np.maximum(-odds, 0) - np.log(np.maximum(wrong, 1 - wrong))
        return 1 - self._share @ losses - ridge * slope**2 / 2 + gradient * step / 2, slope + step

    def _parabola(self, weights: np.ndarray, slope: float) -> tuple[np.ndarray, np.ndarray]:
        """Return the gradient and the curvature in the slope, and in slope × each weight's move."""
        matrix, (higher, lower, _) = self._matrix, self._compared
        scores, n_rows = self._scorer(weights[None])[0], len(matrix.mass)
        columns = np.column_stack([scores, role_slopes(matrix, weights), matrix.terms])
        columns -= columns.mean(axis=0)
        odds = slope * self._compared.gaps(scores)
        wrong = expit(-odds)
        pull = self._share * (wrong - self._ridge * odds)
        bend = self._share * (wrong * (1 - wrong) + self._ridge)
        gradient = (np.bincount(higher, pull, n_rows) - np.bincount(lower, pull, n_rows)) @ columns
        # Through the graph's Laplacian, which spares a row of columns for each comparison.
        degree = np.bincount(higher, bend, n_rows) + np.bincount(lower, bend, n_rows)
        across = columns.T @ (coo_array((bend, (higher, lower)), (n_rows, n_rows)) @ columns)
        return gradient, columns.T * degree @ columns - across - across.T


def _best_step(
    gradient: np.ndarray,
    curvature: np.ndarray,
    bounds: tuple[np.ndarray, np.ndarray],
    is_share: np.ndarray,
) -> np.ndarray:
    """Find the top of a parabola within bounds, where the steps of the shares sum to 0."""
    largest = curvature.diagonal().max() + 1e-300
    stiff = curvature / largest + 1e4 * np.outer(is_share, is_share) + 1e-9 * np.eye(len(gradient))
    root = np.linalg.cholesky(stiff)
    return lsq_linear(root.T, np.linalg.solve(root, gradient / largest), bounds, method="bvls").x
