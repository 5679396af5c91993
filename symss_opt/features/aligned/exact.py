"""Differences in what is compared exactly, and that the words alone do not show."""

from collections.abc import Iterator
from itertools import zip_longest

from rapidfuzz.distance import Levenshtein

from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.findings import Finding, contrast, either, once, replaced
from symss_opt.features.values import Value, pair_values
from symss_opt.syntax.asides import Aside

#: A smiley or a link's address in one text alone is shown, and costs little.
_LONE_ASIDE = 0.01


def other_amounts(view: Alignment) -> Iterator[Finding]:
    """Find the measures and times that differ, though no number does: 5 mg and 5 g."""
    for x, y in _rivals(view):
        ours, other = view.a.nodes_within(x.span), view.b.nodes_within(y.span)
        numbers = [i for i in ours if view.a.nodes[i].kind == "number" or x.kind == "weekday"]
        is_unseen = not any(map(view.is_unshared, numbers))
        # A date with no year may belong to a range: "21 to 28 January".
        is_whole = x.kind in ("measure", "time", "weekday") or (
            x.kind == "date" and len(ours) != 2 and bool(numbers)
        )
        if is_whole and is_unseen and view.count_same_neighbours(ours, other):
            yield replaced(view, x.span, y.span)


def other_literals(view: Alignment) -> Iterator[Finding]:
    """Find the codes and literals that differ, though their words seem shared: -r and -R."""
    for x, y in _rivals(view):
        is_seen = any(map(view.is_unshared, view.a.nodes_within(x.span)))
        is_seen &= any(map(view.turned.is_unshared, view.b.nodes_within(y.span)))
        if x.kind in ("code", "literal") and not is_seen:
            yield replaced(view, x.span, y.span)


@once
def _rivals(view: Alignment) -> list[tuple[Value, Value]]:
    """Pair the unequal values that stand in one place, and the fields that have one key."""
    if not (view.a.values and view.b.values):
        return []
    _, first, second = pair_values(view.a.values, view.b.values)
    holders = {j: y for y in second for j in view.b.nodes_within(y.span)}
    rivals: dict[Value, Value] = {}
    for x in first:
        partners = (view.of_a[i].node for i in view.a.nodes_within(x.span) if i in view.of_a)
        others = (holders[j] for j in partners if j in holders)
        alike = (
            y
            for y in others
            if y.kind == x.kind and (y.dimension == x.dimension or x.kind == "measure")
        )
        if y := next(alike, None):
            rivals.setdefault(y, x)
    return [(x, y) for y, x in rivals.items()]


def other_fields(view: Alignment) -> Iterator[Finding]:
    """Find the keys of a record that have taken another key's value."""
    _, first, second = pair_values(view.a.source.fields, view.b.source.fields)
    given, moved = {y.dimension: y for y in second}, {y.magnitude for y in second}
    for x in first:
        if x.dimension in given and x.magnitude in moved:
            yield replaced(view, x.span, given[x.dimension].span, f", for “{x.dimension}”")


def other_asides(view: Alignment) -> Iterator[Finding]:
    """Compare what the parser was not shown: symbols, the addresses of links, and markup."""
    first, second = view.a.source.asides, view.b.source.asides
    if first or second:
        yield from _compared(*([x for x in side if x.kind != "layout"] for side in (first, second)))
        layouts = [[x for x in side if x.kind == "layout"] for side in (first, second)]
        yield from _compared(*layouts) if all(layouts) else ()


def _compared(first: list[Aside], second: list[Aside]) -> Iterator[Finding]:
    for edit in Levenshtein.opcodes([x.key for x in first], [y.key for y in second]):
        ours, other = first[edit.src_start : edit.src_end], second[edit.dest_start : edit.dest_end]
        for x, y in zip_longest(ours, other) if edit.tag != "equal" else ():
            n_telling = sum([bool(z) and z.kind in ("symbol", "address") for z in (x, y)])
            amount = (0.0, _LONE_ASIDE, 1.0)[n_telling]
            if x and y:
                yield Finding(
                    amount, either(x.text, y.text), contrast(x.text, y.text), x.span, y.span
                )
            else:
                text = (x or y).text
                sentence = f"Only {'A' if x else 'B'} has “{text}”"
                yield Finding(amount, text, sentence, x and x.span, y and y.span)
