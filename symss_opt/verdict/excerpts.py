"""What is left of two texts without the opening and the ending that they share.

Only this is parsed, so a preamble or a footer can change no verdict, and costs no time.
"""

import re
from functools import cache
from os.path import commonprefix
from typing import NamedTuple

from symss_opt.languages import load_language
from symss_opt.syntax.structures import Span

_BREAK = re.compile(r"""[.!?:]["”')]? +|\n""")
_BRACKETS = ("()", "[]", "{}", "“”", "«»")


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
    x, y = _unshared(*whole)
    plain = _without_courtesies(x, language), _without_courtesies(y, language)
    # "Hello" is not "Thanks", where that is all that a text has to say.
    has_more = all(part.text for part in plain) or ((x, y) != whole and not (x.text and y.text))
    return _unshared(*plain) if has_more and plain != (x, y) else (x, y)


def _unshared(x: Excerpt, y: Excerpt) -> tuple[Excerpt, Excerpt]:
    # A text may end at the break after which the other goes on.
    opening = commonprefix([x.text + " ", y.text + " "])
    if x.text + "\n" == y.text[: len(x.text) + 1] or y.text + "\n" == x.text[: len(y.text) + 1]:
        opening = opening + "\n"
    start = _last_break(opening)
    x, y = x.part(start, len(x.text)), y.part(start, len(y.text))
    n_shared = len(commonprefix([x.text[::-1], y.text[::-1]]))
    size = _longest_ending(x.text, y.text, n_shared)
    return (x.part(0, len(x.text) - size), y.part(0, len(y.text) - size)) if size else (x, y)


def _last_break(opening: str) -> int:
    """Find the end of the last sentence that leaves no quotation or bracket open."""
    last, done, state = 0, 0, _CLOSED
    for found in _BREAK.finditer(opening):
        state, done = _after(state, opening[done : found.end()]), found.end()
        last = done if state == _CLOSED else last
    return last


def _longest_ending(a: str, b: str, n_shared: int) -> int:
    """Measure the whole sentences among the last characters, which the texts share."""
    sizes = (
        {len(text), *(len(text) - found.end() for found in _BREAK.finditer(text))}
        for text in (a, b)
    )
    longest, done, state = 0, 0, _CLOSED
    for size in sorted(size for size in set.intersection(*sizes) if size <= n_shared):
        state, done = _after(state, a[len(a) - size : len(a) - done]), size
        longest = size if state == _CLOSED else longest
    return longest


_CLOSED = (0,) * (len(_BRACKETS) + 2)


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
