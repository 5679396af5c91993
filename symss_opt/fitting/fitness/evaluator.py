"""What a fitness has to offer: values for a block of weight vectors, and perhaps an estimate."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np
from joblib import Parallel, cpu_count, delayed, effective_n_jobs

from symss_opt.fitting.training import TrainingSet

#: What a vector gets in place of NaN: less than any real fitness, yet safe to add up.
WORST = -1e300
#: Scores that differ by no more than this differ by rounding alone.
ROUNDING = 1e-12

#: Scores per block: few enough to stay in the processor's cache.
_BLOCK = 100_000
#: Vectors that share one pass over a matrix that is too large for that.
_LEAST_BLOCK = 8
#: Scores per call from which threads gain more than handing the blocks out costs.
_WORTH_THREADS = 10_000_000


class Evaluator(ABC):
    """One fitness on one training set."""

    #: Whether blocks may be evaluated at the same time.
    is_thread_safe = True
    #: Whether `near` saves anything.
    can_estimate = False

    def __init__(self, training: TrainingSet) -> None:
        #: About how many numbers one vector's evaluation handles.
        self.size = len(training.y)

    @abstractmethod
    def __call__(self, weights: np.ndarray) -> np.ndarray:
        """Return the fitness of each row of weights."""

    def near(self, weights: np.ndarray) -> "Evaluator":
        """Return the cheapest function that ranks this population about as the fitness does."""
        return self


class Surrogate(Evaluator):
    """A function that ranks a population roughly as the fitness does."""

    def __init__(self, function: Callable[[np.ndarray], np.ndarray], size: int) -> None:
        self._function, self.size = function, size

    def __call__(self, weights: np.ndarray) -> np.ndarray:
        """Return the estimate for each row of weights."""
        return self._function(weights)


def in_blocks(evaluate: Evaluator, weights: np.ndarray, n_threads: int = 1) -> np.ndarray:
    """Evaluate a population block by block, on joblib's threads if it is large. None is NaN."""
    # The blocks do not depend on the number of threads, so neither does any rounding.
    size = max(_BLOCK // max(evaluate.size, 1), _LEAST_BLOCK)
    blocks = [weights[i : i + size] for i in range(0, len(weights), size)]
    if n_threads > 1 and evaluate.is_thread_safe and evaluate.size * len(weights) >= _WORTH_THREADS:
        values = Parallel(n_threads, backend="threading")(map(delayed(evaluate), blocks))
    else:
        values = [evaluate(block) for block in blocks]
    joined = np.concatenate([np.empty(0), *values])
    return np.where(np.isfinite(joined), joined, WORST)


def threads_for(n_jobs: int | None) -> int:
    """Turn joblib's number of workers, which may be a cluster's, into threads on this machine."""
    return 1 if n_jobs is None else min(effective_n_jobs(n_jobs), cpu_count())
