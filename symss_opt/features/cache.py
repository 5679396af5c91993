"""The disk cache of parses, features, an index's vectors and judgements: a SQLite file for each.

The cache only ever saves time. Whatever cannot be read is computed again, and whatever cannot be
written is dropped. Each operation opens its own connection, so threads and processes share
nothing but SQLite's file locks.
"""

import os
import sqlite3
import zlib
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path, PurePath
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import quote

from symss_opt._errors import unknown_name, warn
from symss_opt._files import cache_dir

Item = TypeVar("Item", bound=Hashable)

#: Each file's share of the size limit: a pair has two parses, each larger than its row.
KINDS = {"parses": 0.5, "features": 0.2, "vectors": 0.25, "judgements": 0.05}
_DEFAULT_LIMIT = "2GB"
#: A file over its limit is cut down to this share of it, so that trimming is rare.
_TRIMMED = 0.75
#: From the strictest to the most permissive.
_MODES = ("off", "read-only", "on")
_LOCK_SECONDS = 10
_KEYS_PER_QUERY = 500
#: SQLite's answers when the file is out of reach rather than damaged.
_UNREACHABLE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
}
_SCHEMA = "CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER)"


class CacheInfo(NamedTuple):
    """One file of the cache; ``size`` is in bytes."""

    kind: str
    entries: int
    size: int


def cache_mode(cache: bool | str) -> str:
    """Return the stricter of the ``cache`` argument and the ``SYMSS_CACHE`` variable."""
    if cache not in (True, False, "read-only"):
        raise ValueError(f"cache must be True, False or 'read-only', not {cache!r}.")
    asked = cache if isinstance(cache, str) else "on" if cache else "off"
    allowed = os.environ.get("SYMSS_CACHE") or "on"
    if allowed not in _MODES:
        raise unknown_name("SYMSS_CACHE setting", allowed, _MODES)
    return min(asked, allowed, key=_MODES.index)


def size_limit() -> int:
    """Return the most bytes that the cache may take, without the downloads."""
    from pydantic import ByteSize, TypeAdapter

    limit = os.environ.get("SYMSS_CACHE_SIZE") or _DEFAULT_LIMIT
    try:
        return TypeAdapter(ByteSize).validate_python(limit, strict=False)
    except ValueError:
        raise ValueError(
            f"SYMSS_CACHE_SIZE must be a size such as 500MB or 10GB, not {limit!r}."
        ) from None


class Cache(Generic[Item]):
    """Bytes stored by text, or by pair of texts.

    ``fingerprint`` names everything else that decides the values. None means that no name can, as
    with a user's function, and then nothing is stored.
    """

    def __init__(self, kind: str, fingerprint: str | None, mode: str) -> None:
        self._path = _path(kind)
        self._limit = KINDS[kind] * size_limit()
        self._fingerprint = fingerprint
        self._mode = "off" if fingerprint is None else mode

    def read(self, items: Iterable[Item]) -> dict[Item, bytes]:
        """Return the values that are stored and intact."""
        found: dict[Item, bytes] = {}
        if self._mode == "off":
            return found
        by_key = {self._key(item): item for item in items}
        keys = list(by_key)
        with _healing(self._path, self._mode == "on"), _connect(self._path, self._mode) as db:
            for start in range(0, len(keys), _KEYS_PER_QUERY):
                part = keys[start : start + _KEYS_PER_QUERY]
                marks = ",".join("?" * len(part))
                query = f"SELECT key, value, checksum FROM entries WHERE key IN ({marks})"
                for key, value, checksum in db.execute(query, part).fetchall():
                    readable = key in by_key and isinstance(value, bytes)
                    if readable and zlib.crc32(key + value) == checksum:
                        found[by_key[key]] = value
        return found

    def write(self, values: Mapping[Item, bytes]) -> None:
        """Store values in one transaction, over any damaged ones."""
        if self._mode != "on":
            return
        keyed = [(self._key(item), value) for item, value in values.items()]
        entries = [(key, value, zlib.crc32(key + value)) for key, value in keyed]
        # The second attempt finds a new file if the first met damage.
        for _ in range(2):
            with _healing(self._path, True), _connect(self._path, "on") as db:
                with db:
                    db.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", entries)
                _trim(db, self._limit)
                return
        # A file that stays locked would otherwise make every chunk wait.
        self._mode = "read-only"
        warn(
            f"{self._path} cannot be written, so new results are not kept. Set SYMSS_CACHE_DIR to "
            "another folder, or SYMSS_CACHE=read-only to leave it so."
        )

    def _key(self, item: Item) -> bytes:
        return blake2b(ascii((self._fingerprint, item)).encode(), digest_size=16).digest()


def cache_info() -> list[CacheInfo]:
    """Describe the files of the cache, changing nothing."""
    described = []
    for kind in KINDS:
        path, entries, size = _path(kind), 0, 0
        with _healing(path, False), _connect(path, "read-only") as db:
            size = path.stat().st_size
            (entries,) = db.execute("SELECT count(*) FROM entries").fetchone()
        described.append(CacheInfo(kind, entries, size))
    return described


def clear_cache() -> None:
    """Delete the cached results, and keep the downloaded resources."""
    for kind in KINDS:
        _delete(_path(kind))


def _path(kind: str) -> Path:
    return cache_dir() / f"{kind}.sqlite"


def _delete(path: Path) -> None:
    path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
    path.unlink(missing_ok=True)


def _trim(db: sqlite3.Connection, limit: float) -> None:
    """Drop the oldest entries of a file that is over its limit, and give the room back."""

    def size() -> int:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return db.execute(query).fetchone()[0]

    while size() > limit and (count := db.execute("SELECT count(*) FROM entries").fetchone()[0]):
        oldest = "SELECT rowid FROM entries ORDER BY rowid LIMIT ?"
        n_dropped = count - int(count * _TRIMMED * limit / size())
        with db:
            db.execute(f"DELETE FROM entries WHERE rowid IN ({oldest})", (n_dropped,))
        db.execute("VACUUM")


def _address(path: PurePath) -> str:
    """Write a URI with no host, as SQLite demands even of a Windows network path."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


@contextmanager
def _connect(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    if mode == "on":
        path.parent.mkdir(parents=True, exist_ok=True)
    # The default journal is kept, because a write-ahead log fails in read-only and network folders.
    address = f"{_address(path.absolute())}?mode={'rwc' if mode == 'on' else 'ro'}"
    with closing(sqlite3.connect(address, uri=True, timeout=_LOCK_SECONDS)) as db:
        db.text_factory = bytes
        if mode == "on":
            # The journal covers a killed process, and the checksums cover a power cut.
            db.execute("PRAGMA synchronous = OFF")
            db.execute(_SCHEMA)
        yield db


@contextmanager
def _healing(path: Path, writable: bool) -> Iterator[None]:
    """Give up an operation that fails, and delete the file if it is the cause."""
    try:
        yield
    except OSError:
        pass
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        # SQLite quotes a damaged schema in its message, which then may not even decode.
        primary_code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if writable and primary_code not in _UNREACHABLE:
            with suppress(OSError):
                _delete(path)
