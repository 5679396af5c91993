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
    """The same formula for many weight vectors at once, as single-precision matrix products.

    With ``positive``, each vector's scores are shifted alike so that none is below 0, and so
    their bits sort as integers do.
    """

    def __init__(self, matrix: FeatureMatrix, *, positive: bool = False) -> None:
        # A row's largest mass cancels in the ratio; dividing it out keeps float32 in range.
        largest = matrix.mass.max(axis=1, keepdims=True)
        unit = np.where(largest > 0, largest, np.inf)
        similarity, terms = matrix.similarity / unit, matrix.terms
        mass = np.where(largest > 0, matrix.mass / unit, 1)
        if positive:
            lowest = (similarity / np.where(mass > 0, mass, np.inf)).min(initial=0)
            similarity = (similarity - lowest * mass).clip(0)
            terms = terms - terms.min(axis=0)
        self._similarity, self._mass, self._terms = map(_by_term, (similarity, mass, terms))

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        """Return scores with shape (n_vectors, n_pairs)."""
        n_roles = len(self._mass)
        weights = vectors[:, :n_roles].astype(np.float32)
        scores = weights @ self._similarity
        # A pair whose roles all weigh 0 then gets 0 / tiny, with no pass to look for it.
        spare = np.maximum(weights, 1e-20) @ self._mass
        scores /= spare
        if len(self._terms):
            scores += np.matmul(vectors[:, n_roles:].astype(np.float32), self._terms, out=spare)
        return scores


def _by_term(block: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(block.T, dtype=np.float32)
