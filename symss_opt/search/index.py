"""An encoder shortlists, and a profile scores the shortlist."""

import os
from collections.abc import Iterable, Sequence
from numbers import Integral, Real
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from sklearn.utils import check_scalar

from symss_opt._errors import import_extra, warn
from symss_opt.data.text import check_texts
from symss_opt.explanation import Explanation, explain
from symss_opt.explanation.pair import resolved
from symss_opt.features import RoleFeatures
from symss_opt.features.encoder import encoder_recipe
from symss_opt.features.own_terms import OwnTerm
from symss_opt.languages import check_language, load_language
from symss_opt.languages.detection import warn_of_other_language
from symss_opt.scoring.choice import ProfileSource
from symss_opt.scoring.matrix import empty_matrix
from symss_opt.scoring.profile import weight_vector
from symss_opt.search.collection import Collection
from symss_opt.search.grouping import Pair, link
from symss_opt.search.index_file import SavedIndex, read_index, write_index
from symss_opt.search.neighbours import nearest
from symss_opt.search.shortlist import REACH, Shortlist, least_cosine, shortlist

_DEFAULT_THRESHOLD = 0.8
#: Two texts with this cosine look like duplicates to the encoder.
_NEAR_MISS = 0.75


class TextIndex:
    """A collection of texts in which to find duplicates, or the best matches for a query.

    An encoder shortlists each text's nearest, and only those are parsed and scored. Every
    similarity is that of `symss_opt.similarity` with the same profile. It needs the ``encoder``
    extra. Texts are known by their positions, from 0.

    Parameters
    ----------
    texts : iterable of str
    profile : WeightProfile, str or path, default="semantic"
        A fitted profile brings its threshold.
    language : {"en", "es"}, optional
        By default the profile's. With ``"es"``, the default profile is ``"general-es"``.
    encoder : str or path, optional
        The model that shortlists: by default the profile's, or else ``"minilm"``.
    neighbours : int, default=16
        How many texts are scored for a query, at least; and for a text among many near copies.
    terms, n_jobs, cache
        As for `RoleFeatures`.

    Attributes
    ----------
    texts : list of str
    profile : WeightProfile
    threshold : float
        The one that is used where none is given: the profile's, or else 0.8.

    Examples
    --------
    >>> index = TextIndex(["Cancel order 123.", "Cancel order 456.", "Please cancel order 123."])
    >>> index.groups().tolist()
    [0, 1, 0]
    >>> index.search("I want to cancel order 456", k=1)["text"].tolist()
    [1]
    """

    def __init__(
        self,
        texts: Iterable[str],
        profile: ProfileSource = "semantic",
        *,
        language: str | None = None,
        encoder: str | os.PathLike[str] | None = None,
        neighbours: int = 16,
        terms: Sequence[OwnTerm] | None = None,
        n_jobs: int | None = None,
        cache: bool | str = True,
    ) -> None:
        for module in ("onnxruntime", "tokenizers"):
            import_extra(module, "encoder")
        RoleFeatures(n_jobs=n_jobs, cache=cache).fit(None)
        if not isinstance(encoder, str | os.PathLike | None):
            raise TypeError(f"encoder must be a model's name or folder, not {encoder!r}.")
        if profile in (None, "semantic"):
            profile = (
                load_language(check_language(language)).best_profile if language else "semantic"
            )
        self.profile, settings = resolved(profile, language, terms=terms)
        weight_vector(self.profile, empty_matrix(settings.columns))
        own = self.profile.threshold
        self.threshold: float = _DEFAULT_THRESHOLD if own is None else own
        self._neighbours = check_scalar(neighbours, "neighbours", Integral, min_val=1)
        encoder = os.fspath(encoder or settings.encoder or "minilm")
        self._texts = Collection(self.profile, settings, encoder, n_jobs, cache)
        self.add(texts)

    def __len__(self) -> int:
        return len(self._texts.rows)

    def __repr__(self) -> str:
        return f"TextIndex({len(self):,} texts, profile={self.profile.name!r})"

    @property
    def texts(self) -> list[str]:
        """The texts, by position."""
        return [self._texts.texts[row] for row in self._texts.rows]

    def add(self, texts: Iterable[str]) -> None:
        """Append texts. Those already there are neither encoded nor scored again.

        Parameters
        ----------
        texts : iterable of str
        """
        self._texts.add(self._checked(texts))
        self._groups: dict[float, np.ndarray] = {}

    def search(self, queries: str | Iterable[str], k: int = 5) -> pd.DataFrame:
        """Find the texts that are most like each query.

        Parameters
        ----------
        queries : str or iterable of str
        k : int, default=5
            The most matches for a query.

        Returns
        -------
        DataFrame
            The positions of the ``query`` and of the ``text``, and their ``similarity``; query by
            query, the best first.
        """
        check_scalar(k, "k", Integral, min_val=1)
        asked, own = self._checked([queries] if isinstance(queries, str) else queries), self._texts
        found: list[tuple[int, int, float]] = []
        if asked and len(self):
            rows = nearest(own.encode(asked), own.vectors(), max(k, self._neighbours))[0].tolist()
            pairs = [
                (q, own.texts[row]) for q, near in zip(asked, rows, strict=True) for row in near
            ]
            scores = own.similarities(pairs).reshape(len(asked), -1)
            for query, (near, values) in enumerate(zip(rows, scores, strict=True)):
                # Among equals, the encoder's order stands.
                best = np.argsort(-values, kind="stable")[:k]
                found += [(query, at, values[i]) for i in best for at in own.places[near[i]][:k]][
                    :k
                ]
        kinds = {"query": int, "text": int, "similarity": float}
        return pd.DataFrame(found, columns=list(kinds)).astype(kinds)

    def duplicates(self, threshold: float | None = None) -> pd.DataFrame:
        """List the pairs of texts whose similarity reaches a threshold, or that are identical.

        Parameters
        ----------
        threshold : float, optional

        Returns
        -------
        DataFrame
            The positions ``first`` < ``second``, and their ``similarity``; the most alike first.
        """
        threshold = self._threshold(threshold)
        found, scores = self._scored(threshold)
        pairs = found.pairs[scores >= threshold]
        counts = np.bincount(pairs.ravel(), minlength=len(self._texts.texts))
        if n_full := (counts[found.crowded] >= self._neighbours).sum():
            warn(
                f"{n_full:,} texts have so many near copies that only their nearest are listed. "
                "Use groups, or raise neighbours=."
            )
        table = self._texts.with_copies(pairs, scores[scores >= threshold])
        order = ["similarity", "first", "second"]
        return table.sort_values(order, ascending=[False, True, True], ignore_index=True)

    def groups(self, threshold: float | None = None) -> np.ndarray:
        """Put the texts that say the same into groups.

        Groups do not chain: every two texts of a group reach the threshold. Beyond eight distinct
        texts, that is checked against its first text and the seven least typical.

        Parameters
        ----------
        threshold : float, optional

        Returns
        -------
        ndarray of int, of shape (n_texts,)
            Each text's group, numbered from 0 in the order of the texts.
        """
        threshold = self._threshold(threshold)
        if threshold not in self._groups:
            self._groups[threshold] = pd.factorize(self._firsts(threshold)[self._texts.rows])[0]
        return self._groups[threshold].copy()

    def near_misses(self, threshold: float | None = None) -> pd.DataFrame:
        """List the pairs that look alike to the encoder, and yet are in different groups.

        Parameters
        ----------
        threshold : float, optional

        Returns
        -------
        DataFrame
            ``first`` < ``second``, their ``similarity`` and the encoder's ``cosine``, from the
            highest cosine down. Of identical texts, the first stands for all.
        """
        groups, (found, scores) = self.groups(threshold), self._scored(self._threshold(threshold))
        first, second = np.array([places[0] for places in self._texts.places], int)[found.pairs.T]
        table = pd.DataFrame(
            {"first": first, "second": second, "similarity": scores, "cosine": found.cosines}
        )
        table = table[(groups[first] != groups[second]) & (found.cosines >= _NEAR_MISS)]
        return table.sort_values("cosine", ascending=False, kind="stable", ignore_index=True)

    def explain(self, first: int | str, second: int | str) -> Explanation:
        """Show why two texts got their similarity.

        Parameters
        ----------
        first, second : int or str
            A position, or a text such as a query.

        Returns
        -------
        Explanation
        """
        own = self._texts
        if wrong := [x for x in (first, second) if not isinstance(x, str) and x >= len(self)]:
            raise IndexError(f"There is no text at position {wrong[0]}, among {len(self):,}.")
        a, b = (x if isinstance(x, str) else own.texts[own.rows[x]] for x in (first, second))
        return explain(a, b, self.profile, terms=own.settings.terms)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the texts, their vectors and the profile to one file, whole or not at all.

        Parameters
        ----------
        path : str or path
        """
        own = self._texts
        recipe = encoder_recipe(own.encoder)
        saved = SavedIndex(
            self.texts, own.vectors(), self.profile, own.encoder, recipe, int(self._neighbours)
        )
        write_index(saved, Path(path).expanduser())

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        terms: Sequence[OwnTerm] | None = None,
        n_jobs: int | None = None,
        cache: bool | str = True,
    ) -> Self:
        """Open a saved index.

        Parameters
        ----------
        path : str or path
        terms, n_jobs, cache
            As for a new index. The file holds no code.

        Returns
        -------
        TextIndex
        """
        saved = read_index(Path(path).expanduser())
        index = cls(
            saved.texts,
            saved.profile,
            encoder=saved.encoder,
            neighbours=saved.neighbours,
            terms=terms,
            n_jobs=n_jobs,
            cache=cache,
        )
        if encoder_recipe(saved.encoder) == saved.encoder_recipe:
            index._texts.known_vectors = saved.vectors
        else:
            warn(f"The encoder {saved.encoder} has changed, so the texts will be encoded again.")
        return index

    def _checked(self, texts: Iterable[str]) -> list[str]:
        checked = check_texts(texts)
        warn_of_other_language(checked, self._texts.settings.language)
        return checked

    def _threshold(self, given: float | None) -> float:
        if given is not None and not (isinstance(given, Real) and 0 < float(given) <= 1):
            raise ValueError(f"threshold must be above 0 and at most 1, not {given!r}.")
        return self.threshold if given is None else given

    def _scored(
        self, threshold: float, rows: np.ndarray | None = None
    ) -> tuple[Shortlist, np.ndarray]:
        """Shortlist and score the pairs among all distinct texts, or among some."""
        own, reach = self._texts, REACH * self._neighbours
        least = min(least_cosine(self.profile, own.encoder, threshold), _NEAR_MISS)
        if rows is None:
            found = shortlist(own.texts, *own.neighbours(reach), least, self._neighbours)
        else:
            texts, vectors = [own.texts[row] for row in rows], own.vectors()[rows]
            found = shortlist(texts, *nearest(vectors, vectors, reach + 1), least, self._neighbours)
            found = Shortlist(rows[found.pairs], found.cosines, rows[found.crowded])
        return found, own.score(found.pairs.tolist())

    def _firsts(self, threshold: float) -> np.ndarray:
        """Give each distinct text the first of its group."""
        duplicates: dict[Pair, float] = {}
        rows = None
        while True:
            found, scores = self._scored(threshold, rows)
            is_same = scores >= threshold
            duplicates.update(
                zip(map(tuple, found.pairs[is_same].tolist()), scores[is_same], strict=True)
            )
            best = sorted(duplicates, key=duplicates.__getitem__, reverse=True)
            firsts = link(len(self._texts.texts), best, self._texts.score, threshold)
            # In a crowd a text sees only its own clump, so the clumps are compared in turn.
            rows = np.unique(firsts[found.crowded])
            if not 1 < len(rows) < len(found.crowded):
                return firsts
