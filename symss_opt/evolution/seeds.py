"""The seed of a fit, and the global generators, which are lent to one run at a time."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.utils import check_scalar

_lock = threading.RLock()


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


@contextmanager
def seeded_globals(rng: np.random.Generator) -> Iterator[None]:
    """Seed the generators from which DEAP's operators and pycma draw, and then put them back."""
    seed = int(rng.integers(2**32))
    with _lock:
        python_state, numpy_state = random.getstate(), np.random.get_state()  # noqa: NPY002
        random.seed(seed)
        np.random.seed(seed)  # noqa: NPY002
        try:
            yield
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)  # noqa: NPY002
