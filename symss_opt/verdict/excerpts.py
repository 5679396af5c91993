"""What is left of two texts without the opening and the ending that they share.

Only this is parsed, so a preamble or a footer can change no verdict, and costs no time.
"""

import re
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from symss_opt.languages import load_language
from symss_opt.syntax.structures import Span
from symss_opt.verdict.records import FIELDS

#: Each match ends where a sentence, a line or a labelled part may start.
_BREAK = re.compile(
    r"""
    [.!?:]["”')]?[ ]+ | \n | (?<=\w)[ ][-–—|][ ](?=[A-Z][a-z])
    | (?=</p>) | <(?:/?p|br/?)>[ ]*
    """,
    re.VERBOSE,
)
_CAPITAL = re.compile(r"(?<= )[A-Z][a-z]+(?= [a-z])")
_QUOTED = re.compile(r'(?<!\d)"[^"]*"|(`+)[^`]+\1')
_BRACKET = re.compile(r"(?<![:;])[(\[{“«]|(?<![:;])[)\]}”»]")
_OPENERS = dict(zip(")]}”»", "([{“«", strict=True))
#: Closing courtesies are looked for among so many characters.
_LONGEST_CLOSING = 80


class Excerpt(NamedTuple):
    """A stretch of a text, and where it starts."""

    text: str
    start: int

    def part(self, start: int, end: int) -> "Excerpt":
        """Narrow it. Spaces at its ends go, but for a line's indentation."""
        text = self.text[start:end].rstrip()
        kept = text if self.text.endswith("\n", 0, start) else text.lstrip()
        return Excerpt(kept, self.start + start + len(text) - len(kept))

    def in_whole(self, span: Span | None) -> Span | None:
        """Carry a span over to the whole text."""
        return span and (span[0] + self.start, span[1] + self.start)


def excerpts(a: str, b: str, language: str) -> tuple[Excerpt, Excerpt]:
    """Take away the shared sentences at both ends, and any greeting or thanks there."""
    whole = Excerpt(a, 0).part(0, len(a)), Excerpt(b, 0).part(0, len(b))
    x, y = _unshared(*whole, language)
    (first, ours), (second, theirs) = _courtesies(x, language), _courtesies(y, language)
    # "Good morning" is not "Good evening", nor is it nothing where it is all that a text says.
    are_alike = all(p == q or not (p and q) for p, q in zip(ours, theirs, strict=True))
    is_added = not (x.text and y.text) and all(this.text[-1:] not in ":" for this in whole)
    if (first, second) != (x, y) and are_alike and ((first.text and second.text) or is_added):
        return _unshared(first, second, language)
    return x, y


def _unshared(x: Excerpt, y: Excerpt, language: str) -> tuple[Excerpt, Excerpt]:
    if x.text == y.text:
        return x.part(0, 0), y.part(0, 0)
    # A text may end at the break after which the other goes on.
    if n_shared := Prefix.similarity(x.text, y.text):
        starts = (_starts(this.text + " ", language) for this in (x, y))
        is_whole = n_shared in (len(x.text), len(y.text))
        start = max(
            (at for at in frozenset.intersection(*starts) if at <= n_shared + is_whole), default=0
        )
        x, y = x.part(start, len(x.text)), y.part(start, len(y.text))
    if (n_shared := Postfix.similarity(x.text, y.text)) > 1:
        sizes = (
            {len(this.text) - at for at in _starts(this.text + " ", language)} for this in (x, y)
        )
        size = max((size for size in set.intersection(*sizes) if size <= n_shared), default=0)
        x, y = (this.part(0, len(this.text) - size) if size > 0 else this for this in (x, y))
    return x, y


@lru_cache(maxsize=2**12)
def _starts(text: str, language: str) -> frozenset[int]:
    """Find where sentences start, outside all brackets and quotations."""
    # A footer may follow a text that has no stop: "lost password This message is ...".
    small_words = load_language(language).meaning.function_words
    starts = [found.start() for found in _CAPITAL.finditer(text) if found[0].lower() in small_words]
    if not (starts := starts + [found.end() for found in _BREAK.finditer(text)]):
        return frozenset([0])
    depths = _depths(text)
    return frozenset([0, *(at for at in starts if not depths[at])])


def _depths(text: str) -> list[int]:
    """Count the pairs of marks around each place. A mark with no partner, as in "1)", is none."""
    spans = [found.span() for pattern in (_QUOTED, FIELDS) for found in pattern.finditer(text)]
    waiting: dict[str, list[int]] = {opener: [] for opener in _OPENERS.values()}
    for mark in _BRACKET.finditer(text):
        if mark[0] in waiting:
            waiting[mark[0]].append(mark.start())
        elif opened := waiting[_OPENERS[mark[0]]]:
            spans.append((opened.pop(), mark.end()))
    steps = [0] * (len(text) + 1)
    for start, end in spans:
        steps[start + 1] += 1
        steps[end] -= 1
    return list(accumulate(steps)) if spans else steps


def without_courtesies(text: str, language: str) -> str:
    """Take a greeting and thanks from the ends of a text."""
    return _courtesies(Excerpt(text, 0), language)[0].text


def _courtesies(excerpt: Excerpt, language: str) -> tuple[Excerpt, list[set[str]]]:
    """Return the rest of an excerpt, and the kinds of courtesy at each end."""
    text, (opening, closing, any_one) = excerpt.text, _patterns(language)
    start = found.end() if (found := opening.match(text)) else 0
    found = closing.search(text, max(start, len(text) - _LONGEST_CLOSING))
    end = found.start() if found else len(text)
    listed = load_language(language).harmless.courtesies
    kinds = [
        {listed.get(words.lower().replace("’", "'"), "") for words in any_one.findall(part)}
        for part in (text[:start], text[end:])
    ]
    return excerpt.part(start, end) if start or found else excerpt, kinds


@cache
def _patterns(code: str) -> tuple[re.Pattern[str], ...]:
    language = load_language(code)
    harmless, meaning = language.harmless, language.meaning
    listed, frames, requests, asking, small, greeting = (
        "|".join(sorted(phrases, key=len, reverse=True)).replace("'", "['’]") or "(?!)"
        for phrases in (
            harmless.courtesies,
            harmless.question_frames,
            harmless.request_frames,
            meaning.question_words,
            meaning.function_words,
            harmless.bare_greetings,
        )
    )
    opening = rf"(?:¡?(?:{listed})(?:[,.!:]+\s+|[.!]*$)|(?:{greeting}) (?=(?:{small})\b))*"
    opening += rf"(?:¿?(?:{frames}),? (?=(?:{asking})\b)|(?:{requests}) )?"
    closing = rf"(?:(?:,|(?<=[.!?\n]))\s*¡?(?:{listed})[.!]*)+$"
    return tuple(re.compile(each, re.IGNORECASE) for each in (opening, closing, listed))
