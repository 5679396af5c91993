"""What the names of a matrix's columns say, and how to tell that they were lost."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from symss_opt._errors import warn
from symss_opt._names import KINDS, RESERVED, ROLES

#: ColumnTransformer and FeatureUnion put their steps' names in front.
_FEATURE = re.compile(rf"(?:.*?__)??((?:{'|'.join(KINDS)}):.+)")


def feature_name(column: Any) -> str | None:
    """Return a column's ``"<kind>:<name>"``, or None if it is no feature."""
    found = _FEATURE.fullmatch(str(column))
    return found[1] if found else None


def is_named(columns: Iterable[Any] | None) -> bool:
    """Tell whether any columns are named as those of `RoleFeatures` are."""
    return columns is not None and any(map(feature_name, columns))


def warn_of_other_columns(X: Any) -> None:
    """Say which columns stand beside named features, and so have no part in a fit."""
    columns = getattr(X, "columns", ())
    if is_named(columns) and (others := [str(c) for c in columns if not feature_name(c)]):
        warn(
            f"These columns are not features, so they are left out: {', '.join(others)}. To fit "
            "a factor for one, name it 'bonus:NAME' or 'penalty:NAME'."
        )


def check_names(names: Iterable[str]) -> None:
    """Refuse names that would make two terms indistinguishable."""
    name, count = Counter([*names, *RESERVED]).most_common(1)[0]
    if count > 1:
        raise ValueError(f"The name {name!r} is reserved or used for two terms; rename one.")


def group_columns(columns: Sequence[Any] | None, width: int) -> dict[str, dict[str, int]]:
    """Map each kind of column to its names and their positions."""
    if columns is None or not all(isinstance(column, str) for column in columns):
        columns = ROLES[:width] if width <= len(ROLES) else [f"role_{i}" for i in range(width)]
    if not is_named(columns):
        columns = [f"similarity:{column}" for column in columns]
    check_names(columns)
    groups: dict[str, dict[str, int]] = {kind: {} for kind in KINDS}
    for index, column in enumerate(columns):
        kind, _, name = column.partition(":")
        groups[kind][name] = index
    if not groups["similarity"] or groups["mass"].keys() - groups["similarity"].keys():
        raise ValueError("The feature matrix needs a 'similarity:<role>' column for every role.")
    return groups


def check_names_were_not_lost(values: np.ndarray, columns: Sequence[Any] | None) -> None:
    """Refuse the output of `RoleFeatures` without its names, alone or among other columns.

    It has five similarities that never pass the five masses after them, and reach them wherever
    a role is absent or the same in both texts.
    """
    if columns is not None and all(isinstance(c, str) and "mass:" not in c for c in columns):
        return
    n, top = len(ROLES), values[:1000]
    for start in range(values.shape[1] - 2 * n):
        similarity, mass = top[:, start : start + n], top[:, start + n : start + 2 * n]
        is_bounded = ((similarity >= 0) & (similarity <= mass + 1e-6)).all()
        is_tight = (similarity >= 0.9 * mass).any() and similarity.any(axis=0).sum() > 1
        if is_bounded and is_tight and (mass.max() > 1 or np.isin(mass, (0, 1)).all()):
            raise ValueError(
                "This is the output of RoleFeatures without its column names, so its masses and "
                "penalties would be read as similarities. Keep it a DataFrame; after a "
                'ColumnTransformer or FeatureUnion, call .set_output(transform="pandas") on it.'
            )
