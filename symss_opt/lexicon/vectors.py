"""The gloss-vector measure: a cosine between words, each a mixture of its senses' vectors."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from symss_opt._names import DEFAULT_LANGUAGE
from symss_opt.lexicon.arrays import Arrays, cached_arrays
from symss_opt.lexicon.database import VERSION, wordnet, wordnet_arrays
from symss_opt.lexicon.translations import translations
from symss_opt.lexicon.words import CACHE_SIZE, Query, listed_form, look_up

# Products of multiples of 2**-11 add up exactly in float32, in any order. So a cosine is
# symmetric to the last bit, and the same whatever the block's shape and the BLAS.
_GRID = 2**11

#: Below 1, so that a word's minor senses still show.
_FREQUENCY_POWER = 0.75
#: One standard deviation of the cosine that the random projection gives unrelated words.
_NOISE = 0.05
#: A model gives rare words the vector of a common one, so its cosine never shows two to be one.
_MODEL_NOISE, _MODEL_MOST = 0.1, 0.7


def _build() -> Arrays:
    from symss_opt.lexicon.embedding import embed_synsets

    return {"vectors": embed_synsets(wordnet_arrays())}


def vector_arrays() -> Arrays:
    """Map the synsets' vectors, building them on first use."""
    return cached_arrays(f"gloss-vectors-{VERSION}", _build)


@cache
def _synset_vectors() -> np.ndarray:
    return vector_arrays()["vectors"]


@lru_cache(CACHE_SIZE)
def _vector(key: Query) -> np.ndarray:
    """Return a word's vector of length 1, or zeros for an unknown word."""
    senses, synsets, _ = look_up(*key)
    counts = wordnet().counts
    weights = np.array([(counts[sense] + 1) ** _FREQUENCY_POWER for sense in senses])
    return _on_grid(weights @ _synset_vectors().take(synsets, axis=0))


@lru_cache(CACHE_SIZE)
def _model_vector(key: Query) -> np.ndarray | None:
    word, _, language = key
    table = translations(language)
    vector = table.vector(listed_form(word, language)) if table else None
    return None if vector is None else _on_grid(vector.astype(float))


def _on_grid(mixed: np.ndarray) -> np.ndarray:
    length = np.sqrt(mixed @ mixed) or 1.0
    vector = (np.rint(mixed * (_GRID / length)) / _GRID).astype(np.float32)
    vector.flags.writeable = False
    return vector


def word_vector(lemma: str, pos: str, language: str = DEFAULT_LANGUAGE) -> np.ndarray | None:
    """Return a word's vector, of length 1 within 0.001, or None for an unknown word."""
    return _vector((lemma, pos, language)) if look_up(lemma, pos, language).senses else None


def cosines(rows: Sequence[Query], columns: Sequence[Query]) -> np.ndarray:
    """Return the cosine of every row with every column; 0 for an unknown word."""
    return np.array([*map(_vector, rows)]) @ np.array([*map(_vector, columns)]).T


def vector_block(rows: Sequence[Query], columns: Sequence[Query]) -> np.ndarray:
    """Score every row with every column in [0, 1]."""
    block = (cosines(rows, columns).astype(float) - _NOISE) / (1 - _NOISE)
    return np.minimum(np.maximum(block, 0, out=block), 1, out=block)


def model_block(rows: Sequence[Query], columns: Sequence[Query]) -> np.ndarray:
    """Score every row with every column by the vectors of a language's model; 0 if it has none."""
    block = np.zeros((len(rows), len(columns)))
    first, second = (
        {i: vector for i, key in enumerate(keys) if (vector := _model_vector(key)) is not None}
        for keys in (rows, columns)
    )
    if first and second:
        block[np.ix_([*first], [*second])] = (
            np.array([*first.values()]) @ np.array([*second.values()]).T
        )
    return ((block - _MODEL_NOISE) / (1 - _MODEL_NOISE)).clip(0, _MODEL_MOST)
