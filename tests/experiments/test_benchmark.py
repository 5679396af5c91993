import numpy as np
import pytest
from scipy import stats

from experiments import benchmark, fit_profiles
from experiments.splits import Pairs, contrast_wins, contrasts, split
from symss_opt.data import pair_key


def test_the_general_fitness_is_the_weighted_mean_of_correlations():
    rng = np.random.default_rng(0)
    parts, scores = [rng.normal(size=n) for n in (20, 30)], rng.normal(size=50)
    y = np.concatenate([stats.zscore(part) / len(part) ** 0.5 for part in parts])
    each = [np.corrcoef(parts[0], scores[:20])[0, 1], np.corrcoef(parts[1], scores[20:])[0, 1]]
    fitness = fit_profiles.MeanCorrelation([20, 30], [1, 3])
    assert fitness(y, scores) == pytest.approx(np.average(each, weights=[1, 3]))


def test_a_tie_is_no_win():
    wins = contrast_wins(np.array([0.9, 0.5, 0.1, 0.5, 0.7, 0.95]))
    assert wins.to_numpy().tolist() == [[1, 1, 1, 0], [1, 0, 0, 0]]


def test_no_contrast_sentence_is_in_both_parts():
    train, test = (
        {text for pair in contrasts(p).pairs for text in pair} for p in ("train", "test")
    )
    assert len(train) == len(test) == 30 * 7
    assert not train & test


def test_shared_pairs_are_dropped_whatever_their_case_and_order():
    train = Pairs("train", [("A b.", "C"), ("d", "e")], np.array([1, 0]))
    kept = train.without(Pairs("test", [("c", "a B")], np.array([1])))
    assert (kept.pairs, kept.y.tolist()) == ([("d", "e")], [0])


def test_spearman_agrees_with_scipy():
    y, scores = [1, 2, 2, 5, 3], [0.1, 0.4, 0.2, 0.3, 0.9]
    assert benchmark.spearman(y, scores) == pytest.approx(stats.spearmanr(y, scores).statistic)


@pytest.mark.corpus
def test_the_shipped_profiles_train_on_no_test_pair(data_dir):
    held = {pair_key(*pair) for name in fit_profiles.CORPORA for pair in split(name)[1].pairs}
    sources = fit_profiles.training_pairs()
    assert all(len(part.y) > 500 for part in sources.values())
    assert not held & {pair_key(*pair) for part in sources.values() for pair in part.pairs}


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("name", "target"),
    list(zip(benchmark.TASKS, (74.5, 81, 0.775, 0.785, 0.71), strict=True)),
)
def test_the_default_features_reach_their_target(data_dir, name, target):
    task = benchmark.TASKS[name]
    train, test = split(task.corpus, task.subset)
    train = train.without(test)
    model = task.model().fit(benchmark.PLAIN.transform(train.pairs), train.y)
    assert task.metric(test.y, model.predict(benchmark.PLAIN.transform(test.pairs))) >= target
