"""The training set: the one form in which every fitness, prior and resample sees the pairs."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from symss_opt.data.ids import Ids
from symss_opt.scoring import FeatureMatrix


@dataclass(frozen=True)
class TrainingSet:
    """Rows and targets. A row stands for ``copies`` pairs, whose weights sum to ``weight``.

    ``copies`` is a fraction where a row holds some of an item's labels or ratings.
    """

    matrix: FeatureMatrix
    y: np.ndarray
    weight: np.ndarray
    copies: np.ndarray
    #: None where nothing tells whether two rows are about the same pair, and after pooling.
    items: Ids | None = None
    raters: Ids | None = None
    #: The sets within which targets are compared. None makes all rows one.
    groups: Ids | None = None
    #: Whether an item counts once, however many rows it has.
    counts_once: bool = False
    #: Whether only the order of the targets counts.
    is_order: bool = False
    #: The user's ``sample_weight``. Without items, a row stands for that many pairs.
    frequency: Any = None
    #: The user's two labels, for the codes 0 and 1 in ``y``; None for other targets.
    labels: Any = None
    #: The settings and versions behind the matrix.
    record: dict[str, Any] = field(default_factory=dict)
    #: After pooling: the rows that were given, and the row here that each has gone into.
    given: "TrainingSet | None" = None
    places: Any = None
    #: How far a resample moves the raters' weights from 1.
    rater_scale: float = 0.0

    @classmethod
    def of(cls, matrix: FeatureMatrix, y: np.ndarray) -> "TrainingSet":
        """Give every pair the same weight."""
        return cls(matrix, y.astype(float), np.ones(len(y)), np.ones(len(y)))

    @classmethod
    def of_scores(cls, scores: np.ndarray, y: np.ndarray, weight: Any = None) -> "TrainingSet":
        """Make a set whose only role has given scores."""
        found = cls.of(FeatureMatrix.of_scores(scores), y)
        return found if weight is None else replace(found, weight=np.asarray(weight, dtype=float))

    @property
    def group_codes(self) -> np.ndarray:
        """Each row's group, as a number from 0."""
        return self.groups.codes if self.groups else np.zeros(len(self.y), dtype=int)

    @property
    def has_labels(self) -> bool:
        """Whether the targets are two labels."""
        return self.labels is not None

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

    def take(self, rows: np.ndarray) -> "TrainingSet":
        """Select rows by index or by mask. The result cannot be resampled."""
        numbers = {name: getattr(self, name) for name in ("y", "weight", "copies", "frequency")}
        ids = {name: getattr(self, name) for name in ("items", "raters", "groups")}
        parts = {name: values[rows] for name, values in numbers.items() if values is not None}
        parts |= {name: each.take(rows) for name, each in ids.items() if each}
        return replace(self, matrix=self.matrix.take(rows), given=None, places=None, **parts)

    def scored(self, scores: np.ndarray) -> "TrainingSet":
        """Put given scores in the place of the features, as the only role."""
        return replace(self, matrix=FeatureMatrix.of_scores(scores))

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Return the weighted standard deviation of a value per row, or of each column."""
        share = self.weight / self.weight.sum()
        return np.sqrt(share @ (values - share @ values) ** 2)

    def line(self, scores: np.ndarray) -> tuple[float, float]:
        """Return the intercept and the slope of the targets on scores, by least squares."""
        share = self.weight / self.weight.sum()
        centred, level = scores - share @ scores, share @ self.y
        varies = np.ptp(scores) > 1e-12
        slope = share @ (centred * (self.y - level)) / (share @ centred**2) if varies else 0.0
        return float(level - slope * (share @ scores)), float(slope)

    def centred(self, columns: np.ndarray) -> np.ndarray:
        """Subtract from each row the weighted mean of its group."""
        codes, rows = self.group_codes, np.arange(len(self.y))
        shares = csr_array((self.weight / np.bincount(codes, self.weight)[codes], (codes, rows)))
        return columns - (shares @ columns)[codes]

    def by_order(self) -> "TrainingSet":
        """Put the `ranks` in the place of the targets."""
        return replace(self, y=self.ranks(), is_order=True)

    def ranks(self) -> np.ndarray:
        """Give each row the share of its group that lies below it, with ties counting half."""
        levels, values = np.unique(self.y, return_inverse=True)
        cells, places = np.unique(self.group_codes * len(levels) + values, return_inverse=True)
        groups, tied = cells // len(levels), np.bincount(places, self.weight)
        totals = np.bincount(groups, tied)
        below = tied.cumsum() - (totals.cumsum() - totals)[groups] - tied / 2
        # Rounded, so that a group's ranks owe no digit to the groups before it.
        return (below / totals[groups]).round(9)[places]

    def digest(self) -> str:
        """Hash the names, features, targets and weights."""
        digest = hashlib.sha256(repr(tuple(self.matrix.layout)).encode())
        for block in (
            *self.operands,
            self.y,
            self.weight,
            *([self.groups.codes] if self.groups else []),
        ):
            digest.update(block.tobytes())
        return digest.hexdigest()[:16]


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
