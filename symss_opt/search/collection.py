"""The distinct texts of an index, with their vectors and scores, each computed when needed."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd

from symss_opt.features.batches import feature_matrix, text_vectors
from symss_opt.features.settings import FeatureSettings
from symss_opt.scoring import WeightProfile
from symss_opt.search.grouping import Pair
from symss_opt.search.neighbours import Block, nearest


class Collection:
    """Rows are numbered in the order in which the texts first came."""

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
        self.texts: list[str] = []
        #: For each row, the positions of its copies in the index.
        self.places: list[list[int]] = []
        #: For each position, its row.
        self.rows: list[int] = []
        #: Those of the first rows, or of all.
        self.known_vectors = np.empty((0, 0), np.float32)
        self._row_of: dict[str, int] = {}
        self._scores: dict[Pair, float] = {}
        self._neighbours: Block | None = None

    def add(self, texts: Sequence[str]) -> None:
        """Take in more texts."""
        for text in texts:
            row = self._row_of.setdefault(text, len(self.texts))
            if row == len(self.texts):
                self.texts.append(text)
                self.places.append([])
                self._neighbours = None
            self.places[row].append(len(self.rows))
            self.rows.append(row)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Return a vector of length 1 for each text."""
        return text_vectors(texts, self.encoder, self.settings.language, *self._how)

    def vectors(self) -> np.ndarray:
        """Return the vector of every row."""
        old = self.known_vectors
        if len(old) < len(self.texts):
            new = self.encode(self.texts[len(old) :])
            self.known_vectors = np.vstack([old, new]) if len(old) else new
        return self.known_vectors

    def neighbours(self, k: int) -> Block:
        """Return each row's nearest rows, itself among them."""
        if len(self.texts) < 2:
            return np.zeros((len(self.texts), 1), int), np.ones((len(self.texts), 1))
        if self._neighbours is None:
            self._neighbours = nearest(self.vectors(), self.vectors(), k + 1)
        return self._neighbours

    def similarities(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """Score pairs of texts."""
        if not pairs:
            return np.empty(0)
        matrix = feature_matrix(pairs, self.settings, *self._how)
        # As `similarity` does, so that a text scores exactly 1 with itself.
        return self.profile.score(pd.DataFrame(matrix, columns=self.settings.columns)).round(14)

    def score(self, pairs: Sequence[Pair]) -> np.ndarray:
        """Score pairs of rows, each pair once."""
        ordered = [(a, b) if a <= b else (b, a) for a, b in pairs]
        new = [pair for pair in dict.fromkeys(ordered) if pair not in self._scores]
        found = self.similarities([(self.texts[a], self.texts[b]) for a, b in new])
        self._scores.update(zip(new, found.tolist(), strict=True))
        return np.array([self._scores[pair] for pair in ordered])

    def with_copies(self, pairs: np.ndarray, scores: np.ndarray) -> pd.DataFrame:
        """Turn scored pairs of rows into all their pairs of positions, and add those of copies."""
        copied = [row for row, places in enumerate(self.places) if len(places) > 1]
        own = np.ones(len(copied))
        if self.settings.terms:  # A user's term may find fault even with two copies.
            own = self.score([(row, row) for row in copied])
        table = pd.DataFrame(
            [*pairs.tolist(), *zip(copied, copied, strict=True)], columns=["a", "b"], dtype=int
        )
        table["similarity"] = list(chain(scores, own))
        places = pd.DataFrame({"row": self.rows}, dtype=int).reset_index(names="place")
        for side in "ab":
            table = table.merge(places.set_axis([f"{side}_place", side], axis=1), on=side)
        table = table[(table["a"] != table["b"]) | (table["a_place"] < table["b_place"])]
        first, second = np.sort(table[["a_place", "b_place"]].to_numpy(), axis=1).T
        return pd.DataFrame(
            {"first": first, "second": second, "similarity": table["similarity"].to_numpy(float)}
        )
