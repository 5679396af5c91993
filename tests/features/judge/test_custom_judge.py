"""What holds for any judge, tried with objects that need no torch."""

import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal
from scipy.special import softmax

from symss_opt import RoleFeatures, SyMSSRegressor, WeightProfile, explain, similarity
from symss_opt.features.batches import Workers
from symss_opt.features.judge import models
from symss_opt.features.judge.answers import entailment
from symss_opt.features.judge.models import check_judge
from symss_opt.features.judge.pieces import parts, pieces

pytestmark = pytest.mark.usefixtures("cache_folder")

MORE, LESS = "A big dog barks.", "A dog barks."
TERMS = [f"penalty:judge_{name}" for name in ("contradiction", "mismatch", "unrelated")]


class Words:
    """A hypothesis follows if the premise has all of its words."""

    id2label = {0: "Neutral", 1: "ENTAILMENT", 2: "contradiction"}  # noqa: RUF012

    def __init__(self, signature=None):
        self.asked, self.signature = [], signature

    def predict(self, pairs):
        self.asked += pairs
        return [[0, 3, -3] if set(b.split()) <= set(a.split()) else [6, 0, 3] for a, b in pairs]


class Constant:
    def __init__(self, output, id2label=None):
        self.output, self.id2label = output, id2label

    def predict(self, pairs):
        return [self.output] * len(pairs)


YES, NO = softmax([0, 1, -1]), softmax([2, 0, 1])


def test_the_terms_against_values_worked_by_hand():
    rows = RoleFeatures(judge=Words()).transform([(MORE, LESS), (LESS, MORE)])[TERMS]
    expected = [(YES[2] + NO[2]) / 2 - 0.06, 1 - NO[1] / 0.8, 1 - YES[1] / 0.8]
    np.testing.assert_allclose(rows, [expected] * 2)


@pytest.mark.parametrize("method", ["aligned", "paper"])
def test_judges_add_their_columns_and_change_no_other(pairs, method):
    plain = RoleFeatures(method).transform(pairs)
    judged = RoleFeatures(method, judge=[Words(), Constant(0.25)]).transform(pairs)
    assert [name for name in judged if name not in plain] == [*TERMS, "penalty:judge2_distance"]
    assert_frame_equal(judged[plain.columns], plain, check_exact=True)
    assert judged["penalty:judge2_distance"].tolist() == [0.75] * len(pairs)


def test_an_explanation_asks_about_nothing_twice():
    judge = Words()
    explanation = explain(MORE, LESS, judge=judge)
    assert explanation.relation == "first_says_more"
    assert explanation.claims[0].support > 0.5
    assert sorted(judge.asked) == [(MORE, LESS), (LESS, MORE)]


def test_only_claims_that_both_texts_have_and_that_differ_are_asked_about():
    judge, shared = Words(), "The shop opened in May. Ann is the owner."
    X = RoleFeatures(judge=judge).transform(
        [(f"{shared} {MORE}", f"{LESS} {shared}"), (shared, shared), (f"{shared} {LESS}", shared)]
    )
    assert sorted(judge.asked) == [(MORE, LESS), (LESS, MORE)]
    assert X.loc[1, TERMS].tolist() == [0, 0, 0]
    assert 0 < X.loc[0, TERMS[1]] < (1 - NO[1]) / 2
    assert X.loc[2, TERMS[0]] == 0 < X.loc[2, TERMS[1]]


def test_probabilities_count_as_their_logits_do():
    logits, shares = (
        entailment([(MORE, LESS)], check_judge(Constant(output, Words.id2label), "en"))
        for output in ([0, 6, -3], softmax([0, 6, -3]))
    )
    np.testing.assert_allclose(logits, shares, atol=1e-6)


def test_a_model_with_two_labels_finds_no_contradiction():
    judges = check_judge(Constant([3, 0], {0: "entailment", 1: "not_entailment"}), "en")
    np.testing.assert_allclose(entailment([(MORE, LESS)], judges), [[softmax([1, 0])[0]], [0]])


def test_many_pairs_are_answered_as_single_ones_and_one_output_has_no_say():
    pairs = [(MORE, LESS), (LESS, MORE), (LESS, LESS), ("", LESS)]
    found = entailment(pairs, check_judge([Words(), Constant(0.5)], "en"), Workers(None, True).run)
    np.testing.assert_allclose(found, [[YES[1], NO[1], 1, 0], [YES[2], NO[2], 0, 0]])
    with pytest.raises(ValueError, match="needs an entailment model"):
        entailment(pairs, check_judge(Constant(0.5), "en"))


def test_neither_another_measure_nor_new_code_asks_the_model_again(pairs, monkeypatch):
    judge = Words("version 1")
    expected = RoleFeatures(judge=judge).transform(pairs)[TERMS]
    n_asked = len(judge.asked)
    monkeypatch.setattr("symss_opt.features.sources.method.code_version", lambda *_: "edited")
    assert_frame_equal(RoleFeatures(judge=judge, measure="lin").transform(pairs)[TERMS], expected)
    assert len(judge.asked) == n_asked
    judge.signature = "version 2"
    RoleFeatures(judge=judge).transform(pairs)
    assert len(judge.asked) == 2 * n_asked


def test_an_interrupted_run_resumes(pairs, monkeypatch):
    class Interrupted(Words):
        def predict(self, pairs):
            if len(self.asked) == 4:
                raise KeyboardInterrupt
            return super().predict(pairs)

    monkeypatch.setattr("symss_opt.features.batches._CHUNK", 1)
    with pytest.raises(KeyboardInterrupt):
        RoleFeatures(judge=Interrupted("one")).transform(pairs)
    RoleFeatures(judge=(judge := Words("one"))).transform(pairs)
    assert len(judge.asked) == 2 * len(pairs) - 4


@given(*[st.text("ab. ", min_size=1, max_size=400)] * 2)
def test_pieces_fit_and_hold_the_whole_hypothesis(premise, hypothesis):
    found = list(pieces(premise, hypothesis, lambda pair: len("".join(pair)) <= 40))
    assert all(len(a + b) <= 40 and a in premise for a, b in found)
    assert "".join(b for _, b in found).replace(" ", "") == hypothesis.replace(" ", "")


@given(*[st.text("ab. ", min_size=1, max_size=400)] * 2)
def test_parts_fit_and_hold_both_passages(first, second):
    found = list(parts(first, second, lambda pair: len("".join(pair)) <= 40))
    assert all(len(a + b) <= 40 for a, b in found)
    for whole, own in zip((first, second), zip(*found, strict=True), strict=True):
        assert "".join(own).replace(" ", "") == whole.replace(" ", "")


def test_each_piece_meets_its_own_stretch_of_the_premise():
    sentences = [f"Clerk c{n} filed report r{n}." for n in range(60)]
    found = pieces(" ".join(sentences), sentences[41], lambda pair: len("".join(pair)) < 150)
    assert [b in a for a, b in found] == [True]


def test_a_profile_names_an_object_and_is_given_it_again(pairs, tmp_path):
    features = RoleFeatures(judge=[Words(), Constant(0.5)])
    model = SyMSSRegressor(features=features, fixed={"judge_mismatch": 0.1}, n_generations=2)
    model.fit(pairs, [5, 1, 4, 3, 4]).profile_.save(tmp_path)
    profile = WeightProfile.load(tmp_path)
    assert profile.to_dict()["format_version"] == 4
    found = explain(*pairs[2], profile, judge=features.judge)
    assert found.score == pytest.approx(profile.score(features.transform(pairs))[2])
    assert found.score == pytest.approx(sum(term.contribution for term in found.terms))
    with pytest.raises(ValueError, match=r"custom judge .*Words.* judge="):
        similarity(*pairs[2], profile)
    with pytest.raises(ValueError, match="made with judge=None"):
        profile.score(RoleFeatures().transform(pairs))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"judge": "nli", "language": "es"}, "'nli' cannot read Spanish"),
        ({"judge": Constant([0, 1], {0: "NEGATIVE", 1: "POSITIVE"})}, "labels NEGATIVE, POSITIVE"),
        ({"judge": True}, "judge must be 'nli'"),
        ({"judge": ["nli", 3]}, "not 3"),
    ],
)
def test_a_wrong_judge_is_refused_before_any_text_is_parsed(pairs, parsed, settings, message):
    with pytest.raises((ValueError, TypeError), match=message):
        RoleFeatures(**settings).transform(pairs)
    assert not parsed


def test_a_missing_extra_gives_its_install_command_before_any_work(pairs, parsed, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ImportError, match=r"small CPU build.*pip install \"\.\[judge\]\""):
        RoleFeatures(judge="nli").transform(pairs)
    assert not parsed


def test_an_unknown_name_says_what_is_needed(monkeypatch, tmp_path):
    monkeypatch.setattr(models, "find_spec", bool)
    with pytest.raises(ValueError, match=r"Unknown judge 'nil'\. Give 'nli'"):
        check_judge("nil", "en")
    for name in ("config.json", "tokenizer.json", "pytorch_model.bin"):
        (tmp_path / name).touch()
    with pytest.raises(OSError, match="Pickled weights are never loaded"):
        check_judge(tmp_path, "en")


@pytest.mark.parametrize(
    ("output", "message"),
    [([1, 2, 3], "id2label"), (4.5, "from 0 to 1"), (float("nan"), "finite")],
)
def test_outputs_that_make_no_sense_are_refused(output, message):
    with pytest.raises(ValueError, match=message):
        RoleFeatures(judge=Constant(output)).transform([(MORE, LESS)])


def test_an_explanation_takes_a_bounded_number_of_passes():
    judge, n_sentences = Words(), 30
    a, b = (
        " ".join(f"The {who} filed report {n} in {where}." for n in range(n_sentences))
        for who, where in (("clerk", "Rome"), ("tiger", "Oslo"))
    )
    profile = WeightProfile(weights=WeightProfile.load("general").weights, features={})
    explain(a, b, profile, judge=judge)
    # Both ways for the score and again for its account, and seven for each sentence's support.
    assert len(judge.asked) <= (4 + 7) * n_sentences + 4 * 16
