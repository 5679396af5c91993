"""The textbook (μ+λ) algorithm, with the operators of a user's DEAP toolbox."""

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any

import numpy as np
from deap import algorithms, base

from symss_opt.evolution.runs.base import Run
from symss_opt.evolution.seeds import seeded_globals

#: What a toolbox needs, each with an example.
OPERATORS = {
    "mate": "tools.cxBlend, alpha=0.5",
    "mutate": "tools.mutGaussian, mu=0, sigma=0.1, indpb=0.3",
    "select": "tools.selBest",
}
_RATES = {"cxpb": 0.6, "mutpb": 0.4}
#: Each gene's first step size, for DEAP's operators that adapt it.
_FIRST_STRATEGY = 0.1


class ToolboxRun(Run):
    """DEAP's ``eaMuPlusLambda`` with a user's operators, and each generation evaluated at once."""

    def __init__(self, toolbox: base.Toolbox, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._toolbox = toolbox

    def advance(self) -> None:
        """Vary, evaluate and select."""
        if not self.population:
            population = self.first_population()
            for individual in population:
                individual.strategy = [_FIRST_STRATEGY] * len(individual)
            self.record(population)
            return
        toolbox, budget = self._toolbox, self.budget
        with seeded_globals(self.rng), _blamed_on("mate or mutate"):
            rates = _rates(toolbox)
            offspring = algorithms.varOr(self.population, toolbox, budget.n_offspring, **rates)
            new = [child for child in offspring if not child.fitness.valid]
            genes = np.array(new, dtype=float).reshape(len(new), len(self.objective.bounds))
        genes = genes.clip(0, 1)
        for child, row, value in zip(new, genes.tolist(), self.objective(genes), strict=True):
            child[:], child.fitness.values = row, (float(value),)
        # A selection such as a tournament may lose the best child.
        self.hall_of_fame.update(offspring)
        with seeded_globals(self.rng), _blamed_on("select"):
            population = list(toolbox.select(self.population + offspring, budget.n_parents))
        self.record(population)


def check_toolbox(toolbox: base.Toolbox, n_parents: int) -> None:
    """Refuse a toolbox that cannot run."""
    for name, example in OPERATORS.items():
        if hasattr(toolbox, "generate") and not hasattr(toolbox, name):
            raise ValueError(
                "A toolbox needs mate, mutate and select. To use generate and update, run "
                "eaGenerateUpdate inside a function, and give that as optimizer=."
            )
        if not callable(getattr(toolbox, name, None)):
            raise ValueError(
                f"The toolbox has no {name}. Add one, as in toolbox.register({name!r}, {example})."
            )
    if hasattr(toolbox, "evaluate"):
        raise ValueError(
            "The toolbox's evaluate would never be called, as each restart and refit has its own "
            "objective. Remove it with toolbox.unregister('evaluate'). Give limits as fixed= or "
            "bounds=, or a penalty inside a function optimizer(objective, rng)."
        )
    if _rates(toolbox)["cxpb"] and n_parents < 2:
        raise ValueError("A toolbox needs n_parents=2 or more to mate, or else toolbox.cxpb = 0.")


def _rates(toolbox: base.Toolbox) -> dict[str, float]:
    """Read the chances of crossover and of mutation. Given one, the other is the rest."""
    given = {name: getattr(toolbox, name) for name in _RATES if hasattr(toolbox, name)}
    if not all(isinstance(rate, Real) and 0 <= float(rate) <= 1 for rate in given.values()) or (
        sum(given.values()) > 1
    ):
        raise ValueError(
            f"A toolbox's cxpb and mutpb are chances that sum to 1 at most, but it has {given}."
        )
    return dict.fromkeys(_RATES, 1 - sum(given.values())) | given if given else _RATES


@contextmanager
def _blamed_on(operator: str) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError, IndexError, AttributeError) as error:
        raise ValueError(
            f"The toolbox's {operator} failed ({error}). Register each operator with its "
            "arguments; mate returns two individuals, mutate a tuple of one, and select a list."
        ) from error
