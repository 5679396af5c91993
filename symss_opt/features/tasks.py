"""The work on one chunk, done alike in this process, a local worker or another machine.

A task loads its own resources and never touches the cache of results. Its arguments are plain
tuples, lists and dicts: joblib would leave any other large object on a single Dask worker, where
it would be lost with that worker.
"""

import gc
import json
from multiprocessing import current_process
from typing import Any

import numpy as np

from symss_opt.data.text import Pair
from symss_opt.features.encoder import load_encoder, unit_vectors
from symss_opt.features.pairs import compare_pairs
from symss_opt.features.settings import FeatureSettings, parse_recipe, row_recipe, vector_recipe
from symss_opt.languages import load_language
from symss_opt.syntax import analyse, load_parser
from symss_opt.syntax.cleaning import clean
from symss_opt.syntax.structures import Analysis, Token

#: How the numbers of a row, and of a vector, are stored.
FLOAT, SHORT_FLOAT = np.dtype("<f8"), np.dtype("<f4")


def parse_chunk(
    texts: list[str], parser: Any, language: str, recipe: str | None
) -> dict[str, bytes]:
    """Parse texts into JSON."""
    check_recipe(parse_recipe(parser, language), recipe)
    parses = load_parser(parser, language).parse(texts)
    _settle()
    encoded = (json.dumps(tokens, separators=(",", ":")).encode() for tokens in parses)
    return dict(zip(texts, encoded, strict=True))


def read_parse(parse: bytes, language: str) -> Analysis:
    """Work out the roles in a stored parse."""
    return analyse(list(map(Token._make, json.loads(parse))), language)


def compare_chunk(
    pairs: list[Pair], parses: dict[str, bytes], settings: FeatureSettings, recipe: str | None
) -> dict[Pair, bytes]:
    """Compute the rows of pairs from the parses of their texts."""
    if recipe is not None:
        check_recipe(row_recipe(settings), recipe)
    analyses = {text: read_parse(parse, settings.language) for text, parse in parses.items()}
    rows = np.array([found.row for found in compare_pairs(pairs, analyses, settings)], FLOAT)
    _settle()
    return {pair: row.tobytes() for pair, row in zip(pairs, rows, strict=True)}


def encode_chunk(texts: list[str], encoder: str, language: str, recipe: str) -> dict[str, bytes]:
    """Encode the whole of each text, cleaned as it is for a comparison."""
    check_recipe(vector_recipe(encoder, language), recipe)
    cleaned = [clean(text, load_language(language).writing)[0] for text in texts]
    vectors = unit_vectors(load_encoder(encoder), cleaned, whole=True).astype(SHORT_FLOAT)
    return {text: vector.tobytes() for text, vector in zip(texts, vectors, strict=True)}


def _settle() -> None:
    """In joblib's own workers, spare the garbage collector the models and word tables."""
    if current_process().name.startswith("LokyProcess"):
        gc.collect()
        gc.freeze()


def check_recipe(own: str | None, expected: str | None) -> None:
    """Refuse to work with other models or code than the calling process has."""
    if own != expected:
        raise ValueError(
            f"A worker has other models or code ({own}) than this process ({expected}). "
            "Install the same versions everywhere and restart the workers."
        )
