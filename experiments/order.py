"""The ranker on held-out triples, and whether models weigh the roles as STS3k's raters do."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from experiments.splits import data_file, split_triples
from symss_opt import RoleFeatures, SyMSSRanker, SyMSSRegressor, compare_profiles, read_ratings
from symss_opt.analysis import model_scores
from symss_opt.analysis.display import p_text, with_interval


def triples() -> pd.DataFrame:
    """Fit the training half of SugarCrepe++, and give the share of the other half in order."""
    train, test = (RoleFeatures(n_jobs=-1).transform(t.pairs) for t in split_triples("sugarcrepe"))
    y, groups = np.repeat([1, 0], len(train) // 2), np.tile(np.arange(len(train) // 2), 2)
    scores = {
        "SyMSSRanker": SyMSSRanker(random_state=0).fit(train, y, groups=groups).predict(test),
        "Pearson fit": SyMSSRegressor(random_state=0).fit(train, y).profile_.score(test),
        "Pairwise logit, on the score with equal roles": _logit(train, by_role=False)(test),
        "Pairwise logit, on each role's part of it": _logit(train, by_role=True)(test),
    }
    shares = {name: np.mean(np.subtract(*np.split(s, 2)) > 1e-9) for name, s in scores.items()}
    return pd.DataFrame({"in order, %": {name: f"{100 * s:.1f}" for name, s in shares.items()}})


def _logit(train: pd.DataFrame, *, by_role: bool) -> Callable[[pd.DataFrame], np.ndarray]:
    """Fit a logistic regression with no negative weight to the differences within triples."""

    def columns(X: pd.DataFrame) -> np.ndarray:
        parts = X.filter(like="similarity:").div(X.filter(like="mass:").sum(axis=1), axis=0)
        return np.c_[parts if by_role else parts.sum(axis=1), -X.filter(like="penalty:")]

    gaps = np.subtract(*np.split(columns(train), 2))
    spread = gaps.std(axis=0).clip(1e-9)
    gaps /= spread

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        return np.logaddexp(0, -gaps @ w).sum() + w @ w / 2, w - expit(-gaps @ w) @ gaps

    found = minimize(loss, np.zeros(len(spread)), jac=True, bounds=[(0, None)] * len(spread))
    return lambda X: columns(X) @ (found.x / spread)


def people_and_models() -> pd.DataFrame:
    """Compare the weights of STS3k's raters with those of MiniLM and of the judge."""
    table = read_ratings(data_file("sts3k/ratings-long.csv"))
    texts, once = ["sentence1", "sentence2"], table.drop_duplicates("item")

    def fit(rows: pd.DataFrame, y: np.ndarray, **ids: pd.Series) -> SyMSSRegressor:
        model = SyMSSRegressor(n_bootstrap=200, n_jobs=-1, random_state=0)
        return model.fit(rows[texts], y, items=rows["item"], **ids)

    people, columns = fit(table, table["target"], raters=table["rater"]), {}
    for name in ("minilm", "nli"):
        model = fit(once, model_scores(once[texts], name, n_jobs=-1))
        found = compare_profiles(people, model, names=["people", name])
        for who in ("people", name):
            weights = found.weights.loc[who, ["weight", "low", "high"]].dropna()
            columns[who] = {term: with_interval(*row) for term, row in weights.iterrows()}
        columns[name] |= {"p": p_text(found.p_value), "p, roles": p_text(found.role_p_value)}
    return pd.DataFrame(columns).fillna("")
