"""The nearest vectors: exactly while that is fast, and by usearch beyond."""

from collections.abc import Iterator

import numpy as np

from symss_opt._errors import import_extra
from symss_opt._progress import progress

#: Up to this many cosines, computing all of them is faster than building a graph.
MOST_EXACT = 60_000**2
#: The cosines that are held at one time.
_BLOCK = 2**24
_ROWS_AT_ONCE = 5000

#: The rows of the nearest vectors for some queries, and their cosines.
Block = tuple[np.ndarray, np.ndarray]


def nearest(queries: np.ndarray, vectors: np.ndarray, k: int) -> Block:
    """Find up to ``k`` vectors for each query, the nearest first. All have length 1."""
    k = min(k, len(vectors))
    search = _exact if len(queries) * len(vectors) <= MOST_EXACT else _approximate
    rows, cosines = np.empty((len(queries), k), np.int32), np.empty((len(queries), k), np.float32)
    with progress("Shortlisting", len(queries), "texts") as bar:
        for found, values in search(queries, vectors, k):
            order, part = np.lexsort((found, -values)), slice(bar.n, bar.n + len(found))
            rows[part], cosines[part] = (np.take_along_axis(a, order, 1) for a in (found, values))
            bar.update(len(found))
    return rows, cosines


def _exact(queries: np.ndarray, vectors: np.ndarray, k: int) -> Iterator[Block]:
    size = max(1, _BLOCK // len(vectors))
    for start in range(0, len(queries), size):
        cosines = queries[start : start + size] @ vectors.T
        found = np.argpartition(cosines, -k)[:, -k:]
        yield found, np.take_along_axis(cosines, found, 1)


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
