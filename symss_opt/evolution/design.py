"""How a fit's rows are pooled into its sample, and how that is resampled and cut into folds.

In a bootstrap draw each item and each rater gets a random weight, and a row gets their product
(Owen and Eckles, 2012). A weight depends on the draw's number and the id alone. So two fits that
share items or raters have paired draws, whatever their seeds.
"""

from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from symss_opt.data.ids import Ids
from symss_opt.evolution.draws import (
    SCHEME,
    item_weights,
    keyed_uniform,
    rater_deviations,
    rater_scale,
)
from symss_opt.evolution.identity import Identity
from symss_opt.evolution.sample import Sample, assign_folds, group_rows
from symss_opt.scoring import raw_scores
from symss_opt.scoring.formula import role_slopes

#: A profile keeps digests of this many ids, those with the lowest keys, to show an overlap.
_N_DIGESTS = 256


@dataclass(frozen=True)
class Design:
    """The rows behind a sample: each one's ``cell`` in it, target, weight and share of an item."""

    identity: Identity
    cell: np.ndarray
    #: None unless a cell's target is the mean of its rows'.
    y: np.ndarray | None
    weight: np.ndarray
    copies: np.ndarray
    #: How far a draw moves the raters' weights from 1.
    rater_scale: float

    @classmethod
    def pool(
        cls, rows: Sample, identity: Identity, *, has_ratings: bool, keep_order: bool
    ) -> tuple[Sample, "Design"]:
        """Merge equal rows, and average an item's ratings. Its labels stay apart, with shares."""
        items, raters = identity.items, identity.raters
        averages = has_ratings and identity.is_pooled
        last = items.codes if items and averages else rows.y
        first, cell = group_rows(*rows.operands, last[:, None])
        if keep_order:
            cell = pd.factorize(cell)[0] if identity.is_pooled else np.arange(len(cell))
            first = np.unique(cell, return_index=True)[1]
        order = np.arange(len(cell))
        if items and identity.is_pooled:
            # Sums in a fixed order, so that the order of the rows alters no digit.
            order = np.lexsort((rows.weight, rows.y, (raters or items).codes, items.codes, cell))
            identity = identity._replace(
                items=items.take(order), raters=raters and raters.take(order)
            )
        y = rows.y[order] if averages else None
        scale = (
            _rater_scale(rows, items, raters, has_ratings=has_ratings) if items and raters else 0
        )
        design = cls(identity, cell[order], y, rows.weight[order], rows.copies[order], scale)
        sample = design._weighted(rows.take(first), 1, 1)
        if not _varies(sample.y):
            raise ValueError(
                f"Every item has the same mean rating ({sample.y[0]:g}), so no weights are better "
                "than others; give several pairs with different ratings."
            )
        return sample, design

    def resampled(self, sample: Sample, draw: int, rng: np.random.Generator) -> Sample:
        """Return one bootstrap draw, trying again until it holds more than one target value."""
        items, raters = self.identity.items, self.identity.raters
        for attempt in count():
            if items is None:
                drawn = self._anonymous(sample, rng)
            else:
                times = item_weights(keyed_uniform(items.keys, draw, attempt))[items.codes]
                factor: Any = 1
                if raters:
                    deviations = rater_deviations(keyed_uniform(raters.keys, draw, attempt))
                    factor = 1 + self.rater_scale * deviations[raters.codes]
                drawn = self._weighted(sample, times, factor)
            if _varies(drawn.y):
                break
        return drawn

    def folds(self, sample: Sample, n_folds: int, seed: int) -> np.ndarray:
        """Give each cell a fold. An item's two labels have the same features, and share one."""
        groups = group_rows(*sample.operands)[1] if self.identity.items else None
        return assign_folds(sample.y, n_folds, seed, groups)

    def record(self) -> dict[str, Any]:
        """Describe the draws for a profile, with no text and no id; empty without items."""
        found: dict[str, Any] = {}
        for kind, ids in (("item", self.identity.items), ("rater", self.identity.raters)):
            if ids:
                digests = (f"{key % 2**32:08x}" for key in ids.keys[:_N_DIGESTS].tolist())
                found |= {f"{kind}s": len(ids.keys), f"{kind}_digests": " ".join(digests)}
        found |= {"items_by": self.identity.told_by} if self.identity.items else {}
        return found and {"scheme": SCHEME, "rows": len(self.cell), **found}

    def _weighted(self, cells: Sample, times: np.ndarray | int, factor: np.ndarray | int) -> Sample:
        by_row = self.weight * times * factor
        weight = np.bincount(self.cell, by_row)
        # Shares of an item add up to a whole number only to within rounding.
        copies = np.bincount(self.cell, self.copies * times).round(9)
        y = cells.y
        if self.y is not None:
            y = np.bincount(self.cell, by_row * self.y) / np.where(weight > 0, weight, 1)
        pooled = Sample(cells.matrix, y, weight, copies)
        return pooled if weight.all() else pooled.take(weight > 0)

    def _anonymous(self, sample: Sample, rng: np.random.Generator) -> Sample:
        """Draw as many pairs as the rows stand for, with replacement."""
        pairs = np.bincount(self.cell, self.identity.frequency.clip(1, 1e9))
        times = rng.multinomial(round(pairs.sum()), pairs / pairs.sum())
        drawn = sample._replace(
            weight=sample.weight / pairs * times, copies=sample.copies / pairs * times
        )
        return drawn.take(times > 0)


def _rater_scale(rows: Sample, items: Ids, raters: Ids, *, has_ratings: bool) -> float:
    matrix = rows.matrix.take(np.unique(items.codes, return_index=True)[1])
    equal = np.r_[np.ones(len(matrix.layout.roles)), np.zeros(matrix.terms.shape[1])]
    columns = np.c_[raw_scores(matrix, equal), role_slopes(matrix, equal), matrix.terms]
    weight, sums = (
        csr_array((v, (raters.codes, items.codes))) for v in (rows.weight, rows.weight * rows.y)
    )
    # Rounded, as its last digits depend on the order of the rows.
    return round(rater_scale(columns, weight, sums, with_level=not has_ratings), 6)


def _varies(y: np.ndarray) -> bool:
    return len(y) > 1 and bool(np.ptp(y) > 1e-12 * np.abs(y).max())
