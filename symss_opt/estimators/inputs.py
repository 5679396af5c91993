"""Checks of an estimator's input, and of the parameters that say how to search."""

import os
from numbers import Integral
from typing import Any

from sklearn.utils import check_scalar

from symss_opt._errors import warn
from symss_opt._names import ROLES
from symss_opt.data import is_text
from symss_opt.evolution.optimizers import check_optimizer, takes
from symss_opt.evolution.signature import check_random_state
from symss_opt.evolution.strategy import check_size
from symss_opt.scoring import FeatureMatrix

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
    if values["n_jobs"] == 0:
        raise ValueError("n_jobs must be None, -1 or a number of workers, not 0.")
    check_random_state(values["random_state"])
    check_optimizer(values["optimizer"], values["n_parents"])
    if values["optimizer"] is not None and values["checkpoint"] is not None:
        raise ValueError(
            "checkpoint= cannot go with optimizer=, since only our own strategy's state can be "
            "saved and recognised again; drop one."
        )


def is_pairs(X: Any) -> bool:
    """Tell whether the input is meant as pairs of texts, as an empty list is."""
    return is_text(X) or (isinstance(X, list | tuple) and not X)


def warn_if_names_were_lost(matrix: FeatureMatrix) -> None:
    """Recognise the output of `RoleFeatures` as a bare array: its masses bound its similarities."""
    n, values = len(ROLES), matrix.similarity
    if matrix.is_own and values.shape[1] > 2 * n:
        similarity, mass = values[:, :n], values[:, n : 2 * n]
        if mass.max() > 1 and (similarity <= mass + 1e-6).all():
            warn(
                "This looks like the output of RoleFeatures without its column names, so masses "
                "and penalties are being read as similarities. Keep it a DataFrame."
            )
