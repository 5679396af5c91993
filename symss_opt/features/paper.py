"""W-SyMSS (Serrano et al. 2015): the heads of phrases with the same role are compared.

The paper's formula has one subject, verb, object and adverbial, and any number of other phrases.
A real sentence has several of each role, so these are matched one to one, for the greatest total
similarity, and the surplus joins the other phrases. A role that only one text has, and any other
phrase left over, counts towards the penalty. ``experiments.reproduce.choices`` tests this reading.
"""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from scipy.optimize import linear_sum_assignment

from symss_opt._names import ROLES
from symss_opt.features.comparison import Comparison, Match
from symss_opt.features.definition import Definition
from symss_opt.lexicon import Key, Measure, similarity_blocks
from symss_opt.syntax.structures import Analysis

TERMS = (Definition("unshared_role", "a phrase has no partner in its role", "count"),)
VERSION = 1


class Head(NamedTuple):
    """The head of a phrase, as WordNet knows it and as it is written."""

    key: Key
    text: str


def compare(
    pairs: Sequence[tuple[Analysis, Analysis]], measure: Measure, detail: bool = False
) -> list[Comparison]:
    """Compare each pair of texts, naming the matched words if ``detail`` is set."""
    return [summarise(_match_texts(a, b, measure), detail) for a, b in pairs]


def heads(analysis: Analysis) -> dict[str, list[Head]]:
    """List the heads of a text by role."""
    found: dict[str, list[Head]] = {role: [] for role in ROLES}
    for phrase in analysis.phrases:
        found[phrase.role].append(Head((phrase.lemma, phrase.pos), phrase.head))
    # Adjective, adverb and quantity phrases within a phrase are nested phrases too.
    found["other"] += (
        Head((word.lemma, word.pos), word.text)
        for word in analysis.words
        if not word.is_head and (word.pos in ("a", "r") or word.kind == "number")
    )
    if not any(found.values()):
        # With no phrase ("?!", an emoji) the text stands as one word, and so equals itself.
        words = [token.text for token in analysis.tokens]
        found["other"].append(Head(("_".join(words).lower(), "n"), " ".join(words)))
    return found


def match_heads(
    role: str, first: list[Head], second: list[Head], measure: Measure, language: str
) -> tuple[list[Match], list[Head], list[Head]]:
    """Match heads one to one; return the matches and what is left of each side."""
    if not (first and second):
        return [], first, second
    if first > second:
        # Ties decide which heads are left, so they must fall alike for either order of the texts.
        matches, rest_second, rest_first = match_heads(role, second, first, measure, language)
        flipped = [match._replace(first=match.second, second=match.first) for match in matches]
        return flipped, rest_first, rest_second
    keys = [head.key for head in first], [head.key for head in second]
    (matrix,) = similarity_blocks([keys], measure, language)
    rows, columns = (side.tolist() for side in linear_sum_assignment(matrix, maximize=True))
    matches = [
        Match(role, first[row].text, second[column].text, float(matrix[row, column]), 1.0)
        for row, column in zip(rows, columns, strict=True)
    ]
    return matches, _without(first, set(rows)), _without(second, set(columns))


def unmatched(role: str, first: list[Head], second: list[Head]) -> list[Match]:
    """Record heads that have no partner, and so no mass."""
    return [
        *(Match(role, head.text, None, 0.0, 0.0) for head in first),
        *(Match(role, None, head.text, 0.0, 0.0) for head in second),
    ]


def summarise(matches: list[Match], detail: bool = False) -> Comparison:
    """Add matches up into a row."""
    by_role = [[match for match in matches if match.role == role] for role in ROLES]
    unshared = [match for match in matches if not match.mass]
    row = [
        *(fsum(match.similarity for match in group) for group in by_role),
        *(fsum(match.mass for match in group) for group in by_role),
    ]
    penalties = {"unshared_role": float(len(unshared))}
    if not detail:
        return Comparison(row, penalties)
    words = [f"{match.first or match.second} ({match.role})" for match in unshared]
    return Comparison(row, penalties, matches, {"unshared_role": words} if words else {})


def _match_texts(a: Analysis, b: Analysis, measure: Measure) -> list[Match]:
    first, second, matches = heads(a), heads(b), []
    for role in ROLES:
        paired, rest_first, rest_second = match_heads(
            role, first[role], second[role], measure, a.language
        )
        matches += paired
        if paired and role != "other":
            first["other"] += rest_first
            second["other"] += rest_second
        else:
            matches += unmatched(role, rest_first, rest_second)
    return matches


def _without(items: list[Head], positions: set[int]) -> list[Head]:
    return [item for position, item in enumerate(items) if position not in positions]
