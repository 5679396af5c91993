"""The score of W-SyMSS (Oliva et al., 2011), with masses and any number of further terms.

    score = Σ w·similarity / Σ w·mass − Σ p·penalty + Σ c·bonus

Where no weighted role has mass, the ratio is 0.
"""

import numpy as np

from symss_opt.scoring.matrix import FeatureMatrix


def term_values(matrix: FeatureMatrix, vector: np.ndarray) -> np.ndarray:
    """Return what each term adds to each pair's score, with shape (n_pairs, n_terms)."""
    weights, factors = np.split(vector, [len(matrix.layout.roles)])
    shares = matrix.similarity * weights / _total_mass(matrix, weights)[:, None]
    return np.hstack([shares, matrix.terms * factors])


def raw_scores(matrix: FeatureMatrix, vector: np.ndarray) -> np.ndarray:
    """Score every pair with one weight vector."""
    weights, factors = np.split(vector, [len(matrix.layout.roles)])
    # Sums by row, not BLAS: a pair's score is the same in any batch, and exactly 1 for equal texts.
    ratio = (matrix.similarity * weights).sum(axis=1) / _total_mass(matrix, weights)
    return ratio + (matrix.terms * factors).sum(axis=1)


def to_similarity(raw: np.ndarray, floor: float) -> np.ndarray:
    """Move raw scores to the scale on which ``floor`` is 0 and 1 stays 1, without clipping."""
    return (raw - floor) / (1 - floor)


def _total_mass(matrix: FeatureMatrix, weights: np.ndarray) -> np.ndarray:
    total = (matrix.mass * weights).sum(axis=1)
    return np.where(total > 0, total, np.inf)


class PopulationScorer:
    """The same formula for many weight vectors at once, as single-precision matrix products."""

    def __init__(self, matrix: FeatureMatrix) -> None:
        # A row's largest mass cancels in the ratio; dividing it out keeps float32 in range.
        largest = matrix.mass.max(axis=1, keepdims=True)
        unit = np.where(largest > 0, largest, np.inf)
        self._similarity = _by_term(matrix.similarity / unit)
        self._mass = _by_term(np.where(largest > 0, matrix.mass / unit, 1))
        self._terms = _by_term(matrix.terms)

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        """Return scores with shape (n_vectors, n_pairs). Role weights must be above zero."""
        vectors = vectors.astype(np.float32)
        n_roles = len(self._mass)
        scores = vectors[:, :n_roles] @ self._similarity
        spare = vectors[:, :n_roles] @ self._mass
        scores /= spare
        if len(self._terms):
            scores += np.matmul(vectors[:, n_roles:], self._terms, out=spare)
        return scores


def _by_term(block: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(block.T, dtype=np.float32)
