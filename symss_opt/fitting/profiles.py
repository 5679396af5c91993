"""From weights to a profile: its floor, its threshold or line, and its signature."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from symss_opt import __version__
from symss_opt.fitting.evidence import Evidence, unbounded
from symss_opt.fitting.goal import Goal
from symss_opt.fitting.space import Space
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import WeightProfile, raw_scores, to_similarity
from symss_opt.scoring.profile import from_vector

#: The share of training pairs that may lie under the floor and so show as similarity 0.
_FLOOR_QUANTILE = 0.01


class Task(Protocol):
    """A goal with its pairs, as an objective has them."""

    goal: Goal
    training: TrainingSet
    space: Space


def profile_of(
    weights: np.ndarray, tasks: Sequence[Task], evidence: Evidence, **fields: Any
) -> WeightProfile:
    """Build the profile that weights make on one task or several, given all their evidence."""
    space, scale, whole = tasks[0].space, scale_of(weights, tasks), evidence.training
    labelled = [task.training for task in tasks if task.training.has_labels]
    training = labelled[0] if labelled else whole
    similarity = to_similarity(raw_scores(training.matrix, weights), scale["floor"])
    if "threshold" in scale:
        fields["calibration"] = _odds_line(training, similarity, scale["threshold"])
    elif fields.get("task") == "similarity":
        fields["calibration"] = _rating_line(training, similarity)
    steps = dict(zip(space.layout.names, space.step, strict=True))
    reasons = unbounded(fields.get("draws", {}), steps)
    reasons |= evidence.undetermined(space.free & (weights > 0), space.is_open, space.fixed)
    return from_vector(
        weights,
        space.layout,
        features=whole.record.get("settings"),
        undetermined=reasons,
        **scale,
        **fields,
    )


def scale_of(weights: np.ndarray, tasks: Sequence[Task]) -> dict[str, float]:
    """Return the ``floor`` of these weights and, for one task of labels, their ``threshold``."""
    floor = min(_floor(weights, task) for task in tasks)
    labelled = [task for task in tasks if task.training.has_labels]
    if len(labelled) != 1:  # Two such tasks would each want another threshold.
        return {"floor": floor}
    training, fitness = labelled[0].training, labelled[0].goal.fitness
    cut = fitness.threshold(raw_scores(training.matrix, weights), training)
    # Under the floor every pair shows as 0, so the threshold has to lie above it.
    floor = 0.0 if fitness.is_on_grid else floor if floor < cut else cut - 0.01 * (1 - cut)
    return {"floor": floor, "threshold": float(to_similarity(cut, floor))}


def signature_of(
    whole: TrainingSet, task: Task, fitness: Any, settings: Mapping[str, Any]
) -> dict[str, Any]:
    """Describe a fit by its data, its fitness, its settings and the versions behind it."""
    goal, fixed = task.goal, task.space.fixed
    bounds = {
        name: [str(end) if end == np.inf else float(end) for end in ends]
        for name, ends in goal.ranges.items()
        if name not in fixed
    }
    plain = {
        name: value.item() if isinstance(value, np.generic) else value
        for name, value in {**settings, "max_terms": goal.max_terms, "bounds": bounds}.items()
    }
    return {
        "data": whole.digest(),
        "n_pairs": round(whole.copies.sum()),
        **({"n_groups": len(whole.groups.keys)} if whole.groups else {}),
        "fitness": fitness,
        "package": __version__,
        "features": whole.record.get("settings"),
        "versions": whole.record.get("versions", {}),
        "settings": plain,
        "fixed": fixed,
    }


def _floor(weights: np.ndarray, task: Task) -> float:
    """Return the raw score that is shown as similarity 0."""
    goal, training = task.goal, task.training
    if goal.given:
        return goal.given.floor
    raw = raw_scores(training.matrix, weights)
    low = np.quantile(raw, _FLOOR_QUANTILE, weights=training.weight, method="inverted_cdf")
    # A prior's low scores stay apart, though the training pairs may have none.
    return min(float(low), goal.prior.floor if isinstance(goal.prior, WeightProfile) else 0.0)


def _rating_line(training: TrainingSet, similarity: np.ndarray) -> dict[str, float]:
    """Fit the ratings by least squares. With named features, keep them within their range."""
    line = dict(zip(("intercept", "slope"), training.line(similarity), strict=True))
    if not training.matrix.is_custom:
        line |= {"low": training.y.min(), "high": training.y.max()}
    return {name: float(value) for name, value in line.items()}


def _odds_line(training: TrainingSet, similarity: np.ndarray, threshold: float) -> dict[str, float]:
    """Fit the log-odds of a paraphrase, with even odds at the threshold."""
    margin = similarity - threshold
    # Platt's softened labels keep the slope finite where the classes are apart.
    soft = (training.y * training.size + 1) / (training.size + 2)

    def gradient(slope: float) -> float:
        return training.weight @ (margin * (soft - expit(slope * margin)))

    low, high = np.array([1e-2, 1e6]) / max(np.abs(margin).max(), 1e-6)
    if gradient(low) > 0 > gradient(high):
        slope = brentq(gradient, low, high, maxiter=500)
    else:
        slope = high if gradient(high) > 0 else low
    return {"intercept": float(-slope * threshold), "slope": float(slope)}
