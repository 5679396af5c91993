"""A model's own scores, to be fitted as if they were ratings."""

from typing import Any

import numpy as np

from symss_opt._names import DEFAULT_LANGUAGE
from symss_opt.features import RoleFeatures

FORMS = "minilm, nli, encoder:NAME or judge:NAME"

_KINDS = {"minilm": "encoder", "nli": "judge", "cross-encoder": "judge"}


def model_setting(model: str) -> dict[str, str]:
    """Return the feature setting that a model's name stands for, or none if it is no such name."""
    prefix, _, rest = model.partition(":")
    if prefix in _KINDS.values() and rest:
        return {prefix: rest}
    kind = _KINDS.get(model.partition("/")[0])
    return {kind: model} if kind else {}


def model_scores(
    pairs: Any, model: str, *, language: str = DEFAULT_LANGUAGE, n_jobs: int | None = None
) -> np.ndarray:
    """Score pairs by one model alone, to ask whether it weighs the roles as people do.

    Fit a `SyMSSRegressor` to the scores and another to the ratings, both with ``n_bootstrap``,
    and give the two to `compare_profiles`. Only the order of the scores then counts.

    Parameters
    ----------
    pairs : pairs of texts
    model : str
        ``"minilm"``, ``"nli"``, or ``"encoder:"`` or ``"judge:"`` with a model's name or folder.
    language, n_jobs
        As for `RoleFeatures`.

    Returns
    -------
    ndarray of shape (n_pairs,)
        One less the mean of the model's penalties. An encoder's are in the order of its cosine.
    """
    if not (setting := model_setting(model)):
        raise ValueError(f"Unknown model {model!r}. Give {FORMS}.")
    arguments: dict[str, Any] = {"language": language, "n_jobs": n_jobs, **setting}
    X = RoleFeatures(**arguments).transform(pairs)
    return 1 - X.filter(like=f"penalty:{next(iter(setting))}_").mean(axis=1).to_numpy()
