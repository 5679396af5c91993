"""Downloads: tried again when they fail, checked, and taken from the first source that works."""

import subprocess
import time
from collections.abc import Callable, Iterator, Mapping
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar
from urllib.parse import urlsplit
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from symss_opt._errors import ResourceError, brief
from symss_opt._files import is_disk_full
from symss_opt._progress import progress, show_progress
from symss_opt.resources.store import file_digest

Result = TypeVar("Result")

#: The seconds to wait before each further attempt.
_PAUSES = (1, 2)
_CONNECT_SECONDS, _READ_SECONDS = 10, 60
#: How a source fails. A proxy's sign-in page in place of NLTK's index gives the ParseError.
_FAILURES = (
    *(OSError, ValueError, HTTPException, ParseError),
    *(BadZipFile, ZlibError, subprocess.SubprocessError),
)


def download(url: str, folder: Path, sha256: str | None = None) -> Path:
    """Download a file into a folder, through any proxy that the environment names."""
    from pooch import HTTPDownloader

    path = folder / urlsplit(url).path.rpartition("/")[2]

    def attempt() -> Path:
        with show_progress(), progress(path.name, None, "bytes") as bar:
            timeout = _CONNECT_SECONDS, _READ_SECONDS
            HTTPDownloader(progressbar=bar, chunk_size=2**16, timeout=timeout)(url, str(path), None)
        if sha256 and file_digest(path) != sha256:
            raise ResourceError(f"{path.name} has the wrong checksum")
        return path

    return with_retries(attempt)


def unzip(archive: Path) -> Path:
    """Unpack an archive beside itself, and return that folder."""
    with ZipFile(archive) as members:
        members.extractall(archive.parent)
    return archive.parent


def with_retries(attempt: Callable[[], Result]) -> Result:
    """Call again after a failure that may pass, as a broken connection or a busy server's does."""
    for pause in _PAUSES:
        try:
            return attempt()
        except OSError as error:
            status = _status(error) or 500
            if is_disk_full(error) or (status < 500 and status not in (408, 429)):
                raise
        time.sleep(pause)
    return attempt()


def from_any(
    what: str, sources: Mapping[str, Callable[[Path], Path]], staging: Path, remedy: str
) -> None:
    """Fill ``staging`` from the first source that works.

    A source gets a scratch folder, and returns the folder in it that holds the files to keep.
    """
    failures = []
    for name, source in sources.items():
        with TemporaryDirectory(dir=staging.parent, prefix=f"{staging.name}.") as scratch:
            try:
                found = source(Path(scratch))
            except _FAILURES as error:
                if is_disk_full(error):
                    raise
                failures.append(f"{name}: {cause_of(error)}")
                continue
            # Content only: conda's files are hard links, and some disks refuse to copy modes.
            for path in filter(Path.is_file, found.rglob("*")):
                copy = staging / path.relative_to(found)
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(path.read_bytes())
            return
    raise ResourceError(f"{what} could not be fetched ({'; '.join(failures)}). {remedy}")


def cause_of(error: BaseException) -> str:
    """Say in a few words why a download failed."""
    if status := _status(error):
        return f"HTTP {status}"
    root = list(_chain(error))[-1]
    if isinstance(error, ResourceError) or not type(error).__module__.startswith("requests"):
        return brief(error)
    # The messages of requests repeat the address, and may hold a proxy's password.
    return f"{type(error).__name__}, {getattr(root, 'strerror', None) or brief(root)}"


def _status(error: BaseException) -> int | None:
    codes = (getattr(getattr(e, "response", None), "status_code", 0) for e in _chain(error))
    return next((code for code in codes if code >= 400), None)


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
