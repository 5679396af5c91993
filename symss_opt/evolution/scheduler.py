"""Runs brought to their end, here or on workers, with checkpoints.

Our strategy's runs proceed in segments whose states come back to this process. So the result does
not depend on where a run was made or how often it was cut off, and workers need no disk.
"""

import math
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from typing import Any, NamedTuple

from joblib import Parallel, delayed, effective_n_jobs
from joblib.parallel import LokyBackend, get_active_backend

from symss_opt._progress import progress
from symss_opt._workers import useful_jobs
from symss_opt.evolution.blas import one_blas_thread
from symss_opt.evolution.checkpoint import Checkpoint
from symss_opt.evolution.runs.base import Budget, Run, State

#: Sets a job's run up, with the number of its threads and its callback.
Starter = Callable[["Job", int | None, Callable[..., Any] | None], Run]

#: Seconds between checkpoints in this process, and on a worker.
_SEGMENT, _WORKER_SEGMENT = 0.5, 10.0
#: Local workers take a second or two to start, so less work than this stays in the process.
_WORTH_WORKERS = 300_000


class Job(NamedTuple):
    """A "restart", whose records are kept, or any other kind of run, with its number."""

    kind: str
    number: int

    def __str__(self) -> str:
        return f"{self.kind}-{self.number}"


class Scheduler:
    """Keeps the state of each run. ``cost`` is that of one child, where 1 is a cheap one."""

    def __init__(
        self, budget: Budget, cost: float, n_jobs: int | None, checkpoint: Checkpoint | None
    ) -> None:
        self.states: dict[Job, State] = {}
        self._budget, self._cost, self._n_jobs, self._checkpoint = budget, cost, n_jobs, checkpoint

    def complete(
        self,
        start: Starter,
        jobs: list[Job],
        description: str,
        callback: Callable[..., Any] | None = None,
    ) -> None:
        """Bring some runs to their end. After an interruption, `states` has what was reached."""
        for job in jobs:
            if self._checkpoint and (state := self._checkpoint.load(str(job))):
                self.states[job] = state
        with (
            progress(description, len(jobs) * self._budget.n_generations, "generations") as bar,
            closing(self._segments(start, jobs, callback)) as segments,
        ):
            for job, state in segments:
                self.states[job] = state
                # Another fit may have another callback, so a stop by one is not for keeps.
                if self._checkpoint and state["stopped"] != "callback":
                    self._checkpoint.save(str(job), state)
                bar.update(sum(map(self._generations, jobs)) - bar.n)

    def _segments(
        self, start: Starter, jobs: list[Job], callback: Callable[..., Any] | None
    ) -> Generator[tuple[Job, State], None, None]:
        # A callback stays in this process, where its side effects can be seen.
        if callback or not self._is_worth_sharing(self._pending(jobs)):
            for job in self._pending(jobs):
                yield from self._segments_here(start(job, self._n_jobs, callback), job)
        while pending := self._pending(jobs):
            calls = (delayed(_segment)(start, job, self.states.get(job)) for job in pending)
            yield from zip(pending, in_order(calls, self._n_jobs), strict=True)

    def _segments_here(self, run: Run, job: Job) -> Iterator[tuple[Job, State]]:
        if job in self.states:
            run.restore(self.states[job])
        while not run.stopped:
            try:
                run.proceed(_SEGMENT)
            except KeyboardInterrupt:
                # A run cut off mid-generation has a best vector, but cannot be resumed.
                run.interrupt()
                if run.logbook:
                    self.states[job] = run.state()
                raise
            yield job, _kept(run, job)

    def _is_worth_sharing(self, jobs: list[Job]) -> bool:
        if len(jobs) < 2 or effective_n_jobs(useful_jobs(self._n_jobs)) < 2:
            return False
        # Only joblib's own processes take time to start; any other back end was asked for.
        if not isinstance(get_active_backend()[0], LokyBackend):
            return True
        n_children = len(jobs) * self._budget.n_generations * self._budget.n_offspring
        return n_children * self._cost > _WORTH_WORKERS

    def _pending(self, jobs: list[Job]) -> list[Job]:
        return [job for job in jobs if not self.states.get(job, {}).get("stopped")]

    def _generations(self, job: Job) -> int:
        state = self.states.get(job, {})
        whole = self._budget.n_generations
        return whole if state.get("stopped") else min(len(state.get("log", ())), whole)


def in_order(calls: Iterable[Any], n_jobs: int | None) -> Iterable[Any]:
    """Make joblib's calls, and give their results as they come where the back end can."""
    return_as = "generator" if get_active_backend()[0].supports_return_generator else "list"
    return Parallel(useful_jobs(n_jobs), return_as=return_as)(calls)


def _segment(start: Starter, job: Job, state: State | None) -> State:
    with one_blas_thread():
        run = start(job, None, None)
        if state:
            run.restore(state)
        run.proceed(_WORKER_SEGMENT if run.is_resumable else math.inf)
    return _kept(run, job)


def _kept(run: Run, job: Job) -> State:
    """Return a run's state. Once it has ended, only a restart's records are of use."""
    state = run.state()
    if run.stopped and job.kind != "restart":
        return {name: state[name] for name in ("stopped", "best")}
    return state
