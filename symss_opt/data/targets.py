"""Cells of a target column, as numbers or labels."""

import math
import re
import unicodedata
from collections.abc import Sequence

import numpy as np

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,2})?")
_TRUTH = dict.fromkeys(("yes", "y", "true", "t"), 1.0) | dict.fromkeys(
    ("no", "n", "false", "f"), 0.0
)
_MISSING = frozenset(("", "-", "?", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"))


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).replace("−", "-").strip().casefold()


def is_missing(cell: str) -> bool:
    """Say whether a target cell is empty or holds a usual mark for no value."""
    return _plain(cell) in _MISSING


def as_number(cell: str) -> float:
    """Read a number, with a decimal point or comma, or yes/no as 1/0; anything else is NaN."""
    plain = _plain(cell)
    if _NUMBER.fullmatch(plain):
        return float(plain.replace(",", "."))
    return _TRUTH.get(plain, math.nan)


def is_numeric(cells: Sequence[str]) -> bool:
    """Say whether half or more of the values in a column read as numbers."""
    numeric = [not math.isnan(as_number(cell)) for cell in cells if not is_missing(cell)]
    return bool(numeric) and 2 * sum(numeric) >= len(numeric)


def read_targets(cells: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return a column as floats or as word labels, and a mask of the cells that have a value."""
    words = set(map(_plain, cells)) - (_MISSING - {"none"})
    # "no" or "none" may be one of two word labels, beside "paraphrase".
    is_two_words = len(words) == 2 and not any(map(_NUMBER.fullmatch, words))
    if is_two_words and words - _TRUTH.keys() - _MISSING:
        known = [_plain(cell) in words for cell in cells]
    elif is_numeric(cells):
        values = np.array([as_number(cell) for cell in cells])
        return values, np.isfinite(values)
    else:
        known = [not is_missing(cell) for cell in cells]
    # "Same" and "same" are one label, spelled as it first appears.
    spelling = {_plain(cell): cell.strip() for cell in reversed(cells)}
    labels = [spelling[_plain(cell)] if ok else None for cell, ok in zip(cells, known, strict=True)]
    return np.array(labels, dtype=object), np.array(known)


def narrow(y: np.ndarray) -> np.ndarray:
    """Give complete targets their natural type: strings for words, integers for two classes."""
    if y.dtype == object:
        return y.astype(str)
    values = np.unique(y)
    return y.astype(int) if len(values) <= 2 and (values == values.round()).all() else y
