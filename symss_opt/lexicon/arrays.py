"""Arrays that are built once, kept in the cache, and memory-mapped by every process."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import numpy as np
from numpy.lib.format import open_memmap
from numpy.typing import ArrayLike

from symss_opt.resources.store import ensure, load_resource

Arrays = dict[str, np.ndarray]


def cached_arrays(name: str, build: Callable[[], Arrays]) -> Arrays:
    """Map the named set of arrays into memory, building it on first use."""

    def save(folder: Path) -> None:
        for key, array in build().items():
            np.save(folder / f"{key}.npy", array, allow_pickle=False)

    return load_resource("the word tables", ensure(name, save), _map)


def _map(folder: Path) -> Arrays:
    # Plain views, because slicing an `np.memmap` is several times slower.
    return {path.stem: np.asarray(open_memmap(path, "r")) for path in folder.glob("*.npy")}


def pack_lines(lines: Iterable[str]) -> np.ndarray:
    """Store lines of text as one array of bytes."""
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def unpack_lines(array: np.ndarray) -> list[str]:
    """Undo `pack_lines`."""
    return array.tobytes().decode().split("\n")


def pack_lists(name: str, n_rows: int, rows: ArrayLike, values: ArrayLike) -> Arrays:
    """Group values by row, keeping their order, as the two arrays that `Lists` reads."""
    rows = np.asarray(rows)
    starts = np.concatenate([[0], np.bincount(rows, minlength=n_rows).cumsum()])
    ordered = np.asarray(values)[np.argsort(rows, kind="stable")]
    return {f"{name}_starts": starts.astype(np.int32), name: ordered.astype(np.int32)}


class Lists:
    """A list of integers for each row."""

    def __init__(self, arrays: Mapping[str, np.ndarray], name: str) -> None:
        # A memoryview gives Python integers far faster than an array does.
        self.starts = arrays[f"{name}_starts"].data
        self.values = arrays[name].data

    def __getitem__(self, row: int) -> list[int]:
        return self.values[self.starts[row] : self.starts[row + 1]].tolist()

    def span(self, row: int) -> range:
        """Return the positions of a row's values among all values."""
        return range(self.starts[row], self.starts[row + 1])

    def union(self, rows: Iterable[int]) -> frozenset[int]:
        """Return the values of all these rows."""
        starts, values = self.starts, self.values
        return frozenset([value for row in rows for value in values[starts[row] : starts[row + 1]]])
