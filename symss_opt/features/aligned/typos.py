"""Join broken words, and correct typos and accents where the other text shows what was meant."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from symss_opt.languages.language import Language
from symss_opt.lexicon import entry
from symss_opt.syntax.edits import Splice, spliced
from symss_opt.syntax.structures import Token

#: Shorter words are too often one letter from another.
_SHORTEST_WORD, _SHORTEST_UNKNOWN, _SHORTEST_NAME = 4, 5, 6
#: Ends the features of a word that is a guess at what was meant.
TYPO = "|Typo=Yes"


def rejoined(tokens: Sequence[Token], language: Language) -> Sequence[Token]:
    """Make one word of "depart- ment"; return the same object if none is broken."""
    splices: list[Splice] = []
    for stop, (last, after) in enumerate(pairwise(tokens), 2):
        if last.text[-1] != "-" or last.end == after.start or not after.text.islower():
            continue
        start = stop - 2 - (last.text == "-")
        if start < 0 or (last.text == "-" and tokens[start].end < last.start):
            continue
        text = tokens[start].text.removesuffix("-") + after.text
        is_free = not splices or splices[-1].stop <= start
        if is_free and text.isalpha() and _is_word(text.lower(), language):
            tag = after.tag if after.tag[:2] in ("NN", "VB", "JJ", "RB") else "NN"
            whole = Token(text, text.lower(), tag, "", 0, tokens[start].start, after.end)
            splices.append(Splice(start, stop, [whole]))
    return spliced(tokens, splices) if splices else tokens


def respelled(
    tokens: Sequence[Token], others: Sequence[Token], language: Language
) -> Sequence[Token]:
    """Replace each typo by the other text's word; return the same object if there is none."""
    words, other_words = ([token.text.lower() for token in text] for text in (tokens, others))
    ours, counts = Counter(words), Counter(other_words)
    theirs = dict(zip(other_words, others, strict=True))
    unmatched = [word for word, n in counts.items() if n > ours.get(word, 0) and word.isalpha()]
    accents = language.writing.accents
    accented = {word.translate(accents): theirs[word] for word in unmatched if not word.isascii()}
    meant = {word: right for word, right in accented.items() if ours[word] > counts[word]}
    for word in filter(str.isalpha, ours.keys() - theirs.keys()):
        near = process.extract(word, unmatched, scorer=OSA.distance, score_cutoff=1, limit=None)
        rights = [theirs[right] for right, _, _ in near if _is_typo(word, theirs[right], language)]
        if rights and not _is_word(word, language):
            meant[word] = rights[0]._replace(morph=rights[0].morph + TYPO)
    if not meant:
        return tokens
    return [
        token._replace(text=right.text, lemma=right.lemma, tag=right.tag, morph=right.morph)
        if (right := meant.get(token.text.lower()))
        else token
        for token in tokens
    ]


def _is_word(word: str, language: Language) -> bool:
    return word in language.meaning.function_words or bool(entry(word, "", language.code).senses)


def _is_typo(word: str, token: Token, language: Language) -> bool:
    """Say whether a word that is one edit from another could be a typo for it."""
    right = token.text.lower()
    # One letter tells two codes or short names apart: ATGC and ATCG, Brian and Brain.
    if not token.text[1:].islower():
        return False
    if token.tag.startswith("NNP"):
        return (
            len(word) >= _SHORTEST_NAME
            and sorted(word) == sorted(right)
            and _is_word(right, language)
        )
    if sorted(word) == sorted(right):
        return len(word) >= (3 if _is_word(right, language) else _SHORTEST_UNKNOWN)
    # So does a replaced letter, or one more at an end: maltase and maltose, sync and async.
    is_inner = len(word) != len(right) and word[0] == right[0] and word[-1] == right[-1]
    return is_inner and min(len(word), len(right)) >= _SHORTEST_WORD and _is_word(right, language)
