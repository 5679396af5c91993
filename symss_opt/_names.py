"""The vocabulary that every room shares: roles, measures and the names of feature columns."""

from collections.abc import Iterable

ROLES = ("subject", "verb", "object", "adverbial", "other")
MEASURES = ("path", "hso", "res", "lin", "jcn", "vector")
FIGURE_FORMATS = ("pdf", "svg", "png")

#: A feature column is named ``"<kind>:<name>"``, so that its meaning travels with the matrix.
KINDS = ("similarity", "mass", "penalty", "bonus")

#: Names that stand beside the terms' own in a profile's draws and in an explanation.
RESERVED = ("threshold", "baseline", "clipping")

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


def are_compatible(version: object, other: object) -> bool:
    """Say whether weights for one version of the features suit another."""
    # Version 2 added columns, and changed the others only where they were wrong.
    return version == other or (version in (1, 2) and other in (1, 2))
