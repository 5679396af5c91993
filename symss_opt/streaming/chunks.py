"""The size of a chunk, and word of each as it starts."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from symss_opt._progress import status

Part = TypeVar("Part")

#: Enough rows to repay starting the workers.
CHUNK_ROWS = 5000


def in_chunks(read: Callable[[int], Iterable[Part]], n_rows: int) -> Iterator[Part]:
    """Yield the parts that ``read(size)`` gives."""
    total = math.ceil(n_rows / CHUNK_ROWS)
    for number, part in enumerate(read(CHUNK_ROWS), 1):
        if total > 1:
            status(f"Part {number} of {total}")
        yield part
