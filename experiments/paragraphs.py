"""Paragraphs of MRPC's paraphrases, faithful and with one sentence in five spoiled."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from experiments.splits import Pairs

Pair = tuple[str, str]
SENTENCES = 5

_AUXILIARY = re.compile(r"\b(is|are|was|were|will|would|could|has been|have been|had been)\b")
_NEGATOR = re.compile(r"\b(not|no|never|neither|without)\b|n['’]t\b")
_NUMBER = re.compile(r"(?<![\w.,-])\d+(?![\w-]|[.,]\d)")


def _negated(a: str, b: str, _: str) -> str | None:
    if _NEGATOR.search(f"{a} {b}") or not _AUXILIARY.search(b):
        return None
    return _AUXILIARY.sub(lambda verb: re.sub(r"^\w+", r"\g<0> not", verb[0]), b, count=1)


def _renumbered(a: str, b: str, _: str) -> str | None:
    found = next((n for n in _NUMBER.finditer(b) if n[0] in _NUMBER.findall(a)), None)
    return found and f"{b[: found.start()]}{int(found[0]) + 3}{b[found.end() :]}"


#: Each spoils the second sentence of a pair, given a sentence from elsewhere; None if it cannot.
FAULTS: dict[str, Callable[[str, str, str], str | None]] = {
    "negation": _negated,
    "changed number": _renumbered,
    "dropped sentence": lambda a, b, other: "",
    "invented sentence": lambda a, b, other: f"{b} {other}",
}


class Paragraphs(NamedTuple):
    """Pairs of paragraphs, the pairs of sentences in each, and both with the fault."""

    faithful: list[Pair]
    sentences: list[Pair]
    spoiled: list[Pair]
    spoiled_sentences: list[Pair]


def joined(pairs: list[Pair]) -> Pair:
    """Join the first texts, and the second."""
    first, second = (" ".join(filter(None, texts)) for texts in zip(*pairs, strict=True))
    return first, second


def paragraphs(data: Pairs, fault: str, count: int) -> Paragraphs:
    """Draw paragraphs from the paraphrases, with the fault in a sentence at a random place."""
    rng = np.random.default_rng(list(FAULTS).index(fault))
    pool = data.where(data.y == 1).pairs
    found = Paragraphs([], [], [], [])
    while len(found.faithful) < count:
        *pairs, (_, other) = (pool[i] for i in rng.choice(len(pool), SENTENCES + 1, replace=False))
        at = rng.integers(SENTENCES)
        if (spoiled := FAULTS[fault](*pairs[at], other)) is not None:
            found.faithful.append(joined(pairs))
            found.sentences.extend(pairs)
            found.spoiled_sentences.append((pairs[at][0], spoiled))
            found.spoiled.append(joined([*pairs[:at], (pairs[at][0], spoiled), *pairs[at + 1 :]]))
    return found
