import json
from pathlib import Path

import pandas as pd
import pytest

from symss_opt import RoleFeatures, WeightProfile, read_pairs
from symss_opt._errors import ResourceError
from symss_opt.data import corpora
from symss_opt.evolution import pareto_front

HEADER = ("kind", "Anchor", "closer", "farther")
TRIPLES = [
    ("swap", "The dog bit the man.", "The man was bitten by a dog.", "The man bit the dog."),
    ("not", "Ann paid Bob, twice.", "Ann gave Bob money.", "Ann did not pay Bob."),
]


@pytest.fixture
def quick():
    Path("quick.toml").write_text(
        "n_jobs = 1\n[tradeoff]\nn_profiles = 12\n[evolution]\nn_generations = 4\n"
    )
    return "tradeoff", "--config=quick.toml"


def test_the_command_finds_what_the_library_finds_and_writes_it(symss, quick, files, write):
    write("order.csv", [("Contrasts, May", "", "", ""), HEADER, *TRIPLES])
    sources = (files / "train.csv", "experiment2", "order.csv")
    printed = json.loads(symss(*quick, *sources, "--best=order", "--json", "--out=out").stdout)
    tasks = {"train": read_pairs(sources[0]), "experiment2": read_pairs("experiment2")}
    tasks["order"] = [row[1:] for row in TRIPLES]
    front = pareto_front(tasks, n_profiles=12, n_generations=4, random_state=0)
    assert printed["scores"] == front.scores.to_dict("records")
    assert WeightProfile.load("out") == front.choose("order") == front.profiles[printed["chosen"]]
    assert WeightProfile.load("out/profiles/front-1.json") == front.profiles[1]
    table = pd.read_csv("out/front.csv", index_col="profile").rename_axis(None)
    pd.testing.assert_frame_equal(table, front.scores.join(front.weights), check_dtype=False)
    assert "Trade-offs between train, experiment2, order" in Path("out/report.html").read_text(
        "utf-8"
    )


def test_a_shorter_front_leaves_no_profile_of_a_longer_one(symss, quick):
    Path("out/profiles").mkdir(parents=True)
    for name in ("front-99.json", "front-mine.json"):
        Path("out/profiles", name).touch()
    shown = symss(
        *quick, "sample", "--count-terms", "--max-terms=1", "--floor=sample=0.1", "--out=out"
    ).stdout
    assert "training" in shown
    assert "fewest terms" in shown
    kept = {path.stem for path in Path("out/profiles").iterdir()}
    assert kept == {"front-0", "front-1", "front-mine"}


def test_without_the_corpora_the_bundled_data_stand_in_by_name(symss, quick, monkeypatch):
    def fetch(label, split):
        raise ResourceError(f"Cannot download {label}.")

    monkeypatch.delenv("SYMSS_DATA_DIR", raising=False)
    monkeypatch.setattr(corpora, "_fetch", fetch)
    result = symss(*quick)
    assert "sts3k is not available" in result.stderr
    assert "bundled sample (model-written, model-labelled)" in result.stdout
    assert "sts" not in result.stdout


def test_a_floor_out_of_reach_says_what_can_be_had_and_keeps_the_front(refusal, quick):
    line = refusal(*quick, "sample", "experiment2", "--floor=experiment2=1.5", "--out=out")
    assert "No profile reaches 1.5 on experiment2; the most is 0." in line
    assert Path("out/front.csv").exists()


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["sample"], 1, "--count-terms"),
        (["sample", "sample"], 1, "given twice"),
        (["sample", "experiment2", "--best=experiment"], 1, "Did you mean 'experiment2'"),
        (["sample", "experiment2", "--floor=0.5"], 2, "TASK=SCORE"),
        (["sample", "gap.csv"], 1, "a surplus cell or the header again on line 4"),
        (["sample", "headless.csv"], 1, "one column named 'anchor'"),
    ],
)
def test_mistakes_are_refused_before_parsing(refusal, write, monkeypatch, arguments, status, cause):
    monkeypatch.setattr(RoleFeatures, "transform", lambda *_: pytest.fail("parsed"))
    write("gap.csv", [HEADER, *TRIPLES, ("gap", "A.", "", "B.")])
    write("headless.csv", [("kind", "text", "closer", "farther"), *TRIPLES])
    assert cause in refusal("tradeoff", *arguments, status=status)
    assert not Path("results").exists()


@pytest.mark.corpus
def test_both_ends_of_stsb_against_sts3k_are_to_be_had(symss, data_dir):
    scores = pd.DataFrame(json.loads(symss("tradeoff", "--json").stdout)["scores"])
    assert scores["stsb"].max() > 0.836
    assert not scores.query("stsb > 0.8 and sts3k > 0.755").empty


def test_held_out_data_get_their_own_columns(symss, files):
    flags = "--config", files / "quick.toml", "--test", f"train={files / 'test.csv'}", "--json"
    found = json.loads(symss("tradeoff", files / "train.csv", "experiment2", *flags).stdout)
    table = pd.read_csv("results/tradeoff/front.csv")
    tested = [row["train"] for row in found["test_scores"]]
    assert table["train (test)"].tolist() == pytest.approx(tested)
    assert tested != pytest.approx(table["train"].tolist())


def test_held_out_files_in_the_wrong_order_are_refused(refusal, files, write):
    triples = write("triples.csv", [("anchor", "closer", "farther"), ("A cat.", "A pet.", "Go.")])
    flags = "--test", triples, "--test", files / "test.csv"
    assert "triples.csv cannot test train" in refusal(
        "tradeoff", files / "train.csv", triples, *flags
    )
