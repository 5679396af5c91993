import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, log_loss

from symss_opt import RoleFeatures, SyMSSClassifier, SyMSSRegressor, WeightProfile, read_pairs
from symss_opt._names import ROLES
from symss_opt.data import experiment_two_matrix

QUICK = {"n_generations": 15, "random_state": 0}


def test_experiment_two_reaches_the_true_optimum():
    X, ratings = experiment_two_matrix()
    model = SyMSSRegressor(random_state=0).fit(X, ratings)
    assert np.corrcoef(model.predict(X), ratings)[0, 1] == pytest.approx(0.97705, abs=5e-6)
    optimum = np.array([0.613, 0.752, 0.651, 0.469])
    assert model.weights_.to_numpy() == pytest.approx(optimum / optimum.sum(), abs=1e-3)
    assert list(model.profile_.undetermined) == list(ROLES[:4])


@pytest.mark.parametrize("fitness", ["pearson", "spearman"])
def test_ratings_give_back_planted_weights_on_their_own_scale(fitness, custom_matrix, planted):
    X, scores = custom_matrix(300, noise=0)
    model = SyMSSRegressor(fitness=fitness, **QUICK).fit(X, 20 + 50 * scores)
    assert model.weights_.to_numpy() == pytest.approx(planted, abs=0.005)
    assert model.predict(X) == pytest.approx(20 + 50 * scores, abs=0.3)


@pytest.mark.parametrize("fitness", ["accuracy", "grid_accuracy", "balanced_accuracy", "f1"])
def test_labels_give_back_planted_weights_and_threshold(fitness, custom_matrix, planted):
    X, scores = custom_matrix(1500, noise=0)
    model = SyMSSClassifier(fitness=fitness, **QUICK).fit(X, scores > 0.55)
    assert model.weights_.to_numpy() == pytest.approx(planted, abs=0.02)
    assert model.threshold_ == pytest.approx(0.55, abs=0.01)


def test_the_prior_does_not_hold_back_a_role_that_dominates():
    X = np.random.default_rng(0).random((300, 5))
    model = SyMSSClassifier(**QUICK).fit(X, X @ [0.02, 0.9, 0.04, 0.02, 0.02] > 0.5)
    assert model.weights_["verb"] == pytest.approx(0.9, abs=0.08)


def test_ratings_that_fall_with_similarity_are_noticed(custom_matrix):
    X, scores = custom_matrix(200)
    with pytest.warns(UserWarning, match="distances or ranks") as caught:
        SyMSSRegressor(**QUICK).fit(X, -scores)
    assert caught[0].filename == __file__


def test_features_that_lost_their_names_are_refused(named_matrix):
    X, scores = named_matrix(50, [0.01])
    with pytest.raises(ValueError, match="without its column names"):
        SyMSSRegressor(**QUICK).fit(X.to_numpy(), scores)


def test_one_models_weights_can_be_fixed_in_another(custom_matrix):
    X, scores = custom_matrix(100)
    weights = SyMSSRegressor(**QUICK).fit(X, scores).weights_
    for given in ({"fixed": weights}, {"profile": WeightProfile(weights=weights)}):
        model = SyMSSClassifier(**given).fit(X, scores > 0.5)
        assert model.weights_.to_dict() == pytest.approx(weights.to_dict())


def test_penalties_of_any_scale_are_found(named_matrix, planted):
    factors = [0.1, 0, 0.5, 10]
    X, scores = named_matrix(500, factors, noise=0)
    profile = SyMSSRegressor(random_state=0).fit(X, scores).profile_
    assert list(profile.weights.values()) == pytest.approx(planted, abs=0.005)
    assert list(profile.penalties.values()) == pytest.approx(factors, rel=0.02, abs=1e-3)


@pytest.mark.slow
def test_regularization_helps_on_new_pairs(named_matrix):
    factors = np.tile([0.05, 0], 8) / np.logspace(1, -2, 16)
    X_new, scores_new = named_matrix(20_000, factors, noise=0.3, seed=99)
    cut, results = np.quantile(scores_new, 0.33), []
    for seed in range(10):
        X, scores = named_matrix(1500, factors, noise=0.3, seed=seed)
        models = [SyMSSClassifier(regularization=r, random_state=0) for r in (1, 0)]
        models.append(LogisticRegression(max_iter=2000))
        results.append([m.fit(X, scores > cut).score(X_new, scores_new > cut) for m in models])
    regularized, plain, logistic = np.mean(results, axis=0)
    assert regularized > max(plain, logistic)


def test_fixed_weights_and_bounds_are_kept(named_matrix):
    X, scores = named_matrix(300, [0.01, 5])
    limits = {"fixed": {"subject": 0.5, "p0": 0.02}, "bounds": {"verb": (0, 0.1), "p1": (0, 2)}}
    profile = SyMSSRegressor(random_state=0, **limits).fit(X, scores).profile_
    assert (profile.weights["subject"], profile.penalties["p0"]) == (0.5, 0.02)
    assert (profile.weights["verb"], profile.penalties["p1"]) == pytest.approx((0.1, 2), abs=1e-3)
    assert profile.weights["verb"] <= 0.1
    assert sum(profile.weights.values()) == pytest.approx(1)


def test_all_roles_fixed_on_any_scale_leave_the_penalty_free(named_matrix):
    X, scores = named_matrix(500, [0.02], noise=0)
    profile = SyMSSRegressor(fixed=dict.fromkeys(ROLES, 3), **QUICK).fit(X, scores).profile_
    assert list(profile.weights.values()) == pytest.approx([0.2] * 5)
    assert profile.penalties["p0"] == pytest.approx(0.02, rel=0.2)


def test_a_profile_fixes_the_weights_even_of_a_four_role_matrix():
    X, ratings = experiment_two_matrix()
    model = SyMSSRegressor(profile="paper-similarity").fit(X.to_numpy(), ratings)
    assert np.corrcoef(model.predict(X.to_numpy()), ratings)[0, 1] == pytest.approx(
        0.9734, abs=5e-5
    )
    assert model.n_evaluations_ == len(model.history_) == 0
    assert not model.profile_.undetermined


def test_with_a_profile_only_the_threshold_is_learned(custom_matrix, planted):
    X, scores = custom_matrix(500, noise=0)
    given = WeightProfile(weights=dict(zip(ROLES, planted, strict=True)), threshold=0.9)
    model = SyMSSClassifier(profile=given).fit(X, scores > 0.4)
    assert model.profile_.weights == pytest.approx(given.weights)
    assert model.threshold_ == pytest.approx(0.4, abs=0.005)


def test_the_grid_keeps_the_papers_scale(named_matrix):
    X, scores = named_matrix(300, [0.02])
    model = SyMSSClassifier(fitness="grid_accuracy", **QUICK).fit(X, scores > 0.3)
    assert model.threshold_ in np.arange(21) / 20
    assert model.profile_.floor == 0
    assert model.score(X, scores > 0.3) == pytest.approx(model.history_["best"].iloc[-1])


def test_without_regularization_the_fitness_is_the_training_figure(custom_matrix):
    X, scores = custom_matrix(400)
    model = SyMSSClassifier(fitness="f1", regularization=0, **QUICK).fit(X, scores > 0.6)
    assert f1_score(scores > 0.6, model.predict(X)) == pytest.approx(model.history_["best"].max())


def test_a_users_fitness_sees_the_pairs_in_order_and_may_return_nan(custom_matrix):
    X, scores = custom_matrix(40, noise=0)

    def closeness(y, candidate):
        assert (y == scores).all()
        error = np.abs(y - candidate).mean()
        return -error if error < 0.04 else np.nan

    model = SyMSSRegressor(fitness=closeness, n_offspring=50, **QUICK).fit(X, scores)
    assert -0.003 < model.history_["best"].iloc[-1] <= 0
    assert model.history_.notna().all(axis=None)
    assert model.profile_.signature["fitness"].endswith("closeness")


def test_history_counts_generations_and_never_loses_the_best(custom_matrix):
    X, scores = custom_matrix(200)
    model = SyMSSRegressor(n_restarts=2, patience=None, **QUICK).fit(X, scores)
    assert model.n_evaluations_ == 2 * (30 + 15 * 200)
    for _, run in model.history_.groupby("restart"):
        assert run["generation"].tolist() == list(range(16))
        assert run["best"].is_monotonic_increasing
    r = np.corrcoef(model.predict(X), scores)[0, 1]
    assert r == pytest.approx(model.history_["best"].max(), abs=1e-12)


def test_patience_ends_a_converged_run(custom_matrix):
    model = SyMSSRegressor(n_generations=1000, patience=5, random_state=0).fit(*custom_matrix(200))
    assert len(model.history_) < 60
    assert model.profile_.signature["stopped"] == "patience"


@pytest.mark.parametrize("labels", [("no", "yes"), ("unrelated", "paraphrase"), (7, 3), (0.5, 1.5)])
def test_any_two_labels_give_the_same_model(labels, custom_matrix):
    X, scores = custom_matrix(200)
    y = (scores > 0.5).astype(int)
    plain, model = (SyMSSClassifier(**QUICK).fit(X, target) for target in (y, np.take(labels, y)))
    assert model.similar_class_ == labels[1]
    assert model.profile_ == plain.profile_
    assert (model.predict(X) == np.take(labels, plain.predict(X))).all()
    assert (model.classes_[model.predict_proba(X).argmax(axis=1)] == model.predict(X)).all()


def test_zero_for_paraphrase_is_noticed(custom_matrix):
    X, scores = custom_matrix(400)
    with pytest.warns(UserWarning, match="labelled 1 are clearly the less similar"):
        model = SyMSSClassifier(**QUICK).fit(X, scores < 0.5)
    assert model.score(X, scores < 0.5) > 0.75


def test_predictions_agree_with_the_profile_when_raw_scores_are_negative(named_matrix):
    X, scores = named_matrix(600, [0.1, 10], noise=0.3)
    y = scores > np.median(scores)
    model = SyMSSClassifier(**QUICK).fit(X, y)
    assert model.profile_.floor < 0 < model.threshold_ < 1
    assert (model.predict(X) == (model.profile_.score(X) > model.threshold_)).all()
    assert (model.predict(X) == (model.decision_function(X) > 0)).all()
    assert log_loss(y, model.predict_proba(X)) < 0.4


def test_ratings_are_clipped_for_named_features_only():
    X = pd.DataFrame({"similarity:verb": [0.4, 0.5, 0.6]})
    assert SyMSSRegressor().fit(X, [1, 2, 3]).predict(X * 0 + 1) == pytest.approx(3)
    assert SyMSSRegressor().fit(X.to_numpy(), [1, 2, 3]).predict([[1]]) == pytest.approx(7)


def test_weights_that_the_data_cannot_determine_are_flagged(custom_matrix):
    X, scores = custom_matrix(300)
    frame = pd.DataFrame(X[:, :2], columns=["subject", "verb"]).assign(
        absent=np.nan, level=1.0, rare=np.r_[0.1, 0.9, [np.nan] * 298], twin=X[:, 0]
    )
    assert SyMSSRegressor(**QUICK).fit(frame, scores).profile_.undetermined == {
        "subject": "it always equals twin",
        "absent": "no pair has this role",
        "level": "it never varies",
        "rare": "it varies in only 2 of the pairs",
        "twin": "it always equals subject",
    }
    assert not SyMSSRegressor(**QUICK).fit(X, scores).profile_.undetermined


def test_refits_give_intervals_and_orderings_and_leave_the_fit_alone(custom_matrix):
    X, scores = custom_matrix(600, noise=0.03)
    plain, profile = (
        SyMSSClassifier(n_bootstrap=n, **QUICK).fit(X, scores > 0.5).profile_ for n in (0, 12)
    )
    assert profile.weights == plain.weights
    assert {name: len(set(values)) for name, values in profile.draws.items()} == dict.fromkeys(
        [*ROLES, "threshold"], 12
    )
    for name, value in (profile.weights | {"threshold": profile.threshold}).items():
        low, high = profile.intervals[name]
        assert low <= value <= high < low + 0.15
    assert profile.probability_above("verb", "other") == 1


def test_a_role_fixed_at_zero_counts_as_absent(custom_matrix):
    X, scores = custom_matrix(200)
    X[:40, 1:] = np.nan
    fixed = SyMSSRegressor(fixed={"subject": 0}, **QUICK).fit(X, scores)
    r = np.corrcoef(fixed.predict(X), scores)[0, 1]
    assert r == pytest.approx(fixed.history_["best"].max())


def test_a_fitness_of_two_arguments_gets_every_row_of_repeated_pairs():
    pairs, y = read_pairs("sample")
    X, labels, sizes = RoleFeatures().transform(pairs[:20] * 3), y[:60], set()

    def fitness(y, scores):
        sizes.add(len(y))
        return np.corrcoef(y, scores)[0, 1]

    SyMSSClassifier(fitness=fitness, n_generations=1, n_offspring=30, random_state=0).fit(X, labels)
    assert sizes == {60}
