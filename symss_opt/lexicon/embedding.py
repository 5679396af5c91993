"""The one-time build of a vector for every synset."""

import numpy as np
from scipy import sparse

from symss_opt._progress import note
from symss_opt.lexicon.arrays import Arrays


def _matrix(arrays: Arrays, name: str, n_columns: int) -> sparse.csr_array:
    values, starts = arrays[name], arrays[f"{name}_starts"]
    ones = np.ones(len(values), np.float32)
    return sparse.csr_array((ones, values.copy(), starts.copy()), (len(starts) - 1, n_columns))


def embed_synsets(arrays: Arrays) -> np.ndarray:
    """Return one row of signed bytes for each synset."""
    note("Building the gloss vectors (once) ...")
    n, n_words = len(arrays["pos"]), len(arrays["frequencies"])
    senses = sparse.csr_array(
        (arrays["counts"] + 1.0, arrays["senses"].copy(), arrays["senses_starts"][::4].copy()),
        (n_words, n),
    )
    senses = sparse.diags_array(1 / np.maximum(senses.sum(1), 1)) @ senses
    rare = np.minimum(1, 100 / (arrays["frequencies"] + 1))
    graph = _matrix(arrays, "definitions", n_words) @ sparse.diags_array(0.5 * rare) @ senses
    for name in ("up", "down_to", "across", "similar", "derivations"):
        graph = graph + _matrix(arrays, name, n)
    graph = graph + graph.T
    scale = sparse.diags_array((graph.sum(1) + 1) ** -0.5)
    graph = (scale @ graph @ scale).astype(np.float32).tocsr()
    vectors = np.random.default_rng(0).standard_normal((n, 256), np.float32)
    for _ in range(4):
        vectors = 0.3 * vectors + graph @ vectors
    return (
        np.rint(vectors * (400 / np.linalg.norm(vectors, axis=1, keepdims=True)))
        .clip(-127, 127)
        .astype(np.int8)
    )
