"""Weights that put pairs in the order in which people put them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.utils import Tags

from symss_opt.data.triples import as_groups, is_triples
from symss_opt.estimators.base import BaseSyMSS, documented
from symss_opt.fitting.fitness.order import share_in_order
from symss_opt.fitting.fitness.registry import PAIRWISE_LOGIT
from symss_opt.fitting.targets import read_order


@documented
@dataclass(kw_only=True, eq=False, repr=False)
class SyMSSRanker(BaseSyMSS):
    """Learn the role weights from order alone: ranks, ratings, forced choices or triples.

    Nothing is assumed about the scale of the targets. Any rising function of them, and another one
    in each group, gives the same weights.

    Parameters
    ----------
    fitness : "pairwise_logit" or callable, default="pairwise_logit"
        What the weights maximise: the likelihood of the order of every two rows in a group, of
        which a large group gives a sample. A callable is ``fitness(y, scores) -> float``, where
        ``y`` is each row's rank in its group, between 0 and 1. It also gets ``groups=`` when there
        are groups, and ``sample_weight=`` when the rows are weighted.
    <prior>
    <parameters>

    Attributes
    ----------
    <attributes>

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).random((800, 3))  # a similarity for each role
    >>> ranks = (X @ [0.3, 0.5, 0.2]).reshape(200, 4).argsort().argsort().ravel()
    >>> sets = np.repeat(np.arange(200), 4)
    >>> model = SyMSSRanker(random_state=0).fit(X, ranks, groups=sets)
    >>> model.weights_.round(1).to_dict()
    {'subject': 0.3, 'verb': 0.5, 'object': 0.2}
    >>> round(model.score(X, ranks, groups=sets), 2)
    1.0
    """

    _kind = "ranking"
    # Ranks mean nothing without their groups, so routing sends them unasked.
    __metadata_request__fit: ClassVar = {"groups": True}
    __metadata_request__score: ClassVar = {"groups": True}

    fitness: str | Callable[..., Any] = PAIRWISE_LOGIT

    def fit(
        self,
        X: Any,
        y: Any = None,
        sample_weight: Any = None,
        *,
        groups: Any = None,
        items: Any = None,
        raters: Any = None,
    ) -> Self:
        """Learn the weights.

        Parameters
        ----------
        X : pairs of texts, a feature matrix, or triples
            Pairs and matrices are as for `SyMSSRegressor`. Triples are a list of (anchor, closer,
            farther) texts or a DataFrame with those columns, and need no ``y`` and no ``groups``.
        y : array-like of shape (n_pairs,)
            Numbers of which only the order within a group counts. Higher is more alike, so negate
            ranks in which 1 is the best. For a forced choice, 1 is the chosen pair and 0 any other.
            Tied rows are not compared with each other.
        sample_weight : array-like of shape (n_pairs,), optional
            Two rows are compared with the product of their weights, over their group's total.
        groups : array-like of shape (n_pairs,), optional
            The id of each row's set or trial. Without them, all rows are one group.
            scikit-learn's cross-validation passes ``groups`` on to ``fit`` only under
            ``sklearn.set_config(enable_metadata_routing=True)``.
        items, raters : array-like of shape (n_pairs,), optional
            As for `SyMSSRegressor`. The intervals resample whole groups, and raters.

        Returns
        -------
        self
        """
        ids = {"groups": groups, "items": items, "raters": raters}
        if is_triples(X):
            X, y, ids = as_groups(X, y, sample_weight=sample_weight, **ids)
            sample_weight = ids.pop("sample_weight")
        return self._fit(X, y, sample_weight, **ids)

    def predict(self, X: Any) -> np.ndarray:
        """Score pairs, so that a higher score is more alike.

        Parameters
        ----------
        X : pairs of texts, a feature matrix, or triples

        Returns
        -------
        ndarray of shape (n_pairs,) or (n_triples,)
            The profile's similarity without its clipping to [0, 1], which would tie the lowest
            pairs. For a triple, the closer pair's less the farther pair's.
        """
        if is_triples(X):
            return np.subtract(*np.split(self._similarity(as_groups(X)[0]), 2))
        return self._similarity(X)

    def score(
        self, X: Any, y: Any = None, sample_weight: Any = None, *, groups: Any = None
    ) -> float:
        """Return the share of comparisons within groups that come out in order.

        Equal scores count half, so chance is 0.5. A group of m rows counts as m − 1 comparisons.

        Parameters
        ----------
        X, y, sample_weight, groups
            As for `fit`.

        Returns
        -------
        float
        """
        ids = {"groups": groups, "sample_weight": sample_weight}
        if is_triples(X):
            X, y, ids = as_groups(X, y, **ids)
        scores = self._similarity(X)
        if ids["groups"] is None and "n_groups" in self.profile_.signature:
            raise ValueError(
                "The ranker was fitted within groups, so give those of these pairs too, as groups=."
                " Cross-validation does so under sklearn.set_config(enable_metadata_routing=True)."
            )
        return share_in_order(read_order(scores, y, **ids))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags
