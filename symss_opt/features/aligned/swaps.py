"""Two shared words that have traded places: each stands where the other stood.

The links between words show most swaps, a passive's among them. The order of the words shows the
rest, in commands and queries that the parser cannot read.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.exact import other_fields
from symss_opt.features.aligned.findings import Finding, either, once
from symss_opt.features.aligned.nodes import Side, Slot
from symss_opt.features.aligned.structure import old_slots

_ARGUMENTS = frozenset({"subject", "object", "recipient"})
#: Of the words that are new in one place, as those of a long list are, so many are tried.
_MOST_NEWCOMERS = 8
#: In content words: how far before its noun a modifier may stand.
_LONGEST_PHRASE = 20

#: A word, its governor, their relation and its marker; both words are nodes of the second text.
Link = tuple[int, int, str, str]


class Swap(NamedTuple):
    """A node of the first text, the one that has taken its place, and that place's relation."""

    node: int
    other: int
    relation: str
    amount: float = 1.0
    #: For a modifier that has gone over to ``other``, the noun that it has left.
    owner: int | None = None
    #: False where three words have gone round.
    is_mutual: bool = True


def role_swap(alignment: Alignment) -> Iterator[Finding]:
    """Count the subjects, objects and recipients that have traded places with another word."""
    return (_finding(alignment, s) for s in _swaps(alignment) if s.relation in _ARGUMENTS)


def modifier_swap(alignment: Alignment) -> Iterator[Finding]:
    """Count all other words that have; or, where none shows, the values of a record."""
    if not (swaps := _swaps(alignment)):
        return other_fields(alignment)
    return (_finding(alignment, s) for s in swaps if s.relation not in _ARGUMENTS)


def _finding(view: Alignment, swap: Swap) -> Finding:
    x, y = view.a.nodes[swap.node], view.a.nodes[swap.other]
    if swap.owner is not None:
        owner = view.a.nodes[swap.owner].text
        sentence = f"“{x.text}” belongs to “{owner}” in A and to “{y.text}” in B"
        moved = view.b.nodes[view.shared[swap.node]].span
        return Finding(swap.amount, f"{x.text} ({owner} ↔ {y.text})", sentence, x.span, moved)
    first, second = (x, y) if swap.node < swap.other else (y, x)
    sentence = f"“{first.text}” and “{second.text}” have traded places"
    if not swap.is_mutual:
        sentence = f"“{y.text}” has taken the place of “{x.text}”"
    newcomer = view.b.nodes[view.shared[swap.other]]
    return Finding(swap.amount, either(x.text, y.text, "↔"), sentence, x.span, newcomer.span)


@once
def converse_comparative(view: Alignment) -> int | None:
    """Find the "taller" of "A is taller than B", if the other text says "B is shorter than A"."""
    for i, partner in view.of_a.items():
        is_comparative = view.a.parse[view.a.starts[i]].tag in ("JJR", "RBR")
        spanned = ((swap.node < i) != (swap.other < i) for swap in _all_swaps(view))
        if is_comparative and partner.relation == "antonym" and any(spanned):
            return i
    return None


def _swaps(view: Alignment) -> list[Swap]:
    swaps = _all_swaps(view)
    return swaps if swaps and converse_comparative(view) is None else []


@once
def _all_swaps(view: Alignment) -> list[Swap]:
    swaps = {swap.node: swap for swap in _by_links(view)}
    for one, other in _by_order(view):
        if swaps.keys().isdisjoint([*one, *other]):
            x, y = _head(view, one), _head(view, other)
            if _is_free_order(view, x, y):
                continue
            swaps |= {x: Swap(x, y, _relation(view, x)), y: Swap(y, x, _relation(view, y))}
    for swap in _of_modifiers(view):
        if swap.node not in swaps:
            swaps[swap.node] = swap
    return [swap for swap in swaps.values() if not _is_date(view.a, swap)]


def _is_free_order(view: Alignment, *pair: int) -> bool:
    """Recognise "el gol lo marcó García", whose subject and object stay so in either order."""
    roles = {(view.a.nodes[i].word.role, view.b.nodes[view.shared[i]].word.role) for i in pair}
    are_kept = roles == {("subject", "subject"), ("object", "object")}
    return are_kept and bool(view.a.language.universal.object_markers)


def _is_date(side: Side, swap: Swap) -> bool:
    x, y = side.nodes[swap.node], side.nodes[swap.other]
    months = side.language.notation.months
    return "number" in (x.kind, y.kind) and (x.key in months or y.key in months)


def _by_links(view: Alignment) -> Iterator[Swap]:
    """Find two words whose exchange turns a lost link of each into a new link."""
    back = {j: i for i, j in view.shared.items()}
    old = {(view.shared[i], *slot) for i, slots in old_slots(view).items() for slot in slots}
    new = {(j, *slot) for j in back for slot in view.b.nodes[j].slots if slot[1] != "conjunct"}
    lost, gained = sorted(old - new), new - old
    newcomers, left = defaultdict(list), defaultdict(list)
    for link in sorted(gained):
        newcomers[link[1:]].append(link[0])
        del newcomers[link[1:]][:-_MOST_NEWCOMERS]
    for link in lost:
        left[link[0]].append(link)
    for link in lost:
        x, governor, relation, marker = link
        for y in newcomers[link[1:]]:
            for answer in left[y]:
                is_traded = (x, y if answer[1] == x else answer[1], *answer[2:]) in gained
                if is_traded and not _is_symmetric(view, link, answer):
                    yield Swap(back[x], back[y], relation)
            if _go_round(link, y, newcomers, left, gained):
                yield Swap(back[x], back[y], relation, is_mutual=False)
        if governor in back and _have_crossed(view, back[x], back[governor]):
            yield Swap(back[x], back[governor], relation)
            yield Swap(back[governor], back[x], "nested", 0.5)
        # "The box on the table", "the table on the box".
        if (
            governor,
            x,
            relation,
            marker,
        ) in gained and marker not in view.meaning.symmetric_markers:
            is_turned = (x < governor) != (back[x] < back[governor])
            # Two phrases in apposition name one thing, in either order.
            if (
                is_turned
                and (marker or relation != "nested")
                and _is_reversal(view, back[x], back[governor])
            ):
                yield Swap(back[x], back[governor], "nested", 0.5)
                yield Swap(back[governor], back[x], "nested", 0.5)


def _go_round(
    link: Link,
    y: int,
    newcomers: Mapping[Slot, list[int]],
    left: Mapping[int, list[Link]],
    gained: set[Link],
) -> bool:
    """Say whether three words of one verb have each taken the place of the next."""
    x, governor, relation, marker = link
    thirds = (z for second in left[y] for z in newcomers[second[1:]] if z != x)
    places = (third[1:] for z in thirds for third in left[z] if third[1] == governor)
    return bool(relation in _ARGUMENTS or marker) and any((x, *p) in gained for p in places)


def _have_crossed(view: Alignment, noun: int, verb: int) -> bool:
    """Recognise "he requested the object" in "he objected to the request"."""
    new_verb, new_noun = view.shared[noun], view.shared[verb]
    were = view.a.nodes[noun].word.role != "verb" == view.a.nodes[verb].word.role
    are = view.b.nodes[new_noun].word.role != "verb" == view.b.nodes[new_verb].word.role
    is_turned = (noun < verb) != (new_verb < new_noun)
    return (
        were and are and is_turned and any(s[0] == new_verb for s in view.b.nodes[new_noun].slots)
    )


def _is_reversal(view: Alignment, i: int, k: int) -> bool:
    """Rule out two parts of a name that stand in the other order: "Lake Erie", "Erie Lake"."""
    return abs(i - k) > 1 or bool(view.a.lead(max(i, k))) or view.a.nodes[i].kind == "common"


def _is_symmetric(view: Alignment, link: Link, answer: Link) -> bool:
    """Say whether two places are the two sides of "A is B", "A met B" or "A is near B"."""
    if link[1] != answer[1] or "subject" not in (link[2], answer[2]):
        return False
    _, governor, _, marker = answer if link[2] == "subject" else link
    if marker:
        # In "A sits on the bed near B", it matters who sits on the bed.
        dependents = [
            j for j, y in enumerate(view.b.nodes) if y.slots[:1] and y.slots[0][0] == governor
        ]
        return marker in view.meaning.symmetric_markers and len(dependents) <= 2
    return is_reversible(view.b, governor, link[0], answer[0])


def is_reversible(side: Side, verb: int, *nouns: int) -> bool:
    """Say whether a verb holds both ways. "Paris is the capital" does, and "cats are pets" not."""
    if side.nodes[verb].kind != "copula":
        return side.nodes[verb].word.lemma in side.meaning.symmetric_verbs
    definite = {t.head for t in side.parse if t.dep == "poss" or t.lemma in side.meaning.definite}
    return all(side.nodes[i].kind != "common" or side.starts[i] in definite for i in nouns)


def _by_order(view: Alignment) -> Iterator[tuple[list[int], list[int]]]:
    """Find two runs of words that have traded places, while the words before each have stayed."""
    a, b, shared = view.a, view.b, view.shared
    rank = {j: position for position, j in enumerate(sorted(shared.values()))}
    if all(rank[j] == position for position, j in enumerate(shared.values())):
        return
    runs: list[list[int]] = []
    for (_, before), (i, j) in pairwise([(-1, -1), *shared.items()]):
        if before < 0 or rank[j] != rank[before] + 1 or a.lead(i) != b.lead(j):
            runs.append([])
        runs[-1].append(i)
    order = sorted(range(len(runs)), key=lambda run: shared[runs[run][0]])
    for p, q in enumerate(order):
        if p < q and order[q] == p and order[p + 1 : q] == list(range(p + 1, q)):
            x, y = runs[p][0], runs[q][0]
            stayed = a.lead(x) == b.lead(shared[y]) and a.lead(y) == b.lead(shared[x])
            if stayed and _is_directed(view, x, [i for run in runs[p + 1 : q] for i in run], y):
                yield runs[p], runs[q]


def _is_directed(view: Alignment, x: int, between: list[int], y: int) -> bool:
    """Say whether what stands between two runs tells the first from the second."""
    side = view.a
    first, last = side.lead(x), side.lead(y)
    if (first and first == last) or not (between or last):
        return False
    if not view.meaning.symmetric_markers.isdisjoint(side.lead([*between, y][0])):
        return False
    if len(between) == 1 and side.nodes[between[0]].word.role == "verb":
        is_symmetric = not last and is_reversible(
            side, between[0], between[0] - 1, _noun_from(side, y)
        )
        return view.meaning.symmetric_markers.isdisjoint(last) and not is_symmetric
    return True


def _noun_from(side: Side, i: int) -> int:
    return [i, *_phrase_after(side, i)][-1]


def _of_modifiers(view: Alignment) -> Iterator[Swap]:
    """Find two nouns that have traded a modifier: "two dogs and a cat", "a dog and two cats"."""
    back = {j: i for i, j in view.shared.items()}
    for i, j in view.shared.items():
        old, new = _phrase_after(view.a, i), _phrase_after(view.b, j)
        are_shared = old and new and old[-1] in view.shared and new[-1] in back
        if are_shared and set(new).isdisjoint(view.shared.get(k) for k in old):
            yield Swap(i, back[new[-1]], "modifier", 1.0, old[-1])


def _phrase_after(side: Side, i: int) -> list[int]:
    """List the nodes from a modifier to the noun after it that it belongs to."""
    head = i
    while side.nodes[head].slots and side.nodes[head].slots[0][1] == "modifier":
        if not head <= side.nodes[head].slots[0][0] <= i + _LONGEST_PHRASE:
            return []
        head = side.nodes[head].slots[0][0]
    return list(range(i + 1, head + 1)) if side.nodes[head].word.pos == "n" else []


def _head(view: Alignment, run: list[int]) -> int:
    inside = set(run)
    outward = (i for i in run if all(slot[0] not in inside for slot in view.a.nodes[i].slots))
    return next(outward, run[-1])


def _relation(view: Alignment, i: int) -> str:
    return next((relation for _, relation, _ in view.a.nodes[i].slots), "nested")
