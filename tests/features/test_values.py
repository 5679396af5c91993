import pytest
from hypothesis import given
from hypothesis import strategies as st

from symss_opt import explain, similarity
from symss_opt.features import compare_texts
from symss_opt.features.settings import FeatureSettings
from symss_opt.features.values import pair_values, read_values
from symss_opt.languages import load_language
from symss_opt.syntax.cleaning import clean


def read(text, language="en"):
    written = clean(text, load_language(language).writing)[0]
    return [(written[slice(*value.span)], value) for value in read_values(written, language)]


def one(text, language="en"):
    [(_, value)] = read(text, language)
    return value


def are_equal(a, b, language="en"):
    return bool(pair_values([one(a, language)], [one(b, language)]).equal)


EQUAL = [
    ("2.5e3", "2500"),
    ("3 × 10^8", "3e8"),
    ("½", "0.5"),
    ("1½", "one and a half"),
    ("75%", "three quarters"),
    ("75%", "75 per cent"),
    ("twenty-first", "21st"),
    ("minus four", "-4"),
    ("18 400", "18,400"),
    ("#7741", "number 7741"),
    ("1 g", "1,000 mg"),
    ("1.5 litres", "1500ml"),
    ("90 minutes", "an hour and a half"),
    ("1 hour 30 minutes", "90 min"),
    ("half an hour", "30 minutes"),
    ("two decades", "20 years"),
    ("100°C", "212 degrees Fahrenheit"),
    ("60 mph", "60 miles per hour"),
    ("1 m²", "10,000 cm²"),
    ("$2.5m", "2.5 million dollars"),
    ("£10", "ten pounds"),
    ("10 lb", "ten pounds"),
    ("5 pm", "17:00"),
    ("6am", "6:00 a.m."),
    ("noon", "12 pm"),
    ("half past five", "5:30"),
    ("2023-11-02", "November 2, 2023"),
    ("25/12/2023", "25th of December 2023"),
    ("03/04/2024", "3/4/2024"),
    ("Saturday", "Saturday"),
    ("https://example.org/a", "https://EXAMPLE.org/a"),
]
RIVALS = [
    ("5 mg", "5 g"),
    ("5 kg", "5 km"),
    ("5 MB", "5 Mb"),
    ("1 m²", "100 cm²"),
    ("$50", "€50"),
    ("1e-3", "1e3"),
    ("7 am", "7 pm"),
    ("noon", "midnight"),
    ("quarter to six", "quarter past six"),
    ("4 June", "4 July"),
    ("2023-11-02", "2023-02-11"),
    ("Monday", "Tuesday"),
    ("-r", "-R"),
    ("/data/a", "/data/A"),
    ("https://example.org/?id=a", "https://example.org/?id=A"),
    ("bob@example.org", "rob@example.org"),
    ("BH-6", "BH-7"),
    ("007", "07"),
    ("12345678901234567890", "12345678901234567891"),
]


@pytest.mark.parametrize(("a", "b"), EQUAL)
def test_equal_values(a, b):
    assert are_equal(a, b)
    assert similarity(f"They gave it as {a} there.", f"They gave it as {b} there.") == 1


@pytest.mark.extras
@pytest.mark.parametrize(("a", "b"), EQUAL)
def test_an_encoder_sees_no_difference_in_equal_values(a, b):
    assert similarity(f"It is {a}.", f"It is {b}.", "semantic") == 1
    texts = f"A boy wrote {a} there.", f"A girl wrote {b} there."
    first, second = compare_texts(*texts, FeatureSettings(encoder="minilm")).claims[0].passages
    assert first.replace("boy", "girl").replace(" ", "") == second.replace(" ", "")


@pytest.mark.parametrize(("a", "b"), RIVALS)
def test_unequal_values_are_a_conflict_and_are_shown(a, b):
    found = explain(f"They gave it as {a} there.", f"They gave it as {b} there.")
    assert (found.relation, found.deciding.first, found.deciding.second) == ("different", a, b)
    assert found.differences
    assert found.score < 0.95


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("200%", "2"),
        ("second", "2"),
        ("6/8", "3/4"),
        ("5:00", "5 pm"),
        ("02/11/2023", "2 November 2023"),
        ("1990s", "1990 seconds"),
    ],
)
def test_what_may_or_may_not_be_equal_is_neither_that_nor_a_conflict(a, b):
    assert not are_equal(a, b)
    assert (one(a).kind, one(a).dimension) != (one(b).kind, one(b).dimension)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Read annex B and phase III.", ["B", "III"]),
        ("I have type I diabetes.", ["I"]),
        ("Plan a trip to the U.S. in a T-shirt.", []),
        ("You may march, and he sat in the sun.", []),
        ("No one had a second opinion and/or a third option.", ["second", "third"]),
        ("Take 2 500 mg tablets.", ["2 500"]),
        ("Python 3.10 costs 3.10.", ["3.10", "3.10"]),
        ("Run ./go.sh --fast on max_size.", ["./go.sh", "--fast", "max_size"]),
    ],
)
def test_words_that_only_look_like_values_are_left(text, found):
    assert [words for words, _ in read(text)] == found


@pytest.mark.usefixtures("spanish_words")
@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("a las cinco y media de la tarde", "a las 17:30"),
        ("hora y media", "90 minutos"),
        ("medio kilo", "500 g"),
        ("2,5 litros", "2.500 ml"),
        ("4 de junio de 2020", "04/06/2020"),
        ("1.500 €", "mil quinientos euros"),
    ],
)
def test_spanish_values(a, b):
    assert are_equal(a, b, "es")


@given(st.integers(1, 10**9), st.integers(1, 10**9))
def test_a_conversion_neither_parts_equal_amounts_nor_joins_others(n, other):
    assert are_equal(f"{n} kg", f"{n * 1000:,} g")
    assert are_equal(f"{n} hours", f"{other * 60} minutes") == (n == other)


@pytest.mark.parametrize("language", ["en", "es"])
def test_more_of_any_unit_is_more(language):
    units = load_language(language).notation.units
    for unit in {meaning: name for name, meaning in reversed(units.items())}.values():
        less, more = (one(f"{n} {unit}", language) for n in (2, 3))
        assert less.kind == "measure" and 0 < less.magnitude < more.magnitude, unit


PIECES = "5 1/2 0 07 3.10 1e99 - . : / ° ^ $ % a half of May pm kg m past to and B # x 10 9"


@given(st.lists(st.sampled_from([*PIECES.split(), " ", " "])).map("".join) | st.text())
def test_values_lie_in_order_within_any_text(text):
    written = clean(text, load_language().writing)[0]
    ends = [at for value in read_values(written, "en") for at in value.span]
    assert [0, *ends, len(written)] == sorted([0, *ends, len(written)])
