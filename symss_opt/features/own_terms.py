"""Penalties that a user writes as functions."""

import inspect
import math
import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from symss_opt._errors import takes
from symss_opt.features.comparison import Comparison, Match
from symss_opt.features.definition import Definition


@dataclass(frozen=True)
class TextPair:
    """What a user's term is given.

    Attributes
    ----------
    first, second : str
        The two texts, in the order in which they came.
    matches : list of Match
        Their aligned words, as in an explanation.
    """

    first: str
    second: str
    matches: list[Match]


OwnTerm = Callable[[TextPair], Any]


def check_terms(terms: Any) -> tuple[OwnTerm, ...]:
    """Refuse anything but a list of named functions of one argument."""
    if terms is None:
        return ()
    if not isinstance(terms, list | tuple):
        raise TypeError(f"terms must be a list of functions, not {reprlib.repr(terms)}.")
    for term in terms:
        if not (callable(term) and getattr(term, "__name__", "").isidentifier()):
            raise TypeError(
                f"A term takes its name from its function, so write it with def; got {term!r}."
            )
        if not takes(term, 1):
            raise TypeError(
                f"The term {term.__name__!r} must take one argument: the pair, whose texts are "
                "pair.first and pair.second."
            )
    return tuple(terms)


def define(term: OwnTerm) -> Definition:
    """Describe a user's term by its name and the first line of its docstring."""
    return Definition(term.__name__, (inspect.getdoc(term) or "").partition("\n")[0], "your own")


def add_own_terms(terms: Iterable[OwnTerm], first: str, second: str, found: Comparison) -> None:
    """Add each term's value and evidence to a comparison."""
    for term in terms:
        name, where = term.__name__, f"{reprlib.repr(first)} and {reprlib.repr(second)}"
        try:
            result = term(TextPair(first, second, list(found.matches)))
        except Exception as error:
            error.add_note(f"Raised by the term {name!r} on {where}.")
            raise
        value, evidence = result if isinstance(result, tuple) and len(result) == 2 else (result, [])
        if not (isinstance(value, Real | np.bool_) and 0 <= float(value) < math.inf):
            raise ValueError(
                f"The term {name!r} gave {reprlib.repr(result)} for {where}. Return a finite "
                "number of 0 or more, or (number, evidence)."
            )
        found.penalties[name] = float(value)
        if value and evidence is not None:
            is_list = isinstance(evidence, Iterable) and not isinstance(evidence, str)
            found.evidence[name] = list(map(str, evidence if is_list else [evidence]))
