"""Factors from a regression with no negative coefficient, as a prior or as a place to start.

The first predictor is the score with equal roles and no free terms. The factors are the other
coefficients, divided by its own.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize, nnls
from scipy.special import expit

from symss_opt.fitting.space import Space
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import raw_scores
from symss_opt.scoring.formula import role_slopes

_RIDGE = 10.0
#: The least coefficient of the roles, by which the others are divided.
_LEAST_SLOPE = 0.05
#: The sets of terms that a stepwise regression follows. The best few seldom lie on one path.
_BEAM = 20


def logistic_weights(training: TrainingSet, space: Space) -> np.ndarray:
    """Return equal roles, with the factors of a ridge logistic regression.

    Accuracy learns only from the pairs near the threshold, which are few for a rare term. The
    likelihood learns from all of them, and so varies less from one sample to the next.
    """
    terms = space.free_terms
    if space.max_terms is not None:
        terms = terms[(LeastSquares([training], space).weights(space.max_terms) > 0)[terms]]
    if not len(terms):
        return space.neutral
    standard, spread = _predictors(training, space, terms)
    weight = training.weight * training.size / training.weight.sum()
    signed = np.column_stack([standard, np.ones(len(weight))]) * (2 * training.y[:, None] - 1)
    ridge = np.r_[0, np.full(len(terms), _RIDGE), 0]

    def loss(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        margins, pull = signed @ coefficients, ridge * coefficients
        value = weight @ np.logaddexp(0, -margins) + pull @ coefficients / 2
        return value / training.size, (pull - weight * expit(-margins) @ signed) / training.size

    bounds = [(_LEAST_SLOPE, None), *[(0, None)] * len(terms), (None, None)]
    slopes = minimize(loss, np.full(len(bounds), 0.1), jac=True, bounds=bounds).x[:-1]
    return _as_weights(slopes / spread, space, terms)


class LeastSquares:
    """Fits to the standardised targets of one training set, or of a mix of several."""

    def __init__(self, sets: Sequence[TrainingSet], space: Space) -> None:
        self._space = space
        # One scale for all sets, so that a coefficient means the same in each.
        self._scale = np.r_[1, space.step[space.free_terms]]
        self._triangles = [self._triangle(training) for training in sets]

    def weights(
        self, max_terms: int | None, shares: ArrayLike = (1,), beam: int = _BEAM
    ) -> np.ndarray:
        """Return equal roles with the best factors.

        With ``max_terms``, terms are added one at a time, to each of the ``beam`` best sets so far.
        """
        space, chosen = self._space, list(range(len(self._scale)))
        parts = [root * each for root, each in zip(np.sqrt(shares), self._triangles, strict=True)]
        if max_terms is not None:
            # The last rows hold what is left once the role weights have explained all they can.
            left = np.vstack([part[-len(chosen) - 1 :] for part in parts])
            kept = [0, *(1 + np.flatnonzero(space.low[space.free_terms] > 0))]
            chosen = _stepwise(left, kept, max_terms - space.n_kept, beam)
        rows, slopes = np.vstack(parts), np.zeros(len(self._scale))
        slopes[chosen] = nnls(rows[:, chosen], rows[:, -1])[0]
        slopes[0] = max(slopes[0], _LEAST_SLOPE * slopes.max(), 1e-12)
        return _as_weights(slopes * self._scale, space, space.free_terms)

    def _triangle(self, training: TrainingSet) -> np.ndarray:
        """Reduce the pairs to a few rows that give the same fits, by a QR decomposition."""
        standard, spread = _predictors(training, self._space, self._space.free_terms)
        target = training.y / training.spread(training.y)
        columns = np.column_stack([standard * spread * self._scale, target])
        space = self._space
        slopes = role_slopes(training.matrix, space.neutral)[:, space.free[: space.n_roles]]
        rows = np.hstack([slopes[:, 1:], columns])  # The other roles settle the first one's share.
        rows -= np.average(rows, 0, training.weight)
        rows *= np.sqrt(training.weight / training.weight.sum())[:, None]
        # Zeros keep the triangle square where pairs are fewer than columns.
        padded = np.vstack([rows, np.zeros((rows.shape[1], rows.shape[1]))])
        return np.asarray(np.linalg.qr(padded, mode="r"))[:, -columns.shape[1] :]


def _stepwise(rows: np.ndarray, kept: list[int], n_more: int, beam: int) -> list[int]:
    others = set(range(rows.shape[1] - 1)) - set(kept)
    best: list[tuple[int, ...]] = [()]
    for _ in range(min(n_more, len(others))):
        larger = sorted({tuple(sorted((*old, new))) for old in best for new in others - set(old)})
        best = sorted(larger, key=lambda s: nnls(rows[:, [*kept, *s]], rows[:, -1])[1])[:beam]
    return [*kept, *best[0]]


def _predictors(
    training: TrainingSet, space: Space, terms: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the standardised columns and their spreads. A constant column becomes 0."""
    matrix = training.matrix
    base = raw_scores(matrix, space.neutral)
    columns = np.column_stack([base, matrix.terms[:, terms - space.n_roles]])
    varies = np.ptp(columns, axis=0) > 1e-12
    spread = np.where(varies, training.spread(columns), 0.01)
    return (columns - np.average(columns, 0, training.weight)) / spread * varies, spread


def _as_weights(slopes: np.ndarray, space: Space, terms: np.ndarray) -> np.ndarray:
    weights = space.neutral
    weights[terms] += slopes[1:] / slopes[0]
    return space.repair(weights[None])[0]
