"""The record of which unit of one text answers to which unit of the other."""

from dataclasses import dataclass, field
from typing import NamedTuple

from symss_opt.features.aligned.units import Side

#: From this similarity up, two partners count as one thing said twice, whose place can change.
SHARED = 0.6


class Partner(NamedTuple):
    """The unit of the other text that a unit is aligned with, and what relates the two."""

    unit: int
    similarity: float
    relation: str


@dataclass(slots=True)
class Alignment:
    """Two texts, and for each the partners of its units."""

    a: Side
    b: Side
    of_a: dict[int, Partner] = field(default_factory=dict)
    of_b: dict[int, Partner] = field(default_factory=dict)

    def join(self, i: int, j: int, similarity: float, relation: str) -> None:
        """Make two units partners; one that has a partner already keeps it."""
        self.of_a.setdefault(i, Partner(j, similarity, relation))
        self.of_b.setdefault(j, Partner(i, similarity, relation))

    def open_units(self) -> tuple[list[int], list[int]]:
        """List the units of each text that have no partner yet."""
        return (
            [i for i in range(len(self.a.units)) if i not in self.of_a],
            [j for j in range(len(self.b.units)) if j not in self.of_b],
        )

    def views(self) -> tuple["Alignment", "Alignment"]:
        """Return the alignment as seen from the first text, and from the second."""
        return self, Alignment(self.b, self.a, self.of_b, self.of_a)
