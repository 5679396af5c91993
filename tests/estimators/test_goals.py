"""Priors, sparse fits and precision targets."""

import re
from itertools import combinations

import numpy as np
import pytest
from sklearn.metrics import precision_recall_curve, precision_score, recall_score

from experiments.splits import contrast_wins, contrasts
from symss_opt import RoleFeatures, SyMSSClassifier, SyMSSRegressor, WeightProfile, read_pairs
from symss_opt._names import ROLES

QUICK = {"n_parents": 12, "n_offspring": 40, "n_generations": 25, "random_state": 0}
PRIOR = WeightProfile(weights=dict.fromkeys(ROLES, 1), penalties={"p0": 0.04, "rare": 0.7})
both_estimators = pytest.mark.parametrize("estimator", [SyMSSRegressor, SyMSSClassifier])


def targets(estimator, scores):
    return scores if estimator is SyMSSRegressor else scores > np.median(scores)


def used(profile):
    return {name for name, factor in profile.penalties.items() if factor}


@pytest.fixture(scope="module")
def with_rare_term(named_matrix):
    def make(n_pairs, n_occurrences):
        X, scores = named_matrix(n_pairs, [0.01])
        occurs = scores <= np.sort(scores)[n_occurrences - 1]
        return X.assign(**{"penalty:rare": occurs * 1.0}), scores

    return make


@both_estimators
@pytest.mark.parametrize(("prior", "value"), [("auto", 0), (None, 0), (PRIOR, 0.7)])
def test_a_term_in_three_pairs_takes_the_priors_value_or_zero(
    estimator, prior, value, with_rare_term
):
    X, scores = with_rare_term(300, 3)
    profile = estimator(prior=prior, **QUICK).fit(X, targets(estimator, scores)).profile_
    assert profile.penalties["rare"] == value
    assert profile.undetermined == {"rare": "it varies in only 3 of the pairs"}


def test_of_two_equal_terms_the_first_carries_both(named_matrix):
    X, scores = named_matrix(300, [0.02], noise=0)
    X["penalty:copy"] = X["penalty:p0"]
    profile = SyMSSRegressor(random_state=0).fit(X, scores).profile_
    assert profile.penalties == pytest.approx({"p0": 0.02, "copy": 0}, abs=1e-4)
    assert profile.undetermined == {"copy": "it always equals p0"}


@both_estimators
def test_too_few_pairs_fit_only_the_terms_that_they_can_carry(estimator, named_matrix):
    X, scores = named_matrix(35, [0.05, *[0] * 8], noise=0.03)
    profile = estimator(**QUICK).fit(X, targets(estimator, scores)).profile_
    assert "p0" in used(profile)
    assert len(used(profile)) <= 2
    assert profile.undetermined.keys() == profile.values.keys() - used(profile)


@both_estimators
def test_a_prior_gives_way_as_pairs_are_added(estimator, with_rare_term):
    factors = []
    for n_pairs in (25, 100, 5000):
        X, scores = with_rare_term(n_pairs, 1)
        model = estimator(prior=PRIOR, **QUICK).fit(X, targets(estimator, scores))
        factors.append(model.profile_.penalties["p0"])
    assert 0.04 == factors[0] > factors[1] > 0.015 > factors[2] > 0.008


@pytest.mark.parametrize(
    ("k", "kept"), [(5, {"p0": 0.04, "rare": 0.7}), (1, {"p0": 0.04, "rare": 0})]
)
def test_max_terms_keeps_the_largest_of_a_priors_terms_on_few_pairs(k, kept, with_rare_term):
    model = SyMSSRegressor(prior=PRIOR, max_terms=k, **QUICK).fit(*with_rare_term(25, 1))
    assert model.profile_.penalties == kept


def test_other_feature_settings_refuse_a_start_and_warn_of_a_prior():
    pairs, y = read_pairs("experiment2")
    X = RoleFeatures("paper", measure="lin").transform(pairs)
    with pytest.raises(ValueError, match=r"start= .* its measure is 'vector'"):
        SyMSSRegressor(start="paper-similarity").fit(X, y)
    with pytest.warns(UserWarning, match=r"prior= .* this fit's is 'lin'"):
        SyMSSRegressor(prior="paper-similarity").fit(X, y)


def test_an_interrupted_fit_says_that_its_precision_is_unchecked(custom_matrix):
    def interrupt(state):
        raise KeyboardInterrupt

    X, scores = custom_matrix(300)
    with pytest.raises(KeyboardInterrupt), pytest.warns(UserWarning, match="may not hold"):
        SyMSSClassifier(min_precision=0.9, callback=interrupt).fit(X, scores > 0.5)


def test_auto_is_the_logistic_prior_for_accuracy_and_none_for_correlations(named_matrix):
    X, scores = named_matrix(300, [0.01, 5])

    def values(estimator, prior):
        return estimator(prior=prior, **QUICK).fit(X, targets(estimator, scores)).profile_.values

    assert values(SyMSSClassifier, "auto") == values(SyMSSClassifier, "logistic")
    assert values(SyMSSClassifier, "auto") != values(SyMSSClassifier, None)
    assert values(SyMSSRegressor, "auto") == values(SyMSSRegressor, None)


def test_a_prior_brings_its_feature_settings_to_text():
    model = SyMSSRegressor(prior="paper-similarity").fit(*read_pairs("experiment2"))
    assert model.profile_.features == WeightProfile.load("paper-similarity").features


@pytest.mark.corpus
def test_the_general_prior_keeps_contrasts_that_300_questions_cannot_teach(data_dir):
    pairs, y = read_pairs(data_dir / "quora" / "quora-8000.csv", skip_incomplete=True)
    model = SyMSSClassifier(prior="general", random_state=0).fit(pairs[:300], y[:300])
    scores = model.profile_.score(RoleFeatures().transform(contrasts("train").pairs))
    assert contrast_wins(scores).min(axis=None) >= 0.9


@pytest.mark.parametrize("k", [0, 1, 2])
def test_k_terms_are_the_best_of_all_subsets_even_where_greed_misleads(k, named_matrix):
    X, scores = named_matrix(400, [0.02, 0.2, 0, 0], noise=0.05)
    # The best single term, but useless beside the two that it blurs.
    blur = np.random.default_rng(1).exponential(0.12, 400)
    X["penalty:p2"] = 0.02 * X["penalty:p0"] + 0.2 * X["penalty:p1"] + blur
    names = ["p0", "p1", "p2", "p3"]

    def best(**settings):
        return SyMSSRegressor(**QUICK, **settings).fit(X, scores)

    subsets = [best(fixed=dict.fromkeys(out, 0)) for out in combinations(names, 4 - k)]
    winner, model = max(subsets, key=lambda m: m.score(X, scores)), best(max_terms=k)
    assert used(model.profile_) == used(winner.profile_) == [set(), {"p2"}, {"p0", "p1"}][k]
    assert model.score(X, scores) == pytest.approx(winner.score(X, scores), abs=2e-3)


def test_a_term_that_only_stands_in_for_a_role_weight_is_not_chosen(named_matrix):
    X, _ = named_matrix(400, [0.01])
    verbs = WeightProfile(
        weights=dict.fromkeys(ROLES, 1) | {"verb": 12}, penalties={"p0": 0}
    ).score(X)
    equal = WeightProfile(weights=dict.fromkeys(ROLES, 1), penalties={"p0": 0}).score(X)
    y = verbs - 0.004 * X["penalty:p0"]
    X["penalty:stand_in"] = equal - verbs + np.random.default_rng(1).normal(0, 0.05, 400)
    assert used(SyMSSRegressor(max_terms=1, **QUICK).fit(X, y).profile_) == {"p0"}


@pytest.mark.parametrize("prior", ["auto", None])
def test_fixed_terms_and_every_refit_count_towards_max_terms(prior, named_matrix):
    X, scores = named_matrix(500, [0.01, 0.1, 3, 0])
    settings = {"max_terms": 2, "fixed": {"p3": 1}, "prior": prior, "n_bootstrap": 3}
    profile = SyMSSClassifier(**settings, **QUICK).fit(X, scores > np.median(scores)).profile_
    assert used(profile) == {"p2", "p3"}
    assert np.count_nonzero([profile.draws[name] for name in profile.penalties], axis=0).max() == 2


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{}, {"prior": None, "regularization": 0}])
def test_a_precision_holds_nine_times_in_ten_and_keeps_most_recall(
    settings, named_matrix, by_chance
):
    factors = np.tile([0.05, 0], 6) / np.logspace(1, -2, 12)
    X_new, scores_new = named_matrix(20_000, factors, noise=0.15, seed=99)
    cut, precisions, shares = np.median(scores_new), [], []
    for seed in range(50):
        X, scores = named_matrix(1500, factors, noise=0.15, seed=seed)
        model = SyMSSClassifier(min_precision=0.9, **QUICK | settings).fit(X, scores > cut)
        said = model.predict(X_new)
        precision, recall, _ = precision_recall_curve(
            scores_new > cut, model.decision_function(X_new)
        )
        precisions.append(precision_score(scores_new > cut, said))
        shares.append(recall_score(scores_new > cut, said) / recall[precision >= 0.9].max())
    assert np.mean(np.array(precisions) >= 0.9) >= by_chance(0.9, 50)[0]
    assert np.mean(shares) > 0.6


def test_a_precision_out_of_reach_is_refused_with_one_that_is_not(custom_matrix):
    X, scores = custom_matrix(600, noise=0.4)
    model = SyMSSClassifier(min_precision=0.97, **QUICK)
    with pytest.raises(ValueError, match=r"cannot support min_precision=0\.97") as error:
        model.fit(X, scores > 0.5)
    assert not hasattr(model, "profile_")
    offered = float(re.search(r"about (0\.\d+)", str(error.value))[1])
    said = model.set_params(min_precision=offered - 0.02).fit(X, scores > 0.5).predict(X)
    assert precision_score(scores > 0.5, said) > offered > 0.5


def test_a_profile_gets_a_precise_threshold_that_its_scores_keep(custom_matrix, planted):
    X, scores = custom_matrix(1000)
    given = WeightProfile(weights=dict(zip(ROLES, planted, strict=True)))
    model = SyMSSClassifier(profile=given, min_precision=0.9, n_bootstrap=2).fit(X, scores > 0.5)
    assert (model.predict(X) == (model.profile_.score(X) > model.threshold_)).all()
    assert 0.9 < precision_score(scores > 0.5, model.predict(X)) < 0.95
    assert model.profile_.draws["threshold"] == pytest.approx([model.threshold_] * 2, abs=0.03)


def test_with_no_terms_allowed_a_few_pairs_determine_the_roles(named_matrix):
    X, scores = named_matrix(40, [0.1] * 12)
    by_limit = SyMSSRegressor(max_terms=0, **QUICK).fit(X, scores).profile_
    by_name = SyMSSRegressor(fixed=dict.fromkeys(by_limit.penalties, 0), **QUICK).fit(X, scores)
    assert by_limit.undetermined == by_name.profile_.undetermined == {}
    assert by_limit.values == by_name.profile_.values
