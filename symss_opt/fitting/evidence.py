"""Which weights the data cannot determine."""

from collections.abc import Collection

import numpy as np

from symss_opt.fitting.training import TrainingSet

#: Pairs needed for each free weight, and pairs in which a weight's column must be unusual.
PAIRS_PER_WEIGHT = 5


def uninformed(training: TrainingSet) -> np.ndarray:
    """Mark the weights that a run could only set by chance, and that are therefore held."""
    matrix = training.matrix
    n_roles, unusual = len(matrix.layout.roles), n_unusual(training)
    # A role is idle if it could only shift or stretch every score alike.
    is_level = (np.ptp(matrix.similarity, axis=0) == 0) & (not np.ptp(matrix.mass, axis=0).any())
    held = np.r_[is_level | ~matrix.mass.any(axis=0), unusual[n_roles:] < PAIRS_PER_WEIGHT]
    # In a tiny sample every role is rare, and holding them all would leave nothing to fit.
    if training.counts.sum() >= PAIRS_PER_WEIGHT * n_roles:
        held[:n_roles] |= training.counts @ (matrix.mass > 0) < PAIRS_PER_WEIGHT
    return held


def twins(training: TrainingSet) -> list[list[int]]:
    """For each weight, list the others whose columns are the same."""
    matrix = training.matrix
    roles = zip(matrix.similarity.T, matrix.mass.T, strict=True)
    keys = [hash((s.tobytes(), m.tobytes())) for s, m in roles]
    keys += [hash(column.tobytes()) for column in matrix.terms.T]
    return [[j for j, b in enumerate(keys) if a == b and i != j] for i, a in enumerate(keys)]


def undetermined(
    training: TrainingSet, is_fitted: np.ndarray, is_open: np.ndarray, fixed: Collection[str] = ()
) -> dict[str, str]:
    """Give a reason for each weight that should not be read as a finding.

    ``is_fitted`` marks the weights that a run has set, rather than held or left at zero, and
    ``is_open`` those that the user has left room.
    """
    matrix = training.matrix
    names, n_roles, n_pairs = matrix.layout.names, len(matrix.layout.roles), training.counts.sum()
    unusual, same_as, held = n_unusual(training), twins(training), uninformed(training)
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
            reasons[name] = "it never varies"
        elif not open_to_fit[i]:
            continue
        elif n_pairs < PAIRS_PER_WEIGHT * n_free and (is_role or not is_fitted[i]):
            reasons[name] = f"{n_pairs:.0f} pairs are too few for {n_free} weights"
        elif unusual[i] < PAIRS_PER_WEIGHT:
            reasons[name] = f"it varies in only {unusual[i]:.0f} of the pairs"
        elif same := [names[j] for j in same_as[i] if open_to_fit[j] and (is_role or j < i)]:
            reasons[name] = f"it always equals {same[0]}"
    return reasons


def n_unusual(training: TrainingSet) -> np.ndarray:
    """Count, for each weight, the pairs in which its column departs from its usual value."""
    matrix = training.matrix
    with np.errstate(divide="ignore", invalid="ignore"):
        roles = np.where(matrix.mass > 0, matrix.similarity / matrix.mass, np.nan)
    found = []
    for column in (*roles.T, *matrix.terms.T):
        occurs = ~np.isnan(column)
        usual = np.median(column[occurs].repeat(training.repeats[occurs])) if occurs.any() else 0
        found.append(training.counts[np.abs(column - usual) > 1e-12].sum())
    return np.array(found)
