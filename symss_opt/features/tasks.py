"""The work on a chunk of single texts: parsing them, and encoding them."""

import gc
import json
from multiprocessing import current_process
from typing import Any

from symss_opt.features.encoder import load_encoder, normalised_vectors
from symss_opt.features.jobs import SHORT_FLOAT, packed
from symss_opt.features.recipes import check_recipe, parse_recipe, vector_recipe
from symss_opt.languages import load_language
from symss_opt.syntax import analyse, load_parser
from symss_opt.syntax.cleaning import clean
from symss_opt.syntax.structures import Analysis, Token


def parse_chunk(
    texts: list[str], parser: Any, language: str, recipe: str | None
) -> dict[str, bytes]:
    """Parse texts into JSON."""
    check_recipe(parse_recipe(parser, language), recipe)
    parses = load_parser(parser, language).parse(texts)
    settle()
    return dict(zip(texts, map(as_json, parses), strict=True))


def read_parse(parse: bytes, language: str) -> Analysis:
    """Work out the roles in a stored parse."""
    return analyse(list(map(Token._make, json.loads(parse))), language)


def encode_chunk(texts: list[str], encoder: str, language: str, recipe: str) -> dict[str, bytes]:
    """Encode the whole of each text, cleaned as it is for a comparison."""
    check_recipe(vector_recipe(encoder, language), recipe)
    cleaned = [clean(text, load_language(language).writing)[0] for text in texts]
    return packed(
        texts, normalised_vectors(load_encoder(encoder), cleaned, whole=True), SHORT_FLOAT
    )


def as_json(value: Any) -> bytes:
    """Write a value compactly, for the cache."""
    return json.dumps(value, separators=(",", ":")).encode()


def settle() -> None:
    """In joblib's own workers, spare the garbage collector the models and word tables."""
    if current_process().name.startswith("LokyProcess"):
        gc.collect()
        gc.freeze()
