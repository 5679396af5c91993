"""What the data can tell: which way the targets run, and which weights they cannot determine."""

import numpy as np

from symss_opt.evolution import Sample, Space

#: Pairs needed for each free weight, and pairs in which a term must depart from its usual value.
_PAIRS_PER_WEIGHT = 5
#: A role whose 95% interval spans more of the whole than this says next to nothing.
_WIDEST_SHARE = 0.5
#: In squared standard errors; chance alone hardly ever gets this far.
_OVERWHELMING = 40


def votes(sample: Sample) -> tuple[float, float]:
    """Sum the squared correlations of the terms that rise with y, and of those that fall."""
    matrix = sample.matrix
    level = matrix.similarity.sum(axis=0) / np.maximum(matrix.mass.sum(axis=0), 1e-300)
    columns = np.hstack([matrix.similarity - level * matrix.mass, matrix.terms])
    share = sample.weight / sample.weight.sum()
    spread = sample.spread(columns) * sample.spread(sample.y)
    covariance = (share * (sample.y - share @ sample.y)) @ columns
    r = covariance / np.where(spread > 1e-12, spread, np.inf)
    return (r.clip(min=0) ** 2).sum(), (r.clip(max=0) ** 2).sum()


def clearly_falls(sample: Sample) -> bool:
    """Tell whether the pairs leave no doubt that y falls as they grow more alike."""
    rising, falling = votes(sample)
    return falling >= 2 * rising + _OVERWHELMING / sample.size


def undetermined(
    sample: Sample, space: Space, fixed: list[str], intervals: dict[str, tuple[float, float]]
) -> dict[str, str]:
    """Give a reason for each weight that should not be read as a finding."""
    matrix = sample.matrix
    names, n_pairs, n_free = matrix.layout.names, sample.copies.sum(), space.free.sum()
    with np.errstate(divide="ignore", invalid="ignore"):
        role_values = np.where(matrix.mass > 0, matrix.similarity / matrix.mass, np.nan)
    columns = [*role_values.T, *matrix.terms.T]
    twins = _twins(sample)
    reasons = {}
    for i, (name, column) in enumerate(zip(names, columns, strict=True)):
        if name in fixed:
            continue
        occurs = ~np.isnan(column)
        usual = np.median(column[occurs]) if occurs.any() else 0
        n_unusual = sample.copies[np.abs(column - usual) > 1e-12].sum()
        low, high = intervals.get(name, (0, 0))
        if not occurs.any():
            reasons[name] = "no pair has this role"
        elif not n_unusual:
            reasons[name] = "it never varies"
        elif not space.free[i]:
            continue
        elif n_pairs < _PAIRS_PER_WEIGHT * n_free:
            reasons[name] = f"{n_pairs} pairs are too few for {n_free} weights"
        elif n_unusual < _PAIRS_PER_WEIGHT:
            reasons[name] = f"it varies in only {n_unusual} of the pairs"
        elif same := [names[j] for j in twins[i] if space.free[j]]:
            reasons[name] = f"it always equals {same[0]}"
        elif i < space.n_roles and high - low > _WIDEST_SHARE:
            reasons[name] = f"its interval runs from {low:.2f} to {high:.2f}"
    return reasons


def _twins(sample: Sample) -> list[list[int]]:
    """For each term, list the others whose columns are the same."""
    matrix = sample.matrix
    roles = zip(matrix.similarity.T, matrix.mass.T, strict=True)
    keys = [hash((s.tobytes(), m.tobytes())) for s, m in roles]
    keys += [hash(column.tobytes()) for column in matrix.terms.T]
    return [[j for j, b in enumerate(keys) if a == b and i != j] for i, a in enumerate(keys)]
