"""The format of a saved index: a zip of ``index.json``, ``profile.json`` and ``vectors.npy``.

Every version of the package reads every earlier format.
"""

import json
import zlib
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import numpy as np

from symss_opt._errors import newer_format
from symss_opt._files import whole_file
from symss_opt.scoring import WeightProfile
from symss_opt.scoring.storage import as_text, from_document

_FORMAT, FORMAT_VERSION = "symss-index", 2
#: The name in the file of `SavedIndex.encoder_version`.
_VERSION_KEY = "encoder_recipe"
#: In format 1 a vector saw 256 tokens. A text of up to so many bytes cannot have had more.
_SEEN_WHOLE = 250
#: A member may unpack to so many bytes, or to so many times the size of the whole file.
_MOST_BYTES, _MOST_GROWTH = 100_000_000, 20
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError),
    *(KeyError, TypeError, ValueError, AttributeError),
)


class SavedIndex(NamedTuple):
    """The texts, and the vectors of the distinct ones in the order of their first places."""

    texts: list[str]
    vectors: dict[str, np.ndarray]
    profile: WeightProfile
    encoder: str
    #: Tells whether that name still means the same model.
    encoder_version: str | None
    neighbours: int


def write_index(saved: SavedIndex, path: Path) -> None:
    """Write the file, whole or not at all."""
    fields = {k: v for k, v in saved._asdict().items() if k not in ("vectors", "profile")}
    fields[_VERSION_KEY] = fields.pop("encoder_version")
    header = {"format": _FORMAT, "format_version": FORMAT_VERSION}
    members = {
        "index.json": json.dumps(header | fields).encode(),
        "profile.json": as_text(saved.profile.to_dict()).encode(),
    }
    rows = list(saved.vectors.values())
    with whole_file(path) as partial, ZipFile(partial, "w") as archive:
        for name, text in members.items():
            # Millions of copies of a text would shrink so far that they could not be read.
            archive.writestr(name, text, ZIP_DEFLATED if len(text) < _MOST_BYTES else ZIP_STORED)
        with archive.open("vectors.npy", "w", force_zip64=True) as file:
            np.save(file, np.array(rows) if rows else np.empty((0, 0)), allow_pickle=False)


def read_index(path: Path) -> SavedIndex:
    """Read a file, or say what is wrong with it. Vectors that are out of date are left out."""
    try:
        with ZipFile(path) as archive:
            limit = max(_MOST_BYTES, _MOST_GROWTH * path.stat().st_size)
            fields = json.loads(_member(archive, "index.json", limit))
            if fields.pop("format") != _FORMAT:
                raise ValueError
            if (version := fields.pop("format_version")) <= FORMAT_VERSION:
                profile = json.loads(_member(archive, "profile.json", limit))
                vectors = _matrix(_member(archive, "vectors.npy", limit))
                known = dict(zip(dict.fromkeys(fields["texts"]), vectors, strict=True))
                if version == 1:
                    known = {t: v for t, v in known.items() if len(t.encode()) <= _SEEN_WHOLE}
                fields["encoder_version"] = fields.pop(_VERSION_KEY)
                saved = SavedIndex(vectors=known, profile=profile, **fields)
    except _DAMAGE as error:
        raise ValueError(
            f"{path} is damaged or is not an index. Build it again from the texts."
        ) from error
    if version > FORMAT_VERSION:
        raise newer_format(path, version, FORMAT_VERSION)
    return saved._replace(profile=from_document(WeightProfile, profile, path))


def _member(archive: ZipFile, name: str, limit: int) -> bytes:
    member = archive.getinfo(name)
    # The other methods unpack all at once, whatever size was claimed.
    if member.file_size > limit or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError(f"{name} unpacks to over {limit:,} bytes, or by an unknown method.")
    with archive.open(member) as file:
        return file.read(member.file_size)


def _matrix(content: bytes) -> np.ndarray:
    """Read an array from the bytes that are there, where `np.load` would trust its header."""
    file = BytesIO(content)
    np.lib.format.read_magic(file)
    (n_rows, width), by_column, kind = np.lib.format.read_array_header_1_0(file)
    if kind.kind != "f" or (n_rows and not width):
        raise ValueError("These are not vectors.")
    values = np.frombuffer(content, kind, offset=file.tell())
    return values.reshape((n_rows, width), order="F" if by_column else "C")
