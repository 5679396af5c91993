"""The (μ+λ) evolution strategy, on DEAP's toolbox, fitness, selection and logbook.

Variation follows Beyer and Sendhoff's CMSA: each individual carries a step size that is mutated
and selected with it, and all share a covariance matrix learned from the best steps. It works on a
whole generation at once and draws from the run's own generator, where DEAP's operators take one
individual at a time and use the global one.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np
from deap import base, tools

from symss_opt.evolution.space import Space

#: Generations without progress before a run scouts, and the range of its steps as powers of ten.
_STALL, _SCOUTING_EXPONENTS = 2, (-2.3, -1.0)
#: The screened children that are evaluated, as a share of μ.
_CONFIRMED = 1 / 3
#: How far genes may lie beyond a bound, in standard deviations of their mutation.
_OVERSHOOT = 2
_FIRST_STEP = 0.3
_STEP_RANGE = (1e-9, 1e3)


class Budget(NamedTuple):
    """The size of the population and when a run ends."""

    n_parents: int = 30
    n_offspring: int = 200
    n_generations: int = 100
    patience: int | None = None


class _Maximised(base.Fitness):
    # A plain subclass, since deap.creator would put a class in a global namespace.
    weights = (1.0,)

    def __init__(self, value: float) -> None:
        self.wvalues = (value,)


class Individual:
    """Genes, which give a weight vector once repaired, and the step size that made them."""

    __slots__ = ("fitness", "genes", "step")

    def __init__(self, genes: np.ndarray, step: float, fitness: float) -> None:
        self.genes = genes
        self.step = step
        self.fitness = _Maximised(fitness)


class Evaluator(Protocol):
    """Maps an array of weight vectors to their fitnesses, which are finite."""

    #: A gain no larger than this is not progress.
    resolution: float
    #: A far cheaper estimate, if there is one; then only the most promising children are evaluated.
    screen: Callable[[np.ndarray], np.ndarray] | None

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        """Return one fitness for each row."""


class Strategy:
    """One run, a generation at a time."""

    def __init__(
        self, evaluate: Evaluator, space: Space, budget: Budget, rng: np.random.Generator
    ) -> None:
        self.space, self.budget, self.rng = space, budget, rng
        self.parents: list[Individual] = []
        self.logbook = tools.Logbook()
        self._resolution, self._screen = evaluate.resolution, evaluate.screen
        self._free = np.flatnonzero(space.free)
        self._covariance = np.eye(len(self._free))

        self.toolbox = base.Toolbox()
        self.toolbox.register("population", space.scatter, budget.n_parents, rng)
        self.toolbox.register("mate", self._recombine)
        self.toolbox.register("mutate", self._mutate)
        self.toolbox.register("evaluate", evaluate.__call__)
        self.toolbox.register("select", tools.selBest, k=budget.n_parents)

    @property
    def stopped(self) -> str | None:
        """The setting that ended the run, or None while it goes on."""
        if len(self.logbook) > self.budget.n_generations:
            return "n_generations"
        patience = self.budget.patience
        return "patience" if patience is not None and self._has_stalled(patience) else None

    def advance(self) -> None:
        """Run one generation; the first makes the first parents."""
        if self.parents:
            genes, steps, values = self._breed()
        else:
            genes = self.toolbox.population()
            steps, values = np.full(len(genes), _FIRST_STEP), self.toolbox.evaluate(genes)
        offspring = map(Individual, genes, steps.tolist(), values.tolist())
        # Children come first and so win ties, which lets the search drift across a plateau.
        self.parents = self.toolbox.select([*offspring, *self.parents])
        self._record()

    def state(self) -> dict[str, Any]:
        """Return all that the run needs to go on, as values that JSON holds exactly."""
        return {
            "stopped": self.stopped,
            "best": self.space.repair(self.parents[0].genes[None])[0].tolist(),
            "fitness": self.parents[0].fitness.values[0],
            "parents": [[p.genes.tolist(), p.step, *p.fitness.values] for p in self.parents],
            "covariance": self._covariance.tolist(),
            "rng": self.rng.bit_generator.state,
            "log": list(self.logbook),
        }

    def restore(self, state: dict[str, Any]) -> None:
        """Go on from a `state`."""
        self.parents = [Individual(np.array(v), step, value) for v, step, value in state["parents"]]
        self._covariance = np.array(state["covariance"])
        self.rng.bit_generator.state = state["rng"]
        self.logbook.extend(state["log"])

    def _has_stalled(self, generations: int) -> bool:
        log = self.logbook
        return len(log) > generations and all(
            log[-1][key] - log[-1 - generations][key] <= self._resolution
            for key in ("best", "mean")
        )

    def _breed(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Make λ children, and return those that may survive with their steps and fitnesses."""
        # Stuck on one peak of a jagged fitness, a run looks around it, near and far by turns.
        scouting = self._has_stalled(_STALL)
        if scouting:
            centre = self.parents[0].genes
            step = 10 ** self.rng.uniform(*_SCOUTING_EXPONENTS) / self._reach()
        else:
            centre, step = self.toolbox.mate()
        genes, steps, directions = self.toolbox.mutate(centre, step)
        vectors = self.space.repair(genes)
        values = (self._screen or self.toolbox.evaluate)(vectors)
        # No more than μ children can survive, so the rest need not become individuals.
        best = np.argsort(-values, kind="stable")[: self.budget.n_parents]
        if not scouting:
            self._learn(directions[best])
        if self._screen:
            best = best[: math.ceil(len(best) * _CONFIRMED)]
            values[best] = self.toolbox.evaluate(vectors[best])
        return genes[best], steps[best], values[best]

    def _reach(self) -> float:
        """Return how far a step of size 1 goes along a typical axis."""
        return math.sqrt(self._covariance.trace() / len(self._free))

    def _recombine(self) -> tuple[np.ndarray, float]:
        """Average the parents and their step sizes, the fitter ones counting more."""
        shares = _rank_shares(len(self.parents))
        centre = shares @ np.array([parent.genes for parent in self.parents])
        return centre, math.exp(shares @ np.log([parent.step for parent in self.parents]))

    def _mutate(self, centre: np.ndarray, step: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Give each child a log-normal change of step size, then a correlated step of that size."""
        size, n_free, space = self.budget.n_offspring, len(self._free), self.space
        # Slower than CMSA's 1 / √(2n): a step size that falls fast settles on the nearest peak.
        rate = 1 / math.sqrt(6 * n_free)
        steps = (step * np.exp(rate * self.rng.standard_normal(size))).clip(*_STEP_RANGE)
        directions = (
            self.rng.standard_normal((size, n_free)) @ np.linalg.cholesky(self._covariance).T
        )
        axes = np.diag(space.unit)[self._free]
        # Genes may lie a little beyond a bound. Where a weight is best at its bound, as many
        # penalties are at 0, most children then have exactly that value and a few still test it.
        slack = _OVERSHOOT * step * np.sqrt(self._covariance.diagonal()) @ axes
        centre = centre.clip(space.low - slack, space.high + slack)
        return centre + steps[:, None] * directions @ axes, steps, directions

    def _learn(self, directions: np.ndarray) -> None:
        """Bend the covariance towards the directions that the best children took."""
        size, n_free = directions.shape
        rate = min(2 / (1 + n_free * (n_free + 1) / (2 * size)), 0.5)
        self._covariance *= 1 - rate
        self._covariance += rate * directions.T @ directions / size
        self._covariance += np.eye(n_free) * (1e-12 * self._covariance.trace() + 1e-30)

    def _record(self) -> None:
        generation = len(self.logbook)
        values = [parent.fitness.wvalues[0] for parent in self.parents]
        self.logbook.record(
            generation=generation,
            evaluations=self.budget.n_parents + generation * self.budget.n_offspring,
            best=values[0],
            mean=sum(value / len(values) for value in values),
            step_size=self.parents[0].step * self._reach(),
        )


def _rank_shares(size: int) -> np.ndarray:
    shares = math.log(size + 0.5) - np.log(np.arange(1, size + 1))
    return shares / shares.sum()
