"""The scikit-learn transformer from pairs of texts to the role-wise matrix."""

from collections.abc import Callable, Sequence
from itertools import chain
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags

from symss_opt._names import ATTRS_KEY, DEFAULT_LANGUAGE
from symss_opt.data import check_pairs
from symss_opt.features.batches import feature_matrix
from symss_opt.features.cache import cache_mode
from symss_opt.features.settings import FeatureSettings
from symss_opt.languages.detection import warn_of_other_language


class RoleFeatures(TransformerMixin, BaseEstimator):
    """Turn pairs of texts into a matrix of role similarities, masses and penalties.

    Nothing is learned, so `transform` needs no `fit`. A pair's row depends neither on the order
    of its two texts nor on the other pairs, apart from a judge's rounding.

    Parameters
    ----------
    method : {"aligned", "paper"}, default="aligned"
        ``"aligned"`` aligns all content words, each counting under its phrase's role.
        ``"paper"`` is W-SyMSS, which compares the heads of phrases that have the same role.
    measure : {"path", "hso", "res", "lin", "jcn", "vector"} or callable, default="vector"
        The similarity of two words. A callable takes ``(word_a, word_b, pos)`` and returns a
        number in [0, 1]; its rows are not cached, though the parses are.
    parser : str or object, default="spacy"
        ``"spacy"`` or, for English, ``"benepar"``, with ``":NAME_OR_FOLDER"`` to choose the model.
        Or a loaded spaCy pipeline, or an object whose ``parse(list_of_texts)`` gives for each text
        a list of ``(text, lemma, upos, deprel, head, feats)`` in Universal Dependencies. Its
        results are cached if it has a string ``signature``.
    language : {"en", "es"}, default="en"
        The language of all the texts.
    encoder : str, object or None, default=None
        A sentence encoder that adds its own columns: ``"minilm"``, another model's name or
        folder, or an object with ``encode(list_of_texts)``.
    judge : str, object, list or None, default=None
        A cross-encoder that reads each claim both ways and adds its own columns: ``"nli"``,
        another model's name or folder, an object with ``predict(pairs)``, or a list of these.
        An entailment model gives three penalties, and a model with one output gives one.
    terms : list of callable, default=None
        Custom penalties, each a column named after its function. A function takes a pair,
        with the texts ``first`` and ``second`` and their ``matches``, and returns a number of 0
        or more, or that number and its evidence. Its values are never cached.
    n_jobs : int or None, default=None
        The number of joblib workers; -1 uses every core. A batch too small to repay their
        start-up stays in this process.
    cache : bool or "read-only", default=True
        Whether parses and rows are kept on disk. The ``SYMSS_CACHE`` environment variable
        (``off`` or ``read-only``) can restrict this further.

    See Also
    --------
    SyMSSClassifier, SyMSSRegressor : Learn the weights of these columns.

    Examples
    --------
    >>> from symss_opt import RoleFeatures
    >>> pairs = [("The dog bit the man.", "The man was bitten by the dog.")]
    >>> matrix = RoleFeatures(method="paper", measure="lin").transform(pairs)
    >>> matrix[["similarity:subject", "mass:subject", "penalty:unshared_role"]]
       similarity:subject  mass:subject  penalty:unshared_role
    0                 1.0           1.0                    0.0
    """

    def __init__(
        self,
        method: str = "aligned",
        *,
        measure: str | Callable[[str, str, str], float] = "vector",
        parser: Any = "spacy",
        language: str = DEFAULT_LANGUAGE,
        encoder: Any = None,
        judge: Any = None,
        terms: Sequence[Callable[..., Any]] | None = None,
        n_jobs: int | None = None,
        cache: bool | str = True,
    ) -> None:
        self.method = method
        self.measure = measure
        self.parser = parser
        self.language = language
        self.encoder = encoder
        self.judge = judge
        self.terms = terms
        self.n_jobs = n_jobs
        self.cache = cache

    def fit(self, X: Any, y: Any = None) -> Self:
        """Check the parameters; there is nothing to learn.

        Parameters
        ----------
        X : pairs of texts, or None
            Only the names of its columns are kept, if it has any.
        y
            Ignored.

        Returns
        -------
        RoleFeatures
            This transformer.
        """
        self._settings()
        if X is not None:
            record_pair_input(self, X)
        return self

    def transform(self, X: Any) -> pd.DataFrame:
        """Compute one row for each pair.

        Parameters
        ----------
        X : list of 2-tuples, array of shape (n_pairs, 2) or two-column DataFrame
            The pairs of texts.

        Returns
        -------
        DataFrame of shape (n_pairs, n_columns)
            Columns named ``"similarity:ROLE"``, ``"mass:ROLE"`` and ``"penalty:NAME"``, and the
            index of ``X`` if it has one. ``attrs["symss"]`` records the settings and versions.
        """
        settings = self._settings()
        pairs = check_pairs(X)
        warn_of_other_language(dict.fromkeys(chain.from_iterable(pairs)), settings.language)
        frame = pd.DataFrame(
            feature_matrix(pairs, settings, self.n_jobs, self.cache),
            index=X.index if isinstance(X, pd.DataFrame | pd.Series) else None,
            columns=settings.columns,
        )
        frame.attrs[ATTRS_KEY] = settings.record()
        return frame

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """Name the columns that `transform` returns.

        Parameters
        ----------
        input_features
            Ignored.

        Returns
        -------
        ndarray of str objects, of shape (n_columns,)
        """
        return np.asarray(self._settings().columns, dtype=object)

    def _settings(self) -> FeatureSettings:
        cache_mode(self.cache)
        if self.n_jobs is not None and (not isinstance(self.n_jobs, Integral) or self.n_jobs == 0):
            raise ValueError(
                f"n_jobs must be None, -1 or a number of workers, not {self.n_jobs!r}."
            )
        return FeatureSettings.checked(
            {name: getattr(self, name) for name in FeatureSettings._fields}
        )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags


def record_pair_input(estimator: Any, X: Any) -> None:
    """Set the attributes by which scikit-learn describes an estimator's input, for two texts."""
    estimator.n_features_in_ = 2
    vars(estimator).pop("feature_names_in_", None)
    if isinstance(X, pd.DataFrame) and [type(name) for name in X.columns] == [str, str]:
        estimator.feature_names_in_ = np.asarray(X.columns, dtype=object)


def with_settings(matrix: pd.DataFrame, features: RoleFeatures) -> pd.DataFrame:
    """Say how a matrix was made, if joining it to other columns has dropped its own record."""
    if ATTRS_KEY not in matrix.attrs:
        matrix = matrix.copy(deep=False)
        matrix.attrs = {ATTRS_KEY: {"settings": features._settings().named()}}
    return matrix
