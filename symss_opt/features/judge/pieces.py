"""Passages that are too long for a model, as pairs of pieces that it can read whole."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from symss_opt.data.text import Pair

#: A premise is narrowed only while it stays well longer than what it has to support.
_PREMISE_RATIO = 3
_SENTENCE_GAP, _WORD_GAP = re.compile(r"(?<=[.!?;])\s+"), re.compile(r"\s+")


def pieces(premise: str, hypothesis: str, fits: Callable[[Pair], bool]) -> Iterator[Pair]:
    """Cut the hypothesis into pieces, each with the stretch of the premise that is most like it.

    Every word of the hypothesis is in a piece, so two passages that are asked about both ways are
    both read to their ends.
    """
    if fits((premise, hypothesis)) or len(premise) + len(hypothesis) <= 2 * _PREMISE_RATIO:
        yield premise, hypothesis
    elif len(premise) > _PREMISE_RATIO * len(hypothesis):
        third, two_thirds = _gap(premise, 1 / 3), _gap(premise, 2 / 3)
        middle = premise[_gap(premise, 1 / 6) : _gap(premise, 5 / 6)]
        wanted = set().union(*grams(hypothesis))
        stretches = middle, premise[:two_thirds], premise[third:]
        best = max(
            stretches, key=lambda stretch: sum(len(wanted & held) for held in grams(stretch))
        )
        yield from pieces(best.strip(), hypothesis, fits)
    else:
        half = _gap(hypothesis, 1 / 2)
        for part in (hypothesis[:half], hypothesis[half:]):
            yield from pieces(premise, part.strip(), fits)


def parts(first: str, second: str, fits: Callable[[Pair], bool]) -> Iterator[Pair]:
    """Cut both passages at the same shares of their lengths, for a model that rates likeness."""
    if fits((first, second)) or len(first) + len(second) <= 2:
        yield first, second
    else:
        i, j = _gap(first, 1 / 2), _gap(second, 1 / 2)
        yield from parts(first[:i].strip(), second[:j].strip(), fits)
        yield from parts(first[i:].strip(), second[j:].strip(), fits)


def _gap(text: str, share: float) -> int:
    """Find a place to cut near a share of the text: between sentences, or else between words."""
    place, leeway = max(1, round(len(text) * share)), len(text) // 8
    for pattern in (_SENTENCE_GAP, _WORD_GAP):
        gaps = [gap.start() for gap in pattern.finditer(text, place - leeway, place + leeway)]
        if gaps:
            return min(gaps, key=lambda gap: abs(gap - place))
    return place


def grams(text: str) -> tuple[set[object], set[object]]:
    """Return a text's words, and its pairs of neighbouring words."""
    words = re.findall(r"\w+", text.lower())
    return set(words), set(pairwise(words))
