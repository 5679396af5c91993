from math import log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from experiments.reproduce import lemmas, whw
from experiments.reproduce.cooccurrence import Cooccurrence
from experiments.reproduce.corpus_baseline import comparisons
from experiments.reproduce.islam_inkpen import Comparison, compare, string_similarity
from symss_opt.features import analyse_texts

words = st.text("abc", min_size=1, max_size=3)
texts = st.lists(words, max_size=8)
corpora = st.lists(texts, max_size=20).map(Cooccurrence)


def pmi(corpus, a, b):
    return corpus.pmi[corpus.numbers[a], corpus.numbers[b]]


def test_string_similarity_by_hand():
    # The subsequence is "colour" less its "u", and both the prefix and the substring are "colo".
    assert string_similarity("colour", "color") == pytest.approx((25 + 16 + 16) / 30 / 3)
    # "abcde", "a" and "bcd".
    assert string_similarity("axbcdye", "abcde") == pytest.approx((25 + 1 + 9) / 35 / 3)
    assert string_similarity("dog", "cat") == 0


@given(words, words)
def test_string_similarity_is_symmetric_and_1_only_for_the_same_word(a, b):
    assert 0 <= string_similarity(a, b) == string_similarity(b, a) <= 1
    assert (string_similarity(a, b) == 1) == (a == b)


def test_pmi_by_hand_within_five_words_of_one_text():
    corpus = Cooccurrence([list("abcdefg"), list("ha")])
    assert pmi(corpus, "a", "f") == pmi(corpus, "f", "a") == pytest.approx(log2(9 / 2))
    assert pmi(corpus, "b", "g") == pytest.approx(log2(9))
    assert pmi(corpus, "a", "g") == pmi(corpus, "g", "h") == 0


def test_words_that_meet_less_than_by_chance_have_no_pmi():
    assert pmi(Cooccurrence([["a", "b"], *[["a"], ["b"]] * 3]), "a", "b") == 0


def test_second_order_similarity_by_hand():
    meetings = {"cat fur": 4, "cat pet": 3, "cat eat": 1, "dog pet": 2, "dog eat": 2, "cow eat": 4}
    corpus = Cooccurrence([text.split() for text, n in meetings.items() for _ in range(n)])
    # 32 words of 6 kinds. "cat" occurs 8 times, so β = 1.72 and it keeps "fur" and "pet".
    # "dog" occurs 4 times, so β = 0.76 and it keeps "pet" (5 times) before "eat" (7 times).
    dog_pet, cat_pet = log2(2 * 32 / (4 * 5)), log2(3 * 32 / (8 * 5))
    np.testing.assert_allclose(
        corpus.similarities(["cat", "unseen"], ["dog"]), [[dog_pet**3 / 2 + cat_pet**3], [0]]
    )


def test_the_score_by_hand():
    strings = np.array([[0.6, 0.4, 0.0], [0.8, 0.0, 0.4]])
    company = np.array([[50.0, 10.0, 0.0], [8.0, 0.0, 0.0]])
    # Joined: [[0.9, 0.85, 0], [0.8, 0, 0.1]]. Taking 0.9 first rules out 0.85 and 0.8.
    score = Comparison(2, strings, company).score(cap=10, string_share=0.25)
    assert score == pytest.approx((2 + 0.9 + 0.1) * (4 + 5) / (2 * 4 * 5))


def test_a_repeated_word_is_shared_only_as_often_as_both_have_it():
    comparison = compare(["dog", "dog", "colour"], ["color", "dog"], Cooccurrence([]))
    assert comparison.score(1, 0.5) == pytest.approx((1 + 57 / 90 / 2) * 5 / 12)


@given(texts, texts, corpora)
def test_the_score_is_symmetric_in_range_and_1_for_the_same_words(a, b, corpus):
    def score(first, second):
        return compare(first, second, corpus).score(cap=3, string_share=0.5)

    assert 0 <= score(a, b) == score(b, a) <= 1
    assert score(a, a[::-1]) == bool(a)


def test_no_pair_is_compared_by_counts_of_its_own_sentences():
    pair = (("cat", *"abcde"), ("dog", *"abcde"))
    # These make both words frequent enough to keep a neighbour, and give them none.
    glosses = [("cat",), ("dog",), *[("filler",)] * 20] * 5
    trained, tested = comparisons([pair], [pair], glosses)
    assert trained.company.item() == 0 < tested.company.item()
    assert not any(tested.company.any() for tested in comparisons([], [pair, pair], glosses))


def test_sentences_become_content_lemmas_in_running_order():
    (text,) = analyse_texts(["The children chased John's dogs."], cache=False)
    assert lemmas.sentence_lemmas(text) == ("child", "chase", "john", "dog")


@pytest.mark.slow
def test_glosses_become_content_lemmas_in_running_order():
    # "(usually followed by `to') having the necessary means or skill ...", the gloss of "able".
    assert any(g[:2] == ("usually", "follow") and "skill" in g for g in lemmas.gloss_lemmas())


def test_every_whw_weighting_has_the_verb_first_and_subject_and_object_alike():
    for weights in whw.WEIGHTINGS:
        assert weights["subject"] == weights["object"]
        assert all(0 < value < weights["verb"] for role, value in weights.items() if role != "verb")
