"""How often a comparison of two groups would find a difference, by simulation.

Thousands of real fits would take hours. So the score is replaced by its tangent at the assumed
weights, and least squares fits that to the ratings' ranks, in place of a fit by order. The draws
and the test are those of a real comparison.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import helmert
from scipy.stats import rankdata

from symss_opt.analysis.pairing import Sampling
from symss_opt.analysis.significance import LEVEL, Estimate, paired_p_value
from symss_opt.fitting.draws import item_weights, rater_deviations, rater_scale
from symss_opt.scoring import FeatureMatrix, raw_scores
from symss_opt.scoring.formula import role_slopes

_N_DRAWS = 100
#: How much more widely real refits by order spread, as measured with 60 items and 10 raters.
_WIDER = 1.1


@dataclass(frozen=True)
class Assumptions:
    """What a simulated study is like. `plan_study` describes each."""

    role: str
    difference: float
    fit: float
    agreement: float
    rater_spread: float
    n_trials: int


def simulate_power(
    matrix: FeatureMatrix,
    weights: np.ndarray,
    is_free: np.ndarray,
    sizes: tuple[int, Sequence[int]],
    assumed: Assumptions,
    rng: np.random.Generator,
) -> np.ndarray:
    """Give the power with so many items drawn from the matrix, for each number of raters."""
    n_items, n_raters = sizes
    shares, gap, scores, slopes = _tangent(matrix, weights, is_free, assumed)
    basis = helmert(len(shares))  # The ways in which shares that sum to 1 can move.
    terms = matrix.terms[:, is_free[len(matrix.layout.roles) :]]
    columns = np.column_stack([scores, slopes @ basis.T, terms, np.ones(len(scores))])
    item_noise = scores.std() * np.sqrt(1 / assumed.fit**2 - 1)
    noise = scores.std() / assumed.fit * np.sqrt(1 / assumed.agreement - 1)
    spread = assumed.rater_spread * np.sqrt(len(shares) / len(basis))
    # The first row of each is for the fit itself, and the others are for its draws.
    times = np.vstack([np.ones(n_items), item_weights(rng.random((_N_DRAWS, n_items)))])
    by_rater = {
        n: np.insert(rater_deviations(rng.random((2, _N_DRAWS, n))), 0, 0, axis=1) for n in n_raters
    }
    found = np.zeros(len(n_raters))
    for _ in range(assumed.n_trials):
        items = rng.integers(len(scores), size=n_items)
        solver = _least_squares(columns[items], times)
        common = scores[items] + rng.normal(0, item_noise, n_items)
        for place, n in enumerate(n_raters):
            fits = []
            for sign, deviations in zip((0.5, -0.5), by_rater[n], strict=True):
                personal = sign * gap + rng.normal(0, spread, (n, len(basis))) @ basis
                ratings = common + personal @ slopes[items].T + rng.normal(0, noise, (n, n_items))
                ranks = rankdata(ratings).reshape(ratings.shape) / ratings.size
                scale = rater_scale(columns[items], np.ones_like(ranks), ranks, with_level=False)
                fitted = np.einsum("dpi,di->dp", solver, (1 + scale * deviations) @ ranks / n)
                moved = fitted[:, 1 : len(shares)] @ basis / fitted[:, :1].clip(min=1e-9)
                kept = (shares + moved).clip(1e-9, 1)
                fits.append(kept / kept.sum(axis=1, keepdims=True))
            apart = (fits[0] - fits[1])[:, len(shares) == 2 :]
            group = Sampling(n_items, n)
            freedom = group.freedom(_N_DRAWS, columns.shape[1] - 1, group)
            found[place] += paired_p_value(Estimate(apart[0], _WIDER * apart[1:], freedom)) < LEVEL
    return found / assumed.n_trials


def _tangent(
    matrix: FeatureMatrix, weights: np.ndarray, is_free: np.ndarray, assumed: Assumptions
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Return the free roles' shares midway between the groups, their gap, scores and slopes."""
    free = np.flatnonzero(is_free[: len(matrix.layout.roles)])
    is_role = free == matrix.layout.roles.index(assumed.role)
    total, half = weights[free].sum(), assumed.difference / 2
    # The other roles make way in proportion, and neither group's share leaves the range.
    others = np.where(is_role, 0, weights[free]) / weights[free][~is_role].sum()
    middle = np.clip(weights[free][is_role] / total, half, 1 - half)
    shares = np.where(is_role, middle, (1 - middle) * others)
    weights = weights.copy()
    weights[free] = total * shares
    slopes = total * role_slopes(matrix, weights)[:, free]
    return shares, assumed.difference * (is_role - others), raw_scores(matrix, weights), slopes


def _least_squares(columns: np.ndarray, times: np.ndarray) -> np.ndarray:
    """Return, for each row of item weights, the matrix that turns targets into coefficients."""
    weighted = columns.T * times[:, None, :]
    return np.linalg.inv(weighted @ columns + 1e-9 * np.eye(columns.shape[1])) @ weighted
