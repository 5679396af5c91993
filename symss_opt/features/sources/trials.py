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
    """One difference of a claim, undone.

    Attributes
    ----------
    claim : Claim
    number : int
        The difference's place among the claim's changes; beyond them for a rewording.
    words : str
    passages : (str, str)
        The claim with every difference but this one.
    alone : (str, str)
        The side that was edited, before and after: the claim with this difference alone.
    """

    claim: Claim
    number: int
    words: str
    passages: Pair
    alone: Pair


def trials(claim: Claim, written: Pair) -> Iterator[Trial]:
    """Undo each difference of a claim, and then each rewording."""
    a, b = written
    spans = [(change.first, change.second) for change in claim.changes]
    for number, (first, second) in enumerate([*spans, *claim.rewordings][:_MOST_TRIALS]):
        x, y = a[slice(*first)] if first else "", b[slice(*second)] if second else ""
        if second:
            new = edited(b, claim.second, second, x)
            passages, alone = (claim.passages[0], new), (edited(b, claim.second, second, y), new)
        else:
            new, old = (edited(a, claim.first, first or (0, 0), words) for words in ("", x))
            passages, alone = (new, claim.passages[1]), (old, new)
        yield Trial(claim, number, " / ".join(filter(None, (x, y))), passages, alone)


def strongest(tried: Sequence[Trial], gains: np.ndarray) -> list[Trial]:
    """Keep the trials that lower a term the most, the strongest first."""
    gains = gains * [trial.claim.weight for trial in tried]
    order = sorted(np.flatnonzero(gains > 1e-6).tolist(), key=lambda trial: -gains[trial])
    return [tried[k] for k in order if gains[k] >= _LEAST_SHARE * gains[order[0]]]


def evidence(
    tried: Sequence[Trial], otherwise: str = "the order and the form of the words"
) -> list[str]:
    """Name the words of the first few trials."""
    return list(dict.fromkeys(trial.words for trial in tried))[:_MOST_NAMED] or [otherwise]


def edited(text: str, sentences: list[Span], span: Span, new: str) -> str:
    """Join some sentences of a text, with new words in the place of a span."""
    return " ".join(
        text[start : span[0]] + new + text[span[1] : end]
        if start <= span[0] < end
        else text[start:end]
        for start, end in sentences
    ).strip()
