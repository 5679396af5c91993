"""Cells of a target column, as numbers or labels."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np

#: The positions of some cells, and what the user should know about them.
Doubt = tuple[list[int], str]

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,2})?")
#: With a mark between its thousands. "1,900" is both this and a `_NUMBER`.
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,. '’])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
_TRUTH = dict.fromkeys(("yes", "y", "true", "t"), 1.0) | dict.fromkeys(
    ("no", "n", "false", "f"), 0.0
)
_IF_UNLABELLED = "If it means 'no label', empty those cells and use --skip-incomplete"
#: What survey programs write for no answer: -9, -88, 99, 998, -1000.
_NO_ANSWER = re.compile(r"-?(9|([5-9])\2+|9+[678])|-10+")
#: A code is at least so many times the largest rating.
_FAR = 7
#: Where rating scales end. Larger values may be counts or times, which have long tails.
_LOWEST_TOP, HIGHEST_TOP = 5, 10
_MISSING = frozenset(("", "-", "?", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"))


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).replace("−", "-").strip().casefold()


def is_missing(cell: str) -> bool:
    """Say whether a target cell is empty or holds a usual mark for no value."""
    return _plain(cell) in _MISSING


def as_number(cell: str, thousands: str = "") -> float:
    """Read a number or a percentage, or yes/no as 1/0; anything else is NaN.

    A lone comma or point is the decimal mark, unless it is given as that for ``thousands``.
    """
    plain = _plain(cell)
    digits = plain.removesuffix("%").rstrip()
    grouped = _GROUPED.fullmatch(digits)
    if grouped and (grouped[1] == thousands or not _NUMBER.fullmatch(digits)):
        digits = digits.replace(grouped[1], "")
    if not _NUMBER.fullmatch(digits):
        return _TRUTH.get(plain, math.nan)
    return float(digits.replace(",", ".")) / (100 if plain.endswith("%") else 1)


def is_numeric(cells: Sequence[str]) -> bool:
    """Say whether half or more of the values in a column read as numbers."""
    numeric = [not math.isnan(as_number(cell)) for cell in cells if not is_missing(cell)]
    return bool(numeric) and 2 * sum(numeric) >= len(numeric)


def read_targets(cells: Sequence[str]) -> tuple[np.ndarray, np.ndarray, list[Doubt]]:
    """Return a column as floats or word labels, a mask of the cells with a value, and doubts."""
    words = set(map(_plain, cells)) - (_MISSING - {"none"})
    # "no" or "none" may be one of two word labels, beside "paraphrase".
    is_two_words = len(words) == 2 and all(math.isnan(as_number(w)) or w in _TRUTH for w in words)
    if is_two_words and words - _TRUTH.keys() - _MISSING:
        known = [_plain(cell) in words for cell in cells]
    elif is_numeric(cells):
        values, doubts = _read_numbers([_plain(cell) for cell in cells])
        return values, np.isfinite(values) & ~are_codes(values), [*doubts, *_unlabelled(values)]
    else:
        known = [not is_missing(cell) for cell in cells]
    # "Same" and "same" are one label, spelled as it first appears.
    spelling = {_plain(cell): cell.strip() for cell in reversed(cells)}
    labels = [spelling[_plain(cell)] if ok else None for cell, ok in zip(cells, known, strict=True)]
    unlabelled = [i for i, cell in enumerate(cells) if _plain(cell) == "-1" and len(words) > 2]
    doubts = [(unlabelled, f"-1 is read as a label. {_IF_UNLABELLED}")] if unlabelled else []
    return np.array(labels, dtype=object), np.array(known), doubts


def _read_numbers(cells: list[str]) -> tuple[np.ndarray, list[Doubt]]:
    values, doubts = np.array([as_number(cell) for cell in cells]), []
    for mark in ",.":
        is_thousands, doubtful = _marks_thousands(mark, cells, values)
        if is_thousands:
            values = np.array([as_number(cell, mark) for cell in cells])
        elif doubtful:
            first = doubtful[0]
            advice = "If thousands are meant, save the numbers without that mark"
            doubts.append((doubtful, f"{cells[first]!r} is read as {values[first]:g}. {advice}"))
    is_percent = np.array([cell.endswith("%") for cell in cells])
    if (values[~is_percent] > 1).any():  # Beside 40, 95% is 95.
        values[is_percent] = (values[is_percent] * 100).round(10)
    return values, doubts


def _marks_thousands(mark: str, cells: list[str], values: np.ndarray) -> tuple[bool, list[int]]:
    """Tell by the other cells whether "1,900" is 1900, and list such cells if none can tell."""
    marked = {i: cell for i, cell in enumerate(cells) if mark in cell and np.isfinite(values[i])}
    grouped = {
        i for i, c in marked.items() if (found := _GROUPED.fullmatch(c)) and found[1] == mark
    }
    either = sorted(i for i in grouped if _NUMBER.fullmatch(cells[i]))
    if not either or len(grouped) < len(marked):
        return False, []
    if len(either) < len(grouped):
        return True, []
    largest_other = np.abs(np.nan_to_num(np.delete(values, either))).max(initial=0)
    is_dwarfed = largest_other > 10 * np.abs(values[either]).max()
    # Three decimals after a point are everyday, so that reading stands.
    return (is_dwarfed, either) if mark == "," else (False, either * int(is_dwarfed))


def are_codes(values: np.ndarray) -> np.ndarray:
    """Mark the codes for no answer, such as -99 or 999, that lie far outside the other values."""
    distinct = np.unique(values[np.isfinite(values)])
    like_codes = [value for value in distinct if _NO_ANSWER.fullmatch(f"{value:.15g}")]
    strays = _strays(values[np.isfinite(values) & ~np.isin(values, like_codes)])
    scale = np.setdiff1d(distinct, [*like_codes, *strays])
    if len(scale) < 2:
        return np.zeros(len(values), dtype=bool)
    far = _FAR * np.abs(scale).max()
    codes = [c for c in like_codes if abs(c) >= far or c < 0 <= scale.min()]
    return np.isin(values, [*codes, *strays])


def _strays(values: np.ndarray) -> list[float]:
    """List a lone value, or a few rare ones, with nothing between them and a rating scale."""
    is_beyond = np.abs(values) > HIGHEST_TOP
    beyond, top = np.unique(values[is_beyond]), np.abs(values[~is_beyond]).max(initial=_LOWEST_TOP)
    # A few low ratings and one of 80 may well be on a scale to 100.
    is_lone = len(beyond) == 1 and not 0 < beyond[0] <= 100
    are_few = (4 if is_lone else 20) * is_beyond.sum() <= len(values) and len(beyond) <= 3
    return list(beyond) if are_few and (np.abs(beyond) >= _FAR * top).all() else []


def _unlabelled(values: np.ndarray) -> Iterator[Doubt]:
    """Notice -1 as the only value below 0, unless it is one of two classes."""
    others = np.unique(values[np.isfinite(values) & (values != -1)])
    if (values == -1).any() and len(others) != 1 and (others >= 0).all():
        yield np.flatnonzero(values == -1).tolist(), f"-1 is read as a number. {_IF_UNLABELLED}"


def narrow(y: np.ndarray) -> np.ndarray:
    """Give complete targets their natural type: strings for words, integers for two classes."""
    if y.dtype == object:
        return y.astype(str)
    values = np.unique(y)
    return y.astype(int) if len(values) <= 2 and (values == values.round()).all() else y
