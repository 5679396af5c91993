"""Which weights the data cannot determine."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd

from symss_opt.fitting.training import TrainingSet

#: Pairs needed for each free weight, and pairs in which a weight's column must be unusual.
PAIRS_PER_WEIGHT = 5
#: Values whose squares sum to less than this share of the largest one's are traces.
_TRACE = 0.01
#: A term at this factor spreads the scores so many times as widely as the roles do.
_SWAMPING = 20


class Evidence:
    """What a training set can show of each weight, worked out once for any number of profiles."""

    def __init__(self, training: TrainingSet) -> None:
        self.training, self._unusual = training, n_unusual(training)
        self.uninformed, self.twins = _uninformed(training, self._unusual), _twins(training)

    def undetermined(
        self, is_fitted: np.ndarray, is_open: np.ndarray, fixed: Collection[str] = ()
    ) -> dict[str, str]:
        """Give a reason for each weight that should not be read as a finding.

        ``is_fitted`` marks the weights that a run has set, rather than held or left at zero, and
        ``is_open`` those that the user has left room.
        """
        training, matrix = self.training, self.training.matrix
        names, n_roles = matrix.layout.names, len(matrix.layout.roles)
        n_pairs, unusual, held = training.counts.sum(), self._unusual, self.uninformed
        open_to_fit = is_open.copy()
        open_to_fit[:n_roles] &= (open_to_fit & ~held)[:n_roles].sum() > 1
        n_free = (open_to_fit & ~held).sum()
        reasons = {}
        for i, name in enumerate(names):
            if name in fixed:
                continue
            is_role = i < n_roles
            if is_role and not matrix.mass[:, i].any():
                reasons[name] = "no pair has this role"
            elif not unusual[i]:
                reasons[name] = "it never varies" + " within a group" * bool(training.groups)
            elif not open_to_fit[i]:
                continue
            elif n_pairs < PAIRS_PER_WEIGHT * n_free and (is_role or not is_fitted[i]):
                reasons[name] = f"{n_pairs:.0f} pairs are too few for {n_free} weights"
            elif unusual[i] < PAIRS_PER_WEIGHT:
                reasons[name] = f"it varies in only {unusual[i]:.0f} of the pairs"
            elif same := [names[j] for j in self.twins[i] if open_to_fit[j] and (is_role or j < i)]:
                reasons[name] = f"it always equals {same[0]}"
        return reasons


def _uninformed(training: TrainingSet, unusual: np.ndarray) -> np.ndarray:
    """Mark the weights that a run could only set by chance, and that are therefore held."""
    matrix = training.matrix
    n_roles = len(matrix.layout.roles)
    # A role is idle if it could only shift or stretch every score alike.
    is_level = (np.ptp(matrix.similarity, axis=0) == 0) & (not np.ptp(matrix.mass, axis=0).any())
    held = np.r_[is_level | ~matrix.mass.any(axis=0), unusual[n_roles:] < PAIRS_PER_WEIGHT]
    # In a tiny sample every role is rare, and holding them all would leave nothing to fit.
    if training.counts.sum() >= PAIRS_PER_WEIGHT * n_roles:
        held[:n_roles] |= training.counts @ (matrix.mass > 0) < PAIRS_PER_WEIGHT
    return held


def _twins(training: TrainingSet) -> list[list[int]]:
    """For each weight, list the others whose columns are the same."""
    matrix = training.matrix
    roles = zip(matrix.similarity.T, matrix.mass.T, strict=True)
    keys = [hash((s.tobytes(), m.tobytes())) for s, m in roles]
    keys += [hash(column.tobytes()) for column in matrix.terms.T]
    return [[j for j, b in enumerate(keys) if a == b and i != j] for i, a in enumerate(keys)]


def n_unusual(training: TrainingSet) -> np.ndarray:
    """Count, for each weight, the pairs in which its column departs from its usual value."""
    matrix = training.matrix
    with np.errstate(divide="ignore", invalid="ignore"):
        roles = np.where(matrix.mass > 0, matrix.similarity / matrix.mass, np.nan)
    found = []
    for place, column in enumerate((*roles.T, *matrix.terms.T)):
        departs = np.nan_to_num(np.abs(column - _usual(column, training)))
        n_pairs = training.counts[departs > 1e-12].sum()
        if place >= len(roles.T) and n_pairs >= PAIRS_PER_WEIGHT:
            # Traces of a term beside its one real value say nothing about its factor.
            order = departs.argsort()
            traces = (training.counts * departs**2)[order].cumsum() < _TRACE * departs.max() ** 2
            n_real = training.counts[order][~traces].sum()
            n_pairs = n_real if n_real < PAIRS_PER_WEIGHT else n_pairs
        found.append(n_pairs)
    return np.array(found)


def _usual(column: np.ndarray, training: TrainingSet) -> Any:
    """Return a column's median or, where only differences within groups count, each group's."""
    if training.groups:
        medians = pd.Series(column).groupby(training.group_codes).quantile(0.5, "lower")
        return medians.to_numpy()[training.group_codes]
    occurs = ~np.isnan(column)
    return np.median(column[occurs].repeat(training.repeats[occurs])) if occurs.any() else 0


def unbounded(draws: Mapping[str, list[float]], steps: Mapping[str, float]) -> dict[str, str]:
    """Give a reason for each term whose refits range from nothing to swamping the score."""
    ends = {name: np.quantile(draws[name], [0.025, 0.975]) / steps[name] for name in steps if draws}
    names = [name for name, (low, high) in ends.items() if low < 1 and high > _SWAMPING]
    return dict.fromkeys(names, "its refits give it any value")
