"""From an alignment to a row of the feature matrix."""

from collections.abc import Sequence
from typing import Any

from symss_opt._names import ROLES
from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.content import find_content
from symss_opt.features.aligned.findings import Findings, saturate
from symss_opt.features.aligned.matching import align
from symss_opt.features.aligned.meaning import find_meaning
from symss_opt.features.aligned.structure import find_structure
from symss_opt.features.aligned.units import make_side
from symss_opt.features.comparison import Comparison, Match
from symss_opt.syntax.structures import Analysis

VERSION = 1

#: Counted differences, each scaled by a power of the texts' overlap: a negation does not make two
#: unrelated sentences more unrelated.
_COUNTS = {
    "role_swap": 2,
    "modifier_swap": 2,
    "transposition": 2,
    "word_order": 0,
    "nominalisation": 1,
    "preposition": 2,
    "negation": 2,
    "antonym": 1,
    "modality": 2,
    "quantity": 1,
}
#: Differences that are shares of the texts.
_SHARES = (
    "role_change",
    "attachment",
    "substitution",
    "added_phrase",
    "clause_core",
    "thin_overlap",
    "topic",
    "length",
    "function_words",
)
PENALTIES = (*_COUNTS, *_SHARES)

_RELATION_NAMES = {"same": "", "measured": "", "part": "compound"}
_ROLE_COLUMN = {role: column for column, role in enumerate(ROLES)}


def compare(
    pairs: Sequence[tuple[Analysis, Analysis]], measure: Any, detail: bool = False
) -> list[Comparison]:
    """Compare each pair of texts, naming the words behind each term if ``detail`` is set."""
    analyses = {id(analysis): analysis for pair in pairs for analysis in pair}
    sides = {key: make_side(analysis) for key, analysis in analyses.items()}
    # Ties are broken by position, so the texts are aligned in one order, however they came.
    turned = [list(a.tokens) > list(b.tokens) for a, b in pairs]
    ordered = [
        (sides[id(b)], sides[id(a)]) if turn else (sides[id(a)], sides[id(b)])
        for (a, b), turn in zip(pairs, turned, strict=True)
    ]
    comparisons = []
    for alignment, turn in zip(align(ordered, measure), turned, strict=True):
        penalties, _ = _penalties(alignment)
        comparison = Comparison([*_role_columns(alignment), *penalties])
        if detail:
            as_given = alignment.views()[turn]
            comparison.matches = _matches(as_given)
            comparison.evidence = _evidence(*_penalties(as_given))
        comparisons.append(comparison)
    return comparisons


def _role_columns(alignment: Alignment) -> list[float]:
    """Sum mass times similarity, and mass, for each role; each text gives half."""
    similarity, mass = [0.0] * len(ROLES), [0.0] * len(ROLES)
    for side, partners in ((alignment.a, alignment.of_a), (alignment.b, alignment.of_b)):
        for index, unit in enumerate(side.units):
            column = _ROLE_COLUMN[unit.word.role]
            mass[column] += unit.mass / 2
            if index in partners:
                similarity[column] += unit.mass / 2 * partners[index].similarity
    return similarity + mass


def _penalties(alignment: Alignment) -> tuple[list[float], Findings]:
    findings = Findings()
    overlap = find_content(alignment, findings)
    find_meaning(alignment, findings)
    for view in alignment.views():
        find_structure(view, findings)
    amounts = findings.amounts
    counts = [saturate(amounts[name]) * overlap**power for name, power in _COUNTS.items()]
    return [*counts, *[amounts[name] for name in _SHARES]], findings


def _evidence(penalties: list[float], findings: Findings) -> dict[str, list[str]]:
    return {
        name: list(dict.fromkeys(filter(None, findings.evidence[name])))
        for name, value in zip(PENALTIES, penalties, strict=True)
        if value
    }


def _matches(alignment: Alignment) -> list[Match]:
    """List the partners role by role; two that differ in role appear under both."""
    matches: dict[tuple[object, ...], Match] = {}
    for turned, view in enumerate(alignment.views()):
        for index, unit in enumerate(view.a.units):
            other, similarity, relation = view.of_a.get(index, (None, 0.0, ""))
            role, texts = unit.word.role, [unit.text, None]
            notes = [_RELATION_NAMES.get(relation, relation)]
            if other is not None:
                partner = view.b.units[other]
                texts[1] = partner.text
                if partner.word.role != role:
                    notes.append(f"{partner.word.role} in {'A' if turned else 'B'}")
            first, second = texts[::-1] if turned else texts
            key = (role, similarity, *((other, index) if turned else (index, other)))
            mass = unit.mass / 2 + (matches[key].mass if key in matches else 0.0)
            note = ", ".join(filter(None, notes))
            matches[key] = Match(role, first, second, similarity, mass, note)
    return sorted(matches.values(), key=lambda match: _ROLE_COLUMN[match.role])
