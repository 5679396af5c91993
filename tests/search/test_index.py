import json
import sys
from dataclasses import replace
from itertools import combinations
from zipfile import ZipFile

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from symss_opt import TextIndex, WeightProfile, similarity
from symss_opt.report import write_duplicates_report
from symss_opt.search import collection

TEXTS = [
    "Cancel order 123.",
    "How do I enable notifications?",
    "Cancel order 456.",
    "Please cancel order 123.",
    "How do I disable notifications?",
    "The dog bit the man.",
    "The man bit the dog.",
    "The man was bitten by the dog.",
    "Cancel order 123.",
]
GROUPS = [0, 1, 2, 0, 3, 4, 5, 4, 0]
extras = pytest.mark.extras


@pytest.fixture
def encoded(monkeypatch):
    """Lists the texts that reach the shortlisting encoder."""
    texts, encode = [], collection.text_vectors
    monkeypatch.setattr(
        collection, "text_vectors", lambda new, *how: texts.extend(new) or encode(new, *how)
    )
    return texts


def test_without_the_extra_the_install_command_is_given(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(ImportError, match=r"pip install.*encoder"):
        TextIndex(TEXTS)


@extras
@pytest.mark.parametrize("profile", ["semantic", "general"])
def test_the_duplicates_are_those_of_all_pairs_with_the_same_scores(profile):
    index = TextIndex(TEXTS, profile)
    every = {
        (a, b): similarity(TEXTS[a], TEXTS[b], profile)
        for a, b in combinations(range(len(TEXTS)), 2)
    }
    found = index.duplicates().set_index(["first", "second"])["similarity"]
    assert found.to_dict() == pytest.approx({k: v for k, v in every.items() if v >= 0.8})
    assert found.is_monotonic_decreasing
    assert index.groups().tolist() == GROUPS


@extras
def test_matches_come_best_first_and_can_be_explained():
    index, queries = TextIndex(TEXTS), ["The dog was bitten by the man.", "cancel order 123"]
    found = index.search(queries, k=3)
    assert found["query"].tolist() == [0, 0, 0, 1, 1, 1]
    assert found["text"][0] == 6
    assert sorted(found["text"][3:]) == [0, 3, 8]
    for query, text, score in found.itertuples(index=False):
        assert score == pytest.approx(similarity(queries[query], TEXTS[text], "semantic"))
        assert score == pytest.approx(index.explain(queries[query], text).score)
    assert len(index.search("cancel", k=100)) == len(TEXTS)


@extras
def test_a_fitted_profile_brings_its_threshold():
    index = TextIndex(TEXTS, replace(WeightProfile.load("general"), threshold=0.6))
    assert index.groups()[5] == index.groups()[6]
    assert index.groups(0.8).tolist() == GROUPS


@extras
@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Cancel order {}.", ["AB1234", "AB1235", "SO-1001", "SO-1002", "A123", "A456"]),
        ("Reset the password for {}.", ["jsmith1", "jsmith2", "bob@x.com", "rob@x.com"]),
    ],
)
def test_codes_and_addresses_that_look_alike_stay_apart(text, names):
    assert TextIndex(map(text.format, names)).groups().tolist() == list(range(len(names)))


@extras
def test_clumps_of_near_copies_are_one_group():
    texts = [f"I was{' ' * n} charged twice{end}" for end in ".!" for n in range(12)]
    assert not TextIndex(texts, neighbours=2).groups().any()


@extras
def test_near_misses_are_what_the_encoder_alone_would_join():
    misses = TextIndex(TEXTS).near_misses()
    assert {(0, 2), (1, 4), (5, 6)} <= set(zip(misses["first"], misses["second"], strict=True))


@extras
def test_copies_need_no_encoder(encoded):
    index = TextIndex(["Cancel it."] * 1000)
    assert not index.groups().any()
    assert len(index.duplicates()) == 1000 * 999 // 2
    assert encoded == []


@extras
@pytest.mark.parametrize("texts", [[], ["One text."], ["Dogs bark.", "Prices rose."]])
def test_a_collection_with_no_duplicates(texts, tmp_path):
    TextIndex(texts).save(tmp_path / "index")
    index = TextIndex.load(tmp_path / "index")
    assert index.groups().tolist() == list(range(len(texts)))
    assert index.duplicates().empty
    assert index.near_misses().empty
    assert index.search([]).empty
    assert len(index.search("Dogs bark.")) == len(texts)
    write_duplicates_report(index, tmp_path / "page.html")
    assert "No two texts say the same" in (tmp_path / "page.html").read_text(encoding="utf-8")


@extras
def test_a_saved_index_encodes_only_what_is_added(tmp_path, encoded):
    TextIndex(TEXTS[:5]).save(tmp_path / "index")
    encoded.clear()
    index = TextIndex.load(tmp_path / "index")
    index.add(TEXTS[5:])
    pd.testing.assert_frame_equal(index.duplicates(), TextIndex(TEXTS).duplicates())
    assert (index.texts, encoded[:4]) == (TEXTS, [*TEXTS[5:8], TEXTS[0]])


@extras
def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "index"
    TextIndex(TEXTS[:2]).save(path)
    monkeypatch.setattr("numpy.save", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        TextIndex(TEXTS).save(path)
    assert (list(tmp_path.iterdir()), TextIndex.load(path).texts) == ([path], TEXTS[:2])


@extras
def test_a_damaged_or_newer_file_is_refused(tmp_path):
    path = tmp_path / "index"
    TextIndex(TEXTS).save(path)
    whole = path.read_bytes()
    for damaged in (b"", whole[:-100], whole[:-5000] + b"\0" * 8 + whole[-4992:]):
        path.write_bytes(damaged)
        with pytest.raises(ValueError, match="damaged or is not an index"):
            TextIndex.load(path)
    with ZipFile(path, "w") as archive:
        archive.writestr("index.json", json.dumps({"format": "symss-index", "format_version": 2}))
    with pytest.raises(ValueError, match="Upgrade"):
        TextIndex.load(path)


@extras
@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda index: index.add("one text"), "list"),
        (lambda index: index.add(["Fine.", None]), "1"),
        (lambda index: index.groups(80), "at most 1"),
        (lambda index: index.search("cancel", k=0), "k == 0"),
    ],
)
def test_bad_input_changes_nothing(call, message):
    index = TextIndex(TEXTS)
    with pytest.raises((TypeError, ValueError), match=message):
        call(index)
    assert index.texts == TEXTS


@extras
@pytest.mark.usefixtures("spanish_words")
def test_spanish_has_its_own_profile():
    texts = ["Cancela el pedido.", "No canceles el pedido.", "Por favor, cancela el pedido."]
    assert TextIndex(texts, language="es").groups().tolist() == [0, 1, 0]


@extras
def test_the_report_marks_differences_gives_reasons_and_keeps_text_as_text(tmp_path):
    markup = "Is <img src=x onerror=alert(1)> allowed?"
    write_duplicates_report(TextIndex([*TEXTS, markup, markup]), tmp_path / "page.html")
    page = BeautifulSoup((tmp_path / "page.html").read_bytes(), "html.parser")
    assert {"dog", "man"} <= {mark.text for mark in page("mark")}
    assert "“dog” and “man” have traded places" in page.text
    assert markup in page.text
    assert not page(["img", "script"])
