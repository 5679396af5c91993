"""The tasks of a Pareto front: ratings, labels, or triples that must come out in order."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from symss_opt._names import TERMS, record_of
from symss_opt.data import check_pairs, is_text
from symss_opt.data.ids import Ids, text_ids
from symss_opt.data.triples import as_groups, is_triples
from symss_opt.features import RoleFeatures
from symss_opt.fitting.fitness.order import InOrder
from symss_opt.fitting.fitness.registry import Fitness, default_fitness, find_fitness, kind_of
from symss_opt.fitting.fitness.thresholds import counts_below
from symss_opt.fitting.targets import check_targets, read_training
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import (
    FeatureMatrix,
    Layout,
    WeightProfile,
    raw_scores,
    read_matrix,
    to_similarity,
)
from symss_opt.scoring.matrix import empty_matrix
from symss_opt.scoring.profile import weight_vector

_FORMS = "(X, y), (X, y, fitness), (X_closer, X_farther) or (anchor, closer, farther) texts"


IN_ORDER = Fitness("triples in order", (), InOrder)


def read_tasks(
    tasks: Any,
    features: RoleFeatures,
    check_columns: Callable[[Layout], object] = id,
    trained: Mapping[str, tuple[Fitness, Any]] | None = None,
) -> dict[str, tuple[TrainingSet, Fitness]]:
    """Check every task's form, then compute features where there is text, in one column order.

    ``trained`` has the fitness and the labels of tasks whose names a front already knows.
    """
    if not isinstance(tasks, Mapping) or not tasks:
        raise TypeError(f"tasks must be a dict from each task's name to {_FORMS}.")
    parts = {name: _for_task(name, _take_apart, given) for name, given in tasks.items()}
    if any(is_text(X) for matrices, _, _ in parts.values() for X in matrices):
        check_columns(empty_matrix(features.get_feature_names_out()).layout)
    found: dict[str, tuple[TrainingSet, Fitness]] = {}
    for name, (matrices, y, fitness) in parts.items():
        items = text_ids(check_pairs(matrices[0])) if is_text(matrices[0]) else None
        matrices = [features.transform(X) if is_text(X) else X for X in matrices]
        first = next((training for training, _ in found.values()), None)
        found[name] = _for_task(
            name, _build, matrices, y, items, fitness, first, (trained or {}).get(name)
        )
    return found


def scores_of(
    profile: WeightProfile,
    tasks: Mapping[str, tuple[TrainingSet, Fitness]],
    count_terms: bool,
    *,
    at_threshold: bool = False,
) -> dict[str, float]:
    """Judge a profile on each task, by the scores that a user would get from it."""
    scores: dict[str, float] = {}
    for name, (training, fitness) in tasks.items():
        matrix = training.matrix
        found = to_similarity(raw_scores(matrix, weight_vector(profile, matrix)), profile.floor)
        # A user's matrix may have any scale.
        found = found if matrix.is_custom else found.clip(0, 1)
        if at_threshold and profile.threshold is not None and fitness.cut_value:
            counts = counts_below(np.array([profile.threshold]), found, training.y, training.weight)
            scores[name] = float(fitness.cut_value(*counts)[0])
        else:
            scores[name] = fitness.measure(found, training)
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
    if is_triples(given):
        pairs = as_groups(given)[0]
        return [pairs[: len(given)], pairs[len(given) :]], None, None
    if not isinstance(given, list | tuple) or len(given) not in (2, 3):
        raise TypeError(f"expected {_FORMS}.")
    X, y, *named = given
    if not named and np.ndim(y) == 2 and np.shape(y)[1] > 1:
        if len(X) != len(y):
            raise ValueError(f"{len(X)} closer pairs cannot go with {len(y)} farther ones.")
        return [X, y], None, None
    y = check_targets(y, len(X))
    if named:
        find_fitness(named[0], None)
    return [X], y, next(iter(named), None)


def _build(
    matrices: list[Any],
    y: Any,
    items: Ids | None,
    fitness: Any,
    first: TrainingSet | None,
    trained: tuple[Fitness, Any] | None,
) -> tuple[TrainingSet, Fitness]:
    records = [record_of(X) for X in matrices]
    read = [read_matrix(X) for X in matrices]
    record = next(filter(None, [first.record, *records] if first else records), {})
    if any(each and each["settings"] != record["settings"] for each in records):
        raise ValueError("its feature settings differ; make all matrices with one RoleFeatures.")
    read = [_like(matrix, (first.matrix if first else read[0]).layout) for matrix in read]
    if trained and fitness is None and (y is None) != (trained[0] is IN_ORDER):
        found_on, given = ("pairs", "triples") if y is None else ("triples", "pairs")
        raise ValueError(f"the front was found on {found_on}, so give these {given} another name.")
    if y is None:
        training = TrainingSet.of(FeatureMatrix.stack(read), np.repeat([1, 0], len(read[0].mass)))
        groups = Ids.of(np.tile(np.arange(len(read[0].mass)), 2))
        return replace(training, groups=groups, record=record), IN_ORDER
    if fitness is not None or not trained:
        fitness = default_fitness(y) if fitness is None else fitness
        kind = kind_of(fitness, y)
        training = replace(
            read_training(kind, matrices[0], y, items=items), matrix=read[0], record=record
        )
        return training, find_fitness(fitness, kind).bound(training)
    fitness, labels = trained
    training = read_training(
        "similarity" if labels is None else "paraphrase", matrices[0], y, items=items
    )
    if labels is not None and set(training.labels) != set(labels):
        raise ValueError(
            f"its labels are not those that the front was found on, {labels.tolist()}."
        )
    if labels is not None and training.labels[1] != labels[1]:
        training = replace(training, y=1 - training.y, labels=labels)
    return replace(training, matrix=read[0], record=record), fitness.bound(training)


def _like(matrix: FeatureMatrix, layout: Layout) -> FeatureMatrix:
    """Put a matrix's columns in another's order."""
    present = matrix.layout
    if odd := sorted(
        name for a, b in zip(present, layout, strict=True) for name in set(a) ^ set(b)
    ):
        raise ValueError(f"all tasks need the same columns, but some lack: {', '.join(odd)}.")
    order, n_roles = (
        np.array([present.names.index(name) for name in layout.names]),
        len(present.roles),
    )
    roles, terms = order[:n_roles], order[n_roles:] - n_roles
    return matrix._replace(
        layout=layout,
        similarity=matrix.similarity[:, roles],
        mass=matrix.mass[:, roles],
        terms=matrix.terms[:, terms],
    )
