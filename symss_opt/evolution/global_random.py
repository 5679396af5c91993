"""The global generators, from which DEAP's operators and pycma draw, lent to one run at a time."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

_lock = threading.RLock()


@contextmanager
def seeded_globals(rng: np.random.Generator) -> Iterator[None]:
    """Seed both from a run's own generator, and put them back as they were."""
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
