import json
import sys
from dataclasses import replace
from itertools import combinations
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

from symss_opt import TextIndex, WeightProfile, read_pairs, similarity
from symss_opt.report import write_duplicates_report
from symss_opt.resources.encoder_model import encoder_folder
from symss_opt.search import collection, copies, index_file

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
    found = index.duplicates(0.8).set_index(["first", "second"])["similarity"]
    assert found.to_dict() == pytest.approx({k: v for k, v in every.items() if v >= 0.8})
    assert found.is_monotonic_decreasing
    assert index.groups().tolist() == index.groups(0.8).tolist() == GROUPS
    assert index.duplicates().equals(index.duplicates(0.8))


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
def test_an_equal_amount_leads_one_that_only_looks_alike():
    index = TextIndex(
        ["Take 5 mg a day.", "Take 5 g a day.", "Take 100 mg daily.", "Take 1 g daily."]
    )
    found = index.search(["Please take 5,000 mg a day.", "Take 1000 mg daily."], k=1)
    assert found["text"].tolist() == [1, 3]


@extras
def test_texts_that_cannot_lead_are_not_scored_and_change_nothing(monkeypatch):
    pairs = read_pairs("sample")[0][::8]
    index, queries = TextIndex(b for _, b in pairs), [a for a, _ in pairs]
    all_scored = index.search(queries, k=16).groupby("query").head(2)
    scored, score = [], collection.feature_matrix
    monkeypatch.setattr(
        collection, "feature_matrix", lambda new, *how: scored.extend(new) or score(new, *how)
    )
    assert index.search(queries, k=2).equals(all_scored.reset_index(drop=True))
    assert len(scored) < 16 * len(set(queries)) / 2


@extras
@pytest.mark.parametrize(
    "profile", ["general", replace(WeightProfile.load("semantic"), name="fitted")]
)
def test_a_fitted_profile_or_one_with_no_encoder_ranks_by_its_score(profile):
    found = TextIndex(TEXTS, profile).search("Can I turn off the alerts about my order?", k=9)
    assert found["similarity"].is_monotonic_decreasing


@extras
def test_a_fitted_profile_brings_its_threshold():
    index = TextIndex(TEXTS, replace(WeightProfile.load("general"), threshold=0.6))
    assert (index.threshold_in_use(), index.threshold_in_use(0.8)) == (0.6, 0.8)
    assert index.groups()[5] == index.groups()[6]
    assert index.groups(0.8).tolist() == GROUPS


@extras
def test_a_shipped_threshold_is_not_the_users(tmp_path):
    TextIndex(TEXTS, "paraphrase").save(tmp_path / "index")
    index = TextIndex.load(tmp_path / "index")
    assert index.threshold_in_use() is None
    assert (index.by_score, index.threshold) == (False, index.profile.threshold)
    assert index.groups().tolist() == GROUPS
    assert TextIndex(TEXTS, replace(index.profile, threshold=0.3)).by_score


@extras
def test_search_sees_past_a_long_opening_and_puts_a_copy_first():
    opening = " ".join(f"Rule {n} of the house applies to every guest." for n in range(40))
    ends = ["Where is my parcel?", "Do you ship to Spain?", "The kettle leaks.", "Are you hiring?"]
    texts = [f"{opening} {end}" for end in ends]
    index = TextIndex(texts, neighbours=1)
    queries = [f"{opening} Do you deliver to Spain?", f"{opening} My kettle is leaking."]
    assert index.search(queries, k=1)["text"].tolist() == [1, 2]
    assert index.search(texts, k=1)["text"].tolist() == [0, 1, 2, 3]


@extras
def test_a_copy_comes_first_among_texts_with_its_vector():
    texts = [f"Cancel{' ' * n}it." for n in range(1, 30)]
    assert TextIndex(texts, neighbours=2).search(texts, k=1)["text"].tolist() == list(range(29))


@extras
def test_the_cut_offs_follow_an_encoder_whose_cosines_start_at_0_7(monkeypatch):
    def misses():
        table = TextIndex(texts, "general").near_misses()
        return sorted(zip(table["first"], table["second"], strict=True))

    def compressed(*arguments, encode=collection.text_vectors):
        vectors = encode(*arguments)
        return np.pad(vectors * 0.3**0.5, [(0, 0), (0, 1)], constant_values=0.7**0.5)

    texts = [*TEXTS, "Cancel my gym membership.", "How do I bake bread?", "The cat chased a bird."]
    usual = misses()
    monkeypatch.setattr(collection, "text_vectors", compressed)
    assert misses() == usual != []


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
@pytest.mark.parametrize("n", [10_000, 100_000])
def test_very_many_copies_are_each_listed_with_the_first(n):
    with pytest.warns(UserWarning, match="only with the first"):
        found = TextIndex(["Cancel it."] * n).duplicates()
    assert found.to_numpy().tolist() == [[0, second, 1] for second in range(1, n)]


@extras
def test_the_copies_of_two_duplicates_do_not_multiply_beyond_the_bound(monkeypatch):
    index = TextIndex(["Cancel order 123.", "Please cancel order 123."] * 3)
    assert len(index.duplicates()) == 15
    monkeypatch.setattr(copies, "MOST_PAIRS", 5)
    with pytest.warns(UserWarning, match="15 pairs"):
        found = index.duplicates()[["first", "second"]].to_numpy().tolist()
    assert sorted(found) == [[0, 1], [0, 2], [0, 4], [1, 3], [1, 5]]


@extras
@pytest.mark.parametrize("texts", [[], ["One text."], ["Dogs bark.", "Prices rose."]])
def test_a_collection_with_no_duplicates(texts, tmp_path):
    TextIndex(texts).save(tmp_path / "index")
    index = TextIndex.load(tmp_path / "index")
    assert index.groups().tolist() == list(range(len(texts)))
    assert index.duplicates().empty
    assert index.near_misses().empty
    assert list(index.unsure()) == ["first", "second", "similarity", "reason"]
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
    assert (index.texts, [text for text in encoded if text in TEXTS][:4]) == (
        TEXTS,
        [*TEXTS[5:8], TEXTS[0]],
    )


@extras
def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "index"
    TextIndex(TEXTS[:2]).save(path)
    monkeypatch.setattr("numpy.save", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        TextIndex(TEXTS).save(path)
    assert (list(tmp_path.iterdir()), TextIndex.load(path).texts) == ([path], TEXTS[:2])


@extras
def test_an_index_finds_its_encoders_folder_from_elsewhere_and_after_a_move(tmp_path, monkeypatch):
    (tmp_path / "project/models").mkdir(parents=True)
    (tmp_path / "project/models/mine").symlink_to(encoder_folder("minilm"))
    monkeypatch.chdir(tmp_path / "project")
    profile = WeightProfile.load("semantic")
    profile = replace(profile, features=profile.features | {"encoder": "models/mine"})
    index = TextIndex(TEXTS, profile)
    index.save("index")
    expected = index.search(TEXTS[0], k=2)
    monkeypatch.chdir(tmp_path)
    for folder in ("project", "moved"):
        loaded = TextIndex.load((tmp_path / "project").rename(folder) / "index")
        assert len(loaded._texts.known_vectors) == len(set(TEXTS))
        assert loaded.search(TEXTS[0], k=2).equals(expected)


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
        archive.writestr(
            "index.json",
            json.dumps({"format": "symss-index", "format_version": index_file.FORMAT_VERSION + 1}),
        )
    with pytest.raises(ValueError, match="Upgrade"):
        TextIndex.load(path)


@extras
@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda index: index.add("one text"), "list"),
        (lambda index: index.add(["Fine.", None]), "1"),
        (lambda index: index.groups(80), "at most 1"),
        (lambda index: index.groups(also=[1, 2]), "also has 2 rows"),
        (lambda index: index.groups(also="input"), "a value for each text"),
        (lambda index: index.groups(decisions=[("a", "b", "no")]), "True or False"),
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
