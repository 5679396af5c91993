"""Give one form to the wordings that mean the same, before any word is compared.

A new token keeps the span of what it replaces, so an explanation still shows the text as written.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from symss_opt.features.aligned.dates import date_at, unpadded
from symss_opt.features.aligned.edits import Splice, spliced
from symss_opt.features.aligned.lexemes import are_converse_markers, are_opposite_markers
from symss_opt.features.aligned.units import GRADE, Side
from symss_opt.languages.en.grammar import CURRENCIES
from symss_opt.languages.en.meaning import (
    ADDRESSEE,
    AND_OR,
    ARITHMETIC,
    CORRELATIVES,
    DOUBTFUL_POLITE_WORD,
    MINUS_WORDS,
    POLITE_WORDS,
    REQUEST_OPENERS,
    REWORDINGS,
    SYMMETRIC_MARKERS,
)
from symss_opt.languages.en.numerals import could_be_number
from symss_opt.syntax.structures import Token

_LONGEST_PHRASE = 4
_PHRASE_OPENERS = {phrase[0] for phrase in REWORDINGS}
_OPENERS = {phrase[0] for phrase in ARITHMETIC}.union(
    CORRELATIVES, MINUS_WORDS, POLITE_WORDS, REQUEST_OPENERS
)
_VERSION = re.compile(r"v\d[\d.]*")


def reworded(tokens: Sequence[Token]) -> Sequence[Token]:
    """Return the tokens in their standard wording: the same object, if they are so already."""
    lower = [token.text.lower() for token in tokens]
    splices, done = [], 0
    for i, word in enumerate(lower):
        splice = None
        if i >= done and word in _OPENERS:
            splice = _filler(tokens, lower, i) or _arithmetic(tokens, lower, i)
            splice = splice or _sign(tokens, lower, i)
        elif i >= done and (len(word) < 3 or not word.isalpha()):
            splice = date_at(tokens, i) or unpadded(tokens, i) or _label(tokens, i)
        if splice:
            splices.append(splice)
            done = splice.stop
    if not splices:
        return tokens
    new = spliced(tokens, splices)
    return new if any(token.text[0].isalnum() for token in new) else tokens


def in_common_words(a: Side, b: Side) -> tuple[Sequence[Token], Sequence[Token]]:
    """Shorten fixed phrases to one word, where the other text says the same or the opposite.

    Elsewhere the "front" of "in front of" stays a word like any other.
    """
    first, second = _phrases(a), _phrases(b)
    if not (first or second):
        return a.parse, b.parse

    def shortened(
        side: Side, own: list[Splice], other: Side, theirs: list[Splice]
    ) -> Sequence[Token]:
        inside = {i for start, stop, _ in theirs for i in range(start, stop)}
        said = {(word, word) for i, word in enumerate(other.tokens) if i not in inside}
        said |= {_forms(other, splice) for splice in theirs}
        needed = [s for s in own if any(_answers(_forms(side, s), forms) for forms in said)]
        return spliced(side.parse, needed) if needed else side.parse

    return shortened(a, first, b, second), shortened(b, second, a, first)


def _forms(side: Side, splice: Splice) -> tuple[str, str]:
    """Return a phrase's standard word, and the phrase as it is written."""
    return splice.tokens[0].text, " ".join(side.tokens[splice.start : splice.stop])


def _answers(own: tuple[str, str], other: tuple[str, str]) -> bool:
    if own[0] == other[0]:
        return own != other or own[0] in SYMMETRIC_MARKERS
    return are_opposite_markers(own[0], other[0]) or are_converse_markers(own[0], other[0])


def _phrases(side: Side) -> list[Splice]:
    found: list[Splice] = []
    for i, word in enumerate(side.tokens):
        if word in _PHRASE_OPENERS and not (found and i < found[-1].stop):
            found += filter(None, [_phrase(side.parse, side.tokens, i)])
    return found


def is_operand(word: str) -> bool:
    """Say whether a lower-case token is a number, a variable or a bracket."""
    return could_be_number(word) or (len(word) == 1 and (word.isalpha() or word in "()$%"))


def _one(tokens: Sequence[Token], start: int, stop: int, text: str, tag: str, dep: str) -> Splice:
    span = tokens[start].start, tokens[stop - 1].end
    return Splice(start, stop, [Token(text, text.lower(), tag, dep, 0, *span)])


def _filler(tokens: Sequence[Token], lower: list[str], i: int) -> Splice | None:
    """Drop "please", "could you please", and the "both" of "both A and B"."""
    if lower[i] in CORRELATIVES:
        return Splice(i, i + 1) if tokens[i].dep == "preconj" else None
    if lower[i] in REQUEST_OPENERS:
        rest = takewhile(lambda word: word not in ".?!", lower[i : i + 30])
        is_request = lower[i + 1 : i + 2] == [ADDRESSEE] and not POLITE_WORDS.isdisjoint(rest)
        return Splice(i, i + 2) if is_request else None
    if lower[i] not in POLITE_WORDS:
        return None
    before, after = lower[i - 1] if i else ".", lower[i + 1] if i + 1 < len(lower) else "."
    opens = not before.isalpha() or before == ADDRESSEE or before in AND_OR
    is_filler = opens or (lower[i] != DOUBTFUL_POLITE_WORD and not tokens[i].tag.startswith("VB"))
    return Splice(i, i + 1 + (after == "," and opens)) if is_filler else None


def _phrase(tokens: Sequence[Token], lower: list[str], i: int) -> Splice | None:
    for stop in range(min(i + _LONGEST_PHRASE, len(lower)), i, -1):
        phrase = tuple(lower[i:stop])
        if phrase in REWORDINGS:
            word, tag = REWORDINGS[phrase]
            if tag != "IN":
                return _one(tokens, i, stop, word, tag, "advmod" if tag == "WRB" else "")
            if any(t.dep == "pobj" and i <= t.head < stop for t in tokens[stop : stop + 20]):
                return _one(tokens, i, stop, word, tag, "prep")
            if tokens[stop - 1].dep == "mark":
                return _one(tokens, i, stop, word, tag, "mark")
    return None


def _arithmetic(tokens: Sequence[Token], lower: list[str], i: int) -> Splice | None:
    """Read "9 times 3" as "9 * 3"."""
    for phrase, sign in ARITHMETIC.items():
        stop = i + len(phrase)
        if i > 0 and stop < len(lower) and tuple(lower[i:stop]) == phrase:
            operands = lower[i - 1], lower[stop]
            if all(map(is_operand, operands)) and "a" not in operands:
                return _one(tokens, i, stop, sign, "SYM", "")
    return None


def _sign(tokens: Sequence[Token], lower: list[str], i: int) -> Splice | None:
    """Read "minus four" as "-four"."""
    if lower[i] in MINUS_WORDS and i + 1 < len(lower):
        is_money = lower[i + 1] in CURRENCIES and i + 2 < len(lower)
        number = i + 1 + is_money
        if could_be_number(lower[number]) and lower[number][0] != "-":
            splice = _one(tokens, i, number + 1, f"-{lower[number]}", "CD", "")
            sign = [tokens[i + 1]._replace(dep="nmod")] * is_money
            return splice._replace(tokens=[*splice.tokens, *sign])
    return None


def _label(tokens: Sequence[Token], i: int) -> Splice | None:
    """Make one name of "C#" and of "B+", and a plain number of "v2.1"."""
    if _VERSION.fullmatch(tokens[i].text.lower()):
        return _one(tokens, i, i + 1, tokens[i].text[1:], "CD", "")
    if not tokens[i].text[0].isalpha():
        return None
    stop = i + 1
    while stop < len(tokens) and tokens[stop].start == tokens[stop - 1].end:
        if tokens[stop].text not in "+#-−–":
            if tokens[stop].text[0].isalnum():
                return None
            break
        stop += 1
    text = "".join([token.text for token in tokens[i:stop]]).removesuffix(".")
    if not GRADE.fullmatch(text):
        return None
    return _one(tokens, i, stop, re.sub("[−–]", "-", text), "NNP", "")
