"""Which item each row of a fit is about, and who rated it."""

from typing import Any, NamedTuple

import numpy as np

from symss_opt._errors import warn
from symss_opt._names import record_of
from symss_opt.data.ids import Ids, check_one_pair_each, read_ids, text_ids
from symss_opt.data.origin import pairs_behind
from symss_opt.data.text import Pair
from symss_opt.evolution.sample import Sample, row_keys
from symss_opt.scoring import FeatureMatrix


class Identity(NamedTuple):
    """The items and raters of the rows that have any weight."""

    #: None where nothing tells whether two rows are about the same pair.
    items: Ids | None
    raters: Ids | None
    #: The rows' ``sample_weight``. Without items, a row stands for that many pairs.
    frequency: np.ndarray
    #: Whether the user gave any ids.
    is_given: bool
    #: What tells the items apart: "ids", "texts" or "features".
    told_by: str = "ids"
    #: False for a user's fitness, which gets every row unless it has ids.
    pools_repeats: bool = True

    @property
    def is_pooled(self) -> bool:
        """Whether an item counts once. A corpus's few repeats keep their weight."""
        if self.items is None:
            return False
        are_repeats = len(self.items.codes) >= 2 * len(self.items.keys)
        return self.is_given or (are_repeats and self.pools_repeats)

    def weigh(self, sample: Sample) -> Sample:
        """Make known items the amount of evidence, so that only the weights' ratios matter."""
        if self.items is None:
            return sample
        copies = sample.copies
        if self.is_pooled:
            copies = 1 / np.bincount(self.items.codes)[self.items.codes]
        if np.ptp(sample.weight):
            weight = sample.weight * copies
            return sample._replace(weight=weight * (copies.sum() / weight.sum()), copies=copies)
        return sample._replace(weight=copies.astype(float), copies=copies)

    def warn_of_repeats(self) -> None:
        """Say so if rows are pooled though nobody asked."""
        if self.items and self.is_pooled and not self.is_given:
            warn(
                f"The {len(self.items.codes):,} rows repeat {len(self.items.keys):,} pairs, and "
                "each of those counts as one item. If several people rated them, say who, with "
                "raters= or --rater, so that the intervals allow for their differences."
            )


def identify(
    X: Any,
    matrix: FeatureMatrix | None,
    weight: np.ndarray,
    items: Any = None,
    raters: Any = None,
    pairs: list[Pair] | None = None,
) -> Identity:
    """Tell items by their ids, or else by their texts, or else by their features.

    ``matrix`` has been read from ``X``, and may be None where ``pairs`` are given.
    """
    item_ids, rater_ids = (
        None if given is None else read_ids(given, kind, len(weight))
        for given, kind in ((items, "item"), (raters, "rater"))
    )
    is_given, content = bool(item_ids or rater_ids), None
    if pairs := pairs or pairs_behind(X):
        content = text_ids(pairs)
    elif matrix is not None and (is_given or _tells_pairs_apart(X)):
        content = Ids.of(row_keys(matrix.similarity, matrix.mass, matrix.terms))
    if item_ids and content:
        check_one_pair_each(item_ids, items, content, "texts" if pairs else "rows of features")
    told_by = "ids" if item_ids else "texts" if pairs else "features"
    item_ids, rater_ids = (ids and ids.take(weight > 0) for ids in (item_ids or content, rater_ids))
    return Identity(item_ids, rater_ids, weight[weight > 0], is_given, told_by)


def standardized(y: np.ndarray, raters: Ids | None) -> np.ndarray:
    """Give every rater the same mean and spread, on the ratings' own scale.

    A rater whose ratings are all the same has no spread to go by, and is left as is.
    """
    if raters is None:
        raise ValueError(
            "Standardising goes rater by rater, so it needs to know them: give raters= or --rater."
        )
    codes, counts = raters.codes, np.bincount(raters.codes)
    centred = y - (np.bincount(codes, y) / counts)[codes]
    spread = np.sqrt(np.bincount(codes, centred**2) / counts)[codes]
    varies = spread > 1e-12 * np.abs(y).max()
    return np.where(varies, y.mean() + centred / np.where(varies, spread, 1) * centred.std(), y)


def _tells_pairs_apart(X: Any) -> bool:
    """Say whether equal rows are likely to be one pair. The paper's few values often coincide."""
    record = record_of(X)
    return bool(record.get("settings", {}).get("method") == "aligned")
