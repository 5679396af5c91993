"""Checks on texts, and on pairs of them, as they arrive from Python."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any

import numpy as np

Pair = tuple[str, str]

#: The most characters in one text: about 3,000 words.
MAX_TEXT_LENGTH = 20_000
#: And the most once ligatures and the like are spelt out, as one of them can make 18 letters.
_MAX_SPELT_OUT = 2 * MAX_TEXT_LENGTH

_TELLING = re.compile(
    r"""[^\W_]+
    | (?<![\w.-]) [-.]+ (?=\d)                 # A number's sign, or the point that it starts with.
    | (?<![\w.-]) - (?=[$¢-¥₠-₿]\.?\d)        # The sign of a sum of money.
    | (?<=\d) (?: \. | ,(?!\d{3}\b) ) (?=\d)   # A decimal mark.
    | [<>] (?=\ ?\d) | [+±×÷≤≥≠]""",
    re.VERBOSE,
)
#: The minus sign, and the hyphens and short dashes that are typed for it.
_MINUS = re.compile("[\u2212\u2010-\u2013\ufe63\uff0d]")

_FORMS = "a list of (text, text) tuples, an (n, 2) array or a two-column DataFrame"


def check_text(text: object, where: str = "The text") -> str:
    """Return a text as a plain string, refusing other types and texts beyond the limit."""
    if not isinstance(text, str):
        raise TypeError(f"{where} must be a string, not {reprlib.repr(text)}.")
    if fault := excess_length(text):
        raise ValueError(f"{where} is too long: {fault}. Split it into sentences or paragraphs.")
    return well_formed(text)


def excess_length(text: str) -> str:
    """Say how a text passes the limits on its length, or return "" if it does not."""
    if len(text) > MAX_TEXT_LENGTH:
        return f"{len(text):,} characters, where the limit is {MAX_TEXT_LENGTH:,}"
    if (length := len(unicodedata.normalize("NFKC", text))) > _MAX_SPELT_OUT:
        return (
            f"{length:,} characters with its ligatures and symbols spelt out, where the limit is "
            f"{_MAX_SPELT_OUT:,}"
        )
    return ""


def well_formed(text: str) -> str:
    """Replace half an emoji (a lone surrogate), which can be neither stored nor parsed."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def check_texts(texts: Any) -> list[str]:
    """Return a collection's texts as a list, or say which one is at fault."""
    if (
        isinstance(texts, str | bytes | Mapping | Set)
        or not isinstance(texts, Iterable)
        or hasattr(texts, "columns")
    ):
        raise TypeError(
            f"Expected a list of texts or one column of a table, not {reprlib.repr(texts)}."
        )
    return [check_text(text, f"The text at position {i}") for i, text in enumerate(texts)]


def check_pairs(X: Any) -> list[Pair]:
    """Return sentence pairs as a list of tuples, or say which row is not a pair of texts."""
    if hasattr(X, "columns") and hasattr(X, "to_numpy"):
        if len(X.columns) != 2:
            raise ValueError(
                f"A table of pairs needs two columns, but this one has {len(X.columns)}: "
                f"{reprlib.repr(list(X.columns))}. Select the two that hold the sentences."
            )
        X = X.to_numpy()
    if isinstance(X, str | bytes | Mapping | Set) or not isinstance(X, Iterable):
        raise TypeError(f"Expected sentence pairs, got {reprlib.repr(X)}. Pass {_FORMS}.")
    return [_check_pair(pair, row) for row, pair in enumerate(X)]


def _check_pair(pair: Any, row: int) -> Pair:
    if isinstance(pair, str):
        raise ValueError(
            f"Row {row} is a single string, {reprlib.repr(str(pair))}, not a pair of texts. "
            f"Pass {_FORMS}; for one pair, [(a, b)]."
        )
    if not isinstance(pair, Sequence | np.ndarray) or len(pair) != 2:
        raise ValueError(f"Row {row} is not a pair of texts: {reprlib.repr(pair)}. Pass {_FORMS}.")
    for text in pair:
        if not isinstance(text, str):
            raise ValueError(
                f"Row {row} has {reprlib.repr(text)} in place of a text. "
                "Fill in the sentence or drop the row."
            )
    where = f"A text in row {row}"
    return check_text(pair[0], where), check_text(pair[1], where)


def is_text(X: Any) -> bool:
    """Say whether an estimator's input is meant as text, well formed or not, or as numbers."""
    if isinstance(X, str | Iterator | Set):
        return True
    if hasattr(X, "iloc"):
        X = X.dropna(how="all").iloc[:5].to_numpy()
    if not has_items(X):
        return False
    cells = (cell for row in X[:5] for cell in (row if has_items(row) else [row]))
    return any(isinstance(cell, str) for cell in cells)


def has_items(value: object) -> bool:
    """Say whether a value is a list, a tuple or an array."""
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def pair_key(a: str, b: str) -> Pair:
    """Identify a pair whatever its order, case, spaces and punctuation, but not its signs."""
    texts = (_MINUS.sub("-", text.casefold()) for text in (a, b))
    first, second = sorted("".join(_TELLING.findall(text)) for text in texts)
    return first, second
