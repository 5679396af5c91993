"""Files of earlier versions, which every later version must load whole.

Each folder is one format. Its files are never written again: a new format gets a new folder.
``METHOD-KIND.json`` is a profile, and ``METHOD-KIND.csv`` its scores for ``METHOD.parquet``. The
aligned pairs are model-written and model-labelled; the others are the paper's Experiment II.
"""

import json
import tomllib
from io import StringIO
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from symss_opt import WeightProfile, similarity
from symss_opt.cli import main
from symss_opt.cli.settings import Settings

FORMAT_1 = Path(__file__).parent / "1"
PROFILES = ["paper-regressor", "aligned-classifier", "aligned-regressor"]


def symss(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(autouse=True)
def _beside_the_files(monkeypatch):
    monkeypatch.chdir(FORMAT_1)
    monkeypatch.setattr("symss_opt.cli.fitting.write_fit_report", lambda _, path: path.touch())


@pytest.mark.parametrize("name", PROFILES)
def test_a_profile_loses_no_field(name):
    written = json.loads(Path(f"{name}.json").read_bytes())
    loaded = WeightProfile.load(f"{name}.json").to_dict()
    del written["format_version"]
    for term, ends in written.pop("intervals").items():
        assert loaded["intervals"][term] == pytest.approx(ends)
    assert {field: loaded[field] for field in written} == written


@pytest.mark.parametrize("name", PROFILES)
def test_a_profile_gives_the_same_scores_from_the_stored_matrix(name):
    features, expected = f"{name.partition('-')[0]}.parquet", pd.read_csv(f"{name}.csv")
    scored = pd.read_csv(StringIO(symss("score", features, "--profile", f"{name}.json")))
    pd.testing.assert_frame_equal(scored[expected.columns], expected, rtol=1e-9, atol=1e-12)
    matrix = pd.read_parquet(features).filter(like=":")
    scores = WeightProfile.load(f"{name}.json").score(matrix)
    assert scores == pytest.approx(expected["similarity"].to_numpy())


@pytest.mark.parametrize("name", PROFILES)
def test_a_profile_still_scores_text(name):
    text, profile = "The baker thanked the miller.", f"{name}.json"
    assert similarity(text, "The storm broke the mast.", profile) < 1
    assert similarity(text, text, profile) == 1


@pytest.mark.parametrize("method", ["paper", "aligned"])
def test_a_features_file_still_fits(method, tmp_path):
    config = tmp_path / "quick.toml"
    config.write_text("n_jobs = 1\n[evolution]\nn_generations = 2\nn_bootstrap = 0\n")
    arguments = (f"{method}.parquet", "--config", config, "--out", tmp_path, "--json")
    printed = json.loads(symss("fit", "similarity", *arguments))
    assert printed["features"] == WeightProfile.load(f"{method}-regressor.json").features
    assert printed["signature"]["n_pairs"] == len(pd.read_parquet(f"{method}.parquet"))


@pytest.mark.parametrize("task", ["similarity", "paraphrase"])
def test_every_key_of_a_config_takes_effect(task, tmp_path):
    path = Path("config.toml")
    written = tomllib.loads(path.read_text(encoding="utf-8"))
    features, model = Settings(path).role_features(), Settings(path).estimator(task)
    assert (model.random_state, model.n_jobs) == (written["seed"], written["n_jobs"])
    for table, target in (("features", features), ("evolution", model), (task, model)):
        for key, value in written[table].items():
            assert getattr(target, key) == (None if value is False else value)
    symss("fit", task, "aligned.parquet", "--config", path, "--out", tmp_path)
    assert WeightProfile.load(tmp_path).penalties["negation"] == 0.2


def test_a_config_takes_its_weights_from_a_profile(tmp_path):
    symss(
        "fit",
        "paraphrase",
        "aligned.parquet",
        "--config=config-with-profile.toml",
        "--out",
        tmp_path,
    )
    given, fitted = map(WeightProfile.load, ("aligned-classifier.json", tmp_path))
    assert fitted.weights | fitted.penalties == pytest.approx(given.weights | given.penalties)
