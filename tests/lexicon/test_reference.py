"""The raw measures against the output of WordNet::Similarity 2.05."""

import math

import pandas as pd
import pytest

from experiments.word_measures import correlations
from symss_opt import word_similarity


@pytest.mark.corpus
@pytest.mark.parametrize("measure", ["path", "res", "lin", "jcn", "hso"])
@pytest.mark.parametrize(("table", "n_rows"), [("word_pairs", 299), ("synset_pairs", 414)])
def test_every_row_of_the_reference_table(data_dir, table, n_rows, measure):
    rows = pd.read_csv(data_dir.parent / "reference" / f"{table}.tsv", sep="\t")
    expected = rows[["hso", "hso_rev"]].max(axis=1) if measure == "hso" else rows[measure]
    found = [
        word_similarity(*row.iloc[:2], pos=row.get("pos"), measure=measure, raw=True)
        for _, row in rows.iterrows()
    ]
    assert len(found) == n_rows
    assert found == pytest.approx(list(expected), rel=1e-7, nan_ok=True)


@pytest.mark.corpus
def test_vector_agrees_with_people(data_dir):
    vector = correlations(data_dir / "wordsim").loc["vector"]
    assert vector["RG65 Spearman"] >= 0.75
    assert vector["YP130 Spearman"] >= 0.67


@pytest.mark.parametrize(
    ("a", "b", "measure", "expected"),
    [
        ("dog#n#1", "cat#n#1", "path", 1 / 5),
        ("glance#v#2", "overshoot#v#1", "path", 1 / 6),
        ("restrain#v#1", "inhibit#v#4", "path", 1 / 2),
        ("dog#n#1", "cat#n#1", "res", math.log(128_767 / 91)),
        ("dog#n#1", "cat#n#1", "jcn", 1 / math.log(91 / 56 * 91 / 23)),
        ("aardvark", "aardvark", "res", 0),
        ("entity", "entity", "lin", 0),
        ("car", "automobile", "jcn", 12_876_699.5),
        ("dog#n#1", "canine#n#2", "hso", 4),
        ("snore#v#1", "sleep#v#1", "hso", 4),
        ("oversleep#v#1", "sleep#v#1", "hso", 16),
        ("wet#a#1", "dry#a#1", "hso", 16),
    ],
)
def test_quirks_are_kept(a, b, measure, expected):
    assert word_similarity(a, b, measure=measure, raw=True) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("a", "b", "pos"), [("big", "large", "a"), ("dog", "xqzt", "n"), ("dog#n#1", "eat#v#1", None)]
)
def test_raw_is_nan_where_the_reference_has_no_score(a, b, pos):
    assert math.isnan(word_similarity(a, b, pos=pos, measure="lin", raw=True))
