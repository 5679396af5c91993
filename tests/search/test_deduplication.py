"""Groups by the verdict, the unsure pairs and decisions. The lists are model-written."""

from itertools import combinations
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from symss_opt import TextIndex, read_texts, similarity
from symss_opt.features import cache
from symss_opt.search import collection, vectors

pytestmark = pytest.mark.extras

LISTS = Path(__file__).with_name("lists")
FOOTER = (
    "This message is confidential and meant only for the person to whom it is addressed. If you "
    "have received it in error, please tell the sender and delete it."
)
#: The first two are the same, and all else is unsure.
RESETS = [
    "How do I reset my password?",
    "how do I reset my password",
    "How do I quickly reset my password?",
    "How do I reset my forgotten password?",
]
ORDERS = ["Cancel order 123.", "Cancel the order.", "Cancel order 456."]


def pairs_of(table):
    return list(zip(table["first"], table["second"], strict=True))


@pytest.fixture
def asked(monkeypatch):
    """Lists the pairs of each call for verdicts, and of each call for scores."""
    calls = {"pair_verdicts": [], "feature_matrix": []}
    for name, made in calls.items():
        real = getattr(collection, name)
        monkeypatch.setattr(
            collection, name, lambda pairs, *how, m=made, f=real: m.append(pairs) or f(pairs, *how)
        )
    return calls


@pytest.mark.parametrize("path", sorted(LISTS.iterdir()), ids=lambda path: path.stem)
def test_a_list_keeps_all_its_distinct_rows(path):
    texts = read_texts(path).texts
    assert len(texts) == len(path.read_text(encoding="utf-8").splitlines())
    n_distinct = 1 if path.stem == "broken-words" else len(texts)
    assert len(set(TextIndex(texts).groups())) == n_distinct


def test_texts_with_one_long_opening_stay_apart():
    opening = " ".join(f"Rule {n} of the house applies to every guest." for n in range(40))
    ends = ["Where is my parcel?", "Where is my refund?", "Are you hiring?", "where is my parcel"]
    assert TextIndex(f"{opening} {end}" for end in ends).groups().tolist() == [0, 1, 2, 0]


def test_a_threshold_groups_by_score():
    texts = read_texts(LISTS / "twenty-orders-one-template.txt").texts[:5]
    assert not TextIndex(texts).groups(threshold=0.7).any()


def test_a_duplicate_is_found_among_many_texts_from_one_template(asked):
    texts = [f"Please cancel my order number {n}." for n in range(10_000, 10_300)]
    groups = TextIndex([*texts, "CANCEL MY ORDER NUMBER 10123"], neighbours=1).groups()
    assert groups.tolist() == [*range(300), 123]
    assert asked["pair_verdicts"] == [[(texts[123], "CANCEL MY ORDER NUMBER 10123")]]


def test_texts_that_differ_in_a_word_get_a_verdict_only_for_the_review(asked):
    index = TextIndex([RESETS[0], *RESETS[2:]])
    assert index.groups().tolist() == [0, 1, 2]
    assert asked["pair_verdicts"] == []
    assert index.count_unsure() == 3


def test_a_second_run_repeats_neither_the_encoding_nor_the_shortlist(monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "cache_dir", lambda: tmp_path)
    monkeypatch.delenv("SYMSS_CACHE", raising=False)
    monkeypatch.setattr(collection, "_WORTH_CACHING", 0)
    first = TextIndex(RESETS + ORDERS).near_misses()
    # Another threshold has another shortlist.
    loose = [TextIndex(RESETS + ORDERS, cache=on).duplicates(0.01) for on in (True, False)]
    pd.testing.assert_frame_equal(*loose)
    monkeypatch.setattr(collection, "nearest_among", None)
    monkeypatch.setattr(vectors, "_encode_chunk", None)
    pd.testing.assert_frame_equal(TextIndex(RESETS + ORDERS).near_misses(), first)


def test_a_review_lists_what_only_the_judge_has_joined_until_it_is_decided(tmp_path):
    texts = ["The sink is leaking.", "The sink has a leak.", *RESETS[:2]]
    index, path = TextIndex(texts, "judged"), tmp_path / "review.csv"
    assert index.groups().tolist() == [0, 0, 1, 1]
    index.write_review(path)
    ((first, second, reason),) = pd.read_csv(path)[["sentence1", "sentence2", "reason"]].to_numpy()
    assert [first, second] == texts[:2]
    assert "the judge finds" in reason
    for is_same in (True, False):
        decisions = [(first, second, is_same)]
        assert index.groups(decisions=decisions)[1] == (not is_same)
        index.write_review(path, decisions=decisions)
        assert pd.read_csv(path).empty


def test_many_texts_with_one_key_need_few_calls_and_no_score(asked):
    forms = ["The dog{}bit the man.", "The man{}bit the dog."]
    index = TextIndex([form.format(" " * n) for n in range(1, 61) for form in forms], neighbours=2)
    assert index.groups().tolist() == [0, 1] * 60
    assert index.count_unsure() == 0
    assert len(asked["pair_verdicts"]) <= 8
    assert sum(map(len, asked["pair_verdicts"])) < 40 * len(index)
    assert asked["feature_matrix"] == []


def test_unsure_has_one_pair_for_each_two_groups_the_likeliest_first():
    texts = [*RESETS, "Cancel order 123.", "Cancel order 456."]
    index = TextIndex(texts)
    found, groups = index.unsure(), index.groups()
    assert groups.tolist() == [0, 0, 1, 2, 3, 4]
    assert sorted((groups[a], groups[b]) for a, b in pairs_of(found)) == [(0, 1), (0, 2), (1, 2)]
    assert found["similarity"].is_monotonic_decreasing
    assert index.count_unsure() == 3
    for a, b, score, reason in found.itertuples(index=False):
        assert score == pytest.approx(similarity(texts[a], texts[b], "semantic"))
        assert reason == index.explain(a, b).reason != ""
    assert pairs_of(index.near_misses(with_unsure=False)) == [(4, 5)]
    assert index.near_misses(limit=2).equals(index.near_misses()[:2])


def test_a_shared_footer_changes_neither_the_unsure_pairs_nor_their_order():
    texts = [*RESETS[2:], "Where is my parcel?", "Do you ship to Spain?", "Are you hiring?"]
    bare, long = (TextIndex(text + end for text in texts).unsure() for end in ("", f" {FOOTER}"))
    assert pairs_of(bare) == [(0, 1)]
    pd.testing.assert_frame_equal(long, bare)


@pytest.mark.parametrize(
    "also",
    [
        ["x", "y", "x", "x"],
        pd.Series([[1], [2], [1], [1]], index=[9, 8, 7, 6]),
        pd.DataFrame({"a": [None, None, "", float("nan")], "b": [7, 8, 7, 7]}),
    ],
)
def test_other_columns_must_be_equal_too(also):
    index = TextIndex([RESETS[0], RESETS[0], RESETS[1], RESETS[2]])
    assert index.groups(also=also).tolist() == [0, 1, 0, 2]
    assert index.groups(0.5, also=also).tolist() == [0, 1, 0, 0]
    assert pairs_of(index.duplicates(also=also)) == [(0, 2)]
    assert [second for _, second in pairs_of(index.unsure(also=also))] == [3]
    yes = [(RESETS[0], RESETS[2], True)]
    assert index.groups(also=also, decisions=yes).tolist() == [0, 1, 0, 0]
    assert index.groups().tolist() == [0, 0, 0, 1]


def test_a_yes_joins_two_groups_and_a_no_settles_them():
    index = TextIndex(RESETS)
    decisions = [(RESETS[2], RESETS[1], True), (RESETS[3], RESETS[0], False)]
    assert index.groups(decisions=decisions).tolist() == [0, 0, 0, 1]
    assert sorted(pairs_of(index.duplicates(decisions=decisions))) == [(0, 1), (1, 2)]
    assert index.unsure(decisions=decisions).empty


@pytest.mark.parametrize("threshold", [None, 0.5])
def test_a_no_counts_against_the_same_and_even_against_a_copy(threshold):
    index = TextIndex([RESETS[0], RESETS[1], RESETS[0]])
    no = [(*RESETS[:2], False)]
    assert index.groups(threshold, decisions=no).tolist() == [0, 1, 0]
    assert pairs_of(index.duplicates(threshold, decisions=no)) == [(0, 2)]
    assert index.groups(threshold, decisions=[(RESETS[0], RESETS[0], 0)]).tolist() == [0, 0, 1]


def test_a_chain_of_yes_joins_different_texts_only_with_their_own_yes():
    index = TextIndex([*ORDERS, "Please cancel order 456."])
    chain = [(*ORDERS[:2], True), (*ORDERS[1:], True)]
    with pytest.warns(UserWarning, match="A yes is not followed.*Cancel order 456"):
        assert index.groups(decisions=chain).tolist() == [0, 0, 1, 1]
    assert not index.groups(decisions=[*chain, (ORDERS[0], ORDERS[2], True)]).any()


@pytest.fixture(scope="module")
def mixed():
    return TextIndex(RESETS + ORDERS)


@pytest.mark.filterwarnings("ignore:A yes is not followed")
@given(st.dictionaries(st.sampled_from(list(combinations(range(7), 2))), st.booleans()), st.data())
def test_no_decisions_join_a_no_and_their_order_does_not_matter(mixed, labels, data):
    decisions = [(mixed.texts[a], mixed.texts[b], label) for (a, b), label in labels.items()]
    groups = mixed.groups(decisions=decisions)
    assert all(groups[a] != groups[b] for (a, b), is_same in labels.items() if not is_same)
    assert groups[4] != groups[6] or labels[4, 6]
    assert not labels.keys() & set(pairs_of(mixed.unsure(decisions=decisions)))
    assert (mixed.groups(decisions=data.draw(st.permutations(decisions))) == groups).all()


def test_decisions_that_match_no_text_are_reported():
    decisions = [(RESETS[0], "Gone.", True), (RESETS[0], RESETS[2], True)]
    with pytest.warns(UserWarning, match="match no text.*1 of 2.*'Gone.'"):
        assert TextIndex(RESETS).groups(decisions=decisions).tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "xlsx", "parquet"])
@pytest.mark.parametrize("label", ["yes", "no"])
def test_a_review_file_is_matched_whatever_its_format_did_to_the_texts(suffix, label, tmp_path):
    texts = [f'- Hello,\r\n"{text}"\rThanks\x0b again' for text in RESETS[2:]]
    index, path = TextIndex(texts), tmp_path / f"review.{suffix}"
    index.write_review(path)
    with pytest.warns(UserWarning, match="no labels yet"):
        assert index.count_unsure(decisions=path) == 1
    index.write_review(path)
    kind = {"tsv": "csv", "jsonl": "json", "xlsx": "excel"}.get(suffix, suffix)
    options = {"tsv": {"sep": "\t"}, "jsonl": {"lines": True, "orient": "records"}}.get(suffix, {})
    options |= {"engine": "openpyxl"} if suffix == "xlsx" else {}
    table = getattr(pd, f"read_{kind}")(path, **options).assign(label=label)
    getattr(table, f"to_{kind}")(path, index=False, **options)
    assert index.groups(decisions=path).tolist() == [0, label == "no"]
    with pytest.raises(ValueError, match="holds labels"):
        index.write_review(path)
    # With nothing left to decide, the next round's file is empty, and still serves.
    for _ in range(2):
        index.write_review(rest := tmp_path / f"rest.{suffix}", decisions=path)
    assert index.count_unsure(decisions=[path, rest]) == 0


@pytest.mark.extras
@pytest.mark.parametrize("footer", ["", " This message is confidential."])
def test_a_synonym_in_a_short_text_is_not_lost_to_the_shortlist(footer):
    texts = ["Where is my parcel?", "Where is my refund?", "Where's my package?"]
    assert TextIndex([text + footer for text in texts]).groups().tolist() == [0, 1, 0]
