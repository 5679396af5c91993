import numpy as np
import pandas as pd
import pytest
from scipy.stats import pearsonr, spearmanr
from sklearn.metrics import make_scorer

from symss_opt import RoleFeatures, SyMSSRegressor, WeightProfile, read_pairs, similarity
from symss_opt.evolution import pareto_front

QUICK = {"n_profiles": 24, "n_generations": 25, "random_state": 0}
TRIPLES = [
    ("The dog bit the man.", "The man was bitten by a dog.", "The man bit the dog."),
    ("Ann paid Bob.", "Ann gave Bob money.", "Ann did not pay Bob."),
    ("The fox chased a hen.", "The fox pursued a hen.", "A hen chased the fox."),
]


@pytest.fixture(scope="module")
def tasks(named_matrix):
    return {"a": named_matrix(300, [0.03, 0, 0]), "b": named_matrix(300, [0, 0, 30], seed=1)}


@pytest.fixture(scope="module")
def front(tasks):
    return pareto_front(tasks, **QUICK)


def test_scores_are_those_of_the_saved_profiles_and_none_is_dominated(front, tasks, tmp_path):
    for profile, row in zip(front.profiles, front.scores.to_dict("records"), strict=True):
        profile.save(tmp_path)
        loaded = WeightProfile.load(tmp_path)
        found = {name: pearsonr(loaded.score(X), y)[0] for name, (X, y) in tasks.items()}
        assert row == loaded.signature["scores"] == pytest.approx(found)
    assert len(front.profiles) > 15
    assert (front.scores["a"].diff()[1:] < 0).all()
    assert (front.scores["b"].diff()[1:] > 0).all()


def test_the_ends_are_as_good_as_fits_to_one_task(front, tasks):
    for name, (X, y) in tasks.items():
        own = SyMSSRegressor(random_state=0).fit(X, y).profile_
        assert front.scores[name].max() == pytest.approx(pearsonr(own.score(X), y)[0], abs=0.015)


def test_it_repeats_whatever_the_order_of_columns_and_the_workers(front, tasks):
    X, y = tasks["b"]
    again = pareto_front(tasks | {"b": (X.iloc[:, ::-1], y)}, n_jobs=2, **QUICK)
    assert again.profiles == front.profiles


def test_choices(front):
    def scores(*arguments, **limits):
        return pd.Series(front.choose(*arguments, **limits).signature["scores"])

    best = front.scores.max()
    assert scores("b")["b"] == best["b"]
    assert (best - scores()).max() == (best - front.scores).max(axis=1).min()
    assert scores("a", floors={"b": 0.8})["a"] == front.scores.query("b >= 0.8")["a"].max()
    with pytest.raises(ValueError, match=f"reaches 0.99 on b; the most is {best['b']:.4f}"):
        front.choose(floors={"b": 0.99})
    with pytest.raises(ValueError, match="Unknown task 'c'"):
        front.choose("c")


def test_terms_as_an_objective_are_added_in_the_order_of_their_worth(named_matrix):
    task = named_matrix(400, [0.01, 0, 3, 0.5], noise=0.02)
    front = pareto_front({"only": task}, count_terms=True, **QUICK)
    used = [{name for name, p in profile.penalties.items() if p} for profile in front.profiles]
    assert front.scores["terms"].tolist() == [len(names) for names in used]
    assert used[-3:] == [{"p0", "p2"}, {"p2"}, set()]
    assert front.choose() == front.choose(max_terms=2)
    assert front.choose("terms", floors={"only": 0.97}) == front.choose(max_terms=2)


def test_labels_ranks_and_triples_have_their_own_scores(tasks):
    (X, y), (other, _) = tasks.values()
    mixed = {"labels": (X, y > 0.2), "ranks": (X, y, "spearman"), "triples": (X, other)}
    front = pareto_front(mixed, fixed={"verb": 0.5}, max_terms=1, **QUICK)
    profile = front.choose()
    scores = profile.score(X)
    assert profile.signature["scores"] == pytest.approx(
        {
            "labels": np.mean((scores > profile.threshold) == (y > 0.2)),
            "ranks": spearmanr(scores, y)[0],
            "triples": np.mean(scores > profile.score(other)),
        }
    )
    assert front.weights["verb"].to_numpy() == pytest.approx(0.5)
    assert (front.weights.filter(regex=r"^p\d") > 0).sum(axis=1).max() == 1


@pytest.mark.parametrize("as_table", [False, True])
def test_text_gives_profiles_that_score_text(as_table):
    pairs, y = read_pairs("sample")
    triples = (
        pd.DataFrame(TRIPLES, columns=["anchor", "closer", "farther"]) if as_table else TRIPLES
    )
    profile = pareto_front({"sample": (pairs, y), "order": triples}, **QUICK).choose("order")
    for anchor, closer, farther in TRIPLES:
        assert similarity(anchor, closer, profile) > similarity(anchor, farther, profile)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda X, y: {"terms": (X, y)}, "named 'terms'"),
        (lambda X, y: {"c": (X, y[:5])}, "Task 'c': There are 300 pairs but 5 targets"),
        (lambda X, y: {"c": (X, X[:5])}, "Task 'c': 300 closer pairs"),
        (lambda X, y: {"c": (X, y, "pearsen")}, "Did you mean 'pearson'"),
        (lambda X, y: {"c": (X, y * 0)}, "Task 'c': The targets are constant"),
        (lambda X, y: {"c": X}, r"Task 'c': expected \(X, y\)"),
        (lambda X, y: {"c": (X.drop(columns="penalty:p1"), y)}, "same columns.*p1"),
    ],
)
def test_a_bad_task_is_named(change, message, tasks):
    with pytest.raises(ValueError, match=message):
        pareto_front(tasks | change(*tasks["a"]))


def test_one_task_and_mixed_feature_settings_are_refused():
    pairs, y = read_pairs("experiment2")
    tasks = {m: (RoleFeatures("paper", measure=m).transform(pairs), y) for m in ("lin", "path")}
    with pytest.raises(ValueError, match="'path': its feature settings differ"):
        pareto_front(tasks)
    with pytest.raises(ValueError, match="two or more tasks"):
        pareto_front({"lin": tasks["lin"]})


def test_a_front_is_evaluated_as_it_was_scored_and_does_worse_on_noise(custom_matrix):
    def tasks(seed, noise):
        (X, y), (closer, _) = custom_matrix(150, noise, seed), custom_matrix(150, noise, seed + 1)
        return {"r": (X, y, "spearman"), "l": (X, np.where(y > 0.5, "a", "b")), "t": (closer, X)}

    front = pareto_front(tasks(0, 0.1), n_profiles=8, n_generations=5, random_state=0)
    same = tasks(0, 0.1)
    found = front.evaluate(same | {"r": same["r"][:2]})
    assert found.to_numpy() == pytest.approx(front.scores.to_numpy())
    new = tasks(5, 0.4)
    other, (X, labels) = front.evaluate(new), new["l"]
    assert (other["r"] < found["r"]).all()
    first = front.profiles[0]
    assert other["l"][0] == np.mean((first.score(X) > first.threshold) == (labels == "a"))


def test_triples_and_pairs_are_not_scored_under_each_other_s_name(custom_matrix):
    (X, y), (closer, _) = custom_matrix(50, 0.1), custom_matrix(50, 0.1, 1)
    front = pareto_front({"r": (X, y), "t": (closer, X)}, n_profiles=4, n_generations=2)
    with pytest.raises(ValueError, match="found on pairs"):
        front.evaluate({"r": (closer, X)})
    with pytest.raises(ValueError, match="found on triples"):
        front.evaluate({"t": (X, y)})


def test_a_summed_cost_is_that_of_the_pairs_on_which_a_front_is_evaluated(custom_matrix):
    (X, y), (new, rated) = custom_matrix(100, 0.2), custom_matrix(240, 0.2, 1)
    cost = make_scorer(lambda y, said: np.sum(3 * (said > y) + (said < y)), greater_is_better=False)
    tasks = {"cost": (X, y > 0.5, cost), "ratings": (X, y)}
    front = pareto_front(tasks, n_profiles=4, n_generations=2, random_state=0)
    said, actual = front.profiles[0].score(new) > front.profiles[0].threshold, rated > 0.6
    expected = -np.sum(3 * (said > actual) + (said < actual))
    assert front.evaluate({"cost": (new, actual)})["cost"][0] == pytest.approx(expected)
