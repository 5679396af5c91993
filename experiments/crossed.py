"""Simulated studies with items and raters, and random halves of a real one."""

from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from symss_opt import SyMSSClassifier, SyMSSRegressor, WeightProfile, compare_profiles
from symss_opt.analysis.significance import LEVEL

HEAVY_VERB = {"subject": 0.22, "verb": 0.40, "object": 0.22, "adverbial": 0.16}
LIGHT_VERB = HEAVY_VERB | {"subject": 0.40, "verb": 0.22}
#: The groups who rate each study's items.
GROUPS = (HEAVY_VERB, HEAVY_VERB, HEAVY_VERB, LIGHT_VERB, LIGHT_VERB)


@dataclass(frozen=True)
class Crossed:
    """One way of simulating a study. The scores have a standard deviation of about 0.15."""

    n_items: int = 150
    n_raters: int = 10
    #: The chance that a rater sees an item.
    density: float = 1.0
    #: About how much a role's share varies among the raters of a group.
    spread: float = 0.06
    item_noise: float = 0.08
    noise: float = 0.1
    has_labels: bool = False


CROSSED = {
    "balanced": Crossed(),
    "sparse": Crossed(density=0.5),
    "sparse, 60 raters": Crossed(n_raters=60, density=0.1),
    "balanced, labels": Crossed(has_labels=True),
    "balanced, raters alike": Crossed(spread=0.001),
}


def simulate_study(
    design: Crossed, groups: tuple[dict[str, float], ...], seed: int
) -> list[pd.DataFrame]:
    """Return each group's ratings of the same items, with the columns item, rater and rating."""
    rng = np.random.default_rng(seed)
    similarities = pd.DataFrame(rng.random((design.n_items, 4)), columns=list(HEAVY_VERB))
    misfit = rng.normal(0, design.item_noise, design.n_items)
    tables = []
    for number, weights in enumerate(groups):
        centre = np.array(list(weights.values()))
        own = rng.dirichlet(centre * (0.25 * 0.75 / design.spread**2 - 1), design.n_raters)
        ratings = own @ similarities.to_numpy().T + misfit
        ratings += rng.normal(0, 0.1, (design.n_raters, 1))  # Some raters are more generous.
        ratings += rng.normal(0, design.noise, ratings.shape)
        raters, items = np.nonzero(rng.random(ratings.shape) < design.density)
        tables.append(
            similarities.iloc[items].assign(
                item=[f"{seed}-{item}" for item in items],
                rater=[f"{seed}-{number}-{rater}" for rater in raters],
                rating=(ratings > 0.5 if design.has_labels else ratings)[raters, items],
            )
        )
    return tables


def fit_table(table: pd.DataFrame, draws: int) -> WeightProfile:
    """Fit a table's other columns to its ratings, as a comparison of groups does."""
    estimator = SyMSSClassifier if table["rating"].dtype == bool else SyMSSRegressor
    model = estimator(prior=None, n_bootstrap=draws, random_state=0)
    X = table.drop(columns=["item", "rater", "rating"])
    return model.fit(X, table["rating"], items=table["item"], raters=table["rater"]).profile_


def is_alarm(first: WeightProfile, second: WeightProfile) -> bool:
    """Say whether the test finds a difference."""
    p_value = compare_profiles(first, second).p_value
    return p_value is not None and p_value < LEVEL


def measure_crossed(design: Crossed, n_studies: int, draws: int) -> dict[str, float]:
    """Score the intervals, the paired test within studies, and the other test between them."""
    tables = (t for seed in range(n_studies) for t in simulate_study(design, GROUPS, seed))
    fits = iter(Parallel(-1)(delayed(fit_table)(table, draws) for table in tables))
    studies = [[(weights, next(fits)) for weights in GROUPS] for _ in range(n_studies)]
    covered = [
        fit.intervals[role][0] <= weight <= fit.intervals[role][1]
        for study in studies
        for weights, fit in study
        for role, weight in weights.items()
    ]
    rates = {"coverage": float(np.mean(covered))}
    meetings = {
        "same items": [pair for study in studies for pair in combinations(study, 2)],
        "other items": [
            pair for i, study in enumerate(studies) for pair in product(study, studies[i - 1])
        ],
    }
    for name, pairs in meetings.items():
        alarms = pd.Series([is_alarm(first, second) for (_, first), (_, second) in pairs])
        differ = np.array([first != second for (first, _), (second, _) in pairs])
        rates[f"false alarms, {name}"] = float(alarms[~differ].mean())
        rates[f"power, {name}"] = float(alarms[differ].mean())
    return rates


def measure_halves(table: pd.DataFrame, n_splits: int, draws: int) -> dict[str, float]:
    """Return how often random halves of a study's items, and of its raters, seem to differ."""
    rates = {}
    for column in ("item", "rater"):
        jobs = (delayed(_halves_differ)(table, column, seed, draws) for seed in range(n_splits))
        rates[f"false alarms, halves of the {column}s"] = float(np.mean(Parallel(-1)(jobs)))
    return rates


def _halves_differ(table: pd.DataFrame, column: str, seed: int, draws: int) -> bool:
    ids = np.random.default_rng(seed).permutation(table[column].unique())
    is_first = table[column].isin(ids[::2])
    return is_alarm(fit_table(table[is_first], draws), fit_table(table[~is_first], draws))
