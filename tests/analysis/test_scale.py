"""A comparison is about weights, and never about the scale of the ratings."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from experiments.crossed import HEAVY_VERB, Crossed, simulate_study
from symss_opt import SyMSSRegressor, WeightProfile, compare_profiles
from symss_opt.analysis import model_scores

QUICK = {"n_generations": 20, "n_offspring": 40, "n_parents": 8}


def fit(X, y, seed=0, n_bootstrap=12, **ids):
    return SyMSSRegressor(n_bootstrap=n_bootstrap, random_state=seed, **QUICK).fit(X, y, **ids)


@pytest.fixture(scope="module")
def fits(named_matrix):
    X, y = named_matrix(300, [0.02, 5], noise=0.05)
    return [fit(X, each, items=range(300)).profile_ for each in (y, np.exp(8 * y))]


def test_a_rising_function_moves_the_fit_and_not_the_comparison(fits):
    assert fits[0].penalties["p0"] != pytest.approx(fits[1].penalties["p0"], rel=0.1)
    comparison = compare_profiles(*fits)
    assert (comparison.p_value, comparison.differences["difference"].abs().max()) == (1, 0)


@pytest.mark.parametrize("n_bootstrap", [0, 12])
def test_that_holds_for_single_ratings_whose_means_change_order(n_bootstrap):
    table = simulate_study(Crossed(n_items=60), (HEAVY_VERB,), 0)[0]
    X, y, ids = table[list(HEAVY_VERB)], table["rating"], {"raters": table["rater"]}
    models = [fit(X, each, i, n_bootstrap, **ids) for i, each in enumerate((y, np.exp(9 * y)))]
    assert not compare_profiles(*models).differences["difference"].any()


def test_single_ratings_are_compared_and_not_their_means():
    X = np.repeat([[1.0, 0.0], [0.0, 1.0], [0.0, 0.0], [1.0, 1.0]] * 5, 5, axis=0)
    ids = {"items": np.repeat(range(20), 5), "raters": np.tile(range(5), 20)}
    noise = np.random.default_rng(0).normal(0, 0.3, len(X))
    y = X @ [0.7, 0.3] + noise
    alone, with_ids = (fit(X, y, n_bootstrap=0, **each).profile_.by_order() for each in ({}, ids))
    assert with_ids.weights == pytest.approx(alone.weights, abs=1e-3)


def test_the_refit_by_order_recovers_weights_that_a_curved_scale_hides(named_matrix, planted):
    X, y = named_matrix(3000, [0.02], noise=0.05)
    found = fit(X, np.exp(8 * y), n_bootstrap=0).profile_.by_order()
    assert list(found.values.values()) == pytest.approx([*planted, 0.02], rel=0.15)


def test_exact_scores_on_skewed_similarities_give_their_weights_back(planted):
    X = np.random.default_rng(0).random((300, 5)) ** [0.3, 3, 0.5, 2, 1]
    found = fit(X, (X @ planted) ** 3, n_bootstrap=0).profile_.by_order()
    assert list(found.weights.values()) == pytest.approx(planted, abs=0.003)


def test_distances_determine_no_weight(custom_matrix):
    X, y = custom_matrix(200)
    with pytest.warns(UserWarning, match="clearly fall"):
        profile = fit(X, -y, n_bootstrap=0).profile_
    assert profile.undetermined.keys() == profile.weights.keys()


def test_a_profile_without_it_compares_as_fitted_and_says_so(fits):
    comparison = compare_profiles(replace(fits[0], ordinal=None), fits[0], names=["old", "new"])
    assert comparison.p_value == 1
    assert comparison.notes[0].startswith("old: the weights assume that the ratings are a straight")


def test_it_is_saved_and_does_not_outlive_an_edit(fits, tmp_path):
    fits[0].save(tmp_path)
    assert WeightProfile.load(tmp_path).by_order() == fits[0].by_order() is not None
    assert replace(fits[0], penalties={"p0": 1, "p1": 1}).by_order() is None


def test_the_table_leaves_undetermined_rows_out_and_keeps_names_as_text(fits, tmp_path):
    first = replace(fits[0], undetermined={"p1": "it never varies"})
    comparison = compare_profiles(first, fits[1], names=["=a_b", r"50% \input{x}"])
    for suffix in ("csv", "tex"):
        comparison.write_table(tmp_path / f"table.{suffix}")
    table = pd.read_csv(tmp_path / "table.csv", index_col="term")
    assert list(table.index) == [*first.weights, "p0"]
    assert table["'=a_b"].tolist() == pytest.approx(comparison.weights.loc["=a_b", "weight"][:-1])
    latex = (tmp_path / "table.tex").read_text()
    assert latex.count(r"\\") == 7
    assert r"{=a\_b} & {50\% {\textbackslash}input\{x\}}" in latex


@pytest.mark.extras
@pytest.mark.parametrize("model", ["minilm", "nli"])
def test_a_model_scores_alone(model):
    anchor = "A man is playing a guitar."
    others = [anchor, "A man plays the guitar.", "Nobody is making any music."]
    scores = model_scores([(anchor, other) for other in others], model)
    assert scores[0] == 1 >= scores[1] > scores[2]
