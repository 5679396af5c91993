"""How Spanish is written."""

import re
from collections.abc import Iterable

from symss_opt.languages import words
from symss_opt.languages.language import Writing

_ACCENTS = str.maketrans("áéíóúü", "aeiouu")
_SMALL_WORDS = words("a al con de del e el en la las los o para por sin sobre u un una y")
_ASKING = "qué quién quiénes cuál cuáles cómo dónde adónde cuándo cuánto cuánta cuántos cuántas"


def plain(word: str) -> str:
    """Leave the accents out, and keep the ñ."""
    return word if word.isascii() else word.translate(_ACCENTS)


def by_plain(accented: Iterable[str]) -> dict[str, str]:
    """Map each word that has an accent from its spelling without."""
    return {plain(word): word for word in accented if plain(word) != word}


def _asking(found: re.Match[str]) -> str:
    """Give a word that opens a question its accent, which tells it from a relative."""
    word = _ACCENTED[found["word"].lower()]
    return found["before"] + (word.capitalize() if found["word"][0].isupper() else word)


_ACCENTED = by_plain(_ASKING.split())
_QUESTION = re.compile(
    r"(?P<before>(?:¿|^(?=[^¿.!]*\?))(?:(?:a|con|de|desde|en|hasta|para|por) )?)"
    rf"(?P<word>{'|'.join(_ACCENTED)})\b",
    re.IGNORECASE,
)
#: Where "esta" can only be the verb.
_IS = re.compile(r"(?<!\b[Ee]s )\b([Ee]st)a(?=n\b| (?:el|l[ao]s?|una?|en|muy|bien|mal|\w+ndo)\b)")
_SENTENCE_START = re.compile(r"(?:^|(?<=\w\w\w[.!?] ))(?:[¿¡][a-z]|[¿¡]?[áéíóúñ])")

WRITING = Writing(
    telling_words=words(
        """el la los las un una unos unas del al de en que por para con es se su sus y muy está pero
        lo fue como más este esta están tiene hay mi mis puedo quiero tengo necesito"""
    ),
    letters="áéíóúüñ",
    small_words=_SMALL_WORDS,
    open_ends=_SMALL_WORDS | words("es son fue ha han que no se su sus mi"),
    joins=((re.compile(r"(?<=[¿¡]) "), ""),),
    hints=((_QUESTION, _asking), (_IS, r"\1á"), (_SENTENCE_START, lambda start: start[0].upper())),
    accents=_ACCENTS,
)
