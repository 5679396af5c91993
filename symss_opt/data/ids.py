"""The ids of items and raters, as numbers that are the same in every fit and on every machine."""

import reprlib
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from hashlib import blake2b
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from symss_opt.data.text import Pair, pair_key

#: What R, pandas and spreadsheets write for a missing value.
_BLANKS = ("N/A", "#N/A", "NaN", "nan", "<NA>")


class Ids(NamedTuple):
    """For each row a code from 0, and for each code a 64-bit key, in rising order."""

    codes: np.ndarray
    keys: np.ndarray
    #: What tells the rows apart: a user's "ids", or their "texts" or "features".
    told_by: str = "ids"

    @classmethod
    def of(cls, keys: np.ndarray, told_by: str = "ids") -> "Ids":
        """Collect the key of each row."""
        distinct, codes = np.unique(keys, return_inverse=True)
        return cls(codes, distinct, told_by)

    def take(self, rows: np.ndarray) -> "Ids":
        """Select rows by index or by mask."""
        return Ids.of(self.keys[self.codes[rows]], self.told_by)


def read_ids(given: Any, kind: str, n_rows: int, *, is_whole: bool = True) -> Ids:
    """Check the argument ``items`` or ``raters``, or a part of it. 7, 7.0 and "7" are one id."""
    if isinstance(given, Ids):
        return given
    if isinstance(given, str | bytes | Mapping | Set) or not isinstance(given, Iterable):
        raise TypeError(
            f"{kind}s must be a list or an array with an id for each row, not "
            f"{reprlib.repr(given)}."
        )
    values = _listed(given)
    if len(values) != n_rows:
        raise ValueError(
            f"There are {n_rows} rows but {len(values)} ids in {kind}s; give one id for each row."
        )
    try:
        codes, distinct = pd.Series(values, dtype=object).factorize(use_na_sentinel=False)
    except TypeError as error:
        raise TypeError(f"{kind}s must hold one hashable id for each row ({error}).") from error
    names = [_spelling(value) for value in distinct]
    # Among names, NA is North America or somebody's initials. Among numbers it is R's blank.
    if all(name.isdecimal() for name in names if name != "NA") and len(names) > 1:
        names = ["" if name == "NA" else name for name in names]
    if (missing := np.array([not name for name in names], dtype=bool)[codes]).any():
        raise ValueError(
            f"The {kind} id is missing in {missing.sum():,} of the rows, first at "
            f"{_place(given, missing.argmax())}; fill those ids in or drop the rows."
        )
    ids = Ids.of(_keys(names, kind)[codes])
    if is_whole and len(ids.keys) == 1:
        raise ValueError(
            f"All rows have the same {kind}, {names[0]!r}, and a single {kind} says nothing about "
            f"how {kind}s vary. Give two or more, or leave the {kind} ids out."
        )
    return ids


def _listed(given: Any) -> list[Any]:
    """Return ids as a list. Each row of a table of several columns is one id."""
    if hasattr(given, "shape") and len(given.shape) == 2:
        rows = np.asarray(given, dtype=object).tolist()
        return [row[0] if len(row) == 1 else tuple(row) for row in rows]
    return given.tolist() if hasattr(given, "tolist") else list(given)


def text_ids(pairs: Sequence[Pair]) -> Ids:
    """Identify pairs by their text, whatever its order, case, spaces and punctuation."""
    codes, distinct = pd.Series(pairs, dtype=object).factorize()
    # Texts that are all symbols have no letters to be told apart by.
    names = [key if all(key := pair_key(*pair)) else sorted(pair) for pair in distinct]
    return Ids.of(_keys(map("\0".join, names), "text")[codes], "texts")


def check_one_pair_each(items: Ids, given: Any, content: Ids) -> None:
    """Refuse an item whose rows differ in their texts, or in whatever ``content`` tells apart."""
    _, first = np.unique(items.codes, return_index=True)
    if (differs := content.codes != content.codes[first[items.codes]]).any():
        row, what = differs.argmax(), content.told_by.replace("features", "rows of features")
        raise ValueError(
            f"The item {_listed(given)[row]!r} has two different {what}, at "
            f"{_place(given, first[items.codes[row]])} and {_place(given, row)}. Give each pair of "
            "sentences a separate id."
        )


def _place(given: Any, row: Any) -> str:
    """Name a row by its position, or by its line where the ids come from a file."""
    is_named = isinstance(given, pd.Series) and given.index.name
    return f"{given.index.name} {given.index[row]}" if is_named else f"index {row}"


def _spelling(value: Hashable) -> str:
    """Write an id as text, which is empty for a missing one."""
    if isinstance(value, tuple):
        parts = [_spelling(part) for part in value]
        return repr(parts) if all(parts) else ""
    if pd.isna(value):
        return ""
    is_whole = isinstance(value, Real) and float(value).is_integer()
    text = str(int(value) if is_whole else value).strip()  # type: ignore[call-overload]
    return "" if text in _BLANKS else text


def _keys(names: Iterable[str], kind: str) -> np.ndarray:
    # The kind keeps item 1 apart from rater 1.
    encoded = (f"{kind}:{name}".encode(errors="surrogatepass") for name in names)
    return np.frombuffer(b"".join(blake2b(e, digest_size=8).digest() for e in encoded), "<u8")
