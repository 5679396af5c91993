"""The function that a fit maximises, open to any optimiser."""

import math
import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from symss_opt._errors import warn
from symss_opt.fitting.evidence import Evidence
from symss_opt.fitting.fitness.evaluator import Evaluator, in_blocks, threads_for
from symss_opt.fitting.fitness.order import PairwiseLogit
from symss_opt.fitting.fitness.precision import check_enough_pairs, precise_cut
from symss_opt.fitting.fitness.registry import PAIRWISE_LOGIT, default_fitness, kind_of
from symss_opt.fitting.goal import Goal
from symss_opt.fitting.priors import Prior, known_to, logistic_prior, profile_prior
from symss_opt.fitting.profiles import profile_of, signature_of
from symss_opt.fitting.regression import LeastSquares
from symss_opt.fitting.resampling import pool, sampling_of
from symss_opt.fitting.space import Space
from symss_opt.fitting.targets import read_training
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import WeightProfile, raw_scores
from symss_opt.scoring.profile import weight_vector

ProfileLike = WeightProfile | str | os.PathLike[str]

#: Pairs per free weight at which smoothing makes up half of a fitness.
_AMPLE = 400
#: The spread of the first population's genes, around a given start and around any other.
_WARM, _COLD = 0.03, 0.15
_N_PROBES = 30
#: Chosen so that refits vary as widely as they do when run to their end, on three corpora.
_NOISE = 0.016


class Objective:
    """The very function that an estimator maximises with these settings.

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
        With ``groups``, "pairwise_logit".
    prior, regularization, max_terms, min_precision, fixed, bounds, start
        As for `SyMSSClassifier`. With ``regularization=0`` the value is the plain fitness.
    sample_weight, groups, items, raters : array-like of shape (n_pairs,), optional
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
        groups: Any = None,
        items: Any = None,
        raters: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        if fitness is None:
            fitness = default_fitness(y) if groups is None else PAIRWISE_LOGIT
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
        kind = kind_of(fitness, y) if groups is None else "ranking"
        goal, ids = Goal.of(kind, settings), {"groups": groups, "items": items, "raters": raters}
        rows = read_training(
            kind, X, y, sample_weight, pools_repeats=not goal.fitness.is_custom, **ids
        )
        self._set_up(*pose(goal, rows), n_jobs)

    @classmethod
    def of(
        cls, goal: Goal, training: TrainingSet, space: Space, n_jobs: int | None = None
    ) -> "Objective":
        """Make an objective from parts that have been checked; for use within the package."""
        objective = cls.__new__(cls)
        objective._set_up(goal, training, space, n_jobs)
        return objective

    def _set_up(self, goal: Goal, training: TrainingSet, space: Space, n_jobs: int | None) -> None:
        self.goal, self.training, self.space = goal, training, space
        self._n_threads = threads_for(n_jobs)
        self.names = [space.layout.names[i] for i in np.flatnonzero(space.free)]
        self.bounds = np.tile([0.0, 1.0], (len(self.names), 1))
        self.n_evaluations = self.n_estimates = 0
        self.listener: Callable[[np.ndarray, np.ndarray], None] | None = None
        self.spread: Any = _WARM if goal.start or goal.fitness.name == PAIRWISE_LOGIT else _COLD
        self._is_rough = False
        self.is_jagged = goal.fitness.counts_pairs and not goal.regularization

    def __getstate__(self) -> dict[str, Any]:
        # A run cannot follow a copy into another process, and the evaluator is quickly rebuilt.
        return {k: v for k, v in vars(self).items() if k != "_evaluator"} | {"listener": None}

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
        if self.listener:
            self.listener(np.atleast_2d(vectors), values)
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
        goal, training, space = self.goal, self.training, self.space
        if goal.start:
            return self.vector(goal.start)
        if goal.fitness.name == PAIRWISE_LOGIT:
            return space.encode(self.solve(self._prior.centre))
        # From no terms at all, a run would spend most of its generations on finding their size.
        is_correlation = not (goal.fitness.counts_pairs or goal.fitness.is_custom)
        needs_terms = is_correlation and goal.prior is None and len(space.free_terms)
        if needs_terms or (space.max_terms is not None and goal.prior != "logistic"):
            return space.encode(LeastSquares([training], space).weights(space.max_terms))
        weights = self._prior.centre
        if (
            isinstance(goal.prior, WeightProfile)
            and not (known := known_to(goal.prior, space)).all()
        ):
            rest = space.holding(known, space.repair(weights[None])[0])
            weights = LeastSquares([training], rest).weights(None)
        return space.encode(weights)

    @property
    def starts_near(self) -> bool:
        """Whether a few generations lead from `start` to the best weights.

        A step function that no regression leads the way on, or a choice of terms, takes many.
        """
        fitness, has_lead = self.goal.fitness, self.goal.prior == "logistic"
        is_smooth = not (fitness.counts_pairs or fitness.is_custom)
        return (is_smooth or (has_lead and not self.is_jagged)) and self.space.max_terms is None

    def make_rough(self) -> None:
        """Let a refit end once gains are mere noise, and start near a logistic prior's terms.

        The roles start afresh: from the best ones on all the pairs, refits would stay on that peak
        where there are several, and the intervals would be too narrow.
        """
        self._is_rough = True
        if self.goal.prior == "logistic":
            is_term = np.flatnonzero(self.space.free) >= self.space.n_roles
            self.spread = np.where(is_term, _WARM, self.spread)

    def resolution(self, best: float) -> float:
        """Return the least gain that is progress, for a run that has reached a value."""
        fitness, size = self.goal.fitness, self.training.size
        if not self._is_rough:
            return fitness.resolution / size or 1e-9
        # A small part of what the fitness would change by on another sample.
        if fitness.resolution:
            return _NOISE * fitness.noise / math.sqrt(size)
        return max(_NOISE * (1 - best**2) / size, 1e-9)

    def solve(self, weights: np.ndarray) -> np.ndarray:
        """Climb to the best weights of a pairwise logit; for use within the package."""
        space, evaluator = self.space, self._evaluator
        if space.max_terms is not None:
            chosen = LeastSquares([self.training], space).weights(space.max_terms)
            space = space.holding((chosen == 0) & (space.low == 0), 0)
        weights = space.repair(weights[None])[0]
        return cast("PairwiseLogit", evaluator).solve(space, self._prior, weights)

    def is_flat(self, vector: ArrayLike) -> bool:
        """Say whether the plain fitness is the same here as at many other vectors."""
        others = np.random.default_rng(0).random((_N_PROBES, len(self.names)))
        values = (in_blocks(self._evaluator, self._decode(v))[0] for v in (vector, *others))
        first = next(values)
        return all(math.isclose(value, first, rel_tol=1e-12) for value in values)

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
        training, weights = self.training, self._decode(vector)[0]
        if (precision := self.goal.min_precision) is not None:
            cut = precise_cut(raw_scores(training.matrix, weights), training, precision)
            if complaint := cut.complaint(precision):
                warn(complaint)
        return self.describe(weights, {}, draws={})

    def describe(
        self,
        weights: np.ndarray,
        settings: Mapping[str, Any],
        draws: dict[str, list[float]],
        **outcome: Any,
    ) -> WeightProfile:
        """Build the profile of weights, with a fit's settings and outcome; for use by a fit."""
        goal, training = self.goal, self.training
        settings = {
            **settings,
            "regularization": goal.regularization,
            "prior": _named(goal.prior),
            "start": _named(goal.start),
            "min_precision": goal.min_precision,
        }
        signature = signature_of(training, self, goal.fitness.name, settings)
        if draws and (sampling := sampling_of(training)):
            signature["sampling"] = sampling
        signature |= outcome
        return profile_of(
            weights, [self], Evidence(training), task=goal.kind, signature=signature, draws=draws
        )

    def vector(self, profile: ProfileLike) -> np.ndarray:
        """Return the genes of a profile, or of the nearest weights that the settings allow.

        Parameters
        ----------
        profile : WeightProfile, path or shipped name

        Returns
        -------
        ndarray of shape (n_genes,)
        """
        return self.space.encode(weight_vector(WeightProfile.load(profile), self.training.matrix))

    def _decode(self, vectors: ArrayLike) -> np.ndarray:
        genes = np.atleast_2d(np.asarray(vectors, dtype=float))
        if genes.shape[1:] != (len(self.names),):
            raise ValueError(
                f"Expected vectors of {len(self.names)} genes, one vector in each row, but got "
                f"shape {np.shape(vectors)}. The genes are: {', '.join(self.names)}."
            )
        if np.isnan(genes).any():
            raise ValueError("A vector holds NaN. Every gene must be a number, from 0 to 1.")
        return self.space.decode(genes)

    def _values(self, evaluator: Evaluator, weights: np.ndarray) -> np.ndarray:
        return in_blocks(evaluator, weights, self._n_threads) - self._prior.cost(weights)

    @property
    def _blend(self) -> float:
        """The share of smoothing, which fades as pairs are added."""
        risk = (self.goal.regularization * len(self.names) * _AMPLE / self.training.size) ** 2
        return risk / (1 + risk)

    @cached_property
    def _evaluator(self) -> Evaluator:
        return self.goal.fitness.on(self.training, self.space, self._blend)

    @cached_property
    def _prior(self) -> Prior:
        goal, training, space = self.goal, self.training, self.space
        strength, noise = goal.regularization, goal.fitness.noise
        if isinstance(goal.prior, WeightProfile):
            prior = profile_prior(training, space, strength, goal.prior)
        elif goal.prior == "logistic":
            prior = logistic_prior(training, space, strength, self._blend)
        else:
            prior = Prior(space.neutral, np.zeros_like(space.step))
        return Prior(prior.centre, prior.price * noise, prior.most * noise)


def pose(goal: Goal, rows: TrainingSet) -> tuple[Goal, TrainingSet, Space]:
    """Pool the rows, and suit a goal to them."""
    rows = rows.by_order() if goal.kind == "ranking" else rows
    # A user's fitness may rely on the order of the pairs.
    training = pool(rows, keep_order=goal.fitness.is_custom)
    settings = training.record.get("settings", {})
    goal = goal.for_features(settings)
    space, prior = goal.space(training.matrix, settings), goal.prior
    if goal.min_precision is not None:
        check_enough_pairs(training, goal.min_precision)
    goal = replace(goal, fitness=goal.fitness.bound(training))
    if not isinstance(prior, WeightProfile):
        return goal, training, space.fitted_to(training)
    centre = weight_vector(prior, training.matrix)
    return goal, training, space.fitted_to(training, centre, known_to(prior, space))


def _named(source: WeightProfile | str | None) -> str | None:
    return (source.name or "an unnamed profile") if isinstance(source, WeightProfile) else source
