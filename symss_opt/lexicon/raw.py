"""The unnormalised measures, with every quirk of WordNet::Similarity 2.05."""

import math
from functools import lru_cache
from itertools import product

from symss_opt.lexicon.database import wordnet
from symss_opt.lexicon.hso import raw_hso
from symss_opt.lexicon.vectors import cosines
from symss_opt.lexicon.words import CACHE_SIZE, Query, look_up

#: The virtual root above each taxonomy.
_ROOT = -1


@lru_cache(CACHE_SIZE)
def _chains(chain: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Continue a chain of hypernyms to the root in every way; a cycle leads there too."""
    parents = wordnet().hypernyms[chain[-1]] or [_ROOT]
    return [
        whole
        for parent in parents
        for whole in ([(*chain, _ROOT)] if parent in (*chain, _ROOT) else _chains((*chain, parent)))
    ]


def _synset_score(a: int, b: int, measure: str) -> float:
    net = wordnet()
    links, shared = math.inf, 0.0
    for chain_a, chain_b in product(_chains((a,)), _chains((b,))):
        meeting = next(node for node in chain_b if node in chain_a)
        links = min(links, chain_a.index(meeting) + chain_b.index(meeting))
        shared = max(shared, 0.0 if meeting == _ROOT else net.raw_content[meeting])
    if measure == "path":
        return 1 / (links + 1)
    if measure == "res":
        return shared
    if not (net.raw_content[a] and net.raw_content[b]):
        return 0.0
    both = net.raw_content[a] + net.raw_content[b]
    if measure == "lin":
        return 2 * shared / both
    total = net.raw_totals[net.pos[a]]
    return 1 / (both - 2 * shared or -math.log((total - 0.01) / total))


def raw_similarity(a: Query, b: Query, measure: str) -> float:
    """Return the best score over pairs of senses, or NaN where the measure defines none."""
    net = wordnet()
    pairs = list(product(look_up(*a, True).synsets, look_up(*b, True).synsets))
    if not pairs:
        return math.nan
    if measure == "hso":
        return raw_hso(a, b)
    if measure == "vector":
        return float(cosines([a], [b])[0, 0])
    comparable = [(x, y) for x, y in pairs if net.pos[x] == net.pos[y] and net.ancestors[x]]
    return max((_synset_score(x, y, measure) for x, y in comparable), default=math.nan)
