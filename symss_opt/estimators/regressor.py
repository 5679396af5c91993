"""Weights that follow graded similarity ratings."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.base import RegressorMixin

from symss_opt.estimators.base import BaseSyMSS, documented
from symss_opt.fitting.fit import Fit, ordinal_fit
from symss_opt.fitting.fitness.registry import FITNESSES, PAIRWISE_LOGIT
from symss_opt.fitting.identity import standardized
from symss_opt.fitting.objective import Objective
from symss_opt.fitting.resampling import pool
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring.profile import OrdinalFit

_NO_ORDER = "no weights make the scores rise with the ratings"


@documented
@dataclass(kw_only=True, eq=False, repr=False)
class SyMSSRegressor(RegressorMixin, BaseSyMSS):
    """Learn the role weights whose scores correlate best with similarity ratings.

    A least-squares line then maps scores to the ratings' own scale. The profile also keeps the
    weights that the order of the ratings gives, as those are what `compare_profiles` compares.

    Parameters
    ----------
    fitness : {"pearson", "spearman"} or callable, default="pearson"
        What the weights maximise. A callable is ``fitness(y, scores) -> float``; it also gets
        ``sample_weight=`` when the pairs are weighted. One of scikit-learn's scorers, or its name,
        judges the predicted ratings.
    <prior>
    standardize : bool, default=False
        Give every rater's ratings the same mean and spread first. It needs ``raters`` in `fit`,
        and suits studies in which each rater saw a like mix of items.
    <parameters>

    Attributes
    ----------
    <attributes>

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

    _kind = "similarity"

    fitness: str | Callable[..., Any] = "pearson"
    standardize: bool = False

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

    def _targets(self, rows: TrainingSet) -> TrainingSet:
        return replace(rows, y=standardized(rows.y, rows.raters)) if self.standardize else rows

    def _conclude(self, fit: Fit, rows: TrainingSet, *, interrupted: bool) -> None:
        super()._conclude(fit, rows, interrupted=interrupted)
        plan = fit.plan
        if interrupted or not plan.objective.names:
            return
        # Ranks come first, as a standardised rating already depends on the scale.
        ranked = pool(self._targets(rows.by_order()))
        goal = replace(plan.objective.goal, kind="ranking", fitness=FITNESSES[PAIRWISE_LOGIT])
        plan = replace(plan, objective=Objective.of(goal, ranked, plan.objective.space))
        values, draws = ordinal_fit(plan, self.n_bootstrap, self.n_jobs)
        ordinal = OrdinalFit(values=values, draws=draws, beside=self.profile_.values)
        reasons = self.profile_.undetermined
        if (
            not goal.prior
            and plan.objective(plan.objective.space.encode(np.array([*values.values()]))) <= 0
        ):
            reasons = dict.fromkeys(plan.objective.names, _NO_ORDER) | reasons
        self.profile_ = replace(self.profile_, ordinal=ordinal, undetermined=reasons)
