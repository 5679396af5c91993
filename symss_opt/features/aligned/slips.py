"""Mend slips of the keyboard, where the other text shows what was meant."""

from collections.abc import Sequence

from rapidfuzz import process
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
    unmatched = [word for word in theirs if word not in own and word.isalpha()]
    meant = {}
    for word in filter(str.isalpha, own - theirs.keys()):
        near = process.extract_iter(word, unmatched, scorer=OSA.distance, score_cutoff=1)
        rights = [theirs[right] for right, _, _ in near if _is_slip(word, theirs[right])]
        if rights and not _is_word(word):
            meant[word] = rights[0]
    if not meant:
        return tokens
    return [
        token._replace(text=right.text, lemma=right.lemma, tag=right.tag)
        if (right := meant.get(token.text.lower()))
        else token
        for token in tokens
    ]


def _is_word(word: str) -> bool:
    return word in FUNCTION_WORDS or bool(entry(word, "").senses)


def _is_slip(word: str, token: Token) -> bool:
    """Say whether a word that is one edit from another could be a slip for it."""
    right = token.text.lower()
    is_name = token.tag.startswith("NNP") or not _is_word(right)
    if sorted(word) == sorted(right):
        return len(word) >= (_SHORTEST_NAME if is_name else 3)
    # Another first or last letter often makes another word: "async", "https".
    same_ends = word[0] == right[0] and word[-1] == right[-1]
    return same_ends and not is_name and min(len(word), len(right)) >= _SHORTEST_WORD
