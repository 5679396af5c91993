"""Pairs with their targets, under a name."""

from typing import Any, NamedTuple


class Split(NamedTuple):
    """Pairs with their targets.

    Attributes
    ----------
    name : str
        What tables and reports call these pairs.
    X : DataFrame, array or pairs of texts
        The pairs as the estimator takes them.
    y : array-like of shape (n_pairs,)
    pairs : list of (str, str), optional
        The texts behind a feature matrix. They let a report show the worst errors in words, and
        reveal pairs that two splits share.
    """

    name: str
    X: Any
    y: Any
    pairs: list[tuple[str, str]] | None = None
