"""Which item each row of a fit is about, and who rated it."""

from typing import Any

import numpy as np
import pandas as pd

from symss_opt._names import record_of
from symss_opt.data.ids import Ids, check_one_pair_each, read_ids, text_ids
from symss_opt.data.text import Pair
from symss_opt.fitting.training import row_keys
from symss_opt.scoring import FeatureMatrix


def identify(
    X: Any, content: FeatureMatrix | list[Pair], items: Any = None, raters: Any = None
) -> tuple[Ids | None, Ids | None]:
    """Tell items by their ids, or else by the texts or the features that were read from ``X``."""
    n_rows = len(content if isinstance(content, list) else content.mass)
    item_ids, rater_ids = (
        None if given is None else read_ids(given, kind, n_rows)
        for given, kind in ((items, "item"), (raters, "rater"))
    )
    if item_ids and item_ids.told_by != "ids":
        return item_ids, rater_ids
    if isinstance(content, list):
        found = text_ids(content)
    else:
        found = Ids.of(row_keys(content.similarity, content.mass, content.terms), "features")
        if not (item_ids or rater_ids or _are_items(found, X)):
            return None, None
        if rater_ids and not item_ids and _method(X) == "paper":
            # Its few values often coincide, and a rater's equal rows are then different pairs.
            turn = pd.Series(found.codes).groupby([found.codes, rater_ids.codes]).cumcount()
            found = Ids.of(found.keys[found.codes] + turn.to_numpy(np.uint64), "features")
    if item_ids:
        check_one_pair_each(item_ids, items, found)
    return item_ids or found, rater_ids


def read_groups(groups: Any, n_rows: int) -> Ids | None:
    """Read the sets within which rows are compared; None where all the rows are one."""
    ids = None if groups is None else read_ids(groups, "group", n_rows, is_whole=False)
    return ids if ids and len(ids.keys) > 1 else None


def counts_once(items: Ids | None, raters: Ids | None, *, pools_repeats: bool = True) -> bool:
    """Say whether an item's rows are pooled. A corpus's few repeats keep their weight."""
    if items is None:
        return False
    are_repeats = len(items.codes) >= 2 * len(items.keys)
    return items.told_by == "ids" or bool(raters) or (are_repeats and pools_repeats)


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


def _are_items(rows: Ids, X: Any) -> bool:
    """Say whether equal rows of features are likely to be one pair.

    The paper's few values often coincide, but then only in a few of the rows that there are.
    """
    method = _method(X)
    return method == "aligned" or bool(method and np.median(np.bincount(rows.codes)) >= 2)


def _method(X: Any) -> str | None:
    return record_of(X).get("settings", {}).get("method")
