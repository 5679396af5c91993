"""The nearest vectors: for queries exactly, and within a large collection by clusters."""

from collections.abc import Iterator
from math import isqrt

import numpy as np
from scipy.sparse import csr_array

from symss_opt._progress import progress

#: For up to so many texts among themselves, all cosines take only a few seconds.
MOST_EXACT = 15_000
#: The cosines that are held at one time.
_BLOCK = 2**24
_STRIPE = 16
#: A vector is a candidate in so many of the nearest clusters. Fewer would miss close pairs.
_CLUSTERS_JOINED = 24
#: k-means takes so many rounds, on a sample of so many vectors for each cluster.
_ROUNDS, _SAMPLED = 5, 30
#: A cluster's candidates are cut off at so many times the mean, as equal vectors all fall into one.
_LARGEST = 8

#: The rows of the nearest vectors for some queries, and their cosines.
Block = tuple[np.ndarray, np.ndarray]


def nearest(queries: np.ndarray, vectors: np.ndarray, k: int) -> Block:
    """Find up to ``k`` vectors for each query, the nearest first. All have length 1."""
    k = min(k, len(vectors))
    rows, cosines = np.empty((len(queries), k), np.int32), np.empty((len(queries), k), np.float32)
    size = max(1, _BLOCK // len(vectors))
    for start in range(0, len(queries), size):
        part = slice(start, start + size)
        every = queries[part] @ vectors.T
        found = _highest(every, k)
        values = np.take_along_axis(every, found, 1)
        order = np.lexsort((found, -values))
        rows[part], cosines[part] = (np.take_along_axis(a, order, 1) for a in (found, values))
    return rows, cosines


def nearest_among(vectors: np.ndarray, k: int) -> Block:
    """Find each vector's `nearest`. Where a cluster has too few, the last cosines are -inf."""
    if len(vectors) <= MOST_EXACT:
        return nearest(vectors, vectors, k)
    shape = len(vectors), min(k, len(vectors))
    rows, cosines = np.zeros(shape, np.int32), np.full(shape, -np.inf, np.float32)
    with progress("Shortlisting", len(vectors), "texts") as bar:
        for members, candidates in _clusters(vectors):
            found, values = nearest(vectors[members], vectors[candidates], k)
            place = members, slice(found.shape[1])
            rows[place], cosines[place] = candidates[found], values
            bar.update(len(members))
    return rows, cosines


def _clusters(vectors: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Give the rows that are nearest to each cluster, and those that are candidates in it."""
    n_clusters = 2 * isqrt(len(vectors))
    centres = _centres(vectors, n_clusters)
    # Equal vectors leave fewer centres, which must not raise the limit.
    most = _LARGEST * _CLUSTERS_JOINED * len(vectors) // n_clusters
    # All first choices come before any second one, so a cluster's own rows are its first.
    chosen = nearest(vectors, centres, _CLUSTERS_JOINED)[0].T
    rows = np.argsort(chosen.ravel(), kind="stable") % len(vectors)
    joined = np.split(rows, np.bincount(chosen.ravel()).cumsum()[:-1])
    for candidates, n_members in zip(joined, np.bincount(chosen[0]), strict=False):
        if n_members:
            yield candidates[:n_members], candidates[:most]


def _centres(vectors: np.ndarray, n: int) -> np.ndarray:
    """Run k-means by cosine. scikit-learn's gives other centres from run to run, with threads."""
    sample = vectors[np.random.default_rng(0).permutation(len(vectors))[: _SAMPLED * n]]
    centres, places = sample[:n], np.arange(len(sample))
    for _ in range(_ROUNDS):
        home = np.unique(nearest(sample, centres, 1)[0].ravel(), return_inverse=True)[1]
        centres = csr_array((np.ones(len(sample), np.float32), (home, places))) @ sample
        centres /= np.linalg.norm(centres, axis=1, keepdims=True).clip(1e-30)
    return centres


def _highest(values: np.ndarray, k: int) -> np.ndarray:
    """Give the columns of each row's ``k`` highest values, in no order."""
    n_rows, n_columns = values.shape
    if (n_stripes := n_columns // _STRIPE) <= k:
        return np.argpartition(values, -k)[:, -k:]
    # They lie in the k stripes with the highest maxima, or in the few columns that are in none.
    # Taking a maximum is forty times as fast as partitioning.
    end = n_stripes * _STRIPE
    maxima = values[:, :end].reshape(n_rows, _STRIPE, n_stripes).max(axis=1)
    stripes = np.argpartition(maxima, -k)[:, -k:]
    rest = np.tile(np.arange(end, n_columns), (n_rows, 1))
    columns = np.hstack([*(stripes + start for start in range(0, end, n_stripes)), rest])
    best = np.argpartition(np.take_along_axis(values, columns, 1), -k)[:, -k:]
    return np.take_along_axis(columns, best, 1)
