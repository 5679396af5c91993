"""Files of earlier versions, which every later version must load whole.

Each folder is one format. Its files are never written again: a new format gets a new folder.
``METHOD-KIND.json`` is a profile, and ``METHOD-KIND.csv`` its scores for ``METHOD.parquet``. The
aligned pairs are model-written and model-labelled; the others are the paper's Experiment II.
"""

import json
import sys
import tomllib
from io import StringIO
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from symss_opt import RoleFeatures, TextIndex, WeightProfile, compare_profiles, similarity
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


@pytest.mark.parametrize(
    ("a", "b", "released"),
    [
        ("The ferry carried twelve cars.", "The ferry carried forty cars.", 0.621874089),
        ("The dog bit the man.", "The man bit the dog.", 0.632735009),
        ("A potter is shaping a bowl.", "A woman is making a bowl from clay.", 0.586038635),
        ("The bank hired twelve clerks.", "12 clerks were not employed by the bank.", 0.642690935),
        ("The orchard lies behind the mill.", "A lorry delivered flour to the mill.", 0.298124704),
        ("I flew from Oslo to Rome.", "I flew from Rome to Oslo.", 0.488516135),
        ("Prices rose sharply in May.", "Prices fell in May.", 0.518882038),
    ],
)
def test_a_released_profile_keeps_the_scores_that_were_right(a, b, released):
    assert similarity(a, b, "general-1") == pytest.approx(released, abs=1e-8)


@pytest.mark.parametrize("profile", ["general", "paper-similarity"])
def test_a_features_file_works_with_a_profile_that_needs_other_columns(profile):
    scored = pd.read_csv(StringIO(symss("score", "aligned.parquet", "--profile", profile)))
    pairs = zip(scored["sentence1"], scored["sentence2"], strict=True)
    expected = [similarity(a, b, profile) for a, b in pairs]
    assert scored["similarity"].to_numpy() == pytest.approx(expected)


def test_a_features_file_takes_a_prior_with_newer_terms(tmp_path):
    symss(
        "fit",
        "paraphrase",
        "aligned.parquet",
        "--prior=general",
        "--bootstrap=0",
        "--out",
        tmp_path,
    )
    assert "tense" in WeightProfile.load(tmp_path).penalties


def test_a_stored_matrix_without_its_sentences_counts_newer_terms_as_zero():
    matrix, general = (
        pd.read_parquet("aligned.parquet").filter(like=":"),
        WeightProfile.load("general"),
    )
    with pytest.warns(UserWarning, match="earlier version, and lack tense"):
        scores = general.score(matrix)
    filled = matrix.reindex(columns=RoleFeatures().get_feature_names_out(), fill_value=0.0)
    assert scores == pytest.approx(general.score(filled))
    assert list(filled)[: matrix.shape[1]] == list(matrix)
    with pytest.raises(ValueError, match="also needs the penalties negation"):
        general.score(matrix.drop(columns="penalty:negation"))


def test_a_new_fit_is_paired_with_a_stored_one_on_the_same_ids(tmp_path):
    """``1-raters`` has the optional parts of format 1, for simulated ratings of the sample."""
    symss("fit", "similarity", "../1-raters/paper.parquet", "--bootstrap=10", "--out", tmp_path)
    comparison = compare_profiles("../1-raters/paper-regressor.json", tmp_path)
    assert list(comparison.tests.values()) == ["paired on items and raters"]
    # Only draws with the same random weights cancel.
    assert comparison.differences["high"].max() < 0.02


@pytest.mark.usefixtures("spanish_words")
def test_format_2_keeps_its_language_and_its_scores():
    profile = "../2/aligned-regressor.json"
    scored = pd.read_csv(StringIO(symss("score", "../2/aligned.parquet", "--profile", profile)))
    expected = pd.read_csv("../2/aligned-regressor.csv")["similarity"]
    assert scored["similarity"].tolist() == pytest.approx(expected.tolist())
    assert similarity("No vino nadie.", "Nadie vino.", profile) > 0.97


def test_format_3_keeps_its_judges_and_scores_without_them(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    profile = "../3/aligned-regressor.json"
    scored = pd.read_csv(StringIO(symss("score", "../3/aligned.parquet", "--profile", profile)))
    expected = pd.read_csv("../3/aligned-regressor.csv")["similarity"]
    assert scored["similarity"].tolist() == pytest.approx(expected.tolist())
    judges = WeightProfile.load(profile).features["judge"]
    assert judges == ["nli", "cross-encoder/stsb-distilroberta-base"]


@pytest.mark.extras
def test_an_index_opens_whole():
    index = TextIndex.load("../index-1/orders.index")
    assert (index.texts[2], index.profile.name) == ("Please cancel order 123.", "semantic")
    assert index.groups().tolist() == [0, 1, 0, 1]
    assert index.search("Cancel order 456, please", k=2)["text"].tolist() == [1, 3]


@pytest.mark.extras
@pytest.mark.parametrize("version", [1, 2])
def test_an_index_of_long_texts_sees_their_ends(version):
    index = TextIndex.load(f"../index-{version}/long.index")
    opening = index.texts[0].removesuffix("Where is my parcel?")
    queries = [f"{opening}{end}" for end in ("Do you deliver to Spain?", "My kettle is leaking.")]
    assert index.search([*queries, "Cancel order 123"], k=1)["text"].tolist() == [1, 2, 4]


@pytest.mark.parametrize("name", ["paper-regressor", "paper-ranker"])
def test_format_4_keeps_its_weights_by_order(name):
    written, loaded = (
        json.loads(Path(f"../4/{name}.json").read_bytes()),
        WeightProfile.load(f"../4/{name}.json"),
    )
    by_order = written["ordinal"] or {
        "values": written["weights"] | written["penalties"],
        **written,
    }
    assert loaded.by_order().values == pytest.approx(by_order["values"])
    assert loaded.by_order().draws == by_order["draws"]
