"""Small model-written and model-labelled triples. They guided the rules, but no weight."""

import csv
from pathlib import Path

import pandas as pd
import pytest

from symss_opt import similarity

TRIPLES = pd.read_csv(Path(__file__).with_name("triples.tsv"), sep="\t", quoting=csv.QUOTE_NONE)
FREE = ("markup", "typo", "function_synonym")


@pytest.fixture(scope="module")
def scored():
    return TRIPLES.assign(
        near=list(map(similarity, TRIPLES["anchor"], TRIPLES["closer"])),
        far=list(map(similarity, TRIPLES["anchor"], TRIPLES["farther"])),
    )


def test_nearly_all_are_in_order(scored):
    assert (scored["near"] > scored["far"]).mean() >= 0.9


@pytest.mark.parametrize("kind", TRIPLES["kind"].unique())
def test_each_kind_is_mostly_in_order_and_always_noticed(scored, kind):
    own = scored[scored["kind"] == kind]
    assert (own["near"] > own["far"]).mean() >= 0.5
    assert own["far"].max() <= 0.97
    assert kind not in FREE or own["near"].min() > 0.97
