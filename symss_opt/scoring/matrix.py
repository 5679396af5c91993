"""A feature matrix taken apart by the names of its columns."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from symss_opt.scoring.columns import (
    check_names,
    check_names_were_not_lost,
    feature_name,
    group_columns,
    is_named,
)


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
    is_custom: bool = False

    def take(self, rows: np.ndarray | slice) -> "FeatureMatrix":
        """Select rows by index, mask or slice."""
        return self._replace(
            similarity=self.similarity[rows], mass=self.mass[rows], terms=self.terms[rows]
        )

    @staticmethod
    def of_scores(scores: np.ndarray) -> "FeatureMatrix":
        """Make the matrix whose only role has these similarities."""
        column = scores[:, None]
        return FeatureMatrix(Layout(("score",)), column, np.ones_like(column), column[:, :0])

    @staticmethod
    def stack(parts: Sequence["FeatureMatrix"]) -> "FeatureMatrix":
        """Join the rows of matrices that have the same layout."""
        return parts[0]._replace(
            similarity=np.vstack([part.similarity for part in parts]),
            mass=np.vstack([part.mass for part in parts]),
            terms=np.vstack([part.terms for part in parts]),
        )


def read_matrix(X: Any, columns: Sequence[Any] | None = None) -> FeatureMatrix:
    """Split a named feature matrix, or a user's own with one similarity column per role."""
    if columns is None:
        columns = getattr(X, "columns", None)
    if columns is not None and is_named(columns):
        values, columns = _features_only(X, columns)
    else:
        values = _numbers(X)
        check_names_were_not_lost(values, columns)
    groups = group_columns(columns, values.shape[1])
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
    return FeatureMatrix(layout, similarity, mass, terms, is_custom=not is_named(columns))


def empty_matrix(columns: Sequence[str] | np.ndarray) -> FeatureMatrix:
    """Return a matrix with no rows, against which settings can be checked before any parsing."""
    return read_matrix(np.empty((0, len(columns))), list(columns))


def _features_only(X: Any, columns: Sequence[Any]) -> tuple[np.ndarray, list[str]]:
    names = {i: name for i, column in enumerate(columns) if (name := feature_name(column))}
    if len(names) < len(columns):
        X = X.iloc[:, list(names)] if hasattr(X, "iloc") else np.array(X, object)[:, list(names)]
    values = _numbers(X)
    if values.shape[1] != len(names):
        raise ValueError(f"Expected {len(names)} features, but the matrix has {values.shape[1]}.")
    return values, list(names.values())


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
