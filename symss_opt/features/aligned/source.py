"""What is read from a text without a parser."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from symss_opt.features.values import Value, read_fields, read_values
from symss_opt.languages import load_language
from symss_opt.syntax.asides import Aside, asides_of
from symss_opt.syntax.structures import Span

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Source:
    """The whole cleaned text, into which spans point, and what some of its sentences hold."""

    written: str
    values: Sequence[Value]
    fields: Sequence[Value]
    asides: Sequence[Aside]
    #: For a value that the other text has in other words, those words.
    wordings: Mapping[Span, str] = field(default_factory=dict)

    @classmethod
    def of(cls, given: str, written: str, language: str) -> "Source":
        """Read a text, as it was given and as it was cleaned."""
        asides = asides_of(given, load_language(language).writing)
        return cls(written, read_values(written, language), read_fields(written), asides)

    def within(self, spans: Sequence[Span]) -> "Source":
        """Keep what starts in some stretches, which are in order."""

        def kept(items: Sequence[Item], place: Callable[[Item], int]) -> list[Item]:
            bounds = ([bisect_left(items, at, key=place) for at in span] for span in spans)
            return [item for start, stop in bounds for item in items[start:stop]]

        return replace(
            self,
            values=kept(self.values, lambda value: value.span[0]),
            fields=kept(self.fields, lambda value: value.span[0]),
            # A smiley belongs to the sentence before it.
            asides=kept(self.asides, lambda aside: max(aside.at - 1, 0)),
        )
