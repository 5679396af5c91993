"""From a population to its fitnesses: in blocks, on threads where that pays, and never NaN."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from symss_opt.evolution.anchor import logistic_anchor
from symss_opt.evolution.correlations import Spearman, pearson
from symss_opt.evolution.cuts import BestCut
from symss_opt.evolution.sample import Sample
from symss_opt.evolution.space import Space
from symss_opt.evolution.threads import Threads
from symss_opt.evolution.thresholds import THRESHOLD_FITNESSES, GridAccuracy
from symss_opt.scoring import raw_scores

CORRELATIONS = ("pearson", "spearman")

Fitness = str | Callable[..., float]

#: What a vector gets in place of NaN: less than any real fitness, yet safe to add up.
WORST = -1e300
#: Scores per block: few enough to stay in the processor's cache.
_BLOCK = 100_000
#: Vectors that share one pass over a large matrix, where they need few temporary arrays.
_SCREEN_BLOCK, _PEARSON_BLOCK = 5, 25
#: Pairs from which threads gain more than handing the blocks out costs.
_WORTH_THREADS = 150_000
#: Pairs from which an estimate costs less than the sorts that it saves.
_WORTH_SCREENING = 200

#: Pairs per free weight at which smoothing makes up half of a guarded fitness.
_AMPLE = 400
#: A smaller share changes nothing, yet costs more than the exact fitness does.
_LEAST_BLEND = 1e-4
#: The smoothing window is this times n^(-1/5), the usual rate for a kernel's bandwidth.
_WIDTH = 2.5
#: The cost of the further terms' squared distance from the anchor, relative to its length.
_PULL = 0.3
#: The most pairs that role weights pay when they are all there is to learn, so that a role that
#: really dominates is not held back.
_MOST_COST = 4


class Objective:
    """What the strategy maximises on one sample.

    Accuracy, balanced accuracy and F1 are guarded against overfitting, in proportion to
    ``regularization``: they are smoothed over nearby thresholds, and weights pay for their distance
    from an anchor. Both guards fade as pairs are added.
    """

    def __init__(
        self,
        sample: Sample,
        space: Space,
        fitness: Fitness,
        regularization: float = 0,
        n_threads: int = 1,
    ) -> None:
        self._anchor, self._cost = space.start, np.zeros(len(space.unit))
        self._most_cost = np.inf
        self._n_threads = n_threads
        self._least_block = _PEARSON_BLOCK if fitness == "pearson" else 1
        self.screen: Callable[[np.ndarray], np.ndarray] | None = None
        self.resolution = 0.1 / sample.size if fitness in THRESHOLD_FITNESSES else 1e-9
        # Roughly how many numbers one vector's evaluation handles.
        self._work = len(sample.y)
        self._evaluate: Callable[[np.ndarray], np.ndarray]
        sample = _without_weightless_roles(sample, space)
        if callable(fitness):
            # A user's function may not be safe in threads.
            self._evaluate, self._n_threads = _Custom(sample, fitness), 1
        elif fitness == "pearson":
            self._evaluate, self._work = pearson(sample)
        elif fitness == "spearman":
            self._evaluate = Spearman(sample)
        elif fitness == "grid_accuracy":
            self._evaluate = GridAccuracy(sample)
        else:
            risk = (regularization * space.free.sum() * _AMPLE / sample.size) ** 2
            blend = risk / (1 + risk) if risk > _LEAST_BLEND else 0.0
            width = _WIDTH * sample.size**-0.2
            self._evaluate = self._cuts = BestCut(sample, fitness, blend, width)
            if regularization:
                self._anchor = logistic_anchor(sample, space)
                self._cost = _costs(space, self._anchor, regularization / sample.size, blend)
                if not sample.matrix.terms.size:
                    self._most_cost = _MOST_COST * regularization / sample.size
            self.screen = self._screen if len(sample.y) >= _WORTH_SCREENING else None

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        """Return one finite fitness for each row of ``vectors``."""
        return self._map(self._evaluate, vectors, max(_BLOCK // self._work, self._least_block))

    @cached_property
    def _threads(self) -> Threads:
        return Threads(self._n_threads)

    def _screen(self, vectors: np.ndarray) -> np.ndarray:
        estimate, work = self._cuts.near(vectors)
        return self._map(estimate, vectors, max(_BLOCK // max(work, 1), _SCREEN_BLOCK))

    def _map(
        self, function: Callable[[np.ndarray], np.ndarray], vectors: np.ndarray, size: int
    ) -> np.ndarray:
        # The blocks do not depend on the number of threads, so neither does any rounding.
        blocks = [vectors[i : i + size] for i in range(0, len(vectors), size)]
        if self._n_threads > 1 and self._work >= _WORTH_THREADS:
            results = self._threads.map(function, blocks)
        else:
            results = [function(block) for block in blocks]
        costs = np.minimum((vectors - self._anchor) ** 2 @ self._cost, self._most_cost)
        values = np.concatenate(results) - costs
        return np.where(np.isfinite(values), values, WORST)


def _costs(space: Space, anchor: np.ndarray, one_pair: float, blend: float) -> np.ndarray:
    """Price each weight's squared distance from the anchor. For a role, a unit costs one pair."""
    terms = (anchor / space.unit)[space.n_roles :]
    pull = np.full(len(terms), _PULL * blend / (1 + terms @ terms))
    return np.r_[np.full(space.n_roles, one_pair), pull] / space.unit**2


def _without_weightless_roles(sample: Sample, space: Space) -> Sample:
    """Make the roles that are fixed at 0 absent, so that no denominator can vanish."""
    matrix, weighs = sample.matrix, space.high[: space.n_roles] > 0
    kept = matrix._replace(similarity=matrix.similarity * weighs, mass=matrix.mass * weighs)
    return sample._replace(matrix=kept)


class _Custom:
    """A user's ``fitness(y, scores)``, which sees a resampled pair as often as it was drawn."""

    def __init__(self, sample: Sample, function: Callable[..., float]) -> None:
        sample = sample.take(np.arange(len(sample.y)).repeat(sample.copies))
        weight = sample.weight / sample.copies
        self._matrix, self._y, self._function = sample.matrix, sample.y, function
        self._y.flags.writeable = False
        self._options: dict[str, Any] = {} if (weight == 1).all() else {"sample_weight": weight}

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        scores = (raw_scores(self._matrix, vector) for vector in vectors)
        values = [self._function(self._y, row, **self._options) for row in scores]
        try:
            return np.array([float(value) for value in values])
        except (TypeError, ValueError) as error:
            raise TypeError(
                f"fitness(y, scores) must return one number, but gave {type(values[0]).__name__}."
            ) from error
