import json

import numpy as np
import pandas as pd
import pytest
from joblib import Parallel, delayed

from experiments.crossed import Crossed, fit_table, is_alarm, simulate_study
from symss_opt import WeightProfile
from symss_opt.analysis import plan_study

SMALL = {"n_items": [60], "n_raters": [10], "n_trials": 5}


def uniform(n=200):
    roles = ["subject", "verb", "object", "adverbial"]
    return pd.DataFrame(np.random.default_rng(0).random((n, 4)), columns=roles)


def test_the_papers_pairs_bear_on_four_roles_but_are_too_few():
    plan = plan_study(n_items=[12, 50, 200], n_raters=[5, 20], n_trials=60)
    assert plan.weights["determinable"].all()
    assert plan.weights["reason"].eq("12 pairs are too few for 4 weights").all()
    power = plan.power
    assert power.loc[12].isna().all()
    assert power.loc[50, 5] < min(power.loc[50, 20], power.loc[200, 5]) <= power.loc[200, 20]
    assert "50 items and 20 raters" in str(plan)
    document = json.loads(json.dumps(plan.to_dict(), allow_nan=False))
    assert document["power"][0] == {"items": 12, "raters": 5, "power": None}


def test_weights_that_no_number_of_such_items_would_determine_are_named():
    X = uniform().assign(other=np.nan, adverbial=1.0)
    X = X.add_prefix("similarity:").assign(**{"penalty:odd": 1 - X["object"]})
    reasons = plan_study(X, **SMALL).weights["reason"]
    assert (reasons["other"], reasons["adverbial"]) == ("no pair has this role", "it never varies")
    assert "make up for it" in reasons["object"] == reasons["odd"]


def test_stimuli_that_change_one_role_determine_nothing():
    frame = "The farmer fed the {}."
    nouns = ["horse", "pony", "cow", "hens", "baby", "fire"]
    plan = plan_study([(frame.format("horse"), frame.format(noun)) for noun in nouns] * 2, **SMALL)
    assert plan.assumptions["stimuli"] == 6
    assert not plan.weights.loc[["subject", "verb"], "determinable"].any()
    assert plan.power.isna().all(axis=None)
    assert "None of these sizes" in str(plan)


def test_no_difference_is_seldom_found():
    sizes = {"n_items": [100], "n_raters": [4, 15], "n_trials": 300}
    plan = plan_study(uniform(), difference=0, rater_spread=0.1, agreement=0.95, **sizes)
    assert plan.power.max(axis=None) < 0.08


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"role": "verbs"}, "Did you mean 'verb'"),
        ({"difference": 15}, "difference must lie between 0 and 1"),
        ({"agreement": 0}, "agreement must lie"),
        ({"n_raters": [1]}, "n_raters == 1, must be >= 2"),
        ({"stimuli": [[0.5, 0.5]]}, "two or more different stimuli"),
    ],
)
def test_mistakes_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        plan_study(**arguments)


@pytest.mark.slow
def test_the_planned_power_is_that_of_real_fits(by_chance):
    design, rest = Crossed(n_items=60, spread=0.05), ["subject", "object", "adverbial"]
    groups = tuple(
        {"subject": 0, "verb": verb} | dict.fromkeys(rest, (1 - verb) / 3) for verb in (0.3, 0.2)
    )
    tables = (table for seed in range(120) for table in simulate_study(design, groups, seed))
    fits = Parallel(-1)(delayed(fit_table)(table, 60) for table in tables)
    real = np.mean(list(map(is_alarm, fits[::2], fits[1::2])))
    scores = 1 / 48  # The variance of the mean of four uniform numbers.
    items = scores + design.item_noise**2
    plan = plan_study(
        uniform(2000),
        difference=0.1,
        n_items=[60],
        n_raters=[10],
        n_trials=2000,
        fit=(scores / items) ** 0.5,
        agreement=items / (items + design.noise**2),
        profile=WeightProfile(weights=dict.fromkeys(groups[0], 1)),
    )
    assert 0.2 < plan.power.loc[60, 10] < 0.8
    low, high = by_chance(plan.power.loc[60, 10], 120)
    assert low <= real <= high
