"""One set of weights for several tasks: the best trade-offs between them."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle, islice
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_scalar

from symss_opt._progress import progress
from symss_opt.evolution.blas import one_blas_thread
from symss_opt.evolution.calibration import floor_of, odds_line, with_threshold
from symss_opt.evolution.evaluator import in_blocks, threads_for
from symss_opt.evolution.evidence import undetermined
from symss_opt.evolution.front import TERMS, Front
from symss_opt.evolution.limits import Limits, check_max_terms, read_ranges
from symss_opt.evolution.nsga import nsga2, undominated
from symss_opt.evolution.regression import LeastSquares
from symss_opt.evolution.sample import Sample
from symss_opt.evolution.signature import check_random_state, seed_of, signature_of
from symss_opt.evolution.space import Space
from symss_opt.evolution.strategy import check_size
from symss_opt.evolution.tasks import Task, read_tasks
from symss_opt.features import RoleFeatures
from symss_opt.scoring import FeatureMatrix, WeightProfile, raw_scores, to_similarity
from symss_opt.scoring.profile import from_vector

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
        Its scores are on the pairs that were given, so they are training figures.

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
        check_columns=lambda layout: Limits.of(layout, ranges, max_terms),
    )
    seed = seed_of(random_state)
    with one_blas_thread():
        problem = _Problem(read, ranges, max_terms, count_terms, threads_for(n_jobs))
        genes = problem.search(n_profiles, n_generations, np.random.default_rng(seed))
        settings = {
            "n_profiles": n_profiles,
            "n_generations": n_generations,
            "count_terms": count_terms,
        }
        return problem.front(genes, settings, seed)


class _Problem:
    """Several tasks on one set of genes."""

    def __init__(
        self,
        tasks: dict[str, Task],
        ranges: Mapping[str, tuple[float, float]],
        max_terms: int | None,
        count_terms: bool,
        n_threads: int,
    ) -> None:
        self._tasks, self._count_terms, self._n_threads = tasks, count_terms, n_threads
        self._samples = [task.sample for task in tasks.values()]
        matrix = FeatureMatrix.stack([sample.matrix for sample in self._samples])
        self._pooled = Sample.of(matrix, np.concatenate([sample.y for sample in self._samples]))
        self._limits = Limits.of(matrix.layout, ranges, max_terms)
        self._space = Space.of(self._pooled, self._limits)
        self._evaluators = [task.fitness.on(task.sample, self._space) for task in tasks.values()]

    def search(self, size: int, n_generations: int, rng: np.random.Generator) -> np.ndarray:
        """Return the genes of the last population."""
        space = self._space
        if not space.free.any():
            return np.empty((1, 0))
        is_term = np.flatnonzero(space.free) >= space.n_roles
        generations = nsga2(
            self._evaluate, self._first(size, rng), is_term & self._count_terms, rng
        )
        with progress("Evolving the front", n_generations, "generations") as bar:
            for _ in range(n_generations):
                next(generations)
                bar.update()
        return np.array(next(generations))

    def front(self, genes: np.ndarray, settings: dict[str, Any], seed: int) -> Front:
        """Score the profiles as a user would, clipping included, and keep the undominated ones."""
        metrics = {name: task.fitness.name for name, task in self._tasks.items()}
        record = next(filter(None, (task.record for task in self._tasks.values())), {})
        signature = signature_of(self._pooled, record, self._limits, metrics, settings)
        profiles = [self._profile(w, signature | {"seed": seed}) for w in self._space.decode(genes)]
        scores = pd.DataFrame([profile.signature["scores"] for profile in profiles])
        values = scores.to_numpy() * np.where(scores.columns == TERMS, -1, 1)
        scores = scores.iloc[undominated(values)]
        return Front(
            profiles=[
                replace(profiles[row], name=f"front {place}")
                for place, row in enumerate(scores.index)
            ],
            scores=scores.reset_index(drop=True),
            metrics=metrics,
        )

    def _evaluate(self, genes: np.ndarray) -> np.ndarray:
        weights = self._space.decode(genes)
        columns = [in_blocks(each, weights, self._n_threads) for each in self._evaluators]
        if self._count_terms:
            columns.append(-np.count_nonzero(weights[:, self._space.n_roles :], axis=1))
        return np.column_stack(columns)

    def _first(self, size: int, rng: np.random.Generator) -> np.ndarray:
        """Start from least-squares fits to each task alone, and to random mixes of them."""
        space, n_tasks = self._space, len(self._samples)
        mixes = np.vstack([np.eye(n_tasks), rng.dirichlet(np.full(n_tasks, 0.5), size)])[:size]
        sizes: list[Any] = [space.max_terms] * size
        if self._count_terms:
            most = space.n_kept + len(space.free_terms) if sizes[0] is None else sizes[0]
            sizes[n_tasks:] = islice(cycle(range(space.n_kept, most + 1)), max(size - n_tasks, 0))
        fits = LeastSquares(self._samples, space)
        genes = np.array(
            [space.encode(fits.weights(*each, beam=2)) for each in zip(sizes, mixes, strict=True)]
        )
        is_role = np.flatnonzero(space.free) < space.n_roles
        return (genes + is_role * rng.normal(0, _ROLE_SPREAD, genes.shape)).clip(0, 1)

    def _profile(self, weights: np.ndarray, signature: dict[str, Any]) -> WeightProfile:
        tasks = self._tasks
        raw = {name: raw_scores(task.sample.matrix, weights) for name, task in tasks.items()}
        floor = min(floor_of(task.sample, raw[name]) for name, task in tasks.items())
        fields: dict[str, Any] = {}
        # Two tasks of labels would each want a threshold of their own.
        if len(labelled := [name for name, task in tasks.items() if task.has_labels]) == 1:
            task, own = tasks[labelled[0]], raw[labelled[0]]
            cut = task.fitness.threshold(own, task.sample.y, task.sample.weight)
            floor, threshold = with_threshold(cut, floor, is_on_grid=task.fitness.grid is not None)
            line = odds_line(task.sample, to_similarity(own, floor), threshold)
            fields = {"threshold": threshold, "calibration": line}
        scores: dict[str, float] = {}
        for name, task in tasks.items():
            similarity = to_similarity(raw[name], floor)
            is_own = task.sample.matrix.is_own  # Such a matrix may have any scale.
            scores[name] = task.measure(similarity if is_own else similarity.clip(0, 1))
        if self._count_terms:
            scores[TERMS] = int(np.count_nonzero(weights[self._space.n_roles :]))
        is_fitted = self._space.free & (weights > 0)
        return from_vector(
            weights,
            self._pooled.matrix.layout,
            floor=floor,
            features=signature["features"],
            undetermined=undetermined(self._pooled, is_fitted, self._limits),
            signature=signature | {"scores": scores},
            **fields,
        )
