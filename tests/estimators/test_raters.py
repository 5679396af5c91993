"""Fits on a row for each rating."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
import sklearn
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import GroupKFold, cross_validate
from sklearn.pipeline import make_pipeline

from experiments.crossed import HEAVY_VERB, Crossed, simulate_study
from symss_opt import RoleFeatures, SyMSSClassifier, SyMSSRegressor, read_pairs
from symss_opt.data.ids import read_ids
from symss_opt.evolution import Objective
from symss_opt.fitting.draws import rater_deviations
from symss_opt.fitting.resampling import folds_of

QUICK = {"n_generations": 25, "n_offspring": 40, "n_parents": 8, "random_state": 0}
ROLES = list(HEAVY_VERB)


def study(seed=0, **design):
    return simulate_study(Crossed(**{"n_items": 60} | design), (HEAVY_VERB,), seed)[0]


def fit(table, estimator=SyMSSRegressor, ids=("item", "rater"), **parameters):
    ids = {f"{name}s": table[name] for name in ids}
    return estimator(**QUICK | parameters).fit(table[ROLES], table["rating"], **ids)


def spread(model):
    return pd.DataFrame(model.profile_.draws)[model.weights_.index].std().mean()


@pytest.fixture(scope="module")
def texts():
    pairs, labels = read_pairs("sample")
    rng = np.random.default_rng(0)
    return pairs[::8], labels[::8] + rng.normal(0, 0.3, len(pairs[::8]))


def test_a_long_table_gives_the_weights_of_its_item_means():
    table = study(density=0.5)
    long = fit(table)
    means = fit(table.drop(columns="rater").groupby("item").mean(), ids=())
    assert long.weights_.tolist() == pytest.approx(means.weights_.tolist(), abs=2e-3)
    assert long.profile_.signature["n_pairs"] == 60


def test_intervals_allow_for_items_and_for_raters():
    table = study(spread=0.2, item_noise=0.2, noise=0.02, n_items=1000, n_raters=8)
    rows, items, both = (
        spread(fit(table, ids=ids, n_bootstrap=20)) for ids in ((), ["item"], ["item", "rater"])
    )
    assert 1.5 * rows < items < both / 1.5


@pytest.mark.parametrize("estimator", [SyMSSRegressor, SyMSSClassifier])
def test_the_order_of_the_rows_and_the_type_of_the_ids_change_nothing(estimator):
    table = study(density=0.6, has_labels=estimator is SyMSSClassifier)
    table["rater"] = table["rater"].factorize()[0]
    other = table.sample(frac=1, random_state=0).astype({"rater": str})
    first, second = (fit(t, estimator, n_bootstrap=3).profile_ for t in (table, other))
    assert first == second


@pytest.mark.parametrize("density", [1, 0.3])
def test_raters_who_are_alike_add_little_to_the_intervals(density):
    table = study(spread=0.001, item_noise=0, n_items=150, n_raters=40, density=density)
    items, both = (spread(fit(table, ids=i, n_bootstrap=20)) for i in (["item"], ["item", "rater"]))
    assert both == pytest.approx(items, rel=0.25)


def test_raters_alone_take_equal_rows_for_one_item():
    table = study(density=0.5)
    assert fit(table, ids=["rater"]).weights_.tolist() == pytest.approx(
        fit(table).weights_.tolist(), abs=2e-3
    )


@given(
    st.lists(st.integers(-5, 5) | st.text("ab", min_size=1) | st.tuples(st.integers()), min_size=2)
)
def test_any_hashable_ids_group_the_rows_as_they_are_equal(ids):
    ids = [*ids, "one", "another"]
    codes = read_ids(ids, "item", len(ids)).codes
    assert [[a == b for a in codes] for b in codes] == [[a == b for a in ids] for b in ids]


@pytest.mark.parametrize("n_raters", [3, 10, 50])
def test_rater_weights_give_a_mean_its_true_variance(n_raters):
    rng = np.random.default_rng(0)
    values = rng.normal(size=n_raters)
    means = rater_deviations(rng.random((20_000, n_raters))) @ values / n_raters
    assert means.var() == pytest.approx(values.var(ddof=1) / n_raters, rel=0.05)


def test_repeated_texts_are_one_item_with_a_warning(texts):
    pairs, y = texts
    model = SyMSSRegressor(features=RoleFeatures("paper"), n_bootstrap=10, **QUICK)
    once = spread(model.fit(pairs, y))
    copies = [(b, a) for a, b in pairs] * 2 + pairs * 3
    with pytest.warns(UserWarning, match="210 rows repeat 42 pairs"):
        assert spread(model.fit(copies, np.tile(y, 5))) == pytest.approx(once, rel=0.1)
    assert spread(model.fit(pairs, y, sample_weight=5)) == once


def test_a_pipeline_and_a_sliced_matrix_know_their_items_too(texts):
    pairs, y = texts
    pipeline = make_pipeline(RoleFeatures("paper"), SyMSSRegressor(**QUICK))
    n_distinct = len(pipeline[0].transform(pairs).drop_duplicates())
    with pytest.warns(UserWarning, match=f"repeat {n_distinct} pairs"):
        pipeline.fit(pairs * 2, np.tile(y, 2))
    with pytest.warns(UserWarning, match="repeat 42 pairs"):
        pipeline[-1].fit(RoleFeatures().transform(pairs * 3)[42:], np.tile(y, 2))


@pytest.mark.filterwarnings("ignore:The 84 rows repeat")
@pytest.mark.parametrize("method", ["paper", "aligned"])
@pytest.mark.parametrize("times", [1, 2])
def test_a_copy_of_a_matrix_gives_the_same_profile(method, times, texts):
    X, y = RoleFeatures(method).transform(texts[0] * times), np.tile(texts[1], times)
    first, *others = (
        SyMSSRegressor(n_bootstrap=2, **QUICK).fit(each, y).profile_
        for each in (X, X.copy(), X.iloc[:], pickle.loads(pickle.dumps(X)))
    )
    assert others == [first] * 3


@pytest.mark.parametrize("estimator", [SyMSSRegressor, SyMSSClassifier])
def test_a_weight_is_as_many_rows_in_the_intervals_too(estimator, custom_matrix):
    X, y = custom_matrix(40)
    y = y > 0.5 if estimator is SyMSSClassifier else y
    model = estimator(n_bootstrap=10, **QUICK)
    weighted = model.fit(X, y, sample_weight=25).profile_.draws
    repeated = model.fit(X.repeat(25, axis=0), y.repeat(25)).profile_.draws
    assert pd.DataFrame(weighted).to_numpy() == pytest.approx(pd.DataFrame(repeated).to_numpy())


def test_class_weights_add_no_evidence(custom_matrix):
    X, y = custom_matrix(100)
    model = SyMSSClassifier(fitness="pearson", n_bootstrap=10, **QUICK)
    plain = spread(model.fit(X, y > 0.5))
    heavy = model.set_params(class_weight={False: 25, True: 25}).fit(X, y > 0.5)
    assert spread(heavy) == pytest.approx(plain, rel=0.01)


def test_ids_are_routed_through_pipelines_and_folds():
    table = study()
    ids = {"items": table["item"].tolist(), "raters": table["rater"].to_numpy()}
    with sklearn.config_context(enable_metadata_routing=True):
        model = SyMSSRegressor(n_bootstrap=2, **QUICK).set_fit_request(items=True, raters=True)
        folds = cross_validate(
            make_pipeline(model),
            table[ROLES],
            table["rating"],
            cv=GroupKFold(3),
            params=ids | {"groups": ids["items"]},
            return_estimator=True,
        )
    sampling = folds["estimator"][0][-1].profile_.signature["sampling"]
    assert (sampling["items"], sampling["raters"]) == (40, 10)


def test_the_folds_of_a_precision_keep_an_items_labels_together():
    table = study(has_labels=True, n_items=200)
    pooled = Objective(table[ROLES], table["rating"], items=table["item"]).training
    rows = pd.DataFrame({"item": pooled.matrix.similarity[:, 0], "fold": folds_of(pooled, 5, 0)})
    by_item = rows.groupby("item")["fold"]
    assert (by_item.size().max(), by_item.nunique().max()) == (2, 1)


def test_the_objective_is_the_one_that_the_fit_maximises():
    table = study(density=0.5, has_labels=True)
    model = fit(table, SyMSSClassifier)
    objective = Objective(table[ROLES], table["rating"], items=table["item"], raters=table["rater"])
    assert objective(objective.vector(model.profile_)) == pytest.approx(
        model.history_["best"].max()
    )


def test_standardising_undoes_each_raters_own_scale():
    table = study(density=0.4, n_items=200, spread=0.001, noise=0.01, item_noise=0.01)
    rater = table["rater"].factorize()[0]
    table["rating"] = table["rating"] * (1 + rater) + 5 * (rater % 3)
    plain, even = (fit(table, standardize=flag) for flag in (False, True))
    errors = [(m.weights_ - pd.Series(HEAVY_VERB)).abs().max() for m in (plain, even)]
    assert errors[1] < 0.01 < errors[0]
    assert even.predict(table[ROLES]).mean() == pytest.approx(table["rating"].mean(), rel=0.02)
    with pytest.raises(ValueError, match="give raters="):
        fit(table, ids=["item"], standardize=True)


def test_a_profile_holds_no_id_and_no_text(texts):
    pairs, y = texts
    raters = np.repeat(["Annabel", "Bartholomew"], len(pairs))
    model = SyMSSRegressor(features=RoleFeatures("paper"), n_bootstrap=2, **QUICK)
    stored = json.dumps(model.fit(pairs * 2, np.r_[y, y + 1], raters=raters).profile_.to_dict())
    assert "rater_digests" in stored
    assert not [text for text in (*raters, *pairs[0]) if text in stored]


def test_a_checkpoint_does_not_serve_other_raters(tmp_path):
    table = study()
    renamed = table.assign(rater=table["rater"] + "x")
    fit(table, n_bootstrap=2, checkpoint=tmp_path)
    resumed, fresh = fit(renamed, n_bootstrap=2, checkpoint=tmp_path), fit(renamed, n_bootstrap=2)
    assert resumed.profile_.draws == fresh.profile_.draws


def test_a_users_fitness_gets_the_item_means_in_order_and_must_take_weights():
    table, seen = study(), []

    def fitness(y, scores):
        seen.append(y)
        return np.corrcoef(y, scores)[0, 1]

    fit(table, fitness=fitness, n_generations=1)
    assert seen[0] == pytest.approx(table.groupby("item", sort=False)["rating"].mean().to_numpy())
    with pytest.raises(TypeError, match=r"fitness\(y, scores, sample_weight\)"):
        fit(table[table["rating"] > 0.4], fitness=fitness, n_generations=1, n_bootstrap=1)


@pytest.mark.parametrize(
    ("ids", "message"),
    [
        ({"items": [1, 2, 3]}, "4 rows but 3 ids in items"),
        ({"raters": "abcd"}, "raters must be a list"),
        ({"raters": [[1], [2], [1], [2]]}, "hashable"),
        (
            {"raters": ["a", None, "b", " "]},
            "missing in 2 of the rows, first at index 1",
        ),
        ({"items": pd.array([1, 2, pd.NA, 4])}, "item id is missing"),
        ({"raters": [7, 7.0, "7", 7]}, "same rater, '7', and a single rater"),
        (
            {"items": ["x", "y", "x", "z"]},
            "item 'x' has two different texts, at index 0 and index 2",
        ),
    ],
)
def test_bad_ids_are_named_before_anything_is_parsed(ids, message):
    pairs = [("It rains.", f"It {verb}.") for verb in ("pours", "snows", "hails", "rains")]
    with pytest.raises((TypeError, ValueError), match=message):
        SyMSSRegressor(features=RoleFeatures(parser="spacy:none")).fit(pairs, [1, 2, 3, 4], **ids)


def test_items_whose_means_are_all_the_same_are_refused():
    with pytest.raises(ValueError, match="same mean rating"):
        SyMSSRegressor().fit(np.eye(2).repeat(2, axis=0), [1, 3, 3, 1], items=[0, 0, 1, 1])
