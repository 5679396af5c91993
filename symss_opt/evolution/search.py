"""All the runs of one fit: restarts, folds and refits, here or on workers, with checkpoints.

A run's randomness comes from the seed and its own number alone. Our strategy's runs proceed in
segments whose states come back to this process. So the result does not depend on where a run was
made or how often it was cut off, and workers need no disk.
"""

import math
import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from joblib.parallel import LokyBackend, get_active_backend

from symss_opt import __version__
from symss_opt._progress import progress
from symss_opt._workers import useful_jobs
from symss_opt.evolution.blas import one_blas_thread
from symss_opt.evolution.checkpoint import Checkpoint
from symss_opt.evolution.evaluator import WORST
from symss_opt.evolution.objective import RunObjective
from symss_opt.evolution.optimizers import start_run
from symss_opt.evolution.precision import N_FOLDS, percentiles, precise_cut
from symss_opt.evolution.problem import Problem
from symss_opt.evolution.run import Budget, Generation, Run, State
from symss_opt.scoring import raw_scores

#: Seconds between checkpoints in this process, and on a worker.
_SEGMENT, _WORKER_SEGMENT = 0.5, 10.0
#: Local workers take a second or two to start, so fewer children than this stay in the process.
_WORTH_WORKERS = 300_000

_KINDS = ("restart", "refit", "fold")


class Job(NamedTuple):
    """A restart on all the pairs, a refit on a resample, or a fit that leaves a fold out."""

    kind: str
    number: int

    def __str__(self) -> str:
        return f"{self.kind}-{self.number}"


@dataclass(frozen=True)
class Plan:
    """All that a run needs, as it is sent to a worker."""

    problem: Problem
    optimizer: Any
    budget: Budget
    seed: int

    def problem_for(self, job: Job) -> Problem:
        """Return the problem on a job's own pairs."""
        sample = self.problem.sample
        if job.kind == "refit":
            sample = self.problem.design.resampled(sample, job.number, self._rng(job, 0))
        elif job.kind == "fold":
            sample = sample.take(self.folds() != job.number)
        return replace(self.problem, sample=sample)

    def folds(self) -> np.ndarray:
        """Return the fold of each row."""
        return self.problem.design.folds(self.problem.sample, N_FOLDS, self.seed)

    def start(
        self,
        job: Job,
        state: State | None,
        n_jobs: int | None = None,
        callback: Callable[[Generation], Any] | None = None,
    ) -> Run:
        """Set a run up, from its beginning or from a state."""
        problem = self.problem_for(job)
        # The callback gets an objective of its own, so that what it evaluates is not counted.
        tell = callback and partial(
            _tell, callback, restart=job.number, objective=RunObjective(problem)
        )
        objective = RunObjective(problem, n_jobs)
        run = start_run(self.optimizer, objective, self.budget, self._rng(job, 1), tell)
        if state:
            run.restore(state)
        return run

    def _rng(self, job: Job, purpose: int) -> np.random.Generator:
        key = (_KINDS.index(job.kind), job.number, purpose)
        return np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=key))


class Search:
    """The runs of one fit. After an interruption it holds what had been reached."""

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
        self.plan, self._n_jobs, self._callback = plan, n_jobs, callback
        self._restarts = [Job("restart", number) for number in range(n_restarts)]
        self._refits = [Job("refit", number) for number in range(n_bootstrap)]
        self._states: dict[Job, State] = {}
        self._has_genes = plan.problem.space.free.any()
        self._checkpoint = None
        if checkpoint is not None and self._has_genes:
            self._checkpoint = Checkpoint(checkpoint, self._identity())

    def run(self) -> None:
        """Bring every run to its end."""
        self._complete(self._restarts, "Evolving weights")
        if self.winner and self.winner["best"][0] <= WORST:
            raise ValueError("fitness(y, scores) gave NaN or infinity for every weight vector.")
        if (precision := self.plan.problem.goal.min_precision) is not None:
            self._cross_validate_threshold(precision)
        self._complete(self._refits, "Bootstrapping")

    @property
    def restarts(self) -> dict[int, State]:
        """The state of each restart that has begun."""
        return {job.number: self._states[job] for job in self._restarts if job in self._states}

    @property
    def winner(self) -> State:
        """The state of the best restart, or an empty one where there was no search."""
        return max(self.restarts.values(), key=lambda state: state["best"][0], default={})

    def weights(self, state: State | None) -> np.ndarray:
        """Return the best weights of a run, or those that a run would start from."""
        problem = self.plan.problem
        genes = np.array(state["best"][1:]) if state else RunObjective(problem).start
        return problem.space.decode(genes[None])[0]

    def refits(self) -> Iterator[tuple[Problem, np.ndarray]]:
        """Yield each refit's problem and best weights."""
        for job in self._refits:
            yield self.plan.problem_for(job), self.weights(self._states.get(job))

    def _cross_validate_threshold(self, precision: float) -> None:
        """Find the share of pairs to accept, from fits that have not seen them."""
        jobs = [Job("fold", number) for number in range(N_FOLDS)]
        self._complete(jobs, "Cross-validating the threshold")
        sample, folds = self.plan.problem.sample, self.plan.folds()
        unseen = np.empty(len(folds))
        for job in jobs:
            scores = raw_scores(sample.matrix, self.weights(self._states.get(job)))
            unseen[folds == job.number] = percentiles(scores, sample)[folds == job.number]
        cut = precise_cut(unseen, sample, precision)
        if complaint := cut.complaint(precision):
            raise ValueError(complaint)
        self.plan = replace(self.plan, problem=replace(self.plan.problem, percentile=cut.threshold))

    def _complete(self, jobs: list[Job], description: str) -> None:
        if not (jobs and self._has_genes):
            return
        for job in jobs:
            if self._checkpoint and (state := self._checkpoint.load(str(job))):
                self._states[job] = state
        total = len(jobs) * self.plan.budget.n_generations
        with (
            progress(description, total, "generations") as bar,
            closing(self._segments(jobs)) as segments,
        ):
            for job, state in segments:
                self._states[job] = state
                # Another fit may have another callback, so a stop by one is not for keeps.
                if self._checkpoint and state["stopped"] != "callback":
                    self._checkpoint.save(str(job), state)
                bar.update(sum(map(self._generations, jobs)) - bar.n)

    def _segments(self, jobs: list[Job]) -> Generator[tuple[Job, State], None, None]:
        # A callback stays in this process, where its side effects can be seen.
        callback = self._callback if jobs[0].kind == "restart" else None
        if callback or not self._is_worth_sharing(self._pending(jobs)):
            for job in self._pending(jobs):
                yield from self._segments_here(job, callback)
        return_as = "generator" if get_active_backend()[0].supports_return_generator else "list"
        while pending := self._pending(jobs):
            tasks = (delayed(_segment)(self.plan, job, self._states.get(job)) for job in pending)
            parallel = Parallel(useful_jobs(self._n_jobs), return_as=return_as)
            yield from zip(pending, parallel(tasks), strict=True)

    def _segments_here(
        self, job: Job, callback: Callable[[Generation], Any] | None
    ) -> Iterator[tuple[Job, State]]:
        run = self.plan.start(job, self._states.get(job), self._n_jobs, callback)
        while not run.stopped:
            try:
                run.proceed(_SEGMENT)
            except KeyboardInterrupt:
                # A run cut off mid-generation has a best vector, but cannot be resumed.
                run.interrupt()
                if run.logbook:
                    self._states[job] = run.state()
                raise
            yield job, _kept(run, job)

    def _is_worth_sharing(self, jobs: list[Job]) -> bool:
        if len(jobs) < 2 or effective_n_jobs(useful_jobs(self._n_jobs)) < 2:
            return False
        # Only joblib's own processes take time to start; any other back end was asked for.
        if not isinstance(get_active_backend()[0], LokyBackend):
            return True
        plan = self.plan
        is_ours = plan.optimizer is None and not plan.problem.goal.fitness.is_custom
        n_children = len(jobs) * plan.budget.n_generations * plan.budget.n_offspring
        return (
            not is_ours or n_children * max(len(plan.problem.sample.y) / 2000, 1) > _WORTH_WORKERS
        )

    def _pending(self, jobs: list[Job]) -> list[Job]:
        return [job for job in jobs if not self._states.get(job, {}).get("stopped")]

    def _generations(self, job: Job) -> int:
        state = self._states.get(job, {})
        whole = self.plan.budget.n_generations
        return whole if state.get("stopped") else min(len(state.get("log", ())), whole)

    def _identity(self) -> tuple[Any, ...]:
        """Collect all that decides the course of a run."""
        plan, space = self.plan, self.plan.problem.space
        objective = RunObjective(plan.problem)
        # A function's name says little about what it computes; its values on a few vectors do.
        probes = np.random.default_rng(0).random((4, len(objective.names)))
        return (
            __version__,
            plan.problem.sample.digest(),
            # The same sample may come from other items and raters, and so have other draws.
            plan.problem_for(Job("refit", 0)).sample.digest(),
            plan.problem.goal.fitness.name,
            [
                array.tolist()
                for array in (space.low, space.high, objective.start, objective(probes))
            ],
            (space.max_terms, objective.is_warm, self._callback is None),
            tuple(map(str, plan.budget)),
            plan.seed,
        )


def _tell(callback: Callable[[Generation], Any], **fields: Any) -> Any:
    return callback(Generation(**fields))


def _segment(plan: Plan, job: Job, state: State | None) -> State:
    with one_blas_thread():
        run = plan.start(job, state)
        run.proceed(_WORKER_SEGMENT if run.is_resumable else math.inf)
    return _kept(run, job)


def _kept(run: Run, job: Job) -> State:
    """Return a run's state. Of a finished refit or fold, only the best vector is of use."""
    state = run.state()
    if run.stopped and job.kind != "restart":
        return {name: state[name] for name in ("stopped", "best")}
    return state
