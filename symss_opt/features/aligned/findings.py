"""What a term finds, and how that becomes its value."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import NamedTuple, TypeVar

from symss_opt.features.aligned.alignment import Alignment
from symss_opt.syntax.structures import Span

Result = TypeVar("Result")


class Finding(NamedTuple):
    """One occurrence of a term.

    ``evidence`` names it in a word or two. One that has a ``sentence`` is also shown as a
    difference, at the two spans.
    """

    amount: float
    evidence: str = ""
    sentence: str = ""
    first: Span | None = None
    second: Span | None = None


Finder = Callable[[Alignment], Iterable[Finding]]


def both_ways(find: Finder) -> Finder:
    """Make a finder that looks from the first text look from each text in turn."""

    @wraps(find)
    def find_both(alignment: Alignment) -> Sequence[Finding]:
        turned = (f._replace(first=f.second, second=f.first) for f in find(alignment.turned))
        return [*find(alignment), *turned]

    return find_both


def once(compute: Callable[[Alignment], Result]) -> Callable[[Alignment], Result]:
    """Remember a result for as long as its alignment lives."""

    @wraps(compute)
    def remembered(alignment: Alignment) -> Result:
        if compute not in alignment.memo:
            alignment.memo[compute] = compute(alignment)
        return alignment.memo[compute]

    return remembered


def saturate(count: float) -> float:
    """Map a count into [0, 1): the first difference of a kind tells the most."""
    return count / (1 + count)


def either(first: str, second: str, mark: str = "/") -> str:
    """Name two words in one order, whichever text came first."""
    return f" {mark} ".join(sorted((first, second)))


def contrast(first: str, second: str) -> str:
    """Say what A has, and what B has there."""
    return f"A says “{first}” where B says “{second}”"


def replaced(alignment: Alignment, first: Span, second: Span, remark: str = "") -> Finding:
    """Count one stretch of text that stands in the place of another."""
    x, y = alignment.a.show(first), alignment.b.show(second)
    return Finding(1.0, either(x, y), contrast(x, y) + remark, first, second)
