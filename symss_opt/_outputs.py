"""The check, before any work, that results can be written and will replace nothing that is read."""

import os
import sys
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from symss_opt._files import file_behind


class OverwriteError(ValueError):
    """An output is also an input, or another output."""


def check_outputs(outputs: Mapping[str, Iterable[Path]], inputs: Iterable[object]) -> None:
    """Refuse an output that is an input or another output, under any name, or cannot be written.

    Parameters
    ----------
    outputs : mapping
        For each flag or argument, the files that it makes a run write or remove.
    inputs : iterable
        Files, and ``"-"`` for standard input. Anything else is passed over.
    """
    read = dict(_identified(inputs))
    written: dict[Hashable, str] = {}
    for flag, paths in outputs.items():
        for path in dict.fromkeys(paths):
            identity = _identity(path)
            if identity in read:
                raise OverwriteError(
                    f"{flag} would overwrite the input {read[identity]}. Choose another name."
                )
            if (other := written.setdefault(identity, flag)) != flag:
                raise OverwriteError(f"{other} and {flag} need different names.")
            _check_writable(path)


def _identified(inputs: Iterable[object]) -> Iterator[tuple[Hashable, str]]:
    for source in inputs:
        if not isinstance(source, str | os.PathLike):
            continue
        # What is wrong with an input is for its reader to say.
        with suppress(OSError, ValueError, RuntimeError, AttributeError):
            if source == "-":
                status = os.fstat(sys.stdin.fileno())
                yield (status.st_dev, status.st_ino), "that is given as -"
            else:
                yield _identity(Path(source).expanduser()), str(source)


def _identity(path: Path) -> Hashable:
    """Tell files apart through links, and on disks that ignore case."""
    with suppress(OSError):
        if (status := path.stat()).st_ino:  # Some network disks number no file.
            return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))


def _check_writable(path: Path) -> None:
    folder = next(filter(Path.exists, file_behind(path).parents))
    try:
        # Only a trial takes in quotas, access lists and disks that are mounted read-only.
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
