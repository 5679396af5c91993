"""What shows without a parse: equal texts, equal records, and values that conflict."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from symss_opt.features.values import Value, pair_values, read_fields, read_values
from symss_opt.languages import load_language
from symss_opt.syntax.asides import tracer
from symss_opt.syntax.cleaning import clean
from symss_opt.verdict.records import record_of
from symss_opt.verdict.result import SAME, Referral, Verdict, at_words
from symss_opt.verdict.verbatim import verbatim_doubts

_AROUND_MARKS = re.compile(r"(?<=[^\w\s.,'-]) +|(?<!\s) +(?=[^\w\s.'-])|(?<=\s) +|(?<=,) (?!\d)")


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
    words = {q.dimension: q for q in second if _word(q)}
    for p in first:
        if _word(p) and (q := words.get(p.dimension)) and _word(p) != _word(q):
            yield p, q


def _word(field: Value) -> str:
    """Return what a field holds, if that is one word."""
    return text.lower() if (text := str(field.magnitude)).isalpha() else ""


def surface_doubts(a: str, b: str, language: str) -> Iterator[Verdict]:
    """Find what a comparison of words would pass over. Spans count the texts as they are."""
    yield from verbatim_doubts(a, b)
    x, y = surface_of(a, language), surface_of(b, language)
    _, first, second = pair_values(x.values, y.values)
    if first or second:
        spans = (first[0].span if first else None), (second[0].span if second else None)
        yield in_given(at_words("unsure", x.written, spans[0], y.written, spans[1]), a, b, language)
