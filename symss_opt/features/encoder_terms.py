"""A sentence encoder's verdict as named penalties, and the words behind it."""

from collections.abc import Iterator, Sequence

import numpy as np

from symss_opt.features.comparison import Claim, Comparison
from symss_opt.features.definition import Definition
from symss_opt.features.encoder import Encoder, unit_vectors
from symss_opt.syntax.structures import Span

#: Both vanish for identical texts, and the angle grows fastest among near-identical ones.
TERMS = (
    Definition("encoder_distance", "the encoder's vectors point apart", "1 − cosine"),
    Definition(
        "encoder_angle", "the angle between the encoder's vectors", "share of a right angle"
    ),
)

#: Each trial is one more text to encode.
_MOST_TRIALS = 12
#: A stretch is named if it accounts for this share of what the strongest does.
_LEAST_SHARE, _MOST_NAMED = 0.2, 5


def distances(encoder: Encoder, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
    """Compute the penalties for each pair of passages, encoding each distinct one once."""
    if not pairs:
        return np.empty((0, len(TERMS)))
    texts = sorted({text for pair in pairs for text in pair})
    vectors = unit_vectors(encoder, texts)
    position = {text: row for row, text in enumerate(texts)}
    first, second = np.array([(position[a], position[b]) for a, b in pairs]).T
    cosine = np.clip((vectors[first] * vectors[second]).sum(axis=1), -1, 1)
    cosine[first == second] = 1
    return np.column_stack([1 - cosine, np.arccos(cosine) / (np.pi / 2)])


def add_encoder_terms(
    encoder: Encoder, claims: Sequence[Sequence[Claim]], comparisons: Sequence[Comparison]
) -> None:
    """Give each comparison the mean of its claims' penalties."""
    values = iter(distances(encoder, [claim.passages for own in claims for claim in own]))
    for own, comparison in zip(claims, comparisons, strict=True):
        mean = np.sum([claim.weight * next(values) for claim in own], axis=0)
        comparison.penalties |= zip([term.name for term in TERMS], mean.tolist(), strict=True)


def words_behind(encoder: Encoder, claims: Sequence[Claim], written: tuple[str, str]) -> list[str]:
    """Name the stretches whose undoing brings the two texts closest, the strongest first.

    The cosine could be split exactly among the tokens, but that gives "the" as much as any word.
    """
    trials = [(claim, *trial) for claim in claims for trial in _trials(claim, written)]
    before = distances(encoder, [claim.passages for claim, _, _ in trials])[:, 0]
    after = distances(encoder, [passages for _, _, passages in trials])[:, 0]
    gains = (before - after) * [claim.weight for claim, _, _ in trials]
    strongest = sorted(np.flatnonzero(gains > 1e-6), key=lambda trial: -gains[trial])
    named = [trials[k][1] for k in strongest if gains[k] >= _LEAST_SHARE * gains[strongest[0]]]
    return list(dict.fromkeys(named))[:_MOST_NAMED] or ["the order and the form of the words"]


def _trials(claim: Claim, written: tuple[str, str]) -> Iterator[tuple[str, tuple[str, str]]]:
    """Yield each difference's words, and the claim as it would read without that difference."""
    a, b = written
    spans = [(change.first, change.second) for change in claim.changes]
    for first, second in [*spans, *claim.rewordings][:_MOST_TRIALS]:
        x, y = a[slice(*first)] if first else "", b[slice(*second)] if second else ""
        if second:
            passages = claim.passages[0], _edited(b, claim.second, second, x)
        else:
            passages = _edited(a, claim.first, first or (0, 0), ""), claim.passages[1]
        yield " / ".join(filter(None, (x, y))), passages


def _edited(text: str, sentences: list[Span], span: Span, new: str) -> str:
    return " ".join(
        text[start : span[0]] + new + text[span[1] : end]
        if start <= span[0] < end
        else text[start:end]
        for start, end in sentences
    ).strip()
