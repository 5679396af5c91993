"""Give one form to a date or a time in figures."""

import re
from collections.abc import Sequence

from dateutil.parser import parse

from symss_opt.languages.meaning import Meaning
from symss_opt.syntax.edits import Splice
from symss_opt.syntax.structures import Token

_FIGURES = re.compile(r"(\d{4}|\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)")
_PADDED = re.compile(r"\d\d?:\d\d|\d\d?/\d\d?/\d\d(?:\d\d)?")
#: The tokenizer may part the three numbers and the two marks.
_MOST_TOKENS = 5


def date_at(tokens: Sequence[Token], i: int, meaning: Meaning) -> Splice | None:
    """Turn 2023-11-02 into "November 2 2023". 02/11/2023 stays if it could be either day."""
    if not tokens[i].text[0].isdigit():
        return None
    text = ""
    for stop in range(i + 1, min(i + _MOST_TOKENS, len(tokens)) + 1):
        if tokens[stop - 1].start != tokens[i].start + len(text):
            break
        text += tokens[stop - 1].text
        if (found := _FIGURES.fullmatch(text)) and (date := _read(found, meaning.has_day_first)):
            span = tokens[i].start, tokens[stop - 1].end
            year, month, day = date
            name = meaning.months[month - 1]
            parts = [Token(str(n), str(n), "CD", "nummod", 0, *span) for n in (day, year)]
            return Splice(i, stop, [Token(name.title(), name, "NNP", "", 0, *span), *parts])
    return None


def unpadded(tokens: Sequence[Token], i: int) -> Splice | None:
    """Turn 09:05 into 9:05, 3:00 into 3, and 03/04/2024 into 3/4/2024."""
    text = tokens[i].text
    if not _PADDED.fullmatch(text):
        return None
    plain = re.sub(r"(?<![\d:])0(?=\d)", "", text).removesuffix(":00")
    return None if plain == text else Splice(i, i + 1, [tokens[i]._replace(text=plain)])


def _read(found: re.Match[str], has_day_first: bool) -> tuple[int, int, int] | None:
    year_first, year_last = len(found[1]) == 4, len(found[4]) == 4
    if year_first == year_last:
        return None
    try:
        readings = {
            parse(found[0], dayfirst=d).date() for d in (year_last and has_day_first, year_last)
        }
    except ValueError:
        return None
    date = readings.pop()
    return None if readings else (date.year, date.month, date.day)
