"""What counts just as it is written: quotations, records, indentation and empty cells."""

import re
from collections.abc import Iterator

from symss_opt.syntax.markup import TAG
from symss_opt.syntax.structures import Span
from symss_opt.verdict.records import record_of
from symss_opt.verdict.result import Verdict, at_words

_QUOTED = re.compile(
    r"""
    (?:``|'')(?!`)(.{1,2000}?)(?:''|``) | (`+)([^`]+)\2 | "([^"]*)" | “([^“”]+)” | «([^«»]+)»
    | (?<!\w)['‘]([^'‘’]{1,200})['’](?!\w)
    """,
    re.VERBOSE | re.DOTALL,
)
_APOSTROPHES = str.maketrans("‘’", "''")
_NO_LETTERS = re.compile(r"[\W_]+")
_INDENT = re.compile(r"^[ \t]*(?=\S)", re.MULTILINE)
#: A quotation of up to so many words names something. A longer one may be reported speech.
_LONGEST_NAME = 3


def verbatim_doubts(a: str, b: str) -> Iterator[Verdict]:
    """Find differences that cleaning or parsing would hide."""
    whole = (0, len(a)), (0, len(b))
    # What is quoted is the words themselves, so nothing in it is harmless.
    first, second = _unmatched_quotation(a, b), _unmatched_quotation(b, a)
    if first or second:
        yield at_words("unsure", a, first, b, second)
    if a[0] == b[0] == "{":
        records = record_of(a), record_of(b)
        if None not in records and records[0] != records[1]:
            yield at_words("unsure", a, whole[0], b, whole[1])
    levels = _levels(a), _levels(b)
    if levels[0] != levels[1] and any(levels[0] + levels[1]) and ("\n" in a) == ("\n" in b):
        yield Verdict("unsure", "The lines are indented differently", *whole)
    if _cells(a) and _cells(b) and _cells(a) != _cells(b):
        yield Verdict("unsure", "Other cells are empty", *whole)
    # The stop of "git add ." ends no sentence.
    if (a.endswith(" .") and b[-1].isalnum()) or (b.endswith(" .") and a[-1].isalnum()):
        ends = [(len(text) - 1, len(text)) if text[-1] == "." else None for text in (a, b)]
        yield at_words("unsure", a, ends[0], b, ends[1])


def differ_as_written(a: str, b: str) -> bool:
    """Say whether two texts quote other words, or lay out code or a record in other ways."""
    first, second = _quoted_names(a), _quoted_names(b)
    is_laid_out = a[0] == b[0] == "{" or any(_levels(a) + _levels(b) + _cells(a) + _cells(b))
    return is_laid_out or bool(first - second and second - first)


def _quoted_names(text: str) -> set[str]:
    short = (words for words, _ in _quotations(text) if words.count(" ") < _LONGEST_NAME)
    return {_NO_LETTERS.sub("", words.lower()) for words in short}


def _unmatched_quotation(this: str, other: str) -> Span | None:
    """Find a quotation that the other text neither quotes nor, if it quotes nothing, has."""
    theirs = {words for words, _ in _quotations(other)}
    plain = "" if theirs else " ".join(other.translate(_APOSTROPHES).split())
    unmatched = (
        span
        for words, span in _quotations(this)
        if words not in theirs and not (words.strip() and words in plain)
    )
    return next(unmatched, None)


def _quotations(text: str) -> Iterator[tuple[str, Span]]:
    attributes = {at for tag in TAG.finditer(text) for at in range(*tag.span("attributes"))}
    for found in _QUOTED.finditer(text):
        words = found[found.lastindex or 0].translate(_APOSTROPHES)
        # Tokenised text has a space inside each mark.
        is_padded = words[:1] == words[-1:] == " " and any(map(str.isalnum, words))
        if found.start() not in attributes:
            yield words.strip() if is_padded else words, found.span()


def _cells(text: str) -> list[bool]:
    return [bool(cell.strip()) for cell in text.split("\t")] if "\t" in text.lstrip() else []


def _levels(text: str) -> list[int]:
    widths = [len(indent) for indent in _INDENT.findall(text)]
    ranks = {width: rank for rank, width in enumerate(sorted({0, *widths}))}
    return [ranks[width] for width in widths]
