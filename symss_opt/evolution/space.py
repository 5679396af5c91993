"""Where the search may go: which weights are free, their bounds, and their natural units."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from symss_opt._errors import unknown_name
from symss_opt.evolution.sample import Sample
from symss_opt.scoring import Layout, raw_scores

#: No free role falls to 0, which would score a text made of that role alone 0 against itself.
_LEAST_SHARE = 1e-4
#: A further term may spread the scores at most this many times as widely as the roles do.
_WIDEST_TERM = 100.0


class Space(NamedTuple):
    """A box of weight vectors whose role weights sum to 1.

    ``unit`` is a sizeable step for each weight: an equal share for a role, and for a further term
    the factor at which it spreads the scores as widely as the roles do.
    """

    n_roles: int
    low: np.ndarray
    high: np.ndarray
    unit: np.ndarray

    @classmethod
    def of(
        cls,
        sample: Sample,
        fixed: Mapping[str, float] | None = None,
        bounds: Mapping[str, tuple[float, float]] | None = None,
    ) -> "Space":
        """Fit the units to a sample, and pin the weights that cannot affect its ranking."""
        layout = sample.matrix.layout
        limits = _limits(layout, fixed or {}, bounds or {})
        n_roles, unit = len(layout.roles), _units(sample)
        is_role = np.arange(len(unit)) < n_roles
        low = np.where(is_role, _LEAST_SHARE, 0)
        high = np.where(is_role, 1, _WIDEST_TERM * unit)
        for name, (least, most) in limits.items():
            i = layout.names.index(name)
            low[i] = max(least, min(low[i], most))
            high[i] = most if most < math.inf and not is_role[i] else min(most, low[i] + high[i])
        if (low == high)[is_role].all() and low[is_role].any():
            low[is_role] = high[is_role] = low[is_role] / low[is_role].sum()
        if not low[is_role].sum() - 1e-9 <= 1 <= high[is_role].sum() + 1e-9:
            raise ValueError(
                "Role weights are shares that sum to 1, which fixed= and bounds= do not allow "
                f"here: their sum lies between {low[is_role].sum():g} and {high[is_role].sum():g}."
            )
        space = cls(n_roles, low, high, unit)
        idle, start = _idle(sample), space.start
        return space._replace(low=np.where(idle, start, low), high=np.where(idle, start, high))

    @property
    def free(self) -> np.ndarray:
        """Which weights can move. A lone free role cannot, since the others settle its share."""
        free = self.high > self.low
        free[: self.n_roles] &= free[: self.n_roles].sum() > 1
        return free

    @property
    def start(self) -> np.ndarray:
        """Equal role weights and no further terms, or the nearest that the bounds allow."""
        vector = np.zeros_like(self.unit)
        vector[: self.n_roles] = 1 / self.n_roles
        return self.repair(vector[None])[0]

    def scatter(self, size: int, rng: np.random.Generator) -> np.ndarray:
        """Draw a first population: `start`, and vectors whose terms range from faint to strong."""
        vectors = rng.exponential(size=(size, len(self.unit))) * self.unit
        vectors[:, self.n_roles :] *= 10 ** rng.uniform(-2, 0, (size, 1))
        vectors[:, : self.n_roles] = rng.dirichlet(np.full(self.n_roles, 3.0), size)
        vectors[0] = self.start
        return self.repair(vectors)

    def repair(self, vectors: np.ndarray) -> np.ndarray:
        """Clip to the bounds, then share out what the roles lack of 1 by the room each has left."""
        vectors = vectors.clip(self.low, self.high)
        roles = vectors[:, : self.n_roles]
        lack = 1 - roles.sum(axis=1, keepdims=True)
        low, high = self.low[: self.n_roles], self.high[: self.n_roles]
        room = np.where(lack > 0, high - roles, roles - low)
        roles += lack * room / np.maximum(room.sum(axis=1, keepdims=True), 1e-300)
        return vectors.clip(self.low, self.high)


def _units(sample: Sample) -> np.ndarray:
    matrix = sample.matrix
    n_roles = len(matrix.layout.roles)
    equal = np.r_[np.ones(n_roles), np.zeros(matrix.terms.shape[1])]
    ratio = max(float(sample.spread(raw_scores(matrix, equal))), 0.01)
    terms = np.where(np.ptp(matrix.terms, axis=0) > 0, sample.spread(matrix.terms), ratio)
    return np.r_[np.full(n_roles, 1 / n_roles), ratio / terms]


def _idle(sample: Sample) -> np.ndarray:
    """Find the weights that could only shift or stretch every score alike."""
    matrix = sample.matrix
    level = (np.ptp(matrix.similarity, axis=0) == 0) & (not np.ptp(matrix.mass, axis=0).any())
    return np.r_[level | ~matrix.mass.any(axis=0), np.ptp(matrix.terms, axis=0) == 0]


def _limits(layout: Layout, fixed: Mapping, bounds: Mapping) -> dict[str, tuple[float, float]]:
    for name in (*fixed, *bounds):
        if name not in layout.names:
            raise unknown_name("term", name, layout.names)
        if name in fixed and name in bounds:
            raise ValueError(f"{name!r} is both fixed and given bounds; choose one.")
    for name, value in fixed.items():
        if not _is_range((value, value)):
            raise ValueError(f"fixed[{name!r}] must be a number, 0 or more, but is {value!r}.")
    for name, ends in bounds.items():
        if not _is_range(ends):
            raise ValueError(
                f"bounds[{name!r}] must be (low, high) with 0 <= low <= high, but is {ends!r}."
            )
    return {**bounds, **{name: (value, value) for name, value in fixed.items()}}


def _is_range(ends: Any) -> bool:
    if np.shape(ends) != (2,) or not all(isinstance(end, Real) for end in ends):
        return False
    return 0 <= ends[0] <= ends[1] and ends[0] < math.inf
