"""All the runs of one fit: restarts, folds and refits, and what they come to.

A run's randomness comes from the seed and its own number alone.
"""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from deap import tools
from joblib import delayed

from symss_opt import __version__
from symss_opt._errors import warn
from symss_opt._progress import progress
from symss_opt.evolution.blas import one_blas_thread
from symss_opt.evolution.checkpoint import Checkpoint
from symss_opt.evolution.individuals import Individual
from symss_opt.evolution.runs import optimizer_name, start_run
from symss_opt.evolution.runs.base import Budget, Run, State
from symss_opt.evolution.scheduler import Job, Scheduler, in_order
from symss_opt.fitting.fitness.evaluator import WORST
from symss_opt.fitting.fitness.precision import N_FOLDS, cross_validated_cut
from symss_opt.fitting.objective import Objective
from symss_opt.fitting.profiles import scale_of
from symss_opt.fitting.resampling import folds_of, resampled
from symss_opt.scoring import WeightProfile

_KINDS = ("restart", "refit", "fold")
#: The patience of a refit or a fold that starts near its end.
_BRIEF = 4
#: Refits by order that a worker takes at once, and the numbers in all from which workers pay.
_BATCH, _WORTH_WORKERS = 10, 2_000_000
_COLUMNS = ["restart", "generation", "evaluations", "best", "mean", "step_size", "estimates"]


@dataclass(frozen=True, kw_only=True)
class Generation:
    """What a ``callback`` is told after each generation.

    Attributes
    ----------
    restart, generation : int
        Both count from 0. Generation 0 is the first population.
    evaluations : int
        The vectors that this restart has evaluated.
    best : individual
        The best genes so far; their value is ``best.fitness.values[0]``.
    population : list of individuals
        The parents.
    logbook : deap.tools.Logbook
    objective : Objective
    """

    restart: int
    generation: int
    evaluations: int
    best: Individual
    population: list[Individual] = field(repr=False)
    logbook: tools.Logbook = field(repr=False)
    objective: Objective = field(repr=False)

    @property
    def profile(self) -> WeightProfile:
        """The best weights so far."""
        return self.objective.profile(self.best)


@dataclass(frozen=True)
class Plan:
    """All that a run needs, as it is sent to a worker."""

    objective: Objective
    optimizer: Any
    budget: Budget
    seed: int

    def objective_for(self, job: Job, n_jobs: int | None = None) -> Objective:
        """Return a new objective on a job's pairs: all, a resample, or all but a fold."""
        training = self.objective.training
        if job.kind == "refit":
            training = resampled(training, job.number, self._rng(job, 0))
        elif job.kind == "fold":
            training = training.take(folds_of(training, N_FOLDS, self.seed) != job.number)
        return Objective.of(self.objective.goal, training, self.objective.space, n_jobs)

    def start(self, job: Job, n_jobs: int | None, callback: Callable[..., Any] | None) -> Run:
        """Set a job's run up."""
        # The callback gets another objective, so that what it evaluates is not counted.
        tell = callback and partial(_tell, callback, job.number, self.objective_for(job))
        objective = self.objective_for(job, n_jobs)
        budget = self.budget
        if (
            job.kind != "restart"
            and self.optimizer is None
            and budget.patience
            and objective.starts_near
        ):
            objective.make_rough()
            budget = budget._replace(patience=min(budget.patience, _BRIEF))
        return start_run(self.optimizer, objective, budget, self._rng(job, 1), tell)

    def _rng(self, job: Job, purpose: int) -> np.random.Generator:
        key = (_KINDS.index(job.kind), job.number, purpose)
        return np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=key))


class Fit:
    """The runs of a plan. After an interruption it holds what had been reached."""

    def __init__(
        self,
        plan: Plan,
        *,
        n_restarts: int,
        n_bootstrap: int,
        n_jobs: int | None,
        checkpoint: str | os.PathLike[str] | None,
        callback: Callable[[Generation], Any] | None,
    ) -> None:
        self.plan, self._callback, objective = plan, callback, plan.objective
        self._restarts = [Job("restart", number) for number in range(n_restarts)]
        self._refits = [Job("refit", number) for number in range(n_bootstrap)]
        self._is_threshold_checked = objective.goal.min_precision is None
        self._is_flat = False
        is_ours = plan.optimizer is None and not objective.goal.fitness.is_custom
        self._scheduler = Scheduler(
            plan.budget,
            max(len(objective.training.y) / 2000, 1) if is_ours else math.inf,
            n_jobs,
            Checkpoint(checkpoint, self._identity()) if checkpoint and objective.names else None,
        )

    def run(self) -> None:
        """Bring every run to its end."""
        self._complete(self._restarts, "Evolving weights", self._callback)
        if self.winner and self.winner["best"][0] <= WORST:
            raise ValueError("fitness(y, scores) gave NaN or infinity for every weight vector.")
        self._is_flat = self._seems_flat() and self.plan.objective.is_flat(self.winner["best"][1:])
        if self._is_flat:
            warn("The fitness was the same for every weight vector, so no weight is determined.")
        if (precision := self.plan.objective.goal.min_precision) is not None:
            self._cross_validate_threshold(precision)
        self._complete(self._refits, "Bootstrapping")

    @property
    def winner(self) -> State:
        """The state of the best restart, or an empty one where no weight was free."""
        begun = filter(None, map(self._scheduler.states.get, self._restarts))
        return max(begun, key=lambda state: state["best"][0], default={})

    def profile(self, *, interrupted: bool) -> WeightProfile:
        """Return the best weights, with the draws unless the fit was interrupted."""
        plan = self.plan
        if not self._is_threshold_checked:
            warn("The threshold has not been cross-validated, so min_precision may not hold.")
        settings = {"n_restarts": len(self._restarts), "optimizer": optimizer_name(plan.optimizer)}
        profile = plan.objective.describe(
            self._weights(self.winner),
            plan.budget._asdict() | settings,
            draws={} if interrupted else self._draws(),
            seed=plan.seed,
            stopped=self.winner.get("stopped"),
            interrupted=interrupted,
        )
        flat = dict.fromkeys(plan.objective.names * self._is_flat, "the fitness never changes")
        return replace(profile, undetermined=flat | profile.undetermined)

    def history(self) -> pd.DataFrame:
        """Tabulate each generation of each restart, with the best weights so far."""
        space = self.plan.objective.space
        rows = [
            {"restart": job.number, "generation": row["gen"], "evaluations": row["nevals"], **row}
            for job in self._restarts
            for row in self._scheduler.states.get(job, {}).get("log", ())
        ]
        table = pd.DataFrame(rows, columns=_COLUMNS)
        if rows:
            counts = ["evaluations", "estimates"]
            table[counts] = table.groupby("restart")[counts].cumsum()
        genes = np.reshape([row["genes"] for row in rows], (len(rows), space.free.sum()))
        names = [f"{name} (weight)" if name in _COLUMNS else name for name in space.layout.names]
        return table.join(pd.DataFrame(space.decode(genes), columns=names))

    def _complete(self, jobs: list[Job], description: str, callback: Any = None) -> None:
        if jobs and self.plan.objective.names:
            self._scheduler.complete(self.plan.start, jobs, description, callback)

    def _seems_flat(self) -> bool:
        """Say whether the first population gave no sign of the fitness, which a prior may hide."""
        goal, first = self.plan.objective.goal, self.winner.get("log", [{}])[0]
        is_level = bool(first) and math.isclose(first["best"], first["mean"], rel_tol=1e-14)
        return is_level or bool(first and goal.prior)

    def _weights(self, state: State | None) -> np.ndarray:
        """Return the best weights of a run, or those that a run would start from."""
        objective = self.plan.objective
        genes = np.array(state["best"][1:]) if state else objective.start
        return objective.space.decode(genes[None])[0]

    def _draws(self) -> dict[str, list[float]]:
        rows, objective = [], self.plan.objective
        for job in self._refits:
            weights = self._weights(self._scheduler.states.get(job))
            rows.append(dict(zip(objective.space.layout.names, weights, strict=True)))
            if objective.training.has_labels:
                rows[-1]["threshold"] = scale_of(weights, [self.plan.objective_for(job)])[
                    "threshold"
                ]
        return pd.DataFrame(rows).to_dict("list")

    def _cross_validate_threshold(self, precision: float) -> None:
        plan, jobs = self.plan, [Job("fold", number) for number in range(N_FOLDS)]
        self._complete(jobs, "Cross-validating the threshold")
        goal, training = plan.objective.goal, plan.objective.training
        weights = [self._weights(self._scheduler.states.get(job)) for job in jobs]
        cut = cross_validated_cut(
            training, folds_of(training, N_FOLDS, plan.seed), weights, precision
        )
        goal = replace(goal, fitness=goal.fitness._replace(threshold=cut))
        self.plan = replace(plan, objective=Objective.of(goal, training, plan.objective.space))
        self._is_threshold_checked = True

    def _identity(self) -> tuple[Any, ...]:
        """Collect all that decides the course of a run."""
        plan, objective = self.plan, self.plan.objective
        # A function's name says little about what it computes; its values on a few vectors do.
        probes = objective(np.random.default_rng(0).random((4, len(objective.names))))
        space = objective.space
        return (
            __version__,
            objective.training.digest(),
            # The same pairs may come from other items and raters, and so have other draws.
            plan.objective_for(Job("refit", 0)).training.digest(),
            objective.goal.fitness.name,
            [array.tolist() for array in (space.low, space.high, objective.start, probes)],
            (space.max_terms, objective.spread, self._callback is None),
            tuple(map(str, plan.budget)),
            plan.seed,
        )


def ordinal_fit(
    plan: Plan, n_bootstrap: int, n_jobs: int | None
) -> tuple[dict[str, float], dict[str, list[float]]]:
    """Return the weights of a pairwise logit and their draws, by Newton's method alone."""
    objective, names = plan.objective, plan.objective.space.layout.names
    best, draws = objective.solve(objective.space.neutral), []
    jobs = [Job("refit", number) for number in range(n_bootstrap)]
    calls = [
        delayed(_solved)(plan, jobs[i : i + _BATCH], best) for i in range(0, len(jobs), _BATCH)
    ]
    is_long = n_bootstrap * len(names) * len(objective.training.y) > _WORTH_WORKERS
    with progress("Refitting by order", n_bootstrap, "refits") as bar:
        for batch in in_order(calls, n_jobs if is_long else 1):
            draws += batch
            bar.update(len(batch))
    by_name = pd.DataFrame(draws, columns=list(names)).to_dict("list") if draws else {}
    return dict(zip(names, best.tolist(), strict=True)), by_name


def _solved(plan: Plan, jobs: list[Job], start: np.ndarray) -> list[np.ndarray]:
    with one_blas_thread():
        return [plan.objective_for(job).solve(start) for job in jobs]


def _tell(callback: Callable[..., Any], restart: int, objective: Objective, **fields: Any) -> Any:
    return callback(Generation(restart=restart, objective=objective, **fields))
