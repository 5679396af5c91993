"""Turn a user's mistake into one line on standard error and a non-zero exit."""

import io
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from symss_opt._files import is_disk_full
from symss_opt._printable import printable
from symss_opt._progress import note, show_progress

#: The shell's status for a process ended by Ctrl-C.
INTERRUPTED = 130


class PlainGroup(click.Group):
    """A group whose commands show progress, and report errors and warnings in one line each."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse the options that come before the command's name."""
        with _short_usage_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        """Run the chosen command."""
        with _short_usage_errors(), _plain_warnings(), show_progress():
            try:
                super().invoke(ctx)
                # Flushed here, where click still ends quietly if the reader has gone.
                sys.stdout.flush()
            except BrokenPipeError:
                raise
            except KeyboardInterrupt:
                note("Interrupted.")
                ctx.exit(INTERRUPTED)
            except (ValueError, TypeError, OSError, ImportError) as error:
                if ctx.params["debug"]:
                    raise
                if isinstance(error, OSError) and is_disk_full(error) and not error.filename:
                    error.filename = "standard output"
                    # Python would try to flush it again on leaving, and complain.
                    sys.stdout = io.StringIO()
                raise click.ClickException(one_line(error)) from error


def one_line(problem: BaseException | str) -> str:
    """Word an error or a warning as a single line."""
    if isinstance(problem, OSError) and problem.strerror and problem.filename:
        problem = f"{problem.strerror}: {problem.filename2 or problem.filename}"
    return printable(" ".join(filter(None, map(str.strip, str(problem).splitlines()))))


@contextmanager
def _short_usage_errors() -> Iterator[None]:
    try:
        yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        message = one_line(error.format_message())
        stop = "" if message.endswith((".", "?", "?)")) else "."
        hint = f" See '{error.ctx.command_path} --help'." if error.ctx else ""
        # Without a context, click prints no usage block above the message.
        raise click.UsageError(message + stop + hint) from error


@contextmanager
def _plain_warnings() -> Iterator[None]:
    # Each fold and each chunk would otherwise repeat the same warning.
    seen = set()

    def show(message: Warning | str, *_: Any, **__: Any) -> None:
        line = one_line(message)
        if line not in seen:
            seen.add(line)
            note(f"Warning: {line}")

    with warnings.catch_warnings():
        warnings.showwarning = show
        # joblib takes a worker that has loaded a second model for a leak, and safely replaces it.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs")
        yield
