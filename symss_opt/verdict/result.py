"""A verdict, and the difference that decided it."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from symss_opt.data.text import Pair
from symss_opt.features.aligned.findings import contrast
from symss_opt.syntax.structures import Span

Relation = Literal["same", "different", "unsure", "first_says_more", "second_says_more"]
Trust = Literal["full", "little", "none"]
Mover = Callable[[Span | None], Span | None]

#: A reason quotes this many characters of a text at most.
_LONGEST_QUOTE = 80
_NAME = re.compile(r"“[^”]*”|\b[AB]\b")


class Referral(NamedTuple):
    """The passages of each claim that differs, and how far a judge's yes can be trusted on them."""

    claims: tuple[Pair, ...]
    trust: Trust


class Verdict(NamedTuple):
    """The ``reason`` calls the texts A and B, and the spans say where it lies in each."""

    relation: Relation
    reason: str = ""
    first: Span | None = None
    second: Span | None = None
    #: For an unsure pair, what a judge should be asked.
    referral: Referral | None = None

    def turned(self) -> "Verdict":
        """Give a doubt or a conflict with the second text first."""
        reason = _NAME.sub(lambda found: {"A": "B", "B": "A"}.get(found[0], found[0]), self.reason)
        return Verdict(self.relation, reason, self.second, self.first)

    def moved(self, in_a: Mover, in_b: Mover) -> "Verdict":
        """Carry the spans over to other forms of the texts."""
        return self._replace(first=in_a(self.first), second=in_b(self.second))


SAME = Verdict("same")


def at_words(
    relation: Relation, a: str, first: Span | None, b: str, second: Span | None
) -> Verdict:
    """Give as the reason what one text says, and what the other says there, if anything."""
    x, y = (
        _shortened(text[slice(*span)]) if span else "" for text, span in ((a, first), (b, second))
    )
    reason = contrast(x, y) if x and y else f"Only {'A' if x else 'B'} says “{x or y}”"
    if x == y:
        reason = f"“{x}” has another use in B"
    return Verdict(relation, reason, first, second)


def _shortened(words: str) -> str:
    words = " ".join(words.split())
    return words if len(words) <= _LONGEST_QUOTE else f"{words[: _LONGEST_QUOTE - 1]}…"
