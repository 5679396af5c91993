"""The record of which node of one text answers to which node of the other."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from symss_opt.features.aligned.nodes import Side, Slot
from symss_opt.languages.meaning import Meaning

#: From this similarity up, two partners count as one thing said twice, whose place can change.
SHARED = 0.6


class Partner(NamedTuple):
    """The node of the other text that a node is aligned with, and what relates the two."""

    node: int
    similarity: float
    relation: str


@dataclass
class Alignment:
    """One claim as two texts have it, and for each the partners of its nodes.

    The cached properties are for use once the matching is over.
    """

    a: Side
    b: Side
    #: How many sentences the two sides hold together.
    n_sentences: int = 2
    of_a: dict[int, Partner] = field(default_factory=dict)
    of_b: dict[int, Partner] = field(default_factory=dict)
    #: What a sentence of an explanation calls the two sides.
    names: str = "AB"
    #: Results that several terms need.
    memo: dict[Any, Any] = field(default_factory=dict)

    @property
    def meaning(self) -> Meaning:
        """The word lists of the texts' language."""
        return self.a.meaning

    def join(self, i: int, j: int, similarity: float, relation: str) -> None:
        """Make two nodes partners; one that has a partner already keeps it."""
        self.of_a.setdefault(i, Partner(j, similarity, relation))
        self.of_b.setdefault(j, Partner(i, similarity, relation))

    def open_nodes(self) -> tuple[list[int], list[int]]:
        """List the nodes of each text that have no partner yet."""
        return (
            [i for i in range(len(self.a.nodes)) if i not in self.of_a],
            [j for j in range(len(self.b.nodes)) if j not in self.of_b],
        )

    @cached_property
    def turned(self) -> "Alignment":
        """The alignment as seen from the second text."""
        return Alignment(self.b, self.a, self.n_sentences, self.of_b, self.of_a, self.names[::-1])

    def views(self) -> tuple["Alignment", "Alignment"]:
        """Return the alignment as seen from the first text, and from the second."""
        return self, self.turned

    def renamed(self) -> "Alignment":
        """Return the alignment with the second text first, and called A."""
        return Alignment(self.b, self.a, self.n_sentences, self.of_b, self.of_a)

    @cached_property
    def shared(self) -> dict[int, int]:
        """The partner of each node of the first text that the second text also says, in order."""
        return {
            i: partner.node
            for i, partner in sorted(self.of_a.items())
            if partner.similarity >= SHARED and partner.relation not in ("repeated", "part")
        }

    @cached_property
    def mass(self) -> float:
        """The mass of both texts."""
        return self.a.mass + self.b.mass

    @cached_property
    def lost(self) -> float:
        """The mass of both texts, less what the partners make up for."""
        return sum(
            [
                node.mass * (1 - partners[i].similarity if i in partners else 1.0)
                for side, partners in ((self.a, self.of_a), (self.b, self.of_b))
                for i, node in enumerate(side.nodes)
            ]
        )

    @cached_property
    def overlap(self) -> float:
        """The share of mass that the texts have alike."""
        return max(0.0, 1 - self.lost / self.mass)

    def is_unshared(self, i: int) -> bool:
        """Say whether the second text lacks a node of the first, or anything much like it."""
        return i not in self.of_a or self.of_a[i].similarity < SHARED

    def has_same_slot(self, i: int, j: int) -> bool:
        """Say whether two nodes depend on the same word in the same way."""
        return any(slot in self.b.nodes[j].slots for slot in self.carried_slots(i))

    def carried_slots(self, i: int) -> list[Slot]:
        """List a node's slots under shared words, with the second text's node as the governor."""
        return [
            (self.of_a[governor].node, relation, marker)
            for governor, relation, marker in self.a.nodes[i].slots
            if not self.is_unshared(governor)
        ]

    def count_same_neighbours(self, run: Sequence[int], other: Sequence[int]) -> int:
        """Count the ends at which two runs of nodes meet the same word, or the edge of the text."""
        shared, n, m = self.shared, len(self.a.nodes), len(self.b.nodes)
        (first, last), (start, end) = (run[0], run[-1]), (other[0], other[-1])
        before = start == 0 if first == 0 else shared.get(first - 1) == start - 1
        after = end == m - 1 if last == n - 1 else shared.get(last + 1) == end + 1
        return before + after
