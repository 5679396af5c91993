"""The value of a number, however it is written."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

_EXACT_DIGITS = 15
#: More tokens than any number in words has.
_LONGEST = 30
_CURRENCIES = frozenset("$€£¥")
_FRACTION = re.compile(r"(\d{1,4})/([1-9]\d{0,3})")
_GROUP = re.compile(r"\d{3}(?:[.,]\d+)?")


@dataclass(frozen=True, kw_only=True, eq=False)
class Numerals:
    """A language's words and marks for numbers."""

    words: Mapping[str, float]
    #: Words that multiply what stands before them.
    scales: Mapping[str, float]
    #: Scales that need no number before them, even after a larger one: "un millón mil".
    bare_scales: frozenset[str] = frozenset()
    #: By lemma.
    ordinals: Mapping[str, float]
    #: Words that count only at the end of a number, as the "un" of "treinta y un" does.
    last_words: Mapping[str, float] = field(default_factory=dict)
    #: The words that they may follow with no joiner: "ciento un".
    last_words_after: frozenset[str] = frozenset()
    #: The word that may join the parts of a number, and the words that it may follow.
    joiner: str
    joined_after: frozenset[str]
    #: Short forms of the scales, as in "$2.5m".
    suffixes: Mapping[str, float] = field(default_factory=dict)
    #: A pattern for what may follow the digits of an ordinal.
    ordinal_endings: str
    #: The mark between thousands and the one before decimals, in each way of writing them. The
    #: first way that fits a number is taken.
    marks: tuple[str, ...]
    #: Whether a space may part the thousands too.
    has_spaced_thousands: bool = False

    def could_start(self, text: str) -> bool:
        """Say cheaply whether `read` could start at this lower-case token."""
        word = text.removeprefix("-")
        is_word = word in self.words or word in self.scales
        return is_word or word[-1:].isdigit() or word[:1].isdigit()

    def is_grouped(self, text: str) -> bool:
        """Say whether figures are read as thousands."""
        return self.marks[0][0] in text and (self._digits(text) or 0.5).is_integer()

    def read(self, texts: Sequence[str], start: int) -> tuple[float, int] | None:
        """Read the number that starts at a lower-case token; return it and the position after it.

        "12", "twelve" and "a dozen" agree, as do "1,500", "1500" and "fifteen hundred", and
        "$2.5m" and "2.5 million". Numbers that merely stand side by side ("6 1") are not joined.
        """
        text, end = texts[start], start + 1
        if text.startswith("-") and text[1:].isalpha():
            found = self.read([text[1:], *texts[end : start + _LONGEST]], 0)
            return found and (-found[0], start + found[1])
        money = start > 0 and texts[start - 1][-1:] in _CURRENCIES
        stem = text.rstrip("".join(self.suffixes))
        if (value := self._digits(stem)) is not None and stem != text:
            # Without a currency, "100m" is as likely a distance.
            suffix = text[len(stem) :]
            known = suffix in self.suffixes and (money or len(suffix) > 1)
            return (rounded(value * self.suffixes[suffix]), end) if known else None
        if self.has_spaced_thousands and text.isdigit() and len(text) <= 3:
            while end < len(texts) and text.isdigit() and _GROUP.fullmatch(texts[end]):
                text, end = text + texts[end], end + 1
        first = self.words.get(text, self.scales.get(text, self._digits(text)))
        return None if first is None else self._continued(texts, first, end, money)

    def _continued(
        self, texts: Sequence[str], group: float, end: int, money: bool
    ) -> tuple[float, int]:
        """Take in the words that go on with a number."""
        total, last, suffixes = 0.0, texts[end - 1], self.suffixes if money else {}
        if self.scales.get(last, 0.0) >= 1e3:
            total, group = group, 0.0
        while end < len(texts):
            is_joiner = texts[end] == self.joiner
            joined = texts[end] == "-" or (is_joiner and last in self.joined_after)
            word = texts[end + joined] if end + joined < len(texts) else ""
            scale = self.scales.get(word, suffixes.get(word, 0.0))
            may_end = joined or last in self.last_words_after
            addend = self.words.get(word, self.last_words.get(word) if may_end else None)
            last_scale = self.scales.get(last, 0.0)
            if word in self.bare_scales and last_scale > scale:
                group = 1.0
            if scale and not is_joiner and (group or 0 < last_scale < scale):
                # In "dos mil quinientos millones" the last word multiplies all that is smaller.
                smaller = math.fmod(total, scale) if scale >= 1e3 else 0.0
                total, group = total - smaller, (smaller + group) * scale
                if scale >= 1e3:
                    total, group = total + group, 0.0
            elif addend and (last in self.scales or addend < _room(self.words.get(last, 0.0))):
                group += addend
            else:
                break
            end, last, suffixes = end + joined + 1, word, {}
        return rounded(total + group), end

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        # Where a mark has two uses, "0.125" shows which.
        lead = "(?!0)" * (len(self.marks) > 1)
        return [
            re.compile(
                rf"([-+]?(?:{lead}\d{{1,3}}(?:[{group}]\d{{3}})+|\d+|(?=[{point}]\d))"
                rf"(?:[{point}]\d+)?(?:e[-+]?\d\d?)?)(?:{self.ordinal_endings})?"
            )
            for group, point in map(tuple, self.marks)
        ]

    def _digits(self, text: str) -> float | None:
        # A longer one is a code, which a float could not tell from its neighbours.
        if sum(map(str.isdigit, text)) > _EXACT_DIGITS:
            return None
        for pattern, marks in zip(self._patterns, self.marks, strict=True):
            if found := pattern.fullmatch(text):
                return float(found[1].replace(marks[0], "").replace(marks[1], "."))
        if found := _FRACTION.fullmatch(text):
            return int(found[1]) / int(found[2])
        return None


def counted(text: str, start: int = 0, step: int = 1) -> dict[str, float]:
    """Give rising values to the words of a string. A slash parts the forms of one."""
    return {
        form: float(start + step * place)
        for place, forms in enumerate(text.split())
        for form in forms.split("/")
    }


def _room(value: float) -> int:
    """Give the bound on what may be added to a word: ones to tens, and tens to hundreds."""
    return 0 if value < 20 or value % 10 else 10 if value < 100 else 100


def rounded(value: float, digits: int = _EXACT_DIGITS) -> float:
    """Take away the error of a product: 1.1 * 1e6 is not exactly 1100000."""
    return float(f"{value:.{digits}g}")
