"""Find which sentences of one text answer to which of the other, in any order and any split."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from symss_opt.features.aligned.blocks import in_blocks
from symss_opt.features.aligned.nodes import Node, Side

#: The numbers of some sentences of each text, which make one claim; one list may be empty.
Group = tuple[list[int], list[int]]
#: For each sentence of the first text, its share of common mass with some of the second.
Likeness = list[dict[int, float]]

#: Beyond this many sentences in each text, they are paired block by block.
_MOST_SENTENCES = 500
#: Two sentences with this share of common mass are paired first, whatever their blocks.
_LEAST_COPY = 0.9
#: A word is looked for in so many sentences around its own place, which keeps the work linear.
_WINDOW = 24
#: Among equally good partners, a sentence prefers the one in its own place.
_ORDER_BONUS = 0.02
#: Two sentences with less than this share of their mass in common are no pair of first choice.
_LEAST_PAIR = 0.25
#: A sentence joins a claim if that explains this share of its mass, and so many of its words.
_LEAST_JOIN, _FEWEST_WORDS = 0.4, 2


class _Pool:
    """The nodes of a sentence that no other has explained yet, by what they can be found under."""

    def __init__(self, sentence: Side) -> None:
        self.nodes, self.mass = sentence.nodes, sentence.mass
        self._handles = list(map(_handles, self.nodes))
        self.holders: dict[Hashable, list[int]] = {}
        for i, handles in enumerate(self._handles):
            for handle in handles:
                self.holders.setdefault(handle, []).append(i)

    def explained_by(self, other: "_Pool") -> list[int]:
        """List the nodes that go when each of the other's has taken one like itself."""
        supply = {h: len(other.holders[h]) for h in self.holders.keys() & other.holders.keys()}
        taken = []
        for i in sorted({i for handle, n in supply.items() for i in self.holders[handle][:n]}):
            handles = [handle for handle in self._handles[i] if handle in supply]
            if any(supply[handle] > 0 for handle in handles):
                supply |= {handle: supply[handle] - 1 for handle in handles}
                taken.append(i)
        return taken

    def remove(self, taken: list[int]) -> None:
        for i in taken:
            for handle in self._handles[i]:
                self.holders[handle].remove(i)
                if not self.holders[handle]:
                    del self.holders[handle]

    def mass_of(self, numbers: Iterable[int]) -> float:
        return sum([self.nodes[i].mass for i in numbers])


class _Twins(NamedTuple):
    """The nodes of one sentence that another also has."""

    mass: float
    #: Whether they are all of the sentence, apart from its pronouns.
    are_all: bool


def group_sentences(a: list[Side], b: list[Side]) -> list[Group]:
    """Pair the sentences one to one, join those that were split or merged, and pair the rest."""
    pools = [_Pool(sentence) for sentence in (*a, *b)]
    texts = range(len(a)), range(len(a), len(pools))
    found = _found(pools, *texts)
    likeness: Likeness = [{} for _ in a]
    for (s, t), twins in found.items():
        row, column = likeness[min(s, t)], max(s, t)
        row[column] = row.get(column, 0.0) + twins.mass / (pools[s].mass + pools[t].mass)
    places = np.concatenate([np.linspace(0, 1, len(text)) for text in texts])
    groups = {number: [number] for number in range(len(pools))}

    def join(s: int, t: int) -> None:
        _merge(groups, s, t)
        first, second = pools[s].explained_by(pools[t]), pools[t].explained_by(pools[s])
        pools[s].remove(first)
        pools[t].remove(second)

    for s, t in _one_to_one(*texts, likeness, places):
        if likeness[s].get(t, 0) >= _LEAST_PAIR:
            join(s, t)
    spare = _found(pools, *texts)
    for s, t in sorted(spare, key=lambda pair: -spare[pair].mass / pools[pair[0]].mass):
        taken = pools[s].explained_by(pools[t])
        explained = pools[s].mass_of(taken) / pools[s].mass
        if explained >= _LEAST_JOIN and len(taken) >= min(_FEWEST_WORDS, len(pools[s].nodes)):
            join(s, t)
    # "Plants need water" is all within "plants need light and water", though its verb is taken.
    for (s, t), twins in found.items():
        if len(groups[s]) == 1 and twins.are_all:
            _merge(groups, s, t)
    rows, columns = ([s for s in text if len(groups[s]) == 1] for text in texts)
    for s, t in _one_to_one(rows, columns, likeness, places):
        _merge(groups, s, t)
    distinct = sorted(map(sorted, {id(group): group for group in groups.values()}.values()))
    return [
        ([s for s in group if s < len(a)], [s - len(a) for s in group if s >= len(a)])
        for group in distinct
    ]


def _one_to_one(
    first: Sequence[int], second: Sequence[int], likeness: Likeness, places: np.ndarray
) -> Iterator[tuple[int, int]]:
    """Pair sentences so that they are most alike, and else closest in their places."""
    if min(len(first), len(second)) > _MOST_SENTENCES:
        copies = _copies(first, second, likeness, places)
        yield from copies.items()
        first = [s for s in first if s not in copies]
        second = sorted(set(second).difference(copies.values()))
    for rows, columns in in_blocks(first, second, _MOST_SENTENCES):
        gain = -_ORDER_BONUS * abs(np.subtract.outer(places[rows], places[columns]))
        column_of = {t: column for column, t in enumerate(columns)}
        for row, s in enumerate(rows):
            for t in likeness[s].keys() & column_of.keys():
                gain[row, column_of[t]] += likeness[s][t] * likeness[s][t]
        for row, column in zip(*linear_sum_assignment(gain, maximize=True), strict=True):
            yield rows[row], columns[column]


def _copies(
    first: Sequence[int], second: Sequence[int], likeness: Likeness, places: np.ndarray
) -> dict[int, int]:
    """Give sentences their near copies, however far these have moved."""
    copies, free = {}, set(second)
    for s in first:
        near = [t for t, share in likeness[s].items() if share >= _LEAST_COPY and t in free]
        if near:
            copies[s] = min(near, key=lambda t: (-likeness[s][t], abs(places[s] - places[t])))
            free.remove(copies[s])
    return copies


def _handles(node: Node) -> tuple[Hashable, ...]:
    """Return what a node has in common with the same word, and with a synonym."""
    return (("word", node.key), *(node.lexeme.main_senses if node.kind == "common" else ()))


def _found(pools: list[_Pool], first: range, second: range) -> dict[tuple[int, int], _Twins]:
    """For two sentences of different texts, find the nodes of one that the other also has."""
    pairs = set()
    for text, others in ((first, second), (second, first)):
        holders = defaultdict(list)
        for t in others:
            for handle in pools[t].holders:
                holders[handle].append(t)
        for s in text:
            place = others.start + (s - text.start) * len(others) / len(text)
            for handle in pools[s].holders:
                start = max(bisect_left(holders[handle], place) - _WINDOW // 2, 0)
                for t in holders[handle][start : start + _WINDOW]:
                    pairs |= {(s, t), (t, s)}
    sizes = [sum([node.kind != "pronoun" for node in pool.nodes]) for pool in pools]

    @cache
    def twins(s: int, handles: frozenset[Hashable]) -> _Twins:
        pool = pools[s]
        numbers = sorted({i for handle in handles for i in pool.holders[handle]})
        size = sum([pool.nodes[i].kind != "pronoun" for i in numbers])
        return _Twins(pool.mass_of(numbers), size == sizes[s] >= _FEWEST_WORDS)

    return {
        (s, t): twins(s, frozenset(pools[s].holders.keys() & pools[t].holders.keys()))
        for s, t in sorted(pairs)
    }


def _merge(groups: dict[int, list[int]], s: int, t: int) -> None:
    smaller, larger = sorted((groups[s], groups[t]), key=len)
    if smaller is not larger:
        larger += smaller
        groups |= dict.fromkeys(smaller, larger)
