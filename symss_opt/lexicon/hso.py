"""Hirst and St-Onge's measure: the best short walk with an allowed shape.

Every allowed walk goes up, across and down, or else down and across. Going down fans out to
thousands of synsets, so those links are followed backwards from the far end, and the two halves
are joined where they meet. A half is described by its numbers of links of each class.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from symss_opt.lexicon.arrays import Lists
from symss_opt.lexicon.database import wordnet
from symss_opt.lexicon.join import Reach, meetings
from symss_opt.lexicon.spelling import contains, normalise
from symss_opt.lexicon.words import CACHE_SIZE, Query, Senses, look_up

_MAX_LINKS = 5
_CEILING = 8
_STRONG = 16
#: What one link up or down would score. WordNet::Similarity does not count it as a walk.
_ONE_LINK = _CEILING - 1

_HALVES = [(i, j) for i in range(_MAX_LINKS + 1) for j in range(_MAX_LINKS + 1 - i)]


def _score(up: int, across: int, down: int, then_across: int) -> int:
    """Score the walk that has these numbers of links, in this order."""
    length = up + across + down + then_across
    if length > _MAX_LINKS or (then_across and (up or across)):
        return 0
    if length <= 1:
        return _ONE_LINK if up or down else _STRONG
    if then_across:
        penalty = int(down > 0 and then_across > 1)
    elif up and across and down:
        penalty = 2 if down == 1 else 1
    elif up:
        penalty = int(across > 0 or down > 0)
    else:
        penalty = int(across > 0 and down > 1)
    return _CEILING - length - penalty


_SCORES = np.array(
    [[_score(*start, down, across) for across, down in _HALVES] for start in _HALVES], np.int8
)


def _half_walks(synsets: tuple[int, ...], first: Lists, second: Lists) -> Reach:
    """Follow some links of one class and then some of another, in every way."""
    reached = {(0, 0): frozenset(synsets)}
    for i, j in _HALVES[1:]:
        reached[i, j] = second.union(reached[i, j - 1]) if j else first.union(reached[i - 1, 0])
    ends = np.array([end for ends in reached.values() for end in ends], np.int32)
    return ends, np.arange(len(_HALVES), dtype=np.int8).repeat([*map(len, reached.values())])


@lru_cache(CACHE_SIZE // 2)
def _halves(synsets: tuple[int, ...]) -> tuple[Reach, Reach]:
    """Return the halves of walks that start at these synsets, and of those that end there."""
    net = wordnet()
    return _half_walks(synsets, net.up, net.across), _half_walks(
        synsets, net.across_to, net.down_to
    )


def _best_walks(rows: list[Senses], columns: list[Senses], scores: np.ndarray) -> np.ndarray:
    """Return the best score of each pair, over both directions."""

    def one_way(starts: list[Senses], ends: list[Senses]) -> np.ndarray:
        block = np.zeros(len(starts) * len(ends), scores.dtype)
        halves = [_halves(w.synsets)[0] for w in starts], [_halves(w.synsets)[1] for w in ends]
        for cells, _, start, end in meetings(*halves):
            np.maximum.at(block, cells, scores[start, end])
        return block.reshape(len(starts), len(ends))

    return np.maximum(one_way(rows, columns), one_way(columns, rows).T)


def hso_block(rows: Sequence[Query], columns: Sequence[Query]) -> np.ndarray:
    """Score every row with every column in [0, 1]; any single link scores 7 of 8."""
    words = [look_up(*key) for key in rows], [look_up(*key) for key in columns]
    scores = _best_walks(*words, np.minimum(_SCORES, _ONE_LINK))
    # Squared, because walks of five links join many words that have little in common.
    return (scores / _CEILING) ** 2


def raw_hso(a: Query, b: Query) -> float:
    """Return WordNet::Similarity's score, in the direction that gives the larger one."""
    shorter, longer = sorted((normalise(text).partition("#")[0] for text, *_ in (a, b)), key=len)
    nested = contains(longer, shorter) or contains(shorter, longer)
    scores = np.where(_SCORES == _ONE_LINK, _STRONG if nested else 0, _SCORES)
    return float(_best_walks([look_up(*a, True)], [look_up(*b, True)], scores)[0, 0])
