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
from zipfile import BadZipFile, ZipFile

from symss_opt._errors import brief

Lines = Callable[[], Iterable[str]]

_COMPRESSED = {
    rb"\x1f\x8b": gzip.decompress,
    rb"BZh[1-9]1AY&SY": bz2.decompress,
    rb"\xfd7zXZ\0": lzma.decompress,
}
#: The RuntimeError is for a password.
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, BadZipFile, lzma.LZMAError, zlib.error)
#: In order of preference: left to its statistics, a detector misreads English with a few accents.
_USUAL = ["utf_8", "cp1252", "latin_1"]
_HOW_TO_DECODE = "name the file's encoding with --encoding (encoding= in Python)"


def unpack(content: bytes, name: str) -> tuple[bytes, str]:
    """Return what a gz, bz2 or xz file or a zip of one file holds, with its name."""
    try:
        for start, decompress in _COMPRESSED.items():
            if re.match(start, content):
                return decompress(content), re.sub(r"(?i)\.(gz|bz2|xz)$", "", name)
        if not content.startswith(b"PK\x03\x04"):
            return content, name
        with ZipFile(io.BytesIO(content)) as archive:
            members = [member for member in archive.namelist() if _is_a_document(member)]
            if len(members) == 1:
                return unpack(archive.read(members[0]), members[0])
    except _DAMAGE as error:
        raise ValueError(
            f"this is not a readable xlsx workbook or compressed file ({brief(error)})."
        ) from error
    if {"[Content_Types].xml", "mimetype"}.isdisjoint(members):  # Those mark office documents.
        raise ValueError(f"this zip holds {len(members)} files. Unpack it, and name one of them.")
    return content, name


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
            return f"{fault}, so such bytes are read as \ufffd. Mend it, or {_HOW_TO_DECODE}."
        return (
            f"{fault}, so the whole file is read as {used}. If accents come out wrong, "
            f"{_HOW_TO_DECODE}; utf-8 suits a file with only a few bad bytes."
        )
    return ""
