"""Turn a phrase-structure tree into tokens with spaCy's English dependency labels."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from symss_opt.languages.en.constituency.clauses import clause_function, gap
from symss_opt.languages.en.constituency.constituents import (
    ADJECTIVES,
    ADVERBS,
    CLAUSES,
    COORDINATORS,
    NOUN_PHRASES,
    NOUNS,
    PUNCTUATION,
    VERBS,
    Constituent,
    from_tree,
)
from symss_opt.languages.en.constituency.heads import conjuncts, is_possessive, mark_heads
from symss_opt.syntax.structures import Token

if TYPE_CHECKING:
    from nltk import Tree

_NOMINALS = NOUN_PHRASES | NOUNS

#: The function of a dependent about which its surroundings say nothing more.
_BY_CATEGORY = {
    **dict.fromkeys(PUNCTUATION, "punct"),
    **dict.fromkeys(COORDINATORS, "cc"),
    **dict.fromkeys(ADVERBS, "advmod"),
    **dict.fromkeys(ADJECTIVES, "amod"),
    **dict.fromkeys(_NOMINALS, "npadvmod"),
    **dict.fromkeys(CLAUSES, "advcl"),
    **dict.fromkeys(("PP", "WHPP"), "prep"),
    **dict.fromkeys(("PRT", "RP"), "prt"),
    **dict.fromkeys(("INTJ", "UH"), "intj"),
    **dict.fromkeys(("DT", "WDT", "WP"), "det"),
    **dict.fromkeys(("PRP$", "WP$"), "poss"),
    **dict.fromkeys(("CD", "QP"), "nummod"),
    **dict.fromkeys(("$", "#"), "nmod"),
    "PDT": "predet",
    "POS": "case",
    "LST": "meta",
    "VP": "acl",
}


def to_tokens(tree: Tree, lemmas: Sequence[str], start: int = 0) -> list[Token]:
    """Convert one sentence's tree, which has neither function tags nor traces.

    ``start`` is the position of its first word in the text.
    """
    root = from_tree(tree, enumerate(lemmas, start))
    mark_heads(root)
    arcs = {word.position: (dep, governor.position) for word, governor, dep in _arcs(root)}
    return [
        Token(text, lemma, tag, *arcs.get(position, ("ROOT", position)))
        for position, ((text, tag), lemma) in enumerate(zip(tree.pos(), lemmas, strict=True), start)
    ]


def _arcs(node: Constituent) -> Iterator[tuple[Constituent, Constituent, str]]:
    """Yield a word, its governor and its label, for every word under a node except the head."""
    joined = conjuncts(node)
    governor = node.word
    for child in node.children:
        yield from _arcs(child)
        if child is node.head:
            continue
        if child in joined:
            # Each conjunct hangs from the one before it, and takes the dependents that follow.
            yield child.word, governor, "conj"
            governor = child.word
        elif child.label == "WHNP" and node.label in {"SBAR", "SBARQ"} and node.head:
            yield child.word, *gap(node.head)
        else:
            later = [other for other in joined if other.word.position > child.word.position]
            # In "came and never left" the adverb belongs to the second verb.
            is_opening = later and child.follows(COORDINATORS)
            yield child.word, later[0].word if is_opening else governor, _function(child, node)


def _function(child: Constituent, parent: Constituent) -> str:
    if child.label in PUNCTUATION:
        return "punct"
    if child.word.text in {"not", "n't", "never"} and child.label in {"RB", "ADVP"}:
        return "neg"
    if child.word.text in {"both", "either", "neither"} and conjuncts(parent):
        return "preconj"
    if child.label == "PRN":
        return _parenthesis_function(child, parent)
    if parent.label in CLAUSES | {"VP"}:
        function = clause_function(child, parent)
    elif parent.label in NOUN_PHRASES:
        function = _noun_function(child, parent)
    elif parent.label in {"PP", "WHPP"}:
        function = _preposition_function(child, parent)
    elif parent.label == "QP":
        function = "compound" if child.label == "CD" else "quantmod"
    elif parent.label == "ADJP" and child.label in CLAUSES:
        function = "xcomp" if child.label == "S" else "ccomp"
    else:
        function = "compound" if parent.label in VERBS else None
    return function or _BY_CATEGORY.get(child.label, "dep")


def _parenthesis_function(child: Constituent, parent: Constituent) -> str:
    inner = child.head.label if child.head else ""
    if inner == "SBAR":
        return "relcl" if parent.label in NOUN_PHRASES else "advcl"
    if inner in CLAUSES:
        return "parataxis"
    return "appos" if inner in _NOMINALS else _BY_CATEGORY.get(inner, "dep")


def _noun_function(child: Constituent, parent: Constituent) -> str | None:
    if child.label in NOUN_PHRASES and is_possessive(child):
        return "poss"
    if child.word.position < parent.word.position:
        if child.label in _NOMINALS:
            return "compound"
        return "amod" if child.label in VERBS | {"VP", "UCP"} else None
    if child.label == "SBAR":
        # "The claim that it works" has a subordinator, where a relative clause has a gap.
        return "acl" if child.children[0].label == "IN" else "relcl"
    if child.label in CLAUSES | VERBS | {"RRC"}:
        return "acl"
    return "appos" if child.label in _NOMINALS | {"UCP"} else None


def _preposition_function(child: Constituent, parent: Constituent) -> str | None:
    if child.word.position < parent.word.position:
        return None
    if child.label in CLAUSES | {"VP", "IN", "TO"}:
        return "pcomp"
    if child.label == "PP" or any(sister.label in {"NP", "WHNP"} for sister in child.before()):
        return None
    return "pcomp" if child.label in ADVERBS else "pobj"
