"""Neighbours that may trade places: the items of a list, and the two sides of "is next to"."""

from collections.abc import Iterator
from itertools import accumulate, chain, pairwise

from symss_opt.features.aligned.swaps import is_reversible
from symss_opt.verdict.adverbials import drop_adverbials
from symss_opt.verdict.tokens import Run, Tokens

#: Another list this many tokens away may be meant to go with a list, item by item.
_NEAR = 8
_COMMUTING = ("+", "*", "×", "=", "≠")


def undo_exchanges(a: Tokens, b: Tokens) -> None:
    """Put the second text's tokens in the first one's order, where it is harmless to."""
    converses = _pair_converses(a, b)
    if a.left_over() or b.left_over():
        return
    for is_first_round in (True, False):
        for runs in list(_windows(a, b)):
            is_turned = len(runs) == 3 and _is_pivot(a, b, runs, converses)
            if is_turned or _is_list(a, b, runs) or _is_compound(a, b, runs):
                _restore(a, b, runs)
                converses = [] if is_turned and set(converses) <= {*runs[1]} else converses
        if is_first_round and not converses:
            drop_adverbials(a, b)
    for i in converses:
        del b.partners[a.partners.pop(i)]


def _pair_converses(a: Tokens, b: Tokens) -> list[int]:
    """Pair "above" with "below" for the time being, if nothing else is left over."""
    first, second = a.left_over(), b.left_over()
    if len(first) == len(second) == 1 and a.side.meaning.are_converse(
        a.forms[first[0]], b.forms[second[0]]
    ):
        a.partners[first[0]], b.partners[second[0]] = second[0], first[0]
        return first
    return []


def _windows(a: Tokens, b: Tokens) -> Iterator[list[Run]]:
    """Yield the shortest stretches that hold the same tokens in another order, but for "and"."""
    first, second = ([i for i in own.kept if not _joins(own, i)] for own in (a, b))
    place = {j: k for k, j in enumerate(second)}
    goes = [place.get(a.partners[i], len(second)) for i in first]
    ends = [k + 1 for k, farthest in enumerate(accumulate(goes, max)) if farthest == k]
    for start, stop in pairwise([0, *ends]):
        cuts = [k for k in range(start + 1, stop) if goes[k] != goes[k - 1] + 1]
        if cuts:
            yield [first[x:y] for x, y in pairwise([start, *cuts, stop])]


def _joins(own: Tokens, i: int) -> bool:
    return own.forms.get(i) in own.side.meaning.and_or


def _restore(a: Tokens, b: Tokens, runs: list[Run]) -> None:
    """Give a window of the second text the first text's order, pauses and conjunctions."""
    tokens = list(chain.from_iterable(runs))
    ours, theirs = _stretch(a, tokens), _stretch(b, [a.partners[i] for i in tokens])
    # The conjunctions keep their places, so that one which has left the window is still seen.
    moved = iter([a.partners[i] for i in tokens])
    joiners = [j for j in b.kept[theirs] if _joins(b, j)]
    inner = [i for i in a.kept[ours] if _joins(a, i)]
    if sorted(a.partners[i] for i in inner) == joiners:
        b.kept[theirs] = [a.partners[i] for i in a.kept[ours]]
    else:
        b.kept[theirs] = [j if _joins(b, j) else next(moved) for j in b.kept[theirs]]
    for own, window in ((a, a.kept[ours]), (b, b.kept[theirs])):
        own.pauses.difference_update(window)
        own.seams.difference_update(window)


def _stretch(own: Tokens, tokens: list[int]) -> slice:
    places = [own.kept.index(i) for i in (min(tokens), max(tokens))]
    return slice(places[0], places[1] + 1)


def _is_list(a: Tokens, b: Tokens, runs: list[Run]) -> bool:
    """Recognise whole phrases that one "and" joins, with nothing near to give them an order."""
    theirs = sorted([a.partners[i] for i in run] for run in runs)
    return (
        _are_items(a, runs)
        and _are_items(b, theirs)
        and (_are_joined(a, runs) or _are_joined(b, theirs))
    )


def _are_joined(own: Tokens, runs: list[Run]) -> bool:
    item_of = {i: k for k, run in enumerate(runs) for i in run}
    return any(
        relation == "conjunct" and item_of.get(i) != item_of.get(own.side.units[index].word.token)
        for i, unit in own.units.items()
        for index, relation, _ in unit.slots
    )


def _are_items(own: Tokens, runs: list[Run]) -> bool:
    side, window = own.side, _stretch(own, [runs[0][0], runs[-1][-1]])
    near = own.kept[max(window.start - _NEAR, 0) : window.stop + _NEAR]
    if sum(
        [_joins(own, i) for i in near]
    ) != 1 or not side.language.harmless.ordering_words.isdisjoint(side.tokens):
        return False
    # Nothing follows the item after the "and", and no item has lost a phrase of its own.
    has_and = [_joins(own, own.beside(run[0])[0]) for run in runs[1:]]
    if (
        any(has_and[:-1])
        or _joins(own, own.beside(runs[0][0])[0])
        or not all(x or run[0] in own.pauses for x, run in zip(has_and, runs[1:], strict=True))
    ):
        return False
    if any(
        runs[0][0] < i < runs[-1][-1] and i not in own.kept for i in own.units.keys() & own.forms
    ):
        return False
    inside = set(chain.from_iterable(runs))
    for i, unit in own.units.items():
        # Actions and numbers come in an order.
        if i in inside and (unit.word.pos in "vr" or unit.kind == "number"):
            return False
        # In "red cars and vans", the "red" would pass to the vans.
        nouns = (
            side.units[k].word.token for k, relation, _ in unit.slots if relation == "modifier"
        )
        if i not in inside and not inside.isdisjoint(nouns):
            return False
    return True


def _is_pivot(a: Tokens, b: Tokens, runs: list[Run], converses: list[int]) -> bool:
    """Recognise "A is near B" in "B is near A", "A is above B" in "B is below A", and "1 + 2"."""
    side, (left, middle, right) = a.side, runs
    if not a.partners[left[0]] > a.partners[middle[0]] > a.partners[right[0]]:
        return False
    last, window = a.forms[middle[-1]], _stretch(a, [left[0], right[-1]])
    is_turned = middle[-1] in converses
    if not last.isalpha():
        # In "5 - 3 + 2" the sign has other operands than its neighbours.
        around = [*a.kept[: window.start][-1:], *a.kept[window.stop :][:1]]
        is_alone = all(a.forms[i].isalpha() or a.forms[i] == "?" for i in around)
        are_numbers = all(i in a.units and a.units[i].kind == "number" for i in (*left, *right))
        is_short = len(left) == len(middle) == len(right) == 1
        return is_short and is_alone and (is_turned or (are_numbers and last in _COMMUTING))
    harmless = side.language.harmless
    verbs = [
        [i for i in run if i in a.units and a.units[i].word.role == "verb"] for run in (left, right)
    ]
    if last in harmless.meanwhile_words and len(middle) == 1:
        is_at_once = all(side.parse[run[0]].tag == "VBG" for run in (left, right))
        return is_at_once and window.stop == len(a.kept)
    if window != slice(0, len(a.kept)) or any(verbs):
        return False
    if len(middle) == 1 and middle[0] in a.units and a.units[middle[0]].word.role == "verb":
        verb = side.units.index(a.units[middle[0]])
        nouns = [
            k for k, unit in enumerate(side.units) if unit.slots[:1] and unit.slots[0][0] == verb
        ]
        return len(nouns) == 2 and is_reversible(side, verb, *nouns)
    others = {side.parse[i].lemma for i in middle[:-1]} - side.language.grammar.copulas
    return (is_turned or last in harmless.near_words) and others <= harmless.posture_verbs


def _is_compound(a: Tokens, b: Tokens, runs: list[Run]) -> bool:
    """Recognise "the deer population" in "the population of deer", and "the river Tabaci"."""
    if len(runs) != 2:
        return False
    theirs = [[a.partners[i] for i in run] for run in runs[::-1]]
    return _is_turned_round(a, runs, b, theirs) or _is_turned_round(b, theirs, a, runs)


def _is_turned_round(own: Tokens, runs: list[Run], other: Tokens, turned: list[Run]) -> bool:
    """Say whether one text has a noun and then what it is of, and the other the reverse."""
    (noun, rest), (modifier, head) = runs, turned
    grammar, harmless = own.side.language.grammar, own.side.language.harmless
    tags = [own.side.parse[i].tag for i in (*noun, *rest)]
    nouns = own.side.parse[noun[-1]], other.side.parse[head[-1]]
    is_plain = all(tag[:2] in ("NN", "JJ") for tag in tags) and all(
        t.tag[:2] == "NN" for t in nouns
    )
    is_close = other.beside(head[0])[0] == modifier[-1] and head[0] not in other.pauses
    # "Washington University" is not the "University of Washington".
    is_common = (
        any(t.text.islower() for t in nouns) or nouns[0].text.lower() in harmless.classifiers
    )
    if not (is_plain and is_close and is_common):
        return False
    # The phrase must end where the two have changed places.
    after = own.units.get(own.beside(rest[-1])[1])
    before = other.units.get(other.beside(modifier[0])[0])
    if any(
        u and u.word.pos in "na" and k not in t.pauses
        for u, k, t in ((after, own.beside(rest[-1])[1], own), (before, modifier[0], other))
    ):
        return False
    if own.forms[own.beside(rest[0])[0]] == grammar.of_word:
        return nouns[0].lemma not in harmless.containers
    return all(own.side.parse[i].text[0].isupper() for i in rest) and rest[0] not in own.pauses
