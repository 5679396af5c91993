import json
import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from experiments.splits import contrast_wins, contrasts
from symss_opt import RoleFeatures, WeightProfile, explain, similarity

PROFILES = ["general", "general-1", "paraphrase", "similarity", "paper-similarity"]
WORDS = "the dog man bit was by not 3 five red Paris from to and . 🙂"
texts = st.lists(st.sampled_from(WORDS.split()), max_size=10).map(" ".join) | st.text(max_size=15)


@pytest.mark.filterwarnings("ignore:.*English")
@given(texts, texts, st.sampled_from(PROFILES))
def test_the_terms_sum_to_a_symmetric_score_in_the_unit_interval(a, b, profile):
    explanation = explain(a, b, profile)
    total = math.fsum(term.contribution for term in explanation.terms)
    assert total == pytest.approx(explanation.score, abs=1e-13)
    assert 0 <= explanation.score <= 1
    assert explanation.score == similarity(b, a, profile)
    assert similarity(a, a, profile) == 1


def test_rewordings_outscore_changes_of_meaning_in_the_training_contrasts():
    pairs = contrasts("train").pairs
    scores = WeightProfile.load("general").score(RoleFeatures().transform(pairs))
    assert contrast_wins(scores).to_numpy().min() >= 0.95


@pytest.mark.parametrize("name", PROFILES)
def test_one_pair_scores_as_it_does_in_a_matrix(name):
    pair = ("Two cooks baked fresh bread.", "The baker made a loaf in the morning.")
    profile = WeightProfile.load(name)
    (expected,) = profile.score(RoleFeatures(**profile.features).transform([pair]))
    assert similarity(*pair, profile=name) == pytest.approx(expected)


def test_a_role_swap_is_named_as_the_main_cost():
    terms = explain("The dog bit the man.", "The man bit the dog.").terms
    worst = min(terms, key=lambda term: term.contribution)
    assert (worst.name, worst.evidence) == ("role_swap", ["dog ↔ man"])


def test_matches_keep_the_order_of_the_texts():
    for a, b, verbs in (("bought", "purchased", 1), ("purchased", "bought", 1)):
        matches = explain(f"She {a} a car.", f"She {b} a car.").matches
        assert (matches[verbs].role, matches[verbs].first, matches[verbs].second) == ("verb", a, b)


def test_every_form_shows_the_score_and_keeps_text_as_text():
    text = "The [bold]dog[/bold] <script>alert(1)</script> barked \x1b[2J."
    explanation = explain(text, "The dog did not bark.")
    plain, page = str(explanation), explanation._repr_html_()
    assert f"{explanation.score:.3f}" in plain
    assert f"{explanation.score:.3f}" in page
    assert "[bold]dog[/bold]" in plain
    assert "\x1b" not in plain
    assert "<script>" not in page
    stored = json.loads(json.dumps(explanation.to_dict(), allow_nan=False))
    assert stored["first"] == text
    assert sum(term["contribution"] for term in stored["terms"]) == pytest.approx(stored["score"])


def test_a_paraphrase_profile_gives_its_verdict():
    assert ": a paraphrase" in str(explain("He left.", "He left.", "paraphrase"))
    assert "not a paraphrase" in str(explain("He left.", "Stocks fell sharply.", "paraphrase"))


def test_a_profile_of_an_own_matrix_cannot_score_text():
    with pytest.raises(ValueError, match="cannot score text"):
        similarity("He left.", "She left.", WeightProfile(weights={"subject": 1, "verb": 1}))


@pytest.mark.parametrize("wrong", [None, 3, ["He left."]])
def test_only_strings_are_texts(wrong):
    with pytest.raises((TypeError, ValueError), match="text"):
        similarity("He left.", wrong)


def test_a_profile_of_another_feature_version_warns():
    old = replace(WeightProfile.load("general"), signature={"versions": {"features": 0}})
    with pytest.warns(UserWarning, match="version 0 of the features"):
        similarity("He left.", "She left.", old)


def test_a_folder_named_like_a_shipped_profile_is_pointed_out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    WeightProfile.load("paper-similarity").save("paraphrase/profile.json")
    with pytest.warns(UserWarning, match=r"write \./paraphrase"):
        assert explain("He left.", "She left.", "paraphrase").profile == "paraphrase"
    assert explain("He left.", "She left.", "./paraphrase").profile == "paper-similarity"


def test_a_match_says_what_relates_its_words():
    matches = explain("The dog bought a man.", "The man purchased a dog.").matches
    assert [(m.role, m.first, m.relation) for m in matches[:3]] == [
        ("subject", "dog", "object in B"),
        ("subject", "man", "object in A"),
        ("verb", "bought", "synonym"),
    ]


@pytest.mark.filterwarnings("ignore:.*English")
def test_texts_without_words_are_told_apart():
    assert similarity("!?" * 5000, "?;" * 5000) < 0.5


@pytest.mark.parametrize("function", [explain, similarity])
def test_a_warning_names_the_callers_line(function):
    with pytest.warns(UserWarning, match="not English") as caught:
        function("El perro de la casa es muy grande.", "El gato de la casa es muy grande.")
    assert [warning.filename for warning in caught] == [__file__]
