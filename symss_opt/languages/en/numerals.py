"""The value of a number, however it is written."""

import re
from collections.abc import Sequence

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_WORDS = {
    **{word: float(value) for value, word in enumerate(_SMALL.split())},
    **{word: 10.0 * value for value, word in enumerate(_TENS.split(), start=2)},
}
ORDINALS = {word: float(value) for value, word in enumerate(_ORDINALS.split(), start=1)}
_SCALES = {
    "dozen": 12.0,
    "hundred": 1e2,
    "thousand": 1e3,
    "million": 1e6,
    "billion": 1e9,
    "trillion": 1e12,
}
_SUFFIXES = {"k": 1e3, "m": 1e6, "mn": 1e6, "mln": 1e6, "b": 1e9, "bn": 1e9, "bln": 1e9}
_EXACT_DIGITS = 15
#: More tokens than any number in words has.
_LONGEST = 30
_CURRENCIES = frozenset("$€£¥")
_DIGITS = re.compile(
    r"([-+]?(?:\d{1,3}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d+)?(?:e[-+]?\d\d?)?)(?:st|nd|rd|th)?"
)
_FRACTION = re.compile(r"(\d{1,4})/([1-9]\d{0,3})")


def _digits(text: str) -> float | None:
    # A longer one is a code, which a float could not tell from its neighbours.
    if sum(map(str.isdigit, text)) > _EXACT_DIGITS:
        return None
    if found := _DIGITS.fullmatch(text):
        return float(found[1].replace(",", ""))
    if found := _FRACTION.fullmatch(text):
        return int(found[1]) / int(found[2])
    return None


def could_be_number(text: str) -> bool:
    """Say cheaply whether `read_number` could start at this lower-case token."""
    word = text.removeprefix("-")
    return word in _WORDS or word in _SCALES or word[-1:].isdigit() or word[:1].isdigit()


def read_number(texts: Sequence[str], start: int) -> tuple[float, int] | None:
    """Read the number that starts at a lower-case token; return it and the position after it.

    "12", "twelve" and "a dozen" agree, as do "1,500", "1500" and "fifteen hundred", and "$2.5m"
    and "2.5 million". Numbers that merely stand side by side ("6 1") are not joined.
    """
    text = texts[start]
    if text.startswith("-") and text[1:].isalpha():
        found = read_number([text[1:], *texts[start + 1 : start + _LONGEST]], 0)
        return found and (-found[0], start + found[1])
    money = start > 0 and texts[start - 1][-1:] in _CURRENCIES
    stem = text.rstrip("klmnb")
    if (value := _digits(stem)) is not None and stem != text:
        # Without a currency, "100m" is as likely a distance.
        suffix = text[len(stem) :]
        known = suffix in _SUFFIXES and (money or len(suffix) > 1)
        return (_rounded(value * _SUFFIXES[suffix]), start + 1) if known else None
    group = _WORDS.get(text, _SCALES.get(text, _digits(text)))
    if group is None:
        return None
    total, end, last = 0.0, start + 1, text
    while end < len(texts):
        joined = texts[end] == "-" or (texts[end] == "and" and last in _SCALES)
        word = texts[end + joined] if end + joined < len(texts) else ""
        suffix_scale = _SUFFIXES.get(word) if money and last == text else None
        scale = _SCALES.get(word, suffix_scale)
        if scale and group and texts[end] != "and":
            group *= scale
            if scale >= 1e3:
                total, group = total + group, 0.0
        elif (addend := _WORDS.get(word, ORDINALS.get(word) if joined else None)) and (
            last in _SCALES or (last in _TENS.split() and addend < 10)
        ):
            group += addend
        else:
            break
        end, last = end + joined + 1, word
    return _rounded(total + group), end


def _rounded(value: float) -> float:
    # 1.1 * 1e6 is not exactly 1100000.
    return float(f"{value:.{_EXACT_DIGITS}g}")
