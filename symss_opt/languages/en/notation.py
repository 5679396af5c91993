"""How English writes fractions, measures, dates and times."""

from symss_opt.languages import words
from symss_opt.languages.notation import Notation, named
from symss_opt.languages.numerals import counted

_PARTS = counted(
    """half/halves third/thirds quarter/quarters/fourths fifth/fifths sixth/sixths seventh/sevenths
    eighth/eighths ninth/ninths tenth/tenths""",
    start=2,
)
#: For pint, a "decade" is a factor of ten.
_UNITS = """millisecond second/sec minute/min hour/hr day week fortnight month year/yr
decade=decayear century/centuries microgram milligram gram/gramme kilogram/kilo tonne ounce pound/lb
millimeter/millimetre centimeter/centimetre meter/metre kilometer/kilometre inch/inches foot/feet
yard mile acre hectare milliliter/millilitre liter/litre teaspoon tablespoon pint quart gallon byte
kilobyte megabyte gigabyte terabyte watt kilowatt megawatt volt hertz
celsius/centigrade/degrees+celsius/degrees+centigrade/degrees+c=degC
fahrenheit/degrees+fahrenheit/degrees+f=degF kelvin degree m.p.h./m.p.h=mph"""
_SECTIONS = "chapter section clause article paragraph figure table rule exercise"

NOTATION = Notation(
    ones=words("a an"),
    minus_words=words("minus negative"),
    parts=_PARTS,
    added_parts={"and a half": 0.5, "and a quarter": 0.25, "and three quarters": 0.75},
    halves=words("half"),
    percent=words("percent per+cent pct"),
    number_signs=words("number no. nr."),
    label_cues=words(
        f"version release build upgrade update downgrade install patch firmware {_SECTIONS}"
    ),
    enumerated=words(
        f"""{_SECTIONS} act annex appendix block category class exhibit form gate grade group level
        model option part phase plan platform room schedule stage step tier type vitamin volume war
        zone"""
    ),
    units=named(_UNITS, plural="s"),
    currencies=named("dollar/usd=$ euro/eur=€ pound/gbp=£ yen/jpy=¥", plural="s"),
    per=words("per"),
    powers={"squared": 2, "square": 2, "sq": 2, "cubed": 3, "cubic": 3},
    months=counted(
        """january/jan february/feb march/mar april/apr may june/jun july/jul august/aug
        september/sep/sept october/oct november/nov december/dec""",
        start=1,
    ),
    weekdays=counted(
        """monday/mon tuesday/tue/tues wednesday/wed thursday/thu/thur/thurs friday/fri saturday/sat
        sunday/sun"""
    ),
    doubtful_names=words("march mar may august dec sep mon wed sat sun"),
    named_hours={"noon": 12, "midday": 12, "midnight": 0},
    day_parts={
        **dict.fromkeys(words("am a.m. a.m in+the+morning"), 0),
        **dict.fromkeys(words("pm p.m. p.m in+the+afternoon in+the+evening"), 12),
    },
    hour_marks=words("o'clock"),
    minutes_before={
        "half past": 30,
        **dict.fromkeys(words("quarter+past a+quarter+past"), 15),
        **dict.fromkeys(words("quarter+to a+quarter+to"), -15),
    },
)
