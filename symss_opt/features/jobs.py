"""A piece of work on many items, described so that it can be cached and shared out."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np

#: How the numbers of a row, and of a vector, are stored.
FLOAT, SHORT_FLOAT = np.dtype("<f8"), np.dtype("<f4")


class BatchJob(NamedTuple):
    """A function that turns each item, such as a text or a pair of texts, into bytes.

    The function runs alike in this process, a local worker or another machine. It loads its
    resources and never touches the cache of results.

    Attributes
    ----------
    label : str
        What the progress bar says.
    function : callable
        Takes a list of items and then the ``arguments``, and returns the bytes by item.
    arguments : tuple
        Plain tuples, lists and dicts: joblib would leave any other large object on a single Dask
        worker, where it would be lost with that worker.
    cache : str
        The file of the cache that keeps the results.
    fingerprint : str or None
        All that decides a result apart from its item; None if a user's code has a say.
    worth : int or None
        The characters of text from which workers repay their start. None keeps the work in this
        process, as a user's model may be too large to send, or hold a connection.
    size : float
        The length of a chunk, as a multiple of the parser's.
    parser : (parser, language) or None
        If given, the items are pairs, and their parses come before the ``arguments``.
    has_gpu : bool
        Whether this process has a GPU for the work, which local workers would only fight over.
    """

    label: str
    function: Callable[..., dict[Any, bytes]]
    arguments: tuple[Any, ...]
    cache: str
    fingerprint: str | None
    worth: int | None
    size: float = 1
    parser: tuple[Any, str] | None = None
    has_gpu: bool = False


#: Does a job on some items, each distinct one once.
Runner = Callable[[BatchJob, Iterable[Hashable]], dict[Any, bytes]]


def run_here(job: BatchJob, items: Iterable[Hashable]) -> dict[Any, bytes]:
    """Do a job that needs no parses in this process, with no cache."""
    distinct = list(dict.fromkeys(items))
    return job.function(distinct, *job.arguments) if distinct else {}


def packed(items: Iterable[Hashable], rows: Any, dtype: np.dtype = FLOAT) -> dict[Any, bytes]:
    """Give each item the bytes of its row."""
    return {item: row.tobytes() for item, row in zip(items, np.asarray(rows, dtype), strict=True)}


def unpacked(rows: Iterable[bytes], width: int, dtype: np.dtype = FLOAT) -> np.ndarray:
    """Join stored rows into a matrix."""
    return np.frombuffer(bytearray().join(rows), dtype).reshape(-1, width)
