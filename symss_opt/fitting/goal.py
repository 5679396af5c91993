"""A user's settings that say which weights are best, checked."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_scalar

from symss_opt._errors import warn
from symss_opt._names import TaskKind, language_of, spelled_out
from symss_opt.fitting.fitness.registry import Fitness, find_fitness
from symss_opt.fitting.space import Space
from symss_opt.scoring import FeatureMatrix, WeightProfile
from symss_opt.scoring.choice import GENERAL, profile_for
from symss_opt.scoring.profile import weight_vector

NAMED_PRIORS = ("auto", "logistic")

_PROFILES = {"prior": "prior", "start": "start", "given": "profile"}


@dataclass(frozen=True, kw_only=True)
class Goal:
    """The settings that say which weights are best, which can be checked without any data."""

    #: None for one task among several.
    kind: TaskKind | None
    fitness: Fitness
    regularization: float = 0.0
    prior: WeightProfile | str | None = None
    start: WeightProfile | None = None
    #: A profile whose weights are all kept, but for those in ``fixed``.
    given: WeightProfile | None = None
    #: The ranges that ``fixed`` and ``bounds`` give, by name.
    ranges: dict[str, tuple[float, float]] = field(default_factory=dict)
    max_terms: int | None = None
    min_precision: float | None = None
    #: Those of the three profiles that were named "general", of which each language has one.
    general: tuple[str, ...] = ()

    @classmethod
    def of(cls, kind: TaskKind, settings: Mapping[str, Any]) -> "Goal":
        """Read the arguments of an `Objective` or an estimator, and load the profiles they name."""
        regularization, min_precision = settings["regularization"], settings.get("min_precision")
        if not (isinstance(regularization, Real) and 0 <= float(regularization) < math.inf):
            raise ValueError(f"regularization must be 0 or more, not {regularization!r}.")
        given, start = (
            None if settings.get(name) is None else WeightProfile.load(settings[name])
            for name in ("profile", "start")
        )
        fitness = find_fitness(settings["fitness"], kind, min_precision)
        prior = _choose_prior(settings["prior"], fitness, kind, float(regularization))
        if given and settings["bounds"]:
            raise ValueError(
                "profile= fixes every weight, so bounds= has nothing to limit; drop one."
            )
        if given and (start or isinstance(prior, WeightProfile)):
            raise ValueError(
                f"profile= fixes every weight, so {'start' if start else 'prior'}= has nothing to "
                "move; drop one."
            )
        return cls(
            kind=kind,
            fitness=fitness,
            regularization=float(regularization),
            prior=prior,
            start=start,
            given=given,
            ranges=read_ranges(settings["fixed"], settings["bounds"]),
            max_terms=check_max_terms(settings["max_terms"]),
            min_precision=min_precision,
            general=tuple(key for key, name in _PROFILES.items() if settings.get(name) == GENERAL),
        )

    def for_features(self, settings: Mapping[str, Any]) -> "Goal":
        """Let "general" mean the general profile of these features' language."""
        general: Any = profile_for(None, language_of(settings)) if self.general else None
        return replace(self, **dict.fromkeys(self.general, general))

    def space(self, matrix: FeatureMatrix, settings: Mapping[str, Any]) -> Space:
        """Check every name and profile against a matrix, with or without rows, and its settings."""
        for name in ("prior", "start"):
            if isinstance(profile := getattr(self, name), WeightProfile):
                _check_features(name, profile, matrix, settings)
        ranges = self.ranges
        if self.given:
            # Other settings than the profile's are allowed: it may be tried with any measure.
            kept = zip(matrix.layout.names, weight_vector(self.given, matrix).tolist(), strict=True)
            ranges = {name: (value, value) for name, value in kept} | ranges
        return Space.within(matrix.layout, ranges, self.max_terms)


def check_max_terms(max_terms: Any) -> int | None:
    """Return a number of terms, or None for no limit."""
    if max_terms is None:
        return None
    return int(check_scalar(max_terms, "max_terms", Integral, min_val=0))


def read_ranges(fixed: Any, bounds: Any) -> dict[str, tuple[float, float]]:
    """Check both settings, and give each weight that they name its range."""
    if not isinstance(fixed, Mapping | pd.Series | None):
        raise TypeError(f"fixed must be None or a dict such as {{'verb': 0.3}}, not {fixed!r}.")
    if not isinstance(bounds, Mapping | None):
        raise TypeError(
            f"bounds must be None or a dict such as {{'verb': (0.2, 0.5)}}, not {bounds!r}."
        )
    fixed, bounds = dict({} if fixed is None else fixed), dict(bounds or {})
    for name, value in fixed.items():
        if name in bounds:
            raise ValueError(f"{name!r} is both fixed and given bounds; choose one.")
        if not _is_range((value, value)):
            raise ValueError(f"fixed[{name!r}] must be a number, 0 or more, but is {value!r}.")
    for name, ends in bounds.items():
        if not _is_range(ends):
            raise ValueError(
                f"bounds[{name!r}] must be (low, high) with 0 <= low <= high, but is {ends!r}."
            )
    return bounds | {name: (value, value) for name, value in fixed.items()}


def _is_range(ends: Any) -> bool:
    if np.shape(ends) != (2,) or not all(isinstance(end, Real) for end in ends):
        return False
    return 0 <= ends[0] <= ends[1] and ends[0] < math.inf


def _choose_prior(
    prior: Any, fitness: Fitness, kind: str, regularization: float
) -> WeightProfile | str | None:
    """Resolve the setting to a profile, ``"logistic"`` or None."""
    if not isinstance(prior, str | os.PathLike | WeightProfile | None):
        raise TypeError(
            "prior must be a profile (a fitted model's is its profile_), 'logistic', 'auto' or "
            f"None, not {type(prior).__name__}."
        )
    if prior == "auto":
        return "logistic" if fitness.is_smoothed and regularization else None
    if prior == "logistic" and kind != "paraphrase":
        raise ValueError("prior='logistic' needs two labels. For ratings, give a profile or None.")
    if prior in (None, "logistic"):
        return prior
    try:
        return WeightProfile.load(prior)
    except FileNotFoundError as error:
        raise FileNotFoundError(f"{error} A prior may also be 'logistic' or 'auto'.") from error


def _check_features(
    name: str, profile: WeightProfile, matrix: FeatureMatrix, settings: Mapping[str, Any]
) -> None:
    fault = f"{name}= comes from other features"
    try:
        weight_vector(profile, matrix)
    except ValueError as error:
        raise ValueError(f"{fault}. {error}") from error
    for key, theirs in spelled_out(profile.features).items():
        if (ours := spelled_out(settings).get(key, theirs)) != theirs:
            difference = f"{fault}: its {key} is {theirs!r}, and this fit's is {ours!r}."
            if name == "start":
                raise ValueError(f"{difference} Start from a profile with the same settings.")
            # The only prior at hand may still be better than none.
            warn(f"{difference} Its weights may not suit them.")
