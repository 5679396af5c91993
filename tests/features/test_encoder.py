import shutil
import sys

import numpy as np
import pytest

from symss_opt import RoleFeatures, SyMSSRegressor, explain, read_pairs
from symss_opt.features.encoder import load_encoder
from symss_opt.features.sources.encoder import distances
from symss_opt.resources.encoder_model import encoder_folder

PAIRS = [
    ("The dog bit the man.", "The man bit the dog."),
    ("The dog bit the man.", "The man was bitten by the dog."),
    ("Rain is expected.", "Rain is expected."),
]


class Table:
    def __init__(self, vectors):
        self.vectors = vectors

    def encode(self, texts):
        return [self.vectors[text] for text in texts]


def test_terms_against_values_worked_by_hand():
    encoder = Table({"a": [2, 0], "b": [0, 5], "c": [1, 3**0.5], "": [0, 0]})
    terms = distances(encoder, [("a", "b"), ("c", "a"), ("c", "c"), ("", ""), ("", "a")])
    np.testing.assert_allclose(terms, [[1, 1], [0.5, 2 / 3], [0, 0], [0, 0], [1, 1]])


def test_a_custom_object_adds_columns_and_changes_no_other():
    encoder = Table({text: [len(text), 20] for pair in PAIRS for text in pair})
    plain, extended = (
        RoleFeatures().transform(PAIRS),
        RoleFeatures(encoder=encoder).transform(PAIRS),
    )
    assert list(extended) == [*plain, "penalty:encoder_distance", "penalty:encoder_angle"]
    np.testing.assert_array_equal(extended[plain.columns], plain)


@pytest.mark.parametrize("vectors", [{"a": 1.0, "b": 2.0}, {"a": [np.nan], "b": [1.0]}])
def test_an_encoder_that_returns_no_proper_vectors_is_refused(vectors):
    with pytest.raises(ValueError, match="one finite vector for each text"):
        distances(Table(vectors), [("a", "b")])


def test_a_missing_extra_gives_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(ImportError, match=r"pip install \"\.\[encoder\]\""):
        RoleFeatures(encoder="minilm").transform(PAIRS)


@pytest.mark.extras
def test_minilm_gives_the_known_cosines_whatever_the_batch():
    terms = distances(load_encoder("minilm"), PAIRS)
    assert 1 - terms[0, 0] == pytest.approx(0.98, abs=0.01)
    assert terms[2].tolist() == [0, 0]
    np.testing.assert_allclose(distances(load_encoder("minilm"), PAIRS[:1]), terms[:1], atol=1e-6)


@pytest.mark.extras
def test_a_folder_serves_as_the_encoder(tmp_path):
    folder = shutil.copytree(encoder_folder("minilm"), tmp_path / "model")
    by_folder, by_name = (RoleFeatures(encoder=e).transform(PAIRS) for e in (folder, "minilm"))
    np.testing.assert_allclose(by_folder, by_name, atol=1e-6)


@pytest.mark.extras
def test_a_wrong_name_or_folder_says_what_is_needed(tmp_path):
    with pytest.raises(ValueError, match="Unknown encoder 'minlm'"):
        load_encoder("minlm")
    with pytest.raises(OSError, match=r"needs tokenizer\.json"):
        load_encoder(tmp_path)
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).write_text("damaged")
    with pytest.raises(OSError, match="Cannot load the encoder"):
        load_encoder(tmp_path)


@pytest.mark.extras
def test_a_fitted_encoder_is_explained_as_named_terms():
    features = RoleFeatures(encoder="minilm")
    model = SyMSSRegressor(features=features, fixed={"encoder_distance": 0.5}, random_state=0)
    profile = model.fit(*read_pairs("sample")).profile_
    explanation = explain(*PAIRS[1], profile=profile)
    assert {t.name: t.contribution for t in explanation.terms}["encoder_distance"] < 0
    assert explanation.score == pytest.approx(profile.score(features.transform(PAIRS))[1], abs=1e-6)


@pytest.mark.extras
def test_the_encoder_relates_words_that_wordnet_does_not_but_no_rivals():
    def partner(a, b, profile="semantic"):
        return explain(f"We saw the {a}.", f"We saw the {b}.", profile).matches[-1].similarity

    assert partner("company", "firm", "general") < 0.3 < 0.6 < partner("company", "firm")
    for rivals in (("dog", "cat"), ("violin", "cello"), ("winner", "loser")):
        assert partner(*rivals) == partner(*rivals, "general")


@pytest.mark.extras
def test_the_encoders_terms_name_the_words_behind_them():
    found = explain(
        "The child fed the horse at noon.", "The child fed the printer at noon.", "semantic"
    )
    evidence = {term.name: term.evidence for term in found.terms}
    assert evidence["encoder_distance"] == ["horse / printer"]
    assert all(term.evidence for term in found.terms if term.contribution < -0.01)


@pytest.mark.extras
def test_the_encoder_reads_a_long_paragraph_to_its_end():
    start = " ".join(f"The clerk filed report {number} on the top shelf." for number in range(60))
    pairs = [
        (f"{start} The goat ate a hat.", f"{start} The goat ate a {it}.") for it in ("hat", "tax")
    ]
    same, other = RoleFeatures(encoder="minilm").transform(pairs)["penalty:encoder_distance"]
    assert same == 0 < other


@pytest.mark.extras
@pytest.mark.parametrize(
    "other", ["Do <b>not</b> reset it.", "Please do not reset it.", "Do not reest it."]
)
def test_markup_politeness_and_typos_cost_nothing_with_the_encoder(other):
    assert explain("Do not reset it.", other, "semantic").score > 0.99
