"""The format of a saved index: a zip of ``index.json``, ``profile.json`` and ``vectors.npy``.

Every version of the package reads every earlier format.
"""

import json
import zlib
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import numpy as np

from symss_opt._errors import newer_format
from symss_opt._files import whole_file
from symss_opt.scoring import WeightProfile
from symss_opt.scoring.storage import as_text, from_document

_FORMAT, FORMAT_VERSION = "symss-index", 2
#: In format 1 a vector saw 256 tokens. A text of up to so many bytes cannot have had more.
_SEEN_WHOLE = 250
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, NotImplementedError)


class SavedIndex(NamedTuple):
    """The texts, and the vectors of the distinct ones in the order of their first places."""

    texts: list[str]
    vectors: dict[str, np.ndarray]
    profile: WeightProfile
    encoder: str
    #: Tells whether that name still means the same model.
    encoder_recipe: str | None
    neighbours: int


def write_index(saved: SavedIndex, path: Path) -> None:
    """Write the file, whole or not at all."""
    fields = {k: v for k, v in saved._asdict().items() if k not in ("vectors", "profile")}
    header = {"format": _FORMAT, "format_version": FORMAT_VERSION}
    rows = list(saved.vectors.values())
    with whole_file(path) as partial, ZipFile(partial, "w") as archive:
        archive.writestr("index.json", json.dumps(header | fields), ZIP_DEFLATED)
        archive.writestr("profile.json", as_text(saved.profile.to_dict()), ZIP_DEFLATED)
        with archive.open("vectors.npy", "w", force_zip64=True) as file:
            np.save(file, np.array(rows) if rows else np.empty((0, 0)), allow_pickle=False)


def read_index(path: Path) -> SavedIndex:
    """Read a file, or say what is wrong with it. Vectors that are out of date are left out."""
    try:
        with ZipFile(path) as archive:
            fields = json.loads(archive.read("index.json"))
            if fields.pop("format") != _FORMAT:
                raise ValueError
            if (version := fields.pop("format_version")) <= FORMAT_VERSION:
                profile = json.loads(archive.read("profile.json"))
                with archive.open("vectors.npy") as file:
                    vectors = np.load(file, allow_pickle=False)
                    file.read()  # The checksum is checked at the end.
                if vectors.ndim != 2:
                    raise ValueError
                known = dict(zip(dict.fromkeys(fields["texts"]), vectors, strict=True))
                if version == 1:
                    known = {t: v for t, v in known.items() if len(t.encode()) <= _SEEN_WHOLE}
                saved = SavedIndex(vectors=known, profile=profile, **fields)
    except (*_DAMAGE, AttributeError) as error:
        raise ValueError(
            f"{path} is damaged or is not an index. Build it again from the texts."
        ) from error
    if version > FORMAT_VERSION:
        raise newer_format(path, version, FORMAT_VERSION)
    return saved._replace(profile=from_document(WeightProfile, profile, path))
