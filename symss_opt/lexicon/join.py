"""All the synsets at which two lists of words meet, found in a few array operations."""

from collections.abc import Iterator, Sequence

import numpy as np

#: The synsets that a word reaches, and one number for each that says how.
Reach = tuple[np.ndarray, np.ndarray]

_MEETINGS_AT_ONCE = 2**17


def _stack(reaches: Sequence[Reach]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    synsets, tags = zip(*reaches, strict=True)
    owners = np.arange(len(reaches)).repeat([len(part) for part in synsets])
    return owners, np.concatenate(synsets), np.concatenate(tags)


def meetings(
    rows: Sequence[Reach], columns: Sequence[Reach]
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]]:
    """Yield every meeting, in chunks: its flat cell, its synset, and the two words' numbers."""
    row, synsets, row_tags = _stack(rows)
    column, column_synsets, column_tags = _stack(columns)
    order = column_synsets.argsort()
    column, column_synsets, column_tags = column[order], column_synsets[order], column_tags[order]
    first = column_synsets.searchsorted(synsets, "left")
    counts = column_synsets.searchsorted(synsets, "right") - first
    ends = counts.cumsum()
    start = done = 0
    while start < len(synsets):
        stop = max(start + 1, int(ends.searchsorted(done + _MEETINGS_AT_ONCE, "right")))
        left = np.arange(start, stop).repeat(counts[start:stop])
        right = np.arange(done, ends[stop - 1]) + (first + counts - ends)[left]
        cells = row[left] * len(columns) + column[right]
        yield cells, synsets[left], row_tags[left], column_tags[right]
        start, done = stop, ends[stop - 1]
