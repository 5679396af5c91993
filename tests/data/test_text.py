import numpy as np
import pandas as pd
import pytest

from symss_opt.data import (
    MAX_TEXT_LENGTH,
    check_pairs,
    check_text,
    is_text,
    pair_key,
    warn_if_not_english,
)

PAIRS = [("A dog barks.", "It is loud."), ("NA", "")]


@pytest.mark.parametrize("form", [list, iter, np.array, pd.DataFrame, pd.Series])
def test_every_form_of_pairs_gives_plain_tuples(form):
    assert is_text(form(PAIRS))
    pairs = check_pairs(form(PAIRS))
    assert pairs == PAIRS
    assert type(pairs[0][0]) is str


@pytest.mark.parametrize("X", [np.eye(2), [[0.5, None]], pd.DataFrame({"verb": [1.0]}), [], None])
def test_numbers_are_not_text(X):
    assert not is_text(X)


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ("A dog barks.", "Expected sentence pairs"),
        (["ab", "cd"], "Row 0 is a single string"),
        ([("a", "b"), ("a", "b", "c")], "Row 1 is not a pair"),
        ([("a", "b"), ("a", float("nan"))], "Row 1 has nan"),
        (pd.DataFrame([["a", "b", 1]]), "two columns, but this one has 3"),
        ([("a", "b"), ("a", "b" * (MAX_TEXT_LENGTH + 1))], "row 1 is too long"),
    ],
)
def test_malformed_pairs_are_refused(X, message):
    assert is_text(X)
    with pytest.raises((TypeError, ValueError), match=message):
        check_pairs(X)


def test_check_text():
    assert len(check_text("a" * MAX_TEXT_LENGTH)) == MAX_TEXT_LENGTH
    assert check_text("half \ud83d") == "half \ufffd"
    with pytest.raises(TypeError, match="must be a string"):
        check_text(None)


def test_pair_key_ignores_order_case_spaces_and_punctuation():
    assert pair_key("Ann's dog.", "It ran") == pair_key("it ran!", "ANN 's dog")
    assert pair_key("a b", "c") != pair_key("a", "b c")


@pytest.mark.parametrize(
    "text",
    [
        "El perro mordió al hombre.",
        "Aquella gema sorprendió al hombre",
        "Le chien a mordu le facteur.",
        "Der Hund hat den Mann gebissen.",
        "Il gatto dorme sul divano.",
        "O menino comeu uma maçã.",
        "De hond slaapt op het bed.",
        "Собака укусила человека.",
        "狗咬了那个人。",
    ],
)
def test_other_languages_get_a_warning(text):
    with pytest.warns(UserWarning, match="not English"):
        warn_if_not_english([text, text])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "Black dog running",
        "Storm hits coast, dozens flee",
        "El Niño floods Los Angeles, Rio de Janeiro",
        "EU, UN plan aid",
        "MAN BITES DOG",
        "Ha, ha, ha!",
        "She ordered crème brûlée at the café.",
        "Smith et al. report gains",
        "👍 123",
        "",
    ],
)
def test_short_english_gets_none(text):
    assert warn_if_not_english([text]) is None


@pytest.mark.filterwarnings("error")
def test_a_few_foreign_texts_get_none():
    assert warn_if_not_english(["The dog barks."] * 9 + ["Собака лает."]) is None
