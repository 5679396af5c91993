"""What is read from a text without a parser."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from symss_opt.features.values import Value, read_fields, read_values
from symss_opt.languages import load_language
from symss_opt.syntax.asides import Aside, asides_of
from symss_opt.syntax.structures import Span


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

    def where(self, is_kept: Callable[[int], bool]) -> "Source":
        """Keep what starts at some places."""
        return replace(
            self,
            values=[value for value in self.values if is_kept(value.span[0])],
            fields=[value for value in self.fields if is_kept(value.span[0])],
            # A smiley belongs to the sentence before it.
            asides=[aside for aside in self.asides if is_kept(max(aside.at - 1, 0))],
        )
