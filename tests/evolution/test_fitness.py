import numpy as np
import pandas as pd
import pytest
from scipy.stats import pearsonr, spearmanr
from sklearn import metrics

from symss_opt._names import ROLES, feature_columns
from symss_opt.evolution import (
    THRESHOLD_FITNESSES,
    Objective,
    Sample,
    Space,
    best_threshold,
    classification_metrics,
    fitness,
    regression_metrics,
)
from symss_opt.evolution.anchor import logistic_anchor
from symss_opt.scoring import raw_scores, read_matrix

MEASURES = {
    "accuracy": metrics.accuracy_score,
    "grid_accuracy": metrics.accuracy_score,
    "balanced_accuracy": metrics.balanced_accuracy_score,
    "f1": metrics.f1_score,
}


def make_sample(n_pairs, kind, weights="none", binary=False):
    """Masses are continuous, or 0 and 1; "tied" also has few distinct scores."""
    rng = np.random.default_rng(0)
    mass = (rng.random((n_pairs, 5)) < 0.6) * (rng.random((n_pairs, 5)) if kind == "varied" else 1)
    values = rng.random((n_pairs, 7))
    if kind == "tied":
        mass[:, 2:], values = 0, values.round()
    columns = [*feature_columns(ROLES, ["negation"]), "bonus:cosine"]
    matrix = read_matrix(np.hstack([values[:, :5] * mass, mass, values[:, 5:]]), columns)
    y = raw_scores(matrix, np.array([3, 4, 2, 1, 1, 0.3, 0.1])) + rng.normal(0, 0.2, n_pairs)
    weight = {"none": None, "whole": rng.integers(0, 4, n_pairs) * 1.0, "any": rng.random(n_pairs)}
    return Sample.of(matrix, y > 0.3 if binary else y, weight[weights])


def population(sample, size=4):
    space = Space.of(sample)
    return space, space.scatter(size + 1, np.random.default_rng(1))[1:]


@pytest.mark.parametrize("weights", ["none", "whole"])
@pytest.mark.parametrize("kind", ["varied", "patterns", "tied"])
@pytest.mark.parametrize(("name", "reference"), [("pearson", pearsonr), ("spearman", spearmanr)])
def test_correlations_agree_with_scipy(name, reference, kind, weights):
    sample = make_sample(9000, kind, weights)
    space, vectors = population(sample)
    rows = np.arange(len(sample.y)).repeat(sample.weight.astype(int))
    expected = [reference(raw_scores(sample.matrix, v)[rows], sample.y[rows])[0] for v in vectors]
    tolerance = 1e-3 if (name, kind) == ("spearman", "tied") else 1e-6
    assert Objective(sample, space, name)(vectors) == pytest.approx(expected, abs=tolerance)


@pytest.mark.parametrize(
    ("n_pairs", "kind", "weights"),
    [(50, "tied", "any"), (1203, "tied", "none"), (1203, "varied", "whole")],
)
@pytest.mark.parametrize("name", THRESHOLD_FITNESSES)
def test_threshold_fitnesses_agree_with_scikit_learn(name, n_pairs, kind, weights):
    sample = make_sample(n_pairs, kind, weights, binary=True)
    space, vectors = population(sample)
    for vector, value in zip(vectors, Objective(sample, space, name)(vectors), strict=True):
        scores = raw_scores(sample.matrix, vector)
        said = scores > best_threshold(scores, sample.y, name, sample.weight)
        assert value == pytest.approx(MEASURES[name](sample.y, said, sample_weight=sample.weight))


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


@pytest.mark.parametrize("name", ["pearson", "spearman", *THRESHOLD_FITNESSES])
def test_constant_scores_give_chance_and_no_nan(name):
    mass = np.random.default_rng(0).random((400, 2))
    frame = pd.DataFrame(np.hstack([0.7 * mass, mass]), columns=feature_columns(ROLES[:2]))
    sample = Sample.of(read_matrix(frame), np.arange(400) % 2)
    space, vectors = population(sample)
    chance = {"pearson": 0, "spearman": 0, "f1": 2 / 3}.get(name, 0.5)
    assert Objective(sample, space, name)(vectors) == pytest.approx(chance, abs=0.15)


@pytest.mark.parametrize("name", ["accuracy", "f1"])
def test_screening_ranks_children_as_their_fitness_does(name):
    sample = make_sample(3000, "varied", binary=True)
    space = Space.of(sample)
    steps = np.random.default_rng(0).normal(0, 0.15, (100, 7)) * space.unit
    children = space.repair(np.array([0.2] * 5 + [0.2, 0.2]) + steps)
    objective = Objective(sample, space, name, regularization=1)
    assert spearmanr(objective.screen(children), objective(children))[0] > 0.9


@pytest.mark.parametrize("name", ["pearson", "accuracy"])
def test_threads_change_no_bit(name, monkeypatch):
    monkeypatch.setattr(fitness, "_WORTH_THREADS", 0)
    sample = make_sample(5000, "varied", binary=True)
    space, vectors = population(sample, 100)
    one, two = (Objective(sample, space, name, 1, n_threads)(vectors) for n_threads in (1, 2))
    assert (one == two).all()


def test_the_anchor_finds_planted_factors_and_keeps_fixed_ones():
    sample = make_sample(20_000, "varied", binary=True)
    assert logistic_anchor(sample, Space.of(sample))[5:] == pytest.approx([0.3, 0.1], abs=0.05)
    assert logistic_anchor(sample, Space.of(sample, {"cosine": 0.4}))[6] == 0.4


def test_metrics_worked_by_hand():
    found = classification_metrics([1, 1, 1, 1, 0, 0], [1, 1, 1, 0, 1, 0])
    assert found == pytest.approx(
        {
            "precision": 0.75,
            "recall": 0.75,
            "rejection": 0.5,
            "f1": 0.75,
            "f1_rejection": 0.6,
            "accuracy": 2 / 3,
        }
    )
    assert classification_metrics([1, 0], [0, 0])["precision"] == 0
    assert regression_metrics([1, 2, 3], [1, 2, 6]) == pytest.approx(
        {"pearson": 5 / 28**0.5, "spearman": 1, "rmse": 3**0.5}
    )
    assert regression_metrics([1, 2, 3], [2, 2, 2])["pearson"] == 0
