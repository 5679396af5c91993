"""A vector for each text, through the cache and the workers."""

from collections.abc import Sequence

import numpy as np

from symss_opt.features.batches import Workers
from symss_opt.features.encoder import load_encoder, normalised_vectors
from symss_opt.features.fingerprints import check_fingerprint, code_version, vector_fingerprint
from symss_opt.features.jobs import BatchJob, packed
from symss_opt.features.sources.encoder import WORTH_ENCODING
from symss_opt.languages import load_language
from symss_opt.syntax.cleaning import clean

#: This moves a cosine by about 0.0001. In 32 bits, the cache would drop vectors of the run in
#: hand from 240,000 texts on, and a killed run would have to encode them again.
_STORED = np.dtype("<f2")


def text_vectors(
    texts: Sequence[str], encoder: str, language: str, n_jobs: int | None, cache: bool | str
) -> np.ndarray:
    """Give each text an encoder's vector of length 1, encoding only those that the cache lacks."""
    version = vectors_version(encoder, language)
    arguments = encoder, language, version
    job = BatchJob("Encoding", _encode_chunk, arguments, "vectors", version, WORTH_ENCODING, 2)
    # The encoder batches texts of one length, so a chunk of like lengths is fastest.
    stored = Workers(n_jobs, cache).run(job, sorted(texts, key=len))
    vectors = np.array([np.frombuffer(stored[text], _STORED) for text in texts], np.float32)
    vectors /= np.sqrt(np.einsum("td,td->t", vectors, vectors)).clip(1e-30)[:, None]
    return vectors


def vectors_version(encoder: str, language: str) -> str:
    """Name the model and the code that decide a text's vector."""
    return f"{vector_fingerprint(encoder, language)} {code_version('search/vectors.py')}"


def _encode_chunk(texts: list[str], encoder: str, language: str, version: str) -> dict[str, bytes]:
    """Encode the whole of each text, cleaned as it is for a comparison."""
    check_fingerprint(vectors_version(encoder, language), version)
    cleaned = [clean(text, load_language(language).writing)[0] for text in texts]
    return packed(texts, normalised_vectors(load_encoder(encoder), cleaned, whole=True), _STORED)
