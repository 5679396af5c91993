"""Checks of an estimator's input, and of the parameters that say how to search."""

import math
import os
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.utils import check_scalar

from symss_opt._errors import takes, unknown_name
from symss_opt.data import is_text
from symss_opt.evolution.optimizers import check_optimizer
from symss_opt.evolution.signature import check_random_state
from symss_opt.evolution.strategy import check_size
from symss_opt.scoring.columns import check_names_were_not_lost, is_named

_LEAST = {"n_parents": 1, "n_offspring": 1, "n_restarts": 1, "n_bootstrap": 0}
_OPTIONAL: dict[str, tuple[Any, str]] = {
    "checkpoint": (str | os.PathLike, "a folder"),
    "n_jobs": (Integral, "a number of workers"),
}


def check_parameters(values: dict[str, Any]) -> None:
    """Refuse a parameter that no data could make right."""
    for name, least in _LEAST.items():
        check_size(values[name], name, least)
    check_scalar(values["n_generations"], "n_generations", Integral, min_val=1)
    if values["patience"] is not None:
        check_scalar(values["patience"], "patience", Integral, min_val=1)
    for name, (kind, example) in _OPTIONAL.items():
        if values[name] is not None and not isinstance(values[name], kind):
            raise TypeError(f"{name} must be None or {example}, not {values[name]!r}.")
    if (callback := values["callback"]) is not None and not takes(callback, 1):
        raise TypeError(f"callback must be None or a function of one argument, not {callback!r}.")
    features = values["features"]
    if isinstance(features, type) or not (features is None or hasattr(features, "transform")):
        raise TypeError(f"features must be None or a RoleFeatures(...), not {features!r}.")
    check_scalar(values.get("standardize", False), "standardize", (bool, np.bool_))
    if values["n_jobs"] == 0:
        raise ValueError("n_jobs must be None, -1 or a number of workers, not 0.")
    if values.get("class_weight") is not None and values["min_precision"] is not None:
        raise ValueError(
            "class_weight= cannot go with min_precision=, since a weighted precision would not "
            "hold on new pairs; drop one."
        )
    check_random_state(values["random_state"])
    check_optimizer(values["optimizer"], values["n_parents"])
    if values["optimizer"] is not None and values["checkpoint"] is not None:
        raise ValueError(
            "checkpoint= cannot go with optimizer=, since only our own strategy's state can be "
            "saved and recognised again; drop one."
        )


def is_pairs(X: Any) -> bool:
    """Tell whether the input is meant as pairs of texts, as an empty list is."""
    if is_named(getattr(X, "columns", None)):
        return False
    # Beside a column of words or of categories, our matrix arrives as objects or as sparse.
    if issparse(X) and X.ndim == 2:
        check_names_were_not_lost(X.tocsr()[:1000, :1000].toarray(), None)
    elif isinstance(X, np.ndarray) and X.dtype == object and X.ndim == 2 and X.shape[1] > 2:
        cells = pd.to_numeric(X[:1000].astype(str).ravel(), errors="coerce")
        check_names_were_not_lost(cells.reshape(-1, X.shape[1]), None)
    return is_text(X) or (isinstance(X, list | tuple) and not X)


def class_weights(
    given: Any, classes: np.ndarray, codes: np.ndarray, weight: np.ndarray
) -> np.ndarray:
    """Return the weight of each of the two classes."""
    if isinstance(given, str) and given == "balanced":
        return weight.sum() / (2 * np.bincount(codes, weight))
    if not isinstance(given, Mapping | None):
        raise ValueError(f"class_weight must be None, 'balanced' or a dict, not {given!r}.")
    labels, weights = classes.tolist(), np.ones(2)
    # A config can write a label only as text.
    positions = {key: i for i, label in enumerate(labels) for key in (label, str(label))}
    for label, value in (given or {}).items():
        if label not in positions:
            raise unknown_name("label in class_weight", label, map(str, labels))
        if not (isinstance(value, Real) and 0 < float(value) < math.inf):
            raise ValueError(f"The class_weight of {label!r} must be above 0, not {value!r}.")
        weights[positions[label]] = value
    return weights
