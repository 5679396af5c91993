"""The tasks of a Pareto front: ratings, labels, or triples that must come out in order."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from symss_opt._names import TERMS, record_of
from symss_opt.data import TRIPLE_COLUMNS, check_pairs, is_text
from symss_opt.features import RoleFeatures
from symss_opt.fitting.fitness.evaluator import ROUNDING, Evaluator
from symss_opt.fitting.fitness.registry import Fitness, default_fitness, find_fitness, task_of
from symss_opt.fitting.targets import check_targets, read_training
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import (
    FeatureMatrix,
    Layout,
    PopulationScorer,
    WeightProfile,
    raw_scores,
    read_matrix,
    to_similarity,
)
from symss_opt.scoring.matrix import empty_matrix
from symss_opt.scoring.profile import weight_vector

_FORMS = "(X, y), (X, y, fitness), (X_closer, X_farther) or (anchor, closer, farther) texts"


class _InOrder(Evaluator):
    """The share of triples in order. The sample lists the closer pairs, then the farther ones."""

    def __init__(self, training: TrainingSet) -> None:
        super().__init__(training)
        self._scorer = PopulationScorer(training.matrix)

    def __call__(self, weights: np.ndarray) -> np.ndarray:
        closer, farther = np.split(self._scorer(weights), 2, axis=1)
        return (closer > farther + ROUNDING).mean(axis=1)


IN_ORDER = Fitness("triples in order", (), _InOrder)


def read_tasks(
    tasks: Any, features: RoleFeatures, check_columns: Callable[[Layout], object]
) -> dict[str, tuple[TrainingSet, Fitness]]:
    """Check every task's form, then compute features where there is text, in one column order."""
    if not isinstance(tasks, Mapping) or not tasks:
        raise TypeError(f"tasks must be a dict from each task's name to {_FORMS}.")
    parts = {name: _for_task(name, _take_apart, given) for name, given in tasks.items()}
    if any(is_text(X) for matrices, _, _ in parts.values() for X in matrices):
        check_columns(empty_matrix(features.get_feature_names_out()).layout)
    found: dict[str, tuple[TrainingSet, Fitness]] = {}
    for name, (matrices, y, fitness) in parts.items():
        matrices = [features.transform(X) if is_text(X) else X for X in matrices]
        first = next((training for training, _ in found.values()), None)
        found[name] = _for_task(name, _build, matrices, y, fitness, first)
    return found


def scores_of(
    profile: WeightProfile, tasks: Mapping[str, tuple[TrainingSet, Fitness]], count_terms: bool
) -> dict[str, float]:
    """Judge a profile on each task, by the scores that a user would get from it."""
    scores: dict[str, float] = {}
    for name, (training, fitness) in tasks.items():
        matrix = training.matrix
        found = to_similarity(raw_scores(matrix, weight_vector(profile, matrix)), profile.floor)
        # A user's matrix may have any scale.
        scores[name] = fitness.measure(found if matrix.is_own else found.clip(0, 1), training)
    return scores | ({TERMS: n_terms(profile)} if count_terms else {})


def n_terms(profile: WeightProfile) -> int:
    """Count the penalties and bonuses that are above zero."""
    return sum(factor > 0 for factor in (profile.penalties | profile.bonuses).values())


def _for_task(name: str, step: Any, *arguments: Any) -> Any:
    try:
        return step(*arguments)
    except (TypeError, ValueError) as error:
        raise ValueError(f"Task {name!r}: {error}") from error


def _take_apart(given: Any) -> tuple[list[Any], Any, Any]:
    """Return a task's pairs or matrices, its targets and its fitness; for triples, two Nones."""
    if isinstance(given, pd.DataFrame) and set(TRIPLE_COLUMNS) <= set(given):
        given = given[list(TRIPLE_COLUMNS)].to_numpy()
    if not isinstance(given, list | tuple | np.ndarray) or not len(given):
        raise TypeError(f"expected {_FORMS}.")
    if all(isinstance(row, list | tuple | np.ndarray) and len(row) == 3 for row in given) and all(
        isinstance(text, str) for text in given[0]
    ):
        return [check_pairs([(row[0], row[side]) for row in given]) for side in (1, 2)], None, None
    if len(given) not in (2, 3):
        raise TypeError(f"expected {_FORMS}.")
    X, y, *named = given
    if not named and np.ndim(y) == 2 and np.shape(y)[1] > 1:
        if len(X) != len(y):
            raise ValueError(f"{len(X)} closer pairs cannot go with {len(y)} farther ones.")
        return [X, y], None, None
    y = check_targets(y, len(X))
    fitness = named[0] if named else default_fitness(y)
    find_fitness(fitness, None)
    return [X], y, fitness


def _build(
    matrices: list[Any], y: Any, fitness: Any, first: TrainingSet | None
) -> tuple[TrainingSet, Fitness]:
    records = [record_of(X) for X in matrices]
    read = [read_matrix(X) for X in matrices]
    record = next(filter(None, [first.record, *records] if first else records), {})
    if any(own and own["settings"] != record["settings"] for own in records):
        raise ValueError("its feature settings differ; make all matrices with one RoleFeatures.")
    read = [_like(matrix, (first.matrix if first else read[0]).layout) for matrix in read]
    if y is None:
        training = TrainingSet.of(FeatureMatrix.stack(read), np.repeat([1, 0], len(read[0].mass)))
        return replace(training, record=record), IN_ORDER
    kind = task_of(fitness, y)
    training = replace(read_training(kind, matrices[0], y), matrix=read[0], record=record)
    return training, find_fitness(fitness, kind)


def _like(matrix: FeatureMatrix, layout: Layout) -> FeatureMatrix:
    """Put a matrix's columns in another's order."""
    own = matrix.layout
    if odd := sorted(name for a, b in zip(own, layout, strict=True) for name in set(a) ^ set(b)):
        raise ValueError(f"all tasks need the same columns, but some lack: {', '.join(odd)}.")
    order, n_roles = np.array([own.names.index(name) for name in layout.names]), len(own.roles)
    roles, terms = order[:n_roles], order[n_roles:] - n_roles
    return matrix._replace(
        layout=layout,
        similarity=matrix.similarity[:, roles],
        mass=matrix.mass[:, roles],
        terms=matrix.terms[:, terms],
    )
