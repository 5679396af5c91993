"""What two fits have in common, as their profiles record it, and what that means for a test."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from symss_opt.scoring import WeightProfile


class Sampling(NamedTuple):
    """The items and raters behind a profile's draws. An unknown number is infinite."""

    n_items: float = math.inf
    n_raters: float = math.inf
    #: For "items" and "raters", digests of some of the ids, each with the scheme of its draws.
    digests: Mapping[str, set[tuple[Any, str]]] = {}

    @classmethod
    def of(cls, profile: WeightProfile) -> "Sampling":
        """Read a profile's signature."""
        record = profile.signature.get("sampling", {})
        digests = {
            f"{kind}s": {
                (record.get("scheme"), d) for d in record.get(f"{kind}_digests", "").split()
            }
            for kind in ("item", "rater")
        }
        n_items = record.get("groups") or record.get("items") or profile.signature.get("n_pairs")
        n_items = n_items or math.inf
        return cls(n_items, record.get("raters", math.inf), digests)

    def shared(self, other: "Sampling") -> list[str]:
        """Say whether two fits share "items", "raters", both or neither."""
        return [
            kind for kind, ours in self.digests.items() if ours & other.digests.get(kind, set())
        ]

    def freedom(self, n_draws: int, n_weights: int, other: "Sampling | None" = None) -> float:
        """Return the degrees of freedom of the draws' variance, or of two fits' paired draws.

        Whichever of items and raters are fewer may account for all of it.
        """
        items, raters = self.n_items, self.n_raters - 1
        if other:
            items = min(items, other.n_items)
            sizes = [n for n in (self.n_raters, other.n_raters) if n < math.inf]
            raters = min(raters, other.n_raters - 1)
            if sizes and "raters" not in self.shared(other):
                # Welch's, for two groups whose raters vary alike.
                raters = sum(1 / n for n in sizes) ** 2 / sum(n**-2 / max(n - 1, 1) for n in sizes)
        # Both few refits and few data make a variance uncertain; their effects add up.
        return 1 / (1 / (n_draws - 1) + 1 / max(min(items - n_weights, raters), 1))
