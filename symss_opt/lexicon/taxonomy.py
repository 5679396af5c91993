"""The normalised path, res, lin and jcn, for nouns with nouns and verbs with verbs.

Each is a maximum over pairs of senses and their common ancestors. For a given ancestor the best
sense of one word does not depend on the other word, so each word is reduced once to its ancestors
and its least gap below each, and the two lists are joined.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from symss_opt.lexicon.database import wordnet
from symss_opt.lexicon.join import Reach, meetings
from symss_opt.lexicon.spelling import PARTS_OF_SPEECH
from symss_opt.lexicon.words import CACHE_SIZE, Query, look_up

_TAXONOMIES = [PARTS_OF_SPEECH.index("n"), PARTS_OF_SPEECH.index("v")]


@lru_cache(CACHE_SIZE)
def _ancestors(key: Query, in_links: bool) -> Reach:
    """Return a word's ancestors, with the gap to each in links or in information content."""
    net = wordnet()
    content = net.content.data
    gaps: dict[int, float] = {}
    for synset in look_up(*key).synsets:
        for position in net.ancestors.span(synset):
            ancestor = net.ancestors.values[position]
            gap = net.distances[position] if in_links else content[synset] - content[ancestor]
            if gap < gaps.get(ancestor, math.inf):
                gaps[ancestor] = gap
    return np.fromiter(gaps, np.int32, len(gaps)), np.fromiter(gaps.values(), float, len(gaps))


@lru_cache(CACHE_SIZE)
def _taxonomies(key: Query) -> int:
    """Return one bit for each taxonomy in which the word has a sense."""
    pos = wordnet().pos
    return sum(1 << p for p in {pos[s] for s in look_up(*key).synsets} if p in _TAXONOMIES)


@cache
def _highest_content() -> float:
    return float(wordnet().content.max())


def share_a_taxonomy(rows: Sequence[Query], columns: Sequence[Query]) -> np.ndarray:
    """Mark the pairs in which both words can be nouns, or both verbs."""
    bits = [np.array([_taxonomies(key) for key in keys], np.int8) for keys in (rows, columns)]
    return np.bitwise_and.outer(*bits) > 0


def taxonomy_block(rows: Sequence[Query], columns: Sequence[Query], measure: str) -> np.ndarray:
    """Score every row with every column; words with no common ancestor get 0."""
    content = wordnet().content
    reaches = ([_ancestors(key, measure == "path") for key in keys] for keys in (rows, columns))
    block = np.zeros(len(rows) * len(columns))
    for cells, ancestors, row_gaps, column_gaps in meetings(*reaches):
        gaps = row_gaps + column_gaps
        if measure == "res":
            scores = content[ancestors] / _highest_content()
        elif measure == "lin":
            shared = 2 * content[ancestors]
            scores = shared / np.maximum(shared + gaps, np.finfo(float).tiny)
        else:
            scores = 1 / (1 + gaps)
        np.maximum.at(block, cells, scores)
    return block.reshape(len(rows), len(columns))
