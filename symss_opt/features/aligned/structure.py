"""Differences in how the words that two texts share are put together.

All are read from the links between words, which a passive, a dative shift or a moved adverbial
leaves as they were.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, pairwise

from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.findings import Finding, both_ways, once, replaced
from symss_opt.features.aligned.nodes import Node, Side, Slot
from symss_opt.syntax.structures import Span

_REVERSALS = ({"subject", "object"}, {"subject", "recipient"})


@once
def old_slots(view: Alignment) -> dict[int, list[Slot]]:
    """List each shared word's slots in the first text, with the second text's node as governor."""
    return {
        i: [
            (view.of_a[governor].node, relation, marker)
            for governor, relation, marker in view.a.nodes[i].slots
            if governor in view.of_a and relation != "conjunct"
        ]
        for i in view.shared
    }


@once
def relinked(view: Alignment) -> list[int]:
    """List the shared words that keep none of their slots."""
    return [
        i
        for i, slots in old_slots(view).items()
        if slots and not any(slot in view.b.nodes[view.shared[i]].slots for slot in slots)
    ]


@both_ways
def role_change(view: Alignment) -> Iterator[Finding]:
    """Weigh the shared words that have another role."""
    for x, _ in _in_other_roles(view):
        yield Finding(x.mass / view.mass, x.text)


def nominalisation(alignment: Alignment) -> Iterator[Finding]:
    """Count the words that are the verb in one text only."""
    for x, y in _in_other_roles(alignment):
        if "verb" in (x.word.role, y.word.role):
            yield Finding(1.0, " / ".join(sorted({x.text, y.text})))


@once
def _in_other_roles(view: Alignment) -> list[tuple[Node, Node]]:
    pairs = ((view.a.nodes[i], view.b.nodes[j]) for i, j in view.shared.items())
    return [(x, y) for x, y in pairs if x.word.role != y.word.role]


def voice(view: Alignment) -> Iterator[Finding]:
    """Count the verbs whose subject in one text is their object in the other, with no swap."""
    reversed_by_verb = defaultdict(list)
    for i in view.shared:
        for (verb, old, _), (_, new, _) in _under_one_governor(view, i):
            if {old, new} in _REVERSALS and _shows_voice(view, i, verb):
                reversed_by_verb[verb].append((i, old == "subject"))
    for verb, found in reversed_by_verb.items():
        if len({acts_in_a for _, acts_in_a in found}) == 1:
            i, acts_in_a = found[0]
            x, y = view.a.nodes[i], view.b.nodes[view.shared[i]]
            doer, other = "AB" if acts_in_a else "BA"
            sentence = f"“{x.text}” acts in {doer} and is acted on in {other}"
            evidence = f"{x.text} ({view.b.nodes[verb].word.lemma})"
            yield Finding(1.0, evidence, sentence, x.span, y.span)


def _shows_voice(view: Alignment, i: int, verb: int) -> bool:
    """Trust a new relation to one verb if the word has crossed it, or a "was" has come or gone."""
    k = view.of_b[verb].node
    x, y = view.a.nodes[k], view.b.nodes[verb]
    if x.key != y.key or y.word.lemma in view.meaning.ergative_verbs | view.meaning.symmetric_verbs:
        return False
    # The subject of "to sharpen" or "sharpening" is only a guess.
    for side, node in ((view.a, x), (view.b, y)):
        if side.parse[min(side.helpers(node), default=node.word.token)].tag in ("TO", "VBG"):
            return False
    first, second = (
        any(side.parse[t].dep == "auxpass" for t in side.helpers(node))
        for side, node in ((view.a, x), (view.b, y))
    )
    if first == second and view.a.language.universal.object_markers:
        # Where an object is marked, the order is free and shows nothing by itself.
        return view.a.is_marked(view.a.nodes[i]) != view.b.is_marked(view.b.nodes[view.shared[i]])
    return (first != second) != ((i < k) != (view.shared[i] < verb))


def preposition(alignment: Alignment) -> Iterator[Finding]:
    """Count the links that have another preposition or subordinator."""
    for (first, second), opposed in changed_markers(alignment):
        if not opposed:
            yield replaced(alignment, first, second)


@once
def changed_markers(view: Alignment) -> list[tuple[tuple[Span, Span], bool]]:
    """Find the links that differ only in their marker, and say whether the two are opposites."""
    changes = []
    for i in relinked(view):
        x, y = view.a.nodes[i], view.b.nodes[view.shared[i]]
        for (_, relation, marker), (_, new_relation, new) in _under_one_governor(view, i)[:1]:
            if relation == new_relation and marker and new:
                spans = view.a.marker_span(x, marker), view.b.marker_span(y, new)
                changes.append((spans, view.meaning.are_opposite(marker, new)))
    # The parser may give two prepositions other links, though the words around them are the same.
    known = {spans[0] for spans, _ in changes}
    for i, j in view.shared.items():
        if view.a.nodes[i].lead and view.shared.get(i - 1) == j - 1:
            first, second = _lone_preposition(view.a, i), _lone_preposition(view.b, j)
            if first and second and (was := view.a.tokens[first]) != (now := view.b.tokens[second]):
                spans = view.a.span(first, first), view.b.span(second, second)
                changes += [(spans, view.meaning.are_opposite(was, now))] * (spans[0] not in known)
    return changes


def _lone_preposition(side: Side, index: int) -> int | None:
    """Find the preposition before a node, if there is just one."""
    found = [i for i in side.nodes[index].lead if side.parse[i].tag == "IN"]
    return found[0] if len(found) == 1 and side.parse[found[0]].dep != "mark" else None


def _under_one_governor(view: Alignment, i: int) -> list[tuple[Slot, Slot]]:
    new_slots = view.b.nodes[view.shared[i]].slots
    return [(old, new) for old in old_slots(view)[i] for new in new_slots if old[0] == new[0]]


@both_ways
def attachment(view: Alignment) -> Iterator[Finding]:
    """Weigh the shared words that have another governor."""
    others = view.b.nodes
    for i in relinked(view):
        slots, j = old_slots(view)[i], view.shared[i]
        is_reversed = any(slot[0] == j for old in slots for slot in others[old[0]].slots)
        is_kept = any(not view.turned.is_unshared(slot[0]) for slot in slots)
        if is_kept and not is_reversed and not _under_one_governor(view, i):
            x = view.a.nodes[i]
            yield Finding(x.mass / view.mass, x.text)


@both_ways
def word_order(view: Alignment) -> Iterator[Finding]:
    """Count moved words that also stand in another order, which a parser's error does not cause."""
    for culprit in filter(None, _stretches(view)[1]):
        yield Finding(0.5, culprit)


@both_ways
def transposition(view: Alignment) -> Iterator[Finding]:
    """Find two stretches that have traded places around a third: three in falling order."""
    goes, culprits = _stretches(view)
    highest = list(accumulate(goes, max))
    lowest = list(accumulate(reversed(goes), min))[::-1]
    pivots = [k for k, place in enumerate(goes) if highest[k] > place > lowest[k]]
    for k, culprit in enumerate(culprits):
        if culprit and any((goes[k] - goes[pivot]) * (k - pivot) < 0 for pivot in pivots):
            yield Finding(0.5, culprit)
            return


@once
def _stretches(view: Alignment) -> tuple[list[int], list[str]]:
    """For each stretch of shared words that keeps its order: where it goes, and a moved word."""
    shared, moved = view.shared, set(relinked(view))
    for i, slots in old_slots(view).items():
        x, y = view.a.nodes[i], view.b.nodes[shared[i]]
        if not slots and (x.word.role != y.word.role or _is_attached(x) != _is_attached(y)):
            moved.add(i)
    if not moved:
        return [], []
    rank = {j: position for position, j in enumerate(sorted(shared.values()))}
    goes: list[int] = []
    culprits: list[str] = []
    for (_, before), (i, j) in pairwise([(-1, -1), *shared.items()]):
        if before < 0 or rank[j] - rank[before] not in (0, 1):
            goes.append(rank[j])
            culprits.append("")
        if i in moved:
            culprits[-1] = culprits[-1] or view.a.nodes[i].text
    return (goes, culprits) if len(goes) > 1 else ([], [])


def _is_attached(node: Node) -> bool:
    return any(relation != "conjunct" for _, relation, _ in node.slots)
