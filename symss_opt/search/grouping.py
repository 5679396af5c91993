"""Groups in which the texts are alike two by two, so that no chain joins opposites."""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from symss_opt._progress import progress

#: A larger group is stood for by this many of its texts, which keeps the work linear.
WITNESSES = 8

Pair = tuple[int, int]


def link(
    n_texts: int,
    duplicates: Sequence[Pair],
    score: Callable[[list[Pair]], np.ndarray],
    threshold: float,
) -> np.ndarray:
    """Give each text the first text of its group. ``duplicates`` come from the most alike down.

    Two groups merge only if each witness of one reaches the threshold with each of the other. A
    group's witnesses are its first text, and those that have been least like any other.
    """
    sets, lowest = DisjointSet(range(n_texts)), np.ones(n_texts)
    witnesses: dict[int, list[int]] = {}
    refused: set[tuple[int, ...]] = set()
    with progress("Grouping", len(duplicates), "pairs") as bar:
        for pair in duplicates:
            bar.update()
            roots = [sets[text] for text in pair]
            first, second = sorted(witnesses.get(root, [root]) for root in roots)
            if roots[0] == roots[1] or (key := (*first, -1, *second)) in refused:
                continue
            pairs = list(product(first, second))
            scores = score(pairs)
            if scores.min() < threshold:
                refused.add(key)
                continue
            np.minimum.at(lowest, np.array(pairs), scores[:, None])
            sets.merge(*pair)
            others = sorted([*first[1:], *second], key=lowest.__getitem__)
            witnesses[sets[pair[0]]] = [first[0], *others[: WITNESSES - 1]]
    return np.array([witnesses.get(sets[text], [text])[0] for text in range(n_texts)], dtype=int)
