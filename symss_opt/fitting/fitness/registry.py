"""The registry of fitnesses. A new one is an `Evaluator` and an entry in `FITNESSES`."""

from collections.abc import Callable, Sized
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from symss_opt._errors import takes, unknown_name
from symss_opt._names import TaskKind
from symss_opt.fitting.fitness import thresholds
from symss_opt.fitting.fitness.correlations import Spearman, pearson
from symss_opt.fitting.fitness.cuts import BestCut
from symss_opt.fitting.fitness.evaluator import Evaluator
from symss_opt.fitting.fitness.precision import RecallAt, precise_cut
from symss_opt.fitting.fitness.thresholds import PAPER_GRID, CutValue, GridAccuracy, best_cut
from symss_opt.fitting.space import Space
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import FeatureMatrix, raw_scores

_RATINGS: tuple[TaskKind, ...] = ("similarity",)
_LABELS: tuple[TaskKind, ...] = ("paraphrase",)


class Fitness(NamedTuple):
    """All that a fit needs to know about a fitness."""

    name: str
    tasks: tuple[TaskKind, ...]
    #: Takes the training set and, if `is_smoothed`, the share of smoothing as ``blend``.
    evaluator: Callable[..., Evaluator]
    is_smoothed: bool = False
    #: Finds a classifier's threshold for one vector's scores.
    threshold: Callable[[np.ndarray, TrainingSet], float] = best_cut
    #: Whether that lies on the paper's grid, which keeps the raw scale.
    is_on_grid: bool = False
    #: About how many times as far as accuracy it moves when a pair changes sides.
    noise: float = 1.0
    is_custom: bool = False

    @property
    def counts_pairs(self) -> bool:
        """Whether it moves in steps, as pairs change sides."""
        return self.tasks == _LABELS

    def on(self, training: TrainingSet, space: Space, blend: float = 0.0) -> Evaluator:
        """Prepare to evaluate the weights of a space on a training set."""
        training = replace(training, matrix=space.without_weightless_roles(training.matrix))
        return (
            self.evaluator(training, blend=blend) if self.is_smoothed else self.evaluator(training)
        )

    def measure(self, scores: np.ndarray, training: TrainingSet) -> float:
        """Return the plain fitness of given scores."""
        return float(self.evaluator(training.scored(scores))(np.ones((1, 1)))[0])


def _at_best_cut(name: str, value: CutValue) -> Fitness:
    evaluator, threshold = partial(BestCut, value=value), partial(best_cut, value=value)
    return Fitness(name, _LABELS, evaluator, is_smoothed=True, threshold=threshold)


_ON_GRID = partial(best_cut, cuts=PAPER_GRID)

FITNESSES = {
    fitness.name: fitness
    for fitness in (
        _at_best_cut("accuracy", thresholds.accuracy),
        _at_best_cut("balanced_accuracy", thresholds.balanced_accuracy),
        _at_best_cut("f1", thresholds.f1),
        Fitness("grid_accuracy", _LABELS, GridAccuracy, threshold=_ON_GRID, is_on_grid=True),
        Fitness("pearson", _RATINGS + _LABELS, pearson),
        Fitness("spearman", _RATINGS, Spearman),
    )
}


def find_fitness(fitness: Any, task: str | None, min_precision: Any = None) -> Fitness:
    """Look a name up among a task's fitnesses, or wrap a user's function."""
    if min_precision is not None:
        return _recall_at(min_precision, fitness)
    if callable(fitness):
        name = getattr(fitness, "__qualname__", type(fitness).__qualname__)
        evaluator = partial(_Custom, function=fitness)
        return Fitness(f"custom:{name}", _RATINGS + _LABELS, evaluator, is_custom=True)
    known = [name for name, entry in FITNESSES.items() if task in (None, *entry.tasks)]
    if not isinstance(fitness, str):
        raise TypeError(f"fitness must be a name or a function, not {type(fitness).__name__}.")
    if fitness not in known:
        raise unknown_name("fitness", fitness, known)
    return FITNESSES[fitness]


def default_fitness(y: Any) -> str:
    """Choose accuracy for two labels, and correlation for anything else."""
    return "accuracy" if len(pd.unique(np.ravel(y))) == 2 else "pearson"


def task_of(fitness: Any, y: Any) -> TaskKind:
    """Tell whether targets are meant as ratings or as labels, where no estimator says so."""
    tasks = find_fitness(fitness, None).tasks
    if len(tasks) > 1:
        values = pd.unique(np.ravel(y)).tolist()
        is_words = len(values) == 2 and all(isinstance(value, str) for value in values)
        return "paraphrase" if is_words or set(values) == {0, 1} else "similarity"
    return tasks[0]


def best_threshold(
    scores: ArrayLike,
    y: ArrayLike,
    fitness: str = "accuracy",
    sample_weight: ArrayLike | None = None,
) -> float:
    """Find the threshold above which to answer 1. Of equally good ones, take the middle one.

    Parameters
    ----------
    scores : array-like of shape (n_pairs,)
    y : array-like of shape (n_pairs,)
        1 for a paraphrase, and 0 otherwise.
    fitness : {"accuracy", "balanced_accuracy", "f1", "grid_accuracy"}, default="accuracy"
    sample_weight : array-like of shape (n_pairs,), optional

    Returns
    -------
    float

    Examples
    --------
    >>> best_threshold([0.1, 0.25, 0.75, 0.9], [0, 0, 1, 1])
    0.5
    """
    scores = np.asarray(scores, dtype=float)
    training = TrainingSet.of(FeatureMatrix.of_scores(scores), np.asarray(y))
    if sample_weight is not None:
        training = replace(training, weight=np.asarray(sample_weight, dtype=float))
    return find_fitness(fitness, "paraphrase").threshold(scores, training)


def _recall_at(precision: Any, fitness: Any) -> Fitness:
    if not (isinstance(precision, Real) and 0 < float(precision) < 1):
        raise ValueError(
            f"min_precision must lie between 0 and 1, such as 0.95, but is {precision!r}."
        )
    if fitness != "accuracy":
        raise ValueError(
            f"min_precision= makes recall the fitness, so it cannot go with fitness={fitness!r}; "
            "drop one."
        )
    evaluator = partial(_best_recall, precision=float(precision))
    threshold = partial(_precise, precision=float(precision))
    name = f"recall at precision {precision:g}"
    return Fitness(name, _LABELS, evaluator, is_smoothed=True, threshold=threshold, noise=3.0)


def _precise(scores: np.ndarray, training: TrainingSet, precision: float) -> float:
    return precise_cut(scores, training, precision).threshold


def _best_recall(training: TrainingSet, blend: float, precision: float) -> Evaluator:
    # The value falls too steeply beside its best threshold for an estimate that holds it fixed.
    return BestCut(training, RecallAt.on(training, precision), blend, can_estimate=False)


class _Custom(Evaluator):
    """A user's ``fitness(y, scores)``, which sees a resampled pair as often as it was drawn."""

    is_thread_safe = False

    def __init__(self, training: TrainingSet, function: Callable[..., Any]) -> None:
        super().__init__(training)
        training = training.take(np.arange(len(training.y)).repeat(training.repeats))
        weight = training.weight / training.repeats
        self._matrix, self._y, self._function = training.matrix, training.y, function
        self._y.flags.writeable = False
        self._options: dict[str, Any] = {} if np.allclose(weight, 1) else {"sample_weight": weight}
        if self._options and not takes(function, 2, **self._options):
            raise TypeError(
                "The pairs are weighted, as they are by sample_weight, class_weight, raters or an "
                "item's differing labels, so it must be fitness(y, scores, sample_weight)."
            )

    def __call__(self, weights: np.ndarray) -> np.ndarray:
        scores = (raw_scores(self._matrix, vector) for vector in weights)
        return np.array([_number(self._function(self._y, row, **self._options)) for row in scores])


def _number(value: Any) -> float:
    try:
        return float(np.asarray(value).item())
    except (TypeError, ValueError) as error:
        kind = type(value).__name__ + (
            f" of length {len(value)}" if isinstance(value, Sized) else ""
        )
        raise TypeError(
            f"fitness(y, scores) must return one number or (number,), but gave {kind}."
        ) from error
