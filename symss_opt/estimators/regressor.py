"""Weights that follow graded similarity ratings."""

import os
import warnings
from typing import Any

import numpy as np
from sklearn.base import RegressorMixin

from symss_opt.estimators.base import BaseSyMSS
from symss_opt.estimators.evidence import clearly_falls
from symss_opt.evolution import CORRELATIONS, Fitness, Sample
from symss_opt.scoring import WeightProfile


class SyMSSRegressor(RegressorMixin, BaseSyMSS):
    """Learn the role weights whose scores correlate best with similarity ratings.

    A least-squares line then maps scores to the ratings' own scale.

    Parameters
    ----------
    fitness : {"pearson", "spearman"} or callable, default="pearson"
        What the weights maximise. A callable is ``fitness(y, scores) -> float``; it also gets
        ``sample_weight=`` when the pairs are weighted.
    features : RoleFeatures, optional
        Turns text into features. By default the settings of ``profile``, or else
        ``RoleFeatures()``. It is not used when ``X`` is already a matrix.
    profile : WeightProfile, path or str, optional
        Take every weight from this profile, and learn only the line.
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
    _fitnesses = CORRELATIONS

    def __init__(
        self,
        *,
        fitness: Fitness = "pearson",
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

    def _encode(self, y: np.ndarray, weight: np.ndarray) -> np.ndarray:
        try:
            ratings = y.astype(object if y.dtype.kind == "U" else y.dtype).astype(float)
        except (TypeError, ValueError) as error:
            raise ValueError(
                f"Similarity ratings must be numbers ({error}). For two labels use "
                "SyMSSClassifier or `symss fit paraphrase`."
            ) from error
        if not np.isfinite(ratings).all():
            raise ValueError("y contains NaN or infinity; drop those pairs or give them targets.")
        if not np.ptp(ratings[weight > 0]):
            raise ValueError(
                f"The targets are constant (all {ratings[weight > 0][0]:g}), so no weights are "
                "better than others; give pairs with different ratings."
            )
        return ratings

    def _orient(self, sample: Sample) -> Sample:
        if clearly_falls(sample):
            warnings.warn(
                "The ratings clearly fall as pairs grow more alike, so the weights will mean "
                "nothing. If they are distances or ranks, reverse them.",
                stacklevel=4,
            )
        return sample

    def _calibrate(
        self, sample: Sample, similarity: np.ndarray, threshold: float | None
    ) -> dict[str, float]:
        share = sample.weight / sample.weight.sum()
        centred, level = similarity - share @ similarity, share @ sample.y
        varies = np.ptp(similarity) > 1e-12
        slope = share @ (centred * (sample.y - level)) / (share @ centred**2) if varies else 0.0
        line = {"intercept": level - slope * (share @ similarity), "slope": slope}
        if self._has_named_features():
            line |= {"low": sample.y.min(), "high": sample.y.max()}
        return {name: float(value) for name, value in line.items()}
