"""The training pairs, in the one form that every fitness works on."""

import hashlib
import warnings
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold

from symss_opt.scoring import FeatureMatrix


class Sample(NamedTuple):
    """Rows and targets. A row stands for ``copies`` pairs, whose weights sum to ``weight``."""

    matrix: FeatureMatrix
    y: np.ndarray
    weight: np.ndarray
    copies: np.ndarray

    @classmethod
    def of(cls, matrix: FeatureMatrix, y: np.ndarray, weight: np.ndarray | None = None) -> "Sample":
        """Collect the pairs that have any weight."""
        weight = np.ones(len(y)) if weight is None else weight
        sample = cls(matrix, y.astype(float), weight, np.ones(len(y), dtype=np.int64))
        return sample if weight.all() else sample.take(weight > 0)

    @property
    def size(self) -> float:
        """The amount of evidence: weights are frequencies, but no row counts for less than one."""
        return max(float(self.weight.sum()), len(self.y))

    @property
    def counts(self) -> np.ndarray:
        """The pairs that each row counts as when we ask whether there are enough of them."""
        return np.maximum(self.weight, self.copies)

    @property
    def _operands(self) -> tuple[np.ndarray, ...]:
        return self.matrix.similarity, self.matrix.mass, self.matrix.terms

    def take(self, rows: np.ndarray) -> "Sample":
        """Select rows by index or by mask."""
        return Sample(self.matrix.take(rows), self.y[rows], self.weight[rows], self.copies[rows])

    def merged(self) -> "Sample":
        """Merge equal rows and fix their order, so that neither order nor repeats alter a fit."""
        first, group = group_rows(*self._operands, self.y[:, None])
        copies = np.bincount(group, self.copies).astype(np.int64)
        return Sample(
            self.matrix.take(first), self.y[first], np.bincount(group, self.weight), copies
        )

    def resampled(self, rng: np.random.Generator) -> "Sample":
        """Draw as many pairs with replacement, until they hold more than one target value."""
        n_pairs = self.copies.sum()
        while True:
            copies = rng.multinomial(n_pairs, self.copies / n_pairs)
            if np.ptp(self.y[copies > 0]):
                weight = self.weight / self.copies * copies
                return Sample(self.matrix, self.y, weight, copies).take(copies > 0)

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Return the weighted standard deviation of a value per row, or of each column."""
        share = self.weight / self.weight.sum()
        return np.sqrt(share @ (values - share @ values) ** 2)

    def digest(self) -> str:
        """Hash the names, features, targets and weights."""
        digest = hashlib.sha256(repr(tuple(self.matrix.layout)).encode())
        for block in (*self._operands, self.y, self.weight):
            digest.update(block.tobytes())
        return digest.hexdigest()[:16]


def assign_folds(labels: np.ndarray, n_folds: int, seed: int) -> np.ndarray:
    """Give each row a fold at random; each fold gets its share of each label if it can."""
    can_share = np.unique(labels, return_counts=True)[1].max() >= n_folds
    splitter = (StratifiedKFold if can_share else KFold)(
        min(n_folds, len(labels)), shuffle=True, random_state=seed % 2**32
    )
    folds = np.empty(len(labels), dtype=int)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        for number, (_, rows) in enumerate(splitter.split(labels, labels)):
            folds[rows] = number
    return folds


def group_rows(*blocks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return one row of each group of equal rows, and each row's group."""
    # Sorting 64-bit hashes is many times as fast as np.unique(axis=0). The mixer is SplitMix64's.
    hashes = np.zeros(len(blocks[0]), dtype=np.uint64)
    for block in blocks:
        for column in block.T:
            hashes ^= (column + 0.0).view(np.uint64)
            for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
                hashes ^= hashes >> shift
                hashes *= factor
            hashes += 0x9E3779B97F4A7C15
    _, first, group = np.unique(hashes, return_index=True, return_inverse=True)
    return first, group
