"""Learning from order alone."""

import warnings
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import sklearn
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.optimize import minimize, minimize_scalar
from sklearn.model_selection import GroupKFold, cross_val_score, cross_validate
from sklearn.pipeline import make_pipeline

from symss_opt import RoleFeatures, SyMSSRanker, WeightProfile, read_pairs
from symss_opt._names import ROLES
from symss_opt.analysis import Split, evaluate_fit, fit_experiment_one
from symss_opt.evolution import Objective
from symss_opt.fitting.fitness.order import Comparisons
from symss_opt.fitting.resampling import resampled
from symss_opt.fitting.targets import read_order

QUICK = {"n_generations": 5, "n_offspring": 40, "n_parents": 8, "random_state": 0}
TRIPLES = [
    (f"The {a} helped the {b}.", f"The {b} was helped by the {a}.", f"The {b} helped the {a}.")
    for a, b in combinations(["nurse", "pilot", "farmer", "judge", "child", "baker", "poet"], 2)
]


def in_sets(scores, size=4):
    return scores.reshape(-1, size).argsort().argsort().ravel(), np.arange(len(scores)) // size


def spread(model):
    return pd.DataFrame(model.profile_.draws)[list(ROLES)].std().mean()


@pytest.mark.parametrize("size", [2, 4, 2000])
def test_planted_weights_come_back_from_ranks_within_three_hundredths(size, named_matrix, planted):
    X, scores = named_matrix(4000, [0.02, 5], noise=0.05)
    ranks, sets = in_sets(scores, size)
    model = SyMSSRanker(**QUICK).fit(X, ranks, groups=sets)
    assert model.weights_.to_numpy() == pytest.approx(planted, abs=0.03)
    assert model.profile_.penalties == pytest.approx({"p0": 0.02, "p1": 5}, rel=0.1)


def test_a_forced_choice_of_one_among_four_is_enough(custom_matrix, planted):
    X, scores = custom_matrix(4000, noise=0.05)
    ranks, sets = in_sets(scores)
    model = SyMSSRanker(**QUICK).fit(X, ranks == 3, groups=sets)
    assert model.weights_.to_numpy() == pytest.approx(planted, abs=0.03)


def test_many_choices_among_few_items_recover_a_lopsided_weight():
    rng = np.random.default_rng(0)
    X, items = rng.random((24, 4)), rng.integers(24, size=6000)
    ranks, trials = in_sets(X[items] @ [0.1, 0.7, 0.1, 0.1] + rng.normal(0, 0.1, 6000), 2)
    model = SyMSSRanker(**QUICK).fit(X[items], ranks, groups=trials, items=items)
    assert model.weights_["verb"] == pytest.approx(0.7, abs=0.03)


def test_tiny_targets_and_ordered_categories_have_an_order_too(custom_matrix):
    X, scores = custom_matrix(60)
    levels = pd.cut(scores, 3, labels=["unlike", "near", "alike"])
    model = SyMSSRanker(**QUICK).fit(X, levels)
    assert model.profile_ == SyMSSRanker(**QUICK).fit(X, levels.codes).profile_
    assert model.score(X, np.exp(scores - 40)) == model.score(X, scores)


def test_each_groups_scale_and_the_order_of_the_rows_change_nothing(custom_matrix):
    X, scores = custom_matrix(200)
    sets, order = np.arange(200) // 5, np.random.default_rng(0).permutation(200)
    bent = np.exp(scores * (1 + sets)) - 7 * sets
    model = SyMSSRanker(n_bootstrap=3, **QUICK)
    first = model.fit(X, scores, groups=sets).profile_
    assert model.fit(X[order], bent[order], groups=sets[order]).profile_ == first


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 3)), min_size=2, max_size=25))
def test_every_two_unequal_rows_of_a_small_group_are_compared_once(rows):
    groups, y = np.array([*rows, (0, 0), (0, 1)]).T
    training = read_order(np.arange(len(y), dtype=float), y, None, groups)
    found, places = Comparisons.of(training), training.matrix.similarity[:, 0]
    expected = [(i, j) for i in range(len(y)) for j in range(len(y)) if groups[i] == groups[j]]
    assert sorted(zip(places[found.higher], places[found.lower], strict=True)) == [
        (i, j) for i, j in expected if y[i] > y[j]
    ]


def test_a_large_group_gives_a_bounded_sample_that_stands_for_all_its_pairs():
    rng = np.random.default_rng(0)
    y = rng.normal(size=50_000)
    scores = y + rng.normal(size=len(y))
    found = Comparisons.of(read_order(scores, y, None, None))
    assert len(found.weight) <= 4 * len(y)
    in_order = np.average(found.gaps(scores) > 0, weights=found.weight)
    # Four standard errors of a share of 200,000.
    assert in_order == pytest.approx((stats.kendalltau(y, scores).statistic + 1) / 2, abs=0.004)


def test_the_fitness_is_the_likelihood_and_the_start_is_its_top(custom_matrix):
    X, scores = custom_matrix(300)
    ranks, sets = in_sets(scores, 2)
    objective = Objective(X, ranks, groups=sets, prior=None)
    found = WeightProfile(weights=dict(zip(ROLES, [1, 2, 3, 4, 5], strict=True))).score(X)
    gaps = np.bincount(sets, found * (2 * ranks - 1))

    def bits(slope):
        return np.mean(np.logaddexp(0, -slope * gaps) + (slope * gaps) ** 2 / 6e6) / np.log(2)

    assert objective([0.1, 0.2, 0.3, 0.4, 0.5]) == pytest.approx(1 - minimize_scalar(bits).fun)
    best = minimize(lambda genes: -objective(genes), [0.5] * 5, bounds=objective.bounds)
    assert objective(objective.start) >= -best.fun - 1e-7


def test_limits_and_priors_are_obeyed(named_matrix):
    X, scores = named_matrix(400, [0.02, 0.5, 5])
    settings = {"fixed": {"other": 0.3}, "bounds": {"verb": (0, 0.1)}, "max_terms": 1}
    ranks, sets = in_sets(scores)
    profile = SyMSSRanker(n_bootstrap=2, **settings, **QUICK).fit(X, ranks, groups=sets).profile_
    assert (profile.weights["other"], profile.weights["verb"]) == pytest.approx((0.3, 0.1))
    assert np.count_nonzero(list(profile.penalties.values())) == 1
    prior = WeightProfile(weights=dict(zip(ROLES, [6, 1, 1, 1, 1], strict=True)))
    pulled = SyMSSRanker(prior=prior, regularization=1e4, **QUICK).fit(X, ranks, groups=sets)
    assert pulled.weights_["subject"] == pytest.approx(0.6, abs=0.01)


def test_a_term_that_only_differs_between_groups_is_undetermined(named_matrix):
    X, scores = named_matrix(200, [0.02])
    ranks, sets = in_sets(scores)
    model = SyMSSRanker(**QUICK).fit(X.assign(**{"penalty:of_set": sets}), ranks, groups=sets)
    assert model.profile_.undetermined == {"of_set": "it never varies within a group"}


def test_a_resample_takes_or_leaves_a_whole_group(custom_matrix):
    X, scores = custom_matrix(200)
    ranks, sets = in_sets(scores)
    drawn = resampled(Objective(X, ranks, groups=sets).training, 0, np.random.default_rng(0))
    by_set = pd.Series(drawn.weight).groupby(drawn.groups.codes)
    assert (set(by_set.size()), set(by_set.nunique())) == ({4}, {1})
    assert by_set.ngroups < 50


def test_raters_who_repeat_a_ranking_add_no_evidence(custom_matrix):
    X, scores = custom_matrix(200)
    (ranks, sets), rows = in_sets(scores), np.tile(np.arange(200), 6)
    raters, model = np.arange(1200) // 200, SyMSSRanker(n_bootstrap=10, **QUICK)
    once = spread(model.fit(X, ranks, groups=sets, items=np.arange(200)))
    ids = {"groups": sets[rows] + 100 * raters, "items": rows, "raters": raters}
    assert spread(model.fit(X[rows], ranks[rows], **ids)) == pytest.approx(once, rel=0.02)
    assert model.profile_.signature["sampling"]["groups"] == 50


def test_groups_are_routed_unasked_to_fit_and_to_score(custom_matrix):
    X, scores = custom_matrix(200, noise=0)
    sets = np.arange(200) // 4
    with sklearn.config_context(enable_metadata_routing=True):
        model, y = make_pipeline(SyMSSRanker(**QUICK)), scores - sets
        folds = cross_validate(
            model, X, y, cv=GroupKFold(2), params={"groups": sets}, return_estimator=True
        )
    assert folds["estimator"][0][-1].profile_.signature["n_groups"] == 25
    assert folds["test_score"].min() > 0.9


@pytest.mark.parametrize("is_choice", [False, True])
def test_groups_that_cross_validation_keeps_to_itself_are_missed(is_choice, custom_matrix):
    X, scores = custom_matrix(200)
    ranks, sets = in_sets(scores)
    y = ranks // 3 if is_choice else ranks
    with pytest.warns(UserWarning, match="Every 4 rows.*enable_metadata_routing"):
        cross_val_score(SyMSSRanker(**QUICK), X, y, groups=sets, cv=GroupKFold(2))
    with warnings.catch_warnings(action="error"):
        SyMSSRanker(**QUICK).fit(X, y, groups=sets)
        SyMSSRanker(**QUICK).fit(X, pd.qcut(scores, y.max() + 1, labels=False))


def test_triples_are_groups_of_two_in_every_form(tmp_path):
    table = pd.DataFrame(TRIPLES, columns=["anchor", "closer", "farther"])
    model = SyMSSRanker(**QUICK).fit(table.iloc[:, ::-1].rename(columns=str.title))
    pairs = [row[:2] for row in TRIPLES] + [row[::2] for row in TRIPLES]
    same = SyMSSRanker(**QUICK).fit(pairs, np.repeat([1, 0], 21), groups=[*range(21)] * 2)
    assert model.profile_ == same.profile_
    assert (model.predict(np.array(TRIPLES)) > 0).all()
    assert cross_val_score(SyMSSRanker(**QUICK), TRIPLES, cv=2).tolist() == [1, 1]
    model.profile_.save(tmp_path)
    assert WeightProfile.load(tmp_path) == model.profile_
    result = evaluate_fit(model, Split("triples", TRIPLES, None))
    assert result.metrics["in_order"].tolist() == [1, 1]


def test_equal_scores_count_half():
    model = SyMSSRanker(**QUICK).fit([[0.1], [0.2], [0.3]], [1, 2, 3])
    assert model.score([[0.1], [0.1], [0.3], [0.2]], [1, 0, 1, 0], groups=[0, 0, 1, 1]) == 0.75


def test_a_users_fitness_gets_the_groups_or_is_refused(custom_matrix):
    X, scores = custom_matrix(40)
    sets, seen = np.arange(40) // 4, []

    def fitness(y, scores, groups):
        seen.append(groups)
        return y @ scores

    SyMSSRanker(fitness=fitness, **QUICK).fit(X, scores, groups=sets)
    assert pd.factorize(seen[0])[0].tolist() == sets.tolist()
    with pytest.raises(TypeError, match=r"fitness\(y, scores, groups\)"):
        SyMSSRanker(fitness=lambda y, s: 0, **QUICK).fit(X, scores, groups=sets)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"X": np.eye(4), "y": [1, 2, 3, 4], "groups": [1, 2, 3, 4]}, "No group has two pairs"),
        ({"X": np.eye(4), "y": [1, 1, 2, 2], "groups": [1, 1, 2, 2]}, "No group has two pairs"),
        ({"X": np.eye(4), "y": [1, 2, 1, 2], "groups": [1, 1, 2]}, "4 rows but 3 ids in groups"),
        ({"X": np.eye(4), "y": [1, 2, 1, 2], "groups": [1, 1, 2, None]}, "group id is missing"),
        ({"X": np.eye(4)}, "requires y"),
        ({"X": TRIPLES, "y": [1] * 21}, "Triples take no y"),
        ({"X": TRIPLES, "raters": [1, 2]}, "21 triples but 2 raters"),
        ({"X": [*TRIPLES, ("a", "b")]}, "Row 21 is not a triple"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        SyMSSRanker().fit(**arguments)


def test_ranks_in_which_one_is_best_are_noticed(custom_matrix):
    X, scores = custom_matrix(400)
    ranks, sets = in_sets(scores)
    with pytest.warns(UserWarning, match="ranks in which 1 is the best"):
        SyMSSRanker(**QUICK).fit(X, 4 - ranks, groups=sets)


def test_an_evaluation_needs_the_groups_that_the_fit_had():
    pairs, y = read_pairs("sample")
    X, sets = RoleFeatures("paper").transform(pairs[:60]), np.arange(60) // 6
    model = SyMSSRanker(**QUICK).fit(X, y[:60], groups=sets)
    with pytest.raises(ValueError, match="fitted within groups"):
        evaluate_fit(model, Split("sample", X, y[:60]))
    with pytest.raises(ValueError, match=r"fitted within groups.*enable_metadata_routing"):
        model.score(X, y[:60])


def test_experiment_one_gives_an_order_and_no_weights():
    result = fit_experiment_one()
    assert not result.weights["determined"].any()
    assert "heaviest role: verb, object, subject, adverbial" in result.notes[-1]
