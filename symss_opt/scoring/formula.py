"""The score of W-SyMSS (Oliva et al., 2011), with masses and any number of further terms.

    score = Σ w·similarity / Σ w·mass − Σ p·penalty + Σ c·bonus

Where no weighted role has mass, the ratio is 0.
"""

from copy import copy
from typing import Self, TypeVar

import numpy as np

from symss_opt.scoring.matrix import FeatureMatrix

_Scores = TypeVar("_Scores", float, np.ndarray)


def term_values(matrix: FeatureMatrix, vector: np.ndarray) -> np.ndarray:
    """Return what each term adds to each pair's score, with shape (n_pairs, n_terms)."""
    weights, factors = np.split(vector, [len(matrix.layout.roles)])
    shares = matrix.similarity * weights / _total_mass(matrix, weights)[:, None]
    return np.hstack([shares, matrix.terms * factors])


def raw_scores(matrix: FeatureMatrix, vector: np.ndarray) -> np.ndarray:
    """Score every pair with one weight vector."""
    weights, factors = np.split(vector, [len(matrix.layout.roles)])
    # Sums by row, not BLAS: a pair's score is the same in any batch, and exactly 1 for equal texts.
    ratio = np.einsum("ij,j", matrix.similarity, weights) / _total_mass(matrix, weights)
    return ratio + np.einsum("ij,j", matrix.terms, factors)


def role_slopes(matrix: FeatureMatrix, weights: np.ndarray) -> np.ndarray:
    """Return how each pair's score moves with the weight of each role."""
    roles = weights[: len(matrix.layout.roles)]
    total = np.maximum(matrix.mass @ roles, 1e-300)[:, None]
    ratio = (matrix.similarity @ roles)[:, None] / total
    return (matrix.similarity - ratio * matrix.mass) / total


def to_similarity(raw: _Scores, floor: float) -> _Scores:
    """Move raw scores to the scale on which ``floor`` is 0 and 1 stays 1, without clipping."""
    return (raw - floor) / (1 - floor)


def _total_mass(matrix: FeatureMatrix, weights: np.ndarray) -> np.ndarray:
    total = np.einsum("ij,j", matrix.mass, weights)
    return np.where(total > 0, total, np.inf)


class PopulationScorer:
    """The same formula for many weight vectors at once, as matrix products."""

    def __init__(self, matrix: FeatureMatrix, dtype: type = np.float64) -> None:
        # A row's largest mass cancels in the ratio; dividing it out keeps float32 in range.
        largest = matrix.mass.max(axis=1, keepdims=True)
        divisor = np.where(largest > 0, largest, np.inf)
        mass = np.where(largest > 0, matrix.mass / divisor, 1)
        columns = np.hstack([matrix.similarity / divisor, mass, matrix.terms])
        self._n_roles = mass.shape[1]
        self._columns: np.ndarray = np.ascontiguousarray(columns.T, dtype)

    def take(self, rows: np.ndarray) -> Self:
        """Return a scorer for some of the pairs, by index."""
        part = copy(self)
        part._columns = self._columns.take(rows, axis=1)
        return part

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        """Return scores with shape (n_vectors, n_pairs). A role with mass must weigh above 0."""
        n, columns = self._n_roles, self._columns
        vectors = vectors.astype(columns.dtype)
        weights, factors = vectors[:, :n], vectors[:, n:]
        scores = weights @ columns[:n]
        spare = weights @ columns[n : 2 * n]
        scores /= spare
        if factors.size:
            scores += np.matmul(factors, columns[2 * n :], out=spare)
        return scores
