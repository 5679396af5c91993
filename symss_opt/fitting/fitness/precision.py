"""The most recall at a precision, and a threshold that keeps that precision on new pairs.

Two things make the precision on the training pairs too high: the threshold is chosen where luck
was best, and so are the weights. A lower confidence bound answers the first. Scores from fits
that left each pair out answer the second.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.stats import norm

from symss_opt.fitting.fitness.thresholds import CutValue, all_cuts, counts_below
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import raw_scores

N_FOLDS = 5
_Z = norm.ppf(0.975)
#: The recall that the fitness gives up for each unit of precision that it lacks.
_SHORTFALL_COST = 100


def lower_bound(hits: np.ndarray, accepted: np.ndarray) -> np.ndarray:
    """Return the lower end of Wilson's (1927) 95% interval; 0 where nothing is accepted."""
    variance = (hits * (accepted - hits)).clip(min=0) / np.maximum(accepted, 1e-9)
    return (hits + _Z**2 / 2 - _Z * np.sqrt(variance + _Z**2 / 4)) / (accepted + _Z**2)


@dataclass(frozen=True)
class RecallAt:
    """A cut's value: its recall, less a cost that leads a run towards the precision."""

    precision: float
    #: The pairs that a unit of sample weight stands for.
    scale: float

    @classmethod
    def on(cls, training: TrainingSet, precision: float) -> "RecallAt":
        """Set the value up for a training set's weights."""
        return cls(precision, training.size / training.weight.sum())

    def __call__(
        self, rejected: np.ndarray, missed: np.ndarray, negatives: float, positives: float
    ) -> np.ndarray:
        """Return the value of each cut."""
        hits = positives - missed
        bound = lower_bound(hits * self.scale, (hits + negatives - rejected) * self.scale)
        return hits / positives - _SHORTFALL_COST * (self.precision - bound).clip(min=0)

    def tangent(self, odds: float) -> CutValue:
        """Value a cut that is held still by the recall that it would have once it had moved.

        ``odds`` are the 1s for each 0 around it. The plain value falls too steeply to be held.
        """
        needed = self.precision / (1 - self.precision)
        odds = min(odds, 0.8 * needed)
        gain = needed / (needed - odds)
        return lambda rejected, missed, _, positives: gain * (odds * rejected - missed) / positives


class PreciseCut(NamedTuple):
    """The lowest threshold that supports a precision, or else the one that comes closest."""

    threshold: float
    precision: float
    recall: float

    def complaint(self, wanted: float) -> str | None:
        """Say what the pairs support, if that is less than was wanted."""
        if self.precision >= wanted:
            return None
        return (
            f"These pairs cannot support min_precision={wanted:g}: the most that would hold on "
            f"new pairs is about {_rounded_down(self.precision)}, at a recall of "
            f"{self.recall:.0%}. Ask for less, or add pairs."
        )


def precise_cut(scores: np.ndarray, training: TrainingSet, precision: float) -> PreciseCut:
    """Find the lowest threshold whose lower bound reaches a precision."""
    cuts, weight = all_cuts(scores), training.weight * training.size / training.weight.sum()
    rejected, missed, negatives, positives = counts_below(cuts, scores, training.y, weight)
    hits = positives - missed
    bounds = lower_bound(hits, hits + negatives - rejected)
    best = np.minimum(bounds, precision).argmax()
    return PreciseCut(float(cuts[best]), float(bounds[best]), float(hits[best] / positives))


def check_enough_pairs(training: TrainingSet, precision: float) -> None:
    """Refuse a precision that not even a faultless score could show with so few paraphrases."""
    n_paraphrases = np.average(training.y, weights=training.weight) * training.size
    if (most := float(lower_bound(n_paraphrases, n_paraphrases))) < precision:
        needed = math.ceil(_Z**2 * precision / (1 - precision))
        raise ValueError(
            f"These pairs cannot support min_precision={precision:g}, which takes {needed:,} "
            f"paraphrases even with no mistake. Their {n_paraphrases:,.0f} could support "
            f"{_rounded_down(most)} at most. Ask for less, or add pairs."
        )


def cross_validated_cut(
    training: TrainingSet, folds: np.ndarray, weights: list[np.ndarray], precision: float
) -> Callable[[np.ndarray, TrainingSet], float]:
    """Find the share of pairs to accept, from the weights that were fitted without each fold."""
    unseen = np.empty(len(folds))
    for fold, vector in enumerate(weights):
        scores = raw_scores(training.matrix, vector)
        unseen[folds == fold] = _percentiles(scores, training)[folds == fold]
    cut = precise_cut(unseen, training, precision)
    if complaint := cut.complaint(precision):
        raise ValueError(complaint)
    return partial(_cut_at_percentile, percentile=cut.threshold)


def _percentiles(scores: np.ndarray, training: TrainingSet) -> np.ndarray:
    """Give the share of pairs that score below each pair: a scale that all folds have in common."""
    cuts = all_cuts(scores)
    rejected, missed, *totals = counts_below(cuts, scores, training.y, training.weight)
    return ((rejected + missed) / sum(totals))[np.searchsorted(cuts, scores) - 1]


def _cut_at_percentile(scores: np.ndarray, training: TrainingSet, percentile: float) -> float:
    """Return the threshold that accepts the pairs above a percentile, or at least the best one."""
    cuts = all_cuts(scores)
    lowest = scores[_percentiles(scores, training) > percentile].min(initial=scores.max())
    return float(cuts[np.searchsorted(cuts, lowest) - 1])


def _rounded_down(precision: float) -> str:
    digits = 2 if precision < 0.99 else 4
    return f"{math.floor(precision * 10**digits) / 10**digits:.{digits}f}"
