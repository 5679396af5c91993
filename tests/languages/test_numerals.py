import pytest
from hypothesis import given
from hypothesis import strategies as st

from symss_opt.languages.en.numerals import could_be_number, read_number


@pytest.mark.parametrize(
    ("tokens", "value"),
    [
        ("12", 12),
        ("twelve", 12),
        ("dozen", 12),
        ("two dozen", 24),
        ("1,500", 1500),
        ("1500.00", 1500),
        ("fifteen hundred", 1500),
        ("one thousand five hundred", 1500),
        ("twenty - five", 25),
        ("twenty - first", 21),
        ("two hundred and five", 205),
        ("three hundred thousand", 300_000),
        ("1.1 million", 1_100_000),
        ("2bn", 2e9),
        ("3rd", 3),
        ("1/2", 0.5),
        (".5", 0.5),
        ("-5", -5),
    ],
)
def test_a_number_is_read_whole(tokens, value):
    tokens = tokens.split()
    assert could_be_number(tokens[0])
    assert read_number([*tokens, "dogs"], 0) == (value, len(tokens))


@pytest.mark.parametrize("tokens", ["6 1", "two three", "six - four", "2 and 3", "twenty twenty"])
def test_neighbouring_numbers_stay_apart(tokens):
    assert read_number(tokens.split(), 0)[1] == 1


def test_m_means_million_only_for_money():
    assert read_number(["$", "2.5m"], 1) == (2_500_000, 2)
    assert read_number(["$", "2.5", "m"], 1) == (2_500_000, 3)
    assert read_number(["100m"], 0) is None
    assert read_number(["100", "m"], 0) == (100, 1)


@given(st.integers(0, 10**14))
def test_thousands_separators_change_nothing(number):
    assert read_number([f"{number:,}"], 0) == read_number([str(number)], 0) == (number, 1)


def test_long_identifiers_that_differ_are_not_equal():
    first, second = "12345678901234567890", "12345678901234567891"
    assert read_number([first], 0) is None
    assert read_number([second], 0) is None
