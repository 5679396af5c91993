"""Give one form to the wordings that mean the same, before any word is compared.

A new token keeps the span of what it replaces, so an explanation still shows the text as written.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from symss_opt.features.aligned.nodes import GRADE, Side
from symss_opt.languages.language import Language
from symss_opt.languages.meaning import Meaning
from symss_opt.syntax.edits import Splice, spliced
from symss_opt.syntax.structures import Token

_LONGEST_PHRASE = 4
_VERSION = re.compile(r"v\d[\d.]*")


def reworded(tokens: Sequence[Token], language: Language) -> Sequence[Token]:
    """Return the tokens in their standard wording: the same object, if they are so already."""
    lower, meaning = language.grammar.forms(token.text for token in tokens), language.meaning
    splices, done = [], 0
    for i, word in enumerate(lower):
        splice = None
        if i >= done and (word in meaning.openers or word in language.notation.minus_words):
            splice = _filler(tokens, lower, i, meaning) or _arithmetic(tokens, lower, i, language)
            splice = splice or _sign(tokens, lower, i, language)
        elif i >= done and (len(word) < 3 or not word.isalpha()):
            splice = _label(tokens, i)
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
        side: Side, ours: list[Splice], other: Side, theirs: list[Splice]
    ) -> Sequence[Token]:
        inside = {i for start, stop, _ in theirs for i in range(start, stop)}
        said = {(word, word) for i, word in enumerate(other.tokens) if i not in inside}
        said |= {_forms(other, splice) for splice in theirs}
        distinct = {_forms(side, splice) for splice in ours}
        answered = {x for x in distinct if any(_answers(x, y, a.meaning) for y in said)}
        needed = [splice for splice in ours if _forms(side, splice) in answered]
        return spliced(side.parse, needed) if needed else side.parse

    return shortened(a, first, b, second), shortened(b, second, a, first)


def _forms(side: Side, splice: Splice) -> tuple[str, str]:
    """Return a phrase's standard word, and the phrase as it is written."""
    return splice.tokens[0].text, " ".join(side.tokens[splice.start : splice.stop])


def _answers(forms: tuple[str, str], other: tuple[str, str], meaning: Meaning) -> bool:
    if forms[0] == other[0]:
        return forms != other or forms[0] in meaning.symmetric_markers
    return meaning.are_opposite(forms[0], other[0]) or meaning.are_converse(forms[0], other[0])


def _phrases(side: Side) -> list[Splice]:
    found: list[Splice] = []
    for i, word in enumerate(side.tokens):
        if word in side.meaning.phrase_openers and not (found and i < found[-1].stop):
            found += filter(None, [_phrase(side.parse, side.tokens, i, side.meaning)])
    return found


def is_operand(word: str, language: Language) -> bool:
    """Say whether a lower-case token is a number, a variable or a bracket."""
    is_sign = len(word) == 1 and (word.isalpha() or word in "()$%")
    return is_sign or language.numerals.could_start(word)


def _one(tokens: Sequence[Token], start: int, stop: int, text: str, tag: str, dep: str) -> Splice:
    span = tokens[start].start, tokens[stop - 1].end
    return Splice(start, stop, [Token(text, text.lower(), tag, dep, 0, *span)])


def _filler(tokens: Sequence[Token], lower: list[str], i: int, meaning: Meaning) -> Splice | None:
    """Drop "please", "could you please", and the "both" of "both A and B"."""
    for filler in meaning.fillers:
        if tuple(lower[i : (stop := i + len(filler))]) == filler:
            return Splice(i, stop + (lower[stop : stop + 1] == [","]))
    if lower[i] in meaning.correlatives:
        return Splice(i, i + 1) if tokens[i].dep == "preconj" else None
    if lower[i] in meaning.request_openers:
        rest = takewhile(lambda word: word not in ".?!", lower[i : i + 30])
        is_request = lower[i + 1 : i + 2] == [
            meaning.addressee
        ] and not meaning.polite_words.isdisjoint(rest)
        return Splice(i, i + 2) if is_request else None
    if lower[i] not in meaning.polite_words:
        return None
    before, after = lower[i - 1] if i else ".", lower[i + 1] if i + 1 < len(lower) else "."
    opens = not before.isalpha() or before == meaning.addressee or before in meaning.and_or
    is_filler = opens or (
        lower[i] not in meaning.polite_adverbs and not tokens[i].tag.startswith("VB")
    )
    return Splice(i, i + 1 + (after == "," and opens)) if is_filler else None


def _phrase(tokens: Sequence[Token], lower: list[str], i: int, meaning: Meaning) -> Splice | None:
    for stop in range(min(i + _LONGEST_PHRASE, len(lower)), i, -1):
        phrase = tuple(lower[i:stop])
        if phrase in meaning.rewordings:
            word, tag = meaning.rewordings[phrase]
            if tag != "IN":
                return _one(tokens, i, stop, word, tag, "advmod" if tag == "WRB" else "")
            if any(t.dep == "pobj" and i <= t.head < stop for t in tokens[stop : stop + 20]):
                return _one(tokens, i, stop, word, tag, "prep")
            if tokens[stop - 1].dep == "mark":
                return _one(tokens, i, stop, word, tag, "mark")
    return None


def _arithmetic(
    tokens: Sequence[Token], lower: list[str], i: int, language: Language
) -> Splice | None:
    """Read "9 times 3" as "9 * 3"."""
    for phrase, sign in language.meaning.arithmetic.items():
        stop = i + len(phrase)
        if i > 0 and stop < len(lower) and tuple(lower[i:stop]) == phrase:
            operands = lower[i - 1], lower[stop]
            are_words = not language.meaning.letter_words.isdisjoint(operands)
            are_words |= (*phrase, lower[stop]) in language.meaning.rewordings  # "5 por ciento".
            if all(is_operand(word, language) for word in operands) and not are_words:
                return _one(tokens, i, stop, sign, "SYM", "")
    return None


def _sign(tokens: Sequence[Token], lower: list[str], i: int, language: Language) -> Splice | None:
    """Read "minus four" as "-four"."""
    if lower[i] in language.notation.minus_words and i + 1 < len(lower):
        is_money = lower[i + 1] in language.grammar.currencies and i + 2 < len(lower)
        number = i + 1 + is_money
        if language.numerals.could_start(lower[number]) and lower[number][0] != "-":
            splice = _one(tokens, i, number + 1, f"-{lower[number]}", "CD", "")
            sign = [tokens[i + 1]._replace(dep="nmod", head=0)] * is_money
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
