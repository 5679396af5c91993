"""Weights that follow graded similarity ratings."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.base import RegressorMixin

from symss_opt.estimators.base import BaseSyMSS
from symss_opt.evolution import Generation
from symss_opt.evolution.objective import ProfileLike
from symss_opt.evolution.sample import Sample
from symss_opt.evolution.targets import encode_ratings, warn_if_ratings_fall


class SyMSSRegressor(RegressorMixin, BaseSyMSS):
    """Learn the role weights whose scores correlate best with similarity ratings.

    A least-squares line then maps scores to the ratings' own scale.

    Parameters
    ----------
    fitness : {"pearson", "spearman"} or callable, default="pearson"
        What the weights maximise. A callable is ``fitness(y, scores) -> float``; it also gets
        ``sample_weight=`` when the pairs are weighted.
    prior : WeightProfile, path or str, or None, default="auto"
        The weights that the fit is pulled towards, less so as pairs are added. With fewer than
        about 1,000 pairs of text use "general", which keeps what so few pairs cannot teach.
        "auto" is None.
    regularization : float, default=1.0
        The strength of the prior's pull.
    max_terms : int, optional
        The most penalties and bonuses that may be above zero.
    standardize : bool, default=False
        Give every rater's ratings the same mean and spread first. It needs ``raters`` in `fit`,
        and suits studies in which each rater saw a like mix of items.
    features : RoleFeatures, optional
        Turns text into features. By default the settings of ``profile``, ``start`` or ``prior``,
        or else ``RoleFeatures()``. Beside a matrix that has lost its settings, it says how that
        was made.
    profile : WeightProfile, path or str, optional
        Take every weight from this profile, and learn only the line.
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

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).random((200, 3))  # a similarity for each role
    >>> model = SyMSSRegressor(random_state=0).fit(X, 5 * X @ [0.3, 0.5, 0.2])
    >>> model.weights_.round(2).to_dict()
    {'subject': 0.3, 'verb': 0.5, 'object': 0.2}
    >>> model.predict([[1.0, 0.0, 1.0]]).round(2)
    array([2.5])
    """

    _task = "similarity"

    def __init__(
        self,
        *,
        fitness: str | Callable[..., Any] = "pearson",
        prior: ProfileLike | None = "auto",
        regularization: float = 1.0,
        max_terms: int | None = None,
        standardize: bool = False,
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
        self.standardize = standardize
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

    def predict(self, X: Any) -> np.ndarray:
        """Predict ratings. For text and named features they stay within the training range.

        Parameters
        ----------
        X : pairs of texts, DataFrame or array-like of shape (n_pairs, n_features)

        Returns
        -------
        ndarray of shape (n_pairs,)
        """
        similarity = self._similarity(X)
        line = self.profile_.calibration
        ratings = line["intercept"] + line["slope"] * similarity
        return ratings.clip(line.get("low", -np.inf), line.get("high", np.inf))

    def _encode(self, y: np.ndarray, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return encode_ratings(y, weight), weight

    def _orient(self, sample: Sample) -> Sample:
        warn_if_ratings_fall(sample)
        return sample
