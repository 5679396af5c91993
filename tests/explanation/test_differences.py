import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from symss_opt import explain


def found(a, b, **options):
    return [(d.kind, d.first, d.second) for d in explain(a, b, **options).differences]


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("The dog bit the man.", "The man was bitten by the dog.", []),
        ("She bought a car.", "She purchased an automobile.", []),
        ("She bought a red car.", "She bought a car.", [("missing", "red", None)]),
        ("She sang.", "She sang in Rome.", [("extra", None, "Rome")]),
        ("She plays chess.", "She plays tennis.", [("changed", "chess", "tennis")]),
        ("He owns 12 cows.", "He owns twenty-one cows.", [("changed", "12", "twenty-one")]),
        ("They hired him.", "They didn't hire him.", [("changed", "hired", "didn't hire")]),
        ("Turn on the fan.", "Turn the fan off.", [("changed", "on", "off")]),
        ("Al hit Jo.", "Jo hit Al.", [("changed", "Al", "Jo"), ("changed", "Jo", "Al")]),
        ("<p>It is  <b>red</b> .</p>", "It’s blue.", [("changed", "red", "blue")]),
        ("🙂  It is red.", "It is red.", [("missing", "🙂", None)]),
        ("The ﬁne is $\\boxed{12}$.", "The fine is １３.", [("changed", "12", "１３")]),
    ],
)  # fmt: skip
def test_differences_tell_changed_from_missing_from_extra(a, b, expected):
    assert found(a, b) == expected
    opposite = {"changed": "changed", "missing": "extra", "extra": "missing"}
    assert set(found(b, a)) == {(opposite[kind], y, x) for kind, x, y in expected}


def test_a_difference_has_its_terms_and_a_sentence():
    (difference,) = explain("The bank hired him.", "The bank never hired him.").differences
    assert (difference.terms, difference.sentence) == (["negation"], "B denies “hired”")
    assert (difference.first_span, difference.second_span) == ((9, 14), (9, 20))


def test_a_profile_without_the_term_still_shows_the_difference():
    for profile in ("general-1", "paper-similarity"):
        (difference,) = explain("She lives here.", "She lived here.", profile).differences
        assert (difference.first, difference.second, difference.terms) == ("lives", "lived", [])


PIECES = (
    "The dog man bit was by not 3 -4 red Paris and or . ? 🙂 <b> </b> &amp; ﬁ e\u0301 $x$ "
    "\\emph{a} please teh 2023-11-02 -LRB- “ ” in front of \ud83d ²"
)
texts = (
    st.lists(st.sampled_from([*PIECES.split(), "\n", ""]), max_size=25).map(" ".join) | st.text()
)


@pytest.mark.filterwarnings("ignore:.*English")
@given(texts, texts)
def test_offsets_point_at_the_texts_as_they_were_given(a, b):
    explanation = explain(a, b)
    names = {term.name for term in explanation.terms}
    for d in explanation.differences:
        assert d.first == (d.first_span and a[slice(*d.first_span)])
        assert d.second == (d.second_span and b[slice(*d.second_span)])
        assert (d.kind == "extra", d.kind == "missing") == (not d.first, not d.second)
        assert set(d.terms) <= names
    assert explanation.to_text(words=True)
    assert explanation._repr_html_()
    json.dumps(explanation.to_dict())
    assert explain(a, a).differences == []


def test_the_terminal_underlines_a_difference_wherever_the_line_breaks():
    start = "東京 " + "very " * 30
    lines = str(explain(f"{start}old bread", f"{start}old cheese")).splitlines()
    row = next(number for number, line in enumerate(lines) if "bread" in line)
    assert lines[row + 1] == " " * lines[row].index("bread") + "^^^^^"


def test_the_page_marks_the_words_and_folds_the_table_away():
    page = explain("She plays chess.", "She plays <i>tennis</i>.")._repr_html_()
    assert page.index("chess</mark>") < page.index("Similarity") < page.index("<details")
    assert "&lt;i&gt;<mark" in page
