"""Penalties that a user writes as functions."""

import inspect
import json
import math
import reprlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from symss_opt._errors import takes
from symss_opt.data.text import Pair
from symss_opt.features.comparison import Comparison, Match
from symss_opt.features.definition import Definition
from symss_opt.features.jobs import BatchJob, Runner, packed, unpacked
from symss_opt.features.sources.source import Batch, TermSource

#: In characters of text.
_WORTH_CALLING = 300_000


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


CustomTerm = Callable[[TextPair], Any]


def check_terms(terms: Any) -> tuple[CustomTerm, ...]:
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


def define(term: CustomTerm) -> Definition:
    """Describe a user's term by its name and the first line of its docstring."""
    return Definition(term.__name__, (inspect.getdoc(term) or "").partition("\n")[0], "custom")


@dataclass(frozen=True)
class CustomSource(TermSource):
    """A user's functions."""

    terms: tuple[CustomTerm, ...]

    @property
    def definitions(self) -> Sequence[Definition]:
        """One for each function."""
        return list(map(define, self.terms))

    @property
    def fingerprint(self) -> None:
        """None, as a function may be edited at any time."""

    def compute(self, batch: Batch, run: Runner) -> np.ndarray:
        """Call each function on each pair."""
        items = [(*pair, matches) for pair, matches in zip(batch.pairs, batch.matches, strict=True)]
        job = BatchJob(
            "Your terms", _call_chunk, (self.terms,), "features", None, _WORTH_CALLING, 4
        )
        done = run(job, items)
        return unpacked((done[item] for item in items), len(self.terms))

    def explain(self, pair: Pair, written: Pair, found: Comparison) -> None:
        """Add the evidence that the functions give."""
        for term in self.terms:
            value, evidence = _call(term, *pair, found.matches)
            if value and evidence is not None:
                is_list = isinstance(evidence, Iterable) and not isinstance(evidence, str)
                found.evidence[term.__name__] = list(map(str, evidence if is_list else [evidence]))


def _call_chunk(
    items: list[tuple[str, str, bytes]], terms: tuple[CustomTerm, ...]
) -> dict[Any, bytes]:
    pairs = ((a, b, list(map(Match._make, json.loads(matches)))) for a, b, matches in items)
    return packed(items, [[_call(term, *pair)[0] for term in terms] for pair in pairs])


def _call(term: CustomTerm, first: str, second: str, matches: list[Match]) -> tuple[float, Any]:
    """Return a term's value and its evidence."""
    name, where = term.__name__, f"{reprlib.repr(first)} and {reprlib.repr(second)}"
    try:
        result = term(TextPair(first, second, list(matches)))
    except Exception as error:
        error.add_note(f"Raised by the term {name!r} on {where}.")
        raise
    value, evidence = result if isinstance(result, tuple) and len(result) == 2 else (result, [])
    if not (isinstance(value, Real | np.bool_) and 0 <= float(value) < math.inf):
        raise ValueError(
            f"The term {name!r} gave {reprlib.repr(result)} for {where}. Return a finite "
            "number of 0 or more, or (number, evidence)."
        )
    return float(value), evidence
