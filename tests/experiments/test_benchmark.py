import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import KFold, cross_val_predict

from experiments import benchmark, mix
from experiments.paragraphs import FAULTS, paragraphs
from experiments.splits import Pairs, contrast_wins, contrasts, split, split_triples
from symss_opt import RoleFeatures, WeightProfile
from symss_opt.data import pair_key


def test_the_general_fitness_is_the_weighted_mean_of_correlations():
    rng = np.random.default_rng(0)
    parts, scores = [rng.normal(size=n) for n in (20, 30)], rng.normal(size=50)
    y = np.concatenate([stats.zscore(part) / len(part) ** 0.5 for part in parts])
    each = [np.corrcoef(parts[0], scores[:20])[0, 1], np.corrcoef(parts[1], scores[20:])[0, 1]]
    fitness = mix.MeanCorrelation([20, 30], [1, 3])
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
    held = {pair_key(*pair) for name in mix.CORPORA for pair in split(name)[1].pairs}
    sources = mix.training_pairs()
    assert all(len(part.y) > 150 for part in sources.values())
    assert not held & {pair_key(*pair) for part in sources.values() for pair in part.pairs}


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("name", "target"),
    list(zip(benchmark.TASKS, (75.5, 84, 0.825, 0.82, 0.74), strict=True)),
)
def test_the_default_features_reach_their_target_on_training_folds(data_dir, name, target):
    task = benchmark.TASKS[name]
    train, _ = split(task.corpus, task.subset)
    X, folds = benchmark.PLAIN.transform(train.pairs), KFold(3, shuffle=True, random_state=0)
    assert task.metric(train.y, cross_val_predict(task.model(), X, train.y, cv=folds)) >= target


def test_no_model_written_anchor_is_in_both_parts():
    train, test = (set(part.table["anchor"]) for part in split_triples("model-written"))
    assert min(len(train), len(test)) > 250
    assert not train & test


def test_general_notices_the_changes_in_its_training_triples():
    train, _ = split_triples("model-written")
    scores = WeightProfile.load("general").score(RoleFeatures().transform(train.pairs))
    assert train.in_order(scores).mean() >= 0.85
    assert np.mean(np.split(scores, 2)[1] > 0.97) < 0.01


@pytest.mark.corpus
def test_swaps_are_seen_in_true_swaps_and_not_in_rewordings(data_dir):
    train, _ = split_triples("sugarcrepe-pp")
    X = RoleFeatures().transform(train.pairs)
    closer, farther = np.split(X.filter(like="_swap").any(axis=1).to_numpy(), 2)
    assert closer.mean() < 0.08
    assert farther[train.table["kind"].str.startswith("swap")].mean() > 0.8


@pytest.mark.corpus
@pytest.mark.parametrize("fault", FAULTS)
def test_a_paragraph_keeps_its_sentences_score_and_shows_one_fault_in_five(data_dir, fault):
    drawn = paragraphs(split("mrpc")[0], fault, 40)
    good, single, bad = (
        WeightProfile.load("general").score(RoleFeatures().transform(pairs)) for pairs in drawn[:3]
    )
    assert np.mean(good >= 0.9 * single.reshape(40, -1).mean(axis=1)) >= 0.9
    assert np.mean(bad < good) >= 0.95
    assert roc_auc_score(np.arange(80) < 40, np.r_[good, bad]) > 0.6
