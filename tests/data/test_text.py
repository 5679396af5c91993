import numpy as np
import pandas as pd
import pytest

from symss_opt.data import (
    MAX_TEXT_LENGTH,
    check_pairs,
    check_text,
    is_text,
    pair_key,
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
    ("a", "b", "is_same"),
    [
        ("It is -5.", "It is 5.", False),
        ("It is −5.", "it is -5", True),
        ("1,5 mg", "15 mg", False),
        (".5 mg", "5 mg", False),
        ("x < 3", "x > 3", False),
        ("1,000 people", "1000 people", True),
        ("pages 10-15", "pages 10 - 15", True),
    ],
)
def test_pair_key_keeps_what_changes_a_number(a, b, is_same):
    assert (pair_key(a, "x") == pair_key(b, "x")) == is_same
