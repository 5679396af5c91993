"""The statistical tests behind a comparison. They know arrays, not profiles."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

LEVEL = 0.05

#: The strategy settles a weight to about this much, even where all refits land on the same bound.
_RESOLUTION = 1e-3


class Estimate(NamedTuple):
    """Fitted values, their bootstrap draws, and the degrees of freedom of the draws' covariance."""

    values: np.ndarray
    draws: np.ndarray
    freedom: float

    @property
    def covariance(self) -> np.ndarray:
        """The covariance of the draws, kept invertible."""
        return np.atleast_2d(np.cov(self.draws.T)) + _RESOLUTION**2 * np.eye(len(self.values))

    def project(self, basis: np.ndarray) -> "Estimate":
        """Keep the linear combinations that are the rows of ``basis``."""
        return Estimate(basis @ self.values, self.draws @ basis.T, self.freedom)


class Gain(NamedTuple):
    """A paired difference with its 95% interval and p-value."""

    value: float
    low: float
    high: float
    p_value: float


def equality_p_value(estimates: Sequence[Estimate]) -> float:
    """Test that independent estimates share one true value (Johansen, 1980).

    This is a Wald test that allows for the covariances being estimated and unequal. For one
    value and two estimates it is Welch's t-test.
    """
    precisions = [np.linalg.inv(estimate.covariance) for estimate in estimates]
    pooled = np.linalg.inv(np.sum(precisions, axis=0))
    weighted = list(zip(estimates, precisions, strict=True))
    centre = pooled @ np.sum([precision @ e.values for e, precision in weighted], axis=0)
    statistic = noise = 0.0
    for estimate, precision in weighted:
        gap = estimate.values - centre
        rest = np.eye(len(gap)) - pooled @ precision
        statistic += gap @ precision @ gap
        noise += (np.trace(rest @ rest) + np.trace(rest) ** 2) / (2 * estimate.freedom)
    q = len(centre) * (len(estimates) - 1)
    return float(
        stats.f.sf(statistic / (q + 2 * noise - 6 * noise / (q + 2)), q, q * (q + 2) / (3 * noise))
    )


def paired_p_value(difference: Estimate) -> float:
    """Test that paired estimates differ in no value: a t-test of each, by Bonferroni's rule.

    With the few raters of most studies, this has more power than Hotelling's test.
    """
    largest = np.abs(difference.values / np.sqrt(np.diag(difference.covariance))).max()
    return min(float(2 * len(difference.values) * stats.t.sf(largest, difference.freedom)), 1.0)


def paired_margins(difference: Estimate) -> np.ndarray:
    """Return half the width of the 95% interval of each paired difference."""
    return stats.t.isf(LEVEL / 2, difference.freedom) * np.sqrt(np.diag(difference.covariance))


def difference_margins(first: Estimate, second: Estimate) -> np.ndarray:
    """Return half the width of Welch's 95% interval for the difference in each value."""
    a, b = np.diag(first.covariance), np.diag(second.covariance)
    freedom = (a + b) ** 2 / (a**2 / first.freedom + b**2 / second.freedom)
    return stats.t.isf(LEVEL / 2, freedom) * np.sqrt(a + b)


def skewed_intervals(difference: Estimate) -> np.ndarray:
    """Return the ends of each 95% interval by the draws' percentiles, widened as Student's t is."""
    ends = np.quantile(difference.draws, [LEVEL / 2, 1 - LEVEL / 2], 0, method="weibull")
    # Even the outermost of a few draws leaves more than the wanted share beyond it.
    beyond = max(LEVEL / 2, 1 / (len(difference.draws) + 1))
    widening = stats.t.isf(LEVEL / 2, difference.freedom) / stats.norm.isf(beyond)
    return difference.values + widening * (ends - difference.values)


def holm(p_values: Sequence[float] | np.ndarray) -> np.ndarray:
    """Adjust p-values for being several (Holm, 1979). NaN, for no test, stays NaN."""
    adjusted = np.array(p_values, dtype=float)
    order = np.argsort(adjusted)[: np.isfinite(adjusted).sum()]
    adjusted[order] = np.maximum.accumulate(adjusted[order] * np.arange(len(order), 0, -1))
    return adjusted.clip(max=1)


def accuracy_gain(right: np.ndarray, baseline_right: np.ndarray) -> Gain:
    """Compare two classifiers on the same pairs by McNemar's exact test."""
    changes = right.astype(float) - baseline_right
    wins, changed = int((changes > 0).sum()), int((changes != 0).sum())
    p_value = stats.binomtest(wins, changed).pvalue if changed else 1.0
    return _gain(changes.mean(), changes)._replace(p_value=float(p_value))


def correlation_gain(y: np.ndarray, scores: np.ndarray, baseline: np.ndarray) -> Gain:
    """Compare two correlations with the same ratings by a jackknife t-test over pairs."""
    left_out = _left_out_correlations(y, scores) - _left_out_correlations(y, baseline)
    return _gain(correlation(y, scores) - correlation(y, baseline), (len(y) - 1) * left_out)


def correlation(y: np.ndarray, scores: np.ndarray) -> float:
    """Return Pearson's r, or 0 where either side is constant."""
    return float(np.corrcoef(y, scores)[0, 1]) if np.ptp(y) and np.ptp(scores) else 0.0


def _left_out_correlations(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    y, scores = y - y.mean(), scores - scores.mean()

    def moment(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return a @ b - a * b * len(y) / (len(y) - 1)

    spread = np.sqrt((moment(y, y) * moment(scores, scores)).clip(min=0))
    return (moment(y, scores) / np.where(spread > 0, spread, np.inf)).clip(-1, 1)


def _gain(value: float, per_pair: np.ndarray) -> Gain:
    error = stats.sem(per_pair)
    # A difference that is only rounding, as between two scalings of equal weights, is none.
    if error < 1e-12:
        return Gain(value, value, value, float(abs(value) < 1e-12))
    student = stats.t(len(per_pair) - 1)
    margin = student.isf(LEVEL / 2) * error
    return Gain(value, value - margin, value + margin, 2 * student.sf(abs(value) / error))
