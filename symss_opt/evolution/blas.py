"""One BLAS thread while fitting: the way a product is split among threads changes its rounding."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_lock = threading.Lock()
_limit = ExitStack()
_users = 0


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Hold the limit, which is process-wide, until the last fit in any thread is done."""
    global _users
    with _lock:
        if not _users:
            _limit.callback(_leave, _blas().limit(limits=1))
            _leave(_blas().limit())
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()


def _leave(limit: AbstractContextManager) -> None:
    """Put back what a limit found, and let any thread set the next one.

    threadpoolctl ignores other threads until the one that set a limit leaves a ``with`` block,
    yet the last fit to finish need not be in the thread of the first.
    """
    with limit:
        pass
