"""The test that needs no parse must let through every pair whose verdict is "same"."""

import csv
from pathlib import Path

import pandas as pd
import pytest

from symss_opt import read_pairs, verdicts
from symss_opt.verdict.sketches import may_be_same, sketch_of


def passes(a, b, language="en"):
    first, second = sketch_of(a, language), sketch_of(b, language)
    found = may_be_same(first, second, language)
    assert found == may_be_same(second, first, language)
    return found


def lost(pairs, language="en"):
    relations = verdicts(pairs, language=language)["relation"]
    same = [pair for pair, relation in zip(pairs, relations, strict=True) if relation == "same"]
    assert same
    return [pair for pair in same if not passes(*pair, language)]


@pytest.mark.parametrize("frame", ["{}", "We are closed on 4 June. {} Sent by Ann, room 4."])
@pytest.mark.parametrize("name", ["pairs.tsv", "decisions.tsv"])
def test_no_harmless_change_is_ruled_out(name, frame):
    path = Path(__file__).with_name(name)
    table = pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, na_filter=False)
    pairs = table[["first", "second"]].map(frame.format).itertuples(index=False, name=None)
    assert lost(list(pairs)) == []


@pytest.mark.corpus
@pytest.mark.slow
@pytest.mark.usefixtures("data_dir")
@pytest.mark.parametrize("corpus", ["sick", "stsb", "paws"])
def test_no_pair_of_a_corpus_is_lost(corpus):
    assert lost(read_pairs(corpus)[0][:3000]) == []


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Breathe out slowly.", "Exhale slowly."),
        ("Profits rose last quarter.", "Last quarter, profits went up."),
        ("My printer doesn't work.", "My printer isn't working."),
        ("A girl is holding a cat.", "A cat is being held by a girl."),
        ("She joined the UN.", "She joined the United Nations."),
        ("Ask Capt. Hook.", "Ask Captain Hook."),
        ("The air plane left.", "The airplane left."),
        ('{"at": "caf\\u00e9", "n": 2}', '{"n": 2, "at": "café"}'),
        ("Take 1 g at noon.", "Take 1,000 mg at 12 pm."),
    ],
)
def test_a_partner_may_look_nothing_like_its_word(a, b):
    assert passes(a, b)


@pytest.mark.parametrize(
    "pair",
    [
        ("It ain't working.", "It is not working."),
        ("It aint working.", "It is not working."),
        ("w=5 h=3", "h=3 w=5"),
        ("day=5 may=1", "may=1 day=5"),
        (' {"ok": true, "n": null}', '{"ok": true, "n": null}'),
    ],
)
def test_contractions_and_records_are_not_lost(pair):
    assert lost([pair]) == []


@pytest.mark.usefixtures("spanish_words")
def test_spanish():
    pairs = [
        ("Los lobos persiguieron al cazador.", "El cazador fue perseguido por los lobos."),
        ("Los niños juegan dentro del colegio.", "Los niños juegan en el colegio."),
        ("El médico llegó después.", "El medico llego despues."),
    ]
    assert all(passes(*pair, "es") for pair in pairs)
    assert not passes("Cancela el pedido.", "Cancela la factura.", "es")


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Cancel order 123.", "Cancel order 456."),
        ("Cancel order 123.", "Cancel the order."),
        ("w=5 h=3", "h=3 w=6"),
        ("Buy a coat.", "Buy a warm coat."),
        ("Where is my parcel?", "Where is my refund?"),
        ("Prices rose.", "Prices fell."),
        ("What is a good book?", "What is a book?"),
    ],
)
def test_a_word_or_value_with_no_partner_tells_texts_apart(a, b):
    assert not passes(a, b)
