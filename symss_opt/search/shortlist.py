"""The pairs of a collection that are worth comparing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from rapidfuzz import fuzz, process, utils
from rapidfuzz.distance import Levenshtein

from symss_opt.scoring import WeightProfile
from symss_opt.search.grouping import REPRESENTATIVES, RowPair, across

#: A text's neighbours are looked for among this many times the usual number.
REACH = 4
# The next two are on a scale from the encoder's cosine for unrelated texts (0) to 1.
#: From here up, two texts look like duplicates to the encoder.
_LOOK_ALIKE = 0.75
#: How far below a threshold a duplicate may lie, where the profile sets no bound.
_SLACK = 0.25
#: Typos mislead the encoder, so a text's nearest few also count if they are spelt much alike,
#: or differ in so many words at most.
_NEAREST_FEW, _LEAST_SPELLING, _MOST_WORDS = 3, 88, 2
_ROWS_AT_ONCE = 10_000


class Shortlist(NamedTuple):
    """Pairs of rows, the lower first."""

    pairs: np.ndarray
    #: The rows that have more near neighbours than were taken.
    truncated: np.ndarray

    def to_bytes(self) -> bytes:
        """Write it for the cache."""
        parts = [len(self.truncated)], self.truncated, self.pairs.ravel()
        return np.concatenate(parts, dtype="<i4").tobytes()

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Shortlist":
        """Read what `to_bytes` wrote."""
        numbers = np.frombuffer(stored, "<i4")
        truncated, pairs = np.split(numbers[1:], numbers[:1])
        return cls(pairs.reshape(-1, 2), truncated)


def look_alike_cosine(unrelated: float) -> float:
    """Give the cosine of look-alikes, for an encoder that gives unrelated texts ``unrelated``."""
    return unrelated + (1 - unrelated) * _LOOK_ALIKE


def least_cosine(profile: WeightProfile, encoder: str, threshold: float, unrelated: float) -> float:
    """Give the cosine below which two texts neither reach a threshold nor look alike.

    If the profile has that encoder's terms, they alone rule such a pair out.
    """
    factors = profile.penalties if (profile.features or {}).get("encoder") == encoder else {}
    cosines = np.linspace(-1, 1, 2001)
    cost = factors.get("encoder_distance", 0.0) * (1 - cosines)
    cost += factors.get("encoder_angle", 0.0) * np.arccos(cosines) / (np.pi / 2)
    ruled_out = cosines[1 - cost / (1 - profile.floor) < threshold].max(initial=-1.0)
    usual = unrelated + (1 - unrelated) * (threshold - _SLACK)
    return min(max(usual, ruled_out), look_alike_cosine(unrelated))


def spelt_alike(first: Sequence[str], second: Sequence[str]) -> np.ndarray:
    """Say for each pair of texts whether they have nearly the same letters."""
    return process.cpdist(first, second, scorer=fuzz.ratio, score_cutoff=_LEAST_SPELLING) > 0


def worded_alike(first: Sequence[str], second: Sequence[str]) -> np.ndarray:
    """Say for each pair whether a word or two differ, which moves a short text's vector far."""
    a, b = ([utils.default_process(text).split() for text in texts] for texts in (first, second))
    edits = process.cpdist(a, b, scorer=Levenshtein.distance, score_cutoff=_MOST_WORDS)
    return edits <= np.minimum([len(words) // 2 for words in a], _MOST_WORDS)


def shortlist(
    texts: Sequence[str], rows: np.ndarray, cosines: np.ndarray, least: float, usual: int
) -> Shortlist:
    """Pair each text with its neighbours from ``least`` up; if all are so near, with ``usual``."""
    is_near = cosines >= least
    is_truncated = is_near.all(axis=1) & (rows.shape[1] < len(texts))
    is_near[is_truncated, usual + 1 :] = False
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        part = slice(start, start + _ROWS_AT_ONCE)
        far = np.nonzero(~is_near[part, : _NEAREST_FEW + 1])
        sides = [[texts[i] for i in side.tolist()] for side in (start + far[0], rows[part][far])]
        is_near[part][far] = spelt_alike(*sides) | worded_alike(*sides)
    is_near &= rows != np.arange(len(rows))[:, None]
    pairs = np.sort(np.column_stack([np.nonzero(is_near)[0], rows[is_near]]), axis=1)
    return Shortlist(pairs[~repeats(pairs)], np.flatnonzero(is_truncated))


def repeats(pairs: np.ndarray) -> np.ndarray:
    """Mark each pair of rows that has come before."""
    return pd.Index(pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1]).duplicated()


def sorted_neighbours(rows: Sequence[int], texts: Sequence[str]) -> Iterator[RowPair]:
    """Pair rows that have one key: all of a few, and of many those that sort close together."""
    ordered = sorted(rows, key=lambda row: utils.default_process(texts[row]).split())
    for at, row in enumerate(ordered, 1):
        yield from across([row], ordered[at : at + REPRESENTATIVES - 1])
