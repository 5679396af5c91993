"""The one-time build of a vector for every synset.

A synset's neighbours are the targets of its pointers and the likely senses of the words in its
gloss. Every synset starts as a random vector and is replaced, several times, by the weighted mean
of its neighbours. That is a random projection of where short walks from it end, so synsets with
like surroundings get like vectors. The settings were chosen on the STS-B and SICK training sets
and by agreement with spaCy's word vectors.
"""

import numpy as np
from scipy import sparse

from symss_opt._progress import note
from symss_opt.lexicon.arrays import Arrays
from symss_opt.lexicon.spelling import PARTS_OF_SPEECH

_DIMENSIONS = 384
#: The vector adds up walks of these lengths: short ones are precise, long ones generalise.
_LENGTHS = range(2, 9)

# Beside the pointers' 1: the weight of the glosses, and the extra one of a hypernym.
_GLOSSES, _HYPERNYM = 0.7, 0.3
# The weight of a word by where it stands.
_IN_DEFINITION, _IN_EXAMPLE, _IN_SYNSET = 2.0, 0.8, 1.5
# A word has full weight up to the first frequency, and from the second on it is a stop word.
_RARE, _TOO_COMMON = 20, 6000
#: A gloss word stands for those of its senses that have this share of its uses.
_LIKELY = 0.15


def embed_synsets(arrays: Arrays) -> np.ndarray:
    """Return one row of signed bytes for each synset, all of about the same length."""
    note("Building the gloss vectors (once) ...")
    step = _step(arrays)
    # The legacy generator's stream is frozen, so every machine builds the same vectors.
    signs = np.random.RandomState(0).randint(2, size=(step.shape[0], _DIMENSIONS), dtype=np.int8)
    vectors = (2 * signs - 1).astype(np.float32)
    total = np.zeros_like(vectors)
    for length in range(1, _LENGTHS.stop):
        vectors = step @ vectors
        # Centring keeps the walks from all settling on the graph's hubs.
        vectors -= vectors.mean(axis=0, dtype=float).astype(np.float32)
        _scale_rows(vectors, 1)
        if length in _LENGTHS:
            total += vectors
    # Five standard deviations of a component fit in a byte.
    _scale_rows(total, 127 / 5 * _DIMENSIONS**0.5)
    return total.round(out=total).clip(-127, 127, out=total).astype(np.int8)


def _step(arrays: Arrays) -> sparse.csr_array:
    """Return the probability of each step of a walk, from the row's synset to the column's."""
    n_synsets = len(arrays["pos"])
    glosses = _gloss_links(arrays)
    # Each kind of link is damped by its own total. Otherwise the thousands of glosses that use
    # a common word would drown the few pointers that say what it means.
    links = (
        _divide_rows(_pointer_links(arrays), 0.5)
        + _GLOSSES * (_divide_rows(glosses, 0.5) + _divide_rows(glosses.T, 0.5))
        + _HYPERNYM * _matrix(arrays, "hypernyms", n_synsets)
        # A faint loop gives a synset with no neighbour a direction of its own.
        + 0.01 * sparse.eye_array(n_synsets)
    )
    return _divide_rows(links).astype(np.float32)


def _pointer_links(arrays: Arrays) -> sparse.csr_array:
    """Link synsets both ways, once for any semantic relation and once for a derivation."""

    def linked(*names: str) -> sparse.csr_array:
        matrix = sum(_matrix(arrays, name, len(arrays["pos"])) for name in names)
        return sparse.csr_array(matrix + sparse.csr_array(matrix).T > 0, dtype=float)

    return linked("up", "down_to", "across", "similar", "domains") + linked("derivations")


def _gloss_links(arrays: Arrays) -> sparse.csr_array:
    """Link each synset to the likely senses of its words, the rare words most."""
    frequencies = arrays["frequencies"]
    senses = sparse.csr_array(
        (
            arrays["counts"] + 1.0,
            arrays["senses"],
            arrays["senses_starts"][:: len(PARTS_OF_SPEECH)],
        ),
        shape=(len(frequencies), len(arrays["pos"])),
        copy=True,
    )
    words = (
        _IN_DEFINITION * _matrix(arrays, "definitions", len(frequencies))
        + _IN_EXAMPLE * _matrix(arrays, "examples", len(frequencies))
        + _IN_SYNSET * (senses > 0).T
    )
    weights = np.minimum(1, (_RARE / (frequencies + 1)) ** 0.25) * (frequencies < _TOO_COMMON)
    shares = _divide_rows(senses)
    return words @ (sparse.diags_array(weights) @ shares.multiply(shares >= _LIKELY))


def _matrix(arrays: Arrays, name: str, n_columns: int) -> sparse.csr_array:
    values, starts = arrays[name], arrays[f"{name}_starts"]
    shape = (len(starts) - 1, n_columns)
    return sparse.csr_array((np.ones(len(values)), values, starts), shape=shape, copy=True)


def _divide_rows(matrix: sparse.sparray, power: float = 1) -> sparse.csr_array:
    """Divide each row by a power of its sum."""
    totals = matrix.sum(axis=1) ** power
    return sparse.csr_array(sparse.diags_array(1 / np.where(totals > 0, totals, 1)) @ matrix)


def _scale_rows(vectors: np.ndarray, length: float) -> None:
    vectors *= length / np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
