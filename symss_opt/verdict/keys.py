"""A key that texts which say the same usually share, to find them among many near misses."""

import re
from functools import lru_cache

from symss_opt.languages import load_language
from symss_opt.verdict.excerpts import without_courtesies
from symss_opt.verdict.surface import surface_of

_WORD = re.compile(r"[^\W\d_]+")
#: The letters of a word that its inflections share, as a rule.
_STEM = 4


def blocking_key(text: str, language: str) -> str:
    """Name a text's values and the stems of its content words, in no order. It needs no parse."""
    written, values, _ = surface_of(without_courtesies(text, language), language)
    ends = [0, *(at for value in values for at in value.span), len(written)]
    prose = " ".join(written[start:end] for start, end in zip(ends[::2], ends[1::2], strict=True))
    stems = {_stem(word, language) for word in _WORD.findall(prose.lower())}
    return " ".join(sorted([*filter(None, stems), *(repr(value.readings[-1]) for value in values)]))


@lru_cache(maxsize=2**15)
def _stem(word: str, code: str) -> str:
    language = load_language(code)
    meaning = language.meaning
    is_small = word in meaning.function_words or word in meaning.uncounted or len(word) < 3
    is_small |= word in meaning.openers or word in language.universal.auxiliaries
    return "" if is_small else word.translate(language.writing.accents)[:_STEM]
