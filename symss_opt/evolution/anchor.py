"""The penalty and bonus factors that a guarded fitness shrinks towards."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from symss_opt.evolution.sample import Sample
from symss_opt.evolution.space import Space
from symss_opt.scoring import raw_scores

_RIDGE = 10.0
#: The least coefficient of the roles, by which the others are divided.
_LEAST_SLOPE = 0.05


def logistic_anchor(sample: Sample, space: Space) -> np.ndarray:
    """Return the space's start, with the free terms set by a non-negative logistic regression.

    Accuracy learns only from the pairs near the threshold, which are few for a rare term. The
    likelihood learns from all of them, and so varies less from one sample to the next.
    """
    anchor = space.start
    free = np.flatnonzero(space.free[space.n_roles :])
    if not len(free):
        return anchor
    columns = np.column_stack([raw_scores(sample.matrix, anchor), sample.matrix.terms[:, free]])
    weight = sample.weight * sample.size / sample.weight.sum()
    spread = np.where(np.ptp(columns, axis=0) > 1e-12, sample.spread(columns), np.inf)
    standard = (columns - weight @ columns / sample.size) / spread
    signed = np.column_stack([standard, np.ones(len(weight))]) * (2 * sample.y[:, None] - 1)
    ridge = np.r_[0, np.full(len(free), _RIDGE), 0]

    def loss(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        margins, pull = signed @ coefficients, ridge * coefficients
        value = weight @ np.logaddexp(0, -margins) + pull @ coefficients / 2
        return value / sample.size, (pull - weight * expit(-margins) @ signed) / sample.size

    bounds = [(_LEAST_SLOPE, None), *[(0, None)] * len(free), (None, None)]
    slopes = minimize(loss, np.full(len(bounds), 0.1), jac=True, bounds=bounds).x[:-1]
    base = spread[0] if spread[0] < np.inf else 0.01
    anchor[space.n_roles + free] += slopes[1:] / slopes[0] * base / spread[1:]
    return space.repair(anchor[None])[0]
