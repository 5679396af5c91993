"""What the classifier and the regressor share: from input to a search, and on to a profile."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable
from copy import copy
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from symss_opt._errors import warn
from symss_opt.data import check_pairs
from symss_opt.estimators.inputs import check_parameters, is_pairs
from symss_opt.evolution.blas import one_blas_thread
from symss_opt.evolution.fitnesses import TaskKind
from symss_opt.evolution.goal import NAMED_PRIORS, Goal
from symss_opt.evolution.history import history_of, logbook_of, population_of
from symss_opt.evolution.identity import identify, standardized
from symss_opt.evolution.optimizers import optimizer_name
from symss_opt.evolution.problem import Problem
from symss_opt.evolution.run import Budget
from symss_opt.evolution.sample import Sample
from symss_opt.evolution.search import Plan, Search
from symss_opt.evolution.signature import seed_of
from symss_opt.evolution.targets import check_sample_weight, check_targets
from symss_opt.features import RoleFeatures
from symss_opt.features.transformer import record_pair_input, with_settings
from symss_opt.scoring import FeatureMatrix, WeightProfile, raw_scores, read_matrix, to_similarity
from symss_opt.scoring.columns import is_named
from symss_opt.scoring.matrix import empty_matrix
from symss_opt.scoring.profile import check_settings, weight_vector


class BaseSyMSS(BaseEstimator, ABC):
    """A subclass says how targets are read and how scores become predictions."""

    _task: ClassVar[TaskKind]

    features: Any
    n_parents: int
    n_offspring: int
    n_generations: int
    patience: int | None
    n_restarts: int
    n_bootstrap: int
    checkpoint: Any
    n_jobs: int | None
    random_state: Any
    # An estimator that an earlier version pickled lacks these parameters.
    prior: Any = "auto"
    regularization: float = 1.0
    max_terms: int | None = None
    min_precision: float | None = None
    class_weight: Any = None
    standardize: bool = False
    optimizer: Any = None
    start: Any = None
    callback: Callable[..., Any] | None = None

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
        before = dict(vars(self))
        try:
            self._fit(X, y, sample_weight, items, raters)
        finally:
            # A fit that fails before it has a profile leaves the earlier fit whole.
            if getattr(self, "profile_", None) is before.get("profile_"):
                self.__dict__ = before
        return self

    def _fit(self, X: Any, y: Any, sample_weight: Any, items: Any, raters: Any) -> None:
        goal = self._goal()
        self.__dict__.pop("_text_columns", None)
        pairs = check_pairs(X) if is_pairs(X) else None
        matrix = self._read(X, reset=True) if pairs is None else None
        n_pairs = len(pairs or () if matrix is None else matrix.mass)
        y, weight = check_targets(y, n_pairs), check_sample_weight(sample_weight, n_pairs)
        identity = identify(X, matrix, weight, items, raters, pairs)
        identity = identity._replace(pools_repeats=not goal.fitness.is_custom)
        y, weight = self._encode(y, weight)
        if self.standardize:
            y[weight > 0] = standardized(y[weight > 0], identity.raters)
        if matrix is None:
            transformer = self._transformer(source_profile(self.get_params(deep=False)))
            check_features(self, transformer)
            given, X = X, transformer.transform(pairs)
            matrix = self._read(X, reset=True)
            self._text_columns = getattr(self, "feature_names_in_", None)
            record_pair_input(self, given)
        elif isinstance(self.features, RoleFeatures) and not matrix.is_own:
            X = with_settings(X, self.features)
        with one_blas_thread():
            rows = self._orient(identity.weigh(Sample.of(matrix, y, weight)))
            problem = Problem.of(goal, rows, identity, X)
            budget = Budget(self.n_parents, self.n_offspring, self.n_generations, self.patience)
            search = Search(
                Plan(problem, self.optimizer, budget, self._seed(problem.sample)),
                n_restarts=self.n_restarts,
                n_bootstrap=self.n_bootstrap,
                n_jobs=self.n_jobs,
                checkpoint=self.checkpoint,
                callback=self.callback,
            )
            try:
                search.run()
                self._conclude(search, interrupted=False)
            except KeyboardInterrupt:
                self._conclude(search, interrupted=True)
                raise

    def set_params(self, **params: Any) -> Self:
        """Set parameters. ``features__measure`` and the like work while ``features`` is None."""
        nested = any(name.startswith("features__") for name in params)
        if nested and params.get("features", self.features) is None:
            params["features"] = _features_of(source_profile(self.get_params(deep=False) | params))
        return super().set_params(**params)

    @abstractmethod
    def _encode(self, y: np.ndarray, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Check the targets, and return them as numbers with the weight of each."""

    @abstractmethod
    def _orient(self, sample: Sample) -> Sample:
        """See that the targets rise with similarity."""

    def _goal(self) -> Goal:
        """Check every parameter."""
        parameters = self.get_params(deep=False)
        check_parameters(parameters)
        return Goal.of(self._task, parameters)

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
        check_settings(self.profile_, X)
        matrix = self._read(X, reset=False)
        raw = raw_scores(matrix, weight_vector(self.profile_, matrix))
        return to_similarity(raw, self.profile_.floor)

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

    def _seed(self, sample: Sample) -> int:
        if self.random_state is None and self.checkpoint is not None:
            # A fresh seed would never find the checkpoint again.
            return int(sample.digest()[:8], 16)
        return seed_of(self.random_state)

    def _conclude(self, search: Search, *, interrupted: bool) -> None:
        """Set the fitted attributes from what the search has reached."""
        plan = search.plan
        if plan.problem.goal.min_precision is not None and plan.problem.percentile is None:
            warn("The threshold has not been cross-validated, so min_precision may not hold.")
        profile = plan.problem.profile(
            search.weights(search.winner),
            plan.budget._asdict()
            | {"n_restarts": self.n_restarts, "optimizer": optimizer_name(plan.optimizer)},
            draws={} if interrupted else _draws(search),
            seed=plan.seed,
            stopped=search.winner.get("stopped"),
            interrupted=interrupted,
        )
        self.history_ = history_of(search)
        self.logbook_, self.population_ = logbook_of(search), population_of(search)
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


def check_fit(model: BaseSyMSS, y: Any) -> None:
    """Raise now what `fit` would raise about these parameters and targets."""
    trial = clone(model)
    trial._goal()
    trial._encode(check_targets(y, len(y)), np.ones(len(y)))


def check_features(model: BaseSyMSS, features: Any) -> None:
    """Check names and profiles against the columns to come, before any text is parsed."""
    if isinstance(features, RoleFeatures):
        settings = {k: v for k, v in features.get_params().items() if isinstance(v, str | None)}
        goal = model._goal().for_features(settings)
        goal.limits(empty_matrix(features.get_feature_names_out()), settings)


def source_profile(parameters: dict[str, Any]) -> WeightProfile | None:
    """Find the profile whose feature settings a fit takes, unless it is given its own."""
    sources = (parameters[name] for name in ("profile", "start", "prior"))
    source = next((s for s in sources if s not in (None, *NAMED_PRIORS)), None)
    return None if source is None else WeightProfile.load(source)


def _features_of(profile: WeightProfile | None) -> RoleFeatures:
    settings: dict[str, Any] = (profile and profile.features) or {}
    return RoleFeatures(**settings)


def _draws(search: Search) -> dict[str, list[float]]:
    draws: dict[str, list[float]] = {}
    for problem, weights in search.refits():
        values = dict(zip(problem.sample.matrix.layout.names, weights.tolist(), strict=True))
        if (threshold := problem.scale(weights)[1]) is not None:
            values["threshold"] = threshold
        for name, value in values.items():
            draws.setdefault(name, []).append(value)
    return draws
