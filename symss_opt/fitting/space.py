"""From genes to weights, and back.

There is a gene in [0, 1] for each free weight, so that one step size and one box suit any columns
and any optimiser. Role genes are scaled to shares. Of k terms, the gene g stands for about
g / (1 − g) / √k steps, where one step is the factor at which a term spreads the scores as widely as
the roles do. So in the middle of the box, the terms together count as much as the roles.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from symss_opt._errors import unknown_name
from symss_opt.fitting.evidence import PAIRS_PER_WEIGHT, Evidence
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import FeatureMatrix, Layout, raw_scores

#: No free role falls to 0, which would score a text made of that role alone 0 against itself.
_LEAST_SHARE = 1e-4
#: The most steps of a term that has no bounds of its own.
_WIDEST_TERM = 100.0


@dataclass(frozen=True)
class Space:
    """A box of weight vectors whose role weights sum to 1, with at most ``max_terms`` terms."""

    layout: Layout
    low: np.ndarray
    high: np.ndarray
    #: The weights that the user has given a single value, and those left any room.
    fixed: list[str]
    is_open: np.ndarray
    #: A sizeable step for each weight. For a role it is an equal share.
    step: np.ndarray
    #: None where there is room for every term.
    max_terms: int | None

    @classmethod
    def within(
        cls, layout: Layout, ranges: Mapping[str, tuple[float, float]], max_terms: int | None
    ) -> "Space":
        """Check a user's ranges against each other and against the names, before any data."""
        is_role = np.arange(len(layout.names)) < len(layout.roles)
        low, high = np.where(is_role, _LEAST_SHARE, 0), np.where(is_role, 1, np.inf)
        for name, (least, most) in ranges.items():
            if name not in layout.names:
                raise unknown_name("term", name, layout.names)
            i = layout.names.index(name)
            low[i] = max(least, min(low[i], most))
            high[i] = min(most, low[i] + high[i])
        if (low == high)[is_role].all() and low[is_role].any():
            low[is_role] = high[is_role] = low[is_role] / low[is_role].sum()
        if not low[is_role].sum() - 1e-9 <= 1 <= high[is_role].sum() + 1e-9:
            raise ValueError(
                "Role weights are shares that sum to 1, which fixed= and bounds= do not allow "
                f"here: their sum lies between {low[is_role].sum():g} and {high[is_role].sum():g}."
            )
        n_kept = np.count_nonzero(low[~is_role])
        if max_terms is not None and n_kept > max_terms:
            raise ValueError(
                f"max_terms={max_terms}, but fixed=, bounds= or profile= already keep {n_kept} "
                "terms above zero. Allow more terms, or keep fewer."
            )
        fixed = [name for name, (least, most) in ranges.items() if least == most]
        if max_terms == n_kept:  # With no room left, the other terms are as good as fixed at 0.
            is_out = ~is_role & (low == 0) & (high > 0)
            high[is_out] = 0
            fixed += compress(layout.names, is_out)
        return cls(layout, low, high, fixed, high > low, np.ones(len(low)), max_terms)

    def fitted_to(
        self,
        training: TrainingSet,
        prior: np.ndarray | None = None,
        is_known: np.ndarray | bool = True,
    ) -> "Space":
        """Fit the steps to the pairs, and hold what they cannot determine at the prior or zero.

        ``is_known`` marks the weights of which the prior says anything.
        """
        n_roles, step = self.n_roles, _steps(training)
        high = np.where(self.high < np.inf, self.high, self.low + _WIDEST_TERM * step)
        if prior is not None:
            high = np.maximum(high, np.minimum(prior, self.high))
        space = replace(self, high=high, step=step, max_terms=None)
        evidence = Evidence(training)
        held = evidence.uninformed.copy()
        for i, same in enumerate(evidence.twins):
            held[i] |= i >= n_roles and any(j < i and space.free[j] for j in same)
        rest = space.neutral if prior is None else space._nearest(prior, self.max_terms)
        # Pairs that are too few for all the weights keep the prior's, or else fit fewer terms.
        n_carried, is_open = training.counts.sum() // PAIRS_PER_WEIGHT, space.free & ~held
        room = np.inf if self.max_terms is None else self.max_terms
        if prior is None:
            room = min(room, space.n_kept + max(n_carried - is_open[:n_roles].sum(), 0))
        elif n_carried < is_open.sum():
            held |= is_known | (n_carried < (is_open & np.logical_not(is_known)).sum())
        space = space.holding(held, rest)
        if room == space.n_kept:
            space = space.holding((np.arange(len(rest)) >= n_roles) & (space.low == 0), 0)
        is_tight = room < np.count_nonzero(space.high[n_roles:])
        return replace(space, max_terms=int(room)) if is_tight else space

    def _nearest(self, weights: np.ndarray, max_terms: int | None) -> np.ndarray:
        """Bring weights within the bounds, and keep only their largest terms."""
        is_kept = replace(self, max_terms=max_terms).decode(self.encode(weights)[None])[0] > 0
        return self.repair(weights[None])[0] * is_kept

    def holding(self, held: np.ndarray, weights: np.ndarray | float) -> "Space":
        """Return the space in which the marked weights have the given values."""
        return replace(
            self, low=np.where(held, weights, self.low), high=np.where(held, weights, self.high)
        )

    @cached_property
    def n_roles(self) -> int:
        """The number of roles, which come first."""
        return len(self.layout.roles)

    @cached_property
    def free(self) -> np.ndarray:
        """Which weights have a gene. A lone free role has none: the others settle its share."""
        free = self.high > self.low
        free[: self.n_roles] &= free[: self.n_roles].sum() > 1
        return free

    @property
    def neutral(self) -> np.ndarray:
        """Equal role weights and no further terms, or the nearest that the bounds allow."""
        weights = np.zeros_like(self.step)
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
        return width, np.minimum(self.step[self.free_terms] / np.sqrt(len(width)) / width, 1)

    def _sparse(self, sizes: np.ndarray) -> np.ndarray:
        """Silence all but the largest genes, as many as there is room for."""
        if self.max_terms is None:
            return sizes
        is_kept = self.low[self.free_terms] > 0
        n_places = self.max_terms - self.n_kept + is_kept.sum()
        ranks = np.argsort(-np.where(is_kept, np.inf, sizes), kind="stable").argsort()
        return np.where(ranks < n_places, sizes, 0)


def _steps(training: TrainingSet) -> np.ndarray:
    matrix = training.matrix
    n_roles = len(matrix.layout.roles)
    equal = np.r_[np.ones(n_roles), np.zeros(matrix.terms.shape[1])]
    ratio = max(float(training.spread(raw_scores(matrix, equal))), 0.01)
    terms = np.where(np.ptp(matrix.terms, axis=0) > 0, training.spread(matrix.terms), ratio)
    return np.r_[np.full(n_roles, 1 / n_roles), ratio / terms]
