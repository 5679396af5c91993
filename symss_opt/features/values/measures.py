"""Amounts of money, and quantities with units, which pint converts."""

import re
from functools import cache
from typing import Any, cast

from symss_opt.features.values.numbers import read_amount
from symss_opt.features.values.scan import Scan
from symss_opt.features.values.value import Reading, Value
from symss_opt.languages.notation import named
from symss_opt.languages.numerals import rounded

#: pint would read nearly any short word as a unit ("am" is an attometre), so these are listed.
_SYMBOLS = named(
    """ns µs/μs=microsecond ms s min h=hour µg/μg/mcg=microgram mg g/gr kg/Kg/KG oz nm
    µm/μm=micrometer mm cm m km/Km/KM ft yd mi ha ml/mL cl/cL dl/dL l/L tsp tbsp gal mph kph
    kB/KB/kb=kilobyte MB/mb=megabyte GB/gb=gigabyte TB/tb=terabyte KiB MiB GiB TiB Kb=kilobit
    Mb=megabit Gb=gigabit mW W kW/kw MW GW Wh kWh/kwh MWh mV V kV mA mAh Hz kHz MHz GHz J kJ kcal
    Pa hPa kPa MPa psi mmol mol"""
)
_TEMPERATURES = {"c": "degC", "f": "degF"}
_DECADE = re.compile(r"[12]\d\d0s")
#: Conversions are exact to this many digits.
_DIGITS = 13
_POWERS = ("2", "3")


def read_money(scan: Scan, i: int) -> Value | None:
    """Read "$2.5m", or "USD 30". A currency after its amount is read as a unit."""
    word = scan.word(i)
    is_code = len(word) == 3 and scan.written[i].isupper()
    sign = scan.notation.currencies.get(word, "") if is_code else word
    found = read_amount(scan, i + 1) if sign in scan.language.grammar.currencies else None
    if not (found and scan.ends_word(found[1])):
        return None
    return Value("measure", found[0], sign, scan.span(i, found[1]))


def read_measure(scan: Scan, i: int) -> Value | None:
    """Read "5mg", "an hour and a half", "1 hour 30 minutes", "60 km/h" or "ten euros"."""
    if not (found := _quantity(scan, i)):
        return None
    value, stop = found
    is_joined = value.dimension == "[second]" and scan.word(stop) == scan.language.numerals.joiner
    more, end = _quantity(scan, stop + is_joined) or found
    # Less of the same thing, in another unit, goes on with it.
    if more.dimension == value.dimension and more.unit != value.unit:
        size, part = cast(tuple[float, float], (value.magnitude, more.magnitude))
        if 0 < part < size:
            return value._replace(
                magnitude=rounded(size + part, _DIGITS), span=scan.span(i, end), others=()
            )
    return value


def _quantity(scan: Scan, i: int) -> tuple[Value, int] | None:
    """Read an amount with its unit, and say where it stops."""
    notation, language = scan.notation, scan.language
    # "Hora y media" leaves its 1 unsaid.
    is_unsaid = scan.word(i) in notation.units and scan.phrase(i + 1, notation.added_parts)[0]
    found = (1.0, i) if is_unsaid else read_amount(scan, i, is_counted=True)
    if not found or _DECADE.match(scan.text, scan.spans[i][0]):
        return None
    amount, at = found
    if scan.word(at) == language.grammar.of_word and (amount < 1 or amount >= 1e6):
        at += 1  # "A quarter of an hour", "dos millones de euros".
    at += scan.word(at) == "-" or (amount < 1 and scan.word(at) in notation.ones)
    (unit, stop), word = _unit(scan, at), scan.word(at)
    # "A second opinion" and "an M" count nothing.
    is_article = scan.word(i) in notation.ones and at == i + 1
    if is_article and (word in language.numerals.ordinals or word not in notation.units):
        unit = ""
    readings: list[Reading] = []
    if unit:
        added, stop = scan.phrase(stop, notation.added_parts)
        if scan.word(stop) in ("/", *notation.per) and (per := _unit(scan, stop + 1))[0]:
            unit, stop = f"{unit}/{per[0]}", per[1]
        readings += _in_base_units(amount + notation.added_parts.get(added, 0.0), unit)
    if stop <= at + 1:
        if (sign := notation.currencies.get(word, word)) in language.grammar.currencies:
            readings, stop = [*readings, ("measure", amount, sign)], at + 1
        if (scale := language.numerals.suffixes.get(word)) and scan.is_glued(at):
            readings, stop = [*readings, ("number", rounded(amount * scale), "")], at + 1
    if not (readings and scan.ends_word(stop)):
        return None
    return Value(*readings[0], scan.span(i, stop), tuple(readings[1:]), unit), stop


def _unit(scan: Scan, i: int) -> tuple[str, int]:
    """Give pint's name of the unit at a piece, and where it stops."""
    powers = scan.notation.powers
    if scan.word(i) in powers and scan.word(i + 1) not in powers:  # "Square metres".
        unit, stop = _unit(scan, i + 1)
        return (f"{unit}**{powers[scan.word(i)]}", stop) if unit else ("", i)
    name, stop = scan.phrase(i, scan.notation.units)
    unit = scan.notation.units.get(name, "")
    if scan.word(i) == "°":
        scale = _TEMPERATURES.get(scan.word(i + 1))
        return (scale, i + 2) if scale else ("degree", i + 1)
    if not unit and scan.word(i) and scan.written[i] in _SYMBOLS:
        unit, stop = _SYMBOLS[scan.written[i]], i + 1
    if unit and scan.word(stop) == "^":
        is_known = scan.word(stop + 1) in _POWERS
        return (f"{unit}**{scan.word(stop + 1)}", stop + 2) if is_known else ("", i)
    if unit and scan.is_glued(stop) and scan.word(stop) in _POWERS:
        return f"{unit}**{scan.word(stop)}", stop + 1
    if unit and (power := powers.get(scan.word(stop))):
        return f"{unit}**{power}", stop + 1
    return unit, stop


def _in_base_units(amount: float, unit: str) -> list[Reading]:
    if not (conversion := _conversion(unit)):
        return []
    zero, step, dimension = conversion
    return [("measure", rounded(zero + step * amount, _DIGITS), dimension)]


@cache
def _conversion(unit: str) -> tuple[float, float, str] | None:
    """Give the size of 0 and of one step in base units, and the dimension."""
    from pint import PintError

    try:
        zero, far = (_registry().Quantity(n, unit).to_base_units() for n in (0.0, 1e9))
    except PintError:  # Such as a temperature per hour.
        return None
    # Angles and amounts of data have no dimension for pint, but other base units.
    return zero.magnitude, (far.magnitude - zero.magnitude) / 1e9, f"[{far.units}]"


@cache
def _registry() -> Any:
    from pint import UnitRegistry

    return UnitRegistry()
