from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from symss_opt import WeightProfile
from symss_opt.search import neighbours
from symss_opt.search.grouping import REPRESENTATIVES, Partition, link
from symss_opt.search.shortlist import least_cosine, shortlist, sorted_neighbours


def grouped(table, threshold=0.8, apart=(), **options):
    asked = []

    def score(pairs):
        asked.extend(pairs)
        return np.array([table[pair] for pair in pairs])

    pairs = [pair for pair in combinations(range(len(table)), 2) if table[pair] >= threshold]
    no = {str(a): {str(b)} for pair in apart for a, b in (pair, pair[::-1])}
    groups = Partition(list(map(str, range(len(table)))), no)
    link(groups, sorted(pairs, key=lambda pair: -table[pair]), score, threshold, **options)
    return groups.firsts(), asked


def test_two_opposites_do_not_meet_through_a_third():
    table = np.array([[1, 0.9, 0.3], [0.9, 1, 0.85], [0.3, 0.85, 1]])
    assert grouped(table)[0].tolist() == [0, 0, 2]


@given(st.lists(st.floats(0, 1), min_size=1, max_size=REPRESENTATIVES))
def test_a_group_holds_only_duplicates_and_no_two_could_merge(points):
    table = 1 - abs(np.subtract.outer(points, points))
    firsts = grouped(table)[0]
    groups = [np.flatnonzero(firsts == first) for first in set(firsts)]
    assert all(firsts[group[0]] == group[0] for group in groups)
    assert all(table[np.ix_(group, group)].min() >= 0.8 for group in groups)
    assert all(table[np.ix_(a, b)].min() < 0.8 for a, b in combinations(groups, 2))


def test_a_large_group_costs_linear_work():
    firsts, asked = grouped(np.full((200, 200), 0.9))
    assert not firsts.any()
    assert len(asked) <= 200 * REPRESENTATIVES


@given(st.lists(st.integers(0, 39), min_size=2, max_size=2, unique=True))
def test_a_no_holds_in_a_group_of_any_size(pair):
    firsts = grouped(np.full((40, 40), 0.9), apart=[pair])[0]
    assert firsts[pair[0]] != firsts[pair[1]]
    assert len(set(firsts)) == 2


def test_no_text_is_dropped_for_one_that_it_was_not_compared_with():
    table = np.full((20, 20), 0.9)
    table[0], table[0, 19] = 0.85, 0
    assert not grouped(table)[0].any()
    assert grouped(table, all_with_first=True)[0].tolist() == [0] + [1] * 19


def test_texts_with_one_key_are_all_paired_if_few_and_linearly_if_many():
    texts = list(map(str, range(1000)))
    few = range(REPRESENTATIVES)
    assert sorted(sorted_neighbours(few, texts)) == list(combinations(few, 2))
    assert len(list(sorted_neighbours(range(1000), texts))) < 1000 * REPRESENTATIVES


def random_vectors(n, seed=0):
    vectors = np.random.default_rng(seed).normal(size=(n, 16)).astype(np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@given(st.integers(1, 120), st.integers(1, 5) | st.integers(1, 50), st.integers(1, 2000))
def test_blocked_search_is_exact(n, k, block):
    vectors = random_vectors(n, seed=k)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(neighbours, "_BLOCK", block)
        rows, _ = neighbours.nearest(vectors, vectors, k)
    assert rows.tolist() == np.argsort(-vectors @ vectors.T)[:, :k].tolist()


def test_clusters_find_the_near_pairs_and_the_same_ones_in_every_run(monkeypatch):
    vectors = random_vectors(4000)
    exact, values = neighbours.nearest(vectors, vectors, 16)
    monkeypatch.setattr(neighbours, "MOST_EXACT", 0)
    (rows, cosines), (again, _) = (neighbours.nearest_among(vectors, 64) for _ in range(2))
    is_found = (exact[:, :, None] == rows[:, None]).any(axis=2)
    is_found |= (rows[exact] == np.arange(len(rows))[:, None, None]).any(axis=2)
    assert is_found[values >= 0.6].mean() > 0.99
    assert cosines == pytest.approx(np.einsum("qd,qkd->qk", vectors, vectors[rows]), abs=1e-6)
    assert (rows == again).all()


@given(st.integers(1, 300), st.integers(1, 300))
def test_each_of_many_equal_vectors_finds_a_copy(n_copies, n_distinct):
    vectors = np.vstack([random_vectors(1).repeat(n_copies, 0), random_vectors(n_distinct, 1)])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(neighbours, "MOST_EXACT", 0)
        _, cosines = neighbours.nearest_among(vectors, 5)
    assert cosines[:n_copies, : min(n_copies, 5)] == pytest.approx(1, abs=1e-5)


def test_equal_vectors_are_not_all_compared_with_each_other():
    def n_cosines(n):
        clusters = neighbours._clusters(random_vectors(1).repeat(n, 0))
        return sum(len(members) * len(candidates) for members, candidates in clusters)

    assert n_cosines(40_000) == pytest.approx(4**1.5 * n_cosines(10_000), rel=0.1)


def test_very_many_near_copies_are_shortlisted_in_linear_time():
    vectors = random_vectors(500) * 0.01 + random_vectors(1)
    found = shortlist(["a"] * 500, *neighbours.nearest(vectors, vectors, 65), 0.7, 16)
    assert len(found.truncated) == 500
    assert len(found.pairs) <= 500 * 17


def test_only_a_profile_with_that_encoder_rules_out_a_cosine():
    semantic = WeightProfile.load("semantic")
    assert 0.55 < least_cosine(semantic, "minilm", 0.8, 0) < 0.8
    assert least_cosine(semantic, "another", 0.8, 0) == pytest.approx(0.55)
    assert least_cosine(WeightProfile.load("general"), "minilm", 0.8, 0) == pytest.approx(0.55)
