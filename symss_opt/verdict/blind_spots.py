"""What to ask a judge about an unsure pair, and how far its yes can be trusted there.

A judge reads meaning well. It is nearly blind to order, values, symbols and small words.
"""

from symss_opt.data.text import Pair
from symss_opt.features.aligned import exact, grammar, meaning, questions, structure, swaps
from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.nodes import Side
from symss_opt.features.aligned.paragraphs import Outline
from symss_opt.features.aligned.rows import passages_of
from symss_opt.features.aligned.typos import TYPO
from symss_opt.features.values import pair_values
from symss_opt.verdict.pairing import pair_tokens
from symss_opt.verdict.result import Referral, Trust
from symss_opt.verdict.tokens import Tokens

_UNSEEN = (
    grammar.symbol,
    grammar.and_or,
    meaning.modal_conflict,
    questions.sentence_type,
    exact.other_asides,
)
_PROSE_MARKS = frozenset("?'\"()-")


def referral(outline: Outline, is_blind: bool) -> Referral:
    """List the claims that differ. With ``is_blind``, the judge is known to miss something."""
    views = outline.alignments
    is_blind = is_blind or outline.first_moved() is not None or any(map(_is_blind_spot, views))
    is_moved = any(any(structure.transposition(view)) and not _is_converse(view) for view in views)
    trust: Trust = "none" if is_blind else "little" if is_moved else "full"
    return Referral(tuple(pair for pair in map(_passages, views) if pair[0] != pair[1]), trust)


def _passages(view: Alignment) -> Pair:
    """Give a claim's passages; as they are written, where a guess has made them alike."""
    first, second = passages_of(view)
    has_typo = any(TYPO in token.morph for token in (*view.a.parse, *view.b.parse))
    return (_written(view.a), _written(view.b)) if has_typo or first == second else (first, second)


def _written(side: Side) -> str:
    return side.show(side.span(0, -1)) if side.parse else ""


def _is_blind_spot(view: Alignment) -> bool:
    finders = _UNSEEN if _is_converse(view) else (*_UNSEEN, swaps.role_swap, swaps.modifier_swap)
    if any(any(find(view)) for find in finders):
        return True
    a, b = pair_tokens(view)
    return any(rule(a, b) for rule in (_has_lone_sign, _has_other_small_word, _has_other_order))


def _is_converse(view: Alignment) -> bool:
    """Say whether an opposite could turn a swap back, as "bought from" does with "sold to"."""
    return any(partner.relation == "antonym" for partner in view.of_a.values())


def _has_lone_sign(a: Tokens, b: Tokens) -> bool:
    """Find a mark, a code or a figure that only one text has."""
    marks = {this.forms[i] for this in (a, b) for i in this.left_over()} - _PROSE_MARKS
    _, first, second = pair_values(a.side.values, b.side.values)
    return any(not any(map(str.isalnum, mark)) for mark in marks) or any(
        value.kind in ("code", "literal")
        or (not others and this.side.show(value.span)[0].isdigit())
        for this, values, others in ((a, first, second), (b, second, first))
        for value in values
    )


def _has_other_small_word(a: Tokens, b: Tokens) -> bool:
    """Say whether only a pronoun, a connective or the preposition of a number has changed."""
    return all(
        this.left_over() and all(_turns(this, i) for i in this.left_over()) for this in (a, b)
    )


def _turns(this: Tokens, i: int) -> bool:
    token = this.side.parse[i]
    if i in this.nodes:
        return this.nodes[i].kind == "pronoun"
    after = this.nodes.get(this.beside(i)[1])
    return token.dep not in ("prep", "agent", "dative", "det", "punct") or bool(
        after and after.value
    )


def _has_other_order(a: Tokens, b: Tokens) -> bool:
    """Find actions that have only changed places, or a "not" or an "only" before another word."""
    language = a.side.language
    scoping = language.grammar.negators | language.harmless.focus_words
    for i in a.kept:
        if i in a.partners and a.forms[i] in scoping:
            word = a.partners.get(_next_word(a, i))
            if word is not None and word != _next_word(b, a.partners[i]):
                return True
    if a.left_over() or b.left_over():
        return False
    actions = [a.partners[i] for i in a.kept if a.is_verb(i) and a.nodes[i].kind != "copula"]
    return actions != sorted(actions)


def _next_word(this: Tokens, i: int) -> int:
    return next((k for k in this.kept if k > i and k in this.nodes), -1)
