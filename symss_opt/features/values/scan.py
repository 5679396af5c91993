"""A cleaned text as the readers of values see it."""

import re
from collections.abc import Container

from symss_opt.languages.language import Language
from symss_opt.syntax.structures import Span

#: Figures keep their inner marks and an exponent. Letters and figures part, as in "5mg".
_PIECE = re.compile(
    r"(?:(?<![^ ($£€¥\[])[-+])?(?:(?<![\w.])\.)?\d+(?:[.,:/]\d+)*(?:[eE][-+]?\d+)?|[^\W\d_]+|\S"
)
_GOES_ON = re.compile(r"\w|\.[a-z]")
_LONGEST_PHRASE = 6


class Scan:
    """The pieces of a text, which need no parser: figures, runs of letters, and single marks."""

    def __init__(self, text: str, language: Language) -> None:
        self.text, self.language, self.notation = text, language, language.notation
        self.spans = [piece.span() for piece in _PIECE.finditer(text)]
        self.written = [text[start:end] for start, end in self.spans]
        #: As the numerals are listed, and as the notation is.
        self.forms = language.grammar.forms(self.written)
        accents = language.writing.accents
        self.words = [form if form.isascii() else form.translate(accents) for form in self.forms]

    def word(self, i: int) -> str:
        """Return a piece in lower case, or the empty string beyond the ends."""
        return self.words[i] if 0 <= i < len(self.words) else ""

    def span(self, start: int, stop: int) -> Span:
        """Return where a run of pieces lies."""
        return self.spans[start][0], self.spans[stop - 1][1]

    def is_glued(self, i: int) -> bool:
        """Say whether a piece follows the one before with no space."""
        return 0 < i < len(self.spans) and self.spans[i - 1][1] == self.spans[i][0]

    def ends_word(self, stop: int) -> bool:
        """Say whether a run stops where a word does, which the "m" of "m.p.h." does not."""
        return not (self.is_glued(stop) and _GOES_ON.match(self.text, self.spans[stop][0]))

    def phrase(self, start: int, listed: Container[str]) -> tuple[str, int]:
        """Find the longest listed phrase at a piece, and where it stops; or ("", start)."""
        found, text = ("", start), ""
        for i in range(start, min(start + _LONGEST_PHRASE, len(self.words))):
            text += " " * (i > start and not self.is_glued(i)) + self.words[i].replace("’", "'")
            if text in listed and self.ends_word(i + 1):
                found = text, i + 1
        return found

    def follows(self, i: int, listed: Container[str]) -> bool:
        """Say whether a listed phrase of one or two words stands just before a piece."""
        return self.word(i - 1) in listed or f"{self.word(i - 2)} {self.word(i - 1)}" in listed
