"""The words with which a language writes fractions, measures, dates and times."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from symss_opt.languages.grammar import NO_WORDS, Words


@dataclass(frozen=True, kw_only=True, eq=False)
class Notation:
    """For the readers of values. A key may be a phrase of a few lower-case words."""

    #: Articles that count as 1 before a unit or a fraction: "an hour".
    ones: Words
    minus_words: Words = NO_WORDS
    #: The denominators, and the phrases that add a fraction to a number: "and a half".
    parts: Mapping[str, float] = field(default_factory=dict)
    added_parts: Mapping[str, float] = field(default_factory=dict)
    #: Words that are a fraction with no numerator.
    halves: Words = NO_WORDS
    percent: Words = NO_WORDS
    #: Words that announce a number, as "#" does.
    number_signs: Words = NO_WORDS
    #: After these, 3.10 is a label and differs from 3.1.
    label_cues: Words = NO_WORDS
    #: After these, any letter is an enumerator: "annex b", "phase I".
    enumerated: Words = NO_WORDS

    #: Each name of a unit, with pint's name for it. International symbols need no entry.
    units: Mapping[str, str] = field(default_factory=dict)
    #: Each name of a currency, with its sign.
    currencies: Mapping[str, str] = field(default_factory=dict)
    #: The "per" of "miles per hour", and the words that raise a unit to a power.
    per: Words = NO_WORDS
    powers: Mapping[str, float] = field(default_factory=dict)

    months: Mapping[str, float]
    weekdays: Mapping[str, float]
    #: Names of months and days that are also plain words, and so need a capital or a day.
    doubtful_names: Words = NO_WORDS
    #: Whether 02/11/2023 can only be a day in November.
    has_day_first: bool = False

    #: The hours that "noon" and "midnight" name.
    named_hours: Mapping[str, float] = field(default_factory=dict)
    #: What follows an hour, with the hour at which that half of the day begins.
    day_parts: Mapping[str, float] = field(default_factory=dict)
    #: What shows a number to be an hour: after it, and before it.
    hour_marks: Words = NO_WORDS
    hour_openers: Words = NO_WORDS
    #: The minutes that a phrase adds, before the hour and after it.
    minutes_before: Mapping[str, float] = field(default_factory=dict)
    minutes_after: Mapping[str, float] = field(default_factory=dict)


def named(text: str, plural: str = "") -> dict[str, str]:
    """Map the forms before each "=", which slashes part, to what follows it or else the first."""
    entries = (entry.partition("=") for entry in text.split())
    return {
        form.replace("+", " ") + ending: meaning or forms.partition("/")[0]
        for forms, _, meaning in entries
        for form in forms.split("/")
        for ending in ("", plural)
    }
