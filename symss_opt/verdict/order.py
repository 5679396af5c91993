"""Whether tokens that stand in another order still say the same.

The tokens fall into runs that both texts have. Within a run the parse is not asked, so that its
errors elsewhere in a long sentence do not count. Between runs, both parses must agree.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from symss_opt.verdict.pairing import Tokens, object_of

#: A word, its governor, their relation and its marker, by the tokens of the first text.
Arc = tuple[int, int, str, str]

_ROOT = -1
_CLOSERS = frozenset(")]}'")


def misplaced(a: Tokens, b: Tokens) -> int | None:
    """Find a token of the first text that has another place in the second. All have partners."""
    runs = _runs(a, b)
    if len(set(runs.values())) < 2:
        return None
    first = set(_arcs(a, {i: i for i in a.kept}, runs))
    second = set(_arcs(b, b.partners, runs))
    faults = (
        *sorted(arc[0] for arc in first ^ second),
        *_adrift(a, b),
        *_out_of_order(a, b, first),
    )
    return next(iter(faults), None)


def _runs(a: Tokens, b: Tokens) -> dict[int, int]:
    """Number the runs, and give each token of the first text its own."""
    following = dict(pairwise(b.kept))
    runs, number = {}, 0
    for before, i in pairwise([_ROOT, *a.kept]):
        j = a.partners[i]
        goes_on = following.get(a.partners.get(before, _ROOT)) == j
        is_parted = i in a.seams or j in b.seams or (i in a.pauses) != (j in b.pauses)
        number += is_parted or not goes_on
        runs[i] = number
    return runs


def _arcs(own: Tokens, names: dict[int, int], runs: dict[int, int]) -> Iterator[Arc]:
    """Yield the links from one run to another, and those that a word's denial makes."""
    units = own.side.units
    for unit in units:
        if (word := names.get(unit.word.token)) is None:
            continue
        if unit.negated:
            yield word, _ROOT, "denied", ""
        for index, relation, marker in unit.slots:
            governor = names.get(units[index].word.token)
            if governor is not None and runs[governor] != runs[word]:
                yield word, governor, relation, marker


def _adrift(a: Tokens, b: Tokens) -> Iterator[int]:
    """Yield the function words and marks that have left the word that they belong to."""
    here, there = _anchors(a), _anchors(b)
    for i, anchors in here.items():
        j = a.partners[i]
        if j in there and there[j].isdisjoint(a.partners.get(k, _ROOT) for k in anchors):
            yield i


def _anchors(own: Tokens) -> dict[int, set[int]]:
    """Give each token that is no content word the content words that it may belong to."""
    side = own.side
    after, before, last = {}, {}, _ROOT
    for nearest, order in ((after, own.kept[::-1]), (before, own.kept)):
        last = _ROOT
        for i in order:
            nearest[i], last = last, i if i in own.units else last
    anchors = {}
    for i in own.kept:
        if i not in own.units:
            anchors[i] = {before[i] if side.tokens[i] in _CLOSERS else after[i]}
            anchors[i] |= {unit.word.token for unit in object_of(own, i)}
            anchors[i] |= {side.parse[i].head} if side.parse[i].dep == "prt" else set()
    return anchors


def _out_of_order(a: Tokens, b: Tokens, arcs: set[Arc]) -> Iterator[int]:
    """Yield the words whose place tells what their links do not."""
    siblings = defaultdict(list)
    siblings[_ROOT, "", ""] = [i for i in a.kept if i in a.units and not a.units[i].slots]
    for word, governor, relation, marker in sorted(arcs):
        if governor != _ROOT:
            siblings[governor, relation, marker].append(word)
            has_crossed = (word < governor) != (a.partners[word] < a.partners[governor])
            if has_crossed and not _may_cross(a, b, (word, governor, relation, marker)):
                yield word
    for words in siblings.values():
        yield from (y for x, y in pairwise(words) if a.partners[x] > a.partners[y])
    following = dict(pairwise(b.kept))
    for i, after in pairwise([*a.kept, _ROOT]):
        # "Only" and "almost" bear on what follows them.
        is_focus = a.side.tokens[i] in a.side.meaning.focus_words
        if is_focus and following.get(a.partners[i], _ROOT) != a.partners.get(after, _ROOT):
            yield i


def _may_cross(a: Tokens, b: Tokens, arc: Arc) -> bool:
    """Say whether a word may stand on either side of its governor."""
    word, governor, relation, marker = arc
    if relation == "adverbial" or marker:
        return True
    is_turned = governor in a.seams or a.partners[governor] in b.seams
    has_object = any(
        a.side.units[slot[0]].word.token == governor and slot[1] in ("object", "predicate")
        for unit in a.side.units
        for slot in unit.slots
    )
    return relation in ("subject", "object", "recipient") and (is_turned or not has_object)
