import pytest

from symss_opt.lexicon.database import wordnet
from symss_opt.syntax import load_parser


@pytest.mark.parametrize(
    ("word", "tag", "lemma"),
    [
        ("Wolves", "NNS", "wolf"),
        ("bitten", "VBN", "bite"),
        ("Sharks", "NNP", "shark"),
        ("proves", "NNS", "prove"),
        ("CSS", "NNP", "css"),
        ("boss", "NNS", "boss"),
    ],
)
def test_wordnets_tables_and_the_parsers_give_one_lemma(word, tag, lemma):
    assert wordnet().lemmatiser.lemma(word, tag) == load_parser()._lemma(word, tag) == lemma
