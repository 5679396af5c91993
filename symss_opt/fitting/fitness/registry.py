"""The registry of fitnesses. A new one is an `Evaluator` and an entry in `FITNESSES`."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.metrics import get_scorer, get_scorer_names

from symss_opt._errors import unknown_name
from symss_opt._names import TaskKind
from symss_opt.fitting.fitness import thresholds
from symss_opt.fitting.fitness.correlations import Spearman, pearson
from symss_opt.fitting.fitness.custom import (
    Custom,
    ScorerOfLabels,
    ScorerOfScores,
    custom_threshold,
    is_scorer,
    method_asked,
)
from symss_opt.fitting.fitness.cuts import BestCut
from symss_opt.fitting.fitness.evaluator import Evaluator
from symss_opt.fitting.fitness.order import PairwiseLogit
from symss_opt.fitting.fitness.precision import RecallAt, precise_cut
from symss_opt.fitting.fitness.thresholds import PAPER_GRID, CutValue, GridAccuracy, best_cut
from symss_opt.fitting.space import Space
from symss_opt.fitting.training import TrainingSet

_RATINGS: tuple[TaskKind, ...] = ("similarity",)
_LABELS: tuple[TaskKind, ...] = ("paraphrase",)
_ORDER: tuple[TaskKind, ...] = ("ranking",)
_ANY = _RATINGS + _LABELS + _ORDER

PAIRWISE_LOGIT = "pairwise_logit"


class Fitness(NamedTuple):
    """All that a fit needs to know about a fitness."""

    name: str
    kinds: tuple[TaskKind, ...]
    #: Takes the training set and, if `is_smoothed`, the share of smoothing as ``blend``.
    evaluator: Callable[..., Evaluator]
    is_smoothed: bool = False
    #: Finds a classifier's threshold for one vector's scores.
    threshold: Callable[[np.ndarray, TrainingSet], float] = best_cut
    #: What it maximises there, if that is a function of the counts of mistakes.
    cut_value: CutValue | None = None
    #: Whether it lies on the paper's grid, which keeps the raw scale.
    is_on_grid: bool = False
    #: About how many times as far as accuracy it moves when a pair changes sides.
    noise: float = 1.0
    #: The least gain that is progress, in pairs; 0 where any gain is.
    resolution: float = 0.0
    is_custom: bool = False
    bind: Callable[[TrainingSet], "Fitness"] | None = None

    @property
    def counts_pairs(self) -> bool:
        """Whether it moves in steps, as pairs change sides."""
        return self.kinds == _LABELS

    def bound(self, training: TrainingSet) -> "Fitness":
        """Tell a scorer the labels and their numbers, once for all the runs of a fit."""
        return self.bind(training)._replace(bind=self.bind) if self.bind else self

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
    return Fitness(
        name,
        _LABELS,
        evaluator,
        is_smoothed=True,
        threshold=threshold,
        cut_value=value,
        resolution=0.1,
    )


_ON_GRID = partial(best_cut, cuts=PAPER_GRID)

FITNESSES = {
    fitness.name: fitness
    for fitness in (
        _at_best_cut("accuracy", thresholds.accuracy),
        _at_best_cut("balanced_accuracy", thresholds.balanced_accuracy),
        _at_best_cut("f1", thresholds.f1),
        Fitness(
            "grid_accuracy",
            _LABELS,
            GridAccuracy,
            threshold=_ON_GRID,
            cut_value=thresholds.accuracy,
            is_on_grid=True,
            resolution=0.1,
        ),
        Fitness("pearson", _RATINGS + _LABELS, pearson),
        Fitness("spearman", _RATINGS, Spearman),
        Fitness(PAIRWISE_LOGIT, _ORDER, PairwiseLogit, resolution=0.001),
    )
}


def find_fitness(fitness: Any, kind: str | None, min_precision: Any = None) -> Fitness:
    """Look a name up among our fitnesses and scikit-learn's scorers, or wrap a function."""
    if min_precision is not None:
        return _recall_at(min_precision, fitness)
    if callable(fitness):
        name = getattr(fitness, "__qualname__", type(fitness).__qualname__)
        if not is_scorer(fitness):
            return _of_function(f"custom:{name}", fitness)
        metric = re.match(r"make_scorer\(([\w<>]+)", repr(fitness))
        return _of_scorer(f"scorer:{metric[1] if metric else name}", fitness, kind)
    known = [name for name, entry in FITNESSES.items() if kind in (None, *entry.kinds)]
    if not isinstance(fitness, str):
        raise TypeError(f"fitness must be a name or a function, not {type(fitness).__name__}.")
    if fitness not in FITNESSES and fitness in get_scorer_names():
        return _of_scorer(fitness, get_scorer(fitness), kind)
    if fitness not in known:
        raise unknown_name("fitness", fitness, known)
    return FITNESSES[fitness]


def default_fitness(y: Any) -> str:
    """Choose accuracy for two labels, and correlation for anything else."""
    return "accuracy" if len(pd.unique(np.ravel(y))) == 2 else "pearson"


def kind_of(fitness: Any, y: Any) -> TaskKind:
    """Tell whether targets are meant as ratings or as labels, where no estimator says so."""
    kinds = find_fitness(fitness, None).kinds
    if len(kinds) > 1:
        values = pd.unique(np.ravel(y)).tolist()
        is_words = len(values) == 2 and all(isinstance(value, str) for value in values)
        return "paraphrase" if is_words or set(values) == {0, 1} else "similarity"
    return kinds[0]


def best_threshold(
    scores: ArrayLike,
    y: ArrayLike,
    fitness: str | Callable[..., Any] = "accuracy",
    sample_weight: ArrayLike | None = None,
) -> float:
    """Find the threshold above which to answer 1. Of equally good ones, take the middle one.

    Parameters
    ----------
    scores : array-like of shape (n_pairs,)
    y : array-like of shape (n_pairs,)
        1 for a paraphrase, and 0 otherwise.
    fitness : str or callable, default="accuracy"
        As for `SyMSSClassifier`.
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
    training = TrainingSet.of_scores(scores, np.asarray(y), sample_weight)
    training = replace(training, labels=np.array([0, 1]))
    return find_fitness(fitness, "paraphrase").bound(training).threshold(scores, training)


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
    return Fitness(
        name, _LABELS, evaluator, is_smoothed=True, threshold=threshold, noise=3.0, resolution=0.1
    )


def _precise(scores: np.ndarray, training: TrainingSet, precision: float) -> float:
    return precise_cut(scores, training, precision).threshold


def _best_recall(training: TrainingSet, blend: float, precision: float) -> Evaluator:
    return BestCut(training, RecallAt.on(training, precision), blend)


def _of_function(name: str, function: Callable[..., Any]) -> Fitness:
    evaluator, threshold = (
        partial(Custom, function=function),
        partial(custom_threshold, function=function),
    )
    return Fitness(name, _ANY, evaluator, threshold=threshold, is_custom=True)


def _of_scorer(name: str, scorer: Callable[..., Any], kind: str | None) -> Fitness:
    """Wrap a scorer, which is of use only once it is `bound` to a training set's labels."""
    if kind == "ranking":
        raise ValueError(
            "A scorer does not know the groups. For a ranking, give fitness(y, scores, groups)."
        )
    if (method := method_asked(scorer)) != "predict" and kind == "similarity":
        raise ValueError(f"The fitness {name} judges a classifier, and these are ratings.")
    if method == "predict" and kind == "paraphrase":
        return FITNESSES["accuracy"]._replace(name=name, bind=partial(_for_labels, name, scorer))
    return _of_function(name, scorer)._replace(bind=partial(_for_scores, name, scorer))


def _for_labels(name: str, scorer: Callable[..., Any], training: TrainingSet) -> Fitness:
    value = ScorerOfLabels(scorer, training)
    found = _at_best_cut(name, value)._replace(threshold=value.threshold, noise=value.range)
    return found._replace(resolution=found.resolution * value.range)


def _for_scores(name: str, scorer: Callable[..., Any], training: TrainingSet) -> Fitness:
    return _of_function(name, ScorerOfScores(scorer, training.labels))
