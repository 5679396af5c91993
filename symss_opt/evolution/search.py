"""All the runs of one fit: restarts and bootstrap refits, here or on workers, with checkpoints.

A run's randomness comes from the seed and its own number alone, and it proceeds in legs whose
states come back to this process. So the result does not depend on where a run was made or how
often it was cut off, and workers need no disk.
"""

import os
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import Any, NamedTuple

import numpy as np
from joblib import Parallel, cpu_count, delayed, effective_n_jobs
from joblib.parallel import LokyBackend, get_active_backend

from symss_opt import __version__
from symss_opt._progress import progress
from symss_opt.evolution.blas import one_blas_thread
from symss_opt.evolution.checkpoint import Checkpoint
from symss_opt.evolution.fitness import WORST, Fitness, Objective
from symss_opt.evolution.sample import Sample
from symss_opt.evolution.space import Space
from symss_opt.evolution.strategy import Budget, Strategy

#: Seconds between checkpoints in this process, and at most on a worker.
_LEG, _LONGEST_LEG = 0.5, 16.0
#: Local workers take a second or two to start, so less work than this stays in the process.
_WORTH_WORKERS = 6.0

State = dict[str, Any]


class Run(NamedTuple):
    """The ``number``-th restart on the sample, or the ``number``-th refit on a resample."""

    is_refit: bool
    number: int

    def __str__(self) -> str:
        return f"{'refit' if self.is_refit else 'restart'}-{self.number}"


class Problem(NamedTuple):
    """All that a run needs, as it is sent to a worker."""

    sample: Sample
    space: Space
    fitness: Fitness
    regularization: float
    budget: Budget
    seed: int

    def sample_for(self, run: Run) -> Sample:
        """Return the pairs that a run is fitted on."""
        return self.sample.resampled(self._rng(run, 0)) if run.is_refit else self.sample

    def strategy(self, run: Run, state: State | None, n_threads: int = 1) -> Strategy:
        """Set a run up, from its beginning or from a state."""
        sample = self.sample_for(run)
        objective = Objective(sample, self.space, self.fitness, self.regularization, n_threads)
        strategy = Strategy(objective, self.space, self.budget, self._rng(run, 1))
        if state:
            strategy.restore(state)
        return strategy

    def _rng(self, run: Run, purpose: int) -> np.random.Generator:
        key = (int(run.is_refit), run.number, purpose)
        return np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=key))


class Search:
    """The runs of one fit. After an interruption it holds what had been reached."""

    def __init__(
        self,
        problem: Problem,
        n_restarts: int = 1,
        n_bootstrap: int = 0,
        n_jobs: int | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
    ) -> None:
        self._problem = problem
        self._restarts = [Run(False, number) for number in range(n_restarts)]
        self._refits = [Run(True, number) for number in range(n_bootstrap)]
        self._states: dict[Run, State] = {}
        self._n_jobs = n_jobs
        self._checkpoint = None if checkpoint is None else Checkpoint(checkpoint, self._identity())

    def run(self) -> None:
        """Bring every run to its end."""
        if not self._problem.space.free.any():
            return
        total = len(self._restarts) * self._problem.budget.n_generations
        with progress("Evolving weights", total, "generations") as bar:
            self._complete(self._restarts, lambda: bar.update(self._generations() - bar.n))
        if self._winner()["fitness"] <= WORST:
            raise ValueError("fitness(y, scores) gave NaN or infinity for every weight vector.")
        if self._refits:
            with progress("Bootstrapping", len(self._refits), "refits") as bar:
                self._complete(self._refits, lambda: bar.update(self._refitted() - bar.n))

    @property
    def best(self) -> np.ndarray:
        """The fittest vector of any restart."""
        winner = self._winner()
        return np.array(winner["best"]) if winner else self._problem.space.start

    @property
    def stopped(self) -> str | None:
        """The setting that ended the best restart."""
        return self._winner().get("stopped")

    @property
    def history(self) -> list[dict[str, float]]:
        """One record for each generation of each restart."""
        runs = [run for run in self._restarts if run in self._states]
        return [{"restart": run.number} | row for run in runs for row in self._states[run]["log"]]

    def refits(self) -> Iterator[tuple[Sample, np.ndarray]]:
        """Yield each refit's resample and best vector, or nothing unless all are finished."""
        space = self._problem.space
        if space.free.any() and self._pending(self._refits):
            return
        for run in self._refits:
            vector = self._states[run]["best"] if space.free.any() else space.start
            yield self._problem.sample_for(run), np.array(vector)

    def _complete(self, runs: list[Run], report: Callable[[], Any]) -> None:
        """Start in this process, and move to workers once they would pay."""
        for run in runs:
            if self._checkpoint and (state := self._checkpoint.load(str(run))):
                self._states[run] = state
        report()
        with closing(self._legs(runs)) as legs:
            for run, state in legs:
                self._states[run] = state
                if self._checkpoint:
                    self._checkpoint.save(str(run), state)
                report()

    def _legs(self, runs: list[Run]) -> Generator[tuple[Run, State], None, None]:
        backend, n_workers = get_active_backend()[0], effective_n_jobs(self._n_jobs)
        can_share = n_workers > 1 and len(runs) > 1
        # Only joblib's own processes take time to start; any other back end was asked for.
        if not can_share or isinstance(backend, LokyBackend):
            yield from self._legs_here(runs, n_workers)
        seconds = 4 * _LEG
        while pending := self._pending(runs):
            tasks = (delayed(_leg)(self._problem, r, self._states.get(r), seconds) for r in pending)
            return_as = "generator" if backend.supports_return_generator else "list"
            yield from zip(pending, Parallel(self._n_jobs, return_as=return_as)(tasks), strict=True)
            seconds = min(2 * seconds, _LONGEST_LEG)

    def _legs_here(self, runs: list[Run], n_workers: int) -> Iterator[tuple[Run, State]]:
        pending, n_generations = self._pending(runs), self._problem.budget.n_generations
        for i, run in enumerate(pending):
            with one_blas_thread():
                n_threads = min(n_workers, cpu_count())
                strategy = self._problem.strategy(run, self._states.get(run), n_threads)
                started, resumed_at = time.process_time(), len(strategy.logbook)
                while not strategy.stopped:
                    try:
                        state = _advance(strategy, run, _LEG)
                    except KeyboardInterrupt:
                        # A state cut off mid-generation has a best vector, but cannot be resumed.
                        if strategy.parents:
                            self._states[run] = strategy.state() | {"stopped": None}
                        raise
                    yield run, state
                    # Processor time, since on a busy machine workers are as slow to start.
                    pace = (time.process_time() - started) / (len(strategy.logbook) - resumed_at)
                    length = len(strategy.logbook) if strategy.stopped else n_generations
                    n_left = len(pending) - i - bool(strategy.stopped)
                    if n_workers > 1 and n_left > 1 and pace * length * n_left > _WORTH_WORKERS:
                        return

    def _pending(self, runs: list[Run]) -> list[Run]:
        return [run for run in runs if not self._is_finished(run)]

    def _is_finished(self, run: Run) -> bool:
        return run in self._states and self._states[run]["stopped"] is not None

    def _refitted(self) -> int:
        return len(self._refits) - len(self._pending(self._refits))

    def _generations(self) -> int:
        whole = self._problem.budget.n_generations
        runs = [run for run in self._restarts if run in self._states]
        return sum(whole if self._is_finished(r) else len(self._states[r]["log"]) - 1 for r in runs)

    def _winner(self) -> State:
        states = [self._states[run] for run in self._restarts if run in self._states]
        return max(states, key=lambda state: state["fitness"], default={})

    def _identity(self) -> tuple[Any, ...]:
        """Collect all that decides the course of a run."""
        sample, space, fitness, regularization, budget, seed = self._problem
        # A function's name says little about what it computes; its values on a few vectors do.
        with one_blas_thread():
            probes = space.scatter(4, np.random.default_rng(0))
            values = Objective(sample, space, fitness, regularization)(probes).tolist()
        name = fitness if isinstance(fitness, str) else None
        limits = space.low.tolist(), space.high.tolist()
        return __version__, sample.digest(), limits, name, values, tuple(map(str, budget)), seed


def _leg(problem: Problem, run: Run, state: State | None, seconds: float) -> State:
    with one_blas_thread():
        return _advance(problem.strategy(run, state), run, seconds)


def _advance(strategy: Strategy, run: Run, seconds: float) -> State:
    """Run generations for a while, one at least."""
    deadline = time.monotonic() + seconds
    strategy.advance()
    while not strategy.stopped and time.monotonic() < deadline:
        strategy.advance()
    state = strategy.state()
    if run.is_refit and strategy.stopped:
        return {name: state[name] for name in ("stopped", "best")}
    return state
