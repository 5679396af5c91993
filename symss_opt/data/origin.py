"""Let a feature matrix remember its texts, so that a pipeline's next step can tell its items.

The texts stay on that one object. In ``attrs`` they would be copied to slices that they no longer
describe, and written into every file made from the matrix.
"""

from dataclasses import dataclass
from typing import Any

from symss_opt.data.text import Pair


@dataclass(frozen=True)
class _Origin:
    pairs: list[Pair]
    #: Sorting or dropping rows in place gives the matrix another index.
    index: object


def remember_pairs(matrix: Any, pairs: list[Pair]) -> None:
    """Record the texts behind a DataFrame's rows."""
    matrix._symss_origin = _Origin(pairs, matrix.index)


def pairs_behind(X: Any) -> list[Pair] | None:
    """Return the texts behind a matrix, if it is still as it was made."""
    origin = getattr(X, "_symss_origin", None)
    return origin.pairs if isinstance(origin, _Origin) and origin.index is X.index else None
