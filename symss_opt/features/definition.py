"""What every penalty says about itself."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Definition:
    """A penalty's name, what sets it off, how its value is reached, and since which version."""

    name: str
    meaning: str
    value: str
    since: int = 1
