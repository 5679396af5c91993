"""What the classifier and the regressor share: from input to a search, and on to a profile."""

import warnings
from abc import ABC, abstractmethod
from copy import copy, deepcopy
from dataclasses import replace
from numbers import Integral
from typing import Any, ClassVar, Literal, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from symss_opt import __version__
from symss_opt._names import ATTRS_KEY
from symss_opt.data import check_pairs
from symss_opt.estimators.evidence import undetermined
from symss_opt.estimators.inputs import (
    check_parameters,
    check_sample_weight,
    check_targets,
    is_pairs,
    warn_if_names_were_lost,
)
from symss_opt.evolution import Budget, Fitness, Problem, Sample, Search, Space, one_blas_thread
from symss_opt.features import RoleFeatures
from symss_opt.scoring import FeatureMatrix, WeightProfile, raw_scores, read_matrix, to_similarity
from symss_opt.scoring.matrix import is_named
from symss_opt.scoring.profile import check_settings, weight_vector

_HISTORY = ["restart", "generation", "evaluations", "best", "mean", "step_size"]
#: The share of training pairs that may lie under the floor and so show as similarity 0.
_FLOOR_QUANTILE = 0.01


class BaseSyMSS(BaseEstimator, ABC):
    """A subclass says how targets are read and how scores become predictions."""

    _task: ClassVar[Literal["similarity", "paraphrase"]]
    _fitnesses: ClassVar[tuple[str, ...]]

    fitness: Fitness
    features: Any
    profile: Any
    fixed: dict[str, float] | None
    bounds: dict[str, tuple[float, float]] | None
    n_parents: int
    n_offspring: int
    n_generations: int
    patience: int | None
    n_restarts: int
    n_bootstrap: int
    checkpoint: Any
    n_jobs: int | None
    random_state: Any

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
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
            A pair with weight 2 counts as two such pairs.

        Returns
        -------
        self
        """
        before = dict(vars(self))
        try:
            self._fit(X, y, sample_weight)
        finally:
            # A fit that fails before it has a profile leaves the earlier fit whole.
            if getattr(self, "profile_", None) is before.get("profile_"):
                self.__dict__ = before
        return self

    def _fit(self, X: Any, y: Any, sample_weight: Any) -> None:
        self._check_parameters()
        given = None if self.profile is None else WeightProfile.load(self.profile)
        from_text = is_pairs(X)
        X = check_pairs(X) if from_text else X
        matrix = None if from_text else self._read(X, reset=True)
        n_pairs = len(X if matrix is None else matrix.mass)
        y, weight = check_targets(y, n_pairs), check_sample_weight(sample_weight, n_pairs)
        y = self._encode(y, weight)
        if matrix is None:
            X = self._transformer(given).transform(X)
            matrix = self._read(X, reset=True)
        warn_if_names_were_lost(matrix)
        with one_blas_thread():
            sample = self._orient(Sample.of(matrix, y, weight))
            # A user's fitness may rely on the order of the pairs.
            sample = sample if callable(self.fitness) else sample.merged()
            fixed = self._fixed_values(given, X, matrix)
            budget = Budget(self.n_parents, self.n_offspring, self.n_generations, self.patience)
            space = Space.of(sample, fixed, self.bounds)
            seed = self._seed(sample)
            problem = Problem(sample, space, self.fitness, self._guard(), budget, seed)
            search = Search(
                problem, self.n_restarts, self.n_bootstrap, self.n_jobs, self.checkpoint
            )
            origin = self._origin(X, problem, list(fixed))
            try:
                search.run()
                self._conclude(search, problem, origin, given, interrupted=False)
            except KeyboardInterrupt:
                self._conclude(search, problem, origin, given, interrupted=True)
                raise

    def set_params(self, **params: Any) -> Self:
        """Set parameters. ``features__measure`` and the like work while ``features`` is None."""
        nested = any(name.startswith("features__") for name in params)
        if nested and params.get("features", self.features) is None:
            source = params.get("profile", self.profile)
            params["features"] = _features_of(
                None if source is None else WeightProfile.load(source)
            )
        return super().set_params(**params)

    @abstractmethod
    def _encode(self, y: np.ndarray, weight: np.ndarray) -> np.ndarray:
        """Check the targets and turn them into numbers."""

    @abstractmethod
    def _orient(self, sample: Sample) -> Sample:
        """See that the targets rise with similarity."""

    def _guard(self) -> float:
        return 0.0

    def _threshold(self, sample: Sample, scores: np.ndarray) -> float | None:
        return None

    @abstractmethod
    def _calibrate(
        self, sample: Sample, similarity: np.ndarray, threshold: float | None
    ) -> dict[str, float]:
        """Fit the line from similarity to predictions."""

    def _check_parameters(self) -> None:
        check_parameters(self.get_params(deep=False), self._fitnesses)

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
        values = validate_data(self, X, reset=reset, dtype=float, ensure_all_finite="allow-nan")
        return read_matrix(values, getattr(self, "feature_names_in_", None))

    def _has_named_features(self) -> bool:
        return is_named(getattr(self, "feature_names_in_", None))

    def _transformer(self, profile: WeightProfile | None) -> Any:
        features = _features_of(profile) if self.features is None else copy(self.features)
        if getattr(features, "n_jobs", 1) is None:
            features.n_jobs = self.n_jobs
        return features

    def _fixed_values(
        self, given: WeightProfile | None, X: Any, matrix: FeatureMatrix
    ) -> dict[str, float]:
        fixed = {} if self.fixed is None else dict(self.fixed)
        if given is None:
            return fixed
        # Other settings than the profile's are allowed: its weights may be tried with any measure.
        values = weight_vector(given, matrix).tolist()
        return dict(zip(matrix.layout.names, values, strict=True)) | fixed

    def _seed(self, sample: Sample) -> int:
        if isinstance(self.random_state, Integral):
            return int(self.random_state)
        if self.random_state is not None:
            return int.from_bytes(self.random_state.bytes(4))
        if self.checkpoint is not None:
            # A fresh seed would never find the checkpoint again.
            return int(sample.digest()[:8], 16)
        return int(np.random.default_rng().integers(2**32))

    def _origin(self, X: Any, problem: Problem, fixed: list[str]) -> dict[str, Any]:
        """Gather the profile's fields that say what was fitted, and how."""
        record = deepcopy(getattr(X, "attrs", {}).get(ATTRS_KEY, {}))
        fitness = self.fitness
        name = getattr(fitness, "__qualname__", type(fitness).__qualname__)
        counts = problem.budget._asdict() | {"n_restarts": self.n_restarts}
        settings: dict[str, Any] = {k: None if v is None else int(v) for k, v in counts.items()}
        settings["regularization"] = problem.regularization
        settings["bounds"] = {
            k: [str(e) if e == np.inf else float(e) for e in v]
            for k, v in (self.bounds or {}).items()
        }
        signature = {
            "data": problem.sample.digest(),
            "n_pairs": int(problem.sample.copies.sum()),
            "fitness": fitness if isinstance(fitness, str) else f"custom:{name}",
            "seed": problem.seed,
            "package": __version__,
            "features": record.get("settings"),
            "versions": record.get("versions", {}),
            "settings": settings,
            "fixed": fixed,
        }
        return {"task": self._task, "features": record.get("settings"), "signature": signature}

    def _conclude(
        self,
        search: Search,
        problem: Problem,
        origin: dict[str, Any],
        given: WeightProfile | None,
        *,
        interrupted: bool,
    ) -> None:
        """Set the fitted attributes from what the search has reached."""
        sample, layout = problem.sample, problem.sample.matrix.layout
        values = dict(zip(layout.names, search.best.tolist(), strict=True))
        raw = raw_scores(sample.matrix, search.best)
        cut = self._threshold(sample, raw)
        floor = self._floor(sample, raw, cut, given)
        threshold = None if cut is None else float(to_similarity(cut, floor))
        signature = origin["signature"] | {"stopped": search.stopped, "interrupted": interrupted}
        profile = WeightProfile(
            **origin | {"signature": signature},
            weights={name: values[name] for name in layout.roles},
            penalties={name: values[name] for name in layout.penalties},
            bonuses={name: values[name] for name in layout.bonuses},
            floor=floor,
            threshold=threshold,
            calibration=self._calibrate(sample, to_similarity(raw, floor), threshold),
            draws={} if interrupted else self._draws(search, given),
        )
        flags = undetermined(sample, problem.space, signature["fixed"], profile.intervals)
        self.history_ = pd.DataFrame(search.history, columns=_HISTORY)
        self.n_evaluations_ = int(self.history_.groupby("restart")["evaluations"].max().sum())
        self.weights_ = pd.Series(profile.weights, name="weight")
        self.profile_ = replace(profile, undetermined=flags)

    def _floor(
        self, sample: Sample, raw: np.ndarray, cut: float | None, given: WeightProfile | None
    ) -> float:
        if self.fitness == "grid_accuracy":
            return 0.0
        low = np.quantile(raw, _FLOOR_QUANTILE, weights=sample.weight, method="inverted_cdf")
        floor = min(float(low), 0.0) if given is None else given.floor
        # Under the floor every pair shows as 0, so the threshold has to lie above it.
        return floor if cut is None or floor < cut else cut - 0.01 * (1 - cut)

    def _draws(self, search: Search, given: WeightProfile | None) -> dict[str, list[float]]:
        draws: dict[str, list[float]] = {}
        for sample, vector in search.refits():
            values = dict(zip(sample.matrix.layout.names, vector.tolist(), strict=True))
            raw = raw_scores(sample.matrix, vector)
            if (cut := self._threshold(sample, raw)) is not None:
                floor = self._floor(sample, raw, cut, given)
                values["threshold"] = float(to_similarity(cut, floor))
            for name, value in values.items():
                draws.setdefault(name, []).append(value)
        return draws

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "profile_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def check_fit(model: BaseSyMSS, y: Any) -> None:
    """Raise now what `fit` would raise about these parameters and targets, before any parsing."""
    trial = clone(model)
    trial._check_parameters()
    trial._encode(check_targets(y, len(y)), np.ones(len(y)))


def _features_of(profile: WeightProfile | None) -> RoleFeatures:
    settings: dict[str, Any] = (profile and profile.features) or {}
    return RoleFeatures(**settings)
