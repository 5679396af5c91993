"""A user's fitness: a function of the scores, or one of scikit-learn's scorers."""

import warnings
from collections.abc import Callable, Sized
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.interpolate import RectBivariateSpline
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin

from symss_opt._errors import takes
from symss_opt.fitting.fitness.evaluator import ROUNDING, WORST, Evaluator
from symss_opt.fitting.fitness.thresholds import all_cuts, best_cut, counts_below
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import raw_scores

#: A scorer is asked about so many counts of each kind of mistake, and so many final thresholds.
_N_ASKED = 25
#: A function is shown so many thresholds at first, and then those around the best.
_N_CUTS = 500
_CAUSES = {
    "sample_weight": "weighted (by sample_weight, class_weight, raters or an item's labels)",
    "groups": "in groups",
}


class Custom(Evaluator):
    """A user's ``fitness(y, scores)``, which sees a resampled pair as often as it was drawn."""

    is_thread_safe = False

    def __init__(self, training: TrainingSet, function: Callable[..., Any]) -> None:
        super().__init__(training)
        training = training.take(np.arange(len(training.y)).repeat(training.repeats))
        weight = training.weight / training.repeats
        self._matrix, self._y, self._function = training.matrix, training.y, function
        self._y.flags.writeable = False
        self._options: dict[str, Any] = {} if np.allclose(weight, 1) else {"sample_weight": weight}
        self._options |= {"groups": training.groups.codes} if training.groups else {}
        if self._options and not takes(function, 2, **self._options):
            causes = " and ".join(_CAUSES[name] for name in self._options)
            raise TypeError(
                f"The pairs are {causes}, so it must be fitness(y, scores, "
                f"{', '.join(self._options)})."
            )

    def __call__(self, weights: np.ndarray) -> np.ndarray:
        """Return each vector's fitness."""
        return np.array([self.of(raw_scores(self._matrix, vector)) for vector in weights])

    def of(self, scores: np.ndarray) -> float:
        """Return the fitness of a score for each copy of each pair."""
        return _number(self._function(self._y, scores, **self._options))


def custom_threshold(
    scores: np.ndarray, training: TrainingSet, function: Callable[..., Any]
) -> float:
    """Find the threshold whose decisions, shown to a function as scores, it likes best.

    Of those that it likes equally, take the most accurate.
    """
    judge, cuts, each = (
        Custom(training, function),
        all_cuts(scores),
        scores.repeat(training.repeats),
    )

    def liked(places: np.ndarray, no: float, yes: float) -> np.ndarray:
        values = np.full(len(places), WORST)
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            for i, cut in enumerate(cuts[places]):
                with suppress(ValueError, ArithmeticError):  # As for scores that are all equal.
                    values[i] = judge.of(np.where(each > cut, yes, no))
        values[~np.isfinite(values)] = WORST
        return places[values >= values.max() - ROUNDING * abs(values.max())]

    step = -(-len(cuts) // _N_CUTS)
    coarse = np.arange(0, len(cuts), step)
    # A function with a threshold of its own beyond 0 or 1 tells only wider levels apart.
    for levels in ((0, 1), (cuts[0], cuts[-1])):
        if len(best := liked(coarse, *levels)) < len(coarse):
            around = np.unique(best[:, None] + np.arange(-step, step + 1))
            best = liked(around[(around >= 0) & (around < len(cuts))], *levels)
            return best_cut(scores, training, cuts=cuts[best])
    return best_cut(scores, training)


def is_scorer(function: Callable[..., Any]) -> bool:
    """Tell ``scorer(estimator, X, y)`` from ``fitness(y, scores, sample_weight, groups)``."""
    ours = ((), ("sample_weight",), ("groups",), ("sample_weight", "groups"))
    return takes(function, 3) and not any(takes(function, 2, **dict.fromkeys(n)) for n in ours)


def method_asked(scorer: Callable[..., Any]) -> str:
    """Find out which of an estimator's methods a scorer goes by."""
    try:
        scorer(_Probe(), np.zeros((2, 1)), np.array([0, 1]))
    except _Asked as asked:
        if str(asked) != "predict_proba":
            return str(asked)
    raise ValueError(
        "A scorer must go by predict or decision_function, as probabilities are calibrated only "
        "after the weights are chosen. Give another, or a function fitness(y, scores)."
    )


@dataclass(frozen=True)
class ScorerOfScores:
    """A scorer as ``fitness(y, scores)``, on an estimator whose answers follow the scores."""

    scorer: Callable[..., Any]
    #: The user's labels for the codes 0 and 1, or None for ratings.
    labels: np.ndarray | None

    def __call__(self, y: np.ndarray, scores: np.ndarray, sample_weight: Any = None) -> Any:
        """Ask the scorer."""
        options = {} if sample_weight is None else {"sample_weight": sample_weight}
        if self.labels is None:
            intercept, slope = TrainingSet.of_scores(scores, y, sample_weight).line(scores)
            # A line that fell would reward scores in the wrong order.
            ratings = intercept + slope * scores if slope > 0 else np.full(len(y), y.mean())
            return self.scorer(_Ratings(ratings), scores[:, None], y, **options)
        classes = np.sort(self.labels)
        answers = _Labels(scores if self.labels[1] == classes[1] else -scores, classes)
        return self.scorer(answers, scores[:, None], self.labels[y.astype(int)], **options)


class ScorerOfLabels:
    """A scorer of predicted labels as the value of a cut.

    Such a scorer depends only on the numbers of the two kinds of mistake. So it is asked once for
    a table of those, and every threshold of every vector is then looked up in the table.
    """

    def __init__(self, scorer: Callable[..., Any], training: TrainingSet) -> None:
        self._scorer, self._labels = scorer, training.labels
        totals = np.bincount(training.y.astype(int), training.weight)
        self._sizes = (totals / totals.sum() * training.size).round().clip(1).astype(int)
        axes = [np.unique(np.linspace(0, n, _N_ASKED).round()) / n for n in self._sizes]
        table = np.array([[self._ask(a, b) for b in axes[1]] for a in axes[0]])
        if not np.isfinite(table).any():
            raise ValueError("The scorer gave NaN or infinity for every prediction.")
        if not np.allclose(self._ask(0.7, 0.2), self._ask(0.7, 0.2, seed=0), equal_nan=True):
            raise ValueError(
                "The scorer's value depends on which pairs are wrong, and not only on how many of "
                "each label. Give a cost for each pair as sample_weight instead."
            )
        table[~np.isfinite(table)] = table[np.isfinite(table)].min()
        #: From the worst predictions to the best; 1 for accuracy.
        self.range = float(np.ptp(table)) or 1.0
        self._table = RectBivariateSpline(*axes, table, kx=1, ky=1)

    def __call__(
        self, rejected: np.ndarray, missed: np.ndarray, negatives: float, positives: float
    ) -> np.ndarray:
        """Return the value of each cut."""
        return self._table.ev(rejected / negatives, missed / positives)

    def threshold(self, scores: np.ndarray, training: TrainingSet) -> float:
        """Let the scorer itself choose among the cuts that are best by the table."""
        cuts = all_cuts(scores)
        rejected, missed, *totals = counts = counts_below(cuts, scores, training.y, training.weight)
        places = np.sort(np.argsort(-self(*counts), kind="stable")[:_N_ASKED])
        values = np.array(
            [self._ask(rejected[i] / totals[0], missed[i] / totals[1]) for i in places]
        )
        values[~np.isfinite(values)] = WORST
        return best_cut(scores, training, cuts=cuts[places[values == values.max()]])

    def _ask(self, rejected: float, missed: float, seed: int | None = None) -> float:
        """Score made-up predictions that answer 0 for these shares of the 0s and of the 1s."""
        shares = zip(self._sizes, (rejected, missed), strict=True)
        said = np.concatenate([np.arange(n) >= round(n * share) for n, share in shares])
        actual = np.repeat([0, 1], self._sizes)
        rows = slice(None) if seed is None else np.random.default_rng(seed).permutation(len(said))
        answers = _Labels(self._labels[said[rows].astype(int)], np.sort(self._labels))
        with warnings.catch_warnings(action="ignore"):  # As of a precision with no pair accepted.
            return _number(self._scorer(answers, said[rows, None], self._labels[actual[rows]]))


@dataclass(eq=False, repr=False)
class _Ratings(RegressorMixin, BaseEstimator):
    answers: np.ndarray

    def predict(self, X: Any) -> np.ndarray:
        return self.answers


@dataclass(eq=False, repr=False)
class _Labels(ClassifierMixin, BaseEstimator):
    answers: np.ndarray
    classes_: np.ndarray

    def predict(self, X: Any) -> np.ndarray:
        return self.answers

    def decision_function(self, X: Any) -> np.ndarray:
        # A method of its own, as scikit-learn turns the sign by the name.
        return self.answers


class _Asked(BaseException):
    """Unwinds a scorer, which may well catch every ordinary exception."""


class _Probe(ClassifierMixin, BaseEstimator):
    def __getattr__(self, name: str) -> Any:
        is_method = name in ("predict", "decision_function", "predict_proba")
        raise _Asked(name) if is_method else AttributeError(name)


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
