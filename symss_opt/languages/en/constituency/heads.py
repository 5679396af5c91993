"""Find the head of every phrase.

The tables descend from Collins's (1999), changed to give spaCy's heads: the main verb rather than
its auxiliary, the clause rather than its subordinator, the owner rather than the possessive
ending, and the first conjunct of a coordination.
"""

from collections.abc import Collection
from itertools import pairwise

from symss_opt.languages.en.constituency.constituents import (
    ADJECTIVES,
    ADVERBS,
    CLAUSES,
    COORDINATORS,
    NOUN_PHRASES,
    NOUNS,
    VERBS,
    Constituent,
)
from symss_opt.languages.en.constituency.words import AUXILIARIES

_PREPOSITIONS = {"IN", "TO", "RP"}
_FIRST, _LAST = 0, -1

#: For each phrase, where to look for its head and for which labels, in order of preference.
_HEADS: dict[str, list[tuple[int, Collection[str]]]] = {
    "S": [
        (_FIRST, {"VP"}),
        (_FIRST, VERBS),
        (_LAST, {"S", "SINV", "SQ", "SBARQ"}),
        (_LAST, {"ADJP", "NP", "UCP"}),
        (_LAST, {"PP", "SBAR", "ADVP"}),
    ],
    "SINV": [(_LAST, {"VP"}), (_FIRST, {*VERBS, "MD"}), (_LAST, CLAUSES)],
    "SQ": [(_FIRST, {"VP"}), (_FIRST, {*VERBS, "MD"}), (_FIRST, CLAUSES)],
    "SBAR": [(_FIRST, {"S", "SQ", "SINV"}), (_FIRST, {"SBAR", "FRAG", "VP"}), (_LAST, {"NP"})],
    "SBARQ": [(_FIRST, {"SQ"}), (_FIRST, {"S", "SINV", "SBARQ", "FRAG", "VP"})],
    # A verb that was tagged as a noun or an adjective still stands first.
    "VP": [(_FIRST, VERBS), (_FIRST, {"MD", "TO", "JJ", "POS", *NOUNS}), (_FIRST, {"VP", "ADJP"})],
    "PP": [(_FIRST, _PREPOSITIONS), (_FIRST, VERBS), (_FIRST, {"PP"})],
    "WHPP": [(_FIRST, _PREPOSITIONS)],
    "ADJP": [
        (_LAST, {"JJ", "JJR", "JJS", "VBN", "VBG"}),
        (_FIRST, {"ADJP"}),
        (_LAST, {*NOUNS, "QP", "CD"}),
        (_LAST, ADVERBS),
    ],
    "ADVP": [
        (_LAST, {"RB", "RBR", "RBS"}),
        (_FIRST, {"ADVP"}),
        (_LAST, {"IN", "RP", *ADJECTIVES}),
    ],
    "QP": [(_LAST, {"CD"}), (_LAST, NOUNS), (_LAST, {"DT", "PDT", *ADJECTIVES})],
    "NP": [
        (_LAST, {*NOUNS, "NX", "PRP", "EX"}),
        (_FIRST, {"NP", "WHNP"}),
        (_LAST, {"NML", "CD", "QP"}),
        (_LAST, {*ADJECTIVES, "VBG", "FW", "WP", "WDT"}),
        (_LAST, {"DT", "RB", "RBR", "$", "UCP"}),
    ],
}
_HEADS |= dict.fromkeys(NOUN_PHRASES, _HEADS["NP"]) | {"WHADJP": _HEADS["ADJP"]}
_ANY_PHRASE = [(_FIRST, {"VP", "S", "SINV"}), (_FIRST, {"NP"}), (_FIRST, {*CLAUSES, "ADJP", "PP"})]

#: What each kind of phrase can be a coordination of.
_CONJUNCTS: dict[str, Collection[str]] = {
    **dict.fromkeys(CLAUSES, CLAUSES | {"FRAG"}),
    **dict.fromkeys(NOUN_PHRASES, NOUN_PHRASES | NOUNS | {"PRP", "CD", "QP", "DT"}),
    "VP": VERBS | {"VP"},
    "PP": {"PP", "IN"},
    "ADJP": ADJECTIVES | {"VBN", "VBG"},
    "ADVP": ADVERBS | {"IN"},
    "UCP": CLAUSES | NOUN_PHRASES | NOUNS | ADJECTIVES | VERBS | {"VP", "PP", "ADVP"},
}


def mark_heads(node: Constituent) -> None:
    """Set the head of a phrase and of every phrase within it."""
    for child in node.children:
        mark_heads(child)
    if node.children:
        node.head = _head(node)


def _head(node: Constituent) -> Constituent:
    if node.label in VERBS:
        return node.children[-1]
    if joined := conjuncts(node):
        return joined[0]
    if node.label in {"VP", "SQ"} and (phrases := node.find({"VP"})):
        verbs = [verb for verb in phrases[0].before() if verb.label in VERBS]
        # In "as he does at home" the inner verb phrase has lost its verb.
        is_elided = phrases[0].word.label in _PREPOSITIONS | ADVERBS
        return next((verb for verb in verbs if is_elided or not is_auxiliary(verb)), phrases[0])
    candidates = [c for c in node.content if not is_possessive(c) and c.label not in COORDINATORS]
    for side, labels in _HEADS.get(node.label, _ANY_PHRASE):
        if found := [child for child in candidates if child.label in labels]:
            return found[side]
    return (candidates or node.content or node.children)[0]


def conjuncts(node: Constituent) -> list[Constituent]:
    """List the children that a phrase coordinates, if it is a coordination."""
    if node.label in CLAUSES and node.find({"VP"}):
        return []
    members = [c for c in node.find(_CONJUNCTS.get(node.label, ())) if not is_possessive(c)]
    if node.label == "S":
        # In "if it rains, we stay and they go" the condition is no conjunct.
        members = [child for child in members if child.label != "SBAR"] or members
    elif node.label == "VP" and len(node.find({"VP"})) > 1:
        members = node.find({"VP"})
    # Commas alone join clauses and verb phrases; between noun phrases they mark an apposition.
    is_listed = node.label in CLAUSES | {"VP"}
    joined: list[Constituent] = []
    has_coordinator = False
    for left, right in pairwise(members):
        between = node.children[node.children.index(left) + 1 : node.children.index(right)]
        is_coordinated = any(c.label in COORDINATORS or c.text == ";" for c in between)
        if is_coordinated or any(c.label in {",", ":"} for c in between):
            joined += [right] if joined else [left, right]
            has_coordinator |= is_coordinated or (is_listed and left.label == right.label)
    return joined if has_coordinator else []


def is_auxiliary(node: Constituent) -> bool:
    """Say whether a word can be an auxiliary."""
    return node.label in {"MD", "TO"} or (node.label in VERBS and node.text in AUXILIARIES)


def is_possessive(node: Constituent) -> bool:
    """Say whether a node is a possessive ending, or a noun phrase that closes with one."""
    if node.label == "POS":
        return node.parent is not None and node.parent.label != "VP"
    return node.label in NOUN_PHRASES and node.children[-1].label == "POS"
