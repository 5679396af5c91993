"""The nearest vectors: exactly while that is fast, and by usearch beyond."""

from collections.abc import Iterator

import numpy as np

from symss_opt._errors import import_extra
from symss_opt._progress import progress

#: For up to so many texts among themselves, all cosines are as fast to compute as a graph.
MOST_EXACT = 15_000
#: The cosines that are held at one time.
_BLOCK = 2**24
_ROWS_AT_ONCE = 5000
_STRIPE = 16

#: The rows of the nearest vectors for some queries, and their cosines.
Block = tuple[np.ndarray, np.ndarray]


def nearest(queries: np.ndarray, vectors: np.ndarray, k: int) -> Block:
    """Find up to ``k`` vectors for each query, the nearest first. All have length 1."""
    k = min(k, len(vectors))
    # A graph costs about as much for each vector as for each query.
    is_small = len(queries) * len(vectors) <= MOST_EXACT * (len(queries) + len(vectors)) / 2
    method = _exact if is_small else _approximate
    rows, cosines = np.empty((len(queries), k), np.int32), np.empty((len(queries), k), np.float32)
    with progress("Shortlisting", len(queries), "texts") as bar:
        for found, values in method(queries, vectors, k):
            order, part = np.lexsort((found, -values)), slice(bar.n, bar.n + len(found))
            rows[part], cosines[part] = (np.take_along_axis(a, order, 1) for a in (found, values))
            bar.update(len(found))
    return rows, cosines


def _exact(queries: np.ndarray, vectors: np.ndarray, k: int) -> Iterator[Block]:
    size = max(1, _BLOCK // len(vectors))
    for start in range(0, len(queries), size):
        cosines = queries[start : start + size] @ vectors.T
        found = _highest(cosines, k)
        yield found, np.take_along_axis(cosines, found, 1)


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


def _approximate(queries: np.ndarray, vectors: np.ndarray, k: int) -> Iterator[Block]:
    graph = import_extra("usearch.index", "encoder").Index(
        ndim=vectors.shape[1], metric="cos", dtype="i8", expansion_add=64, expansion_search=k
    )
    with progress("Linking", len(vectors), "texts") as bar:
        for start in range(0, len(vectors), _ROWS_AT_ONCE):
            part = vectors[start : start + _ROWS_AT_ONCE]
            # With more threads the graph, and so the result, would differ from run to run.
            graph.add(np.arange(start, start + len(part)), part, threads=1)
            bar.update(len(part))
    size = max(2, _BLOCK // (k * vectors.shape[1]))
    for part in np.array_split(queries, max(1, len(queries) // size)):
        matches = graph.search(part, k)
        is_found = np.arange(k) < matches.counts[:, None]
        found = np.where(is_found, matches.keys, 0).astype(np.int32)
        # The graph's own cosines are those of rounded vectors.
        yield found, np.where(is_found, np.einsum("qd,qkd->qk", part, vectors[found]), -np.inf)
