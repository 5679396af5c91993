"""A sentence encoder's distances as named penalties, and the words behind them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from symss_opt.data.text import Pair
from symss_opt.features.comparison import Comparison
from symss_opt.features.definition import Definition
from symss_opt.features.encoder import (
    Encoder,
    encoder_signature,
    encoder_version,
    load_encoder,
    normalised_vectors,
)
from symss_opt.features.fingerprints import ENCODER_CODE, check_fingerprint, code_version
from symss_opt.features.jobs import BatchJob, Runner, packed, unpacked
from symss_opt.features.sources.source import Batch, TermSource
from symss_opt.features.sources.trials import evidence, strongest, trials

#: Both vanish for identical texts, and the angle grows fastest among near-identical ones.
TERMS = (
    Definition("encoder_distance", "the encoder's vectors point apart", "1 − cosine"),
    Definition(
        "encoder_angle", "the angle between the encoder's vectors", "share of a right angle"
    ),
)

#: In characters of text.
WORTH_ENCODING = 300_000


@dataclass(frozen=True)
class EncoderSource(TermSource):
    """An encoder by its name, or a user's object."""

    encoder: Any

    @property
    def definitions(self) -> Sequence[Definition]:
        """The distance and the angle."""
        return TERMS

    @property
    def versions(self) -> dict[str, Any]:
        """The encoder's signature."""
        return {"encoder": encoder_signature(self.encoder)}

    @property
    def fingerprint(self) -> str | None:
        """The model and the code that runs it."""
        model = encoder_version(self.encoder)
        return model and f"{model} {code_version(*ENCODER_CODE, 'features/sources/encoder.py')}"

    def compute(self, batch: Batch, run: Runner) -> np.ndarray:
        """Give each pair the mean of its claims' penalties."""
        # A user's encoder may be a table of the texts, so it is shown those and nothing else.
        is_named, fingerprint = isinstance(self.encoder, str), self.fingerprint
        pairs = batch.passages if is_named else batch.pairs
        worth = WORTH_ENCODING if is_named else None
        job = BatchJob(
            "Encoding", _encode_chunk, (self, fingerprint), "features", fingerprint, worth, 4
        )
        done = run(job, pairs)
        values = unpacked((done[pair] for pair in pairs), len(TERMS))
        return batch.means(values) if is_named else values

    def explain(self, pair: Pair, written: Pair, found: Comparison) -> None:
        """Name the stretches whose undoing brings the two texts closest.

        The cosine could be split exactly among the tokens, but "the" would get as much as any word.
        """
        if not (isinstance(self.encoder, str) and found.penalties["encoder_angle"]):
            return
        encoder = load_encoder(self.encoder)
        tried = [trial for claim in found.claims for trial in trials(claim, written)]
        before = distances(encoder, [trial.claim.passages for trial in tried])[:, 0]
        after = distances(encoder, [trial.passages for trial in tried])[:, 0]
        found.evidence |= {term.name: evidence(strongest(tried, before - after)) for term in TERMS}


def distances(encoder: Encoder, pairs: Sequence[Pair]) -> np.ndarray:
    """Compute the penalties for each pair of passages, encoding each distinct one once."""
    if not pairs:
        return np.empty((0, len(TERMS)))
    texts = sorted({text for pair in pairs for text in pair})
    vectors = normalised_vectors(encoder, texts)
    position = {text: row for row, text in enumerate(texts)}
    first, second = np.array([(position[a], position[b]) for a, b in pairs]).T
    cosine = np.clip((vectors[first] * vectors[second]).sum(axis=1), -1, 1)
    cosine[first == second] = 1
    return np.column_stack([1 - cosine, np.arccos(cosine) / (np.pi / 2)])


def _encode_chunk(
    pairs: list[Pair], source: EncoderSource, fingerprint: str | None
) -> dict[Pair, bytes]:
    check_fingerprint(source.fingerprint, fingerprint)
    return packed(pairs, distances(load_encoder(source.encoder), pairs))
