import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    parametrize_with_checks,
)

from symss_opt import (
    RoleFeatures,
    SyMSSClassifier,
    SyMSSRanker,
    SyMSSRegressor,
    WeightProfile,
    read_pairs,
)
from symss_opt.estimators.base import check_fit

QUICK = {"n_generations": 10, "random_state": 0}
SMALL = {"n_parents": 10, "n_offspring": 40, "n_generations": 10}
X4 = np.array([[0.1, 0.2], [0.4, 0.3], [0.6, 0.9], [0.8, 0.7]])
Y4 = [0, 0, 1, 1]


@pytest.fixture(scope="module")
def sample():
    pairs, y = read_pairs("sample")
    return pairs[::7], y[::7]


@pytest.mark.filterwarnings("ignore:The pairs labelled 1")
@parametrize_with_checks([SyMSSClassifier(**SMALL), SyMSSRegressor(**SMALL), SyMSSRanker(**SMALL)])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_column_names_of_an_own_matrix_are_checked():
    check_dataframe_column_names_consistency("SyMSSRegressor", SyMSSRegressor(**QUICK))


def test_text_a_pipeline_and_a_matrix_give_one_model(sample):
    pairs, y = sample
    features = RoleFeatures(method="paper", measure="lin")
    direct = SyMSSClassifier(features=features, **QUICK).fit(pairs, y)
    piped = make_pipeline(features, SyMSSClassifier(**QUICK)).fit(np.array(pairs), y)
    assert direct.profile_ == piped[-1].profile_
    assert direct.profile_.features["measure"] == "lin"
    assert "parser" in direct.profile_.signature["versions"]
    expected = direct.decision_function(pd.DataFrame(pairs))
    assert (piped.decision_function(pairs) == expected).all()
    assert (piped[-1].decision_function(pairs) == expected).all()
    assert direct.decision_function(features.transform(pairs).iloc[:, ::-1]) == pytest.approx(
        expected
    )
    assert (pickle.loads(pickle.dumps(direct)).decision_function(pairs) == expected).all()
    with pytest.raises(ValueError, match="do not match the profile"):
        direct.predict(RoleFeatures(method="paper", measure="path").transform(pairs))


@pytest.mark.slow
def test_searches_reach_the_default_features(sample):
    grid = {"features__method": ["paper", "aligned"]}
    search = GridSearchCV(SyMSSClassifier(**QUICK), grid, cv=2, error_score="raise").fit(*sample)
    best = search.best_estimator_
    assert best.profile_.features["method"] == search.best_params_["features__method"]
    assert cross_val_score(clone(best), *sample, cv=2).mean() == pytest.approx(search.best_score_)


def test_a_profile_brings_its_feature_settings_to_text(sample):
    paper = WeightProfile.load("paper-paraphrase")
    model = SyMSSClassifier(profile="paper-paraphrase").fit(*sample)
    assert model.profile_.features == paper.features
    assert model.profile_.weights == pytest.approx(paper.weights)
    model.set_params(features__measure="lin", fixed={"unshared_role": 0.3}).fit(*sample)
    assert model.profile_.features == paper.features | {"measure": "lin"}
    assert model.profile_.penalties == {"unshared_role": 0.3}


def test_text_is_not_scored_silently_with_guessed_settings(sample):
    pairs, y = sample
    features = RoleFeatures(measure="lin")
    X = features.transform(pairs)
    X.attrs.clear()
    model = SyMSSClassifier(**QUICK).fit(X, y)
    with pytest.warns(UserWarning, match="did not record its feature settings"):
        model.predict(pairs[:1])
    model.set_params(features=features)
    assert (model.decision_function(pairs) == model.decision_function(X)).all()
    assert model.predict_proba([]).shape == (0, 2)


def test_a_model_of_an_own_matrix_refuses_text():
    with pytest.raises(ValueError, match="cannot score text"):
        SyMSSClassifier(**QUICK).fit(X4, Y4).predict([("A dog.", "A cat.")])


@pytest.mark.parametrize(
    ("estimator", "X", "y", "message"),
    [
        (SyMSSClassifier, X4, [1, 1, 1, 1], "only one class"),
        (SyMSSClassifier, X4, [0.1, 2.5, 3.0, 4.2], "continuous.*SyMSSRegressor"),
        (SyMSSClassifier, X4, [1, 2, 3, 4], "4 values.*SyMSSRegressor"),
        (SyMSSClassifier, X4, ["yes", None, "no", "no"], "NaN.*index 1"),
        (SyMSSClassifier, X4, np.array(["yes", 1, 1, 1], dtype=object), "mix text and numbers"),
        (SyMSSRegressor, X4, [2, 2, 2, 2], "constant"),
        (SyMSSRegressor, X4, [1, 2, np.nan, 4], "NaN.*index 2"),
        (SyMSSRegressor, X4, ["yes", "no", "no", "no"], "must be numbers.*SyMSSClassifier"),
        (SyMSSRegressor, X4, [1, 2, 3], "4 pairs but 3 targets"),
        (SyMSSRegressor, X4[:1], [1], "Too few pairs"),
        (SyMSSRegressor, [], [], "Too few pairs"),
        (SyMSSRegressor, [("A dog.", "A cat.")] * 2, [1, 2, 3], "2 pairs but 3 targets"),
        (SyMSSRegressor, ["A dog.", "A cat."], [1, 2], "pair"),
    ],
)
def test_bad_data_gets_one_line(estimator, X, y, message):
    with pytest.raises((ValueError, TypeError), match=message) as error:
        estimator().fit(X, y)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"fitness": "acuracy"}, "Did you mean 'accuracy'"),
        ({"fitness": lambda y, scores: np.nan}, "NaN or infinity for every"),
        ({"fitness": lambda y, scores: scores}, "must return one number"),
        ({"n_parents": 0}, "n_parents"),
        ({"n_offspring": 10**9}, "n_offspring=1,000,000,000 would exhaust"),
        ({"prior": "generel"}, "No profile at generel.*'logistic'"),
        ({"prior": 0.5}, "prior must be a profile"),
        ({"prior": WeightProfile(weights={"verb": 1})}, "prior= comes from other features"),
        ({"start": WeightProfile(weights={"verb": 1})}, "start= comes from other features"),
        ({"profile": "paper-similarity", "prior": "general"}, "profile=.*prior="),
        ({"max_terms": -1}, "max_terms"),
        ({"min_precision": 95}, "between 0 and 1"),
        ({"min_precision": 0.9, "fitness": "f1"}, "min_precision=.*fitness='f1'"),
        ({"min_precision": 0.9}, "takes 35 paraphrases.*0.34 at most"),
        ({"callback": 3}, "callback must be"),
        ({"callback": lambda: None}, "function of one argument"),
        ({"optimizer": lambda objective: None}, r"\(objective, rng\)"),
        ({"optimizer": "cma"}, "optimizer must be"),
        ({"optimizer": print, "checkpoint": "folder"}, "checkpoint=.*optimizer="),
        ({"optimizer": lambda objective, rng: None}, "must return its best vector, 2 numbers"),
        ({"n_generations": 1.5}, "n_generations"),
        ({"regularization": -1}, "regularization"),
        ({"random_state": "seed"}, "random_state"),
        ({"features": "paper"}, "RoleFeatures"),
        ({"features": RoleFeatures}, r"RoleFeatures\(...\)"),
        ({"fixed": {"verbs": 0.5}}, "Did you mean 'verb'"),
        ({"fixed": {"verb": -1}}, "0 or more"),
        ({"fixed": {"verb": 2}}, "sum to 1"),
        ({"fixed": {"subject": 0, "verb": 0}}, "sum to 1"),
        ({"bounds": {"verb": (0.5, 0.1)}}, "low <= high"),
        ({"fixed": {"verb": 0.5}, "bounds": {"verb": (0, 1)}}, "both fixed and given bounds"),
        ({"profile": "paper-similarity", "bounds": {"verb": (0, 1)}}, "profile=.*bounds="),
        ({"profile": WeightProfile(weights={"verb": 1})}, "do not match the profile"),
    ],
)
def test_bad_parameters_get_one_line(parameters, message):
    with pytest.raises((ValueError, TypeError, OSError), match=message) as error:
        SyMSSClassifier(**{"n_generations": 1} | parameters).fit(X4, Y4)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize(
    "parameters",
    [
        {"features": RoleFeatures(), "start": "paper-similarity"},
        {"features": RoleFeatures("paper"), "prior": "general"},
        {"fixed": {"negaton": 1}},
        {"profile": "general", "max_terms": 2},
    ],
)
def test_settings_that_do_not_suit_the_features_are_refused_before_parsing(
    parameters, sample, monkeypatch
):
    monkeypatch.setattr(RoleFeatures, "transform", lambda *_: pytest.fail("parsed"))
    with pytest.raises(ValueError, match=r"other features|Did you mean|already keep"):
        SyMSSClassifier(**parameters).fit(*sample)


def test_a_refused_fit_leaves_the_earlier_one_as_it_was():
    model = SyMSSClassifier(**QUICK).fit(X4, ["no", "no", "yes", "yes"])
    with pytest.raises(ValueError, match="Unknown term"):
        model.set_params(fixed={"verb": 0.5}).fit(X4[:, :1], Y4)
    assert model.predict(X4).tolist() == ["no", "no", "yes", "yes"]


def test_targets_can_be_checked_before_there_are_features():
    with pytest.raises(ValueError, match="only one class"):
        check_fit(SyMSSClassifier(), [("A dog.", "A cat.")] * 5, np.ones(5))
