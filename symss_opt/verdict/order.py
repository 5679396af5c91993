"""Whether tokens that stand in another order still say the same, as in a passive.

The tokens fall into pieces that both texts have. Within a piece the parse is not asked, so that
its errors elsewhere in a long sentence do not count. Between pieces, both parses must agree.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from symss_opt.verdict.adverbials import is_reattached
from symss_opt.verdict.tokens import FINITE, Tokens, segments_of

_NONE = -1
#: A stop that goes and one that comes within so many tokens are one that has moved.
_NEAR = 3
_OPENERS, _CLOSERS = frozenset("([{$£€¥"), frozenset(")]}'?")


class Arc(NamedTuple):
    """A link, by the tokens of the first text."""

    word: int
    governor: int
    relation: str
    marker: str


def misplaced(a: Tokens, b: Tokens) -> int | None:
    """Find a token of the first text that has another place in the second. All have partners."""
    # Stops may come or go, but one that has moved parts other words.
    pauses = [
        i
        for segment in segments_of(a, b)
        for i in segment[1:]
        if (i in a.pauses) != (a.partners[i] in b.pauses)
    ]
    if moved := [
        i for k, i in pairwise(pauses) if (i in a.pauses) != (k in a.pauses) and i - k <= _NEAR
    ]:
        return moved[0]
    # In "the users, who paid, get in" all of them have paid.
    for i, k in pairwise(pauses):
        if a.side.parse[i].tag == "WP" or a.side.parse[k].tag in FINITE:
            return i
    pieces = _pieces(a, b)
    if len(set(pieces.values())) < 2:
        return None
    first, second = set(_arcs(a, {i: i for i in a.kept}, pieces)), set(_arcs(b, b.partners, pieces))
    faults = (
        *sorted(arc.word for arc in first ^ second),
        *_adrift(a, b),
        *(i for i in a.kept if is_reattached(a, b, i)),
        *_out_of_order(a, b, first),
    )
    return next(iter(faults), None)


def _pieces(a: Tokens, b: Tokens) -> dict[int, int]:
    """Give each token of the first text the start of its piece: a segment, up to each seam."""
    pieces = {}
    for segment in segments_of(a, b):
        pieces[segment[0]] = segment[0]
        for before, i in pairwise(segment):
            is_seam = i in a.seams or a.partners[i] in b.seams
            # A comma can part a verb from its object: "Let's eat, Grandma".
            is_paused = (i in a.pauses) != (a.partners[i] in b.pauses) and i == before + 1 + (
                i in a.pauses
            )
            pieces[i] = (
                i
                if is_seam or (is_paused and a.is_verb(before) and i in a.nodes)
                else pieces[before]
            )
    return pieces


def _arcs(this: Tokens, names: dict[int, int], pieces: dict[int, int]) -> Iterator[Arc]:
    """Yield the links from one piece to another, and one for each word that is denied."""
    side = this.side
    for node in side.nodes:
        if (word := names.get(node.word.token, _NONE)) not in pieces:
            continue
        if node.negated:
            yield Arc(word, _NONE, "denied", "")
        for index, relation, marker in node.slots:
            governor = names.get(side.nodes[index].word.token, _NONE)
            if governor in pieces and pieces[governor] != pieces[word]:
                yield Arc(word, governor, relation, marker)


def _adrift(a: Tokens, b: Tokens) -> Iterator[int]:
    """Yield the function words and marks that have left the word that they belong to."""
    here, there = _anchors(a), _anchors(b)
    for i, anchors in here.items():
        named = {tuple(a.partners.get(k, _NONE) for k in anchor) for anchor in anchors}
        if a.partners[i] in there and named.isdisjoint(there[a.partners[i]]):
            yield i


def _anchors(this: Tokens) -> dict[int, set[tuple[int, ...]]]:
    """Give each token that is no content word the content words that it may belong to."""
    after: dict[int, int] = {}
    before: dict[int, int] = {}
    for nearest, order in ((after, this.kept[::-1]), (before, this.kept)):
        last = _NONE
        for i in order:
            nearest[i], last = last, i if i in this.nodes else last
    anchors: dict[int, set[tuple[int, ...]]] = {}
    for i in this.kept:
        token, form = this.side.parse[i], this.forms[i]
        if i in this.nodes:
            continue
        if form in _CLOSERS:
            anchors[i] = {(before[i],), *[()] * (form == "?" and after[i] == _NONE)}
        elif form in _OPENERS or form[0].isalpha():
            heads = [token.head] if token.dep in ("prt", "aux", "auxpass") else []
            nouns = [node.word.token for node in this.objects_of(i)]
            anchors[i] = {(k,) for k in (after[i], *heads, *nouns)}
        else:
            anchors[i] = {this.beside(i)}
    return anchors


def _out_of_order(a: Tokens, b: Tokens, arcs: set[Arc]) -> Iterator[int]:
    """Yield the words whose place tells what their links do not."""
    place = {b.partners[j]: k for k, j in enumerate(b.kept)}
    siblings = defaultdict(list)
    siblings[_NONE, "", ""] = [i for i in a.kept if i in a.nodes and not a.nodes[i].slots]
    for arc in sorted(arcs):
        if arc.governor != _NONE:
            siblings[arc[1:]].append(arc.word)
            has_crossed = (arc.word < arc.governor) != (place[arc.word] < place[arc.governor])
            if has_crossed and not _may_cross(a, b, arc):
                yield arc.word
    for words in siblings.values():
        yield from (y for x, y in pairwise(words) if place[x] > place[y])
    for i, after in pairwise([*a.kept, _NONE]):
        # "Only" and "almost" bear on what follows them.
        is_focus = a.forms[i] in a.side.language.harmless.focus_words
        if is_focus and place[i] + 1 != place.get(after, len(place)):
            yield i


def _may_cross(a: Tokens, b: Tokens, arc: Arc) -> bool:
    """Say whether a word may stand on either side of its governor."""
    if arc.relation == "adverbial" or arc.marker:
        return True
    is_turned = arc.governor in a.seams or a.partners[arc.governor] in b.seams
    has_object = any(
        a.side.nodes[governor].word.token == arc.governor and relation in ("object", "predicate")
        for node in a.side.nodes
        for governor, relation, _ in node.slots
    )
    return arc.relation in ("subject", "object", "recipient") and (is_turned or not has_object)
