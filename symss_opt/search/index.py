"""An encoder shortlists, and the verdict or a profile's score decides among the shortlist."""

import os
from collections.abc import Iterable, Sequence
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.utils import check_scalar

from symss_opt._errors import import_extra, warn
from symss_opt._outputs import check_outputs
from symss_opt.data.review import check_review, write_review
from symss_opt.data.text import check_texts
from symss_opt.explanation import Explanation, explain
from symss_opt.explanation.pair import resolved
from symss_opt.features import RoleFeatures
from symss_opt.features.encoder import encoder_version
from symss_opt.features.sources.custom import CustomTerm
from symss_opt.languages import check_language, load_language
from symss_opt.languages.detection import warn_of_other_language
from symss_opt.scoring.choice import ProfileSource
from symss_opt.scoring.matrix import empty_matrix
from symss_opt.scoring.profile import WeightProfile, shipped_profiles, weight_vector
from symss_opt.search.collection import Collection
from symss_opt.search.companions import also_table, text_labels
from symss_opt.search.decisions import Decisions, check_decisions
from symss_opt.search.deduplication import DEFAULT_THRESHOLD, Deduplication
from symss_opt.search.folders import anchored, found_from
from symss_opt.search.index_file import SavedIndex, read_index, write_index
from symss_opt.search.ranking import best_matches


class TextIndex:
    """A collection of texts in which to find duplicates, or the best matches for a query.

    An encoder shortlists each text's nearest, and only those are compared. Duplicates are the
    texts whose verdict is "same", unless a threshold is asked for. Similarities are those of
    `symss_opt.similarity` with the same profile. It needs the ``encoder`` extra. Texts are known
    by their positions, from 0.

    Parameters
    ----------
    texts : iterable of str
    profile : WeightProfile, str or path, default="semantic"
        One that you fitted with a threshold makes the index group by score.
    language : {"en", "es"}, optional
        By default the profile's. With ``"es"``, the default profile is ``"general-es"``.
    encoder : str or path, optional
        The model that shortlists: by default the profile's, or else ``"minilm"``.
    neighbours : int, default=16
        How many texts are considered for a query, at least; and for one among many near copies.
    terms, n_jobs, cache
        As for `RoleFeatures`.

    Attributes
    ----------
    texts : list of str
    profile : WeightProfile
    threshold : float
        The profile's, or else 0.8.
    by_score : bool
        Whether duplicates are told by that threshold where none is given, and not by the verdict.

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
        terms: Sequence[CustomTerm] | None = None,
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
        fitted, is_shipped = self.profile.threshold, _is_shipped(self.profile)
        self.threshold: float = DEFAULT_THRESHOLD if fitted is None else fitted
        self.by_score: bool = fitted is not None and not is_shipped
        self._neighbours = check_scalar(neighbours, "neighbours", Integral, min_val=1)
        encoder = os.fspath(encoder or settings.encoder or "minilm")
        self._ranks_by_score = not is_shipped or settings.encoder != encoder
        self._texts = Collection(self.profile, settings, encoder, n_jobs, cache)
        self.add(texts)

    def __len__(self) -> int:
        return len(self._texts.texts)

    def __repr__(self) -> str:
        return f"TextIndex({len(self):,} texts, profile={self.profile.name!r})"

    @property
    def texts(self) -> list[str]:
        """The texts, by position."""
        return list(self._texts.texts)

    def add(self, texts: Iterable[str]) -> None:
        """Append texts. Those already there are neither encoded nor scored again.

        Parameters
        ----------
        texts : iterable of str
        """
        self._texts.add(self._checked(texts))
        self._last: tuple[tuple, Deduplication] | None = None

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
            query, the best first. A text that is identical to the query always leads. With a
            shipped profile that has the encoder, texts that say the same come next, and the order
            of the others weighs the encoder's cosine too.
        """
        check_scalar(k, "k", Integral, min_val=1)
        asked = self._checked([queries] if isinstance(queries, str) else queries)
        texts = self._texts
        found: list[tuple[int, int, float]] = []
        if asked and len(self):
            matches = best_matches(texts, asked, k, self._neighbours, self._ranks_by_score)
            for number, best in enumerate(matches):
                rows = [
                    (number, at, score) for text, score in best for at in texts.places[text][:k]
                ]
                found += rows[:k]
        kinds = {"query": int, "text": int, "similarity": float}
        return pd.DataFrame(found, columns=list(kinds)).astype(kinds)

    def threshold_in_use(self, threshold: float | None = None) -> float | None:
        """Give the similarity from which texts are grouped, or None if the verdict decides.

        Parameters
        ----------
        threshold : float, optional
            As for `groups`.

        Returns
        -------
        float or None
        """
        if threshold is None:
            return self.threshold if self.by_score else None
        if not (isinstance(threshold, Real) and 0 < threshold <= 1):
            raise ValueError(f"threshold must be above 0 and at most 1, not {threshold!r}.")
        return threshold

    def groups(
        self,
        threshold: float | None = None,
        *,
        also: Any = None,
        decisions: Decisions = None,
    ) -> np.ndarray:
        """Put the texts that say the same into groups.

        Groups do not chain: every two texts of a group are duplicates. Beyond eight distinct
        texts, that is checked against its first text and seven others.

        Parameters
        ----------
        threshold : float, optional
            Group by score, from this similarity up. One changed word or number hardly moves the
            score of a long text, so this joins texts that differ.
        also : array-like or DataFrame, optional
            A value or a row of values for each text, by position. Only texts whose values are
            equal, as text, can be duplicates.
        decisions : str, path or list, optional
            A file from `write_review` with labels filled in, or several, or (text, text, bool)
            triples. A no keeps two texts apart. A yes joins their groups, unless that would join
            others that have a no, or that are different and have no yes of their own.

        Returns
        -------
        ndarray of int, of shape (n_texts,)
            Each text's group, numbered from 0 in the order of the texts.
        """
        return self._deduplication(threshold, also, decisions).groups()

    def duplicates(
        self,
        threshold: float | None = None,
        *,
        also: Any = None,
        decisions: Decisions = None,
    ) -> pd.DataFrame:
        """List the pairs of texts that are duplicates.

        Where identical texts would add over a million pairs, a warning says so, and each copy is
        listed only with the first of its text.

        Parameters
        ----------
        threshold, also, decisions
            As for `groups`.

        Returns
        -------
        DataFrame
            The positions ``first`` < ``second``, and their ``similarity``; the most alike first.
        """
        return self._deduplication(threshold, also, decisions).duplicates()

    def unsure(
        self,
        threshold: float | None = None,
        *,
        also: Any = None,
        decisions: Decisions = None,
    ) -> pd.DataFrame:
        """List the look-alike pairs that are kept apart though their verdict is "unsure".

        One pair stands for each two groups, and those with a decision are left out.

        Parameters
        ----------
        threshold, also, decisions
            As for `groups`.

        Returns
        -------
        DataFrame
            ``first`` < ``second``, their ``similarity`` and the verdict's ``reason``; the likeliest
            duplicates first. This similarity leaves out the sentences that the two texts share
            with a third, such as a footer.
        """
        return self._deduplication(threshold, also, decisions).unsure()

    def count_unsure(
        self,
        threshold: float | None = None,
        *,
        also: Any = None,
        decisions: Decisions = None,
    ) -> int:
        """Count the rows of `unsure`, which is quicker than scoring them.

        Parameters
        ----------
        threshold, also, decisions
            As for `groups`.

        Returns
        -------
        int
        """
        return len(self._deduplication(threshold, also, decisions).unsure_pairs)

    def write_review(
        self,
        path: str | os.PathLike[str],
        threshold: float | None = None,
        *,
        also: Any = None,
        decisions: Decisions = None,
        labels: Sequence[str] | None = None,
    ) -> None:
        """Write the pairs of `unsure` as a pairs file with an empty ``label`` column.

        Before them come the pairs that only a judge has joined, so that a no can part them.
        Filled in with yes and no, wholly or partly, it serves as ``decisions`` and for a fit.

        Parameters
        ----------
        path : str or path
            A .csv, .tsv, .jsonl, .xlsx or .parquet file. One that exists is replaced only if it is
            a review file with no label in it.
        threshold, also, decisions
            As for `groups`.
        labels : sequence of str, optional
            What to call each text; by default its position.
        """
        names, texts = text_labels(labels, len(self)), self._texts.texts
        check_review(path := Path(path).expanduser())
        check_outputs({"path": [path]}, [])
        found = self._deduplication(threshold, also, decisions)
        pairs = pd.concat([found.judged_joins(), found.unsure().drop(columns="similarity")])
        rows = pairs.itertuples(index=False)
        write_review(((texts[a], texts[b], why, names[a], names[b]) for a, b, why in rows), path)

    def near_misses(
        self,
        threshold: float | None = None,
        *,
        also: Any = None,
        decisions: Decisions = None,
        limit: int | None = None,
        with_unsure: bool = True,
    ) -> pd.DataFrame:
        """List the pairs that look alike to the encoder, and yet are in different groups.

        Parameters
        ----------
        threshold, also, decisions
            As for `groups`.
        limit : int, optional
            List, and score, only so many.
        with_unsure : bool, default=True
            Whether to list pairs of the groups that `unsure` lists too.

        Returns
        -------
        DataFrame
            ``first`` < ``second``, their ``similarity`` and the encoder's ``cosine``, from the
            highest cosine down. Of identical texts, the first stands for all.
        """
        if limit is not None:
            check_scalar(limit, "limit", Integral, min_val=0)
        return self._deduplication(threshold, also, decisions).near_misses(limit, with_unsure)

    def explain(self, first: int | str, second: int | str) -> Explanation:
        """Show why two texts got their similarity and their verdict.

        Parameters
        ----------
        first, second : int or str
            A position, or a text such as a query.

        Returns
        -------
        Explanation
        """
        collection = self._texts
        if wrong := [x for x in (first, second) if not isinstance(x, str) and x >= len(self)]:
            raise IndexError(f"There is no text at position {wrong[0]}, among {len(self):,}.")
        a, b = (x if isinstance(x, str) else collection.texts[x] for x in (first, second))
        return explain(a, b, self.profile, terms=collection.settings.terms)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the texts, their vectors and the profile to one file, whole or not at all.

        Parameters
        ----------
        path : str or path
        """
        check_outputs({"path": [path := Path(path).expanduser()]}, [])
        collection = self._texts
        encoder, profile = anchored(collection.encoder, self.profile)
        version = encoder_version(encoder)
        vectors = dict(zip(collection.places, collection.vectors(), strict=True))
        saved = SavedIndex(self.texts, vectors, profile, encoder, version, int(self._neighbours))
        write_index(saved, path)

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        terms: Sequence[CustomTerm] | None = None,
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
        saved = read_index(path := Path(path).expanduser())
        encoder, profile = found_from(path, saved.encoder, saved.profile)
        index = cls(
            saved.texts,
            profile,
            encoder=encoder,
            neighbours=saved.neighbours,
            terms=terms,
            n_jobs=n_jobs,
            cache=cache,
        )
        if encoder_version(encoder) == saved.encoder_version:
            index._texts.known_vectors = saved.vectors
        else:
            warn(f"The encoder {encoder} has changed, so the texts will be encoded again.")
        return index

    def _checked(self, texts: Iterable[str]) -> list[str]:
        checked = check_texts(texts)
        warn_of_other_language(checked, self._texts.settings.language)
        return checked

    def _deduplication(self, threshold: float | None, also: Any, decisions: Any) -> Deduplication:
        blocks = list(map(tuple, also_table(also, len(self)).to_numpy().tolist()))
        how = self.threshold_in_use(threshold), blocks, check_decisions(decisions)
        if self._last is None or self._last[0] != how:
            self._last = how, Deduplication(self._texts, *how, self._neighbours)
        return self._last[1]


def _is_shipped(profile: WeightProfile) -> bool:
    """Tell a profile as it is shipped from one that its user fitted, or gave a threshold."""
    name = profile.name
    return name in shipped_profiles() and WeightProfile.load(name).threshold == profile.threshold
