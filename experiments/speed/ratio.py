"""One figure of the speed benchmark."""

from typing import NamedTuple


class Ratio(NamedTuple):
    """Our measurement beside a peer's from the same run, with the target for the figure."""

    name: str
    value: float
    target: str
    met: bool
    detail: str


def at_least(name: str, value: float, bound: float, detail: str) -> Ratio:
    """Record a figure that should reach ``bound``."""
    return Ratio(name, value, f"≥ {bound:g}", value >= bound, detail)


def at_most(name: str, value: float, bound: float, detail: str) -> Ratio:
    """Record a figure that should stay within ``bound``."""
    return Ratio(name, value, f"≤ {bound:g}", value <= bound, detail)
