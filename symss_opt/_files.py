"""Where the cache lives, and how files are written so that none is ever seen half done."""

import errno
import os
import re
import shutil
import stat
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
    """Yield a temporary path that replaces ``path`` only if the block ends without an error.

    A link is followed, and a file that is there already keeps its permissions.
    """
    from filelock import FileLock

    path = Path(path)
    target = file_behind(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    stem = f".partial-{uuid4().hex[:8]}"
    # The suffix is kept, because writers choose their format by it.
    partial, lock = target.with_name(f"{stem}-file{path.suffix}"), target.with_name(f"{stem}.lock")
    try:
        with ExitStack() as held:
            with suppress(OSError):  # Some network disks have no locks.
                held.enter_context(FileLock(lock))
            if target.exists():
                _create_like(target, partial)
            yield partial
            partial.replace(target)
    except OSError as error:
        is_ours = stem in str(error.filename) or (is_disk_full(error) and not error.filename)
        if not (is_ours and error.errno):
            raise
        raise OSError(error.errno, os.strerror(error.errno), str(path)) from error
    finally:
        _remove(partial, lock)
    _remove_abandoned(target.parent)


def file_behind(path: Path) -> Path:
    """Return the file that writing to a path replaces, and refuse what must not be replaced."""
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(path.stat().st_mode):
            raise OSError(f"{path} is a folder, a device or a pipe. Name an ordinary file.")
        if not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    return Path(os.path.realpath(path))


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Write UTF-8 text, whole or not at all."""
    with whole_file(path) as partial:
        partial.write_text(text, encoding="utf-8", errors="replace")


def is_disk_full(error: BaseException) -> bool:
    """Say whether a write failed for lack of room."""
    return getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _create_like(old: Path, new: Path) -> None:
    """Make an empty file that nobody can read who cannot read the old one."""
    new.touch(0o600, exist_ok=False)
    status = old.stat()
    # Only root can give a file away, and some disks have neither owners nor modes.
    for owner in (status.st_uid, -1) if hasattr(os, "chown") else ():
        with suppress(OSError):
            os.chown(new, owner, status.st_gid)
    with suppress(OSError):
        shutil.copystat(old, new)
        if new.stat().st_gid != status.st_gid:
            # Another group gets what everyone has.
            new.chmod(status.st_mode & 0o707 | (status.st_mode & 0o007) << 3)
        os.utime(new)


def _remove_abandoned(folder: Path) -> None:
    """Remove the partial files of killed runs. A running writer still holds its lock."""
    from filelock import FileLock

    for path in folder.glob(".partial-*"):
        if stem := _PARTIAL.match(path.name):
            lock = folder / f"{stem[1]}.lock"
            with suppress(OSError):
                with FileLock(lock, timeout=0):
                    _remove(path)
                _remove(lock)


def _remove(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
