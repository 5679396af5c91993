import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from symss_opt import WeightProfile, read_pairs
from symss_opt.streaming import write_features


@pytest.fixture
def table():
    pairs, labels = read_pairs("sample")
    items = pd.DataFrame(pairs, columns=["sentence1", "sentence2"]).assign(rating=labels)[::6]
    people = pd.DataFrame({"participant": range(6), "cohort": ["../old", "young"] * 3})
    table = people.merge(items.rename_axis("item").reset_index(), how="cross")
    table["rating"] = 3 * table["rating"] + np.random.default_rng(0).integers(1, 5, len(table))
    table.to_csv("long.csv", index=False)
    return table


def test_a_long_file_a_wide_sheet_and_their_features_give_one_fit(table, symss, quick_fit):
    wide = table.pivot(
        index=["item", "sentence1", "sentence2"], columns="participant", values="rating"
    )
    wide.rename(columns="p{}".format).reset_index().to_excel("wide.xlsx", index=False)
    table.assign(participant=table["participant"].map("p{}".format)).to_csv("long.csv", index=False)
    said = symss("features", "wide.xlsx", "--method=paper", "--out=wide.parquet").stderr
    assert "a column for each of 6 raters, 'p0' to 'p5', items from 'item'" in said
    fits = [quick_fit("similarity", name) for name in ("long.csv", "wide.xlsx", "wide.parquet")]
    assert fits[0]["weights"] == fits[1]["weights"] == fits[2]["weights"]
    assert "330 ratings of 55 items by 6 raters" in " ".join(fits[0]["notes"])


@pytest.mark.usefixtures("table")
def test_a_fit_says_what_it_used_and_saves_its_figures(symss, files):
    flags = "--config", files / "quick.toml", "--standardise", "--figures=pdf", "--out=out"
    result = symss("fit", "similarity", "long.csv", *flags)
    assert "raters from 'participant', items from 'item'" in result.stderr
    assert "noise ceiling" in result.stdout
    assert "same mean and spread" in result.stdout
    assert Path("out/figures/roles.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.usefixtures("no_report")
def test_groups_are_fitted_without_a_prior_and_compared(table, symss, files):
    table.assign(rating=table["rating"] > 4).to_csv("labels.csv", index=False)
    flags = "--config", files / "quick.toml", "--by=cohort", "--out=out"
    assert "test: paired on items" in symss("fit", "paraphrase", "labels.csv", *flags).stdout
    document = json.loads(Path("out/comparison.json").read_bytes())
    assert document["profiles"] == list(document["groups"]) == ["../old", "young"]
    signature = WeightProfile.load("out/groups/old").signature
    assert (signature["settings"]["prior"], signature["sampling"]["raters"]) == (None, 3)
    symss("compare", "out/groups/old", "out/groups/young", "--figures=svg", "--out=again.html")
    assert "<svg" in Path("again-figures/roles.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("change", "flags", "message"),
    [
        ({"cohort": ["few"] * 3 + ["many"] * 327}, ["--by=cohort"], "group 'few' cannot be fitted"),
        ({"cohort": [""] + ["all"] * 329}, ["--by=cohort"], "group id is missing in 1"),
        ({"cohort": "all"}, ["--by=cohort"], "a single group"),
        ({}, ["--by=item"], "55 groups, and at most 20"),
        ({}, ["--by=cohrot"], "Did you mean 'cohort'"),
        ({}, ["--rater=none", "--standardize"], "give raters= or --rater"),
        ({}, ["--rater=item", "--item=item"], "chosen twice"),
    ],
)
def test_mistakes_are_named(table, refusal, change, flags, message):
    table.assign(**change).to_csv("long.csv", index=False)
    assert message in refusal("fit", "similarity", "long.csv", "--parser=spacy:none", *flags)


def test_a_plan_takes_stimuli_with_no_ratings(table, symss):
    table[["sentence1", "sentence2"]].to_csv("stimuli.csv", index=False)
    sizes = "--items=80", "--raters=4,30", "--role=subject", "--difference=0.2"
    plan = json.loads(symss("plan", "stimuli.csv", "--method=paper", *sizes, "--json").stdout)
    assert (plan["assumptions"]["stimuli"], plan["weights"]["verb"]["determined"]) == (55, True)
    few, many = (row["power"] for row in plan["power"])
    assert few < many
    assert "12 stimuli" in symss("plan", "--items=12").stdout


def test_features_refuses_a_missing_id_in_a_named_column(table):
    table.assign(participant=table["participant"].mask(table.index == 3)).to_csv(
        "long.csv", index=False
    )
    with pytest.raises(ValueError, match="rater id is missing"):
        write_features("long.csv", "out.parquet", rater="participant")
