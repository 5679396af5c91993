"""The weights that a fit is pulled towards, and what it pays for leaving them.

The price is quadratic and is counted in pairs, so it fades as pairs are added.
"""

from typing import NamedTuple

import numpy as np

from symss_opt.fitting.regression import logistic_weights
from symss_opt.fitting.space import Space
from symss_opt.fitting.training import TrainingSet

#: The price of the terms' squared distance from the logistic factors, relative to their length.
_LOGISTIC_PULL = 0.3
#: The most pairs that role weights pay when they are all there is to learn, so that a role that
#: really dominates is not held back.
_MOST_PAIRS = 4
#: The pairs that a weight pays for moving one step from a profile. Chosen by cross-validation.
_PROFILE_PULL = 10.0


class Prior(NamedTuple):
    """A centre, and the price of each weight's squared distance from it."""

    centre: np.ndarray
    price: np.ndarray
    most: float = np.inf

    def cost(self, weights: np.ndarray) -> np.ndarray:
        """Return what each row of weights pays."""
        return np.minimum((weights - self.centre) ** 2 @ self.price, self.most)


def logistic_prior(training: TrainingSet, space: Space, strength: float, blend: float) -> Prior:
    """Pull the roles to equal shares, and the terms to a logistic regression on the same pairs.

    Doubling a share costs one pair. The terms' price follows ``blend``, the share of smoothing.
    """
    centre, one_pair = logistic_weights(training, space), strength / training.size
    terms = (centre / space.unit)[space.n_roles :]
    pull = np.full(len(terms), _LOGISTIC_PULL * blend / (1 + terms @ terms))
    price = np.r_[np.full(space.n_roles, one_pair), pull] / space.unit**2
    return Prior(centre, price, np.inf if len(terms) else _MOST_PAIRS * one_pair)


def profile_prior(
    training: TrainingSet, space: Space, strength: float, centre: np.ndarray
) -> Prior:
    """Pull every weight to a profile's.

    A term's step is the factor at which one occurrence of it moves a score by the roles' spread.
    So a term that seldom occurs gains little by moving, and keeps what the profile knows.
    """
    terms = training.matrix.terms
    occurs = np.average(terms != np.median(terms, axis=0), axis=0, weights=training.weight)
    step = space.unit * np.r_[np.ones(space.n_roles), np.sqrt(occurs.clip(1 / training.size))]
    return Prior(centre, space.free * _PROFILE_PULL * strength / training.size / step**2)
