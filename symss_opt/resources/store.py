"""Folders in the cache that are built once, by one process, and used only while intact."""

import hashlib
import json
import shutil
from collections.abc import Callable
from functools import cache
from glob import escape
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from symss_opt._errors import ResourceError, brief
from symss_opt._files import cache_dir, is_disk_full
from symss_opt._progress import note

Loaded = TypeVar("Loaded")

_CHECKSUMS = "checksums.json"


def resource_path(name: str) -> Path:
    """Return where a resource lies in the cache, whether or not it is there yet."""
    return cache_dir() / "resources" / name


def cached_resources() -> list[Path]:
    """List the folders in the cache, intact or not."""
    folders = filter(Path.is_dir, resource_path("").glob("*"))
    return sorted(path for path in folders if ".partial" not in path.name)


def file_digest(path: Path) -> str:
    """Return a file's SHA-256, reading it again only when it has changed."""
    status = path.stat()
    return _digest(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@cache
def _digest(path: Path, *_: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_intact(folder: Path) -> bool:
    """Say whether a folder holds every file that it was built with, unchanged.

    Hashing takes a twentieth of the time that loading does, so it precedes every first use, and
    nothing is ever computed from a damaged file.
    """
    try:
        digests = json.loads((folder / _CHECKSUMS).read_bytes())
        return all(file_digest(folder / name) == digest for name, digest in digests.items())
    except (OSError, ValueError, AttributeError):
        return False


def load_resource(what: str, folder: Path, load: Callable[[Path], Loaded]) -> Loaded:
    """Load a resource from its folder, and name the folder if that fails."""
    try:
        return load(folder)
    except (ResourceError, ImportError, MemoryError):
        raise
    except Exception as error:  # The libraries raise errors of every kind for a damaged file.
        raise ResourceError(
            f"Cannot load {what} in {folder} ({brief(error)}). Replace that folder, or delete it "
            "if it is in the cache."
        ) from error


def ensure(name: str, build: Callable[[Path], None]) -> Path:
    """Return the cached folder ``name``, building it first if it is missing or damaged.

    ``build`` fills an empty staging folder, which takes the final name only once it is complete.
    A second process waits for the first and then uses its work.
    """
    folder = resource_path(name)
    if is_intact(folder):
        return folder
    lock = FileLock(folder.with_name(f"{folder.name}.lock"))
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except OSError as error:
        raise _unwritable(name, error) from error
    staging = folder.with_name(f"{folder.name}.partial")
    try:
        if not is_intact(folder):
            if folder.exists():
                note(f"{folder} is damaged or cannot be verified, so it is made again.")
            for leftover in folder.parent.glob(f"{escape(staging.name)}*"):
                shutil.rmtree(leftover, ignore_errors=True)
            staging.mkdir()
            build(staging)
            _write_checksums(staging)
            _replace(folder, staging)
    except OSError as error:
        if is_disk_full(error):
            raise _unwritable(name, error) from error
        raise
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        lock.release()
    return folder


def _write_checksums(folder: Path) -> None:
    files = filter(Path.is_file, folder.rglob("*"))
    digests = {path.relative_to(folder).as_posix(): file_digest(path) for path in files}
    (folder / _CHECKSUMS).write_text(json.dumps(digests), encoding="utf-8")


def _replace(folder: Path, staging: Path) -> None:
    if folder.exists():
        # A process that had the folder open when it was damaged may have stored wrong results.
        for results in cache_dir().glob("*.sqlite*"):
            results.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
    staging.rename(folder)


def _unwritable(name: str, error: OSError) -> ResourceError:
    return ResourceError(
        f"Cannot write {name} to the cache at {cache_dir()} ({error.strerror}). "
        "Set SYMSS_CACHE_DIR to a folder that you can write to, on a disk that has file locks."
    )
