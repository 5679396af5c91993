"""A feature matrix taken apart by the names of its columns."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from symss_opt._names import KINDS, RESERVED, ROLES


class Layout(NamedTuple):
    """The names of the terms. A weight vector lists its values in the order of `names`."""

    roles: tuple[str, ...]
    penalties: tuple[str, ...] = ()
    bonuses: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """Roles, then penalties, then bonuses."""
        return self.roles + self.penalties + self.bonuses


class FeatureMatrix(NamedTuple):
    """The formula's operands, one row per pair. ``terms`` holds negated penalties, then bonuses."""

    layout: Layout
    similarity: np.ndarray
    mass: np.ndarray
    terms: np.ndarray
    is_own: bool = False

    def take(self, rows: np.ndarray | slice) -> "FeatureMatrix":
        """Select rows by index, mask or slice."""
        return self._replace(
            similarity=self.similarity[rows], mass=self.mass[rows], terms=self.terms[rows]
        )

    @staticmethod
    def stack(parts: Sequence["FeatureMatrix"]) -> "FeatureMatrix":
        """Join the rows of matrices that have the same layout."""
        return parts[0]._replace(
            similarity=np.vstack([part.similarity for part in parts]),
            mass=np.vstack([part.mass for part in parts]),
            terms=np.vstack([part.terms for part in parts]),
        )


def check_names(names: Iterable[str]) -> None:
    """Refuse names that would make two terms indistinguishable."""
    name, count = Counter([*names, *RESERVED]).most_common(1)[0]
    if count > 1:
        raise ValueError(f"The name {name!r} is reserved or used for two terms; rename one.")


def is_named(columns: Sequence[Any] | None) -> bool:
    """Tell whether columns are named ``"<kind>:<name>"``, as those of `RoleFeatures` are."""
    prefixes = tuple(f"{kind}:" for kind in KINDS)
    return columns is not None and any(str(column).startswith(prefixes) for column in columns)


def read_matrix(X: Any, columns: Sequence[Any] | None = None) -> FeatureMatrix:
    """Split a named feature matrix, or a user's own with one similarity column per role."""
    if columns is None:
        columns = getattr(X, "columns", None)
    values = _numbers(X)
    groups = _group_columns(columns, values.shape[1])
    layout = Layout(*(tuple(groups[kind]) for kind in ("similarity", "penalty", "bonus")))
    check_names(layout.names)

    def block(kind: str) -> np.ndarray:
        return values.take(list(groups[kind].values()), axis=1)

    similarity = block("similarity")
    absent = np.isnan(similarity)
    mass = np.ones_like(similarity)
    for role, index in groups["mass"].items():
        mass[:, layout.roles.index(role)] = values[:, index]
    similarity[absent] = mass[absent] = 0
    terms = np.hstack([-block("penalty"), block("bonus")])
    if np.isnan(terms).any() or not (mass >= 0).all():
        raise ValueError(
            "The feature matrix has a negative mass, or NaN outside its similarity columns; "
            "write 0 where a mass, penalty or bonus does not apply."
        )
    return FeatureMatrix(layout, similarity, mass, terms, is_own=not is_named(columns))


def empty_matrix(columns: Sequence[str] | np.ndarray) -> FeatureMatrix:
    """Return a matrix with no rows, against which settings can be checked before any parsing."""
    return read_matrix(np.empty((0, len(columns))), list(columns))


def _numbers(X: Any) -> np.ndarray:
    try:
        table = X.to_numpy(dtype=float, na_value=np.nan) if hasattr(X, "iloc") else X
        values = np.ascontiguousarray(table, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            "Expected a numeric feature matrix; RoleFeatures makes one from pairs of texts."
        ) from error
    if values.ndim != 2 or not values.shape[1]:
        raise ValueError(
            f"Expected a feature matrix with one row per pair, but got shape {values.shape}."
        )
    if np.isinf(values).any():
        raise ValueError("The feature matrix contains infinity; write NaN for an absent role.")
    return values


def _group_columns(columns: Sequence[Any] | None, width: int) -> dict[str, dict[str, int]]:
    """Map each kind of column to its names and their positions."""
    if columns is None or not all(isinstance(column, str) for column in columns):
        columns = ROLES[:width] if width <= len(ROLES) else [f"role_{i}" for i in range(width)]
    if not is_named(columns):
        columns = [f"similarity:{column}" for column in columns]
    check_names(columns)
    groups: dict[str, dict[str, int]] = {kind: {} for kind in KINDS}
    for index, column in enumerate(columns):
        kind, _, name = column.partition(":")
        if kind not in groups or not name:
            raise ValueError(
                f"Column {column!r} is not a feature; drop it, or name it '<kind>:<name>' "
                f"with a kind from: {', '.join(KINDS)}."
            )
        groups[kind][name] = index
    if not groups["similarity"] or groups["mass"].keys() - groups["similarity"].keys():
        raise ValueError("The feature matrix needs a 'similarity:<role>' column for every role.")
    return groups
