"""From a population to its fitnesses: in blocks, on threads where that pays, and never NaN."""

from collections.abc import Callable
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from symss_opt.evolution.correlations import Spearman, pearson
from symss_opt.evolution.sample import Sample
from symss_opt.evolution.space import Space
from symss_opt.evolution.thresholds import BestCut, GridAccuracy
from symss_opt.scoring import raw_scores

CORRELATIONS = ("pearson", "spearman")

Fitness = str | Callable[..., float]

#: What a vector gets in place of NaN: less than any real fitness, yet safe to add up.
WORST = -1e300
#: Scores per block: few enough to stay in the processor's cache.
_BLOCK = 100_000
#: Scores per generation from which threads gain more than joblib's 10 ms wait for results costs.
_WORTH_THREADS = 20_000_000

_BANDWIDTH = 0.8
_BLEND = 0.9
_ROLE_COST = 0.5
_TERM_COST = 0.5


class Objective:
    """What the strategy maximises on one sample.

    Accuracy, balanced accuracy and F1 are guarded against overfitting, in proportion to
    ``regularization``: they are smoothed over nearby thresholds, and weights pay for their distance
    from equal roles with no further terms. Both guards fade as pairs are added.
    """

    def __init__(
        self,
        sample: Sample,
        space: Space,
        fitness: Fitness,
        regularization: float = 0,
        n_threads: int = 1,
    ) -> None:
        self._start, self._cost = space.start, np.zeros(len(space.unit))
        self._n_threads = n_threads
        #: Roughly how many numbers one vector's evaluation handles.
        self.work = len(sample.y)
        self._evaluate: Callable[[np.ndarray], np.ndarray]
        if callable(fitness):
            # A user's function may not be safe in threads.
            self._evaluate, self._n_threads = _Custom(sample, fitness), 1
        elif fitness == "pearson":
            self._evaluate, self.work = pearson(sample)
        elif fitness == "spearman":
            self._evaluate = Spearman(sample)
        elif fitness == "grid_accuracy":
            self._evaluate = GridAccuracy(sample)
        else:
            bandwidth = _BANDWIDTH * min(regularization, 1) * sample.size**-0.2
            self._evaluate = BestCut(sample, fitness, bandwidth, _BLEND * min(regularization, 1))
            pairs = np.where(np.arange(len(space.unit)) < space.n_roles, _ROLE_COST, _TERM_COST)
            self._cost = regularization * pairs / sample.size / space.unit**2

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        """Return one finite fitness for each row of ``vectors``."""
        # The blocks do not depend on the number of threads, so neither does any rounding.
        size = max(_BLOCK // self.work, 10)
        blocks = [vectors[i : i + size] for i in range(0, len(vectors), size)]
        if self._n_threads > 1 and self.work * len(vectors) >= _WORTH_THREADS:
            threads = Parallel(self._n_threads, backend="threading")
            results = threads(delayed(self._evaluate)(block) for block in blocks)
        else:
            results = [self._evaluate(block) for block in blocks]
        values = np.concatenate(results) - (vectors - self._start) ** 2 @ self._cost
        return np.where(np.isfinite(values), values, WORST)


class _Custom:
    """A user's ``fitness(y, scores)``, which sees a resampled pair as often as it was drawn."""

    def __init__(self, sample: Sample, function: Callable[..., float]) -> None:
        sample = sample.take(np.arange(len(sample.y)).repeat(sample.count))
        weight = sample.weight / sample.count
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
