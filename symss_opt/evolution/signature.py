"""What a profile records of how it was made: its seed, its data and its settings."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.utils import check_scalar

from symss_opt import __version__
from symss_opt.evolution.limits import Limits
from symss_opt.evolution.sample import Sample


def check_random_state(random_state: Any) -> None:
    """Refuse what is neither a seed nor a generator."""
    if not isinstance(random_state, Integral | np.random.RandomState | np.random.Generator | None):
        raise TypeError(f"random_state must be None or an integer, not {random_state!r}.")
    if isinstance(random_state, Integral):
        check_scalar(random_state, "random_state", Integral, min_val=0)


def seed_of(random_state: Any) -> int:
    """Return one number from which a whole fit can be repeated."""
    if isinstance(random_state, Integral):
        return int(random_state)
    return int.from_bytes((random_state or np.random.default_rng()).bytes(4))


def signature_of(
    sample: Sample,
    record: Mapping[str, Any],
    limits: Limits,
    fitness: Any,
    settings: Mapping[str, Any],
) -> dict[str, Any]:
    """Describe a fit. ``record`` holds the settings and versions behind its feature matrix."""
    bounds = {
        name: [str(end) if end == np.inf else float(end) for end in ends]
        for name, ends in limits.ranges.items()
        if name not in limits.fixed
    }
    plain = {
        name: value.item() if isinstance(value, np.generic) else value
        for name, value in {**settings, "max_terms": limits.max_terms, "bounds": bounds}.items()
    }
    return {
        "data": sample.digest(),
        "n_pairs": round(sample.copies.sum()),
        "fitness": fitness,
        "package": __version__,
        "features": record.get("settings"),
        "versions": record.get("versions", {}),
        "settings": plain,
        "fixed": limits.fixed,
    }
