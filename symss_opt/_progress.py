"""Progress on standard error: always for downloads, and for computation when asked."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tqdm import tqdm

_SHOWN: ContextVar[bool] = ContextVar("progress_shown", default=False)


@contextmanager
def show_progress(shown: bool = True) -> Iterator[None]:
    """Turn the progress bars of long computations on or off within the block."""
    token = _SHOWN.set(shown)
    try:
        yield
    finally:
        _SHOWN.reset(token)


def progress(description: str, total: int | None, unit: str) -> tqdm:
    """Open a progress bar, which is silent outside `show_progress`."""
    return tqdm(
        desc=description,
        total=total,
        unit=f" {unit}",
        disable=not _SHOWN.get(),
        delay=0.5,
        # A log file should get a few lines, not an animation.
        mininterval=0.1 if sys.stderr.isatty() else 10,
    )


def note(message: str) -> None:
    """Tell the user of a one-time wait, such as a download."""
    tqdm.write(message, file=sys.stderr)
