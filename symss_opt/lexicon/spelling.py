"""From a word as it is typed to the spellings under which WordNet may list it."""

import re
import unicodedata
from string import punctuation

PARTS_OF_SPEECH = ("n", "v", "a", "r")

_HYPHENATED_PREFIXES = ("anti", "co", "non", "pre", "re", "semi")


def normalise(word: str) -> str:
    """Write a word as WordNet does: in lower case, without accents, with underscores."""
    if not word.isascii():
        word = unicodedata.normalize("NFKD", word.replace("’", "'"))
        word = re.sub("(?<=[A-Za-z])[\u0300-\u036f]+|[\u00ad\u200b-\u200d\ufeff]", "", word)
    return "_".join(word.casefold().split())


def spellings(word: str) -> list[str]:
    """List a word's spellings with other joints, and without punctuation or a possessive."""
    if word.isalnum():
        # WordNet has "co-worker" where people now write "coworker".
        return [f"{p}-{word[len(p) :]}" for p in _HYPHENATED_PREFIXES if word.startswith(p)]
    bare = word.strip(punctuation + "‘“”").removesuffix("'s")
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
