"""Dates, months and weekdays."""

import re

from dateutil.parser import parse

from symss_opt.features.values.numbers import read_ordinal
from symss_opt.features.values.scan import Scan
from symss_opt.features.values.value import Value

_FIGURES = re.compile(r"(\d{4}|\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)(?!\w|[-/.]\d)")
_DAY, _YEAR = re.compile(r"0?[1-9]|[12]\d|3[01]"), re.compile(r"[12]\d{3}")
_FULL = "year month day"


def read_date_in_figures(scan: Scan, i: int) -> Value | None:
    """Read 2023-11-02. A date such as 02/11/2023, which could be either day, equals only itself."""
    if not (found := _FIGURES.match(scan.text, scan.spans[i][0])):
        return None
    year_first, year_last = len(found[1]) == 4, len(found[4]) == 4
    if year_first == year_last and found[2] != "/":
        return None
    orders = (year_last and scan.notation.has_day_first, year_last) * (year_first != year_last)
    try:
        days = {parse(found[0], dayfirst=order).timetuple()[:3] for order in orders}
    except ValueError:
        days = set()
    if len(days) == 1:
        return Value("date", days.pop(), _FULL, found.span())
    return Value("date", tuple(map(int, found.group(1, 3, 4))), "in either order", found.span())


def read_date(scan: Scan, i: int) -> Value | None:
    """Read "4th of June", "June 4, 2020", "June 2020" or "June"."""
    of = scan.language.grammar.of_word
    day, at = _day(scan, i)
    at += bool(day) and scan.word(at) == of
    if not (month := scan.notation.months.get(scan.word(at))):
        return None
    stop = (
        at + 1 + (scan.word(at + 1) == "." and len(scan.word(at)) < 5 and _is_dated(scan, at + 2))
    )
    if not day:
        day, stop = _day(scan, stop)
    year, after = 0, stop + (scan.word(stop) in (",", of))
    if _YEAR.fullmatch(scan.word(after)) and scan.ends_word(after + 1):
        year, stop = int(scan.word(after)), after + 1
    if not (_is_name(scan, at) or year or (day and at == i)):
        return None
    parts = {"year": year, "month": int(month), "day": day}
    known = {name: part for name, part in parts.items() if part}
    return Value("date", tuple(known.values()), " ".join(known), scan.span(i, stop))


def read_weekday(scan: Scan, i: int) -> Value | None:
    """Read "Saturday" or "Sat"."""
    day = scan.notation.weekdays.get(scan.word(i))
    if day is None or not (_is_name(scan, i) and scan.ends_word(i + 1)):
        return None
    return Value("weekday", day, "", scan.spans[i])


def _day(scan: Scan, i: int) -> tuple[int, int]:
    """Give the day of a month that stands at a piece and where it stops, or 0 and the piece."""
    if (ordinal := read_ordinal(scan, i)) and ordinal[0] <= 31:
        return int(ordinal[0]), ordinal[1]
    if _DAY.fullmatch(scan.word(i)) and scan.ends_word(i + 1) and scan.word(i + 1) != "%":
        return int(scan.word(i)), i + 1
    return 0, i


def _is_dated(scan: Scan, i: int) -> bool:
    return scan.word(i)[:1].isdigit()


def _is_name(scan: Scan, i: int) -> bool:
    """Tell the month from the "may" of "you may", and of "May I?"."""
    if scan.word(i) not in scan.notation.doubtful_names:
        return scan.ends_word(i + 1)
    return scan.written[i].istitle() and scan.word(i - 1) not in ("", ".", "!", "?", ":", '"')
