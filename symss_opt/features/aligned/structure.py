"""Differences in how the words that two texts share are put together.

All are read from the links between words, which a passive, a dative shift or a moved adverbial
leaves as they were.
"""

from itertools import accumulate, pairwise

from symss_opt.features.aligned.alignment import SHARED, Alignment
from symss_opt.features.aligned.findings import Findings
from symss_opt.features.aligned.lexemes import are_opposite_markers
from symss_opt.features.aligned.units import Slot, Unit

_ARGUMENTS = frozenset({"subject", "object", "recipient"})


def find_structure(view: Alignment, findings: Findings) -> None:
    """Follow each shared word of the first text to its place in the second."""
    units, others, total = view.a.units, view.b.units, view.a.mass + view.b.mass
    shared = {
        i: partner.unit
        for i, partner in sorted(view.of_a.items())
        if partner.similarity >= SHARED and partner.relation not in ("repeated", "part")
    }
    # Each word's slots, with the governor given as the second text's unit.
    slots = {
        i: [
            (view.of_a[governor].unit, relation, marker)
            for governor, relation, marker in units[i].slots
            if governor in view.of_a and relation != "conjunct"
        ]
        for i in shared
    }
    _find_substitutions(view, findings)
    moved = set()
    newcomers: dict[Slot, int] | None = None
    for i, j in shared.items():
        x, y = units[i], others[j]
        if x.word.role != y.word.role:
            findings.add("role_change", x.mass / total, x.text)
            if "verb" in (x.word.role, y.word.role):
                findings.add("nominalisation", 0.5, " / ".join(sorted({x.text, y.text})))
        if not slots[i]:
            if _is_attached(x) != _is_attached(y) or x.word.role != y.word.role:
                moved.add(i)
        elif not any(slot in y.slots for slot in slots[i]):
            moved.add(i)
            if newcomers is None:
                newcomers = {
                    slot: k
                    for k, partner in shared.items()
                    for slot in others[partner].slots
                    if slot not in slots[k]
                }
            _name_move(view, i, slots[i], findings)
            _find_swap(view, i, [(s, newcomers[s]) for s in slots[i] if s in newcomers], findings)
    if moved:
        _find_reordering(view, shared, moved, findings)


def _is_attached(unit: Unit) -> bool:
    return any(relation != "conjunct" for _, relation, _ in unit.slots)


def _find_substitutions(view: Alignment, findings: Findings) -> None:
    """Weigh the words in whose very place the second text has an unlike word."""
    for i, (j, similarity, _) in view.of_a.items():
        if similarity < SHARED:
            x, y = view.a.units[i], view.b.units[j]
            if x.kind == y.kind == "name" or any(
                (partner := view.of_a.get(governor))
                and partner.similarity >= SHARED
                and (partner.unit, relation, marker) in y.slots
                for governor, relation, marker in x.slots
            ):
                share = x.mass * (1 - similarity) / (view.a.mass + view.b.mass)
                findings.add("substitution", share, " / ".join(sorted((x.text, y.text))))


def _name_move(view: Alignment, i: int, slots: list[Slot], findings: Findings) -> None:
    """Tell a new preposition from a new governor, and that from a reversed dependency."""
    x, j, others = view.a.units[i], view.of_a[i].unit, view.b.units
    for governor, relation, marker in slots:
        for new_governor, new_relation, new_marker in others[j].slots:
            if governor == new_governor:
                if relation == new_relation and marker and new_marker:
                    change = " / ".join(sorted((marker, new_marker)))
                    opposed = are_opposite_markers(marker, new_marker)
                    findings.add("antonym" if opposed else "preposition", 0.5, change)
                return
    for governor, _, _ in slots:
        if any(slot[0] == j for slot in others[governor].slots):
            findings.add("modifier_swap", 0.5, _both(x.text, others[governor].text))
            return
    if any(view.of_b[slot[0]].similarity >= SHARED for slot in slots if slot[0] in view.of_b):
        findings.add("attachment", x.mass / (view.a.mass + view.b.mass), x.text)


def _find_swap(view: Alignment, i: int, taken: list[tuple[Slot, int]], findings: Findings) -> None:
    """Count a word whose place another shared word has taken."""
    for (_, relation, _), k in taken:
        if k != i:
            name = "role_swap" if relation in _ARGUMENTS else "modifier_swap"
            findings.add(name, 0.5, _both(view.a.units[i].text, view.a.units[k].text))
            return


def _find_reordering(
    view: Alignment, shared: dict[int, int], moved: set[int], findings: Findings
) -> None:
    """Count moved words that also stand in another order, which a parser's slip does not cause."""
    rank = {j: position for position, j in enumerate(sorted(shared.values()))}
    # Stretches of words that keep their order: where each goes, and a moved word in it.
    goes: list[int] = []
    culprits: list[str] = []
    for (_, before), (i, j) in pairwise([(-1, -1), *shared.items()]):
        if before < 0 or rank[j] - rank[before] not in (0, 1):
            goes.append(rank[j])
            culprits.append("")
        if i in moved:
            culprits[-1] = culprits[-1] or view.a.units[i].text
    if len(goes) < 2:
        return
    for culprit in filter(None, culprits):
        findings.add("word_order", 0.5, culprit)
    # Two stretches have traded places around a third when three stand in falling order.
    highest = list(accumulate(goes, max))
    lowest = list(accumulate(reversed(goes), min))[::-1]
    pivots = [k for k, place in enumerate(goes) if highest[k] > place > lowest[k]]
    for k, culprit in enumerate(culprits):
        if culprit and any((goes[k] - goes[pivot]) * (k - pivot) < 0 for pivot in pivots):
            findings.add("transposition", 0.5, culprit)
            return


def _both(first: str, second: str) -> str:
    return " ↔ ".join(sorted((first, second)))
