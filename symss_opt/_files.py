"""Where the cache lives, and how files are written so that none is ever seen half done."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from platformdirs import user_cache_path

_PARTIAL = re.compile(r"(\.partial-[0-9a-f]{8})(-|\.lock$)")


def cache_dir() -> Path:
    """Return the cache folder: ``SYMSS_CACHE_DIR``, or the platform's usual place."""
    moved = os.environ.get("SYMSS_CACHE_DIR")
    return Path(moved).expanduser().resolve() if moved else user_cache_path("symss-opt")


@contextmanager
def whole_file(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a temporary path that replaces ``path`` only if the block ends without an error."""
    from filelock import FileLock

    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    stem = f".partial-{uuid4().hex[:8]}"
    # The suffix is kept, because writers choose their format by it.
    partial, lock = path.with_name(f"{stem}-{path.name}"), path.with_name(f"{stem}.lock")
    try:
        with ExitStack() as held:
            with suppress(OSError, NotImplementedError):  # Some network disks have no locks.
                held.enter_context(FileLock(lock))
            yield partial
            partial.replace(path)
    except OSError as error:
        is_ours = stem in str(error.filename) or (is_disk_full(error) and not error.filename)
        if not (is_ours and error.errno):
            raise
        raise OSError(error.errno, os.strerror(error.errno), str(path)) from error
    finally:
        _remove(partial, lock)
    _remove_abandoned(path.parent)


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Write UTF-8 text, whole or not at all."""
    with whole_file(path) as partial:
        partial.write_text(text, encoding="utf-8", errors="replace")


def is_disk_full(error: BaseException) -> bool:
    """Say whether a write failed for lack of room."""
    return getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _remove_abandoned(folder: Path) -> None:
    """Remove the partial files of killed runs. A running writer still holds its lock."""
    from filelock import FileLock

    for path in folder.glob(".partial-*"):
        if stem := _PARTIAL.match(path.name):
            lock = folder / f"{stem[1]}.lock"
            with suppress(OSError, NotImplementedError):
                with FileLock(lock, timeout=0):
                    _remove(path)
                _remove(lock)


def _remove(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


@contextmanager
def writable(folder: Path) -> Iterator[None]:
    """Make a folder before the work that fills it, and leave no new one behind that is empty."""
    new = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    finally:
        for path in new:
            with suppress(OSError):
                path.rmdir()
