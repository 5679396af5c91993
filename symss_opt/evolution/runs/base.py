"""One run of an optimiser: its population, its records, and when it ends."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np
from deap import tools

from symss_opt.evolution.individuals import Individual, evaluated

State = dict[str, Any]


class Budget(NamedTuple):
    """The size of the population and when a run ends."""

    n_parents: int
    n_offspring: int
    n_generations: int
    patience: int | None


class Problem(Protocol):
    """A function of genes in [0, 1] to maximise, with what a run needs to know of it."""

    bounds: np.ndarray
    n_evaluations: int
    n_estimates: int
    #: Is told the genes and the values of each call.
    listener: Callable[[np.ndarray, np.ndarray], None] | None
    #: The standard deviation of the first population's genes, or of each.
    spread: Any
    #: Whether it is a step function, whose estimates are rough.
    is_jagged: bool

    @property
    def start(self) -> np.ndarray:
        """The centre of the first population."""

    def __call__(self, vectors: Any) -> Any:
        """Evaluate rows of genes."""

    def resolution(self, best: float) -> float:
        """Return the least gain that is progress, from a value."""

    def estimate(self, vectors: Any) -> np.ndarray | None:
        """Rank rows of genes cheaply, if that can be done."""


class Run(ABC):
    """A subclass says how one generation follows from another."""

    #: Whether the run can go on from its `state`.
    is_resumable = False

    def __init__(
        self,
        objective: Problem,
        budget: Budget,
        rng: np.random.Generator,
        callback: Callable[..., Any] | None = None,
    ) -> None:
        self.objective, self.budget, self.rng, self._callback = objective, budget, rng, callback
        self.population: list[Individual] = []
        self.hall_of_fame, self.logbook = tools.HallOfFame(1), tools.Logbook()
        self.statistics = tools.Statistics(lambda individual: individual.fitness.wvalues[0])
        self.statistics.register("mean", lambda values: math.fsum(values) / len(values))
        #: What ended the run, or None while it goes on.
        self.stopped: str | None = None
        self._n_evaluations = self._n_estimates = 0

    def proceed(self, seconds: float) -> None:
        """Run generations to the end, or until the time is up."""
        deadline = time.monotonic() + seconds
        while True:
            self.advance()
            self.stopped = self.stopped or self._limit_reached()
            if self.stopped or time.monotonic() >= deadline:
                return

    @abstractmethod
    def advance(self) -> None:
        """Make the next population, and `record` it."""

    def first_population(self) -> list[Individual]:
        """Evaluate the objective's start, and μ − 1 vectors scattered around it."""
        objective = self.objective
        noise = self.rng.standard_normal((self.budget.n_parents, len(objective.bounds)))
        noise[0] = 0
        genes = (objective.start + noise * objective.spread).clip(0, 1)
        return evaluated(genes, objective(genes))

    def record(self, population: list[Individual], step_size: float = math.nan) -> None:
        """Log a generation, and tell the callback."""
        objective = self.objective
        self.population = population
        self.hall_of_fame.update([max(population, key=lambda each: each.fitness.wvalues)])
        best = self.hall_of_fame[0]
        self.logbook.record(
            gen=len(self.logbook),
            nevals=objective.n_evaluations - self._n_evaluations,
            estimates=objective.n_estimates - self._n_estimates,
            best=best.fitness.values[0],
            **self.statistics.compile(population),
            step_size=step_size,
            genes=list(best),
        )
        self._n_evaluations, self._n_estimates = objective.n_evaluations, objective.n_estimates
        if self._callback:
            answer = self._callback(
                generation=len(self.logbook) - 1,
                evaluations=sum(self.logbook.select("nevals")),
                best=best,
                population=list(population),
                logbook=self.logbook,
            )
            # Not just any true value, such as the count that `file.write` returns.
            if isinstance(answer, bool | np.bool_) and answer:
                self.stopped = "callback"

    def interrupt(self) -> None:
        """Get ready to give a last `state`, after Ctrl-C."""
        self._callback = self.stopped = None

    def state(self) -> State:
        """Return what the run has reached, as values that JSON holds exactly."""
        return {
            "stopped": self.stopped,
            "best": as_row(self.hall_of_fame[0]),
            "population": [as_row(individual) for individual in self.population],
            "log": list(self.logbook),
        }

    def restore(self, state: State) -> None:
        """Go on from a `state`."""
        self.population = from_rows(state["population"])
        self.hall_of_fame.update(from_rows([state["best"]]))
        self.logbook.extend(state["log"])

    def _limit_reached(self) -> str | None:
        log, patience = self.logbook, self.budget.patience
        if len(log) > self.budget.n_generations:
            return "n_generations"
        if patience is None or len(log) <= patience:
            return None
        gain = max(log[-1][key] - log[-1 - patience][key] for key in ("best", "mean"))
        return "patience" if gain <= self.objective.resolution(log[-1]["best"]) else None


def as_row(individual: Individual) -> list[float]:
    """List an individual's fitness, and then its genes."""
    return [*individual.fitness.values, *individual]


def from_rows(rows: list[list[float]]) -> list[Individual]:
    """Rebuild individuals."""
    table = np.array(rows)
    return evaluated(table[:, 1:], table[:, 0]) if rows else []
