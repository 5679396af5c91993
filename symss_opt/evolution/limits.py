"""What a user's ``fixed``, ``bounds`` and ``max_terms`` allow, before any data are seen."""

import math
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.utils import check_scalar

from symss_opt._errors import unknown_name
from symss_opt.scoring import Layout

#: No free role falls to 0, which would score a text made of that role alone 0 against itself.
_LEAST_SHARE = 1e-4


class Limits(NamedTuple):
    """The range of each weight, in a layout's order. A factor's may have no upper end."""

    low: np.ndarray
    high: np.ndarray
    #: The ranges as they were given, by name.
    ranges: Mapping[str, tuple[float, float]]
    max_terms: int | None

    @classmethod
    def of(
        cls, layout: Layout, ranges: Mapping[str, tuple[float, float]], max_terms: int | None
    ) -> "Limits":
        """Check the settings against each other and against the names of the weights."""
        is_role = np.arange(len(layout.names)) < len(layout.roles)
        low, high = np.where(is_role, _LEAST_SHARE, 0), np.where(is_role, 1, np.inf)
        for name, (least, most) in ranges.items():
            if name not in layout.names:
                raise unknown_name("term", name, layout.names)
            i = layout.names.index(name)
            low[i] = max(least, min(low[i], most))
            high[i] = min(most, low[i] + high[i])
        if (low == high)[is_role].all() and low[is_role].any():
            low[is_role] = high[is_role] = low[is_role] / low[is_role].sum()
        if not low[is_role].sum() - 1e-9 <= 1 <= high[is_role].sum() + 1e-9:
            raise ValueError(
                "Role weights are shares that sum to 1, which fixed= and bounds= do not allow "
                f"here: their sum lies between {low[is_role].sum():g} and {high[is_role].sum():g}."
            )
        if max_terms is not None and (n_kept := np.count_nonzero(low[~is_role])) > max_terms:
            raise ValueError(
                f"max_terms={max_terms}, but fixed=, bounds= or profile= already keep {n_kept} "
                "terms above zero. Allow more terms, or keep fewer."
            )
        return cls(low, high, ranges, max_terms)

    @property
    def fixed(self) -> list[str]:
        """The weights that were given a single value."""
        return [name for name, (least, most) in self.ranges.items() if least == most]


def check_max_terms(max_terms: Any) -> int | None:
    """Return a number of terms, or None for no limit."""
    if max_terms is None:
        return None
    return int(check_scalar(max_terms, "max_terms", Integral, min_val=0))


def read_ranges(fixed: Any, bounds: Any) -> dict[str, tuple[float, float]]:
    """Check both settings, and give each weight that they name its range."""
    if not isinstance(fixed, Mapping | pd.Series | None):
        raise TypeError(f"fixed must be None or a dict such as {{'verb': 0.3}}, not {fixed!r}.")
    if not isinstance(bounds, Mapping | None):
        raise TypeError(
            f"bounds must be None or a dict such as {{'verb': (0.2, 0.5)}}, not {bounds!r}."
        )
    fixed, bounds = dict({} if fixed is None else fixed), dict(bounds or {})
    for name, value in fixed.items():
        if name in bounds:
            raise ValueError(f"{name!r} is both fixed and given bounds; choose one.")
        if not _is_range((value, value)):
            raise ValueError(f"fixed[{name!r}] must be a number, 0 or more, but is {value!r}.")
    for name, ends in bounds.items():
        if not _is_range(ends):
            raise ValueError(
                f"bounds[{name!r}] must be (low, high) with 0 <= low <= high, but is {ends!r}."
            )
    return bounds | {name: (value, value) for name, value in fixed.items()}


def _is_range(ends: Any) -> bool:
    if np.shape(ends) != (2,) or not all(isinstance(end, Real) for end in ends):
        return False
    return 0 <= ends[0] <= ends[1] and ends[0] < math.inf
