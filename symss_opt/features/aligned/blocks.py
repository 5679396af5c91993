"""Cut two long lists into blocks, so that comparing each item with each takes linear work."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def in_blocks(
    first: Sequence[Item], second: Sequence[Item], most: int
) -> Iterator[tuple[list[Item], list[Item]]]:
    """Cut two lists at the same shares of their lengths, if both have more than ``most`` items."""
    n = max(1, -(-min(len(first), len(second)) // most))
    for k in range(n):
        x, y = (items[k * len(items) // n : (k + 1) * len(items) // n] for items in (first, second))
        yield list(x), list(y)
