"""Weights and a threshold that tell paraphrases from other pairs."""

import math
import os
import warnings
from numbers import Real
from typing import Any

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit
from sklearn.base import ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from symss_opt.estimators.base import BaseSyMSS
from symss_opt.estimators.evidence import clearly_falls, votes
from symss_opt.evolution import THRESHOLD_FITNESSES, Fitness, Sample, best_threshold
from symss_opt.scoring import WeightProfile


class SyMSSClassifier(ClassifierMixin, BaseSyMSS):
    """Learn the role weights and the threshold that best recognise paraphrases.

    Parameters
    ----------
    fitness : str or callable, default="accuracy"
        What the weights maximise: "accuracy", "balanced_accuracy" or "f1", each at its exact best
        threshold; "grid_accuracy", at the best of the paper's thresholds 0, 0.05, ..., 1; or
        "pearson". A callable is ``fitness(y, scores) -> float``, where ``y`` is 1 for a paraphrase
        and 0 otherwise; it also gets ``sample_weight=`` when the pairs are weighted. With
        "pearson" or a callable, the threshold is the most accurate one.
    regularization : float, default=1.0
        The strength of the guard against overfitting for the first three fitnesses. With 0 the
        plain fitness is maximised, which scores higher on the training pairs and lower on new ones.
    features : RoleFeatures, optional
        Turns text into features. By default the settings of ``profile``, or else
        ``RoleFeatures()``. It is not used when ``X`` is already a matrix.
    profile : WeightProfile, path or str, optional
        Take every weight from this profile, and learn only the threshold.
    fixed : dict of str to float, optional
        Weights to hold, by the name of a role, penalty or bonus. A role's weight is its share of
        1; when all roles are given, any scale will do. These override ``profile``.
    bounds : dict of str to (float, float), optional
        The range of a free weight, on the same scale.
    n_parents, n_offspring : int, default=30 and 200
        μ and λ of the evolution strategy.
    n_generations : int, default=100
        The most generations in one run.
    patience : int or None, default=25
        End a run after this many generations without progress. None runs them all.
    n_restarts : int, default=1
        Independent runs, of which the best is kept.
    n_bootstrap : int, default=0
        Refits on resampled pairs, which give ``profile_.intervals``. 200 is enough for 95%.
    checkpoint : path, optional
        A folder in which runs save their state. The same fit resumes from it, to the same result.
    n_jobs : int, optional
        Workers for parsing, restarts, refits and very large data. It changes no result.
    random_state : int, RandomState or Generator, optional
        The seed. Without it one is drawn, and recorded in ``profile_.signature``.

    Attributes
    ----------
    weights_ : pandas.Series
        The weight of each role; they sum to 1.
    profile_ : WeightProfile
        All the weights, with their intervals and how they were made.
    history_ : pandas.DataFrame
        The best and mean fitness of the parents, for each restart and generation.
    n_evaluations_ : int
        The weight vectors tried in all restarts, leaving out bootstrap refits.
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

    _task = "paraphrase"
    _fitnesses = (*THRESHOLD_FITNESSES, "pearson")

    def __init__(
        self,
        *,
        fitness: Fitness = "accuracy",
        regularization: float = 1.0,
        features: Any = None,
        profile: WeightProfile | str | os.PathLike[str] | None = None,
        fixed: dict[str, float] | None = None,
        bounds: dict[str, tuple[float, float]] | None = None,
        n_parents: int = 30,
        n_offspring: int = 200,
        n_generations: int = 100,
        patience: int | None = 25,
        n_restarts: int = 1,
        n_bootstrap: int = 0,
        checkpoint: str | os.PathLike[str] | None = None,
        n_jobs: int | None = None,
        random_state: int | np.random.RandomState | np.random.Generator | None = None,
    ) -> None:
        self.fitness = fitness
        self.features = features
        self.profile = profile
        self.fixed = fixed
        self.bounds = bounds
        self.n_parents = n_parents
        self.n_offspring = n_offspring
        self.n_generations = n_generations
        self.patience = patience
        self.n_restarts = n_restarts
        self.n_bootstrap = n_bootstrap
        self.checkpoint = checkpoint
        self.n_jobs = n_jobs
        self.random_state = random_state
        self.regularization = regularization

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

    def _check_parameters(self) -> None:
        super()._check_parameters()
        if not (isinstance(self.regularization, Real) and 0 <= self.regularization < math.inf):
            raise ValueError(f"regularization must be 0 or more, not {self.regularization!r}.")

    def _encode(self, y: np.ndarray, weight: np.ndarray) -> np.ndarray:
        try:
            classes, codes = np.unique(y, return_inverse=True)
        except TypeError as error:
            raise ValueError("The labels mix text and numbers; use two of one type.") from error
        if len(classes) > 2:
            kind = "continuous" if y.dtype.kind == "f" and (y % 1).any() else "multiclass"
            raise ValueError(
                f"Only binary classification is supported. The targets are {kind}, with "
                f"{len(classes)} values; for scores use SyMSSRegressor or `symss fit similarity`."
            )
        if not np.ptp(codes[weight > 0]):
            raise ValueError(
                f"The pairs hold only one class ({y[weight > 0].tolist()[0]!r}); give both "
                "paraphrases and other pairs."
            )
        self.classes_ = classes
        return codes

    def _orient(self, sample: Sample) -> Sample:
        if self.classes_.tolist() in ([0, 1], [-1, 1]):
            # By convention 1 is a paraphrase; only overwhelming evidence says otherwise.
            is_second = not clearly_falls(sample)
            if not is_second:
                warnings.warn(
                    "The pairs labelled 1 are clearly the less similar ones, so 1 is taken to mean "
                    "'not a paraphrase'. If that is wrong, check the labels.",
                    stacklevel=4,
                )
        else:
            rising, falling = votes(sample)
            is_second = rising >= falling
        self.similar_class_ = self.classes_[int(is_second)]
        return sample if is_second else sample._replace(y=1 - sample.y)

    def _guard(self) -> float:
        return float(self.regularization)

    def _threshold(self, sample: Sample, scores: np.ndarray) -> float:
        named = isinstance(self.fitness, str) and self.fitness in THRESHOLD_FITNESSES
        fitness = str(self.fitness) if named else "accuracy"
        return best_threshold(scores, sample.y, fitness, sample.weight)

    def _calibrate(
        self, sample: Sample, similarity: np.ndarray, threshold: float | None
    ) -> dict[str, float]:
        margin = similarity - (threshold or 0.0)
        # Platt's softened labels keep the slope finite where the classes are apart.
        soft = (sample.y * sample.size + 1) / (sample.size + 2)

        def gradient(slope: float) -> float:
            return sample.weight @ (margin * (soft - expit(slope * margin)))

        low, high = np.array([1e-2, 1e6]) / max(np.abs(margin).max(), 1e-6)
        if gradient(low) > 0 > gradient(high):
            slope = brentq(gradient, low, high, maxiter=500)
        else:
            slope = high if gradient(high) > 0 else low
        return {"intercept": float(-slope * (threshold or 0.0)), "slope": float(slope)}

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
