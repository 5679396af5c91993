"""The paper's two experiments, fitted so that their profiles can go on to score text."""

from dataclasses import replace
from typing import Any

import pandas as pd
from sklearn.base import clone

from symss_opt._names import ROLES, feature_columns
from symss_opt.analysis.evaluation import FitResult, evaluate_fit
from symss_opt.data import Split, experiment_one, experiment_two_matrix, read_pairs
from symss_opt.estimators import SyMSSRanker, SyMSSRegressor
from symss_opt.features import RoleFeatures
from symss_opt.scoring import WeightProfile

PAPER_PROFILE = "paper-similarity"
#: Set by hand. Any two values under 1 give the same order of the weights.
_WORD_SIMILARITY = {"synonym": 0.75, "antonym": 0.0}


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
    (pairs, ratings), human = read_pairs("experiment2"), experiment_two_matrix()[0]
    return _fit(model, Split("Experiment II", human, ratings, pairs), test)


def fit_experiment_one(
    model: SyMSSRanker | None = None, test: Split | None = None, *, test_groups: Any = None
) -> FitResult:
    """Fit the role weights to the two sets of four ranked sentences of the paper's Experiment I.

    The paper does not say how alike the replaced words are, so within a set they are taken to be
    equally so. The ranks then give the order of the weights, and nothing more.

    Parameters
    ----------
    model : SyMSSRanker, optional
        It is fitted in place, as by `fit_experiment_two`.
    test, test_groups : optional
        As for `evaluate_fit`. By default each set is left out in turn.

    Returns
    -------
    FitResult

    Examples
    --------
    >>> fit_experiment_one().weights["weight"].iloc[:4].sort_values(ascending=False).index.tolist()
    ['verb', 'object', 'subject', 'adverbial']
    """
    model, table = SyMSSRanker(random_state=0) if model is None else model, experiment_one()
    replaced = table["relation"].map(_WORD_SIMILARITY)
    human = pd.DataFrame({role: replaced.where(table["role"] == role, 1.0) for role in ROLES[:4]})
    pairs = list(zip(table["sentence1"], table["sentence2"], strict=True))
    train = Split("Experiment I", human, table["rating"].to_numpy(), pairs)
    result = _fit(model, train, test, test_groups, groups=table["relation"])
    order = sorted(human, key=lambda role: -result.profile.weights[role])
    result.notes.append(
        f"Eight sentences give only an order, from the heaviest role: {', '.join(order)}. Any "
        "weights in that order rank them equally well. The order assumes that the four "
        "replacements in a set are equally large, and the paper finds no significant difference "
        "between subject and object."
    )
    return result


def _fit(
    model: Any, train: Split, test: Split | None, test_groups: Any = None, **ids: Any
) -> FitResult:
    paper = WeightProfile.load(PAPER_PROFILE)
    borrowed = {"other": paper.weights["other"], **paper.penalties}
    features = clone(model.features or RoleFeatures())
    features.set_params(method="paper", encoder=None, judge=None, terms=None)
    model.set_params(features=features)
    if model.profile is None:
        model.set_params(fixed=borrowed | (model.fixed or {}))
    train = train._replace(X=_matrix(train.X, paper))
    try:
        model.fit(train.X, train.y, **ids)
    finally:
        if hasattr(model, "profile_"):  # An interrupted fit leaves one too.
            flags = dict.fromkeys(borrowed, "absent from the experiment, so set and not learned")
            model.profile_ = replace(
                model.profile_,
                name=train.name,
                undetermined=model.profile_.undetermined | flags,
                # No parser and no word measure had a part in these weights.
                signature={"dataset": train.name, **model.profile_.signature, "features": None},
            )
    return evaluate_fit(model, train, test, test_groups=test_groups, n_jobs=model.n_jobs, **ids)


def _matrix(human: pd.DataFrame, paper: WeightProfile) -> pd.DataFrame:
    """Lay word similarities out as the paper's method lays out a parsed pair."""
    masses = {f"mass:{role}": 1.0 for role in human}
    columns = feature_columns(ROLES, paper.penalties)
    return human.add_prefix("similarity:").assign(**masses).reindex(columns=columns, fill_value=0.0)
