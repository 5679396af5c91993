"""Find the words behind a model's terms, by undoing each difference in turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from symss_opt.data.text import Pair
from symss_opt.features.comparison import Claim
from symss_opt.syntax.structures import Span

#: For each claim.
_MOST_TRIALS = 12
#: A stretch is named if it accounts for this share of what the strongest does.
_LEAST_SHARE, _MOST_NAMED = 0.2, 5


class Trial(NamedTuple):
    """A claim, the words of one of its differences, and how it would read without that one."""

    claim: Claim
    words: str
    passages: Pair


def trials(claim: Claim, written: Pair) -> Iterator[Trial]:
    """Undo each difference of a claim, and then each rewording."""
    a, b = written
    spans = [(change.first, change.second) for change in claim.changes]
    for first, second in [*spans, *claim.rewordings][:_MOST_TRIALS]:
        x, y = a[slice(*first)] if first else "", b[slice(*second)] if second else ""
        if second:
            passages = claim.passages[0], edited(b, claim.second, second, x)
        else:
            passages = edited(a, claim.first, first or (0, 0), ""), claim.passages[1]
        yield Trial(claim, " / ".join(filter(None, (x, y))), passages)


def strongest(tried: Sequence[Trial], gains: np.ndarray) -> list[str]:
    """Name the stretches whose undoing lowers a term the most, the strongest first."""
    gains = gains * [trial.claim.weight for trial in tried]
    order = sorted(np.flatnonzero(gains > 1e-6).tolist(), key=lambda trial: -gains[trial])
    named = [tried[k].words for k in order if gains[k] >= _LEAST_SHARE * gains[order[0]]]
    return list(dict.fromkeys(named))[:_MOST_NAMED] or ["the order and the form of the words"]


def edited(text: str, sentences: list[Span], span: Span, new: str) -> str:
    """Join some sentences of a text, with new words in the place of a span."""
    return " ".join(
        text[start : span[0]] + new + text[span[1] : end]
        if start <= span[0] < end
        else text[start:end]
        for start, end in sentences
    ).strip()
