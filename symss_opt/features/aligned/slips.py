"""Mend slips of the keyboard, where the other text shows what was meant."""

from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA

from symss_opt.languages.en.meaning import FUNCTION_WORDS
from symss_opt.lexicon import entry
from symss_opt.syntax.structures import Token

#: Shorter words, and above all shorter names, are too often one letter from another.
_SHORTEST_WORD, _SHORTEST_NAME = 4, 5


def respelled(tokens: Sequence[Token], others: Sequence[Token]) -> Sequence[Token]:
    """Replace each slip by the other text's word; return the same object if there is none."""
    own = {token.text.lower() for token in tokens}
    theirs = {token.text.lower(): token for token in others}
    meant = {}
    for word in own - theirs.keys():
        if word.isalpha() and not _is_word(word):
            rights = (t for right, t in theirs.items() if right not in own and _is_slip(word, t))
            if right := next(rights, None):
                meant[word] = right
    if not meant:
        return tokens
    return [
        token._replace(text=right.text, lemma=right.lemma, tag=right.tag)
        if (right := meant.get(token.text.lower()))
        else token
        for token in tokens
    ]


@lru_cache(maxsize=2**15)
def _is_word(word: str) -> bool:
    return word in FUNCTION_WORDS or bool(entry(word, "").senses)


def _is_slip(word: str, token: Token) -> bool:
    right = token.text.lower()
    if OSA.distance(word, right, score_cutoff=1) > 1 or not right.isalpha():
        return False
    is_name = token.tag.startswith("NNP") or not _is_word(right)
    if sorted(word) == sorted(right):
        return len(word) >= (_SHORTEST_NAME if is_name else 3)
    # Another first or last letter often makes another word: "async", "https".
    same_ends = word[0] == right[0] and word[-1] == right[-1]
    return same_ends and not is_name and min(len(word), len(right)) >= _SHORTEST_WORD
