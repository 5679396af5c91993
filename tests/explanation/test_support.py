"""Explanations with the entailment model as a judge."""

import json
import math

import pytest

from symss_opt import explain, similarity

SOURCE = (
    "The shop opened in May, and it does not sell milk. It sells bread. Parking costs $5. "
    "Ann, who lives in Leeds, is the owner. The bus leaves at a quarter to five."
)


def test_without_a_judge_there_is_no_opinion():
    found = explain(SOURCE, "Parking costs $8. Ann owns it.")
    assert {claim.support for claim in found.claims} == {None}
    assert not any(difference.harmless for difference in found.differences)
    assert "supports" not in str(found)


@pytest.mark.extras
def test_the_terms_stay_exact_and_name_the_words_behind_them():
    a, b = "The child fed the horse at noon.", "The kid fed the printer at midnight."
    found = explain(a, b, "judged")
    assert math.fsum(term.contribution for term in found.terms) == pytest.approx(found.score)
    assert found.score == similarity(a, b, "judged")
    evidence = {term.name: term.evidence for term in found.terms}
    assert set(evidence["judge_mismatch"]) == {"horse / printer", "noon / midnight"}
    assert all("judge_mismatch" in difference.terms for difference in found.differences)


@pytest.mark.extras
def test_a_harmless_difference_is_shown_as_such_beside_one_that_matters():
    a, b = "Ann made up her mind to sell it on Monday.", "Ann decided to sell it on Friday."
    found = explain(a, b, "judged")
    opinions = {d.second: (d.harmless, "judge_mismatch" in d.terms) for d in found.differences}
    assert opinions == {"decided": (True, False), "Friday": (False, True)}
    assert explain(a, b.replace("Friday", "Monday"), "judged").claims[0].verdict == "same"
    assert "(harmless)" in str(found) and "~~~" in str(found)
    assert "(harmless)" in found._repr_html_()


@pytest.mark.extras
@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("We meet at a quarter to five.", "We meet at a quarter past five."),
        ("Run it with -r now.", "Run it with -R now."),
        ("The road runs from Leeds to York.", "The road runs from York to Leeds."),
    ],
)
def test_another_value_or_a_swap_is_never_harmless_or_supported(a, b):
    found = explain(a, b, "judged")
    assert {difference.harmless for difference in found.differences} == {False}
    assert found.claims[0].support < 0.5


@pytest.mark.extras
@pytest.mark.parametrize(
    "summary",
    [
        "The shop opened in May. Parking costs $5.",
        "Ann is the owner. The shop does not sell milk.",
        "Ann lives in Leeds.",
    ],
)
def test_a_summary_that_only_leaves_something_out_is_supported(summary):
    for claim in explain(SOURCE, summary, "judged").claims:
        assert claim.verdict != "contradicted"
        assert claim.support >= 0.5 if claim.second_spans else claim.support is None
        assert claim.unsupported == []


@pytest.mark.extras
@pytest.mark.parametrize(
    ("summary", "words"),
    [
        ("Parking costs $8.", ["$8"]),
        ("<p>Ann, who lives in <b>York</b>, is the owner.</p>", ["York"]),
        ("The shop opened in May, and it sells milk.", ["sells"]),
    ],
)
def test_an_unsupported_sentence_names_the_words_at_fault(summary, words):
    found = explain(SOURCE, summary, "judged")
    (claim,) = (claim for claim in found.claims if claim.second_spans)
    assert claim.support < 0.5
    assert claim.unsupported == [summary[a:b] for a, b in claim.unsupported_spans] == words
    assert f"at fault: “{words[0]}”" in str(found)
    assert words in [it["unsupported"] for it in json.loads(json.dumps(found.to_dict()))["claims"]]


@pytest.mark.extras
@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Take 1 g a day.", "Take 1,000 mg a day."),
        ("The shop on Main Street closes at 5 pm.", "The shop closes at 17:00."),
        ("Three quarters of the tall pupils passed.", "75% of the pupils passed."),
    ],
)
def test_an_equal_value_is_supported_and_never_blamed(a, b):
    found = explain(a, b, "judged")
    assert found.claims[0].support >= 0.5
    blamed = [words for term in found.terms if "judge" in term.name for words in term.evidence]
    assert not [words for words in blamed if " / " in words]


@pytest.mark.extras
@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("I will send it to you.", "I will send it to them."),
        ("Sales rose by 5%.", "Sales rose to 5%."),
    ],
)
def test_what_keeps_the_texts_apart_is_not_harmless(a, b):
    found = explain(a, b, "judged")
    assert found.relation != "same" and found.claims[0].verdict != "same"
    assert {difference.harmless for difference in found.differences} == {False}


@pytest.mark.extras
def test_a_denial_is_read_in_a_sentence_beyond_the_limit_of_the_model():
    kinds = "new old large small northern southern local public private main second rural"
    things = "bridge school clinic library stadium harbour tunnel museum market airport park"
    listed = ", ".join(f"the {kind} {thing}" for kind in kinds.split() for thing in things.split())
    claim = f"the committee will approve {listed}."
    assert explain(f"It is false that {claim}", claim, "judged").claims[0].support < 0.5
