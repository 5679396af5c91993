"""Whether tokens that stand in another order still say the same.

The tokens fall into pieces that keep their order in both texts. Within a piece the parse is not
asked, so that its errors elsewhere in a long sentence do not count. Between pieces, both parses
must agree.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from symss_opt.features.aligned.units import Side, Unit
from symss_opt.verdict.tokens import Tokens

_NONE = -1
_OPENERS, _CLOSERS = frozenset("([{$£€¥"), frozenset(")]}'?")


class Arc(NamedTuple):
    """A link, by the tokens of the first text."""

    word: int
    governor: int
    relation: str
    marker: str


def misplaced(a: Tokens, b: Tokens) -> int | None:
    """Find a token of the first text that has another place in the second. All have partners."""
    pieces = _pieces(a, b)
    if len(set(pieces.values())) < 2:
        return None
    first, second = set(_arcs(a, {i: i for i in a.kept}, pieces)), set(_arcs(b, b.partners, pieces))
    faults = (
        *sorted(arc.word for arc in first ^ second),
        *_adrift(a, b),
        *_reattached(a, b),
        *_out_of_order(a, b, first),
    )
    return next(iter(faults), None)


def _pieces(a: Tokens, b: Tokens) -> dict[int, int]:
    """Give each token of the first text the number of its piece.

    The most tokens that keep their order are one piece, up to each seam. So is each run that moves.
    """
    place = {j: k for k, j in enumerate(b.kept)}
    goes = [place[a.partners[i]] for i in a.kept]
    staying = _longest_rise(goes)
    pieces, n_seams = {}, 0
    for k, i in enumerate(a.kept):
        follows = k > 0 and goes[k] == goes[k - 1] + 1
        is_seam = i in a.seams or a.partners[i] in b.seams
        # A comma can part a verb from its object: "Let's eat, Grandma".
        is_seam |= (
            follows
            and (i in a.pauses) != (a.partners[i] in b.pauses)
            and _is_verb(a, a.kept[k - 1])
        )
        n_seams += is_seam and k in staying
        moved = pieces[a.kept[k - 1]] if follows and not is_seam else -1 - k
        pieces[i] = n_seams if k in staying else moved
    return pieces


def _longest_rise(numbers: list[int]) -> set[int]:
    """Give the positions of a longest rising subsequence."""
    ends: list[int] = []
    before = {}
    for k, number in enumerate(numbers):
        size = bisect_left(ends, number, key=numbers.__getitem__)
        before[k] = ends[size - 1] if size else _NONE
        ends[size : size + 1] = [k]
    chain = ends[-1:]
    while chain and before[chain[-1]] != _NONE:
        chain.append(before[chain[-1]])
    return set(chain)


def _is_verb(own: Tokens, i: int) -> bool:
    return i in own.units and own.units[i].word.pos == "v"


def _arcs(own: Tokens, names: dict[int, int], pieces: dict[int, int]) -> Iterator[Arc]:
    """Yield the links from one piece to another, and one for each word that is denied."""
    side = own.side
    for unit in side.units:
        if (word := names.get(unit.word.token, _NONE)) not in pieces:
            continue
        if unit.negated:
            yield Arc(word, _NONE, "denied", "")
        for index, relation, marker in unit.slots:
            if _is_setting(side, relation, marker):
                # A parser can only guess whether such a phrase belongs to a noun or to the verb.
                index, relation = _verb_above(side, index), "adverbial"
            governor = names.get(side.units[index].word.token, _NONE)
            if governor in pieces and pieces[governor] != pieces[word]:
                yield Arc(word, governor, relation, marker)


def _is_setting(side: Side, relation: str, marker: str) -> bool:
    return relation in ("adverbial", "nested") and marker not in ("", side.language.grammar.of_word)


def _verb_above(side: Side, index: int) -> int:
    """Climb from a unit to the verb of its clause, or as far as the links go."""
    for _ in side.units:
        unit = side.units[index]
        if unit.word.role == "verb" or not unit.slots:
            break
        index = next((slot for slot in unit.slots if slot[1] != "conjunct"), unit.slots[0])[0]
    return index


def _reattached(a: Tokens, b: Tokens) -> Iterator[int]:
    """Yield the prepositions that follow one noun here and another there, and so may belong to it.

    A time, a "from" or a "to" is taken to belong to the verb, if it stays on one side of that.
    """
    here, there = ({after: i for i, after in pairwise(own.kept)} for own in (a, b))
    for i, before in here.items():
        j = a.partners[i]
        if a.partners[before] == there.get(j) or not (
            _is_noun(a, before) and _is_noun(b, there.get(j, _NONE))
        ):
            continue
        for noun in a.objects_of(i):
            verb = a.side.units[_verb_above(a.side, a.side.units.index(noun))].word.token
            has_crossed = (i < verb) != (j < a.partners.get(verb, _NONE))
            is_free = _is_time(a, noun) or a.forms[i] in a.side.language.harmless.directions
            is_setting = any(_is_setting(a.side, *slot[1:]) for slot in noun.slots)
            if (
                is_setting
                and (has_crossed or not is_free)
                and not _is_after_time(a, before, b, there[j])
            ):
                yield i


def _is_noun(own: Tokens, i: int) -> bool:
    return i in own.units and own.units[i].word.pos == "n" and own.units[i].kind != "pronoun"


def _is_after_time(a: Tokens, i: int, b: Tokens, j: int) -> bool:
    return _is_time(a, a.units[i]) or _is_time(b, b.units[j])


def _is_time(own: Tokens, unit: Unit) -> bool:
    is_year = isinstance(unit.key, float) and len(unit.text) == 4 and 1000 < unit.key < 2200
    is_dated = unit.value is not None and unit.value.kind in ("date", "weekday", "time")
    return is_year or is_dated or unit.word.lemma in own.side.language.universal.times


def _adrift(a: Tokens, b: Tokens) -> Iterator[int]:
    """Yield the function words and marks that have left the word that they belong to."""
    here, there = _anchors(a), _anchors(b)
    for i, anchors in here.items():
        named = {tuple(a.partners.get(k, _NONE) for k in anchor) for anchor in anchors}
        if a.partners[i] in there and named.isdisjoint(there[a.partners[i]]):
            yield i


def _anchors(own: Tokens) -> dict[int, set[tuple[int, ...]]]:
    """Give each token that is no content word the content words that it may belong to."""
    after: dict[int, int] = {}
    before: dict[int, int] = {}
    for nearest, order in ((after, own.kept[::-1]), (before, own.kept)):
        last = _NONE
        for i in order:
            nearest[i], last = last, i if i in own.units else last
    anchors: dict[int, set[tuple[int, ...]]] = {}
    for i in own.kept:
        token, form = own.side.parse[i], own.forms[i]
        if i in own.units:
            continue
        if form in _CLOSERS:
            anchors[i] = {(before[i],), *[()] * (form == "?" and after[i] == _NONE)}
        elif form in _OPENERS or form[0].isalpha():
            heads = [token.head] if token.dep in ("prt", "aux", "auxpass") else []
            nouns = [unit.word.token for unit in own.objects_of(i)]
            anchors[i] = {(k,) for k in (after[i], *heads, *nouns)}
        else:
            anchors[i] = {(before[i], after[i])}
    return anchors


def _out_of_order(a: Tokens, b: Tokens, arcs: set[Arc]) -> Iterator[int]:
    """Yield the words whose place tells what their links do not."""
    place = {b.partners[j]: k for k, j in enumerate(b.kept)}
    siblings = defaultdict(list)
    siblings[_NONE, "", "", False] = [i for i in a.kept if i in a.units and not a.units[i].slots]
    for arc in sorted(arcs):
        if arc.governor != _NONE:
            siblings[(*arc[1:], _is_time(a, a.units[arc.word]))].append(arc.word)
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
        a.side.units[governor].word.token == arc.governor and relation in ("object", "predicate")
        for unit in a.side.units
        for governor, relation, _ in unit.slots
    )
    return arc.relation in ("subject", "object", "recipient") and (is_turned or not has_object)
