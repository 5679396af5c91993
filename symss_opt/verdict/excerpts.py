"""What is left of two texts without the opening and the ending that they share.

Only this is parsed, so a preamble or a footer can change no verdict, and costs no time.
"""

import re
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from symss_opt.languages import load_language
from symss_opt.syntax.structures import Span

_BREAK = re.compile(r"""[.!?:]["”')]? +|\n""")
_BRACKETS = ("()", "[]", "{}", "“”", "«»")
_CAPITAL = re.compile(r"(?<= )[A-Z][a-z]+(?= [a-z])")
_SHORTEST_SENTENCE = 2
#: How many of each bracket are open, and whether a quotation or a backtick is.
_CLOSED = (0,) * (len(_BRACKETS) + 2)


class Excerpt(NamedTuple):
    """A stretch of a text, and where it starts."""

    text: str
    start: int

    def part(self, start: int, end: int) -> "Excerpt":
        """Narrow it. Spaces at its ends go, but for a line's indentation."""
        text = self.text[start:end].rstrip()
        kept = text if self.text[:start].endswith("\n") else text.lstrip()
        return Excerpt(kept, self.start + start + len(text) - len(kept))

    def in_whole(self, span: Span | None) -> Span | None:
        """Carry a span over to the whole text."""
        return span and (span[0] + self.start, span[1] + self.start)


def excerpts(a: str, b: str, language: str) -> tuple[Excerpt, Excerpt]:
    """Take away the shared sentences at both ends, and any greeting or thanks there."""
    whole = Excerpt(a, 0).part(0, len(a)), Excerpt(b, 0).part(0, len(b))
    x, y = _unshared(*whole, language)
    plain = _without_courtesies(x, language), _without_courtesies(y, language)
    # "Hello" is not "Thanks", where that is all that a text has to say.
    has_more = all(part.text for part in plain) or ((x, y) != whole and not (x.text and y.text))
    return _unshared(*plain, language) if has_more and plain != (x, y) else (x, y)


def _unshared(x: Excerpt, y: Excerpt, language: str) -> tuple[Excerpt, Excerpt]:
    # A text may end at the break after which the other goes on.
    shorter, longer = sorted((x.text, y.text), key=len)
    size = Prefix.similarity(shorter, longer)
    start = _last_break(longer[: size + (size == len(shorter))])
    x, y = x.part(start, len(x.text)), y.part(start, len(y.text))
    size = _longest_ending(x.text, y.text, language)
    return (x.part(0, len(x.text) - size), y.part(0, len(y.text) - size)) if size else (x, y)


def _last_break(opening: str) -> int:
    """Find the end of the last sentence that leaves no quotation or bracket open."""
    last, done, state = 0, 0, _CLOSED
    for found in _BREAK.finditer(opening):
        state, done = _after(state, opening[done : found.end()]), found.end()
        last = done if state == _CLOSED else last
    return last


def _longest_ending(a: str, b: str, language: str) -> int:
    """Measure the whole sentences with which both texts end."""
    if (n_shared := Postfix.similarity(a, b)) < _SHORTEST_SENTENCE:
        return 0
    sizes = (
        {len(text), *(len(text) - found.end() for found in _BREAK.finditer(text))}
        for text in (a, b)
    )
    # A footer may follow a text that has no stop: "lost password This message is ...".
    small_words = load_language(language).meaning.function_words
    openers = (found for found in _CAPITAL.finditer(a) if found[0].lower() in small_words)
    starts = set.intersection(*sizes).union(
        len(a) - found.start() for found in openers if found.start() > len(a) - n_shared
    )
    longest, done, state = 0, 0, _CLOSED
    for size in sorted(size for size in starts if size <= n_shared):
        state, done = _after(state, a[len(a) - size : len(a) - done]), size
        longest = size if state == _CLOSED else longest
    return longest


def _after(state: tuple[int, ...], text: str) -> tuple[int, ...]:
    """Count the brackets and quotation marks that are open once more text is taken in."""
    depths = [
        n + text.count(pair[0]) - text.count(pair[1])
        for n, pair in zip(state, _BRACKETS, strict=False)
    ]
    return *depths, (state[-2] + text.count('"')) % 2, (state[-1] + text.count("`")) % 2


def without_courtesies(text: str, language: str) -> str:
    """Take a greeting and thanks from the ends of a text."""
    return _without_courtesies(Excerpt(text, 0), language).text


def _without_courtesies(excerpt: Excerpt, language: str) -> Excerpt:
    opening, closing = _courtesies(language)
    found = opening.match(excerpt.text)
    start = found.end() if found else 0
    found = closing.search(excerpt.text, max(start, len(excerpt.text) - 80))
    end = found.start() if found else len(excerpt.text)
    return excerpt.part(start, end) if start or found else excerpt


@cache
def _courtesies(language: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    spoken = load_language(language)
    listed, frames, asking = (
        "|".join(sorted(phrases, key=len, reverse=True)).replace("'", "['’]") or "(?!)"
        for phrases in (
            spoken.harmless.courtesies,
            spoken.harmless.question_frames,
            spoken.meaning.question_words,
        )
    )
    opening = rf"(?:¡?(?:{listed})(?:[,.!:]+\s+|[.!]*$))*(?:¿?(?:{frames}),? (?=(?:{asking})\b))?"
    closing = rf"(?:(?:,|(?<=[.!?\n]))\s*¡?(?:{listed})[.!]*)+$"
    return re.compile(opening, re.IGNORECASE), re.compile(closing, re.IGNORECASE)
