"""The vocabulary that every package shares: roles, measures and the names of feature columns."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

TaskKind = Literal["similarity", "paraphrase", "ranking"]

ROLES = ("subject", "verb", "object", "adverbial", "other")
MEASURES = ("path", "hso", "res", "lin", "jcn", "vector")
#: Of text, and of every stored profile or matrix that names no other.
DEFAULT_LANGUAGE = "en"
#: The feature settings that are stored only where they have another value.
UNSAID = {"language": DEFAULT_LANGUAGE, "judge": None}
FIGURE_FORMATS = ("pdf", "svg", "png")

#: A feature column is named ``"<kind>:<name>"``, so that its meaning travels with the matrix.
KINDS = ("similarity", "mass", "penalty", "bonus")

#: Names that stand beside the terms' own in a profile's draws and in an explanation.
RESERVED = ("threshold", "baseline", "clipping")

#: The column of a front's scores that counts penalties and bonuses.
TERMS = "terms"

#: The key in ``DataFrame.attrs`` under which a feature matrix records how it was made.
ATTRS_KEY = "symss"


def feature_columns(roles: Iterable[str], penalties: Iterable[str] = ()) -> list[str]:
    """Name the columns of a feature matrix: similarities, then masses, then penalties."""
    roles = list(roles)
    return [
        *(f"similarity:{role}" for role in roles),
        *(f"mass:{role}" for role in roles),
        *(f"penalty:{name}" for name in penalties),
    ]


def record_of(X: Any) -> dict[str, Any]:
    """Return the settings and versions that a feature matrix carries, if any."""
    return getattr(X, "attrs", {}).get(ATTRS_KEY, {})


def language_of(settings: Mapping[str, Any]) -> str:
    """Read the language from feature settings, which name it only if it is not the default."""
    return settings.get("language", DEFAULT_LANGUAGE)


def spelled_out(settings: Mapping[str, Any] | None) -> dict[str, Any]:
    """Add the settings that go unsaid, so that two sets can be compared key by key."""
    return {**settings, **{k: settings.get(k, v) for k, v in UNSAID.items()}} if settings else {}


def are_compatible(version: object, other: object) -> bool:
    """Say whether weights for one version of the features suit another."""
    # Version 2 added columns, and changed the others only where they were wrong.
    return version == other or (version in (1, 2) and other in (1, 2))
