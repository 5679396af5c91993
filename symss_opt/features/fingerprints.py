"""Fingerprints: the keys under which results are cached, which name all that decides them."""

from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

from symss_opt.features.encoder import encoder_version
from symss_opt.syntax import parser_signature

# Cache keys hash the code itself, which unlike a version number cannot be forgotten.
_PACKAGE = Path(__file__).parents[1]
ENCODER_CODE = ("features/encoder*.py", "features/pooling.py", "features/jobs.py")


def parse_fingerprint(parser: Any, language: str) -> str | None:
    """Name all that decides a parse, apart from the text; None for a parser with no signature."""
    signature = parser_signature(parser, language)
    return signature and f"{signature} {code_version(*_parse_code(language))}"


def vector_fingerprint(name: str, language: str) -> str:
    """Name all that decides a text's vector, apart from the text."""
    code = code_version(*_parse_code(language), *ENCODER_CODE, "features/chunks.py")
    return f"{encoder_version(name)} {code}"


def _parse_code(language: str) -> tuple[str, ...]:
    return "syntax/**/*.py", "languages/*.py", f"languages/{language}/**/*.py"


@cache
def code_version(*patterns: str) -> str:
    """Hash the package's files that match some patterns."""
    digest = blake2b(digest_size=8)
    for path in sorted(path for pattern in patterns for path in _PACKAGE.glob(pattern)):
        # Text mode, so that a cluster's checkouts agree whatever their line ends.
        digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()


def check_fingerprint(own: str | None, expected: str | None) -> None:
    """Refuse to work with other models or code than the calling process has."""
    if own != expected:
        raise ValueError(
            f"A worker has other models or code ({own}) than this process ({expected}). "
            "Install the same versions everywhere and restart the workers."
        )
