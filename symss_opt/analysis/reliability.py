"""How well raters agree, and so how well any score could follow them."""

import numpy as np

from symss_opt.analysis.significance import correlation
from symss_opt.data.ids import Ids

_N_SPLITS = 50
#: A correlation over fewer items says nothing.
_FEWEST_ITEMS = 5


def rater_metrics(
    y: np.ndarray, items: Ids, raters: Ids | None, *, has_labels: bool
) -> dict[str, float]:
    """Return the ``reliability`` of the item means, and the ``ceiling`` that it sets.

    The raters are split into random halves, whose item means are correlated and stepped up to the
    whole group (Spearman-Brown). Its square root is the correlation that a faultless score could
    expect. For labels, the ceiling is the share that agree with their item's majority. Both are
    left out unless most items have several ratings.
    """
    counts = np.bincount(items.codes)
    if np.median(counts) < 2:
        return {}
    rng, halves = np.random.default_rng(0), []
    who = raters.codes if raters else np.arange(len(y))
    for _ in range(_N_SPLITS):
        cell = 2 * items.codes + rng.permutation(who.max() + 1)[who] % 2
        sums, sizes = (np.bincount(cell, w, 2 * len(counts)).reshape(-1, 2) for w in (y, None))
        if (in_both := sizes.all(axis=1)).sum() >= _FEWEST_ITEMS:
            halves.append(correlation(*(sums[in_both] / sizes[in_both]).T))
    if not halves:
        return {}
    half = max(float(np.mean(halves)), 0.0)
    reliability = 2 * half / (1 + half)
    ones = np.bincount(items.codes, y)
    ceiling = np.maximum(ones, counts - ones).sum() / len(y) if has_labels else reliability**0.5
    return {"reliability": reliability, "ceiling": float(ceiling)}
