"""Fitnesses of a user's own, and settings that could be ignored without anyone noticing."""

import numpy as np
import pytest
from deap import base, tools
from sklearn.metrics import (
    average_precision_score,
    balanced_accuracy_score,
    fbeta_score,
    make_scorer,
    mean_absolute_error,
)

from symss_opt import SyMSSClassifier, SyMSSRegressor, WeightProfile
from symss_opt._names import ROLES
from symss_opt.fitting.fitness.thresholds import all_cuts

QUICK = {"n_parents": 8, "n_offspring": 30, "n_generations": 8, "random_state": 0}


def cost(y, said):
    return np.mean(5 * (said > y) + (said < y))


def least_cost(y, scores):
    return min(cost(y, scores > cut) for cut in all_cuts(scores))


@pytest.fixture(scope="module")
def labelled(custom_matrix):
    X, scores = custom_matrix(300, noise=0.2)
    return X, scores > 0.5


@pytest.mark.parametrize(
    "fitness",
    [
        make_scorer(cost, greater_is_better=False),
        lambda model, X, y: -cost(y, model.predict(X)),
        lambda y, scores: -cost(y, scores > 0.5),
        lambda y, scores: -min(cost(y, scores > cut) for cut in np.arange(0, 1, 0.1)),
    ],
)
def test_the_threshold_is_the_best_one_for_the_cost_that_chose_the_weights(fitness, labelled):
    X, y = labelled
    model = SyMSSClassifier(fitness=fitness, **QUICK).fit(X, y)
    assert cost(y, model.predict(X)) == pytest.approx(least_cost(y, model.decision_function(X)))
    assert cost(y, model.predict(X)) < cost(y, SyMSSClassifier(**QUICK).fit(X, y).predict(X))


def test_a_function_whose_own_threshold_lies_beyond_one_still_chooses(labelled):
    X, y = labelled
    model = SyMSSClassifier(fitness=lambda y, s: -cost(y, s > 5), **QUICK).fit(10 * X, y)
    scores = model.decision_function(10 * X)
    assert cost(y, scores > 0) == pytest.approx(least_cost(y, scores))


def test_a_scorer_sees_the_users_own_labels(labelled):
    X, y = labelled[0], np.where(labelled[1], "alike", "other")
    scorer = make_scorer(fbeta_score, beta=3, pos_label="alike")
    model = SyMSSClassifier(fitness=scorer, **QUICK).fit(X, y)
    scores = -model.decision_function(X)
    best = max(fbeta_score(labelled[1], scores > cut, beta=3) for cut in all_cuts(scores)[:150])
    assert scorer(model, X, y) == pytest.approx(best)
    assert model.profile_.signature["fitness"] == "scorer:fbeta_score"


def test_a_scorer_of_scores_goes_by_its_name(labelled):
    X, y = labelled[0], np.where(labelled[1], "alike", "other")
    model = SyMSSClassifier(fitness="roc_auc", **QUICK | {"n_generations": 2}).fit(X, y)
    assert model.history_["best"].max() > 0.7 < balanced_accuracy_score(y, model.predict(X))


@pytest.mark.parametrize("names", [("alike", "other"), ("yes", "no")])
def test_a_scorer_of_scores_follows_its_positive_label(names, labelled):
    X, y = labelled[0], np.where(labelled[1], *names)
    scorer = make_scorer(
        average_precision_score, response_method="decision_function", pos_label=names[0]
    )
    model = SyMSSClassifier(fitness=scorer, **QUICK | {"n_generations": 2}).fit(X, y)
    assert model.history_["best"].max() == pytest.approx(scorer(model, X, y))


def test_a_regressors_scorer_judges_the_predicted_ratings(custom_matrix):
    X, scores = custom_matrix(100)
    model = SyMSSRegressor(fitness="neg_mean_absolute_error", **QUICK).fit(X, 50 * scores)
    error = mean_absolute_error(50 * scores, model.predict(X))
    assert model.history_["best"].max() == pytest.approx(-error)


@pytest.mark.parametrize(
    ("fitness", "message"),
    [
        ("neg_log_loss", "predict or decision_function"),
        (make_scorer(lambda y, said: (y == said) @ np.arange(len(y))), "as sample_weight"),
    ],
)
def test_a_scorer_that_cannot_be_obeyed_is_refused(fitness, message, labelled):
    with pytest.raises(ValueError, match=message):
        SyMSSClassifier(fitness=fitness).fit(*labelled)


@pytest.mark.parametrize("n_pairs", [20, 300])
def test_a_term_is_free_of_a_prior_that_has_never_seen_it(n_pairs, named_matrix, planted):
    X, scores = named_matrix(n_pairs, [0.01], noise=0.01)
    mine = np.random.default_rng(0).random(n_pairs)
    prior = WeightProfile(weights=dict(zip(ROLES, planted, strict=True)), penalties={"p0": 0.01})
    model = SyMSSRegressor(prior=prior, random_state=0)
    model.fit(X.assign(**{"penalty:mine": mine}), scores - mine)
    assert model.profile_.penalties["mine"] == pytest.approx(1, abs=0.1)


def test_a_toolbox_with_its_own_evaluate_is_refused(labelled):
    toolbox = base.Toolbox()
    for name in ("mate", "mutate", "select", "evaluate"):
        toolbox.register(name, tools.selBest)
    with pytest.raises(ValueError, match="evaluate would never be called"):
        SyMSSClassifier(optimizer=toolbox).fit(*labelled)


@pytest.mark.parametrize("prior", [None, WeightProfile(weights=dict.fromkeys(ROLES, 1))])
@pytest.mark.parametrize("fitness", [lambda y, s: 0.1, make_scorer(lambda y, said: 0.1)])
def test_a_constant_fitness_determines_nothing(fitness, prior, labelled):
    with pytest.warns(UserWarning, match="same for every weight vector"):
        model = SyMSSClassifier(fitness=fitness, prior=prior, **QUICK).fit(*labelled)
    assert model.profile_.undetermined == dict.fromkeys(ROLES, "the fitness never changes")


def test_a_term_with_one_real_value_among_traces_is_undetermined(named_matrix):
    X, scores = named_matrix(300, [0.01])
    X["penalty:rare"] = np.r_[0.3, np.linspace(0.003, 0.0001, 20), np.zeros(279)]
    profile = SyMSSRegressor(**QUICK).fit(X, scores).profile_
    assert profile.undetermined == {"rare": "it varies in only 1 of the pairs"}
