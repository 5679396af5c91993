import pytest
from hypothesis import given
from hypothesis import strategies as st

from symss_opt.languages import load_language

ENGLISH, SPANISH = (load_language(code).numerals for code in ("en", "es"))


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
        ("thousand five hundred", 1500),
        ("million two hundred thousand", 1_200_000),
        ("two thousand million", 2e9),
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
    assert ENGLISH.could_start(tokens[0])
    assert ENGLISH.read([*tokens, "dogs"], 0) == (value, len(tokens))


@pytest.mark.parametrize("tokens", ["6 1", "two three", "six - four", "2 and 3", "twenty twenty"])
def test_neighbouring_numbers_stay_apart(tokens):
    assert ENGLISH.read(tokens.split(), 0)[1] == 1


def test_m_means_million_only_for_money():
    assert ENGLISH.read(["$", "2.5m"], 1) == (2_500_000, 2)
    assert ENGLISH.read(["$", "2.5", "m"], 1) == (2_500_000, 3)
    assert ENGLISH.read(["100m"], 0) is None
    assert ENGLISH.read(["100", "m"], 0) == (100, 1)


@given(st.integers(0, 10**14))
def test_thousands_separators_change_nothing(number):
    assert ENGLISH.read([f"{number:,}"], 0) == ENGLISH.read([str(number)], 0) == (number, 1)


def test_long_identifiers_that_differ_are_not_equal():
    first, second = "12345678901234567890", "12345678901234567891"
    assert ENGLISH.read([first], 0) is None
    assert ENGLISH.read([second], 0) is None


@pytest.mark.parametrize(
    ("tokens", "value"),
    [
        ("1.500", 1500),
        ("1 500", 1500),
        ("mil quinientos", 1500),
        ("1,5", 1.5),
        ("1.5", 1.5),
        ("0.125", 0.125),
        ("1.234,56", 1234.56),
        ("1,500,000", 1_500_000),
        ("treinta y un", 31),
        ("veintiún", 21),
        ("ciento cuarenta y dos", 142),
        ("doscientas mil", 200_000),
        ("dos millones trescientos mil", 2_300_000),
        ("dos mil quinientos millones", 2.5e9),
        ("mil millones", 1e9),
        ("millón quinientos mil", 1_500_000),
        ("dos millones mil doscientos", 2_001_200),
        ("dos billones tres mil millones", 2.003e12),
        ("2,5 millones", 2_500_000),
        ("3.o", 3),
    ],
)
def test_a_spanish_number_is_read_whole(tokens, value):
    tokens = tokens.split()
    assert SPANISH.read([*tokens, "perros"], 0) == (value, len(tokens))


@pytest.mark.parametrize(
    "tokens", ["dos y tres", "treinta y cuarenta", "cien un", "mil mil", "1990 200"]
)
def test_neighbouring_spanish_numbers_stay_apart(tokens):
    assert SPANISH.read(tokens.split(), 0)[1] == 1


@given(st.integers(0, 10**10), st.integers(0, 99))
def test_the_marks_of_the_two_languages_are_each_others(whole, cents):
    english = f"{whole:,}.{cents:02}"
    spanish = english.translate(str.maketrans(",.", ".,"))
    assert SPANISH.read([spanish], 0) == ENGLISH.read([english], 0)
