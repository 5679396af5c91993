"""Tell text that is not in the language for which it is taken.

Only positive signs of another language count. Captions, headlines and lists of names often have no
function word at all, so a lack of them proves nothing.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from symss_opt._errors import warn
from symss_opt.languages import CODES, load_language, words

_SAMPLE_SIZE = 400
#: So many words in capitals are a sentence, and fewer may be acronyms.
_SHOUTED = 5
_WORD = re.compile(r"[^\W\d_]+")
_UNKNOWN = ""

# Function words of languages that have no folder. German is apart, as it capitalises nouns.
_GERMAN = words(
    "der das dem den ein eine einen einem einer und ist sind nicht mit auf für von zu zum zur im "
    "ich sie wir wird wurde sich auch nach bei aus über haben hatte dass sehr"
)
_OTHER = words(
    "le les des du une et est sont dans sur avec pour pas qui ce cette il elle ils nous vous je "
    "au aux ne sa ses gli della di che non sono è nel sul uno ha o os um uma da dos na não em com "
    "ao foi het een niet zijn op voor ik naar och att är på inte og ikke er det jag jeg av til "
    "w z się nie jest że bir ve bu için ile ja ei että yang dan dengan itu ini tidak"
)


class Foreign(NamedTuple):
    """The share of texts in another language, one of them, and its code if it is ours."""

    share: float
    example: str = ""
    code: str = _UNKNOWN


def foreign_texts(texts: Iterable[str], language: str, most: int | None = None) -> Foreign:
    """Look at all the texts, or at about ``most`` that are evenly spread."""
    texts = list(texts)
    # An odd step samples both sides of a flattened list of pairs.
    sample = texts[:: len(texts) // most | 1] if most else texts
    guesses = [(text, guess) for text in sample if (guess := _guess(text, language)) != language]
    if not guesses:
        return Foreign(0.0)
    [(code, _)] = Counter(guess for _, guess in guesses).most_common(1)
    return Foreign(len(guesses) / len(sample), next(t for t, g in guesses if g == code), code)


def warn_of_other_language(texts: Iterable[str], language: str) -> None:
    """Warn once if half or more of the texts look like another language."""
    share, example, code = foreign_texts(texts, language, _SAMPLE_SIZE)
    if share >= 0.5:
        remedy = f"Our languages are {' and '.join(load_language(c).name for c in CODES)}."
        if code:
            remedy = (
                f'It looks {load_language(code).name}: use language="{code}", or --language {code}.'
            )
        warn(
            f"Much of this text is not {load_language(language).name}, such as {example[:60]!r}, "
            f"so the scores will mean little. {remedy}"
        )


@cache
def _foreign_words(language: str) -> frozenset[str]:
    every = _OTHER.union(*(load_language(code).writing.telling_words for code in CODES))
    expected = load_language(language)
    return every - expected.writing.telling_words - expected.meaning.function_words


def _guess(text: str, language: str) -> str:
    """Return ``language``, unless the text has clear signs of another."""
    found = _WORD.findall(unicodedata.normalize("NFKC", text[:1000].replace(" et al", "")))
    if len(found) >= _SHOUTED and text.isupper():
        found = [word.lower() for word in found]
    letters = "".join(found)
    if not letters.isascii():
        latin = sum(unicodedata.name(letter, "").startswith("LATIN") for letter in letters)
        if 2 * latin < len(letters):
            return _UNKNOWN
    signs = []
    for index, (word, following) in enumerate(pairwise([*found, ""])):
        # Names prove nothing (Los Angeles, Rio de Janeiro), nor do repeats (ha ha).
        if (index > 0 and not word.islower()) or (lower := word.lower()) == following:
            continue
        is_listed = lower in _foreign_words(language) and not following[:1].isupper()
        if is_listed or lower in _GERMAN or (word.islower() and not _is_spelt_in(word, language)):
            signs.append(lower)
    native = sum(word.lower() in load_language(language).writing.telling_words for word in found)
    if len(signs) < max(2, 2 * native + 1, len(found) / 8):
        return language
    return next((c for c in CODES if sum(_fits(s, c) for s in signs) > 0.75 * len(signs)), _UNKNOWN)


def _is_spelt_in(word: str, language: str) -> bool:
    letters = load_language(language).writing.letters
    return word.isascii() or all(letter.isascii() or letter in letters for letter in word)


def _fits(sign: str, code: str) -> bool:
    language = load_language(code)
    is_listed = sign in language.writing.telling_words or sign in language.meaning.function_words
    return is_listed or (
        not sign.isascii() and sign not in _GERMAN | _OTHER and _is_spelt_in(sign, code)
    )
