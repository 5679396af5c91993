"""Groups in which the texts are alike two by two, so that no chain joins opposites."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from itertools import product

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from symss_opt._progress import progress

#: A larger group is stood for by this many of its texts, which keeps the work linear.
REPRESENTATIVES = 8

#: Two rows, the lower first.
RowPair = tuple[int, int]


class Partition:
    """Rows in groups. ``apart`` gives, for a text, those that may never share its group."""

    def __init__(self, texts: Sequence[str], apart: Mapping[str, Set[str]]) -> None:
        self._sets = DisjointSet(range(len(texts)))
        self._first = list(range(len(texts)))
        self._held = {row: {text} for row, text in enumerate(texts) if text in apart}
        self._barred = {row: set(apart[texts[row]]) for row in self._held}

    def first(self, row: int) -> int:
        """Give the first row of a row's group."""
        return self._first[self._sets[row]]

    def firsts(self) -> np.ndarray:
        """Give each row the first of its group."""
        return np.array([self.first(row) for row in range(len(self._first))], int)

    def members(self, row: int) -> set[int]:
        """Give the rows of a row's group."""
        return self._sets.subset(row)

    def may_join(self, a: int, b: int) -> bool:
        """Say whether two rows are in two groups that nothing keeps apart."""
        a, b = self.first(a), self.first(b)
        return a != b and self._barred.get(a, set()).isdisjoint(self._held.get(b, ()))

    def join(self, a: int, b: int) -> None:
        """Merge the groups of two rows."""
        first, other = sorted((self.first(a), self.first(b)))
        self._sets.merge(a, b)
        self._first[self._sets[a]] = first
        for texts in (self._held, self._barred):
            if other in texts:
                texts.setdefault(first, set()).update(texts.pop(other))


def across(first: Iterable[int], second: Iterable[int]) -> list[RowPair]:
    """Pair each of some rows with each of some others."""
    return [(a, b) if a < b else (b, a) for a, b in product(first, second)]


def link(
    groups: Partition,
    duplicates: Sequence[RowPair],
    score: Callable[[list[RowPair]], np.ndarray],
    threshold: float,
    *,
    all_with_first: bool = False,
) -> Partition:
    """Join rows that are each still alone. ``duplicates`` come from the most alike down.

    Two groups merge only if each representative of one reaches the threshold with each of the
    other. A group's representatives are its first text, and those that have been least like any
    other. With ``all_with_first``, every text must also reach it with the first, which is kept.
    """
    lowest: dict[int, float] = {}
    representatives: dict[int, list[int]] = {}
    refused: set[tuple[int, ...]] = set()
    with progress("Grouping", len(duplicates), "pairs") as bar:
        for pair in duplicates:
            bar.update()
            if not groups.may_join(*pair):
                continue
            first, second = sorted(
                representatives.get(row, [row]) for row in map(groups.first, pair)
            )
            if (key := (*first, -1, *second)) in refused:
                continue
            pairs = across(first, second)
            if all_with_first:
                pairs += across(first[:1], groups.members(second[0]).difference(second))
            scores = score(pairs)
            if scores.min() < threshold:
                refused.add(key)
                continue
            for rows, value in zip(pairs, scores.tolist(), strict=True):
                for row in rows:
                    lowest[row] = min(lowest.get(row, 1), value)
            groups.join(*pair)
            others = sorted([*first[1:], *second], key=lowest.__getitem__)
            representatives[first[0]] = [first[0], *others[: REPRESENTATIVES - 1]]
    return groups
