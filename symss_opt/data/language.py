"""A warning for text that the English parser and WordNet cannot make sense of.

Only positive signs of another language count. Captions, headlines and lists of names often have no
English function word at all, so a lack of them proves nothing.
"""

import re
import unicodedata
import warnings
from collections.abc import Iterable
from itertools import pairwise

_SAMPLE_SIZE = 400
_WORD = re.compile(r"[^\W\d_]+")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ENGLISH = _words(
    "the of and to with that this these those is are were be been has have had it its he she they "
    "we you his her their for from at by not but or which who what would can could"
)
# Function words that are not also English words. German has its own list, as it capitalises nouns.
_GERMAN = _words(
    "der das dem den ein eine einen einem einer und ist sind nicht mit auf für von zu zum zur im "
    "ich sie wir wird wurde sich auch nach bei aus über haben hatte dass sehr"
)
_OTHER = _words(
    "el la los las un una unos unas del al de en que por para con es se su sus y muy está pero lo "
    "le les des du une et est sont dans sur avec pour pas qui ce cette il elle ils nous vous je "
    "au aux ne sa ses gli della di che non sono è nel sul uno ha o os um uma da dos na não em com "
    "ao foi het een niet zijn op voor ik naar och att är på inte og ikke er det jag jeg av til "
    "w z się nie jest że bir ve bu için ile ja ei että yang dan dengan itu ini tidak"
)


def _is_foreign(text: str) -> bool:
    words = _WORD.findall(unicodedata.normalize("NFKC", text[:1000].replace(" et al", "")))
    letters = "".join(words)
    if not letters.isascii():
        latin = sum(unicodedata.name(letter, "").startswith("LATIN") for letter in letters)
        if 2 * latin < len(letters):
            return True
    signs = 0
    for index, (word, following) in enumerate(pairwise([*words, ""])):
        # Names prove nothing (Los Angeles, Rio de Janeiro), nor do repeats (ha ha).
        if (index > 0 and not word.islower()) or word.lower() == following:
            continue
        opens_name = following[:1].isupper()
        accented = word.islower() and not word.isascii()
        if accented or word.lower() in _GERMAN or (word.lower() in _OTHER and not opens_name):
            signs += 1
    english = sum(word.lower() in _ENGLISH for word in words)
    return signs >= max(2, 2 * english + 1, len(words) / 8)


def warn_if_not_english(texts: Iterable[str]) -> None:
    """Warn once if half or more of the texts look like another language."""
    texts = list(texts)
    # An odd step samples both sides of a flattened list of pairs.
    sample = texts[:: len(texts) // _SAMPLE_SIZE | 1]
    foreign = [text for text in sample if _is_foreign(text)]
    if foreign and 2 * len(foreign) >= len(sample):
        warnings.warn(
            f"Much of this text is not English, such as {foreign[0][:60]!r}. "
            "The parser and WordNet know only English, so the scores will mean little.",
            stacklevel=2,
        )
