"""The Pareto front of several tasks, by NSGA-II on their objectives."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_scalar

from symss_opt._names import TERMS
from symss_opt._progress import progress
from symss_opt.evolution.blas import one_blas_thread
from symss_opt.evolution.nsga import nsga2, undominated
from symss_opt.evolution.seeds import check_random_state, seed_of
from symss_opt.evolution.strategy import check_size
from symss_opt.features import RoleFeatures
from symss_opt.fitting.evidence import Evidence
from symss_opt.fitting.goal import Goal, check_max_terms, read_ranges
from symss_opt.fitting.objective import Objective
from symss_opt.fitting.profiles import profile_of, signature_of
from symss_opt.fitting.regression import LeastSquares
from symss_opt.fitting.space import Space
from symss_opt.fitting.training import TrainingSet
from symss_opt.fronts.result import Front
from symss_opt.fronts.tasks import read_tasks, scores_of
from symss_opt.scoring import FeatureMatrix

#: The spread of the role genes in the first population.
_ROLE_SPREAD = 0.05


def pareto_front(
    tasks: Mapping[str, Any],
    *,
    count_terms: bool = False,
    max_terms: int | None = None,
    fixed: Mapping[str, float] | None = None,
    bounds: Mapping[str, tuple[float, float]] | None = None,
    features: RoleFeatures | None = None,
    n_profiles: int = 100,
    n_generations: int = 200,
    n_jobs: int | None = None,
    random_state: int | np.random.RandomState | np.random.Generator | None = None,
) -> Front:
    """Find profiles that cannot gain on one task without losing on another, by NSGA-II.

    Parameters
    ----------
    tasks : dict
        Each task by its name, in one of these forms. ``X`` is a feature matrix or pairs of texts.

        - ``(X, y)``: ratings, judged by Pearson's r; or two labels, by accuracy at the best
          threshold.
        - ``(X, y, fitness)``: the same with any fitness that the estimators take.
        - Triples, judged by the share in which the anchor scores higher with ``closer`` than with
          ``farther``: a list of (anchor, closer, farther) texts, a DataFrame with those columns, or
          ``(X_closer, X_farther)``.
    count_terms : bool, default=False
        Make few penalties and bonuses one more objective, ``"terms"``. One task is then enough.
    max_terms, fixed, bounds
        As for the estimators.
    features : RoleFeatures, optional
        Turns text into features.
    n_profiles : int, default=100
        The size of the population, and so the most profiles on the front.
    n_generations : int, default=200
    n_jobs : int, optional
        Workers for parsing and for very large data. It changes no result.
    random_state : int, RandomState or Generator, optional

    Returns
    -------
    Front
        Its scores are on the pairs that were given, so they are training figures. Its
        ``evaluate`` gives those on other pairs.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).random((200, 2))  # the similarity of subjects and of verbs
    >>> tasks = {"who": (X, X @ [0.8, 0.2]), "what": (X, X @ [0.2, 0.8])}
    >>> front = pareto_front(tasks, n_generations=20, random_state=0)
    >>> front.scores.max().round(2).to_dict()
    {'who': 1.0, 'what': 1.0}
    >>> round(front.choose().weights["verb"], 1)
    0.5
    """
    check_size(n_profiles, "n_profiles", 4)
    check_scalar(n_generations, "n_generations", Integral, min_val=1)
    check_scalar(count_terms, "count_terms", bool)
    check_random_state(random_state)
    ranges, max_terms = read_ranges(fixed, bounds), check_max_terms(max_terms)
    if isinstance(tasks, Mapping) and (len(tasks) + count_terms < 2 or TERMS in tasks):
        raise ValueError(
            "A front needs two or more tasks, or one with count_terms=True, and none of them "
            f"named {TERMS!r}."
        )
    read = read_tasks(
        tasks,
        RoleFeatures(n_jobs=n_jobs) if features is None else features,
        check_columns=lambda layout: Space.within(layout, ranges, max_terms),
    )
    seed, parts = seed_of(random_state), [training for training, _ in read.values()]
    stacked = FeatureMatrix.stack([part.matrix for part in parts])
    whole = TrainingSet.of(stacked, np.concatenate([part.y for part in parts]))
    whole = replace(whole, record=parts[-1].record)
    settings = {
        "n_profiles": n_profiles,
        "n_generations": n_generations,
        "count_terms": count_terms,
    }
    with one_blas_thread():
        space = Space.within(stacked.layout, ranges, max_terms).fitted_to(whole)
        goal = partial(Goal, ranges=ranges, max_terms=max_terms)
        objectives = [
            Objective.of(goal(kind=None, fitness=fitness), training, space, n_jobs)
            for training, fitness in read.values()
        ]
        genes = _evolve(objectives, np.random.default_rng(seed), **settings)
        metrics = {name: fitness.name for name, (_, fitness) in read.items()}
        signature = signature_of(whole, objectives[0], metrics, settings) | {"seed": seed}
        evidence = Evidence(whole)
        profiles = [profile_of(weights, objectives, evidence) for weights in space.decode(genes)]
        rows = [scores_of(profile, read, count_terms) for profile in profiles]
    # Scored as a user would, clipping included, some profiles are no longer on the front.
    scores = pd.DataFrame(rows)
    kept = undominated(scores.to_numpy() * np.where(scores.columns == TERMS, -1, 1))
    return Front(
        profiles=[
            replace(profiles[i], name=f"front {place}", signature=signature | {"scores": rows[i]})
            for place, i in enumerate(kept)
        ],
        scores=scores.iloc[kept].reset_index(drop=True),
        metrics=metrics,
        trained={name: (fitness, part.labels) for name, (part, fitness) in read.items()},
        features=features,
    )


def _evolve(
    objectives: list[Objective],
    rng: np.random.Generator,
    n_profiles: int,
    n_generations: int,
    count_terms: int,
) -> np.ndarray:
    """Return the genes of the last population."""
    space = objectives[0].space
    if not space.free.any():
        return np.empty((1, 0))

    def evaluate(genes: np.ndarray) -> np.ndarray:
        columns = [objective(genes) for objective in objectives]
        if count_terms:
            columns.append(-np.count_nonzero(space.decode(genes)[:, space.n_roles :], axis=1))
        return np.column_stack(columns)

    is_term = np.flatnonzero(space.free) >= space.n_roles
    first = _least_squares(objectives, n_profiles, bool(count_terms), rng)
    first = (first + ~is_term * rng.normal(0, _ROLE_SPREAD, first.shape)).clip(0, 1)
    generations = nsga2(evaluate, first, is_term & bool(count_terms), rng)
    with progress("Evolving the front", n_generations, "generations") as bar:
        for _ in range(n_generations):
            next(generations)
            bar.update()
    return np.array(next(generations))


def _least_squares(
    objectives: list[Objective], size: int, count_terms: bool, rng: np.random.Generator
) -> np.ndarray:
    """Return the genes of least-squares fits to each task alone, and to random mixes of them."""
    space, n_tasks = objectives[0].space, len(objectives)
    mixes = np.vstack([np.eye(n_tasks), rng.dirichlet(np.full(n_tasks, 0.5), size)])[:size]
    sizes: list[Any] = [space.max_terms] * size
    if count_terms:
        most = space.n_kept + len(space.free_terms) if sizes[0] is None else sizes[0]
        sizes[n_tasks:] = islice(cycle(range(space.n_kept, most + 1)), max(size - n_tasks, 0))
    fits = LeastSquares([objective.training for objective in objectives], space)
    return np.array(
        [space.encode(fits.weights(*each, beam=2)) for each in zip(sizes, mixes, strict=True)]
    )
