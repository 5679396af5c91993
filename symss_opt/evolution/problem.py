"""A goal with its pairs, and the profile that any weights make on them."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from symss_opt._names import record_of
from symss_opt.evolution.calibration import floor_of, odds_line, rating_line, with_threshold
from symss_opt.evolution.design import Design
from symss_opt.evolution.evidence import undetermined
from symss_opt.evolution.goal import Goal
from symss_opt.evolution.identity import Identity
from symss_opt.evolution.limits import Limits
from symss_opt.evolution.precision import check_enough_pairs, cut_at_percentile, precise_cut
from symss_opt.evolution.sample import Sample
from symss_opt.evolution.signature import signature_of
from symss_opt.evolution.space import Space
from symss_opt.scoring import WeightProfile, raw_scores, to_similarity
from symss_opt.scoring.columns import warn_of_other_columns
from symss_opt.scoring.profile import from_vector, weight_vector


@dataclass(frozen=True)
class Problem:
    """All that a worker needs in order to build the objective."""

    goal: Goal
    sample: Sample
    design: Design
    limits: Limits
    space: Space
    #: The settings and versions behind the feature matrix.
    record: dict[str, Any]
    #: Where cross-validation found the threshold that keeps ``min_precision``.
    percentile: float | None = None

    @classmethod
    def of(cls, goal: Goal, rows: Sample, identity: Identity, X: Any) -> "Problem":
        """Pose a goal on the rows that were read from ``X``."""
        warn_of_other_columns(X)
        identity.warn_of_repeats()
        # A user's fitness may rely on the order of the pairs.
        sample, design = Design.pool(
            rows, identity, has_ratings=goal.task == "similarity", keep_order=goal.fitness.is_custom
        )
        record = deepcopy(record_of(X))
        goal = goal.for_features(record.get("settings", {}))
        limits = goal.limits(sample.matrix, record.get("settings", {}))
        if goal.min_precision is not None:
            check_enough_pairs(sample, goal.min_precision)
        prior = None
        if isinstance(goal.prior, WeightProfile):
            prior = weight_vector(goal.prior, sample.matrix)
        return cls(goal, sample, design, limits, Space.of(sample, limits, prior), record)

    def scale(self, weights: np.ndarray) -> tuple[float, float | None]:
        """Return the floor of these weights and, for labels, their threshold above it."""
        goal, raw = self.goal, raw_scores(self.sample.matrix, weights)
        floor = goal.given.floor if goal.given else floor_of(self.sample, raw)
        if isinstance(goal.prior, WeightProfile):
            # The prior's low scores stay apart, though the training pairs may have none.
            floor = min(floor, goal.prior.floor)
        if goal.task == "similarity":
            return floor, None
        return with_threshold(self._cut(raw), floor, is_on_grid=goal.fitness.grid is not None)

    def profile(
        self,
        weights: np.ndarray,
        settings: Mapping[str, Any],
        draws: dict[str, list[float]],
        **outcome: Any,
    ) -> WeightProfile:
        """Build the profile of these weights. A search adds its settings and its outcome."""
        sample, (floor, threshold) = self.sample, self.scale(weights)
        similarity = to_similarity(raw_scores(sample.matrix, weights), floor)
        goal = self.goal
        settings = {
            **settings,
            "regularization": goal.regularization,
            "prior": _named(goal.prior),
            "start": _named(goal.start),
            "min_precision": goal.min_precision,
        }
        signature = signature_of(sample, self.record, self.limits, goal.fitness.name, settings)
        if draws and (sampling := self.design.record()):
            signature["sampling"] = sampling
        return from_vector(
            weights,
            sample.matrix.layout,
            task=goal.task,
            floor=floor,
            threshold=threshold,
            calibration=rating_line(sample, similarity)
            if threshold is None
            else odds_line(sample, similarity, threshold),
            features=self.record.get("settings"),
            signature=signature | outcome,
            draws=draws,
            undetermined=undetermined(sample, self.space.free & (weights > 0), self.limits),
        )

    def _cut(self, raw: np.ndarray) -> float:
        sample = self.sample
        if self.percentile is not None:
            return cut_at_percentile(raw, sample, self.percentile)
        if self.goal.min_precision is not None:
            return precise_cut(raw, sample, self.goal.min_precision).threshold
        return self.goal.fitness.threshold(raw, sample.y, sample.weight)


def _named(source: WeightProfile | str | None) -> str | None:
    return (source.name or "an unnamed profile") if isinstance(source, WeightProfile) else source
