import numpy as np
import pandas as pd
import pytest
from scipy.stats import pearsonr, spearmanr
from sklearn import metrics

from symss_opt._names import ROLES, feature_columns
from symss_opt.evolution import Objective, best_threshold
from symss_opt.fitting.fitness import evaluator
from symss_opt.scoring import raw_scores, read_matrix
from symss_opt.scoring.profile import weight_vector

MEASURES = {
    "accuracy": metrics.accuracy_score,
    "grid_accuracy": metrics.accuracy_score,
    "balanced_accuracy": metrics.balanced_accuracy_score,
    "f1": metrics.f1_score,
}


def make_pairs(n_pairs, kind, weights="none", binary=False):
    """Masses are continuous, or 0 and 1; "tied" also has few distinct scores."""
    rng = np.random.default_rng(0)
    mass = (rng.random((n_pairs, 5)) < 0.6) * (rng.random((n_pairs, 5)) if kind == "varied" else 1)
    values = rng.random((n_pairs, 7))
    if kind == "tied":
        mass[:, 2:], values = 0, values.round()
    columns = [*feature_columns(ROLES, ["negation"]), "bonus:cosine"]
    X = pd.DataFrame(np.hstack([values[:, :5] * mass, mass, values[:, 5:]]), columns=columns)
    y = raw_scores(read_matrix(X), np.array([3, 4, 2, 1, 1, 0.3, 0.1]))
    y += rng.normal(0, 0.2, n_pairs)
    weight = {
        "none": np.ones(n_pairs),
        "whole": rng.integers(0, 4, n_pairs),
        "any": rng.random(n_pairs),
    }
    return X, y > 0.3 if binary else y, weight[weights]


def population(objective, size=4):
    return np.random.default_rng(1).random((size, len(objective.names)))


def scores_of(objective, vector, X):
    matrix = read_matrix(X)
    return raw_scores(matrix, weight_vector(objective.profile(vector), matrix))


@pytest.mark.parametrize("weights", ["none", "whole"])
@pytest.mark.parametrize("kind", ["varied", "patterns", "tied"])
@pytest.mark.parametrize(("name", "reference"), [("pearson", pearsonr), ("spearman", spearmanr)])
def test_correlations_agree_with_scipy(name, reference, kind, weights):
    X, y, weight = make_pairs(3000, kind, weights)
    objective = Objective(X, y, name, sample_weight=weight)
    vectors, rows = population(objective), np.arange(len(y)).repeat(weight.astype(int))
    expected = [reference(scores_of(objective, v, X)[rows].round(11), y[rows])[0] for v in vectors]
    assert objective(vectors) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("n_pairs", "kind", "weights"),
    [(50, "tied", "any"), (1203, "tied", "none"), (1203, "varied", "whole")],
)
@pytest.mark.parametrize("name", MEASURES)
def test_threshold_fitnesses_agree_with_scikit_learn(name, n_pairs, kind, weights):
    X, y, weight = make_pairs(n_pairs, kind, weights, binary=True)
    objective = Objective(X, y, name, regularization=0, sample_weight=weight)
    for vector in population(objective):
        scores = scores_of(objective, vector, X)
        said = scores > best_threshold(scores, y, name, weight)
        assert objective(vector) == pytest.approx(MEASURES[name](y, said, sample_weight=weight))


@pytest.mark.parametrize("name", ["accuracy", "balanced_accuracy", "f1"])
def test_no_threshold_beats_the_best_one(name):
    rng = np.random.default_rng(0)
    scores = rng.integers(0, 8, 60) / 10
    y = scores + rng.normal(0, 0.3, 60) > 0.3
    best = max(MEASURES[name](y, scores > cut) for cut in [-1, *np.unique(scores)])
    assert MEASURES[name](y, scores > best_threshold(scores, y, name)) == best


def test_thresholds_lie_midway_or_on_the_grid():
    assert best_threshold([0.1, 0.42, 0.48, 0.9], [0, 0, 1, 1]) == pytest.approx(0.45)
    assert best_threshold([0.1, 0.3, 0.31, 0.9], [0, 0, 1, 1], "grid_accuracy") == 0.3
    assert best_threshold([0.5, 0.5, 0.5], [0, 1, 1]) < 0.5


@pytest.mark.parametrize("name", ["pearson", "spearman", *MEASURES])
def test_constant_scores_give_chance_and_no_nan(name):
    mass = np.random.default_rng(0).random((400, 2))
    X = pd.DataFrame(np.hstack([0.7 * mass, mass]), columns=feature_columns(ROLES[:2]))
    objective = Objective(X, np.arange(400) % 2, name)
    chance = {"pearson": 0, "spearman": 0, "f1": 2 / 3}.get(name, 0.5)
    assert objective(population(objective)) == pytest.approx(chance, abs=0.05)


def test_smoothing_stays_near_the_plain_value():
    X, y, _ = make_pairs(3000, "varied", binary=True)
    smooth, plain = (Objective(X, y, prior=None, regularization=r) for r in (1, 0))
    loss = plain(population(plain)) - smooth(population(plain))
    assert (loss > 0).all()
    assert (loss < 0.02).all()


def test_smoothing_finds_a_threshold_far_out_in_the_tail():
    level = np.r_[np.full(1960, 0.1), np.full(20, 0.6), np.full(20, 0.9)]
    X = level[:, None] + np.random.default_rng(0).normal(0, 0.01, (2000, 2))
    assert Objective(X, level > 0.7, "f1", prior=None)([0.5, 0.5]) > 0.9


@pytest.mark.parametrize("name", ["accuracy", "f1", "pearson"])
def test_estimates_rank_children_as_their_fitness_does_and_are_counted_apart(name):
    objective = Objective(*make_pairs(3000, "varied", binary=True)[:2], name)
    children = 0.4 + np.random.default_rng(0).normal(0, 0.06, (100, 7))
    assert spearmanr(objective.estimate(children), objective(children))[0] > 0.9
    objective(children[:7])
    assert (objective.n_evaluations, objective.n_estimates) == (107, 100)


@pytest.mark.parametrize("name", ["pearson", "accuracy"])
def test_threads_change_no_bit(name, monkeypatch):
    monkeypatch.setattr(evaluator, "_WORTH_THREADS", 0)
    X, y, _ = make_pairs(5000, "varied", binary=True)
    one, two = (Objective(X, y, name, n_jobs=n) for n in (1, 2))
    assert (one(population(one, 100)) == two(population(one, 100))).all()


def test_the_logistic_prior_finds_planted_factors_and_keeps_fixed_ones():
    X, y, _ = make_pairs(20_000, "varied", binary=True)
    free, held = Objective(X, y), Objective(X, y, fixed={"cosine": 0.4})
    found = free.profile(free.start).values
    assert (found["negation"], found["cosine"]) == pytest.approx((0.3, 0.1), abs=0.05)
    assert held.profile(held.start).bonuses["cosine"] == 0.4
