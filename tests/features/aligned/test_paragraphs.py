import textwrap

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symss_opt import explain, similarity

#: Model-written paraphrases.
PAIRS = [
    ("The bakery opened in 1998.", "In 1998 the bakery was opened."),
    ("Its owner employs twelve clerks.", "Twelve clerks work for the owner."),
    ("Customers praise the rye bread.", "The rye bread is praised by clients."),
    ("A van delivers cakes to the hospital.", "Cakes are brought to the hospital by van."),
    (
        "The council will widen the street next spring.",
        "Next spring the council will widen the road.",
    ),
]
FIRST, SECOND = map(list, zip(*PAIRS, strict=True))


def score(second, profile=None):
    return similarity(" ".join(FIRST), " ".join(second), profile)


def verdicts(second, first=FIRST):
    return [claim.verdict for claim in explain(" ".join(first), " ".join(second)).claims]


@pytest.mark.parametrize("profile", ["general", "general-1", "similarity"])
def test_a_paragraph_scores_about_as_its_sentences_do(profile):
    mean = np.mean([similarity(*pair, profile) for pair in PAIRS])
    assert score(SECOND, profile) == pytest.approx(mean, abs=0.04)


def test_length_alone_changes_nothing():
    assert similarity(" ".join(FIRST * 60), " ".join(SECOND * 60)) == pytest.approx(score(SECOND))


@settings(max_examples=10)
@given(st.permutations(SECOND))
def test_the_order_of_the_sentences_does_not_matter(second):
    assert score(second) == pytest.approx(score(SECOND), abs=0.02)


@pytest.mark.parametrize(
    ("new", "verdict"),
    [
        ("Its owner does not employ twelve clerks.", "contradicted"),
        ("Its owner employs ninety clerks.", "contradicted"),
        ("", "missing"),
        (f"{SECOND[1]} A flood ruined the cellar.", "extra"),
    ],
)
def test_one_fault_in_five_lowers_the_score_and_is_found(new, verdict):
    second = [SECOND[0], new, *SECOND[2:]]
    assert score(second) < score(SECOND) - 0.01
    assert verdicts(second).count(verdict) > verdicts(SECOND).count(verdict)
    assert len(verdicts(second)) == 5 + (verdict == "extra")


def test_sentences_may_be_merged_or_split():
    first = ["The shop opened in May.", "It sells bread.", "Parking is free."]
    second = ["Parking is free.", "The shop, which sells bread, opened in May."]
    assert verdicts(second, first) == verdicts(first, second) == ["same", "same"]
    assert similarity(" ".join(first), " ".join(second)) > 0.9


def test_a_sentence_is_not_paired_with_an_unrelated_one():
    second = [*SECOND[:4], "Penguins dive for krill."]
    assert verdicts(second)[-2:] == ["missing", "extra"]


def test_an_unrelated_paragraph_scores_low():
    other = ["Penguins dive for krill.", "The ice melts early.", "Seals hunt near the shore."]
    assert score(other) < 0.3


@pytest.mark.parametrize("form", ["{}\n", "{}\r\n\r\n", "- {}\n", "1. {}\n", "<li>{}</li>"])
def test_lines_without_stops_are_sentences(form):
    a, b = (
        "".join(form.format(line.rstrip(".")) for line in lines) for lines in (FIRST, SECOND[::-1])
    )
    assert similarity(a, b) == pytest.approx(score(SECOND), abs=0.03)


def test_wrapped_prose_is_not_cut_at_its_line_ends():
    text = " ".join(FIRST)
    assert similarity(text, "\n".join(textwrap.wrap(text, 30))) == 1


def test_a_list_may_be_split_into_sentences_that_repeat_its_verb():
    split = ["Plants need light.", "Plants need water.", "They need soil."]
    assert verdicts(split, ["Plants need light, water and soil."]) == ["same"]


def test_many_sentences_of_one_pattern_find_their_twins_in_any_order():
    lines = [f"Order {1000 + number} was shipped to the customer." for number in range(40)]
    assert similarity(" ".join(lines), " ".join(lines[::-1])) == pytest.approx(1, abs=0.01)
