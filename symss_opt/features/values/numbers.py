"""Numbers, ordinals, fractions and percentages."""

import math
import re
from bisect import bisect_left

from symss_opt.features.values.scan import Scan
from symss_opt.features.values.value import Reading, Value
from symss_opt.languages.numerals import rounded
from symss_opt.lexicon import has_sense

_FRACTION = re.compile(r"(\d+)/(\d+)")
_SPACED = re.compile(r"[1-9]\d{0,2}(?: \d{3}){1,4}(?![\w-]|[.,]\d| \d)")
_POWER_OF_TEN = re.compile(r" ?[×x*] ?10\^(-?\d\d?)\b(?![.^]\d)")
_LEADING_ZERO = re.compile(r"0\d+")
_TRAILING_ZERO = re.compile(r"\d+\.\d*[1-9]0+")
#: How many pieces back a word can say that a number is a label.
_NEAR = 6
#: More pieces than any number in words has.
_LONGEST = 30


def read_number(scan: Scan, i: int) -> Value | None:
    """Read "twelve", "2.5e3", "3rd", "two thirds", "75%" or "#7741"."""
    notation = scan.notation
    start = i + 1 if scan.word(i) == "#" else scan.phrase(i, notation.number_signs)[1]
    if start > i and not scan.word(start).isdigit():
        return None
    if ordinal := read_ordinal(scan, start):
        return Value("number", ordinal[0], "ordinal", scan.span(i, ordinal[1]))
    if not (found := read_amount(scan, start)):
        return None
    amount, stop = found
    # Only where no unit follows: "2 500 mg tablets" are two.
    if spaced := _SPACED.match(scan.text, scan.spans[start][0]):
        amount, stop = float(spaced[0].replace(" ", "")), start + spaced[0].count(" ") + 1
    percent = stop + 1 if scan.word(stop) == "%" else scan.phrase(stop, notation.percent)[1]
    if percent > stop:
        # To grow by 200% is not to grow by 2.
        share: Reading = ("number", rounded(amount / 100), "")
        return Value("number", amount, "%", scan.span(i, percent), (share,) * (0 < amount < 100))
    if not scan.ends_word(stop) or _is_label(scan, start):
        return None
    return Value("number", amount, "", scan.span(i, stop))


def read_ordinal(scan: Scan, i: int) -> tuple[float, int] | None:
    """Read "third", "3rd" or "twenty-third", and say where it stops."""
    numerals = scan.language.numerals
    if scan.word(i).isdigit():
        ending = re.compile(rf"(?:{numerals.ordinal_endings})\b", re.IGNORECASE)
        found = ending.match(scan.text, scan.spans[i][1])
        return found and (float(scan.word(i)), i + 2 + found[0].startswith("."))
    tens = numerals.words.get(scan.word(i), 0.0)
    at = i + 2 if tens >= 20 and scan.word(i + 1) == "-" else i
    place = numerals.ordinals.get(scan.forms[at]) if at < len(scan.forms) else None
    return None if place is None else (place + tens * (at > i), at + 1)


def read_amount(scan: Scan, i: int, is_counted: bool = False) -> tuple[float, int] | None:
    """Read a cardinal with any sign and fraction, and say where it stops.

    Before a unit (``is_counted``), an article counts as 1.
    """
    notation, word = scan.notation, scan.word(i)
    if word in notation.minus_words and not _is_operand(scan, i - 1):
        found = _cardinal(scan, i + 1)
        return found and (-found[0], found[1])
    if word in notation.halves:
        is_part = is_counted or scan.word(i + 1) in (scan.language.grammar.of_word, *notation.ones)
        return (0.5, i + 1) if is_part else None
    is_article = word in notation.ones
    if is_article and scan.word(i + 1) in scan.language.numerals.scales:
        return read_amount(scan, i + 1)
    if not (found := (1.0, i + 1) if is_article else _cardinal(scan, i)):
        return None
    amount, stop = found
    at = stop + (scan.word(stop) == "-")
    if (parts := notation.parts.get(scan.word(at))) and word.isalpha() and amount < parts:
        # "A third option" is no fraction.
        if (
            not is_article
            or parts == 2
            or scan.word(at + 1) in ("", ".", scan.language.grammar.of_word)
        ):
            return rounded(amount / parts), at + 1
    elif (
        word.isdigit() and _FRACTION.fullmatch(scan.word(stop)) and (part := _cardinal(scan, stop))
    ):
        return rounded(amount + part[0]), part[1]
    added, end = scan.phrase(stop, notation.added_parts)
    if added and not is_article:
        return amount + notation.added_parts[added], end
    return None if is_article and not is_counted else found


def _cardinal(scan: Scan, i: int) -> tuple[float, int] | None:
    numerals, word = scan.language.numerals, scan.word(i)
    if not numerals.could_start(scan.forms[i] if word else ""):
        return None
    if fraction := _FRACTION.fullmatch(word):
        # 6/8, 24/7 and 10/10 are seldom meant to be worked out.
        above, below = (int(part[:9]) for part in fraction.groups())
        if above >= below or math.gcd(above, below) > 1:
            return None
    if numerals.words.get(word) == 1 and scan.word(i - 1) in scan.language.grammar.negators:
        return None  # "No one".
    first = max(i - 1, 0)
    found = numerals.read(scan.forms[first : i + _LONGEST], i - first)
    if not found:
        return None
    amount, stop = found[0], first + found[1]
    if power := _POWER_OF_TEN.match(scan.text, scan.spans[stop - 1][1]):
        amount, stop = amount * 10 ** int(power[1]), bisect_left(scan.spans, (power.end(), 0))
    return rounded(amount), stop


def _is_operand(scan: Scan, i: int) -> bool:
    return len(scan.word(i)) == 1 or scan.language.numerals.could_start(scan.word(i))


def _is_label(scan: Scan, i: int) -> bool:
    """Tell a code or a version, in which every zero counts, from an amount."""
    word, before, language = scan.word(i), scan.word(i - 1), scan.language
    if _LEADING_ZERO.fullmatch(word):
        return True
    if not _TRAILING_ZERO.fullmatch(word) or language.numerals.is_grouped(word):
        return False
    if not scan.notation.label_cues.isdisjoint(scan.words[max(i - _NEAR, 0) : i]):
        return True
    if not before.isalpha() or before in language.meaning.function_words:
        return False
    # "Python 3.10" and "numpy 1.20", but "costs 3.10".
    return not (scan.written[i - 1].islower() and has_sense(before, "v", language.code))
