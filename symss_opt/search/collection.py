"""The texts of an index, and what is computed of them and of their pairs when it is needed."""

from collections.abc import Sequence
from functools import cached_property
from hashlib import blake2b
from itertools import chain, compress

import numpy as np
import pandas as pd

from symss_opt.data.text import Pair
from symss_opt.features.batches import feature_matrix
from symss_opt.features.cache import Cache, cache_mode
from symss_opt.features.fingerprints import code_version
from symss_opt.features.settings import FeatureSettings
from symss_opt.languages import load_language
from symss_opt.scoring import WeightProfile
from symss_opt.search.neighbours import Block, nearest_among
from symss_opt.search.shortlist import REACH, Shortlist, shortlist
from symss_opt.search.vectors import text_vectors, vectors_version
from symss_opt.verdict.batches import pair_verdicts, text_sketches
from symss_opt.verdict.result import Verdict
from symss_opt.verdict.sketches import Sketch, may_be_same, sketch_of

_PAIRS_AT_ONCE = 10_000
#: The shortlists of fewer texts are not worth a place in the cache.
_WORTH_CACHING = 5000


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
        self._sketches: dict[str, Sketch] = {}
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
            vectors = self.encode(new)
            self.known_vectors.update(zip(new, vectors, strict=True))
            if self._are_all(new):
                self._matrix = vectors

    def vectors(self) -> np.ndarray:
        """Return the vector of every distinct text."""
        if self._matrix is None:
            self.learn(list(self.places))
        if self._matrix is None:
            self._matrix = self._stacked(list(self.places))
            # As views of the matrix, they take no more memory.
            self.known_vectors.update(zip(self.places, self._matrix, strict=True))
        return self._matrix

    def shortlists(self, lists: list[list[str]], least: float, usual: int) -> list[Shortlist]:
        """Give the `shortlist` of each list of texts. Those of a large collection are cached."""
        version = vectors_version(self.encoder, self.settings.language)
        version = f"shortlist {least:.4f} {usual} {version} {code_version('search/*.py')}"
        mode = cache_mode(self._how[1]) if sum(map(len, lists)) >= _WORTH_CACHING else "off"
        cache: Cache[bytes] = Cache("features", version, mode)
        keys = [blake2b(ascii(texts).encode()).digest() for texts in lists]
        stored = cache.read(keys)
        missing = {key: texts for key, texts in zip(keys, lists, strict=True) if key not in stored}
        self.learn(list(chain.from_iterable(missing.values())))
        for key, texts in missing.items():
            found = shortlist(texts, *self._nearest(texts, REACH * usual + 1), least, usual)
            stored[key] = found.to_bytes()
        if missing:
            cache.write({key: stored[key] for key in missing})
        return [Shortlist.from_bytes(stored[key]) for key in keys]

    def sketches(self, texts: Sequence[str]) -> list[Sketch]:
        """Give texts their sketches, each once."""
        if new := [text for text in dict.fromkeys(texts) if text not in self._sketches]:
            found = text_sketches(new, self.settings.language, *self._how)
            self._sketches.update(zip(new, found, strict=True))
        return [self._sketches[text] for text in texts]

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

    def only_same(self, pairs: Sequence[Pair]) -> set[Pair]:
        """Keep the pairs that the rules alone call the same, and remember nothing."""
        language = self.settings.language
        sketch = {text: sketch_of(text, language) for text in set(chain.from_iterable(pairs))}
        if not (left := [(a, b) for a, b in pairs if may_be_same(sketch[a], sketch[b], language)]):
            return set()
        found = pair_verdicts(left, self.settings._replace(judge=None), *self._how)
        return set(compress(left, (verdict.relation == "same" for verdict in found)))

    def known_verdict(self, pair: Pair) -> Verdict | None:
        """Give a pair's verdict if it has been asked for."""
        return self._verdicts.get(pair)

    def _nearest(self, texts: list[str], k: int) -> Block:
        """Return each text's nearest among these texts, itself included."""
        if not self._are_all(texts):
            return nearest_among(self._stacked(texts), k)
        if self._neighbours is None:
            self._neighbours = nearest_among(self.vectors(), k)
        return self._neighbours

    def _are_all(self, texts: list[str]) -> bool:
        return len(texts) == len(self.places) and texts == list(self.places)

    def _stacked(self, texts: Sequence[str]) -> np.ndarray:
        self.learn(texts)
        rows = [self.known_vectors[text] for text in texts]
        return np.array(rows) if rows else np.empty((0, 0), np.float32)
