"""Each optimiser's optimum on the training pairs, and its results on pairs that it has not seen.

The pairs are those of the training sets; of a corpus that has none, all of them.
"""

from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, precision_score, recall_score
from sklearn.model_selection import KFold, ShuffleSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from experiments.optimiser.peers import SEARCHES, no_search
from experiments.splits import aligned
from symss_opt import SyMSSClassifier, SyMSSRegressor

_FOLDS = KFold(5, shuffle=True, random_state=0)
_NO_SEARCH = "the regression that they start from"


def optima() -> pd.DataFrame:
    """Give the median best fitness over five seeds."""
    problems = {
        "STS-B, Pearson": ("stsb", SyMSSRegressor()),
        "MRPC, the default objective": ("mrpc", SyMSSClassifier()),
        "MRPC, plain accuracy": ("mrpc", SyMSSClassifier(regularization=0)),
    }
    table: dict[str, dict[str, str]] = {}
    for row, (corpus, model) in problems.items():
        for column, optimizer in SEARCHES.items():
            model.set_params(optimizer=optimizer, patience=None, n_restarts=5, n_jobs=-1)
            history = model.set_params(random_state=0).fit(*aligned(corpus)).history_
            best = history.groupby("restart")["best"].max()
            table.setdefault(row, {})[column] = f"{best.median():.5f}"
    return pd.DataFrame(table).T


def held_out() -> pd.DataFrame:
    """Cross-validate each optimiser on accuracy, on recall at a precision, and on four terms."""
    problems = {
        "MRPC accuracy": ("mrpc", SyMSSClassifier()),
        "MRPC accuracy, `prior=None`": ("mrpc", SyMSSClassifier(prior=None)),
        "MRPC accuracy, `regularization=0`": ("mrpc", SyMSSClassifier(regularization=0)),
        "PAWS accuracy": ("paws", SyMSSClassifier()),
        "Quora accuracy": ("quora", SyMSSClassifier()),
        "MRPC recall (precision), 0.95 asked": ("mrpc", SyMSSClassifier(min_precision=0.95)),
        "PAWS recall (precision), 0.9 asked": ("paws", SyMSSClassifier(min_precision=0.9)),
        "MRPC accuracy, four terms": ("mrpc", SyMSSClassifier(max_terms=4)),
        "STS-B Pearson, four terms": ("stsb", SyMSSRegressor(max_terms=4)),
        "STS-B Pearson, all terms": ("stsb", SyMSSRegressor()),
    }
    table = {}
    for row, (corpus, model) in problems.items():
        optimizers = dict(SEARCHES)
        if model.prior and model.regularization:
            optimizers[_NO_SEARCH] = no_search
        models = {
            name: clone(model).set_params(optimizer=optimizer, random_state=0)
            for name, optimizer in optimizers.items()
        }
        if row.endswith(" accuracy"):
            models["logistic regression, any signs"] = make_pipeline(
                FunctionTransformer(_pooled_roles), StandardScaler(), LogisticRegression()
            )
        table[row] = {name: _validated(each, corpus) for name, each in models.items()}
    return pd.DataFrame(table).T.fillna("")


def precision_kept() -> pd.DataFrame:
    """Fit on 1,500 pairs twenty times, and measure the precision on all the others."""
    table = {}
    for corpus, wanted in (("mrpc", 0.95), ("paws", 0.9)):
        X, y = aligned(corpus)
        splits = ShuffleSplit(20, train_size=1500, random_state=0).split(X)
        found = Parallel(-1)(delayed(_precision_and_recall)(X, y, wanted, *each) for each in splits)
        precision, recall = np.transpose(found)
        table[f"{corpus}, {wanted} asked"] = {
            "refused": str(np.isnan(precision).sum()),
            "kept": str((precision >= wanted).sum()),
            "mean precision": f"{np.nanmean(precision):.3f}",
            "lowest": f"{np.nanmin(precision):.3f}",
            "mean recall": f"{np.nanmean(recall):.3f}",
        }
    return pd.DataFrame(table).T


def _precision_and_recall(
    X: pd.DataFrame, y: np.ndarray, wanted: float, train: np.ndarray, test: np.ndarray
) -> tuple[float, float]:
    try:
        model = SyMSSClassifier(min_precision=wanted, random_state=0).fit(X.iloc[train], y[train])
    except ValueError:
        return np.nan, np.nan
    said = model.predict(X.iloc[test])
    return precision_score(y[test], said), recall_score(y[test], said)


def _validated(model: Any, corpus: str) -> str:
    X, y = aligned(corpus)
    said = cross_val_predict(model, X, y, cv=_FOLDS, n_jobs=-1)
    if isinstance(model, SyMSSRegressor):
        return f"{np.corrcoef(y, said)[0, 1]:.4f}"
    if getattr(model, "min_precision", None):
        return f"{100 * recall_score(y, said):.1f} ({100 * precision_score(y, said):.1f})"
    return f"{100 * accuracy_score(y, said):.1f}"


def _pooled_roles(X: pd.DataFrame) -> np.ndarray:
    """Give a linear model the score with equal roles, and the penalties."""
    similarity, mass = (X.filter(like=kind).sum(axis=1) for kind in ("similarity:", "mass:"))
    return np.column_stack([similarity / mass.clip(lower=1e-12), X.filter(like="penalty:")])
