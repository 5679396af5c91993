"""Times of day."""

import re

from symss_opt.features.values.scan import Scan
from symss_opt.features.values.value import Reading, Value

_CLOCK = re.compile(r"([01]?\d|2[0-4])(?:([:.])([0-5]\d)(?::([0-5]\d))?)?")
_DAY, _HALF_DAY, _HOUR = 86_400, 43_200, 3600
#: The dimensions: a time of the day, and one that may be in either half of it.
_OF_DAY, _ON_DIAL = "of the day", "on the dial"


def read_time(scan: Scan, i: int) -> Value | None:
    """Read "17:00", "5 p.m.", "half past five", "las cinco de la tarde" or "noon"."""
    notation = scan.notation
    if (named := notation.named_hours.get(scan.word(i))) is not None:
        return Value("time", named * _HOUR, _OF_DAY, scan.spans[i])
    before, at = scan.phrase(i, notation.minutes_before)
    word = scan.word(at)
    spelt = scan.language.numerals.words.get(scan.forms[at] if word else "")
    if not (clock := _CLOCK.fullmatch(word if spelt is None else f"{spelt:.0f}")):
        return None
    is_opened = scan.follows(i, notation.hour_openers)
    after, stop = scan.phrase(at + 1, notation.minutes_after)
    # Where an opener is needed, "5 horas" alone is a duration.
    is_clock = is_opened or clock[2] == ":"
    mark, stop = scan.phrase(
        stop, notation.hour_marks if is_clock or not notation.hour_openers else ()
    )
    part, stop = scan.phrase(stop, notation.day_parts)
    if not ((is_clock or before or mark or part) and scan.ends_word(stop)):
        return None
    hour, span = int(clock[1]), scan.span(i, stop)
    minutes = notation.minutes_before.get(before, 0) + notation.minutes_after.get(after, 0)
    rest = (minutes + int(clock[3] or 0)) * 60 + int(clock[4] or 0)
    if part and hour <= 12:
        return Value("time", (hour % 12 + notation.day_parts[part]) * _HOUR + rest, _OF_DAY, span)
    of_day: Reading = ("time", (hour * _HOUR + rest) % _DAY, _OF_DAY)
    on_dial: Reading = ("time", (hour * _HOUR + rest) % _HALF_DAY, _ON_DIAL)
    if hour > 12 or hour == 0:
        return Value(*of_day, span)
    # With two figures, the hour may be that of a 24-hour clock.
    if clock[2] and len(clock[1]) == 2:
        return Value(*of_day, span, (on_dial,))
    return Value(*on_dial, span, () if rest else (("number", hour, ""),))
