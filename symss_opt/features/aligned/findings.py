"""A tally of the differences between two texts, with the words that show each."""

from collections import defaultdict


class Findings:
    """The amount of each kind of difference, and its evidence."""

    __slots__ = ("amounts", "evidence")

    def __init__(self) -> None:
        self.amounts: dict[str, float] = defaultdict(float)
        self.evidence: dict[str, list[str]] = defaultdict(list)

    def add(self, name: str, amount: float, evidence: str) -> None:
        """Count a difference."""
        self.amounts[name] += amount
        self.evidence[name].append(evidence)


def saturate(count: float) -> float:
    """Map a count into [0, 1): the first difference of a kind tells the most."""
    return count / (1 + count)
