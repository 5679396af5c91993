"""From a word as it is typed to the forms under which WordNet may list it."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import product
from string import punctuation

PARTS_OF_SPEECH = ("n", "v", "a", "r")

_SUFFIXES = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _SUFFIXES.items()}
# Each part of a compound multiplies the candidates, and longer ones do not inflect.
_MAX_INFLECTED_PARTS = 4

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


class Morphology:
    """WordNet's suffix rules, with its irregular forms given as lines of ``pos form base...``."""

    def __init__(self, exceptions: Iterable[str]) -> None:
        self._irregular: dict[tuple[str, str], list[str]] = {}
        for pos, form, *bases in map(str.split, exceptions):
            self._irregular.setdefault((form, pos), []).extend(bases)

    def bases(self, word: str, pos: str) -> list[str]:
        """List the forms of which the word may be an inflection, whether they exist or not."""
        if (word, pos) in self._irregular:
            return self._irregular[word, pos]
        parts = word.split("_")
        if 1 < len(parts) <= _MAX_INFLECTED_PARTS:
            choices = product(*([part, *self.bases(part, pos)] for part in parts))
            return ["_".join(choice) for choice in choices][1:]
        if len(word) < 3 or word.endswith("ss"):
            return []
        return [word.removesuffix(old) + new for old, new in _RULES[pos] if word.endswith(old)]
