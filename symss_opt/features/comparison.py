"""What a method finds when it compares two analysed texts."""

from dataclasses import dataclass, field
from typing import NamedTuple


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


@dataclass(slots=True)
class Comparison:
    """One row of the feature matrix and, when asked for, the words behind it.

    Attributes
    ----------
    row : list of float
        Similarities and masses of the five roles, then the method's penalties.
    matches : list of Match
    evidence : dict of str to list of str
        For each penalty that is not zero, the words that set it off.
    """

    row: list[float]
    matches: list[Match] = field(default_factory=list)
    evidence: dict[str, list[str]] = field(default_factory=dict)
