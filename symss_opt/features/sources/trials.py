"""Find the words behind a model's terms, by undoing each difference in turn."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from symss_opt.data.text import Pair
from symss_opt.features.comparison import Claim
from symss_opt.syntax.structures import Span, overlap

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
    (a, b), (of_a, of_b) = written, claim.wordings
    spans = [(change.first, change.second) for change in claim.changes]
    # A model is shown equal values in one wording, so they cannot be to blame.
    spans += [(x, y) for x, y in claim.rewordings if not (_meets(x, of_a) or _meets(y, of_b))]
    for number, (first, second) in enumerate(spans[:_MOST_TRIALS]):
        x, y = a[slice(*first)] if first else "", b[slice(*second)] if second else ""
        if second:
            new, old = (edited(b, claim.second, {second: words}, of_b) for words in (x, y))
            passages = claim.passages[0], new
        else:
            span = first or (0, 0)
            new, old = (edited(a, claim.first, {span: words}, of_a) for words in ("", x))
            passages = new, claim.passages[1]
        yield Trial(claim, number, " / ".join(filter(None, (x, y))), passages, (old, new))


def strongest(tried: Sequence[Trial], gains: np.ndarray) -> list[Trial]:
    """Keep the trials that lower a term the most, the strongest first."""
    gains = gains * [trial.claim.weight for trial in tried]
    order = sorted(np.flatnonzero(gains > 1e-6).tolist(), key=lambda trial: -gains[trial])
    return [tried[k] for k in order if gains[k] >= _LEAST_SHARE * gains[order[0]]]


def evidence(tried: Sequence[Trial]) -> list[str]:
    """Name the words of the first few trials."""
    named = list(dict.fromkeys(trial.words for trial in tried))[:_MOST_NAMED]
    return named or ["the order and the form of the words"]


def edited(
    text: str, sentences: list[Span], edit: Mapping[Span, str], wordings: Mapping[Span, str]
) -> str:
    """Join some sentences of a text, with an edit and with the wordings that it does not touch."""
    edits = {span: new for span, new in wordings.items() if not _meets(span, edit)} | dict(edit)
    pieces = []
    for start, end in sentences:
        done = start
        for span in sorted(span for span in edits if start <= span[0] < end):
            pieces += [text[done : span[0]], edits[span]]
            done = span[1]
        pieces += [text[done:end], " "]
    # A word that is taken out leaves two spaces, and the passage would then seem a new one.
    return " ".join("".join(pieces).split())


def _meets(span: Span, others: Iterable[Span]) -> bool:
    return any(overlap(span, other) for other in others)
