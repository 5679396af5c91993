"""The list of readers, and one pass over a text with them."""

from collections.abc import Callable
from functools import cache, lru_cache

from symss_opt.features.values import dates, literals, measures, numbers, times
from symss_opt.features.values.scan import Scan
from symss_opt.features.values.value import Value
from symss_opt.languages import load_language

#: At each piece the first that finds a value takes it. A new kind of value is one more reader.
READERS: tuple[Callable[[Scan, int], Value | None], ...] = (
    literals.read_literal,
    dates.read_date_in_figures,
    dates.read_date,
    dates.read_weekday,
    times.read_time,
    measures.read_money,
    measures.read_measure,
    numbers.read_number,
    literals.read_enumerator,
    literals.read_code,
)

_PROSE_MARKS = frozenset(",;:!?\"'’()")


@lru_cache(maxsize=1024)
def read_values(text: str, language: str) -> tuple[Value, ...]:
    """List the values of a cleaned text, in order. None overlaps another."""
    scan, openers = Scan(text, load_language(language)), _openers(language)
    values, done = [], 0
    for i, (start, end) in enumerate(scan.spans):
        word = scan.words[i]
        # Most pieces are plain words, which no reader need see.
        is_plain = word.isalpha() and len(word) > 1 and word not in openers
        is_plain &= text[end : end + 1] in " ," and not scan.written[i].isupper()
        is_mark = word in _PROSE_MARKS or text[start : end + 1] in (".", ". ")
        if start < done or is_plain or is_mark:
            continue
        if scan.is_glued(i) and word[0].isalnum() and scan.words[i - 1][-1].isalnum():
            continue
        if value := next(filter(None, (read(scan, i) for read in READERS)), None):
            values.append(value)
            done = value.span[1]
    return tuple(values)


@cache
def _openers(code: str) -> frozenset[str]:
    """List the words with which a value can start."""
    language = load_language(code)
    numerals, notation = language.numerals, language.notation
    phrases = [
        *(*numerals.words, *numerals.scales, *numerals.ordinals),
        *(*notation.ones, *notation.minus_words, *notation.halves, *notation.number_signs),
        *(*notation.months, *notation.weekdays, *notation.named_hours, *notation.minutes_before),
        *notation.units,
        *literals.ROMAN_UNITS[1:],
    ]
    return frozenset(
        phrase.split()[0].lower().translate(language.writing.accents) for phrase in phrases
    )
