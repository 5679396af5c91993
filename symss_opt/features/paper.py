"""W-SyMSS (Serrano et al. 2015): the heads of phrases with the same role are compared.

The paper's formula has one phrase for each role. A real sentence has several, one or more in each
clause, so the heads of a role are matched one to one, for the greatest total similarity, and each
head left over counts towards the penalty. ``experiments/reproduce/choices.py`` tests the reading.
"""

from collections.abc import Sequence
from math import fsum
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from symss_opt._names import ROLES
from symss_opt.features.comparison import Comparison, Match
from symss_opt.lexicon import similarity_blocks
from symss_opt.syntax.structures import Analysis

PENALTIES = ("unshared_role",)
VERSION = 1


class _Head(NamedTuple):
    key: tuple[str, str]
    text: str


def compare(
    pairs: Sequence[tuple[Analysis, Analysis]], measure: Any, detail: bool = False
) -> list[Comparison]:
    """Compare each pair of texts, naming the matched words if ``detail`` is set."""
    heads = [(_heads(first), _heads(second)) for first, second in pairs]
    blocks = [
        ([head.key for head in first[role]], [head.key for head in second[role]])
        for first, second in heads
        for role in ROLES
        if first[role] and second[role]
    ]
    matrices = iter(similarity_blocks(blocks, measure))
    comparisons = []
    for first, second in heads:
        matches = {}
        for role in ROLES:
            shared = first[role] and second[role]
            matrix = next(matrices) if shared else np.empty((0, 0))
            matches[role] = _match(role, first[role], second[role], matrix)
        comparisons.append(_summarise(matches, detail))
    return comparisons


def _heads(analysis: Analysis) -> dict[str, list[_Head]]:
    heads: dict[str, list[_Head]] = {role: [] for role in ROLES}
    for phrase in analysis.phrases:
        heads[phrase.role].append(_Head((phrase.lemma, phrase.pos), phrase.head))
    # Adjective, adverb and quantity phrases within a phrase are nested phrases too.
    heads["other"] += (
        _Head((word.lemma, word.pos), word.text)
        for word in analysis.words
        if not word.is_head and (word.pos in ("a", "r") or word.kind == "number")
    )
    if not any(heads.values()):
        # With no phrase ("?!", an emoji) the text stands as one word, and so equals itself.
        words = [token.text for token in analysis.tokens]
        heads["other"].append(_Head(("_".join(words).lower(), "n"), " ".join(words)))
    return heads


def _match(role: str, first: list[_Head], second: list[_Head], matrix: np.ndarray) -> list[Match]:
    """Pair the heads of one role; those left over have no mass."""
    rows, columns = (side.tolist() for side in linear_sum_assignment(matrix, maximize=True))
    paired = zip(rows, columns, strict=True)
    return [
        *(Match(role, first[i].text, second[j].text, float(matrix[i, j]), 1.0) for i, j in paired),
        *(Match(role, head.text, None, 0.0, 0.0) for i, head in enumerate(first) if i not in rows),
        *(Match(role, None, h.text, 0.0, 0.0) for j, h in enumerate(second) if j not in columns),
    ]


def _summarise(by_role: dict[str, list[Match]], detail: bool) -> Comparison:
    matches = [match for group in by_role.values() for match in group]
    unshared = [match for match in matches if not match.mass]
    row = [
        *(fsum(match.similarity for match in group) for group in by_role.values()),
        *(fsum(match.mass for match in group) for group in by_role.values()),
        float(len(unshared)),
    ]
    if not detail:
        return Comparison(row)
    words = [f"{match.first or match.second} ({match.role})" for match in unshared]
    return Comparison(row, matches, {"unshared_role": words} if words else {})
