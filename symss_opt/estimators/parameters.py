"""Checks of the parameters that say how an estimator's runs are made."""

import os
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.utils import check_scalar

from symss_opt._errors import takes
from symss_opt.evolution.runs import check_optimizer
from symss_opt.evolution.seeds import check_random_state
from symss_opt.evolution.strategy import check_size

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
