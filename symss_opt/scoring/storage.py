"""The JSON form of a profile. Every version of the package reads every earlier format."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from symss_opt._errors import newer_format

Profile = TypeVar("Profile")

FORMAT = "symss-profile"
#: Format 2 added the language, 3 the judge, and 4 rankings and the ordinal fit.
FORMAT_VERSION = 4

_FEATURE_SETTINGS = ("method", "measure", "parser", "encoder", "language", "judge")


def as_document(fields: dict[str, Any], intervals: Mapping[str, Sequence[float]]) -> dict[str, Any]:
    """Lay a profile's fields out with its header first and its bulky draws last."""
    bulky = {name: fields.pop(name) for name in ("draws", "ordinal")}
    intervals = {name: list(ends) for name, ends in intervals.items()}
    header = {"format": FORMAT, "format_version": FORMAT_VERSION}
    return header | fields | {"intervals": intervals} | bulky


def as_text(document: dict[str, Any]) -> str:
    """Write JSON with one line for each term, so that hundreds of draws do not bury the rest."""

    def lines(value: Any, indent: str) -> str:
        if not isinstance(value, dict) or not value:
            return json.dumps(value, ensure_ascii=False, allow_nan=False, default=_plain)
        inner = indent + "  "
        items = (f"{inner}{lines(str(k), inner)}: {lines(v, inner)}" for k, v in value.items())
        return "{\n" + ",\n".join(items) + f"\n{indent}}}"

    return lines(document, "") + "\n"


def from_document(cls: type[Profile], document: Any, path: Path) -> Profile:
    """Check a parsed file and build the profile from it."""
    version = document.get("format_version") if isinstance(document, dict) else None
    if type(version) is not int or version < 1 or document.get("format", FORMAT) != FORMAT:
        raise ValueError(
            f"{path} is not a profile: it lacks a profile's format and format_version. "
            "Use the profile.json that a fit writes."
        )
    if version > FORMAT_VERSION:
        raise newer_format(path, version, FORMAT_VERSION)
    # Intervals are written for readers; the draws are the record.
    derived = ("format", "format_version", "intervals")
    fields = {name: value for name, value in document.items() if name not in derived}
    try:
        profile = TypeAdapter(cls).validate_python(fields)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        fault = first["msg"].removeprefix("Value error, ").rstrip(".")
        raise _damaged(path, f"{place}: {fault}" if place else fault) from error
    for name in fields.get("features") or {}:
        if name not in _FEATURE_SETTINGS:
            raise _damaged(path, f"features.{name}: no such setting")
    if not isinstance(fields.get("signature", {}).get("versions", {}), dict):
        raise _damaged(path, "signature.versions: not a table")
    return profile


def _damaged(path: Path, fault: str) -> ValueError:
    return ValueError(f"The profile {path} is damaged ({fault}). Restore the file or fit it again.")


def _plain(value: Any) -> Any:
    """Turn NumPy's numbers and arrays, which callers may have put in a profile, into Python's."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"A profile holds JSON values only, not {type(value).__name__}.")
    return value.tolist()
