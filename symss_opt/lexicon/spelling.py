"""From a word as it is typed to the spellings under which WordNet may list it."""

import re
import unicodedata
from string import punctuation

from symss_opt.languages.language import Vocabulary

PARTS_OF_SPEECH = ("n", "v", "a", "r")


def decomposed(word: str, distinct_letters: str = "") -> str:
    """Part each accent from its letter, unless the two are a letter of their own."""
    word = unicodedata.normalize("NFKD", word)
    for letter in distinct_letters:
        word = word.replace(unicodedata.normalize("NFKD", letter), letter)
    return word


def normalise(word: str, distinct_letters: str = "") -> str:
    """Write a word as WordNet does: in lower case, without accents, with underscores."""
    if not word.isascii():
        word = decomposed(word.replace("’", "'").lower(), distinct_letters)
        word = re.sub("(?<=[A-Za-z])[\u0300-\u036f]+|[\u00ad\u200b-\u200d\ufeff]", "", word)
    return "_".join(word.casefold().split())


def spellings(word: str, vocabulary: Vocabulary) -> list[str]:
    """List a word's spellings with other joints, and without punctuation or a possessive."""
    if word.isalnum():
        # WordNet has "co-worker" where people now write "coworker".
        prefixes = vocabulary.hyphenated_prefixes
        return [f"{p}-{word[len(p) :]}" for p in prefixes if word.startswith(p)]
    bare = word.strip(punctuation + "‘“”").removesuffix(vocabulary.possessive_ending)
    parts = re.split("[-_]", bare)
    return [
        bare,
        *(joint.join(parts) for joint in ("_", "-", "")),
        f"{word}.",
        bare.replace(".", ""),
    ]


def contains(word: str, part: str) -> bool:
    """Test for a substring as WordNet::Similarity does: a full stop matches any character."""
    if "." not in part:
        return part in word
    return re.search(".".join(map(re.escape, part.split("."))), word) is not None
