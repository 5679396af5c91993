"""The tasks of a Pareto front: ratings, labels, or triples that must come out in order."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from symss_opt._names import record_of
from symss_opt.data import TRIPLE_COLUMNS, check_pairs, is_text
from symss_opt.evolution.evaluator import ROUNDING, Evaluator
from symss_opt.evolution.fitnesses import Fitness, default_fitness, find_fitness, task_of
from symss_opt.evolution.sample import Sample
from symss_opt.evolution.targets import check_targets, read_sample
from symss_opt.features import RoleFeatures
from symss_opt.scoring import FeatureMatrix, Layout, PopulationScorer, read_matrix
from symss_opt.scoring.columns import warn_of_other_columns
from symss_opt.scoring.matrix import empty_matrix

_FORMS = "(X, y), (X, y, fitness), (X_closer, X_farther) or (anchor, closer, farther) texts"


class _InOrder(Evaluator):
    """The share of triples in order. The sample lists the closer pairs, then the farther ones."""

    def __init__(self, sample: Sample) -> None:
        super().__init__(sample)
        self._scorer = PopulationScorer(sample.matrix)

    def __call__(self, weights: np.ndarray) -> np.ndarray:
        closer, farther = np.split(self._scorer(weights), 2, axis=1)
        return (closer > farther + ROUNDING).mean(axis=1)


IN_ORDER = Fitness("triples in order", (), _InOrder)


@dataclass(frozen=True)
class Task:
    """Pairs, and the fitness by which weights are judged on them."""

    sample: Sample
    fitness: Fitness
    has_labels: bool
    #: The settings and versions behind the feature matrix.
    record: dict[str, Any]

    def measure(self, similarity: np.ndarray) -> float:
        """Return the fitness of given scores, by treating them as the only role."""
        column = similarity[:, None]
        matrix = FeatureMatrix(Layout(("score",)), column, np.ones_like(column), column[:, :0])
        evaluator = self.fitness.evaluator(self.sample._replace(matrix=matrix))
        return float(evaluator(np.ones((1, 1)))[0])


def read_tasks(
    tasks: Any, features: RoleFeatures, check_columns: Callable[[Layout], object]
) -> dict[str, Task]:
    """Check every task's form, then compute features where there is text, in one column order."""
    if not isinstance(tasks, Mapping) or not tasks:
        raise TypeError(f"tasks must be a dict from each task's name to {_FORMS}.")
    parts = {name: _for_task(name, _take_apart, given) for name, given in tasks.items()}
    if any(is_text(X) for matrices, _, _ in parts.values() for X in matrices):
        check_columns(empty_matrix(features.get_feature_names_out()).layout)
    found: dict[str, Task] = {}
    for name, (matrices, y, fitness) in parts.items():
        matrices = [features.transform(X) if is_text(X) else X for X in matrices]
        first = next(iter(found.values()), None)
        found[name] = _for_task(name, _build, matrices, y, fitness, first)
    return found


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


def _build(matrices: list[Any], y: Any, fitness: Any, first: Task | None) -> Task:
    records = [record_of(X) for X in matrices]
    warn_of_other_columns(matrices[0])
    read = [read_matrix(X) for X in matrices]
    record = next(filter(None, [first.record, *records] if first else records), {})
    if any(own and own["settings"] != record["settings"] for own in records):
        raise ValueError("its feature settings differ; make all matrices with one RoleFeatures.")
    read = [_like(matrix, (first.sample.matrix if first else read[0]).layout) for matrix in read]
    if y is None:
        sample = Sample.of(FeatureMatrix.stack(read), np.repeat([1, 0], len(read[0].mass)))
        return Task(sample, IN_ORDER, False, record)
    kind = task_of(fitness, y)
    sample = read_sample(matrices[0], y, kind)[0]._replace(matrix=read[0])
    return Task(sample, find_fitness(fitness, kind), kind == "paraphrase", record)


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
