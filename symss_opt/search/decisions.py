"""A person's yes or no for pairs of texts: which texts they mean, and what a yes may join."""

import os
import reprlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np

from symss_opt._errors import warn
from symss_opt.data.review import Decision, as_reviewed, read_decisions
from symss_opt.data.text import Pair
from symss_opt.search.grouping import Partition, RowPair, across

#: A review file, or some of them, or (text, text, whether they are duplicates) triples.
Decisions = str | os.PathLike[str] | Iterable[Any] | None


def check_decisions(given: Decisions) -> tuple[Decision, ...]:
    """Read or check decisions in any of their forms."""
    found: list[Decision] = []
    for item in [given] if isinstance(given, str | os.PathLike) else () if given is None else given:
        match item:
            case str() | os.PathLike() if not hasattr(given, "columns"):
                found += read_decisions(item)
            case (str(a), str(b), int() | float() | np.number() | np.bool_() as x) if x in (0, 1):
                found.append(Decision(a, b, bool(x)))
            case _:
                raise TypeError(
                    "decisions must be a review file, or a list of such files or of (text, text, "
                    f"True or False) triples, but it holds {reprlib.repr(item)}."
                )
    return tuple(found)


def match_texts(
    decisions: Sequence[Decision], texts: Collection[str]
) -> tuple[list[Pair], dict[str, set[str]]]:
    """Give the pairs of these texts that have a yes, and for each text those that have a no."""
    alike = defaultdict(list)
    for text in texts if decisions else ():
        alike[as_reviewed(text)].append(text)
    yes: list[Pair] = []
    no: dict[str, set[str]] = {}
    lost = []
    for a, b, is_same in decisions:
        first, second = (alike.get(as_reviewed(text), []) for text in (a, b))
        if not (first and second):
            lost.append(b if first else a)
        elif is_same:
            # In doubt, a yes means as few texts as it can, and a no as many.
            yes += product([a] if a in texts else first, [b] if b in texts else second)
        else:
            for one, other in product(first, second):
                if one != other or len(first) == 1:
                    no.setdefault(one, set()).add(other)
                    no.setdefault(other, set()).add(one)
    if lost:
        warn(
            f"Decisions that match no text are not used: {len(lost):,} of {len(decisions):,}, "
            f"such as one on {_short(lost[0])}. Was a text changed, here or in the review?"
        )
    return yes, no


def join_approved(
    groups: Partition,
    approved: Sequence[RowPair],
    texts: Sequence[str],
    any_differ: Callable[[list[RowPair]], bool],
) -> None:
    """Join the groups of each pair that has a yes, unless that would join others which differ.

    Each group, as it was before any yes, is stood for by its first text.
    """
    origins = [across([groups.first(a)], [groups.first(b)])[0] for a, b in approved]
    has_yes = set(origins)
    joined = {row: [row] for pair in origins for row in pair}
    refused = []
    # Sorted, so that the order of a file's rows does not matter.
    for a, b in sorted(approved):
        first, other = sorted((groups.first(a), groups.first(b)))
        if first == other:
            continue
        implied = [pair for pair in across(joined[first], joined[other]) if pair not in has_yes]
        if groups.may_join(a, b) and not any_differ(implied):
            groups.join(a, b)
            joined[first] += joined.pop(other)
        else:
            refused.append((a, b))
    if refused:
        example = " and ".join(_short(texts[row]) for row in refused[0])
        warn(
            "A yes is not followed where it would also join texts that have a no, or that are "
            f"different and have no yes of their own: {len(refused):,} in all, such as {example}."
        )


def _short(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:57]}...")
