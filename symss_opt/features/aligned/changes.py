"""What an alignment shows to a reader: the differences, and the table of words."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby

from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.blocks import in_blocks
from symss_opt.features.aligned.findings import Finding, contrast
from symss_opt.features.aligned.nodes import Side
from symss_opt.features.aligned.paragraphs import Outline
from symss_opt.features.comparison import Change, Claim, Match
from symss_opt.syntax.structures import Span

_RELATION_NAMES = {"same": "", "measured": "", "part": "compound"}

#: The relations of shared words that a reader should still check.
_NEAR_MISSES = {
    **dict.fromkeys(("hypernym", "measured"), "they are related"),
    **dict.fromkeys(("spelling", "same stem"), "they are spelt alike"),
}

#: Beyond this many unshared stretches in each text of a claim, they are paired block by block.
_MOST_STRETCHES = 50

#: Neighbouring nodes of one text.
Stretch = list[int]


def describe_claim(
    claim: Claim, outline: Outline, number: int, findings: dict[str, list[Finding]]
) -> None:
    """Fill in where a claim lies in each text, and how the two differ there."""
    view, (first, second) = outline.alignments[number], outline.groups[number]
    claim.first, claim.second = (
        [outline.a.spans[k] for k in first],
        [outline.b.spans[k] for k in second],
    )
    if not (first and second):
        spans = next(iter(claim.first), None), next(iter(claim.second), None)
        claim.changes = [_changed(view, *spans, ["missing_claim"])]
        return
    changes = _stated(findings)
    taken = [change for change in changes if change.terms != ["negation"]]
    changes += _unshared(view, taken)
    _attach(view, changes, findings)
    for change in changes:
        if outline.contradictions[number].keys() & change.terms and change.first and change.second:
            change.terms.append("changed_claim")
    claim.changes = sorted(changes, key=lambda change: change.first or change.second or (0, 0))
    claim.rewordings = [
        (x.span, y.span)
        for x, y in ((view.a.nodes[i], view.b.nodes[j]) for i, j in view.shared.items())
        if x.text.lower() != y.text.lower()
    ]
    claim.wordings = view.a.source.wordings, view.b.source.wordings


def _stated(findings: dict[str, list[Finding]]) -> list[Change]:
    """Make a change of each finding that has its own sentence, and is no mere absence."""
    changes: dict[tuple[Span | None, Span | None], Change] = {}
    for name, found in findings.items():
        for _, _, sentence, first, second in found:
            if sentence and (name != "negation" or (first and second)):
                changes.setdefault((first, second), Change(first, second, [name], sentence))
    return list(changes.values())


def _unshared(view: Alignment, taken: list[Change]) -> Iterator[Change]:
    """Pair the unshared stretches that stand in the same place; the rest are in one text."""
    first = _stretches(view, _covered(change.first for change in taken))
    second = _stretches(view.turned, _covered(change.second for change in taken))
    for stretches, others in in_blocks(first, second, _MOST_STRETCHES):
        yield from _paired(view, stretches, others)
    for i, j in view.shared.items():
        lemmas = view.a.nodes[i].word.lemma, view.b.nodes[j].word.lemma
        if view.of_a[i].relation in _NEAR_MISSES and view.meaning.light_verbs.isdisjoint(lemmas):
            change = _of_stretches(view, [i], [j])
            yield change._replace(
                sentence=f"{change.sentence}; {_NEAR_MISSES[view.of_a[i].relation]}"
            )


def _stretches(view: Alignment, taken: Container[int]) -> list[Stretch]:
    nodes = view.a.nodes
    stops = [i for i in range(1, len(nodes)) if not {".", "!", "?"}.isdisjoint(view.a.lead(i))]
    openers = set(stops)

    def place(i: int) -> int | None:
        spans = nodes[i].span, view.a.particle_span(nodes[i])
        is_taken = any(start in taken for start, _ in spans)
        # Where sentences were joined, the "It" that opened the second is no loss.
        is_link = nodes[i].kind == "pronoun" and i in openers and i not in view.of_a
        return bisect_right(stops, i) if view.is_unshared(i) and not (is_taken or is_link) else None

    return [list(stretch) for key, stretch in groupby(range(len(nodes)), place) if key is not None]


def _paired(view: Alignment, first: list[Stretch], second: list[Stretch]) -> Iterator[Change]:
    """Give each stretch the one that most signs put in its place: neighbours, links and roles."""
    free = [
        (other, {slot for j in other for slot in view.b.nodes[j].slots}, _roles(view.b, other))
        for other in second
    ]
    for stretch in first:
        slots = {slot for i in stretch for slot in view.carried_slots(i)}
        roles = _roles(view.a, stretch)
        signs = [
            view.count_same_neighbours(stretch, other)
            + 2 * (not slots.isdisjoint(other_slots))
            + (not roles.isdisjoint(other_roles))
            + ("verb" in roles and "verb" in other_roles)
            for other, other_slots, other_roles in free
        ]
        most = max(signs, default=0)
        yield _of_stretches(view, stretch, free.pop(signs.index(most))[0] if most > 1 else [])
    for other, _, _ in free:
        yield _of_stretches(view, [], other)


def _roles(side: Side, stretch: Stretch) -> set[str]:
    return {side.nodes[i].word.role for i in stretch}


def _of_stretches(view: Alignment, stretch: Stretch, other: Stretch) -> Change:
    nodes = [*[view.a.nodes[i] for i in stretch], *[view.b.nodes[j] for j in other]]
    roles = list(dict.fromkeys(node.word.role for node in nodes))
    return _changed(view, _span(view.a, stretch), _span(view.b, other), roles, (stretch, other))


def _changed(
    view: Alignment,
    first: Span | None,
    second: Span | None,
    terms: list[str],
    stretches: tuple[Sequence[int], Sequence[int]] = ((), ()),
) -> Change:
    x, y = view.a.quote(first or (0, 0), stretches[0]), view.b.quote(second or (0, 0), stretches[1])
    sentence = contrast(x, y) if x and y else f"Only {'A' if x else 'B'} says “{x or y}”"
    return Change(first, second, terms, sentence)


def _attach(view: Alignment, changes: list[Change], findings: dict[str, list[Finding]]) -> None:
    """Name each term in the changes where it was found. A lone "not" joins the word it denies."""
    in_a = _covered(change.first for change in changes)
    in_b = _covered(change.second for change in changes)
    for name, found in findings.items():
        for _, _, _, first, second in found:
            met = [
                {k for at in range(*span) for k in covered.get(at, ())}
                for span, covered in ((first, in_a), (second, in_b))
                if span
            ]
            for k in set.intersection(*met) if met else ():
                old = changes[k]
                old.terms.extend({name}.difference(old.terms))
                if name == "negation" and not (first and second):
                    spans = _union([first, old.first]), _union([second, old.second])
                    changes[k] = _changed(view, *spans, old.terms)


def _covered(spans: Iterable[Span | None]) -> dict[int, list[int]]:
    """For each character within the spans, list the numbers of those that hold it."""
    holders = defaultdict(list)
    for number, span in enumerate(spans):
        for at in range(*span or (0, 0)):
            holders[at].append(number)
    return holders


def _span(side: Side, stretch: Stretch) -> Span | None:
    return _union(
        s for i in stretch for s in (side.nodes[i].span, side.particle_span(side.nodes[i]))
    )


def _union(spans: Iterable[Span | None]) -> Span | None:
    ends = [end for span in spans for end in span or ()]
    return (min(ends), max(ends)) if ends else None


def list_matches(alignment: Alignment) -> list[Match]:
    """List the partners; two that differ in role appear under both."""
    matches: dict[tuple[object, ...], Match] = {}
    for turned, view in enumerate(alignment.views()):
        for index, node in enumerate(view.a.nodes):
            other, similarity, relation = view.of_a.get(index, (None, 0.0, ""))
            role, texts = node.word.role, [node.text, None]
            notes = [_RELATION_NAMES.get(relation, relation)]
            if other is not None:
                partner = view.b.nodes[other]
                texts[1] = partner.text
                if partner.word.role != role:
                    notes.append(f"{partner.word.role} in {'A' if turned else 'B'}")
            first, second = texts[::-1] if turned else texts
            key = (role, similarity, *((other, index) if turned else (index, other)))
            mass = node.mass / 2 + (matches[key].mass if key in matches else 0.0)
            note = ", ".join(filter(None, notes))
            matches[key] = Match(role, first, second, similarity, mass, note)
    return list(matches.values())
