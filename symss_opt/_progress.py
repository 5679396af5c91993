"""Progress on standard error: always for downloads, and for computation when asked."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from symss_opt._printable import printable

if TYPE_CHECKING:
    from rich.progress import Progress

_SHOWN: ContextVar[bool] = ContextVar("progress_shown", default=False)
#: Short work shows nothing, and a log file gets a few lines in place of an animation.
_TERMINAL_SECONDS, _LOG_SECONDS = 0.5, 10


@contextmanager
def show_progress(shown: bool = True) -> Iterator[None]:
    """Turn the progress bars of long computations on or off within the block."""
    token = _SHOWN.set(shown)
    try:
        yield
    finally:
        _SHOWN.reset(token)


class Bar:
    """Counts work done. It has the methods that pooch asks of a progress bar."""

    def __init__(self, description: str, total: int | None, noun: str) -> None:
        self.total, self.n = total, 0
        self._description, self._noun = description, noun
        self._is_shown, self._since = _SHOWN.get(), time.monotonic()
        self._display: Progress | None = None

    def update(self, n: int = 1) -> None:
        """Add work that is done."""
        self.n += n
        if not (self._is_shown and sys.stderr):
            return
        waited = time.monotonic() - self._since
        if sys.stderr.isatty() and waited > _TERMINAL_SECONDS:
            self._display = self._display or self._animation()
            self._display.update(self._display.task_ids[0], completed=self.n)
        elif waited > _LOG_SECONDS:
            self._since += waited
            total = f" of {self.total:,}" if self.total else ""
            note(f"{self._description}: {self.n:,}{total} {self._noun}")

    def reset(self) -> None:
        """Count from 0 again."""
        self.n = 0

    def close(self) -> None:
        """Take the bar off the screen."""
        if self._display:
            self._display.stop()

    def _animation(self) -> Progress:
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns: list[Any] = [*Progress.get_default_columns(), MofNCompleteColumn(), self._noun]
        console = Console(stderr=True, soft_wrap=True)
        display = Progress(*columns, console=console, transient=True, redirect_stdout=False)
        display.add_task(self._description, total=self.total or None)
        display.start()
        console.show_cursor()  # A killed process could not bring it back.
        return display


@contextmanager
def progress(description: str, total: int | None, noun: str) -> Iterator[Bar]:
    """Open a progress bar, which is silent outside `show_progress`."""
    bar = Bar(description, total, noun)
    try:
        yield bar
    finally:
        bar.close()


def status(message: str) -> None:
    """Say what is being done, within `show_progress`."""
    if _SHOWN.get():
        note(message)


def note(message: str) -> None:
    """Tell the user of a one-time wait, such as a download."""
    print(printable(message), file=sys.stderr)
