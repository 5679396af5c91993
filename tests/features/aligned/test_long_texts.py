"""Texts so long and so uniform that their words or sentences are compared in blocks."""

import random
import tracemalloc
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from symss_opt import explain, similarity
from symss_opt.features.aligned.blocks import in_blocks
from symss_opt.languages.es import parser


@given(st.integers(0, 200), st.integers(0, 200), st.integers(1, 30))
def test_blocks_hold_every_item_once_and_one_side_of_each_is_short(n, m, most):
    blocks = list(in_blocks(range(n), range(m), most))
    assert [i for first, _ in blocks for i in first] == list(range(n))
    assert [j for _, second in blocks for j in second] == list(range(m))
    assert all(min(map(len, block)) <= most for block in blocks)
    assert (len(blocks) == 1) == (min(n, m) <= most)


def test_every_word_of_a_long_list_finds_its_synonym():
    matches = explain("the car and " * 450, "the automobile and " * 450).matches
    assert {(m.first, m.second, m.relation) for m in matches} == {("car", "automobile", "synonym")}


def test_one_change_is_found_among_more_sentences_than_a_block_holds():
    first = [f"Ann ate {n} figs." for n in range(2, 522)]
    # Two more at the start move the others across the ends of their blocks.
    second = ["Rain fell.", "Snow melted.", *first[:400], "Ann never ate 402 figs.", *first[401:]]
    verdicts = [claim.verdict for claim in explain(" ".join(first), " ".join(second)).claims]
    assert sorted(verdicts) == ["contradicted", "extra", "extra", *["same"] * 519]


def test_shuffled_sentences_find_their_copies_in_other_blocks():
    people = ["farmer", "teacher", "doctor", "pilot", "baker", "nurse", "sailor", "waiter"]
    things = ["lamp", "boat", "coat", "piano", "ladder", "mirror", "basket", "kettle"]
    first = [
        f"The {person} sold {n} {thing}s."
        for n, (person, thing, _) in enumerate(product(people, things, range(8)), 2)
    ]
    second = random.Random(0).sample(first, len(first))
    verdicts = [claim.verdict for claim in explain(" ".join(first), " ".join(second)).claims]
    assert verdicts == ["same"] * 512


@pytest.mark.usefixtures("spanish_words")
def test_the_chances_of_lost_verbs_are_computed_once_for_a_text(monkeypatch):
    texts, verb_chances = [], parser.verb_chances

    def recorded(tagger, doc, sign):
        texts.append(doc.text)
        return verb_chances(tagger, doc, sign)

    monkeypatch.setattr(parser, "verb_chances", recorded)
    similarity("Bebo agua. " * 20, "Llueve mucho.", language="es")
    assert sum(text.startswith("Bebo") for text in texts) == 1


@pytest.mark.slow
@pytest.mark.parametrize("patterns", [("dog ", "cat "), ("I ran. ", "We ran. ")])
def test_ten_times_the_text_takes_at_most_twelve_times_the_memory(patterns):
    def peak(length):
        tracemalloc.start()
        similarity(*[(pattern * length)[:length] for pattern in patterns])
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    similarity(*patterns)
    assert peak(20_000) <= 12 * peak(2000)
