import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from symss_opt import RoleFeatures, WeightProfile, read_pairs


@pytest.fixture(scope="module")
def table():
    """Sets of six pairs, which three people rank much as the paper's method scores them."""
    pairs = read_pairs("sample")[0][:120]
    scores = WeightProfile.load("paper-similarity").score(RoleFeatures("paper").transform(pairs))
    items = pd.DataFrame(pairs, columns=["sentence1", "sentence2"])
    items = items.assign(set=np.arange(120) // 6, model=scores)
    table = pd.DataFrame({"participant": ["Ann", "Bo", "Cy"]}).merge(items, how="cross")
    table["rating"] = table["model"] + np.random.default_rng(0).normal(0, 0.05, len(table))
    ranks = table.groupby(["participant", "set"])["rating"].rank(ascending=False)
    return table.assign(rank=ranks.astype(int))


def saved(table, *columns, name="study.csv"):
    table[["participant", "sentence1", "sentence2", *columns]].to_csv(name, index=False)
    return name


def test_ranks_either_way_round_and_ratings_give_one_fit(table, quick_fit):
    ranks = quick_fit("ranking", saved(table, "set", "rank"))
    turned = quick_fit("ranking", saved(table.assign(rank=7 - table["rank"]), "set", "rank"))
    ratings = quick_fit("ranking", saved(table, "set", "rating"))
    assert ranks["weights"] == turned["weights"] == ratings["weights"]
    assert ranks["signature"]["sampling"]["raters"] == 3


def test_a_fit_says_how_it_read_the_file_and_writes_its_report(table, symss, files):
    flags = "--config", files / "quick.toml", "--test", saved(table, "set", "rank", name="b.csv")
    result = symss("fit", "ranking", saved(table, "set", "rating", "rank"), *flags)
    assert "within 60 sets, by set and rater" in result.stderr
    assert "low values of rank are the more alike" in result.stderr
    assert "in order" in result.stdout
    assert "Chance is 50%" in Path("results/ranking/report.html").read_text(encoding="utf-8")
    assert WeightProfile.load("results/ranking").task == "ranking"


def test_an_end_that_the_pairs_do_not_show_is_asked_for(table, refusal, quick_fit):
    noise = table.assign(rank=np.tile([3, 1, 2, 6, 4, 5], 60))[:18]
    name = saved(noise.assign(participant=np.repeat(["Ann", "Bo", "Cy"], 6)), "set", "rank")
    assert "--most-alike low" in refusal("fit", "ranking", name, "--method=paper")
    assert quick_fit("ranking", name, "--most-alike=low")["task"] == "ranking"


def test_a_few_ranks_under_the_raters_names_are_not_taken_to_rise(table, refusal, quick_fit):
    few = table[table["set"] < 2].set_index(["set", "sentence1", "sentence2", "participant"])
    few["rank"].unstack().to_csv("ranks.csv")
    few["rating"].unstack().to_csv("ratings.csv")
    flags = "--rater=Ann..Cy", "--method=paper"
    assert "--most-alike low" in refusal("fit", "ranking", "ranks.csv", *flags)
    ranks = quick_fit("ranking", "ranks.csv", *flags, "--most-alike=low")
    assert ranks["weights"] == quick_fit("ranking", "ratings.csv", *flags)["weights"]


def test_the_end_that_is_given_settles_a_doubt_about_the_test_file(table, quick_fit):
    few = table[table["set"] < 2].rename(columns={"rank": "ranking"})
    flags = "--test", saved(few, "set", "ranking", name="few.csv"), "--most-alike=low"
    found = quick_fit("ranking", saved(table, "set", "rank"), *flags)
    assert found["metrics"]["test"]["in_order"] > 0.7


@pytest.mark.parametrize("columns", [["rank"], ["set", "rank"]])
def test_ranks_are_not_fitted_as_ratings(columns, table, refusal):
    assert "symss fit ranking" in refusal("fit", "similarity", saved(table, *columns))


def test_triples_are_sent_to_the_command_that_fits_them(table, refusal, write):
    texts = table["sentence2"][:60].to_numpy().reshape(20, 3).tolist()
    name = write("triples.csv", [("Anchor", "Closer", "Farther"), *texts])
    assert "symss fit ranking" in refusal("fit", "paraphrase", name)


def test_a_features_file_does_not_turn_ranks_into_ratings(table, refusal):
    assert "keeps no sets" in refusal("features", saved(table, "rank"), "--out=ranks.parquet")


def test_sets_that_cannot_be_told_are_asked_for(table, refusal, quick_fit):
    table = table.assign(sentence1="One frame.", sentence2=table["sentence1"] + table["sentence2"])
    assert "--within COLUMN" in refusal("fit", "ranking", saved(table, "rank"))
    name = saved(table.rename(columns={"set": "page"}), "page", "rank")
    fit = quick_fit("ranking", name, "--within=page", "--most-alike=low")
    assert fit["signature"]["n_groups"] == 60


@pytest.mark.parametrize("choices", [("1", "2"), ("A", "b"), ("option_a", "option_b"), None])
def test_forced_choices_are_the_triples_that_they_imply(choices, table, quick_fit, write):
    texts = table["sentence2"][:60].to_numpy().reshape(20, 3).tolist()
    write("triples.csv", [("anchor", "closer", "farther"), *texts])
    rows = [
        (a, *((c, b) if i % 2 else (b, c)), choices[i % 2] if choices else b)
        for i, (a, b, c) in enumerate(texts)
    ]
    write("choices.csv", [("Anchor", "Option_A", "Option_B", "Choice"), *rows])
    first, second = (quick_fit("ranking", name) for name in ("triples.csv", "choices.csv"))
    assert first["weights"] == second["weights"]


def test_triples_under_other_names_are_found_or_named(table, quick_fit, refusal, write):
    texts = table["sentence2"][:60].to_numpy().reshape(20, 3).tolist()
    usual = quick_fit("ranking", write("a.csv", [("anchor", "positive", "negative"), *texts]))
    write("b.csv", [("q", "good", "bad"), *texts])
    assert quick_fit("ranking", "b.csv", "--columns=q,good,bad")["weights"] == usual["weights"]
    header = ("target", "a", "b", "answer", "response")
    write("c.csv", [header, *((*row, i % 2, "A") for i, row in enumerate(texts))])
    assert "several columns could hold the choice" in refusal("fit", "ranking", "c.csv")
    assert "0 or 1" in refusal("fit", "ranking", "c.csv", "--columns=target,a,b,answer")
    chosen = quick_fit("ranking", "c.csv", "--columns=target,a,b,response")
    assert chosen["weights"] == usual["weights"]


def test_without_data_it_says_what_eight_sentences_give(symss, no_report):
    assert "Eight sentences give only an order" in symss("fit", "ranking", "--bootstrap=2").stdout


def test_people_are_set_against_a_column_of_scores(table, symss, files, no_report):
    name = saved(table.assign(model=np.exp(5 * table["model"])), "model", "rating")
    flags = "--against=model", "--config", files / "quick.toml", "--json", "--out=out"
    found = json.loads(symss("fit", "similarity", name, *flags).stdout)
    assert found["tests"] == [{"first": "people", "second": "model", "test": "paired on items"}]
    people, model = (group["signature"]["sampling"] for group in found["groups"].values())
    assert (people["raters"], "raters" in model, model["rows"]) == (3, False, people["items"])
    assert found["p_value"] > 0.05
    assert all(Path("out", f).exists() for f in ("comparison.tex", "figures/roles.png"))


@pytest.mark.parametrize(
    ("against", "message"), [("modle", "takes a column of study.csv"), ("model", "on line 4")]
)
def test_a_model_that_gives_no_scores_is_refused(against, message, table, refusal):
    name = saved(table.assign(model=table["model"].where(table.index != 2)), "model", "rating")
    assert message in refusal("fit", "similarity", name, "--against", against)


@pytest.mark.parametrize(("factor", "message"), [(-1, "negate it"), (0, "same on every row")])
def test_scores_that_do_not_rise_are_not_set_against_people(factor, message, table, refusal):
    few = table[table["set"] < 5]
    name = saved(few.assign(model=1 + factor * few["model"]), "model", "rating")
    assert message in refusal("fit", "similarity", name, "--against=model", "--method=paper")
