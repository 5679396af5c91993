"""Differences that change a claim while leaving its topic: polarity, modality and quantity."""

from collections.abc import Iterator

from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.exact import other_amounts
from symss_opt.features.aligned.findings import Finding, contrast, either, once, replaced
from symss_opt.features.aligned.marks import closeness, marks_of, rivals
from symss_opt.features.aligned.nodes import Side
from symss_opt.features.aligned.structure import changed_markers
from symss_opt.features.aligned.swaps import converse_comparative
from symss_opt.syntax.structures import Span

#: A quantity that one text merely leaves out tells less than one that it contradicts.
OMITTED = 0.25
#: Where both texts deny something, a negation may only have moved to another word.
_MOVED_NEGATION = 0.5


def negation(alignment: Alignment) -> Iterator[Finding]:
    """Count the words that one text denies and the other does not."""
    views = alignment.views()
    denied = [_denied(view) for view in views]
    if not any(denied):
        return
    # Two denials, one of a word that has no match, may well be one denial in other words.
    if list(map(len, denied)) == [1, 1] and (
        views[0].is_unshared(denied[0][0]) or views[1].is_unshared(denied[1][0])
    ):
        return
    one_sided = not all(any(node.negated for node in view.a.nodes) for view in views)
    for view, indexes in zip(views, denied, strict=True):
        for i in indexes:
            x = view.a.nodes[i]
            here = view.a.with_negator(x)
            there = None if view.is_unshared(i) else view.b.nodes[view.of_a[i].node].span
            spans = (here, there) if view is alignment else (there, here)
            amount = 1.0 if one_sided else _MOVED_NEGATION
            yield Finding(
                amount, f"not {x.word.lemma}", f"{view.names[0]} denies “{x.text}”", *spans
            )


def _denied(view: Alignment) -> list[int]:
    """List the nodes that are negated in the first text alone."""
    denied, made_up_for = [], set(_reversed_by_antonyms(view).values())
    for i, x in enumerate(view.a.nodes):
        if x.negated and i not in made_up_for:
            partner = view.of_a.get(i)
            if partner is None or not (
                view.b.nodes[partner.node].negated or partner.relation == "negated antonym"
            ):
                denied.append(i)
    if len(denied) == 1 and _has_negative_word(view):
        return []
    return denied


def _has_negative_word(view: Alignment) -> bool:
    """Say whether the second text has its own word for a "not", as "lacks" is for "has no"."""
    above_denied = {z.slots[0][0] for z in view.b.nodes if z.negated and z.slots}
    return any(
        y.word.lemma in view.meaning.negative_words
        and not y.negated
        and view.turned.is_unshared(j)
        and j not in above_denied
        for j, y in enumerate(view.b.nodes)
    )


@once
def _reversed_by_antonyms(view: Alignment) -> dict[int, int]:
    """Map each word whose antonym makes up for a "not" above it to the word that is negated.

    "Is not a young man" agrees with "is an old man".
    """
    found: dict[int, int] = {}
    for i, partner in view.of_a.items():
        above = i
        for _ in range(2 if partner.relation == "antonym" else 0):
            slots = view.a.nodes[above].slots
            if not slots or slots[0][1] == "subject" or (above := slots[0][0]) not in view.shared:
                break
            if view.a.nodes[above].negated and not view.b.nodes[view.shared[above]].negated:
                if above not in found.values():
                    found[i] = above
                break
    return found


def antonym(alignment: Alignment) -> Iterator[Finding]:
    """Count opposite words, prepositions and particles."""
    a, b, meaning = alignment.a, alignment.b, alignment.meaning
    spans = []
    for i, (j, _, relation) in alignment.of_a.items():
        if relation == "antonym" and not _is_made_up_for(alignment, i, j):
            x, y = a.nodes[i], b.nodes[j]
            is_phrasal = x.word.lemma.partition("_")[0] == y.word.lemma.partition("_")[0]
            spans.append(
                (a.particle_span(x), b.particle_span(y)) if is_phrasal else (x.span, y.span)
            )
    spans += [pair for pair, opposed in changed_markers(alignment) if opposed]
    marks = [
        marks_of(side, meaning.opposable - meaning.degree_words, _opposable) for side in (a, b)
    ]
    for m, n in rivals(alignment, marks[0], marks[1], meaning.are_opposite):
        is_particle = m.word in meaning.particles and n.word in meaning.particles
        if is_particle or closeness(alignment, m, n) == 2:
            spans.append((m.span, n.span))
    for first, second in dict.fromkeys(spans):
        yield replaced(alignment, first, second, ", its opposite")


def _is_made_up_for(alignment: Alignment, i: int, j: int) -> bool:
    """Say whether a negation or a swap turns an antonym back."""
    return (
        i in _reversed_by_antonyms(alignment)
        or j in _reversed_by_antonyms(alignment.turned)
        or i == converse_comparative(alignment)
    )


def _opposable(side: Side, i: int) -> str | None:
    # The "to" of an infinitive is opposed to nothing.
    return None if side.parse[i].dep == "aux" else side.tokens[i]


def modality(alignment: Alignment) -> Iterator[Finding]:
    """Count the verbs whose modals differ in force."""
    return (finding for finding, _ in _other_modals(alignment))


def modal_conflict(alignment: Alignment) -> Iterator[Finding]:
    """Count those of them that have a modal in both texts. One that is left out is often style."""
    return (finding for finding, in_both in _other_modals(alignment) if in_both)


@once
def _other_modals(view: Alignment) -> list[tuple[Finding, bool]]:
    found = []
    for i, partner in view.of_a.items():
        x, y = view.a.nodes[i], view.b.nodes[partner.node]
        modals = x.word.modal, y.word.modal
        forces = {view.meaning.modal_force.get(modal, modal) for modal in modals}
        if len(forces) > 1 and set(modals) != view.meaning.legal_modals:
            spans = view.a.with_helpers(x), view.b.with_helpers(y)
            sentence = contrast(view.a.show(spans[0]), view.b.show(spans[1]))
            evidence = either(*[modal or "no modal" for modal in modals])
            finding = Finding(1.0, evidence, sentence * (i in view.shared), *spans)
            found.append((finding, all(modals)))
    return found


def quantity(alignment: Alignment) -> Iterator[Finding]:
    """Count the amounts and quantifiers that the other text contradicts, or leaves out."""
    yield from _other_bounds(alignment)
    yield from other_amounts(alignment)
    first, second = (
        {
            i: node
            for i, node in enumerate(view.a.nodes)
            if node.kind in ("number", "quantifier") and view.is_unshared(i)
        }
        for view in alignment.views()
    )
    pairs = [(i, p.node) for i, p in alignment.of_a.items() if i in first and p.node in second]
    for i, j in pairs:
        if j in second and (alignment.has_same_slot(i, j) or _has_a_neighbour(alignment, i, j)):
            x, y = first.pop(i), second.pop(j)
            sentence = contrast(x.text, y.text)
            yield Finding(1.0, f"{x.text} / {y.text}", sentence, x.span, y.span)
    left, right = (
        [
            node
            for node in unshared.values()
            if node.word.lemma not in alignment.meaning.weak_quantifiers
        ]
        for unshared in (first, second)
    )
    # Two that stand in different places may still be rivals, so together they count in full.
    for k, x in enumerate(left):
        yield Finding(0.5 if k < len(right) else OMITTED, f"{x.text} in A only", "", x.span, None)
    for k, y in enumerate(right):
        yield Finding(0.5 if k < len(left) else OMITTED, f"{y.text} in B only", "", None, y.span)


def _other_bounds(view: Alignment) -> Iterator[Finding]:
    """Find the shared numbers that are a limit in one text, and not that limit in the other."""
    if any(opposed for _, opposed in changed_markers(view)):
        return
    for i, j in view.shared.items():
        if view.a.nodes[i].kind == "number":
            (x, first), (y, second) = _bound(view.a, i), _bound(view.b, j)
            if x != y and None not in (x, y):
                words = view.a.show(first), view.b.show(second)
                amount = 1.0 if x and y else OMITTED
                yield Finding(amount, " / ".join(words), contrast(*words), first, second)


def _bound(side: Side, index: int) -> tuple[str | None, Span]:
    """Say what limit a number is, if any; None where a content word says so, and is compared."""
    node, meaning = side.nodes[index], side.meaning
    stop = node.word.token - (side.tokens[node.word.token - 1] in side.language.grammar.currencies)
    for start in range(max(stop - 2, 0), stop):
        phrase = " ".join(side.tokens[start:stop])
        if phrase in meaning.bounds or phrase in meaning.comparisons or phrase in "<>≤≥":
            return meaning.bounds.get(phrase), (side.parse[start].start, node.span[1])
    return "", node.span


def _has_a_neighbour(view: Alignment, i: int, j: int) -> bool:
    return view.shared.get(i - 1) == j - 1 or view.shared.get(i + 1) == j + 1
