"""Tables of one profile's weights."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline

from symss_opt.scoring import WeightProfile

ProfileSource: TypeAlias = WeightProfile | BaseEstimator | str | os.PathLike[str]

#: A role whose 95% interval spans more of the whole than this says little.
_WIDEST_SHARE = 0.5


def final_estimator(model: Any) -> Any:
    """Find the fitted SyMSS estimator in a pipeline or a search, or take it as it is."""
    model = getattr(model, "best_estimator_", model)
    if isinstance(model, Pipeline):
        return final_estimator(model[-1])
    if not hasattr(model, "profile_"):
        raise ValueError(
            f"This {type(model).__name__} has no weights. Give one of the SyMSS estimators, "
            "alone or at the end of a pipeline, after calling fit."
        )
    return model


def as_profile(source: ProfileSource) -> WeightProfile:
    """Take the profile of a fitted estimator or pipeline, or load one by its path or name."""
    if isinstance(source, BaseEstimator):
        return final_estimator(source).profile_
    return WeightProfile.load(source)


def weight_table(profile: WeightProfile) -> pd.DataFrame:
    """List each term's kind, weight, 95% interval, and whether the data determined it."""
    threshold = {} if profile.threshold is None else {"threshold": profile.threshold}
    kinds = {
        "role": profile.weights,
        "penalty": profile.penalties,
        "bonus": profile.bonuses,
        "threshold": threshold,
    }
    intervals = profile.intervals
    rows = [
        (term, kind, value, *intervals.get(term, (np.nan, np.nan)))
        for kind, values in kinds.items()
        for term, value in values.items()
    ]
    table = pd.DataFrame(rows, columns=["term", "kind", "weight", "low", "high"]).set_index("term")
    return table.assign(determined=~table.index.isin(list(profile.undetermined)))


def is_wide(table: pd.DataFrame) -> pd.Series:
    """Mark the determined roles in a table of weights whose intervals are wide."""
    is_role = table["kind"].eq("role") & table.get("determined", True)
    return is_role & (table["high"] - table["low"] > _WIDEST_SHARE)


def wide_note(names: Iterable[str]) -> list[str]:
    """Word the note on wide intervals, if there are any."""
    listed = ", ".join(names)
    advice = "More items or raters would narrow it."
    return [f"A wide interval, over half of the whole: {listed}. {advice}"] if listed else []


def ordering_table(profile: WeightProfile) -> pd.DataFrame:
    """Give, for each two determined roles, the probability that the heavier one is heavier."""
    roles = [role for role in profile.weights if role not in profile.undetermined]
    roles.sort(key=lambda role: -profile.weights[role])
    pairs = combinations(roles if profile.draws else [], 2)
    rows = [(a, b, profile.probability_above(a, b)) for a, b in pairs]
    return pd.DataFrame(rows, columns=["role", "above", "probability"])


def by_reason(reasons: Mapping[str, str]) -> list[str]:
    """Name undetermined terms with their reasons, one line for each reason."""
    terms = defaultdict(list)
    for term, reason in reasons.items():
        terms[reason.rstrip(".")].append(term)
    return [f"{', '.join(names)} ({reason})" for reason, names in terms.items()]
