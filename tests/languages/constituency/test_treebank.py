"""The tree rules against the function tags of the Treebank sample."""

import pytest

from experiments.parsers.subjects import score_subjects
from experiments.parsers.treebank import read_trees, with_split_hyphens

pytestmark = pytest.mark.corpus


@pytest.mark.parametrize("convert", [list, with_split_hyphens], ids=["old", "revised"])
def test_gold_subjects_come_out_as_subjects(data_dir, convert):
    trees = read_trees(data_dir)
    score = score_subjects(convert(trees[len(trees) // 2 :]))
    assert score.gold == 2995
    assert min(score.shares().values()) >= 0.95
