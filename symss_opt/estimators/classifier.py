"""Weights and a threshold that tell paraphrases from other pairs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.base import ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from symss_opt.estimators.base import BaseSyMSS, documented
from symss_opt.fitting.fit import Fit
from symss_opt.fitting.training import TrainingSet


@documented
@dataclass(kw_only=True, eq=False, repr=False)
class SyMSSClassifier(ClassifierMixin, BaseSyMSS):
    """Learn the role weights and the threshold that best recognise paraphrases.

    Parameters
    ----------
    fitness : str or callable, default="accuracy"
        What the weights maximise: "accuracy", "balanced_accuracy" or "f1", each at its exact best
        threshold; "grid_accuracy", at the best of the paper's thresholds 0, 0.05, ..., 1; or
        "pearson". A callable is ``fitness(y, scores) -> float``, where ``y`` is 1 for a paraphrase
        and 0 otherwise; it also gets ``sample_weight=`` when the pairs are weighted. One of
        scikit-learn's scorers, or its name, will do too. Whatever chooses the weights chooses the
        threshold: a callable is shown each threshold's decisions as scores of 0 and 1. Only with
        "pearson" is it the most accurate one.
    prior : WeightProfile, path or str, or None, default="auto"
        The weights that the fit is pulled towards, less so as pairs are added. With fewer than
        about 1,000 pairs of text use "general", which keeps what so few pairs cannot teach.
        "logistic" is equal roles with the factors of a logistic regression on the same pairs, and
        in effect sets the penalties. "auto" is "logistic" for the first three fitnesses, for a
        scorer of labels and for ``min_precision``, and None for the others.
    regularization : float, default=1.0
        The strength of the prior's pull, and of the smoothing over nearby thresholds. With 0 the
        plain fitness is maximised, which scores higher on the training pairs and lower on new ones.
    min_precision : float, optional
        Seek the most recall at this precision, with a threshold that is cross-validated so that it
        holds on new pairs of the same kind. `fit` raises if the pairs cannot support it.
    class_weight : dict or "balanced", optional
        A weight for each label, by which ``sample_weight`` is multiplied; "balanced" gives both
        labels the same total. It cannot go with ``min_precision``.
    <parameters>

    Attributes
    ----------
    <attributes>
    threshold_ : float
        A pair with a similarity above it is a paraphrase.
    classes_ : ndarray of shape (2,)
        The labels, sorted.
    similar_class_ : label
        The label that means "paraphrase": the one whose training pairs are more alike. Of 0 and 1
        it is 1, unless the pairs leave no doubt of the opposite, which gives a warning.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).random((2000, 3))  # a similarity for each role
    >>> y = np.where(X @ [0.3, 0.5, 0.2] > 0.6, "same", "different")
    >>> model = SyMSSClassifier(random_state=0).fit(X, y)
    >>> model.weights_.round(1).to_dict(), round(model.threshold_, 1)
    ({'subject': 0.3, 'verb': 0.5, 'object': 0.2}, 0.6)
    >>> model.predict([[1.0, 1.0, 0.0], [1.0, 0.0, 1.0]]).tolist()
    ['same', 'different']
    """

    _kind = "paraphrase"

    fitness: str | Callable[..., Any] = "accuracy"
    min_precision: float | None = None
    class_weight: dict[Any, float] | str | None = None

    @property
    def threshold_(self) -> float:
        """The similarity above which a pair is a paraphrase."""
        check_is_fitted(self)
        return self.profile_.threshold or 0.0

    def decision_function(self, X: Any) -> np.ndarray:
        """Return each similarity's distance from the threshold, positive for ``classes_[1]``.

        Parameters
        ----------
        X : pairs of texts, DataFrame or array-like of shape (n_pairs, n_features)

        Returns
        -------
        ndarray of shape (n_pairs,)
        """
        margin = self._similarity(X) - self.threshold_
        # A score on the threshold, to within rounding, is not above it.
        margin[np.abs(margin) < 1e-13] = -1e-13
        return margin if self.similar_class_ == self.classes_[1] else -margin

    def predict(self, X: Any) -> np.ndarray:
        """Label each pair.

        Parameters
        ----------
        X : pairs of texts, DataFrame or array-like of shape (n_pairs, n_features)

        Returns
        -------
        ndarray of shape (n_pairs,)
        """
        second = self.decision_function(X) > 0
        return self.classes_[second.astype(int)]

    def predict_proba(self, X: Any) -> np.ndarray:
        """Estimate each label's probability, on a logistic curve that is 0.5 at the threshold.

        Parameters
        ----------
        X : pairs of texts, DataFrame or array-like of shape (n_pairs, n_features)

        Returns
        -------
        ndarray of shape (n_pairs, 2)
            In the order of ``classes_``.
        """
        log_odds = self.decision_function(X) * self.profile_.calibration["slope"]
        return expit(np.column_stack([-log_odds, log_odds]))

    def _conclude(self, fit: Fit, rows: TrainingSet, *, interrupted: bool) -> None:
        self.classes_, self.similar_class_ = np.sort(rows.labels), rows.labels[1]
        super()._conclude(fit, rows, interrupted=interrupted)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
