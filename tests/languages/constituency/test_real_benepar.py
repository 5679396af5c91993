"""The back end through the real `benepar.Parser`, with a model trained once and then cached."""

import shutil
import warnings
from fractions import Fraction

import pytest

from symss_opt import RoleFeatures, SyMSSClassifier, WeightProfile, extract_roles, read_pairs
from symss_opt._errors import ResourceError
from symss_opt.languages import load_language
from symss_opt.languages.en.constituency import BeneparParser
from symss_opt.languages.en.constituency.model import ChartModel, Leaf
from symss_opt.resources.benepar_model import WEIGHTS
from symss_opt.syntax import load_parser, parser_signature

pytestmark = [pytest.mark.extras, pytest.mark.corpus]


@pytest.fixture(scope="module")
def folder(data_dir):
    from experiments.parsers.training import small_model

    return small_model(data_dir, steps=300, max_words=22)


@pytest.fixture(scope="module")
def name(folder):
    return f"benepar:{folder}"


@pytest.fixture(scope="module")
def chart(folder):
    return ChartModel(folder)


@pytest.mark.parametrize(
    "text", ["The company bought the plant.", "The plant was bought by the company."]
)
def test_active_and_passive_have_the_same_roles(name, text):
    roles = {(phrase.role, phrase.lemma) for phrase in extract_roles(text, parser=name)}
    assert roles == {("subject", "company"), ("verb", "buy"), ("object", "plant")}


def test_tokens_are_as_written_and_stay_with_their_text_and_sentence(name):
    texts = ["He left (early). She didn’t stay.", "", "PRICES FELL"]
    first, empty, last = load_parser(name).parse(texts)
    assert " ".join(token.text for token in first) == "He left ( early ) . She did n’t stay ."
    assert [token.head < 6 for token in first] == [True] * 6 + [False] * 5
    assert (empty, [token.text for token in last]) == ([], ["PRICES", "FELL"])


def test_empty_batches(name):
    assert load_parser(name).parse([]) == []
    assert load_parser(name).parse([" \n", "\u200b"]) == [[], []]


@pytest.mark.parametrize("odd", [" ", "\u200b", "\u0301", "\ufffd", "😀", "z" * 5000])
@pytest.mark.parametrize("space_after", [True, False])
def test_odd_words_keep_their_leaves(chart, odd, space_after):
    sentences = [[odd], ["Dogs", "bark", odd], [odd, "dogs", odd, "bark"]]
    parses = chart.parse([[Leaf(word, space_after) for word in words] for words in sentences])
    assert [len(tree.leaves()) for (tree,) in parses] == [1, 3, 4]


def test_sentence_of_too_many_subwords_is_split_not_lost(chart):
    words = ["qzxjqzxjqzxjqzxj"] * 100
    (trees,) = chart.parse([[Leaf(word, True) for word in words]])
    assert len(trees) > 1
    assert [leaf for tree in trees for leaf in tree.leaves()] == words


def test_long_sentence_is_cut_at_punctuation(chart):
    words = ["Firms", ",", "they", "said", ",", "sold", "plants", ";"] * 61
    (trees,) = chart.parse([[Leaf(word, True) for word in words]])
    assert {tree.leaves()[-1] for tree in trees} == {";"}
    assert sum(len(tree.leaves()) for tree in trees) == len(words)


def test_loads_and_parses_quietly_in_inference_mode(folder, name):
    import torch

    texts = ["The company bought the plant."]
    with torch.inference_mode(), warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        parses = BeneparParser(str(folder), load_language("en")).parse(texts)
        assert torch.is_inference_mode_enabled()
    assert parses == load_parser(name).parse(texts)


def test_transformers_5_is_refused_with_the_remedy(folder, monkeypatch):
    monkeypatch.setattr("symss_opt.languages.en.constituency.model.version", lambda _: "5.0.0")
    with pytest.raises(ImportError, match="transformers<5"):
        ChartModel(folder)


def test_weights_with_other_objects_are_refused(folder, tmp_path, monkeypatch):
    import torch

    monkeypatch.setenv("TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD", "1")
    shutil.copytree(folder, tmp_path / "model", ignore=shutil.ignore_patterns(WEIGHTS))
    torch.save({"weight": Fraction(1, 2)}, tmp_path / "model" / WEIGHTS)
    with pytest.raises(ResourceError, match="more than tensors"):
        ChartModel(tmp_path / "model")


def test_constants_that_older_transformers_saved_are_passed_over(folder, chart, tmp_path):
    import torch

    old = shutil.copytree(folder, tmp_path / "model", ignore=shutil.ignore_patterns(WEIGHTS))
    positions = {"pretrained_model.embeddings.position_ids": torch.arange(512)[None]}
    torch.save(torch.load(folder / WEIGHTS) | positions, old / WEIGHTS)
    sentence = [Leaf(word, True) for word in ("The", "firm", "sold", "it", ".")]
    assert ChartModel(old).parse([sentence]) == chart.parse([sentence])


def test_model_with_other_tags_is_refused(folder, tmp_path):
    config = shutil.copytree(folder, tmp_path / "model") / "config.json"
    config.write_text(config.read_text().replace('"VBZ"', '"VVFIN"'))
    with pytest.raises(ValueError, match="Penn Treebank tags"):
        ChartModel(config.parent)


def test_truncated_weights_give_one_line(folder, tmp_path):
    (tmp_path / WEIGHTS).write_bytes((folder / WEIGHTS).read_bytes()[:1000])
    shutil.copy(folder / "config.json", tmp_path)
    with pytest.raises(ResourceError, match=r"^Cannot load the benepar model.*\Z"):
        ChartModel(tmp_path)


def test_fit_records_the_parser_and_scores_again(name, tmp_path):
    pairs, y = read_pairs("sample")
    features = RoleFeatures(parser=name, cache=False)
    model = SyMSSClassifier(features=features, random_state=0).fit(pairs[::3], y[::3])
    assert model.score(pairs[1::3], y[1::3]) > max(y[1::3].mean(), 1 - y[1::3].mean())
    model.profile_.save(tmp_path / "profile.json")
    assert WeightProfile.load(tmp_path / "profile.json").features["parser"] == name
    assert parser_signature(name) in (tmp_path / "profile.json").read_text()
