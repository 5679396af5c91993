import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from symss_opt import RoleFeatures, SyMSSClassifier, WeightProfile, read_pairs, similarity
from symss_opt._errors import ResourceError
from symss_opt.analysis import fit_experiment_two
from symss_opt.data import corpora

OUTPUTS = {"profile.json", "metrics.json", "history.csv", "report.html"}


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.fixture
def no_mrpc(monkeypatch):
    def fetch(label, split):
        raise ResourceError(f"Cannot download {label}.")

    monkeypatch.delenv("SYMSS_DATA_DIR", raising=False)
    monkeypatch.setattr(corpora, "_fetch", fetch)


def test_a_fit_writes_four_files_and_prints_the_papers_metrics(fitted):
    out, result = fitted
    assert set(contents(out)) == OUTPUTS
    for word in ("precision", "recall", "rejection", "F1", "accuracy", "training", "95% interval"):
        assert word in result.stdout
    accuracy = json.loads((out / "metrics.json").read_text())["metrics"]["test"]["accuracy"]
    [test_row] = [line for line in result.stdout.splitlines() if line.startswith("test ")]
    assert test_row.rstrip().endswith(f"{accuracy:.1%}")
    assert "2 of the 20 test pairs are also training pairs" in result.stdout
    assert "sentence1" in result.stderr
    assert len(pd.read_csv(out / "history.csv")) > 1


def test_the_command_fits_what_the_library_fits(fitted, files):
    model = SyMSSClassifier(n_parents=5, n_offspring=20, n_generations=8, random_state=0)
    model.set_params(features=RoleFeatures("paper")).fit(*read_pairs(files / "train.csv"))
    profile = WeightProfile.load(fitted[0])
    assert (profile.weights, profile.threshold) == (model.profile_.weights, model.threshold_)
    assert profile.name == profile.signature["dataset"] == "train.csv"


def test_without_a_test_set_the_figure_is_cross_validated(quick_fit, files):
    printed = quick_fit("paraphrase", "-", input=(files / "train.csv").read_bytes())
    assert list(printed["metrics"]) == ["training", "cross-validated"]
    assert printed == json.loads(Path("results/paraphrase/metrics.json").read_text())


def test_flags_override_the_config(quick_fit, files):
    printed = quick_fit(
        "paraphrase", files / "train.csv", "--measure=lin", "--seed=7", "--bootstrap=0"
    )
    assert (printed["features"]["measure"], printed["signature"]["seed"]) == ("lin", 7)
    assert printed["weights"]["verb"]["low"] is None


def test_a_small_fit_is_told_of_the_general_prior_until_it_takes_one(quick_fit, files):
    arguments = ("paraphrase", files / "train.csv", "--test", files / "test.csv", "--bootstrap=0")

    def advises(*flags):
        return any("--prior general" in note for note in quick_fit(*arguments, *flags)["notes"])

    assert advises("--method=aligned")
    assert not advises("--method=aligned", "--prior=general")
    assert not advises("--method=paper")


def test_the_optimisers_flags_reach_the_fit(quick_fit, files):
    flags = ("--prior=none", "--start=general", "--max-terms=2", "--min-precision=0.3")
    printed = quick_fit("paraphrase", files / "train.csv", "--method=aligned", *flags)
    settings = printed["signature"]["settings"]
    assert [settings[key] for key in ("prior", "start", "min_precision")] == [None, "general", 0.3]
    assert np.count_nonzero(list(WeightProfile.load("results/paraphrase").penalties.values())) == 2


@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [
        (("similarity", "--min-precision=0.9"), 2, "needs labels"),
        (("similarity", "--prior=logistic"), 1, "needs two labels"),
        (("paraphrase", "--start=general", "--method=paper"), 1, "other features"),
    ],
)
def test_settings_that_clash_are_refused_before_parsing(refusal, monkeypatch, flags, status, cause):
    monkeypatch.setattr(RoleFeatures, "transform", lambda *_: pytest.fail("parsed"))
    assert cause in refusal("fit", flags[0], "sample", *flags[1:], status=status)


def test_experiment_two_is_set_beside_table_three_and_can_score_text(symss, no_report):
    shown = symss("fit", "similarity", "--bootstrap=5", "--jobs=1", "--out=two").stdout
    for figure in ("Table 3", "0.75191", "0.974", "0.977", "undetermined"):
        assert figure in shown
    profile, paper = WeightProfile.load("two"), WeightProfile.load("paper-similarity")
    assert profile.weights["other"] == pytest.approx(paper.weights["other"])
    assert profile.weights["verb"] / profile.weights["subject"] == pytest.approx(1.227, abs=0.01)
    assert pd.DataFrame(profile.draws)[list(profile.weights)].sum(axis=1).round(9).eq(1).all()
    assert 0 < similarity("A fox ate the hen.", "A wolf ate the hen.", profile="two") < 1


def test_experiment_two_needs_no_download(symss, monkeypatch):
    for module in ("resources.spacy_model", "lexicon.arrays"):
        monkeypatch.setattr(f"symss_opt.{module}.ensure", lambda *_: pytest.fail("fetched"))
    monkeypatch.setattr("symss_opt.features.single.load_parser", lambda _: pytest.fail("parsed"))
    result = symss("fit", "similarity", "--bootstrap=0", "--jobs=1", "--out=two")
    assert "Warning" not in result.stderr
    assert "Rated" in Path("two/report.html").read_text("utf-8")
    assert WeightProfile.load("two") == fit_experiment_two().profile


def test_experiment_two_can_be_tested_on_text(quick_fit):
    metrics = quick_fit("similarity", "--test=experiment2", "--method=aligned")["metrics"]
    assert metrics["training"]["pearson"] > metrics["test"]["pearson"] > 0.5


def test_the_columns_of_a_test_file_are_not_sought_in_a_corpus(quick_fit, write):
    rows = [(*pair, rating) for pair, rating in zip(*read_pairs("experiment2"), strict=True)]
    path = write("own.csv", [("old", "new", "mean"), *rows])
    printed = quick_fit("similarity", "experiment2", "--test", path, "--columns=old,new,mean")
    assert printed["metrics"]["test"]["pearson"] == printed["metrics"]["training"]["pearson"]


def test_the_word_that_means_paraphrase_is_named(symss, files, no_report):
    table = pd.read_csv(files / "train.csv")
    table.assign(label=table["label"].map({1: "alike", 0: "unlike"})).to_csv("w.csv", index=False)
    result = symss("fit", "paraphrase", "w.csv", "--config", files / "quick.toml")
    assert "'alike' is taken to mean a paraphrase" in result.stderr


@pytest.mark.slow
def test_without_mrpc_the_sample_is_named_in_every_output(symss, files, no_mrpc):
    result = symss("fit", "paraphrase", "--config", files / "quick.toml", "--out=out")
    assert len([line for line in result.stderr.splitlines() if "MRPC" in line]) == 1
    written = [Path("out", name).read_text("utf-8") for name in OUTPUTS - {"history.csv"}]
    for text in (result.stdout, *written):
        assert "bundled sample (model-written, model-labelled)" in text
        assert "MRPC" not in text


def test_mrpc_by_name_never_falls_back(refusal, no_mrpc):
    assert "Cannot download mrpc:train" in refusal("fit", "paraphrase", "mrpc")
    assert not Path("results").exists()


def test_a_corpus_is_tested_on_its_held_out_split(quick_fit, files, monkeypatch):
    Path("mrpc").mkdir()
    for split in ("train", "test"):
        Path(f"mrpc/msr_paraphrase_{split}.txt").write_bytes((files / f"{split}.csv").read_bytes())
    monkeypatch.setenv("SYMSS_DATA_DIR", ".")
    metrics = quick_fit("paraphrase")["metrics"]
    assert [row["data"] for row in metrics.values()] == ["mrpc:train", "mrpc:test"]


@pytest.mark.parametrize(
    ("task", "targets", "cause"),
    [
        ("paraphrase", [1, 1, 1], "one class"),
        ("paraphrase", [0.5, 2.5, 4.0], "similarity"),
        ("similarity", [2.5, 2.5, 2.5], "2.5"),
        ("similarity", [0.5, 2.5, 4.0], "too few pairs"),
        ("similarity", ["", "", ""], "the column is empty"),
        ("paraphrase", [1, "", 0], "line 3"),
    ],
)
def test_bad_targets_are_refused_before_parsing(refusal, write, monkeypatch, task, targets, cause):
    monkeypatch.setattr(RoleFeatures, "transform", lambda *_: pytest.fail("parsed"))
    rows = [(f"A fox ate {n} hens.", "The hens were eaten.", y) for n, y in enumerate(targets)]
    write("pairs.csv", [("sentence1", "sentence2", "label"), *rows])
    assert cause in refusal("fit", task, "pairs.csv")
    assert not Path("results").exists()


def test_a_failed_run_leaves_earlier_results_as_they_were(quick_fit, refusal, files, monkeypatch):
    def fail(result, path):
        raise OSError(28, "No space left on device", str(path))

    quick_fit("paraphrase", files / "train.csv", "--out=out")
    before = contents("out")
    monkeypatch.setattr("symss_opt.cli.fitting.write_fit_report", fail)
    arguments = (files / "train.csv", "--config", files / "quick.toml", "--seed=1", "--out=out")
    assert "No space left" in refusal("fit", "paraphrase", *arguments)
    assert {name: Path("out", name).read_bytes() for name in OUTPUTS} == before
    assert {path.name for path in Path("out").iterdir()} == {*OUTPUTS, ".checkpoint"}


def test_ctrl_c_spares_the_results_of_a_finished_run(quick_fit, symss, files, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    quick_fit("paraphrase", files / "train.csv", "--out=out")
    before = Path("out/profile.json").read_bytes()
    monkeypatch.setattr("symss_opt.cli.fitting.evaluate_fit", interrupt)
    arguments = (files / "train.csv", "--config", files / "quick.toml", "--seed=1", "--out=out")
    assert "best weights so far" in symss("fit", "paraphrase", *arguments, status=130).stderr
    assert Path("out/profile.json").read_bytes() == before
    assert WeightProfile.load("out/profile-interrupted.json").signature["seed"] == 1


def test_a_file_name_is_not_read_as_markup(symss, files, no_report):
    name = "[bold]a:smile:.csv"
    Path(name).write_bytes((files / "test.csv").read_bytes())
    arguments = (name, "--test", name, "--config", files / "quick.toml")
    assert symss("fit", "paraphrase", *arguments).stdout.count(name) == 2


@pytest.mark.corpus
def test_mrpc_is_fitted_well_and_reported_on_its_test_set(symss, data_dir):
    metrics = json.loads(symss("fit", "paraphrase", "--bootstrap=0", "--json").stdout)["metrics"]
    assert (metrics["test"]["data"], metrics["test"]["pairs"]) == ("mrpc:test", 1725)
    assert metrics["training"]["accuracy"] >= 0.775
