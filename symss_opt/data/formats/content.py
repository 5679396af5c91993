"""From a file's bytes to its lines: unpacked if it is compressed, and decoded."""

import bz2
import gzip
import io
import lzma
import math
import re
import zlib
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath
from typing import Any
from zipfile import BadZipFile, ZipFile

from symss_opt._errors import brief

Lines = Callable[[], Iterable[str]]

ZIP_MARK = b"PK\x03\x04"
#: The RuntimeError is for a password.
DAMAGE = (OSError, EOFError, RuntimeError, UnicodeError, BadZipFile, lzma.LZMAError, zlib.error)

_COMPRESSED: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9]1AY&SY": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}
#: Any file may unpack to so many bytes, or to so many times its size. Prose shrinks to a third.
_SURE_SIZE, _MOST_RATIO = 250_000_000, 100
#: What a line and a cell count for beyond their bytes, as each becomes an object in memory.
_LINE_BYTES, _CELL_BYTES = 100, 10
#: In order of preference: left to its statistics, a detector misreads English with a few accents.
_USUAL = ["utf_8", "cp1252", "latin_1"]
_HOW_TO_DECODE = "name the file's encoding with --encoding (encoding= in Python)"


def size_limit(content: bytes) -> int:
    """Give the most bytes to which a file may unpack."""
    return max(_SURE_SIZE, _MOST_RATIO * len(content))


def check_size(size: int, limit: int) -> None:
    """Refuse what unpacks to more than its limit."""
    if size > limit:
        raise ValueError(
            f"it unpacks to over {limit // 10**6:,} MB in memory, which is too much for a file of "
            "its size. If you trust it, unpack it or save it as CSV, and give that file."
        )


def unpack(content: bytes, name: str, limit: int) -> tuple[bytes, str]:
    """Return what a zip of one file holds, or a gz, bz2 or xz file, or both, with its name."""
    try:
        if content.startswith(ZIP_MARK):
            content, name = _unzip(content, name, limit)
        for start, opened in _COMPRESSED.items():
            if re.match(start, content):
                with opened(io.BytesIO(content)) as file:
                    return _read(file, limit), re.sub(r"(?i)\.(gz|bz2|xz)$", "", name)
    except DAMAGE as error:
        raise ValueError(
            f"this is not a readable xlsx workbook or compressed file ({brief(error)})."
        ) from error
    return content, name


def _unzip(content: bytes, name: str, limit: int) -> tuple[bytes, str]:
    with ZipFile(io.BytesIO(content)) as archive:
        members = list(filter(_is_a_document, archive.namelist()))
        if {"[Content_Types].xml", "mimetype"} & set(members):  # Those mark office documents.
            return content, name
        if len(members) != 1:
            raise ValueError(
                f"this zip holds {len(members)} files. Unpack it, and name one of them."
            )
        check_size(archive.getinfo(members[0]).file_size, limit)
        with archive.open(members[0]) as file:
            return _read(file, limit), members[0]


def _read(file: Any, limit: int) -> bytes:
    content, size = io.BytesIO(), 0
    while part := file.read(2**20):
        content.write(part)
        size += len(part) + _LINE_BYTES * max(map(part.count, b"\n\r"))
        size += _CELL_BYTES * sum(map(part.count, b",;\t|"))
        check_size(size, limit)
    return content.getvalue()


def _is_a_document(member: str) -> bool:
    """Leave out folders, and what macOS adds to an archive."""
    return not (member.endswith("/") or PurePosixPath(member).name.startswith("."))


def decode(content: bytes, encoding: str | None) -> tuple[Lines, str]:
    """Return a text's lines, and a complaint if its bytes do not settle how to read them."""
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import identify_sig_or_bom

    stated = encoding or identify_sig_or_bom(content)[0]
    used = stated or min(
        (match.encoding for match in from_bytes(content, cp_isolation=_USUAL, threshold=math.inf)),
        key=_USUAL.index,
    )

    def lines() -> Iterable[str]:
        text = io.TextIOWrapper(io.BytesIO(content), used, "replace")
        # Joined files have a byte-order mark at the start of each.
        return (line.removeprefix("\ufeff") for line in text)

    return lines, _complaint(content, stated or "utf_8", used)


def _complaint(content: bytes, expected: str, used: str) -> str:
    try:
        content.decode(expected)
    except LookupError:
        raise ValueError(f"there is no encoding {expected!r}. Try utf-8 or cp1252.") from None
    except UnicodeDecodeError as error:
        before = content[: error.start].decode(expected, "replace")
        line = 1 + len(re.findall(r"\r\n?|\n", before))
        fault = f"line {line} is not valid {expected.replace('_', '-')}"
        if used == expected:
            return f"{fault}, so such bytes are read as \ufffd. Correct it, or {_HOW_TO_DECODE}."
        return (
            f"{fault}, so the whole file is read as {used}. If accents come out wrong, "
            f"{_HOW_TO_DECODE}; utf-8 suits a file with only a few bad bytes."
        )
    return ""
