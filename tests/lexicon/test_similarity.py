import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from symss_opt import word_similarity, word_similarity_matrix
from symss_opt._names import MEASURES
from symss_opt.lexicon import join, prepare, similarity_blocks

KEYS = [
    *((word, "n") for word in ["dog", "cat", "entity", "car", "ice_cream", "xqzt", "bank"]),
    *((word, "v") for word in ["run", "restrain", "inhibit", "give_up", "bank"]),
    *[("happy", "a"), ("huge", "a"), ("quickly", "r"), ("never", "r")],
]
WORDS = [word for word, _ in KEYS]

every_measure = pytest.mark.parametrize("measure", MEASURES)
any_word = st.one_of(st.sampled_from([*WORDS, "dog#n#0", "dog#n#99", "a.b", "_", "(("]), st.text())


@every_measure
@given(a=any_word, b=any_word, pos=st.sampled_from([*"nvars", "VERB", "DET", "", None]))
def test_any_words_give_a_symmetric_value_in_range(measure, a, b, pos):
    value = word_similarity(a, b, pos=pos, measure=measure)
    assert 0 <= value <= 1
    assert value == word_similarity(b, a, pos=pos, measure=measure)
    assert word_similarity(a, a, pos=pos, measure=measure) == 1
    assert isinstance(word_similarity(a, b, pos=pos, measure=measure, raw=True), float)


@every_measure
@pytest.mark.parametrize(
    ("a", "b", "pos"),
    [
        ("aardvark", "anteater", "n"),
        ("buy", "purchase", "v"),
        ("big", "large", "a"),
        ("quickly", "rapidly", "r"),
        ("Cars", " AUTOMOBILE ", "n"),
        ("men", "man", "n"),
        ("gave up", "surrender", "VBD"),
        ("ice-cream", "Ice Cream", "n"),
        ("café", "coffeehouse", "n"),
        ("dog's", "dogs.", "n"),
        ("happy", "felicitous", "n"),
        ("Xqzt", "xqzt", "n"),
    ],
)
def test_one_word_and_synonyms_score_one(measure, a, b, pos):
    assert word_similarity(a, b, pos=pos, measure=measure) == 1


@every_measure
@pytest.mark.parametrize(
    ("word", "near", "far", "pos"),
    [
        ("car", "truck", "sadness", "n"),
        ("oboe", "bassoon", "sonnet", "n"),
        ("whisper", "shout", "swim", "v"),
        ("huge", "big", "thirsty", "a"),
        ("quickly", "slowly", "abroad", "r"),
    ],
)
def test_related_words_score_above_unrelated_ones(measure, word, near, far, pos):
    related, unrelated = word_similarity_matrix([word], [near, far], pos=pos, measure=measure)[0]
    assert unrelated < 0.15
    assert unrelated < related < 1


@every_measure
def test_an_unknown_word_scores_zero(measure):
    assert not word_similarity_matrix(["xqzt"], ["dog", "zzyq", ""], measure=measure).any()


@pytest.mark.parametrize("measure", ["vector", "lin"])
def test_relatives_in_another_part_of_speech_are_close(measure):
    block = [("destroy", "v")], [("destruction", "n"), ("violin", "n")]
    ((relative, stranger),) = similarity_blocks([block], measure)[0]
    assert relative > 0.5
    assert stranger < 0.1


def test_path_between_nouns_needs_no_correction():
    nouns = ["dog", "cat", "entity", "car", "bank", "Einstein"]
    raw = word_similarity_matrix(nouns, nouns, measure="path", raw=True)
    np.testing.assert_array_equal(word_similarity_matrix(nouns, nouns, measure="path"), raw)


@every_measure
def test_a_value_does_not_depend_on_its_block(measure, monkeypatch):
    (whole,) = similarity_blocks([(KEYS, KEYS)], measure)
    singles = similarity_blocks([([a], [b]) for a in KEYS for b in KEYS], measure)
    np.testing.assert_array_equal(whole.ravel(), np.ravel(singles))
    monkeypatch.setattr(join, "_MEETINGS_AT_ONCE", 7)
    np.testing.assert_array_equal(whole, similarity_blocks([(KEYS, KEYS)], measure)[0])


@every_measure
def test_empty_lists_give_empty_matrices(measure):
    assert word_similarity_matrix([], ["dog"], measure=measure).shape == (0, 1)
    assert word_similarity_matrix(np.array(["dog"]), iter([]), measure=measure).shape == (1, 0)


def test_threads_agree_with_one_thread():
    words = ["harbour", "violin", "meadow", "surgeon", "ladder"]

    def matrix(measure):
        return word_similarity_matrix(words, words, measure=measure)

    with ThreadPoolExecutor(6) as pool:
        threaded = list(pool.map(matrix, MEASURES * 2))
    np.testing.assert_array_equal(threaded, [*map(matrix, MEASURES * 2)])


def test_a_warm_start_imports_neither_nltk_nor_scipy():
    prepare()
    code = (
        "import sys, symss_opt; symss_opt.word_similarity('big', 'huge', measure='lin');"
        "print({'nltk', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_own_measure_gets_the_words_in_one_order():
    def measure(a, b, pos):
        return {("cat", "dog", "v"): 0.25}[a, b, pos]

    found = word_similarity_matrix(["dog", "cat"], ["cat", "dog"], pos="VERB", measure=measure)
    assert found.tolist() == [[0.25, 1], [1, 0.25]]


@pytest.mark.parametrize(("given", "used"), [(None, 0), (np.nan, 0), (-1, 0), (7, 1), (0.5, 0.5)])
def test_own_measure_of_two_words_is_kept_in_range(given, used):
    assert word_similarity("cat", "dog", measure=lambda a, b: given) == used


def test_own_measure_is_untouched_when_raw():
    assert word_similarity("cat", "cat", measure=lambda a, b: 7, raw=True) == 7


@pytest.mark.parametrize(
    ("words", "measure", "error", "message"),
    [
        (["cat"], "vectors", ValueError, "Did you mean 'vector'"),
        (["cat"], None, ValueError, "Choose from: path, hso"),
        (["cat"], lambda a, b: "high", TypeError, "gave 'high' for 'cat' and 'dog'"),
        ("cat", "path", TypeError, "Put it in a list"),
        ([None], "path", TypeError, "must be a string"),
    ],
)
def test_mistakes_are_named(words, measure, error, message):
    with pytest.raises(error, match=message):
        word_similarity_matrix(words, ["dog"], measure=measure)
