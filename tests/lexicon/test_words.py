import numpy as np
import pytest

from symss_opt.lexicon import entry, has_entry, rarity, word_vector


def related(word, relation, other, pos, other_pos=None):
    return not getattr(entry(word, pos), relation).isdisjoint(entry(other, other_pos or pos).senses)


def test_senses_come_most_frequent_first():
    dog = entry("dog", "n")
    assert len(dog.senses) == 7
    assert dog.senses[0] == entry("domestic dog", "n").senses[0]


def test_relations():
    assert related("buy", "antonyms", "sell", "v")
    assert related("huge", "indirect_antonyms", "tiny", "a")
    assert related("swiftly", "indirect_antonyms", "slowly", "r")
    assert not related("huge", "antonyms", "tiny", "a")
    assert related("huge", "similar", "large", "a")
    assert related("dog", "hypernyms", "carnivore", "n")
    assert not related("dog", "hypernyms", "mammal", "n")


@pytest.mark.parametrize(
    ("a", "pos_a", "b", "pos_b"),
    [
        ("destroy", "v", "destruction", "n"),
        ("quickly", "r", "quick", "a"),
        ("hot", "a", "temperature", "n"),
    ],
)
def test_derivation_goes_both_ways(a, pos_a, b, pos_b):
    assert related(a, "derived", b, pos_a, pos_b)
    assert related(b, "derived", a, pos_b, pos_a)


@pytest.mark.parametrize(
    ("form", "base", "pos"),
    [
        ("planed", "plane", "v"),
        ("planned", "plan", "v"),
        ("singing", "sing", "v"),
        ("crosses", "cross", "n"),
        ("geese", "goose", "n"),
        ("attorneys general", "attorney_general", "n"),
    ],
)
def test_an_inflected_form_has_the_senses_of_its_base(form, base, pos):
    assert entry(form, pos).senses == entry(base, pos).senses != ()


@pytest.mark.parametrize(("word", "lookalike"), [("physics", "physic"), ("boss", "bos")])
def test_a_word_is_not_taken_for_an_inflection(word, lookalike):
    assert not set(entry(lookalike, "n").senses) <= set(entry(word, "n").senses)


def test_an_unknown_word_has_nothing():
    assert not any(entry("xqzt", "n"))
    assert word_vector("xqzt", "n") is None


def test_has_entry_is_exact():
    assert has_entry("give_up")
    assert has_entry("give_up", "v")
    assert not has_entry("give_up", "n")
    assert not has_entry("dogs")
    assert not has_entry("the")


def test_rarity_rises_from_function_words_to_unknown_ones():
    rarities = [rarity(word) for word in ["the", "man", "violin", "xqzt"]]
    assert 0 < rarities[0] < rarities[1] < rarities[2] < rarities[3]


def test_word_vectors_have_unit_length():
    assert np.linalg.norm(word_vector("bank", "n")) == pytest.approx(1, abs=1e-3)
