"""From genes to weights, and back.

There is a gene in [0, 1] for each free weight, so that one step size and one box suit any columns
and any optimiser. Role genes are scaled to shares. Of k terms, the gene g stands for about
g / (1 − g) / √k units, where one unit is the factor at which a term spreads the scores as widely as
the roles do. So in the middle of the box, the terms together count as much as the roles.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from symss_opt.evolution.evidence import PAIRS_PER_WEIGHT, twins, uninformed
from symss_opt.evolution.limits import Limits
from symss_opt.evolution.sample import Sample
from symss_opt.scoring import FeatureMatrix, raw_scores

#: The most units of a term that has no bounds of its own.
_WIDEST_TERM = 100.0


@dataclass(frozen=True)
class Space:
    """A box of weight vectors whose role weights sum to 1, with at most ``max_terms`` terms."""

    n_roles: int
    low: np.ndarray
    high: np.ndarray
    #: A sizeable step for each weight. For a role it is an equal share.
    unit: np.ndarray
    #: None where there is room for every term.
    max_terms: int | None = None

    @classmethod
    def of(cls, sample: Sample, limits: Limits, prior: np.ndarray | None = None) -> "Space":
        """Fit the units to a sample, and hold what it cannot determine at the prior or at zero."""
        n_roles, unit = len(sample.matrix.layout.roles), _units(sample)
        high = np.where(limits.high < np.inf, limits.high, limits.low + _WIDEST_TERM * unit)
        if prior is not None:
            high = np.maximum(high, np.minimum(prior, limits.high))
        space = cls(n_roles, limits.low, high, unit)
        held = uninformed(sample)
        for i, same in enumerate(twins(sample)):
            held[i] |= i >= n_roles and any(j < i and space.free[j] for j in same)
        rest = space.neutral if prior is None else space._nearest(prior, limits.max_terms)
        # Pairs that are too few for all the weights keep the prior's, or else fit fewer terms.
        n_carried, is_open = sample.counts.sum() // PAIRS_PER_WEIGHT, space.free & ~held
        room = np.inf if limits.max_terms is None else limits.max_terms
        if prior is None:
            room = min(room, space.n_kept + max(n_carried - is_open[:n_roles].sum(), 0))
        else:
            held |= n_carried < is_open.sum()
        space = space._holding(held, rest)
        if room == space.n_kept:
            space = space._holding((np.arange(len(rest)) >= n_roles) & (space.low == 0), 0)
        is_tight = room < np.count_nonzero(space.high[n_roles:])
        return replace(space, max_terms=int(room)) if is_tight else space

    def _nearest(self, weights: np.ndarray, max_terms: int | None) -> np.ndarray:
        """Bring weights within the bounds, and keep only their largest terms."""
        is_kept = replace(self, max_terms=max_terms).decode(self.encode(weights)[None])[0] > 0
        return self.repair(weights[None])[0] * is_kept

    def _holding(self, held: np.ndarray, weights: np.ndarray | float) -> "Space":
        """Return the space in which the marked weights have the given values."""
        return replace(
            self, low=np.where(held, weights, self.low), high=np.where(held, weights, self.high)
        )

    @cached_property
    def free(self) -> np.ndarray:
        """Which weights have a gene. A lone free role has none: the others settle its share."""
        free = self.high > self.low
        free[: self.n_roles] &= free[: self.n_roles].sum() > 1
        return free

    @property
    def neutral(self) -> np.ndarray:
        """Equal role weights and no further terms, or the nearest that the bounds allow."""
        weights = np.zeros_like(self.unit)
        weights[: self.n_roles] = 1 / self.n_roles
        return self.repair(weights[None])[0]

    @cached_property
    def n_kept(self) -> int:
        """The number of terms whose bounds keep them above zero."""
        return int(np.count_nonzero(self.low[self.n_roles :]))

    @cached_property
    def free_terms(self) -> np.ndarray:
        """The positions of the penalties and bonuses that have a gene."""
        return self.n_roles + np.flatnonzero(self.free[self.n_roles :])

    def decode(self, genes: np.ndarray) -> np.ndarray:
        """Turn rows of genes into weight vectors that keep every limit."""
        roles, terms = self._free_roles, self.free_terms
        genes = genes.clip(0, 1)
        shares, sizes = genes[:, : len(roles)] + 1e-300, self._sparse(genes[:, len(roles) :])
        weights = np.repeat(self.low[None], len(genes), axis=0)
        weights[:, roles] = shares / shares.sum(axis=1, keepdims=True) * self._free_share
        width, slope = self._ranges
        weights[:, terms] += width * sizes * slope / (1 - sizes + sizes * slope)
        return self.repair(weights)

    def encode(self, weights: np.ndarray) -> np.ndarray:
        """Return the genes of a weight vector, or of the nearest one within the bounds."""
        weights = self.repair(weights[None])[0]
        width, slope = self._ranges
        part = (weights - self.low)[self.free_terms] / width
        return np.r_[weights[self._free_roles], part / (part + (1 - part) * slope)]

    def repair(self, weights: np.ndarray) -> np.ndarray:
        """Clip to the bounds, then share out what the roles lack of 1 by the room each has left."""
        weights = weights.clip(self.low, self.high)
        roles = weights[:, : self.n_roles]
        lack = 1 - roles.sum(axis=1, keepdims=True)
        low, high = self.low[: self.n_roles], self.high[: self.n_roles]
        room = np.where(lack > 0, high - roles, roles - low)
        roles += lack * room / np.maximum(room.sum(axis=1, keepdims=True), 1e-300)
        return weights.clip(self.low, self.high)

    def without_weightless_roles(self, matrix: FeatureMatrix) -> FeatureMatrix:
        """Make the roles that are fixed at 0 absent, so that no denominator can vanish."""
        weighs = self.high[: self.n_roles] > 0
        return matrix._replace(similarity=matrix.similarity * weighs, mass=matrix.mass * weighs)

    @cached_property
    def _free_roles(self) -> np.ndarray:
        return np.flatnonzero(self.free[: self.n_roles])

    @cached_property
    def _free_share(self) -> float:
        return 1 - self.low[: self.n_roles][~self.free[: self.n_roles]].sum()

    @cached_property
    def _ranges(self) -> tuple[np.ndarray, np.ndarray]:
        """Each free term's range, and how steeply its gene starts on it; 1 is a straight line."""
        width = (self.high - self.low)[self.free_terms]
        return width, np.minimum(self.unit[self.free_terms] / np.sqrt(len(width)) / width, 1)

    def _sparse(self, sizes: np.ndarray) -> np.ndarray:
        """Silence all but the largest genes, as many as there is room for."""
        if self.max_terms is None:
            return sizes
        is_kept = self.low[self.free_terms] > 0
        n_places = self.max_terms - self.n_kept + is_kept.sum()
        ranks = np.argsort(-np.where(is_kept, np.inf, sizes), kind="stable").argsort()
        return np.where(ranks < n_places, sizes, 0)


def _units(sample: Sample) -> np.ndarray:
    matrix = sample.matrix
    n_roles = len(matrix.layout.roles)
    equal = np.r_[np.ones(n_roles), np.zeros(matrix.terms.shape[1])]
    ratio = max(float(sample.spread(raw_scores(matrix, equal))), 0.01)
    terms = np.where(np.ptp(matrix.terms, axis=0) > 0, sample.spread(matrix.terms), ratio)
    return np.r_[np.full(n_roles, 1 / n_roles), ratio / terms]
