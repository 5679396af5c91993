"""The weights that a fit is pulled towards, and what it pays for leaving them.

The price is quadratic and is counted in pairs, so it fades as pairs are added.
"""

from typing import NamedTuple

import numpy as np

from symss_opt.fitting.regression import logistic_weights
from symss_opt.fitting.space import Space
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import WeightProfile
from symss_opt.scoring.profile import weight_vector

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
    terms = (centre / space.step)[space.n_roles :]
    pull = np.full(len(terms), _LOGISTIC_PULL * blend / (1 + terms @ terms))
    price = np.r_[np.full(space.n_roles, one_pair), pull] / space.step**2
    return Prior(centre, price, np.inf if len(terms) else _MOST_PAIRS * one_pair)


def known_to(profile: WeightProfile, space: Space) -> np.ndarray:
    """Mark the roles, and the terms of which a profile has learned or been told anything."""
    unseen = {name for name in profile.undetermined if not profile.values.get(name)}
    known = profile.values.keys() - unseen | set(space.layout.roles)
    return np.array([name in known for name in space.layout.names])


def profile_prior(
    training: TrainingSet, space: Space, strength: float, profile: WeightProfile
) -> Prior:
    """Pull every weight to a profile's, but for the terms that it has never seen.

    A term's step is the factor at which one occurrence of it moves a score by the roles' spread.
    So a term that seldom occurs gains little by moving, and keeps what the profile knows.
    """
    terms = training.matrix.terms
    occurs = np.average(terms != np.median(terms, axis=0), axis=0, weights=training.weight)
    moves = space.step * np.r_[np.ones(space.n_roles), np.sqrt(occurs.clip(1 / training.size))]
    price = (space.free & known_to(profile, space)) * _PROFILE_PULL * strength / training.size
    return Prior(weight_vector(profile, training.matrix), price / moves**2)
