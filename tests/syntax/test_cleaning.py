import pytest
from hypothesis import given
from hypothesis import strategies as st

from symss_opt import extract_roles
from symss_opt.languages.en.writing import WRITING
from symss_opt.syntax.cleaning import clean, origins


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("<p>It is <a href='x'>not</a><br/>here &amp; now</p>", "It is not here & now"),
        (r"$\frac{a+b}{2} \le \foo{x}$", "(a + b)/2 ≤ foo x"),
        ("x<sup>2</sup>", "x^2"),
        ("Stop.<br>Type </b> there", "Stop. Type </b> there"),
        ("Read [the guide](https://example.org/a), *not* `this`", "Read the guide, not this"),
        (r"It has $\textbf{6}$ and \(x\) and \emph{no}", "It has 6 and x and no"),
        ("It is −5, or –6, or -$7", "It is -5, or -6, or $-7"),
    ],
)
def test_markup_goes_and_signs_get_one_form(text, cleaned):
    assert clean(text, WRITING)[0] == cleaned


@pytest.mark.parametrize(
    "text",
    [
        "Pay $5 or $6",
        "Use the <b> tag",
        "2*8*3",
        "snake_case_name",
        "C:\\new\\table",
        "<br>",
        "1990-1995",
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert clean(text, WRITING)[0] == text


PIECES = [
    "a",
    "b ",
    "<b>",
    "</b>",
    "$",
    "\\frac",
    "{",
    "}",
    "*",
    "&lt;",
    "-",
    "5",
    "ﬁ",
    "\u0301",
    '"',
    "\n",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text())
def test_every_cleaned_character_comes_from_somewhere_in_the_text(text):
    spans = origins(text, WRITING)
    assert len(spans) == len(clean(text, WRITING)[0])
    assert all(0 <= start < end <= len(text) for start, end in spans)


@pytest.mark.parametrize("text", ["The lion killed for food.", "He murdered for money."])
def test_a_past_tense_in_prose_is_no_headline_passive(text):
    assert extract_roles(text)[0].role == "subject"
