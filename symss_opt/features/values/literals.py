"""What must match letter for letter: addresses, paths, flags, codes and enumerators."""

import re

from symss_opt.features.values.scan import Scan
from symss_opt.features.values.value import Reading, Value

#: A mark that ends a sentence or a bracket is no part of an address. Cleaning has spaced its "=".
_REST = r"""(?:[^\s"<>]|[ ][=+][ ])*[^\s"<>.,;:!?')\]}]"""
#: By dimension. Capitals count in all but a host's name.
_LITERAL = re.compile(
    rf"""
    (?P<address> (?P<host> (?:[A-Za-z]{{2,8}}://|www\.) [\w.:@-]*\w ) (?:[/?\#](?:{_REST})?)? )
    | (?P<mailbox> [\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+ )
    | (?P<path> (?:~|\.\.?|[A-Za-z]:)?[/\\][\w.] (?:{_REST})?
              | [\w.-]{{1,80}}[/\\](?:[\w.-]+[/\\])*[\w-]*\.[A-Za-z]\w* )
    | (?P<flag> --?[A-Za-z][\w-]* )
    | (?P<name> [@\#][^\W\d]\w* | (?=\w*[^\W_]) \w*_\w* )
    """,
    re.VERBOSE,
)
_LONGEST_CLUSTER = 4
_CODE = re.compile(r"[^\W_]+(?:[-./:][^\W_]+)*")
_VERSION = re.compile(r"v(?=\d+(?:\.\d+)*$)")
#: A hyphen counts only between two figures: "F-16" is "F16".
_LOOSE_HYPHEN = re.compile(r"(?<!\d)-|-(?!\d)")
_ROMAN = re.compile(r"(X{0,3})(IX|IV|V?I{0,3})")
ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_SIGN = re.compile(r"\+\+|[+#](?!\w)|-(?![\w-]| \w)|")


def read_literal(scan: Scan, i: int) -> Value | None:
    """Read an address, a path, a flag or a name such as "max_size"."""
    start = scan.spans[i][0]
    if scan.text[start - 1 : start] not in ("", *" ([\"'`"):
        return None
    if not (found := _LITERAL.match(scan.text, start)):
        return None
    dimension, host = found.lastgroup or "", found["host"] or found["mailbox"] or ""
    if dimension == "flag" and len(found[0]) > 2:
        # "-rf" is "-fr", and "--all" may well be "-a".
        is_cluster = len(found[0]) <= _LONGEST_CLUSTER and found[0][1] != "-"
        letters = "".join(sorted(found[0])) if is_cluster else found[0]
        return Value("literal", letters, "flags" if is_cluster else "long flag", found.span())
    return Value("literal", host.lower() + found[0][len(host) :], dimension, found.span())


def read_code(scan: Scan, i: int) -> Value | None:
    """Read what has figures and is no amount: "BH-6", "007", "1.2.3", "v2.1"."""
    found = _CODE.match(scan.text, scan.spans[i][0])
    if not found or found[0].isalpha() or not any(map(str.isdigit, found[0])):
        return None
    code = _VERSION.sub("", _LOOSE_HYPHEN.sub("", found[0].lower()))
    others: tuple[Reading, ...] = ()
    if code != found[0] and re.fullmatch(r"[1-9]\d*(\.\d*[1-9])?", code):
        others = (("number", float(code), ""),)
    return Value("code", code, "", found.span(), others)


def read_enumerator(scan: Scan, i: int) -> Value | None:
    """Read the "B" of "annex B", the "III" of "phase III", or a grade such as "G#"."""
    text, (start, end) = scan.written[i], scan.spans[i]
    is_cued = scan.word(i - 1) in scan.notation.enumerated
    roman = _ROMAN.fullmatch(text.upper() if is_cued else text)
    if not (roman or (len(text) == 1 and text.isascii() and text.isalpha())):
        return None
    sign = _SIGN.match(scan.text, end)[0]  # type: ignore[index]
    if scan.is_glued(i) or not (sign or _stands_alone(scan, i, is_cued)):
        return None
    others: tuple[Reading, ...] = ()
    if roman and not sign and (is_cued or len(text) > 1):
        others = (("number", 10 * len(roman[1]) + ROMAN_UNITS.index(roman[2]), ""),)
    return Value("code", text.lower() + sign, "enumerator", (start, end + len(sign)), others)


def _stands_alone(scan: Scan, i: int, is_cued: bool) -> bool:
    """Tell an enumerator from a word of one letter, and from the start of "T-shirt" or "U.S."."""
    text, meaning = scan.written[i], scan.language.meaning
    if not scan.ends_word(i + 1) or (
        scan.is_glued(i + 2) and scan.is_glued(i + 1) and scan.word(i + 2).isalnum()
    ):
        return False
    if text.lower() not in meaning.function_words:
        return is_cued or (text.isupper() and scan.word(i - 1).isalpha())
    after = scan.word(i + 1)
    is_last = not after.isalnum() and after not in '"$€£('
    if text.islower():  # "Plan a trip", but "choose plan a".
        return is_cued and (is_last or not after)
    return is_cued or (
        text.lower() in meaning.articles
        and scan.word(i - 1).isalpha()
        and scan.written[i - 1].islower()
    )
