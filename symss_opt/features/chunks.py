"""The work on a chunk of single texts: parsing them."""

import gc
import json
from multiprocessing import current_process
from typing import Any

from symss_opt.features.fingerprints import check_fingerprint, parse_fingerprint
from symss_opt.syntax import analyse, load_parser
from symss_opt.syntax.structures import Analysis, Token


def parse_chunk(
    texts: list[str], parser: Any, language: str, fingerprint: str | None
) -> dict[str, bytes]:
    """Parse texts into JSON."""
    check_fingerprint(parse_fingerprint(parser, language), fingerprint)
    parses = load_parser(parser, language).parse(texts)
    settle()
    return dict(zip(texts, map(as_json, parses), strict=True))


def read_parse(parse: bytes, language: str) -> Analysis:
    """Work out the roles in a stored parse."""
    return analyse(list(map(Token._make, json.loads(parse))), language)


def as_json(value: Any) -> bytes:
    """Write a value compactly, for the cache."""
    return json.dumps(value, separators=(",", ":")).encode()


def settle() -> None:
    """In joblib's own workers, spare the garbage collector the models and word tables."""
    if current_process().name.startswith("LokyProcess"):
        gc.collect()
        gc.freeze()
