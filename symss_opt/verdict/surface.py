"""What shows without a parse: values, records, quotations and indentation."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from symss_opt.features.values import Value, pair_values, read_fields, read_values
from symss_opt.languages import load_language
from symss_opt.syntax.asides import tracer
from symss_opt.syntax.cleaning import clean
from symss_opt.syntax.markup import TAG
from symss_opt.syntax.structures import Span
from symss_opt.verdict.records import record_of
from symss_opt.verdict.result import SAME, Referral, Verdict, at_words

_QUOTED = re.compile(
    r"""
    (?:``|'')(?!`)(.{1,2000}?)(?:''|``) | (`+)([^`]+)\2 | "([^"]*)" | “([^“”]+)” | «([^«»]+)»
    | (?<!\w)['‘]([^'‘’]{1,200})['’](?!\w)
    """,
    re.VERBOSE | re.DOTALL,
)
_APOSTROPHES = str.maketrans("‘’", "''")
_AROUND_MARKS = re.compile(r"(?<=[^\w\s.,'-]) +|(?<!\s) +(?=[^\w\s.'-])|(?<=\s) +|(?<=,) (?!\d)")
_NO_LETTERS = re.compile(r"[\W_]+")
_INDENT = re.compile(r"^[ \t]*(?=\S)", re.MULTILINE)


class Surface(NamedTuple):
    """A cleaned text with its values and its fields."""

    written: str
    values: tuple[Value, ...]
    fields: list[Value]


@lru_cache(maxsize=2**14)
def surface_of(text: str, language: str) -> Surface:
    """Read a text once, though it is in many pairs."""
    written = clean(text, load_language(language).writing)[0]
    return Surface(written, read_values(written, language), read_fields(written))


def screen(a: str, b: str, language: str) -> Verdict | None:
    """Give the verdict on two excerpts, if it needs no parse."""
    if a == b:
        return SAME
    if not (a and b):
        verdict = at_words("unsure", a, (0, len(a)) if a else None, b, (0, len(b)) if b else None)
        return verdict._replace(referral=Referral(((a, b),), "full"))
    if (record := record_of(a)) is not None and record == record_of(b):
        return SAME
    x, y = surface_of(a, language), surface_of(b, language)
    for first, second in _conflicting(x, y):
        verdict = at_words("different", x.written, first.span, y.written, second.span)
        return in_given(verdict, a, b, language)
    # The values are what tells "rm -r / tmp" from "rm -r /tmp".
    is_spacing = _AROUND_MARKS.sub("", a) == _AROUND_MARKS.sub("", b)
    return SAME if is_spacing and not any(surface_doubts(a, b, language)) else None


def in_given(verdict: Verdict, a: str, b: str, language: str) -> Verdict:
    """Carry a verdict over from the cleaned texts to those that were cleaned."""
    if a == surface_of(a, language).written and b == surface_of(b, language).written:
        return verdict
    return verdict.moved(*(tracer(text, load_language(language).writing) for text in (a, b)))


def _conflicting(x: Surface, y: Surface) -> Iterator[tuple[Value, Value]]:
    """Pair the values that only one text has with rivals that only the other has."""
    _, first, second = pair_values(x.values, y.values)
    kinds = {(value.kind, value.dimension): value for value in reversed(second)}
    # Of two measures, only their places could show that a price is set against a weight.
    yield from ((p, q) for p in first if (q := kinds.get((p.kind, p.dimension))))
    # A field of several words may be a sentence, which can be put another way.
    _, first, second = pair_values(x.fields, y.fields)
    words = {q.dimension: q for q in second if str(q.magnitude).isalpha()}
    for p in first:
        q = words.get(p.dimension)
        if (
            q
            and str(p.magnitude).isalpha()
            and str(p.magnitude).lower() != str(q.magnitude).lower()
        ):
            yield p, q


def surface_doubts(a: str, b: str, language: str) -> Iterator[Verdict]:
    """Find what a comparison of words would pass over. Spans count the texts as they are."""
    # What is quoted is the words themselves, so nothing in it is harmless.
    if quoted := _unmatched_quotation(a, b):
        yield at_words("unsure", a, quoted, b, _unmatched_quotation(b, a))
    elif quoted := _unmatched_quotation(b, a):
        yield at_words("unsure", a, None, b, quoted)
    if (
        a[0] == b[0] == "{"
        and None not in (records := (record_of(a), record_of(b)))
        and records[0] != records[1]
    ):
        yield at_words("unsure", a, (0, len(a)), b, (0, len(b)))
    levels = _levels(a), _levels(b)
    if levels[0] != levels[1] and any(levels[0] + levels[1]) and ("\n" in a) == ("\n" in b):
        yield Verdict("unsure", "The lines are indented differently", (0, len(a)), (0, len(b)))
    if _cells(a) and _cells(b) and _cells(a) != _cells(b):
        yield Verdict("unsure", "Other cells are empty", (0, len(a)), (0, len(b)))
    # The stop of "git add ." ends no sentence.
    if (a.endswith(" .") and b[-1].isalnum()) or (b.endswith(" .") and a[-1].isalnum()):
        ends = [(len(text) - 1, len(text)) if text[-1] == "." else None for text in (a, b)]
        yield at_words("unsure", a, ends[0], b, ends[1])
    x, y = surface_of(a, language), surface_of(b, language)
    _, first, second = pair_values(x.values, y.values)
    if first or second:
        spans = (first[0].span if first else None), (second[0].span if second else None)
        yield in_given(at_words("unsure", x.written, spans[0], y.written, spans[1]), a, b, language)


def differ_as_written(a: str, b: str) -> bool:
    """Say whether two texts quote other words, or lay out code or a record in other ways."""
    first, second = (
        {
            _NO_LETTERS.sub("", words.lower())
            for words, _ in _quotations(text)
            if words.count(" ") < 3
        }
        for text in (a, b)
    )
    is_laid_out = a[0] == b[0] == "{" or any(_levels(a) + _levels(b) + _cells(a) + _cells(b))
    return is_laid_out or bool(first - second and second - first)


def _unmatched_quotation(own: str, other: str) -> Span | None:
    """Find a quotation that the other text neither quotes nor, if it quotes nothing, has."""
    theirs = {words for words, _ in _quotations(other)}
    plain = "" if theirs else " ".join(other.translate(_APOSTROPHES).split())
    unmatched = (
        span
        for words, span in _quotations(own)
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
