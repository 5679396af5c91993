"""What a method finds when it compares two analysed texts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from symss_opt.syntax.structures import Span


class Match(NamedTuple):
    """Two words compared under a role; one side is None for a word that found no partner.

    The match adds ``mass`` to its role's mass column and ``mass * similarity`` to its
    similarity column. ``relation`` says what relates the two words, and whether one of them has
    another role.
    """

    role: str
    first: str | None
    second: str | None
    similarity: float
    mass: float
    relation: str = ""


class Change(NamedTuple):
    """A difference between two texts, at a span of each; None where a text has nothing.

    ``harmless`` is a judge's opinion, and None where none was asked.
    """

    first: Span | None
    second: Span | None
    terms: list[str]
    sentence: str
    harmless: bool | None = None


@dataclass(slots=True)
class Claim:
    """Sentences of the two texts that answer to each other. Spans count the cleaned texts.

    Attributes
    ----------
    passages : tuple of two str
        What each text says, as an encoder should read it; empty where a text lacks the claim.
    weight : float
        Its share of both texts' mass.
    first, second : list of Span
        The sentences.
    changes : list of Change
    rewordings : list of (Span, Span)
        The words that differ and yet agree, as synonyms do.
    wordings : tuple of two dict
        For each text, the stretches that the passage has in the other's words, as an equal value.
    """

    passages: tuple[str, str]
    weight: float
    first: list[Span] = field(default_factory=list)
    second: list[Span] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    rewordings: list[tuple[Span, Span]] = field(default_factory=list)
    wordings: tuple[Mapping[Span, str], Mapping[Span, str]] = field(default=({}, {}))


@dataclass(slots=True)
class Comparison:
    """One row of the feature matrix and, when asked for, the words behind it.

    Attributes
    ----------
    values : list of float
        The similarities, then the masses, of the five roles.
    penalties : dict of str to float
    matches : list of Match
    evidence : dict of str to list of str
        For each penalty that is not zero, the words that set it off.
    claims : list of Claim
        Empty if the method compares whole texts.
    """

    values: list[float]
    penalties: dict[str, float]
    matches: list[Match] = field(default_factory=list)
    evidence: dict[str, list[str]] = field(default_factory=dict)
    claims: list[Claim] = field(default_factory=list)

    @property
    def row(self) -> list[float]:
        """The row of the feature matrix."""
        return [*self.values, *self.penalties.values()]
