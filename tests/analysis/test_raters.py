"""Comparisons and reports on studies with items and raters."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from experiments import crossed, raters
from experiments.crossed import HEAVY_VERB, LIGHT_VERB, Crossed, simulate_study
from experiments.splits import sts3k_ratings
from symss_opt import RoleFeatures, SyMSSClassifier, SyMSSRegressor, compare_profiles, read_pairs
from symss_opt.analysis import Split, evaluate_fit
from symss_opt.report import plot_weights, write_comparison_report, write_fit_report

QUICK = {"n_generations": 25, "n_offspring": 40, "n_parents": 8, "random_state": 0}
ROLES = list(HEAVY_VERB)


def fit(table, estimator=SyMSSRegressor, **parameters):
    model = estimator(**QUICK | {"n_bootstrap": 30} | parameters)
    return model.fit(table[ROLES], table["rating"], items=table["item"], raters=table["rater"])


def evaluate(table, estimator=SyMSSRegressor):
    model, split = (
        fit(table, estimator, n_bootstrap=0),
        Split("study", table[ROLES], table["rating"]),
    )
    return evaluate_fit(model, split, items=table["item"], raters=table["rater"])


@pytest.fixture(scope="module")
def groups():
    """Items that the score fits badly, which only a paired test can discount."""
    design = Crossed(n_items=80, item_noise=0.2, spread=0.02, noise=0.05)
    return simulate_study(design, (HEAVY_VERB, LIGHT_VERB, HEAVY_VERB), 0)


@pytest.fixture(scope="module")
def fits(groups):
    return [fit(table, random_state=seed).profile_ for seed, table in enumerate(groups)]


def test_groups_who_rated_the_same_items_are_paired_whatever_the_seeds(fits):
    paired = compare_profiles(*fits[:2], names=["a", "b"])
    assert (paired.p_value < 0.01, paired.tests) == (True, {("a", "b"): "paired on items"})
    assert "test: paired on items" in str(paired)
    assert paired.differences.loc["a", "b", "verb"]["low"] > 0
    apart = compare_profiles(*(replace(profile, signature={}) for profile in fits[:2]))
    widths = [(c.differences["high"] - c.differences["low"]).mean() for c in (paired, apart)]
    assert widths[0] < widths[1] / 3
    assert "test: independent samples" in str(apart)


def test_several_groups_are_tested_two_by_two(fits):
    comparison = compare_profiles(*fits)
    assert (comparison.agreement["p_value"] < 0.05).tolist() == [True, False, True]
    assert comparison.p_value == pytest.approx(comparison.agreement["p_value"].min())


def test_each_pair_of_profiles_names_its_own_test(groups, fits):
    other_items = groups[0].assign(item=groups[0]["item"] + "x")
    strangers = other_items.assign(item=other_items["item"] + "x", rater=groups[0]["rater"] + "x")
    fewer_draws = [fit(table, n_bootstrap=10) for table in (groups[0], other_items, strangers)]
    comparison = compare_profiles(fits[0], *fewer_draws, names=list("abcd"))
    assert [comparison.tests["a", name] for name in "bcd"] == [
        "paired on items and raters",
        "paired on raters",
        "independent samples",
    ]
    assert "paired on raters" in str(comparison)
    assert comparison.to_dict()["tests"][0]["test"] == "paired on items and raters"


def test_corpora_are_paired_by_the_texts_that_they_share():
    pairs, y = read_pairs("sample")
    shouted = [(b.upper(), a) for a, b in pairs]
    model = SyMSSClassifier(features=RoleFeatures("paper"), n_bootstrap=10, **QUICK)
    first = model.fit(pairs[:120:2], y[:120:2]).profile_
    second = model.set_params(prior=None).fit(shouted[100:220:2], y[100:220:2]).profile_
    comparison = compare_profiles(first, second, names=["pulled", "free"])
    assert list(comparison.tests.values()) == ["paired on items"]
    assert any("prior pulled the weights of pulled, which" in note for note in comparison.notes)


def test_a_wide_interval_is_marked_and_changes_no_other_weight(tmp_path):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.random((200, 3)) * [1, 1, 0.04], columns=ROLES[:3])
    y = X @ [0.3, 0.3, 0.4] + rng.normal(0, 0.04, 200)
    model = SyMSSRegressor(n_bootstrap=30, **QUICK).fit(X, y)
    low, high = model.profile_.intervals["object"]
    assert (high - low > 0.5, model.profile_.undetermined) == (True, {})
    comparison = compare_profiles(model, model, names=["a", "b"])
    assert comparison.weights.loc["a", "weight"].tolist() == pytest.approx(
        list(model.profile_.by_order().weights.values())
    )
    assert "] wide" in str(comparison)
    assert "object in a" in comparison.notes[-1]
    legend = plot_weights(comparison, ax=Figure().subplots()).get_legend()
    assert "wide interval" in [text.get_text() for text in legend.get_texts()]
    write_comparison_report(comparison, tmp_path / "report.html")
    assert "<i>wide</i>" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("density", [1, 0.5])
def test_the_ceiling_is_what_the_true_means_would_reach(density):
    design = Crossed(n_items=500, n_raters=12, density=density, item_noise=0, noise=0.3)
    [table] = simulate_study(design, (HEAVY_VERB,), 0)
    means = table.drop(columns="rater").groupby("item").mean()
    faultless = means["rating"].corr(means[ROLES] @ pd.Series(HEAVY_VERB))
    metrics = evaluate(table).metrics.loc["cross-validated"]
    assert metrics["ceiling"] == pytest.approx(faultless, abs=0.04)
    assert (metrics["reliability"], metrics["pairs"]) == pytest.approx(
        (metrics["ceiling"] ** 2, 500)
    )


def test_folds_keep_an_item_together_and_errors_list_it_once(groups, tmp_path):
    table = groups[0].reset_index(drop=True)
    result = evaluate(table)
    assert result.predictions["target"].tolist() == table["rating"].tolist()
    assert result.predictions["predicted"].groupby(table["item"]).nunique().max() == 1
    assert table["item"][result.errors.index].nunique() == len(result.errors) == 8
    means = table.groupby("item")["rating"].transform("mean")
    assert result.errors["item_mean"].tolist() == pytest.approx(means[result.errors.index].tolist())
    assert "800 ratings of 80 items by 10 raters" in result.notes[0]
    write_fit_report(result, tmp_path / "report.html")
    ceiling = f"noise ceiling is <b>{result.metrics['ceiling'].iloc[-1]:.3f}</b>"
    assert ceiling in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_labels_are_measured_against_what_the_majority_would_reach():
    [table] = simulate_study(Crossed(n_items=80, has_labels=True), (HEAVY_VERB,), 0)
    result, table = evaluate(table, SyMSSClassifier), table.reset_index(drop=True)
    share = table.groupby("item")["rating"].transform("mean")
    last = result.metrics.iloc[-1]
    assert last["accuracy"] < last["ceiling"] == pytest.approx(np.maximum(share, 1 - share).mean())
    assert result.predictions["similarity"].groupby(table["item"]).nunique().max() == 1
    errors = result.errors
    assert table["item"][errors.index].is_unique
    assert ((share[errors.index] - errors["predicted"]).abs() >= 0.5).all()


@pytest.mark.parametrize("spread", [0.001, 0.1])
def test_the_variance_among_raters_is_recovered(spread):
    design = Crossed(n_items=300, n_raters=200, density=0.2, spread=spread)
    [table] = simulate_study(design, (HEAVY_VERB,), 0)
    slope = (table["verb"] - table[ROLES] @ pd.Series(HEAVY_VERB)).to_numpy() / 0.6
    variance, error = raters.variance_among_raters(table, slope, np.empty((len(table), 0)))
    # A Dirichlet share's variance goes with p(1 - p), which is 0.24 here and 0.1875 at 0.25.
    assert abs(variance - spread**2 * 0.24 / 0.1875) < 2.5 * error < 0.005


@pytest.mark.slow
def test_a_crossed_design_is_calibrated(by_chance):
    rates = crossed.measure_crossed(crossed.CROSSED["sparse"], n_studies=12, draws=30)
    # A study has five fits of four roles, and four pairs of groups that do not differ.
    assert rates["coverage"] >= by_chance(0.95, 12 * 20)[0]
    for items in ("same", "other"):
        assert rates[f"false alarms, {items} items"] <= by_chance(0.05, 12 * 4)[1]
    assert rates["power, same items"] >= 0.8


@pytest.mark.corpus
@pytest.mark.usefixtures("data_dir")
def test_random_halves_of_real_ratings_do_not_differ(by_chance):
    rates = crossed.measure_halves(sts3k_ratings(), n_splits=8, draws=20)
    assert np.mean(list(rates.values())) <= by_chance(0.05, 16)[1]


def test_fits_that_tell_their_items_apart_differently_are_pointed_out(custom_matrix):
    X, y = custom_matrix(40)
    X, y, items = np.tile(X, (3, 1)), np.tile(y, 3), np.tile(np.arange(40), 3)
    raters = np.repeat([1, 2, 3], 40)
    model = SyMSSRegressor(n_generations=3, n_bootstrap=10, random_state=0)
    by_features = model.fit(X, y, raters=raters).profile_
    by_ids = model.fit(X, y, items=items, raters=raters).profile_
    assert "in different ways" in " ".join(compare_profiles(by_ids, by_features).notes)
    assert "in different ways" not in " ".join(compare_profiles(by_ids, by_ids).notes)
    assert "this evaluation has none" in " ".join(evaluate_fit(model, Split("x", X, y)).notes)
