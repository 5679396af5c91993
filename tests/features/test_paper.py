import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from symss_opt import RoleFeatures, word_similarity
from symss_opt._names import MEASURES, ROLES
from symss_opt.features import compare_texts, paper
from symss_opt.features.settings import FeatureSettings
from symss_opt.syntax.structures import Analysis, Phrase, Token

PAPER = {"method": "paper", "measure": "lin"}
NOUNS = ["dog", "cat", "car", "bicycle", "idea", "man", "zzyzx"]


def analysis(**heads):
    phrases = [Phrase(role, w, w, "n", 0) for role, words in heads.items() for w in words]
    return Analysis([Token("!", "!", ".", "ROOT", 0)], [], [], phrases)


def row(a, b, **settings):
    checked = FeatureSettings.checked(PAPER | settings)
    return dict(zip(checked.columns, compare_texts(a, b, checked).row, strict=True))


analyses = st.dictionaries(
    st.sampled_from(ROLES), st.lists(st.sampled_from(NOUNS), max_size=4)
).map(lambda heads: analysis(**heads))


def test_a_row_worked_by_hand():
    expected = dict.fromkeys(RoleFeatures(**PAPER).get_feature_names_out(), 0.0) | {
        "similarity:subject": word_similarity("dog", "cat", pos="n", measure="lin"),
        "similarity:verb": 1,
        "similarity:object": 1,
        "mass:subject": 1,
        "mass:verb": 1,
        "mass:object": 1,
        "penalty:unshared_role": 1,
    }
    assert row("The dog bit the man.", "The cat bit the man yesterday.") == pytest.approx(expected)


def test_a_passive_equals_its_active_and_a_swap_does_not():
    active = "The dog bit the man."
    assert row(active, "The man was bitten by the dog.") == row(active, active)
    assert row(active, "The man bit the dog.")["similarity:subject"] < 1


def test_heads_are_matched_one_to_one_for_the_best_total():
    table = {("a", "x"): 0.9, ("a", "y"): 0.8, ("b", "x"): 0.7}
    pair = analysis(object="ab"), analysis(object="xyz")
    (result,) = paper.compare([pair], lambda a, b, pos: table.get((min(a, b), max(a, b)), 0), True)
    # Taking the best pair first would leave 0.9 in all.
    assert result.row == pytest.approx([0, 0, 1.5, 0, 0, 0, 0, 2, 0, 0, 1])
    assert [(m.first, m.second) for m in result.matches] == [("a", "y"), ("b", "x"), (None, "z")]
    assert result.evidence == {"unshared_role": ["z (other)"]}


def test_a_surplus_head_joins_the_other_phrases_but_a_missing_role_does_not():
    other = analysis(subject=["dog"], other=["cat"])
    surplus, missing = paper.compare(
        [
            (analysis(subject=["dog", "cat"]), other),
            (analysis(subject=["dog"], object=["cat"]), other),
        ],
        "lin",
    )
    assert surplus.row == [1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0]
    assert missing.row == [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2]


def test_nested_adjectives_count_as_other():
    values = row("The old dog barked.", "The young dog barked.")
    assert values["similarity:subject"] == values["mass:other"] == 1
    assert values["similarity:other"] < 1


def test_a_swap_within_one_of_two_clauses_is_seen():
    text = "The {} chased the {}, and the mouse ate the cheese."
    values = row(text.format("dog", "boy"), text.format("boy", "dog"))
    assert values["similarity:subject"] < values["mass:subject"] == 2


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("text", ["?!", "🙂", "the", "Zzyzx", "He ran, and she said he fell."])
def test_any_text_equals_itself(text, measure):
    values = list(row(text, text, measure=measure).values())
    assert values[:5] == values[5:10]
    assert sum(values[5:10]) > 0
    assert values[10] == 0


def test_different_texts_without_phrases_differ():
    assert row("?!", "...")["similarity:other"] == 0


@given(st.lists(st.tuples(analyses, analyses), min_size=1, max_size=4))
def test_rows_are_symmetric_bounded_and_independent_of_the_batch(pairs):
    for (a, b), together in zip(pairs, paper.compare(pairs, "lin"), strict=True):
        alone = paper.compare([(a, b)], "lin", detail=True)[0]
        assert alone.row == together.row
        assert paper.compare([(b, a)], "lin")[0].row == pytest.approx(alone.row)
        similarity, mass = np.reshape(alone.row[:10], (2, 5))
        assert np.all((similarity >= 0) & (similarity <= mass))
        assert sum(m.mass * m.similarity for m in alone.matches) == pytest.approx(similarity.sum())
