"""The training pairs, in the one form that every fitness works on."""

import hashlib
import warnings
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold, StratifiedKFold

from symss_opt.scoring import FeatureMatrix


class Sample(NamedTuple):
    """Rows and targets. A row stands for ``copies`` pairs, whose weights sum to ``weight``.

    ``copies`` is a fraction where a row holds some of an item's labels or ratings.
    """

    matrix: FeatureMatrix
    y: np.ndarray
    weight: np.ndarray
    copies: np.ndarray

    @classmethod
    def of(cls, matrix: FeatureMatrix, y: np.ndarray, weight: np.ndarray | None = None) -> "Sample":
        """Collect the pairs that have any weight."""
        weight = np.ones(len(y)) if weight is None else weight
        sample = cls(matrix, y.astype(float), weight, np.ones(len(y)))
        return sample if weight.all() else sample.take(weight > 0)

    @property
    def size(self) -> float:
        """The amount of evidence: weights are frequencies, but no row counts for less than one."""
        return float(max(self.weight.sum(), min(len(self.y), self.copies.sum())))

    @property
    def counts(self) -> np.ndarray:
        """The pairs that each row counts as when we ask whether there are enough of them."""
        return np.maximum(self.weight, self.copies)

    @property
    def repeats(self) -> np.ndarray:
        """The copies of each row as whole numbers."""
        return np.ceil(self.copies).astype(int)

    @property
    def operands(self) -> tuple[np.ndarray, ...]:
        """The matrix's blocks of numbers."""
        return self.matrix.similarity, self.matrix.mass, self.matrix.terms

    def take(self, rows: np.ndarray) -> "Sample":
        """Select rows by index or by mask."""
        return Sample(self.matrix.take(rows), self.y[rows], self.weight[rows], self.copies[rows])

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Return the weighted standard deviation of a value per row, or of each column."""
        share = self.weight / self.weight.sum()
        return np.sqrt(share @ (values - share @ values) ** 2)

    def digest(self) -> str:
        """Hash the names, features, targets and weights."""
        digest = hashlib.sha256(repr(tuple(self.matrix.layout)).encode())
        for block in (*self.operands, self.y, self.weight):
            digest.update(block.tobytes())
        return digest.hexdigest()[:16]


def assign_folds(
    labels: np.ndarray, n_folds: int, seed: int, groups: np.ndarray | None = None
) -> np.ndarray:
    """Give each row, or each group of rows, a fold; each gets its share of each label if it can."""
    codes = np.arange(len(labels)) if groups is None else pd.factorize(groups)[0]
    labels = labels[np.unique(codes, return_index=True)[1]]
    can_share = np.unique(labels, return_counts=True)[1].max() >= n_folds
    splitter = (StratifiedKFold if can_share else KFold)(
        min(n_folds, len(labels)), shuffle=True, random_state=seed % 2**32
    )
    folds = np.empty(len(labels), dtype=int)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        for number, (_, rows) in enumerate(splitter.split(labels, labels)):
            folds[rows] = number
    return folds[codes]


def group_rows(*blocks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return one row of each group of equal rows, and each row's group."""
    # Sorting 64-bit hashes is many times as fast as np.unique(axis=0).
    _, first, group = np.unique(row_keys(*blocks), return_index=True, return_inverse=True)
    return first, group


def row_keys(*blocks: np.ndarray) -> np.ndarray:
    """Hash each row of some blocks of 64-bit numbers."""
    keys = np.zeros(len(blocks[0]), dtype=np.uint64)
    for block in blocks:
        for column in block.T:
            keys = mix(keys ^ (column + 0).view(np.uint64))  # Adding turns -0.0 into 0.0.
    return keys


def mix(keys: np.ndarray) -> np.ndarray:
    """Scramble 64-bit numbers, with SplitMix64's constants."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        keys = (keys ^ keys >> shift) * factor
    return keys + 0x9E3779B97F4A7C15
