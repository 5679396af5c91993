"""The paper's Experiment II, fitted so that its profile can go on to score text."""

from dataclasses import replace

import pandas as pd
from sklearn.base import clone

from symss_opt._names import ROLES, feature_columns
from symss_opt.analysis.evaluation import FitResult, evaluate_fit
from symss_opt.data import Split, experiment_two_matrix, read_pairs
from symss_opt.estimators import SyMSSRegressor
from symss_opt.features import RoleFeatures
from symss_opt.scoring import WeightProfile

NAME = "Experiment II"
PAPER_PROFILE = "paper-similarity"


def fit_experiment_two(model: SyMSSRegressor | None = None, test: Split | None = None) -> FitResult:
    """Fit the role weights to the twelve ratings of the paper's Experiment II.

    The fit uses the human word similarities, so it needs no parser and no download.

    Parameters
    ----------
    model : SyMSSRegressor, optional
        It is fitted in place, and its parameters change: its ``features`` take the paper's method,
        and the terms that no pair has are ``fixed`` at the values of ``paper-similarity``.
    test : Split, optional
        Rated pairs to report on. By default the pairs are left out one at a time.

    Returns
    -------
    FitResult
        Its ``profile`` scores text with the paper's method.

    Examples
    --------
    >>> float(fit_experiment_two().metrics.loc["training", "pearson"].round(3))
    0.977
    """
    model = SyMSSRegressor(random_state=0) if model is None else model
    paper = WeightProfile.load(PAPER_PROFILE)
    borrowed = {"other": paper.weights["other"], **paper.penalties}
    features = clone(model.features or RoleFeatures())
    features.set_params(method="paper", encoder=None, judge=None, terms=None)
    model.set_params(features=features)
    if model.profile is None:
        model.set_params(fixed=borrowed | (model.fixed or {}))
    pairs, ratings = read_pairs("experiment2")
    train = Split(NAME, _matrix(paper), ratings, pairs)
    try:
        model.fit(train.X, train.y)
    finally:
        if hasattr(model, "profile_"):  # An interrupted fit leaves one too.
            flags = dict.fromkeys(borrowed, "absent from the experiment, so set and not learned")
            model.profile_ = replace(
                model.profile_,
                name=NAME,
                undetermined=model.profile_.undetermined | flags,
                # No parser and no word measure had a part in these weights.
                signature={"dataset": NAME, **model.profile_.signature, "features": None},
            )
    return evaluate_fit(model, train, test, n_jobs=model.n_jobs)


def _matrix(paper: WeightProfile) -> pd.DataFrame:
    """Lay the human word similarities out as the paper's method lays out a parsed pair."""
    human, _ = experiment_two_matrix()
    masses = {f"mass:{role}": 1.0 for role in human}
    columns = feature_columns(ROLES, paper.penalties)
    return human.add_prefix("similarity:").assign(**masses).reindex(columns=columns, fill_value=0.0)
