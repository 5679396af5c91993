"""Whatever cleaning takes from a text is still compared, and shown."""

import pytest

from symss_opt import explain, similarity

CHANGES = [
    ("The service was 👍", "The service was 👎", "👍", "👎"),
    ("It came today :)", "It came today :-(", ":)", ":-("),
    ("My rating: ★☆☆☆☆", "My rating: ★★★★★", "★☆☆☆☆", "★★★★★"),
    ("It was &#128077; today", "It was &#128078; today", "&#128077;", "&#128078;"),
    ("How do I use <table> in HTML?", "How do I use <div> in HTML?", "table", "div"),
    ("If a<b and c=5 then d>e.", "If a<b and c=9 then d>e.", "5", "9"),
    (
        "Drop [it](https://a.example/x).",
        "Drop [it](https://a.example/y).",
        "https://a.example/x",
        "https://a.example/y",
    ),
    (
        'Drop <a href="x.html">it</a>.',
        'Drop <a href="y.html">it</a>.',
        '<a href="x.html">',
        '<a href="y.html">',
    ),
    ('{"from":"Orla","to":"Ben"}', '{"from":"Ben","to":"Orla"}', "Orla", "Ben"),
]


@pytest.mark.parametrize("profile", ["general", pytest.param("semantic", marks=pytest.mark.extras)])
@pytest.mark.parametrize(("a", "b", "first", "second"), CHANGES)
def test_a_change_costs_and_is_shown(a, b, first, second, profile):
    found = explain(a, b, profile)
    assert found.score < 0.9
    assert found.relation != "same"
    assert (first, second) in [(d.first.strip('"'), d.second.strip('"')) for d in found.differences]


@pytest.mark.parametrize(
    ("a", "b", "shown"),
    [
        ("Thanks 🙂", "Thanks", "🙂"),
        ("It is fine ;-)", "It is fine", ";-)"),
        ("It is <del>not</del> fine.", "It is not fine.", "<del>"),
        ("Call __init__ now.", "Call init now.", "__init__"),
        ("It is fine.<!-- or not -->", "It is fine.", "<!-- or not -->"),
        ("What does <b>x</b> do?", "What does <i>x</i> do?", "<b>"),
    ],
)
def test_what_may_matter_is_shown_and_costs_little(a, b, shown):
    found = explain(a, b)
    assert (found.relation, found.differences[0].first) == ("unsure", shown)
    assert found.score > 0.97


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ('<p class="x">The server is <b>down</b>.</p>', "The server is down."),
        ('{"name":"Orla","age":3}', '{"name": "Orla", "age": 3}'),
        (
            "The depart- ment approved the appli-\ncation.",
            "The department approved the application.",
        ),
    ],
)
def test_layout_costs_nothing(a, b):
    found = explain(a, b)
    assert (found.score, found.relation, found.differences) == (1, "same", [])


def test_a_dash_between_two_words_breaks_none():
    assert similarity("We need pre- and post-war maps.", "We need preand post-war maps.") < 1


def test_a_closing_symbol_is_marked_in_its_own_sentence():
    a, b = (f"It rained. We left early. It was late. We slept well. {sign}" for sign in "👍👎")
    claims = explain(a, b).claims
    assert [claim.verdict for claim in claims] == ["same", "same", "same", "contradicted"]
    assert a[slice(*claims[-1].first_spans[0])] == "We slept well. 👍"
