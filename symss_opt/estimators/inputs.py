"""Checks of an estimator's parameters, pairs, targets and sample weights."""

import os
import warnings
from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_scalar, column_or_1d

from symss_opt._errors import unknown_name
from symss_opt._names import ROLES
from symss_opt.data import is_text
from symss_opt.scoring import FeatureMatrix

_LEAST = {"n_parents": 1, "n_offspring": 1, "n_generations": 1, "n_restarts": 1, "n_bootstrap": 0}
_OPTIONAL: dict[str, tuple[Any, str]] = {
    "fixed": (Mapping | pd.Series, "a dict such as {'verb': 0.3}"),
    "bounds": (Mapping, "a dict such as {'verb': (0.2, 0.5)}"),
    "checkpoint": (str | os.PathLike, "a folder"),
    "n_jobs": (Integral, "a number of workers"),
    "random_state": (Integral | np.random.RandomState | np.random.Generator, "an integer"),
}


def check_parameters(values: dict[str, Any], fitnesses: tuple[str, ...]) -> None:
    """Refuse a parameter that no data could make right."""
    if not callable(values["fitness"]) and values["fitness"] not in fitnesses:
        raise unknown_name("fitness", values["fitness"], fitnesses)
    for name, least in _LEAST.items():
        check_scalar(values[name], name, Integral, min_val=least)
    if values["patience"] is not None:
        check_scalar(values["patience"], "patience", Integral, min_val=1)
    for name, (kind, example) in _OPTIONAL.items():
        if values[name] is not None and not isinstance(values[name], kind):
            raise TypeError(f"{name} must be None or {example}, not {values[name]!r}.")
    features = values["features"]
    if isinstance(features, type) or not (features is None or hasattr(features, "transform")):
        raise TypeError(f"features must be None or a RoleFeatures(...), not {features!r}.")
    if values["n_jobs"] == 0:
        raise ValueError("n_jobs must be None, -1 or a number of workers, not 0.")
    if isinstance(values["random_state"], Integral):
        check_scalar(values["random_state"], "random_state", Integral, min_val=0)
    if values["profile"] is not None and values["bounds"]:
        raise ValueError("profile= fixes every weight, so bounds= has nothing to limit; drop one.")


def is_pairs(X: Any) -> bool:
    """Tell whether the input is meant as pairs of texts, as an empty list is."""
    return is_text(X) or (isinstance(X, list | tuple) and not X)


def warn_if_names_were_lost(matrix: FeatureMatrix) -> None:
    """Recognise the output of `RoleFeatures` as a bare array: its masses bound its similarities."""
    n, values = len(ROLES), matrix.similarity
    if matrix.is_own and values.shape[1] > 2 * n:
        similarity, mass = values[:, :n], values[:, n : 2 * n]
        if mass.max() > 1 and (similarity <= mass + 1e-6).all():
            warnings.warn(
                "This looks like the output of RoleFeatures without its column names, so masses "
                "and penalties are being read as similarities. Keep it a DataFrame.",
                stacklevel=4,
            )


def check_targets(y: Any, n_pairs: int) -> np.ndarray:
    """Return one target for each pair."""
    if y is None:
        raise ValueError(
            "Fitting requires y to be passed, but the target y is None; give each pair a target."
        )
    y = column_or_1d(y, warn=True)
    if len(y) != n_pairs:
        raise ValueError(f"There are {n_pairs} pairs but {len(y)} targets; give one for each pair.")
    if n_pairs < 2:
        raise ValueError(f"Too few pairs to fit (n_samples={n_pairs}); give at least 2.")
    missing = pd.isna(y) | (np.isinf(y) if y.dtype.kind == "f" else False)
    if missing.any():
        raise ValueError(
            f"y contains NaN or infinity for {missing.sum()} of the pairs, first at index "
            f"{missing.argmax()}; drop those pairs or give them targets."
        )
    return y


def check_sample_weight(sample_weight: Any, n_pairs: int) -> np.ndarray:
    """Return one weight for each pair."""
    weight = np.asarray(1 if sample_weight is None else sample_weight, dtype=float)
    weight = np.full(n_pairs, weight) if weight.ndim == 0 else weight
    if weight.shape != (n_pairs,):
        raise ValueError(
            f"There are {n_pairs} pairs but sample_weight has shape {weight.shape}; "
            "give one number for each pair."
        )
    if not (np.isfinite(weight) & (weight >= 0)).all():
        raise ValueError("Every sample_weight must be a finite number, 0 or more.")
    if not weight.any():
        raise ValueError("Every sample_weight is zero; give some pairs a weight above zero.")
    return weight
