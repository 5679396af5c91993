"""What every source of terms has, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from symss_opt._names import feature_columns
from symss_opt.data.text import Pair
from symss_opt.features.comparison import Claim, Comparison
from symss_opt.features.definition import Definition
from symss_opt.features.jobs import Runner


@dataclass
class Batch:
    """Pairs of texts, and what the method, which comes first, has found in each for the others."""

    pairs: Sequence[Pair]
    claims: list[list[Claim]] = field(default_factory=list)
    #: As JSON, which is a tenth of the size.
    matches: list[bytes] = field(default_factory=list)

    @property
    def passages(self) -> list[Pair]:
        """The two passages of every claim of every pair."""
        return [claim.passages for claims in self.claims for claim in claims]

    def means(self, values: np.ndarray) -> np.ndarray:
        """Turn a row for each of the `passages` into each pair's mean, weighted by mass."""
        owners = np.repeat(np.arange(len(self.claims)), list(map(len, self.claims)))
        weights = np.array([claim.weight for claims in self.claims for claim in claims])
        means = np.zeros((len(self.claims), values.shape[1]))
        np.add.at(means, owners, weights[:, None] * values)
        return means


class TermSource(ABC):
    """Some columns of the feature matrix, which are computed and cached apart from the others."""

    @property
    @abstractmethod
    def definitions(self) -> Sequence[Definition]:
        """Its penalties."""

    @property
    @abstractmethod
    def fingerprint(self) -> str | None:
        """The key of its results in the cache; None if a user's code has a say in them."""

    @abstractmethod
    def compute(self, batch: Batch, run: Runner) -> np.ndarray:
        """Return its columns for each pair, leaving whatever is slow to ``run``."""

    @abstractmethod
    def explain(self, pair: Pair, written: Pair, found: Comparison) -> None:
        """Add the words behind its terms to a comparison, whose spans count the ``written``."""

    @property
    def columns(self) -> list[str]:
        """The names of the columns that it computes."""
        return feature_columns((), [term.name for term in self.definitions])

    @property
    def versions(self) -> dict[str, Any]:
        """What a profile records of it."""
        return {}
