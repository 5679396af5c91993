"""Blocks of a population on joblib's threads, which share the matrix."""

import weakref
from collections.abc import Callable
from contextlib import ExitStack
from queue import Empty, SimpleQueue

import numpy as np
from joblib import Parallel, delayed


class Threads:
    """One pool for a whole run, since new threads often start out on the same core.

    The caller works too. Waiting on joblib costs up to 10 ms, a good part of a generation, so it
    waits on the results themselves and settles with joblib at the next call.
    """

    def __init__(self, n_threads: int) -> None:
        self._n_helpers = n_threads - 1
        stack = ExitStack()
        weakref.finalize(self, stack.close)
        self._pool = stack.enter_context(
            Parallel(n_threads, backend="threading", batch_size=1, return_as="generator")
        )
        self._unsettled: list = []
        stack.callback(_settle, self._unsettled)

    def map(
        self, function: Callable[[np.ndarray], np.ndarray], blocks: list[np.ndarray]
    ) -> list[np.ndarray]:
        """Apply a function to each block, and keep their order."""
        _settle(self._unsettled)
        waiting: SimpleQueue[int] = SimpleQueue()
        done: SimpleQueue[tuple[int, np.ndarray | Exception]] = SimpleQueue()
        for index in range(len(blocks)):
            waiting.put(index)

        def work() -> None:
            while True:
                try:
                    index = waiting.get_nowait()
                except Empty:
                    return
                try:
                    done.put((index, function(blocks[index])))
                except Exception as error:
                    done.put((index, error))

        self._unsettled.append(self._pool(delayed(work)() for _ in range(self._n_helpers)))
        work()
        results = []
        for _, result in sorted(done.get() for _ in blocks):
            if isinstance(result, Exception):
                raise result
            results.append(result)
        return results


def _settle(calls: list) -> None:
    while calls:
        list(calls.pop())
