import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy.stats import pearsonr

from experiments import compare
from experiments.calibration import PLANTED, Scenario, simulate
from symss_opt import SyMSSClassifier, WeightProfile, read_pairs
from symss_opt.analysis import Split, measure_transfer
from symss_opt.data import write_table

REVERSED = dict(zip(PLANTED, reversed(PLANTED.values()), strict=True))
PROFILES = {"a": WeightProfile(weights=PLANTED), "b": WeightProfile(weights=REVERSED)}


def task(kind, weights, seed):
    """Training and held-out pairs, with texts that no other seed has."""
    return tuple(
        Split("toy", *simulate(Scenario(kind), weights, s), [(f"{s}", f"x{i}") for i in range(400)])
        for s in (seed, seed + 1)
    )


def test_the_right_weights_beat_equal_ones_and_the_wrong_ones_lose():
    tasks = {"a": task("similarity", PLANTED, 0), "b": task("paraphrase", REVERSED, 2)}
    table = measure_transfer(PROFILES, tasks)
    assert table["metric"].tolist() == ["pearson", "accuracy"] * 2
    assert np.sign(table["gain"]).tolist() == [1, -1, -1, 1]
    assert (table["p_value"] < 0.05).all()
    assert table.loc[("a", "b"), "own"] == table.loc[("b", "b"), "score"]
    assert table.loc[("a", "b"), "own_p_value"] < 0.001


def test_only_the_threshold_is_refitted_and_only_on_training_pairs():
    train, test = task("paraphrase", REVERSED, 0)
    expected = SyMSSClassifier(profile=PROFILES["a"]).fit(train.X, train.y).score(test.X, test.y)
    words = tuple(s._replace(y=np.where(s.y, "alike", "unlike")) for s in (train, test))
    profile = replace(PROFILES["a"], threshold=0.99)
    table = measure_transfer({"a": profile}, {"numbers": (train, test), "words": words})
    assert table["score"].tolist() == pytest.approx([expected, expected])


def test_pairs_that_any_task_trains_on_are_dropped_for_all_and_counted():
    (train, held), (other, test) = task("similarity", PLANTED, 0), task("similarity", REVERSED, 2)
    train.pairs[:30] = [(f"{b.upper()}.", a) for a, b in test.pairs[:30]]
    table = measure_transfer(PROFILES, {"a": (train, held), "b": (other, test)})
    assert table["dropped"].tolist() == [0, 30, 0, 30]
    expected = pearsonr(PROFILES["a"].score(test.X[30:]), test.y[30:])[0]
    assert table.loc[("a", "b"), ["pairs", "score"]].tolist() == pytest.approx([370, expected])


@pytest.mark.parametrize("texts", [True, False])
def test_a_task_without_held_out_pairs_scores_only_the_other_profiles(texts):
    split, _ = task("similarity", PLANTED, 0)
    split = split if texts else split._replace(pairs=None)
    table = measure_transfer(PROFILES, {"a": (split, split)})
    assert table["score"].isna().tolist() == [True, False]
    assert table["own"].isna().all()


def test_a_role_that_the_profile_lacks_gets_its_mean_weight():
    three = WeightProfile(weights={"subject": 1, "verb": 3, "object": 2})
    five = WeightProfile(weights={"subject": 1, "verb": 3, "object": 2, "adverbial": 2, "other": 2})
    table = measure_transfer({"3": three, "5": five}, {"a": task("similarity", PLANTED, 0)})
    assert table["score"].iloc[0] == pytest.approx(table["score"].iloc[1])


def run_compare(folder, config):
    (folder / "config.toml").write_text(config)
    arguments = ["--config", folder / "config.toml", "--out", folder / "out"]
    return CliRunner().invoke(compare.main, list(map(str, arguments)))


@pytest.mark.slow
def test_make_compare_takes_the_tasks_of_a_config(tmp_path):
    pairs, y = read_pairs("sample")
    table = pd.DataFrame(pairs, columns=["sentence1", "sentence2"]).assign(label=y)
    write_table(table[:150], tmp_path / "mine.csv")
    result = run_compare(
        tmp_path,
        f"""
        tasks = [{{data = "experiment2"}}, {{data = "sample"}}, {{data = '{tmp_path}/mine.csv'}}]
        estimator = {{n_bootstrap = 12, n_generations = 10, n_jobs = 1}}
        features.lin = {{method = "paper", measure = "lin"}}
        """,
    )
    assert result.exit_code == 0, result.output
    document = json.loads((tmp_path / "out/lin/comparison.json").read_text())
    assert document["profiles"] == ["Experiment II", "model-written sample", "mine"]
    dropped = {(row["source"], row["target"]): row["dropped"] for row in document["transfer"]}
    assert dropped["model-written sample", "mine"] > 0
    assert "Transfer" in (tmp_path / "out/lin/report.html").read_text()


@pytest.mark.parametrize(
    ("config", "hint"), [("sede = 1", "seed"), ("estimator.n_boostrap = 1", "n_bootstrap")]
)
def test_a_mistyped_config_key_gets_the_nearest_name(tmp_path, config, hint):
    result = run_compare(tmp_path, config)
    assert result.exit_code == 1
    assert f"Did you mean '{hint}'" in result.output
