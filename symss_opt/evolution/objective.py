"""The function that a fit maximises, open to any optimiser."""

import os
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from symss_opt._errors import warn
from symss_opt.evolution.evaluator import Evaluator, in_blocks, threads_for
from symss_opt.evolution.fitnesses import default_fitness, task_of
from symss_opt.evolution.goal import Goal
from symss_opt.evolution.precision import precise_cut
from symss_opt.evolution.priors import Prior, logistic_prior, profile_prior
from symss_opt.evolution.problem import Problem
from symss_opt.evolution.regression import LeastSquares
from symss_opt.evolution.targets import read_sample
from symss_opt.scoring import WeightProfile, raw_scores
from symss_opt.scoring.profile import weight_vector

ProfileLike = WeightProfile | str | os.PathLike[str]

#: Pairs per free weight at which smoothing makes up half of a fitness.
_AMPLE = 400


class Objective:
    """The very function that `SyMSSClassifier` or `SyMSSRegressor` maximises with these settings.

    It takes vectors of genes, one gene in [0, 1] for each free weight. Role genes are scaled to
    shares that sum to 1. A term's gene is 0 for no term; with all of them at 0.5, the terms spread
    the scores about as widely as the roles do. Genes beyond a bound count as if they lay on it.

    Parameters
    ----------
    X : DataFrame or array-like of shape (n_pairs, n_features)
        The output of `RoleFeatures`, or one similarity column per role.
    y : array-like of shape (n_pairs,)
        Ratings, or two labels.
    fitness : str or callable, optional
        As for the estimators. By default "accuracy" if ``y`` has two values, or else "pearson".
    prior, regularization, max_terms, min_precision, fixed, bounds, start
        As for `SyMSSClassifier`. With ``regularization=0`` the value is the plain fitness.
    sample_weight, items, raters : array-like of shape (n_pairs,), optional
        As for the estimators' ``fit``.
    n_jobs : int, optional
        Threads for a large population or data set. It changes no value.

    Attributes
    ----------
    names : list of str
        The weight behind each gene. A weight that is fixed, or that the pairs cannot determine,
        has no gene.
    bounds : ndarray of shape (n_genes, 2)
    n_evaluations, n_estimates : int
        The vectors that have been evaluated, and those that have only been estimated.

    See Also
    --------
    Strategy : The optimiser that the estimators use by default.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).random((200, 3))  # a similarity for each role
    >>> objective = Objective(X, X @ [0.25, 0.5, 0.25], fitness="pearson")
    >>> objective.names
    ['subject', 'verb', 'object']
    >>> objective([[0.5, 1.0, 0.5], [1.0, 1.0, 1.0]]).round(2)
    array([1.  , 0.94])
    >>> objective.profile([0.5, 1.0, 0.5]).weights
    {'subject': 0.25, 'verb': 0.5, 'object': 0.25}
    """

    def __init__(
        self,
        X: Any,
        y: Any,
        fitness: str | Callable[..., Any] | None = None,
        *,
        prior: ProfileLike | None = "auto",
        regularization: float = 1.0,
        max_terms: int | None = None,
        min_precision: float | None = None,
        fixed: Mapping[str, float] | None = None,
        bounds: Mapping[str, tuple[float, float]] | None = None,
        start: ProfileLike | None = None,
        sample_weight: ArrayLike | None = None,
        items: Any = None,
        raters: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        fitness = default_fitness(y) if fitness is None else fitness
        settings = {
            "fitness": fitness,
            "prior": prior,
            "regularization": regularization,
            "max_terms": max_terms,
            "min_precision": min_precision,
            "fixed": fixed,
            "bounds": bounds,
            "start": start,
        }
        goal = Goal.of(task_of(fitness, y), settings)
        rows, identity = read_sample(
            X, y, goal.task, sample_weight, items, raters, not goal.fitness.is_custom
        )
        self._set_up(Problem.of(goal, rows, identity, X), n_jobs)

    def _set_up(self, problem: Problem, n_jobs: int | None) -> None:
        self._problem, self._space = problem, problem.space
        self._n_threads = threads_for(n_jobs)
        names = problem.sample.matrix.layout.names
        self.names = [names[i] for i in np.flatnonzero(self._space.free)]
        self.bounds = np.tile([0.0, 1.0], (len(self.names), 1))
        self.n_evaluations = self.n_estimates = 0

    def __call__(self, vectors: ArrayLike) -> Any:
        """Evaluate vectors. Higher is better, and no value is NaN.

        Parameters
        ----------
        vectors : array-like of shape (n_vectors, n_genes) or (n_genes,)

        Returns
        -------
        ndarray of shape (n_vectors,), or a float for a single vector
            DEAP's ``evaluate`` wants a tuple: ``lambda individual: (objective(individual),)``.
        """
        vectors = np.asarray(vectors, dtype=float)
        weights = self._decode(vectors)
        values = self._values(self._evaluator, weights)
        self.n_evaluations += len(values)
        return values if vectors.ndim == 2 else float(values[0])

    def estimate(self, vectors: ArrayLike) -> np.ndarray | None:
        """Rank vectors that lie close together, at a fraction of the cost of evaluating them.

        Parameters
        ----------
        vectors : array-like of shape (n_vectors, n_genes)

        Returns
        -------
        ndarray of shape (n_vectors,) or None
            None where the fitness has no estimate, or where one would save nothing.
        """
        if not self._evaluator.can_estimate:
            return None
        weights = self._decode(vectors)
        self.n_estimates += len(weights)
        return self._values(self._evaluator.near(weights), weights)

    @cached_property
    def start(self) -> np.ndarray:
        """The vector around which a fit draws its first population."""
        goal, sample, space = self._problem.goal, self._problem.sample, self._space
        if goal.start:
            return self.vector(goal.start)
        # From no terms at all, a run would spend most of its generations on finding their size.
        is_correlation = "similarity" in goal.fitness.tasks and not goal.fitness.is_custom
        needs_terms = is_correlation and goal.prior is None and len(space.free_terms)
        if needs_terms or (space.max_terms is not None and goal.prior != "logistic"):
            return space.encode(LeastSquares([sample], space).weights(space.max_terms))
        return space.encode(self._prior.centre)

    def profile(self, vector: ArrayLike) -> WeightProfile:
        """Return a vector's weights, with the floor and the threshold or line that suit them.

        With ``min_precision`` the threshold is set on the training pairs, which flatter it. The
        classifier cross-validates it instead.

        Parameters
        ----------
        vector : array-like of shape (n_genes,)

        Returns
        -------
        WeightProfile
        """
        if np.ndim(vector) != 1:
            raise ValueError(f"Expected one vector, but got shape {np.shape(vector)}.")
        problem, weights = self._problem, self._decode(vector)[0]
        if (precision := problem.goal.min_precision) is not None:
            cut = precise_cut(raw_scores(problem.sample.matrix, weights), problem.sample, precision)
            if complaint := cut.complaint(precision):
                warn(complaint)
        return problem.profile(weights, {}, draws={})

    def vector(self, profile: ProfileLike) -> np.ndarray:
        """Return the genes of a profile, or of the nearest weights that the settings allow.

        Parameters
        ----------
        profile : WeightProfile, path or shipped name

        Returns
        -------
        ndarray of shape (n_genes,)
        """
        matrix = self._problem.sample.matrix
        return self._space.encode(weight_vector(WeightProfile.load(profile), matrix))

    def _decode(self, vectors: ArrayLike) -> np.ndarray:
        genes = np.atleast_2d(np.asarray(vectors, dtype=float))
        if genes.shape[1:] != (len(self.names),):
            raise ValueError(
                f"Expected vectors of {len(self.names)} genes, one vector in each row, but got "
                f"shape {np.shape(vectors)}. The genes are: {', '.join(self.names)}."
            )
        if np.isnan(genes).any():
            raise ValueError("A vector holds NaN. Every gene must be a number, from 0 to 1.")
        return self._space.decode(genes)

    def _values(self, evaluator: Evaluator, weights: np.ndarray) -> np.ndarray:
        return in_blocks(evaluator, weights, self._n_threads) - self._prior.cost(weights)

    @property
    def _blend(self) -> float:
        """The share of smoothing, which fades as pairs are added."""
        problem = self._problem
        risk = (problem.goal.regularization * len(self.names) * _AMPLE / problem.sample.size) ** 2
        return risk / (1 + risk)

    @cached_property
    def _evaluator(self) -> Evaluator:
        problem = self._problem
        return problem.goal.fitness.on(problem.sample, self._space, self._blend)

    @cached_property
    def _prior(self) -> Prior:
        goal, sample, space = self._problem.goal, self._problem.sample, self._space
        strength, noise = goal.regularization, goal.fitness.noise
        if isinstance(goal.prior, WeightProfile):
            prior = profile_prior(sample, space, strength, weight_vector(goal.prior, sample.matrix))
        elif goal.prior == "logistic":
            prior = logistic_prior(sample, space, strength, self._blend)
        else:
            prior = Prior(space.neutral, np.zeros_like(space.unit))
        return Prior(prior.centre, prior.price * noise, prior.most * noise)


class RunObjective(Objective):
    """The objective of one of a fit's runs, which can tell the run what has been evaluated."""

    def __init__(self, problem: Problem, n_jobs: int | None = None) -> None:
        self._set_up(problem, n_jobs)
        self.listener: Callable[[np.ndarray, np.ndarray], None] | None = None
        goal = problem.goal
        #: Whether the user said where to begin.
        self.is_warm = goal.start is not None
        counts_pairs = "similarity" not in goal.fitness.tasks
        #: A gain no larger than this is not progress: a tenth of a pair, or rounding.
        self.resolution = 0.1 / problem.sample.size if counts_pairs else 1e-9
        #: Whether it is an unsmoothed step function, whose estimates are rough.
        self.is_jagged = counts_pairs and not goal.regularization

    def __getstate__(self) -> dict[str, Any]:
        # An optimiser may send copies to other processes, where the run cannot follow.
        return vars(self) | {"listener": None}

    def __call__(self, vectors: ArrayLike) -> Any:
        """Evaluate vectors."""
        values = super().__call__(vectors)
        if self.listener:
            self.listener(np.atleast_2d(np.asarray(vectors, dtype=float)), np.atleast_1d(values))
        return values
