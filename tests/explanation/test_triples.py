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


def test_all_are_in_order_but_for_two_known_misses(scored):
    missed = scored.loc[scored["near"] <= scored["far"], "anchor"]
    assert set(missed) <= {"The lion killed for food.", "Subtract 3 from 10."}


@pytest.mark.parametrize("kind", TRIPLES["kind"].unique())
def test_each_kind_is_always_noticed(scored, kind):
    rows = scored[scored["kind"] == kind]
    assert rows["far"].max() <= 0.97
    assert kind not in FREE or rows["near"].min() > 0.97
