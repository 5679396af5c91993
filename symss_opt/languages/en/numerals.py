"""English numbers."""

from symss_opt.languages.numerals import Numerals, counted

_ORDINALS = counted(
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""",
    start=1,
)
_SCALES = {
    "dozen": 12.0,
    "hundred": 1e2,
    "thousand": 1e3,
    "million": 1e6,
    "billion": 1e9,
    "trillion": 1e12,
}

NUMERALS = Numerals(
    words=counted(
        """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen"""
    )
    | counted("twenty thirty forty fifty sixty seventy eighty ninety", start=20, step=10),
    scales=_SCALES,
    ordinals=_ORDINALS,
    last_words=_ORDINALS,
    joiner="and",
    joined_after=frozenset(_SCALES),
    suffixes={"k": 1e3, "m": 1e6, "mn": 1e6, "mln": 1e6, "b": 1e9, "bn": 1e9, "bln": 1e9},
    ordinal_endings="st|nd|rd|th",
    marks=(",.",),
)
