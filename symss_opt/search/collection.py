"""The texts of an index, with their vectors, scores and verdicts, each computed when needed."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np
import pandas as pd

from symss_opt.data.text import Pair
from symss_opt.features.batches import feature_matrix, text_vectors
from symss_opt.features.settings import FeatureSettings
from symss_opt.languages import load_language
from symss_opt.scoring import WeightProfile
from symss_opt.search.neighbours import Block, nearest
from symss_opt.verdict.batches import pair_verdicts
from symss_opt.verdict.result import Verdict

_PAIRS_AT_ONCE = 10_000


class Collection:
    """Nothing is computed twice for one text, or for one pair."""

    def __init__(
        self,
        profile: WeightProfile,
        settings: FeatureSettings,
        encoder: str,
        n_jobs: int | None,
        cache: bool | str,
    ) -> None:
        self.profile, self.settings, self.encoder = profile, settings, encoder
        self._how = n_jobs, cache
        #: The text at each position.
        self.texts: list[str] = []
        #: The positions of each distinct text, in the order in which they first came.
        self.places: dict[str, list[int]] = {}
        self.known_vectors: dict[str, np.ndarray] = {}
        self._matrix: np.ndarray | None = None
        self._neighbours: Block | None = None
        self._scores: dict[Pair, float] = {}
        self._verdicts: dict[Pair, Verdict] = {}

    def add(self, texts: Sequence[str]) -> None:
        """Take in more texts."""
        for text in texts:
            if text not in self.places:
                self._matrix = self._neighbours = None
            self.places.setdefault(text, []).append(len(self.texts))
            self.texts.append(text)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Return a vector of length 1 for each text, and remember none."""
        return text_vectors(texts, self.encoder, self.settings.language, *self._how)

    def learn(self, texts: Sequence[str]) -> None:
        """Encode, in one batch, those texts that have no vector yet."""
        if new := [text for text in dict.fromkeys(texts) if text not in self.known_vectors]:
            self.known_vectors.update(zip(new, self.encode(new), strict=True))

    def vectors(self) -> np.ndarray:
        """Return the vector of every distinct text."""
        if self._matrix is None:
            self._matrix = self._stacked(list(self.places))
            # As views of the matrix, they take no memory of their own.
            self.known_vectors.update(zip(self.places, self._matrix, strict=True))
        return self._matrix

    def neighbours(self, texts: list[str], k: int) -> Block:
        """Return each text's nearest among these texts, itself included."""
        if len(texts) != len(self.places) or texts != list(self.places):
            vectors = self._stacked(texts)
            return nearest(vectors, vectors, k + 1)
        if self._neighbours is None:
            self._neighbours = nearest(self.vectors(), self.vectors(), k + 1)
        return self._neighbours

    def cosines(self, pairs: Sequence[Pair]) -> np.ndarray:
        """Give the encoder's cosine for each pair."""
        self.learn(list(chain.from_iterable(pairs)))
        cosines = np.empty(len(pairs))
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            first, second = map(self._stacked, zip(*pairs[part], strict=True))
            cosines[part] = np.einsum("pd,pd->p", first, second)
        return cosines

    @cached_property
    def unrelated_cosine(self) -> float:
        """The encoder's mean cosine for unrelated texts: near 0 for MiniLM, and 0.7 for e5."""
        vectors = self.encode(load_language(self.settings.language).unrelated)
        return float((vectors @ vectors.T)[np.triu_indices(len(vectors), 1)].mean())

    def similarities(self, pairs: Sequence[Pair]) -> np.ndarray:
        """Score pairs, and remember none."""
        if not pairs:
            return np.empty(0)
        matrix = feature_matrix(pairs, self.settings, *self._how)
        # As `similarity` does, so that a text scores exactly 1 with itself.
        return self.profile.score(pd.DataFrame(matrix, columns=self.settings.columns)).round(14)

    def scores(self, pairs: Sequence[Pair]) -> np.ndarray:
        """Score pairs, each once."""
        # A user's term may find fault even with two copies.
        if not self.settings.terms:
            self._scores |= {(a, b): 1.0 for a, b in pairs if a == b}
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._scores]
        self._scores.update(zip(new, self.similarities(new).tolist(), strict=True))
        return np.array([self._scores[pair] for pair in pairs])

    def verdicts(self, pairs: Sequence[Pair]) -> list[Verdict]:
        """Give pairs their verdicts, each once. A call has a fixed cost, so ask for many."""
        if new := [pair for pair in dict.fromkeys(pairs) if pair not in self._verdicts]:
            found = pair_verdicts(new, self.settings, *self._how)
            self._verdicts.update(zip(new, found, strict=True))
        return [self._verdicts[pair] for pair in pairs]

    def known_verdict(self, pair: Pair) -> Verdict | None:
        """Give a pair's verdict if it has been asked for."""
        return self._verdicts.get(pair)

    def _stacked(self, texts: Sequence[str]) -> np.ndarray:
        self.learn(texts)
        rows = [self.known_vectors[text] for text in texts]
        return np.array(rows) if rows else np.empty((0, 0), np.float32)
