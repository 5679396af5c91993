"""Weights and a threshold that tell paraphrases from other pairs."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.base import ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from symss_opt.estimators.base import BaseSyMSS
from symss_opt.estimators.inputs import class_weights
from symss_opt.evolution import Generation
from symss_opt.evolution.objective import ProfileLike
from symss_opt.evolution.sample import Sample
from symss_opt.evolution.targets import encode_labels, orient_labels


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
    prior : WeightProfile, path or str, or None, default="auto"
        The weights that the fit is pulled towards, less so as pairs are added. With fewer than
        about 1,000 pairs of text use "general", which keeps what so few pairs cannot teach.
        "logistic" is equal roles with the factors of a logistic regression on the same pairs, and
        in effect sets the penalties. "auto" is "logistic" for the first three fitnesses and for
        ``min_precision``, and None for the others.
    regularization : float, default=1.0
        The strength of the prior's pull, and of the smoothing over nearby thresholds. With 0 the
        plain fitness is maximised, which scores higher on the training pairs and lower on new ones.
    max_terms : int, optional
        The most penalties and bonuses that may be above zero.
    min_precision : float, optional
        Seek the most recall at this precision, with a threshold that is cross-validated so that it
        holds on new pairs of the same kind. `fit` raises if the pairs cannot support it.
    class_weight : dict or "balanced", optional
        A weight for each label, by which ``sample_weight`` is multiplied; "balanced" gives both
        labels the same total. It cannot go with ``min_precision``.
    features : RoleFeatures, optional
        Turns text into features. By default the settings of ``profile``, ``start`` or ``prior``,
        or else ``RoleFeatures()``. Beside a matrix that has lost its settings, it says how that
        was made.
    profile : WeightProfile, path or str, optional
        Take every weight from this profile, and learn only the threshold.
    fixed : dict of str to float, optional
        Weights to hold, by the name of a role, penalty or bonus. A role's weight is its share of
        1; when all roles are given, any scale will do. These override ``profile``.
    bounds : dict of str to (float, float), optional
        The range of a free weight, on the same scale.
    optimizer : deap Toolbox or callable, optional
        In place of `symss_opt.evolution.Strategy`: a toolbox with ``mate``, ``mutate`` and
        ``select`` for the textbook (μ+λ) algorithm, or ``optimizer(objective, rng)``, which
        returns the best vector of a `symss_opt.evolution.Objective`.
    start : WeightProfile, path or str, optional
        Begin the search at these weights. Unlike a prior, they do not pull.
    callback : callable, optional
        Gets a `symss_opt.evolution.Generation` after each generation of each restart. Returning
        True ends that restart.
    n_parents, n_offspring : int, default=30 and 200
        μ and λ of the evolution strategy.
    n_generations : int, default=100
        The most generations in one run.
    patience : int or None, default=25
        End a run after this many generations without progress. None runs them all.
    n_restarts : int, default=1
        Independent runs, of which the best is kept.
    n_bootstrap : int, default=0
        Refits on resampled items and raters, which give ``profile_.intervals``; 200 is enough.
    checkpoint : path, optional
        A folder in which runs save their state. The same fit resumes from it, to the same result.
        It cannot go with ``optimizer``.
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
        For each restart and generation: the best and mean fitness, and the best weights.
    population_ : list of DEAP individuals
        The last parents of the best restart, as vectors of the objective's genes.
    logbook_ : deap.tools.Logbook
        The generations of the best restart.
    n_evaluations_, n_estimates_ : int
        The vectors that all restarts evaluated, and those that they only estimated.
    n_features_in_ : int
        The number of columns of ``X``; 2 for pairs of texts.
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

    def __init__(
        self,
        *,
        fitness: str | Callable[..., Any] = "accuracy",
        prior: ProfileLike | None = "auto",
        regularization: float = 1.0,
        max_terms: int | None = None,
        min_precision: float | None = None,
        class_weight: dict[Any, float] | str | None = None,
        features: Any = None,
        profile: ProfileLike | None = None,
        fixed: dict[str, float] | None = None,
        bounds: dict[str, tuple[float, float]] | None = None,
        optimizer: Any = None,
        start: ProfileLike | None = None,
        callback: Callable[[Generation], Any] | None = None,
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
        self.prior = prior
        self.regularization = regularization
        self.max_terms = max_terms
        self.min_precision = min_precision
        self.class_weight = class_weight
        self.features = features
        self.profile = profile
        self.fixed = fixed
        self.bounds = bounds
        self.optimizer = optimizer
        self.start = start
        self.callback = callback
        self.n_parents = n_parents
        self.n_offspring = n_offspring
        self.n_generations = n_generations
        self.patience = patience
        self.n_restarts = n_restarts
        self.n_bootstrap = n_bootstrap
        self.checkpoint = checkpoint
        self.n_jobs = n_jobs
        self.random_state = random_state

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

    def _encode(self, y: np.ndarray, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        self.classes_, codes = encode_labels(y, weight)
        return codes, weight * class_weights(self.class_weight, self.classes_, codes, weight)[codes]

    def _orient(self, sample: Sample) -> Sample:
        sample, self.similar_class_ = orient_labels(sample, self.classes_)
        return sample

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
