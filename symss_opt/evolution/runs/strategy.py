"""A run of our own strategy."""

from typing import Any

import numpy as np

from symss_opt.evolution.individuals import Individual, evaluated
from symss_opt.evolution.runs.base import Run, State
from symss_opt.evolution.strategy import Strategy

#: The fewest of the estimated children that are evaluated.
_CONFIRMED = 10


class StrategyRun(Run):
    """DEAP's ``eaGenerateUpdate`` on a `Strategy`, with each generation evaluated in one call."""

    is_resumable = True

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        budget = self.budget
        self._strategy = Strategy(
            self.objective.bounds, budget.n_parents, budget.n_offspring, self.rng
        )

    def advance(self) -> None:
        """Generate, evaluate and update."""
        self._strategy.update(self._offspring() if self.population else self.first_population())
        self.record(self._strategy.parents, self._strategy.step_size)

    def _offspring(self) -> list[Individual]:
        """Return the children that may become parents, with their fitness."""
        genes, n_parents = np.array(self._strategy.generate(list)), self.budget.n_parents
        if (estimates := self.objective.estimate(genes)) is not None:
            n_confirmed = n_parents if self.objective.is_jagged else n_parents // 3
            genes = genes[np.argsort(-estimates, kind="stable")[: max(n_confirmed, _CONFIRMED)]]
        values = self.objective(genes)
        # The others would only take time to become individuals.
        best = np.argsort(-values, kind="stable")[: max(n_parents, _CONFIRMED)]
        return evaluated(genes[best], values[best])

    def state(self) -> State:
        """Add what the strategy has learned."""
        return super().state() | {"strategy": self._strategy._state()}

    def restore(self, state: State) -> None:
        """Go on from a `state`."""
        super().restore(state)
        self._strategy._restore(state["strategy"], self.population)
