"""The paper's Experiment II, fitted so that its profile can go on to score text."""

from dataclasses import replace
from typing import Any

import pandas as pd

from symss_opt._names import ROLES, feature_columns
from symss_opt.data import experiment_two_matrix
from symss_opt.features import RoleFeatures
from symss_opt.scoring import WeightProfile

NAME = "Experiment II"
PAPER_PROFILE = "paper-similarity"


def matrix() -> pd.DataFrame:
    """Lay the human word similarities out as the paper's method lays out a parsed pair."""
    human, _ = experiment_two_matrix()
    masses = {f"mass:{role}": 1.0 for role in human}
    columns = feature_columns(ROLES, WeightProfile.load(PAPER_PROFILE).penalties)
    return human.add_prefix("similarity:").assign(**masses).reindex(columns=columns, fill_value=0.0)


def prepare(model: Any, transformer: RoleFeatures) -> None:
    """Choose the paper's method, and hold the terms that no pair has at the paper's values."""
    transformer.set_params(method="paper", encoder=None, terms=None)
    if model.profile is None:
        model.set_params(fixed=_borrowed() | (model.fixed or {}))


def completed(profile: WeightProfile, transformer: RoleFeatures) -> WeightProfile:
    """Add the settings for scoring text, and mark the terms that were not learned."""
    paper = WeightProfile.load(PAPER_PROFILE)
    features = {name: getattr(transformer, name) for name in paper.features or ()}
    flags = dict.fromkeys(_borrowed(), "absent from the experiment, so set and not learned")
    return replace(profile, features=features, undetermined=profile.undetermined | flags)


def _borrowed() -> dict[str, float]:
    paper = WeightProfile.load(PAPER_PROFILE)
    return {"other": paper.weights["other"], **paper.penalties}
