import json

import numpy as np
import pytest
from scipy.stats import pearsonr
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from experiments.calibration import PLANTED, Scenario, simulate
from symss_opt import SyMSSClassifier, SyMSSRegressor
from symss_opt.analysis import Split, evaluate_fit

QUICK = {"n_generations": 8, "n_offspring": 40, "n_parents": 8, "random_state": 0}


def split(task, n_pairs, seed):
    return Split(f"sample {seed}", *simulate(Scenario(task, n_pairs), PLANTED, seed))


def evaluate(estimator, train, test=None, **arguments):
    return evaluate_fit(estimator(**QUICK).fit(train.X, train.y), train, test, **arguments)


def test_test_figures_are_the_models_own():
    train, test = split("paraphrase", 100, 0), split("paraphrase", 150, 1)
    model = SyMSSClassifier(**QUICK).fit(train.X, train.y)
    result = evaluate_fit(model, train, test)
    assert result.metrics["accuracy"].to_dict() == pytest.approx(
        {"training": model.score(train.X, train.y), "test": model.score(test.X, test.y)}
    )
    document = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert document["metrics"]["test"]["pairs"] == 150


def test_tiny_sets_are_left_out_one_at_a_time_and_pooled():
    train = split("similarity", 12, 0)
    result = evaluate(SyMSSRegressor, train)
    expected = cross_val_predict(SyMSSRegressor(**QUICK), train.X, train.y, cv=LeaveOneOut())
    figure = result.metrics.loc["cross-validated", "pearson"]
    assert figure == pytest.approx(pearsonr(train.y, expected)[0])
    assert not result.weights["determined"].any()
    assert "too few" in result.notes[0]


def test_copies_of_a_pair_never_predict_each_other():
    generator = np.random.default_rng(0)
    X, y = generator.random((8, 3)), generator.random(8)
    pairs = [(f"Text {i}", "again") for i in range(8)]
    copies = [(b.upper(), f"{a}!") for a, b in pairs]
    train = Split("doubled", np.vstack([X, X]), np.tile(y, 2), pairs + copies)
    predicted = evaluate(SyMSSRegressor, train).predictions["predicted"]
    rest = SyMSSRegressor(**QUICK).fit(np.vstack([X[1:], X[1:]]), np.tile(y[1:], 2))
    assert predicted[[0, 8]].tolist() == pytest.approx([rest.predict(X[:1])[0]] * 2)


def test_pooled_similarities_agree_with_the_threshold_whatever_the_labels():
    train = split("paraphrase", 120, 0)
    words = train._replace(y=np.where(train.y, "alike", "unlike"))
    result = evaluate(SyMSSClassifier, words)
    rows = result.predictions
    assert rows["target"].tolist() == train.y.tolist()
    assert rows["predicted"].eq(rows["similarity"] > result.profile.threshold).all()
    assert result.metrics.loc["cross-validated", "accuracy"] > 0.75


def test_worst_errors_come_from_both_sides_with_their_terms():
    result = evaluate(SyMSSRegressor, split("similarity", 60, 0), split("similarity", 60, 1))
    residuals = result.predictions.eval("predicted - target")
    assert {residuals.idxmin(), residuals.idxmax()} <= set(result.errors.index)
    sums = [sum(terms.values()) for terms in result.errors["terms"]]
    assert sums == pytest.approx(result.errors["similarity"].tolist())


def test_test_pairs_seen_in_training_are_counted():
    train = split("similarity", 40, 0)._replace(pairs=[(f"a{i}", "b") for i in range(40)])
    test = split("similarity", 40, 1)._replace(pairs=[("B", f"a {i}") for i in range(37, 77)])
    assert "3 of the 40 test pairs" in evaluate(SyMSSRegressor, train, test).notes[-1]


def test_a_fold_that_cannot_be_fitted_leaves_labelled_training_figures():
    train = Split("lopsided", np.linspace(0, 1, 12).reshape(6, 2), [0, 0, 0, 0, 0, 1])
    result = evaluate(SyMSSClassifier, train)
    assert result.metrics.index.tolist() == ["training"]
    assert "on training data" in result.notes[-1]


@pytest.mark.parametrize(
    ("y", "message"), [(None, "no labels"), ([0, 1], "differ in length"), ([0, 1, 2], "label 2")]
)
def test_unusable_test_targets_are_refused(y, message):
    train = split("paraphrase", 40, 0)
    with pytest.raises(ValueError, match=message):
        evaluate(SyMSSClassifier, train, Split("test", train.X[:3], y))
