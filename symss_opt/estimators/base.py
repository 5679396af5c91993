"""What the estimators share: their parameters, and the way from their input to a profile."""

import inspect
import os
import warnings
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from textwrap import dedent
from typing import Any, ClassVar, Self, TypeVar

import numpy as np
import pandas as pd
from deap import tools
from sklearn.base import BaseEstimator
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from symss_opt._names import TaskKind, record_of
from symss_opt.data.text import Pair
from symss_opt.estimators.parameters import check_parameters
from symss_opt.evolution.blas import one_blas_thread
from symss_opt.evolution.runs.base import Budget, from_rows
from symss_opt.evolution.seeds import seed_of
from symss_opt.features import RoleFeatures
from symss_opt.features.transformer import record_pair_input, with_settings
from symss_opt.fitting.fit import Fit, Generation, Plan
from symss_opt.fitting.goal import NAMED_PRIORS, Goal
from symss_opt.fitting.objective import Objective, ProfileLike, pose
from symss_opt.fitting.targets import Reader, is_pairs, read_training
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import FeatureMatrix, WeightProfile, raw_scores, read_matrix, to_similarity
from symss_opt.scoring.columns import is_named
from symss_opt.scoring.matrix import empty_matrix
from symss_opt.scoring.profile import check_settings, weight_vector

Estimator = TypeVar("Estimator", bound=type)

_PRIOR = """\
    prior : WeightProfile, path or str, or None, default="auto"
        The weights that the fit is pulled towards, less so as pairs are added. With fewer than
        about 1,000 pairs of text use "general", which keeps what so few pairs cannot teach.
        "auto" is None.
    regularization : float, default=1.0
        The strength of the prior's pull.
"""
_PARAMETERS = """\
    max_terms : int, optional
        The most penalties and bonuses that may be above zero.
    features : RoleFeatures, optional
        Turns text into features. By default the settings of ``profile``, ``start`` or ``prior``,
        or else ``RoleFeatures()``. Beside a matrix that has lost its settings, it says how that
        was made.
    profile : WeightProfile, path or str, optional
        Take every weight from this profile, and learn only its threshold or line.
    fixed : dict of str to float, optional
        Weights to hold, by the name of a role, penalty or bonus. A role's weight is its share of
        1; when all roles are given, any scale will do. These override ``profile``.
    bounds : dict of str to (float, float), optional
        The range of a free weight, on the same scale.
    optimizer : deap Toolbox or callable, optional
        In place of `symss_opt.evolution.Strategy`: a toolbox with ``mate``, ``mutate`` and
        ``select`` for the textbook (μ+λ) algorithm, or ``optimizer(objective, rng)``, which
        returns the best vector of a `symss_opt.evolution.Objective`.
    start : WeightProfile, path or str, optional
        Begin at these weights. Unlike a prior, they do not pull.
    callback : callable, optional
        Gets a `symss_opt.evolution.Generation` after each generation of each restart. Returning
        True ends that restart.
    n_parents, n_offspring : int, default=30 and 200
        μ and λ of the evolution strategy.
    n_generations : int, default=100
        The most generations in one run.
    patience : int or None, default=25
        End a run after this many generations without progress. None runs them all.
    n_restarts : int, default=1
        Independent runs, of which the best is kept.
    n_bootstrap : int, default=0
        Refits on resampled items and raters, which give ``profile_.intervals``; 200 is enough.
    checkpoint : path, optional
        A folder in which runs save their state. The same fit resumes from it, to the same result.
        It cannot go with ``optimizer``.
    n_jobs : int, optional
        Workers for parsing, restarts, refits and very large data. It changes no result.
    random_state : int, RandomState or Generator, optional
        The seed. Without it one is drawn, and recorded in ``profile_.signature``.
"""
_ATTRIBUTES = """\
    weights_ : pandas.Series
        The weight of each role; they sum to 1.
    profile_ : WeightProfile
        All the weights, with their intervals and how they were made.
    history_ : pandas.DataFrame
        For each restart and generation: the best and mean fitness, and the best weights.
    population_ : list of DEAP individuals
        The last parents of the best restart, as vectors of the objective's genes.
    logbook_ : deap.tools.Logbook
        The generations of the best restart.
    n_evaluations_, n_estimates_ : int
        The vectors that all restarts evaluated, and those that they only estimated.
    n_features_in_ : int
        The number of columns of ``X``; 2 for pairs of texts.
"""


def documented(estimator: Estimator) -> Estimator:
    """Write the parameters and attributes that the estimators share into the docstring of one."""
    text = inspect.cleandoc(estimator.__doc__ or "")
    shared = {"prior": _PRIOR, "parameters": _PARAMETERS, "attributes": _ATTRIBUTES}
    for mark, entries in shared.items():
        text = text.replace(f"<{mark}>\n", dedent(entries))
    estimator.__doc__ = text
    return estimator


@dataclass(kw_only=True, eq=False, repr=False)
class BaseSyMSS(BaseEstimator):
    """A subclass names its task and its fitness, and turns scores into predictions."""

    _kind: ClassVar[TaskKind]

    fitness: str | Callable[..., Any]
    prior: ProfileLike | None = "auto"
    regularization: float = 1.0
    max_terms: int | None = None
    features: Any = None
    profile: ProfileLike | None = None
    fixed: dict[str, float] | None = None
    bounds: dict[str, tuple[float, float]] | None = None
    optimizer: Any = None
    start: ProfileLike | None = None
    callback: Callable[[Generation], Any] | None = None
    n_parents: int = 30
    n_offspring: int = 200
    n_generations: int = 100
    patience: int | None = 25
    n_restarts: int = 1
    n_bootstrap: int = 0
    checkpoint: str | os.PathLike[str] | None = None
    n_jobs: int | None = None
    random_state: int | np.random.RandomState | np.random.Generator | None = None

    def fit(
        self, X: Any, y: Any, sample_weight: Any = None, *, items: Any = None, raters: Any = None
    ) -> Self:
        """Learn the weights.

        On Ctrl-C the estimator is left fitted with the best weights so far, its profile's
        signature says ``"interrupted"``, and the `KeyboardInterrupt` goes on to the caller.

        Parameters
        ----------
        X : pairs of texts, DataFrame or array-like of shape (n_pairs, n_features)
            Pairs as a list of 2-tuples, an (n_pairs, 2) array or a two-column DataFrame; or the
            output of `RoleFeatures`; or one similarity column per role, NaN where it is absent.
        y : array-like of shape (n_pairs,)
            Two labels for the classifier; ratings that rise with similarity for the regressor.
        sample_weight : array-like of shape (n_pairs,), optional
            In a matrix of your own, a row with weight 2 counts as two such rows, in the intervals
            too. Where the items are known, from text or from ids, they are the evidence: neither
            weights nor repeats add to it, and only the ratios of the weights matter.
        items, raters : array-like of shape (n_pairs,), optional
            For data with a row for each rating: the id of the row's pair, and of the person who
            rated it. Each item then counts once, with its mean rating or the shares of its labels,
            and the intervals resample both items and raters. Without ``items``, rows with the same
            texts are one item.

        Returns
        -------
        self
        """
        return self._fit(X, y, sample_weight, items=items, raters=raters)

    def _fit(self, X: Any, y: Any, sample_weight: Any, **ids: Any) -> Self:
        before = dict(vars(self))
        try:
            goal = self._goal()
            self.__dict__.pop("_text_columns", None)
            rows = self._rows(goal, X, y, sample_weight, self._read_training, **ids)
            if hasattr(self, "_text_columns"):
                record_pair_input(self, X)
            with one_blas_thread():
                self._evolve(goal, rows)
        finally:
            # A fit that fails before it has a profile leaves the earlier fit whole.
            if getattr(self, "profile_", None) is before.get("profile_"):
                self.__dict__ = before
        return self

    def _rows(
        self, goal: Goal, X: Any, y: Any, sample_weight: Any, read: Reader, **ids: Any
    ) -> TrainingSet:
        options: dict[str, Any] = {
            "class_weight": getattr(self, "class_weight", None),
            "pools_repeats": not goal.fitness.is_custom,
        }
        return read_training(self._kind, X, y, sample_weight, read=read, **options, **ids)

    def _targets(self, rows: TrainingSet) -> TrainingSet:
        """Put the targets on the scale on which they are fitted."""
        return rows

    def _evolve(self, goal: Goal, rows: TrainingSet) -> None:
        objective = Objective.of(*pose(goal, self._targets(rows)))
        budget = Budget(self.n_parents, self.n_offspring, self.n_generations, self.patience)
        fit = Fit(
            Plan(objective, self.optimizer, budget, self._seed(objective.training)),
            n_restarts=self.n_restarts,
            n_bootstrap=self.n_bootstrap,
            n_jobs=self.n_jobs,
            checkpoint=self.checkpoint,
            callback=self.callback,
        )
        try:
            fit.run()
            self._conclude(fit, rows, interrupted=False)
        except KeyboardInterrupt:
            self._conclude(fit, rows, interrupted=True)
            raise

    def set_params(self, **params: Any) -> Self:
        """Set parameters. ``features__measure`` and the like work while ``features`` is None."""
        nested = any(name.startswith("features__") for name in params)
        if nested and params.get("features", self.features) is None:
            params["features"] = _features_of(source_profile(self.get_params(deep=False) | params))
        return super().set_params(**params)

    def _goal(self) -> Goal:
        """Check every parameter."""
        parameters = self.get_params(deep=False)
        check_parameters(parameters)
        return Goal.of(self._kind, parameters)

    def _similarity(self, X: Any) -> np.ndarray:
        """Score pairs on the profile's scale, without clipping."""
        check_is_fitted(self)
        if is_pairs(X):
            if self.profile_.features is None and not self._has_named_features():
                raise ValueError(
                    "This model was fitted on a matrix of your own, so it cannot score text; "
                    "pass a matrix with the same columns."
                )
            if self.profile_.features is None and self.features is None:
                warnings.warn(
                    "The training matrix did not record its feature settings, so the default ones "
                    "are assumed. Pass features=RoleFeatures(...) to say how it was made.",
                    stacklevel=3,
                )
            X = self._transformer(self.profile_).transform(X)
        check_settings(self.profile_, record_of(X))
        matrix = self._read(X, reset=False)
        raw = raw_scores(matrix, weight_vector(self.profile_, matrix))
        return to_similarity(raw, self.profile_.floor)

    def _read_training(self, X: Any) -> tuple[FeatureMatrix, dict[str, Any]]:
        if is_text := is_pairs(X):
            transformer = self._transformer(source_profile(self.get_params(deep=False)))
            check_features(self, transformer)
            X = transformer.transform(X)
        matrix = self._read(X, reset=True)
        if is_text:
            self._text_columns = getattr(self, "feature_names_in_", None)
        elif isinstance(self.features, RoleFeatures) and not matrix.is_custom:
            X = with_settings(X, self.features)
        return matrix, record_of(X)

    def _read(self, X: Any, *, reset: bool) -> FeatureMatrix:
        if is_named(getattr(X, "columns", None)) and (reset or self._has_named_features()):
            # Named columns are matched by name, in any order, and the profile reports a mismatch.
            if reset:
                validate_data(self, X, skip_check_array=True)
            return read_matrix(X)
        if hasattr(self, "_text_columns"):
            return read_matrix(X, self._text_columns)
        values = validate_data(self, X, reset=reset, dtype=float, ensure_all_finite="allow-nan")
        return read_matrix(values, getattr(self, "feature_names_in_", None))

    def _has_named_features(self) -> bool:
        # After a fit on text, feature_names_in_ is about the texts, and not their features.
        return is_named(getattr(self, "_text_columns", getattr(self, "feature_names_in_", None)))

    def _transformer(self, profile: WeightProfile | None) -> Any:
        features = _features_of(profile) if self.features is None else copy(self.features)
        if getattr(features, "n_jobs", 1) is None:
            features.n_jobs = self.n_jobs
        return features

    def _seed(self, training: TrainingSet) -> int:
        if self.random_state is None and self.checkpoint is not None:
            # A fresh seed would never find the checkpoint again.
            return int(training.digest()[:8], 16)
        return seed_of(self.random_state)

    def _conclude(self, fit: Fit, rows: TrainingSet, *, interrupted: bool) -> None:
        """Set the fitted attributes from what the runs have reached."""
        profile = fit.profile(interrupted=interrupted)
        self.history_, self.logbook_ = fit.history(), tools.Logbook()
        self.logbook_.header = ["gen", "nevals", "estimates", "best", "mean", "step_size"]
        self.logbook_.extend(fit.winner.get("log", ()))
        parents = from_rows(fit.winner.get("population", []))
        self.population_ = tools.selBest(parents, len(parents))
        totals = self.history_.groupby("restart")[["evaluations", "estimates"]].max().sum()
        self.n_evaluations_, self.n_estimates_ = map(int, totals)
        self.weights_ = pd.Series(profile.weights, name="weight")
        self.profile_ = profile

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "profile_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def check_fit(model: BaseSyMSS, pairs: list[Pair], y: Any, **ids: Any) -> TrainingSet:
    """Raise now what `fit` would raise about all but the features, and return rows without them."""
    blank = FeatureMatrix.of_scores(np.zeros(len(pairs)))
    with warnings.catch_warnings(action="ignore"):  # The fit will give them.
        return model._targets(
            model._rows(model._goal(), pairs, y, None, lambda _: (blank, {}), **ids)
        )


def check_features(model: BaseSyMSS, features: Any) -> None:
    """Check names and profiles against the columns to come, before any text is parsed."""
    if isinstance(features, RoleFeatures):
        settings = {k: v for k, v in features.get_params().items() if isinstance(v, str | None)}
        goal = model._goal().for_features(settings)
        goal.space(empty_matrix(features.get_feature_names_out()), settings)


def source_profile(parameters: dict[str, Any]) -> WeightProfile | None:
    """Find the profile whose feature settings a fit takes, unless it is given any."""
    sources = (parameters[name] for name in ("profile", "start", "prior"))
    source = next((s for s in sources if s not in (None, *NAMED_PRIORS)), None)
    return None if source is None else WeightProfile.load(source)


def _features_of(profile: WeightProfile | None) -> RoleFeatures:
    settings: dict[str, Any] = (profile and profile.features) or {}
    return RoleFeatures(**settings)
