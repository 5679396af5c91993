"""Folders in the cache that are built once, by one process, and trusted only when complete."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from symss_opt._errors import ResourceError
from symss_opt._files import cache_dir

_MANIFEST = "manifest.json"


def _sizes(folder: Path) -> dict[str, int]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != _MANIFEST)
    return {path.relative_to(folder).as_posix(): path.stat().st_size for path in files}


def is_complete(folder: Path) -> bool:
    """Say whether a folder holds every file that its manifest lists, at the listed size."""
    try:
        listed = json.loads((folder / _MANIFEST).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in listed.items())
    except (OSError, ValueError, AttributeError):
        return False


def resource_path(name: str) -> Path:
    """Return where a resource lies in the cache, whether or not it is there yet."""
    return cache_dir() / "resources" / name


def ensure(name: str, build: Callable[[Path], None]) -> Path:
    """Return the cached folder ``name``, building it first if it is missing or damaged.

    ``build`` fills an empty staging folder, which takes the final name only once it is complete.
    A second process waits for the first and then uses its work.
    """
    folder = resource_path(name)
    if is_complete(folder):
        return folder
    lock = FileLock(folder.with_name(f"{folder.name}.lock"))
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except OSError as error:
        raise ResourceError(
            f"Cannot write {name} to the cache at {cache_dir()} ({error.strerror}). "
            "Set SYMSS_CACHE_DIR to a folder that you can write to."
        ) from error
    staging = folder.with_name(f"{folder.name}.partial")
    try:
        if not is_complete(folder):
            shutil.rmtree(staging, ignore_errors=True)
            staging.mkdir(mode=0o755)
            build(staging)
            (staging / _MANIFEST).write_text(json.dumps(_sizes(staging)), encoding="utf-8")
            shutil.rmtree(folder, ignore_errors=True)
            staging.rename(folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        lock.release()
    return folder
