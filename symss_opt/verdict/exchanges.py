"""Neighbours that may trade places: the items of a list, and the two sides of "is next to"."""

from collections.abc import Iterator
from itertools import accumulate, chain, pairwise

from symss_opt.features.aligned.swaps import is_reversible
from symss_opt.verdict.adverbials import drop_adverbials
from symss_opt.verdict.tokens import Segment, Tokens

#: Another list this many tokens away may be meant to go with a list, item by item.
_NEAR = 8
#: As far as "sum" stands from 5 in "the sum of 5".
_CUE_REACH = 2
_COMMUTING = ("+", "*", "×", "=", "≠")


def undo_exchanges(a: Tokens, b: Tokens) -> None:
    """Put the second text's tokens in the first one's order, where it is harmless to."""
    converses = _pair_converses(a, b)
    if a.left_over() or b.left_over():
        return
    for is_first_round in (True, False):
        for segments in list(_windows(a, b)):
            is_turned = len(segments) == 3 and _is_pivot(a, b, segments, converses)
            if is_turned or _is_list(a, b, segments) or _is_compound(a, b, segments):
                _restore(a, b, segments)
                converses = [] if is_turned and set(converses) <= {*segments[1]} else converses
        if is_first_round and not converses:
            drop_adverbials(a, b)
    for i in converses:
        del b.partners[a.partners.pop(i)]


def _pair_converses(a: Tokens, b: Tokens) -> list[int]:
    """Pair "above" with "below" for the time being, if nothing else is left over."""
    first, second = a.left_over(), b.left_over()
    if len(first) != 1 or len(second) != 1:
        return []
    (i,), (j,) = first, second
    if not a.side.meaning.are_converse(a.forms[i], b.forms[j]):
        return []
    a.partners[i], b.partners[j] = j, i
    return first


def _windows(a: Tokens, b: Tokens) -> Iterator[list[Segment]]:
    """Yield the shortest stretches that hold the same tokens in another order, but for "and"."""
    first, second = ([i for i in this.kept if not _joins(this, i)] for this in (a, b))
    place = {j: k for k, j in enumerate(second)}
    goes = [place.get(a.partners[i], len(second)) for i in first]
    ends = [k + 1 for k, farthest in enumerate(accumulate(goes, max)) if farthest == k]
    for start, stop in pairwise([0, *ends]):
        cuts = [k for k in range(start + 1, stop) if goes[k] != goes[k - 1] + 1]
        if cuts:
            yield [first[x:y] for x, y in pairwise([start, *cuts, stop])]


def _joins(this: Tokens, i: int) -> bool:
    return this.forms.get(i) in this.side.meaning.and_or


def _restore(a: Tokens, b: Tokens, segments: list[Segment]) -> None:
    """Give a window of the second text the first text's order, pauses and conjunctions."""
    tokens = list(chain.from_iterable(segments))
    ours, theirs = _stretch(a, tokens), _stretch(b, [a.partners[i] for i in tokens])
    # The conjunctions keep their places, so that one which has left the window is still seen.
    moved = iter([a.partners[i] for i in tokens])
    joiners = [j for j in b.kept[theirs] if _joins(b, j)]
    inner = [i for i in a.kept[ours] if _joins(a, i)]
    if sorted(a.partners[i] for i in inner) == joiners:
        b.kept[theirs] = [a.partners[i] for i in a.kept[ours]]
    else:
        b.kept[theirs] = [j if _joins(b, j) else next(moved) for j in b.kept[theirs]]
    for this, window in ((a, a.kept[ours]), (b, b.kept[theirs])):
        this.pauses.difference_update(window)
        this.seams.difference_update(window)


def _stretch(this: Tokens, tokens: list[int]) -> slice:
    places = [this.kept.index(i) for i in (min(tokens), max(tokens))]
    return slice(places[0], places[1] + 1)


def _is_list(a: Tokens, b: Tokens, segments: list[Segment]) -> bool:
    """Recognise whole phrases that one "and" joins, with nothing near to give them an order."""
    theirs = sorted([a.partners[i] for i in segment] for segment in segments)
    return (
        _are_items(a, segments)
        and _are_items(b, theirs)
        and (_are_joined(a, segments) or _are_joined(b, theirs))
    )


def _are_joined(this: Tokens, segments: list[Segment]) -> bool:
    item_of = {i: k for k, segment in enumerate(segments) for i in segment}
    return any(
        relation == "conjunct" and item_of.get(i) != item_of.get(this.side.nodes[index].word.token)
        for i, node in this.nodes.items()
        for index, relation, _ in node.slots
    )


def _are_items(this: Tokens, segments: list[Segment]) -> bool:
    side, window = this.side, _stretch(this, [segments[0][0], segments[-1][-1]])
    near = this.kept[max(window.start - _NEAR, 0) : window.stop + _NEAR]
    is_ordered = any(this.forms[i] in side.language.harmless.ordering_words for i in this.kept)
    if is_ordered or sum([_joins(this, i) for i in near]) != 1:
        return False
    # Commas part the items, but for an "and" before the last.
    *others, has_and = [_joins(this, this.beside(segment[0])[0]) for segment in segments]
    if any(others) or not this.pauses.issuperset(
        segment[0] for segment in segments[1 : len(segments) - has_and]
    ):
        return False
    # An adverbial that has been passed over would stay behind with another item.
    if any(
        i in this.partners and i not in this.kept for i in range(segments[0][0], segments[-1][-1])
    ):
        return False
    inside, commutes = set(chain.from_iterable(segments)), _commutes(this, segments[0][0])
    for i, node in this.nodes.items():
        # Actions and numbers come in an order.
        if i in inside and (node.word.pos in "vr" or (node.kind == "number" and not commutes)):
            return False
        # In "red cars and vans", the "red" would pass to the vans.
        nouns = (
            side.nodes[k].word.token for k, relation, _ in node.slots if relation == "modifier"
        )
        if i not in inside and not inside.isdisjoint(nouns):
            return False
    return True


def _commutes(this: Tokens, i: int) -> bool:
    """Say whether a word such as "sum" or "multiply" has just announced the operand at a token."""
    before = this.side.parse[max(i - _CUE_REACH, 0) : i]
    return any(
        token.lemma.lower() in this.side.language.harmless.commuting_words for token in before
    )


def _is_pivot(a: Tokens, b: Tokens, segments: list[Segment], converses: list[int]) -> bool:
    """Recognise "A is near B" in "B is near A", "A is above B" in "B is below A", and "1 + 2"."""
    side, (left, middle, right) = a.side, segments
    if not a.partners[left[0]] > a.partners[middle[0]] > a.partners[right[0]]:
        return False
    last, window = a.forms[middle[-1]], _stretch(a, [left[0], right[-1]])
    is_turned = middle[-1] in converses
    harmless = side.language.harmless
    is_product = last in side.language.universal.agent_markers and _commutes(a, left[0])
    if is_product or not last.isalpha():
        # In "5 - 3 + 2" the sign has other operands than its neighbours.
        around = [*a.kept[: window.start][-1:], *a.kept[window.stop :][:1]]
        is_alone = all(a.forms[i].isalpha() or a.forms[i] == "?" for i in around)
        are_numbers = all(i in a.nodes and a.nodes[i].kind == "number" for i in (*left, *right))
        is_short = len(left) == len(middle) == len(right) == 1
        return (
            is_short
            and is_alone
            and (is_turned or (are_numbers and (is_product or last in _COMMUTING)))
        )
    if last in harmless.meanwhile_words and len(middle) == 1:
        is_at_once = all(side.parse[segment[0]].tag == "VBG" for segment in (left, right))
        return is_at_once and window.stop == len(a.kept)
    if window != slice(0, len(a.kept)) or any(map(a.is_verb, (*left, *right))):
        return False
    if len(middle) == 1 and a.is_verb(middle[0]):
        verb = side.starts.index(middle[0])
        nouns = [k for k, node in enumerate(side.nodes) if verb in (s[0] for s in node.slots)]
        return len(nouns) == 2 and is_reversible(side, verb, *nouns)
    others = {side.parse[i].lemma for i in middle[:-1]} - side.language.grammar.copulas
    return (is_turned or last in harmless.near_words) and others <= harmless.posture_verbs


def _is_compound(a: Tokens, b: Tokens, segments: list[Segment]) -> bool:
    """Recognise "the deer population" in "the population of deer", and "the river Tabaci"."""
    if len(segments) != 2:
        return False
    theirs = [[a.partners[i] for i in segment] for segment in segments[::-1]]
    return _is_turned_round(a, segments, b, theirs) or _is_turned_round(b, theirs, a, segments)


def _is_turned_round(
    this: Tokens, segments: list[Segment], other: Tokens, turned: list[Segment]
) -> bool:
    """Say whether one text has a noun and then what it is of, and the other the reverse."""
    (noun, rest), (modifier, head) = segments, turned
    parse, harmless = this.side.parse, this.side.language.harmless
    nouns = parse[noun[-1]], other.side.parse[head[-1]]
    is_plain = all(parse[i].tag[:2] in ("NN", "JJ") for i in (*noun, *rest))
    is_plain &= nouns[0].tag[:2] == nouns[1].tag[:2] == "NN"
    # "Washington University" is not the "University of Washington".
    is_common = any(t.text.islower() for t in nouns) or this.forms[noun[-1]] in harmless.classifiers
    is_whole = not _goes_on(this, this.beside(rest[-1])[1]) and not _goes_on(other, modifier[0])
    if not (is_plain and is_common and is_whole and _goes_on(other, head[0])):
        return False
    if this.forms[this.beside(rest[0])[0]] == this.side.language.grammar.of_word:
        # Nor is "the number of lines" a "line number".
        is_alike = [this.forms[i] for i in rest] == [other.forms[j] for j in modifier]
        return is_alike and nouns[0].lemma not in harmless.containers
    return _goes_on(this, rest[0]) and all(parse[i].text[0].isupper() for i in rest)


def _goes_on(this: Tokens, i: int) -> bool:
    """Say whether a token and the one before it are words of one noun phrase."""
    words = [this.nodes[k].word for k in (this.beside(i)[0], i) if k in this.nodes]
    return i not in this.pauses and [word.pos in "na" for word in words] == [True, True]
