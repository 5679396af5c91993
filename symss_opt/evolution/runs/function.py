"""A run of any other optimiser, which is watched through the objective that it calls."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from deap import tools

from symss_opt._errors import warn
from symss_opt.evolution.individuals import Individual, evaluated
from symss_opt.evolution.runs.base import Run
from symss_opt.evolution.seeds import seeded_globals

#: An answer that lacks this share of the best value seen is probably a mistake.
_SUSPECT = 0.05


class FunctionRun(Run):
    """A user's ``function(objective, rng)``.

    A generation ends with each call for several vectors, or after λ calls for single ones.
    """

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        super().__init__(*arguments)
        self._function = function
        self._seen: list[Individual] = []

    def advance(self) -> None:
        """Run the function to its end, or until the callback stops it."""
        objective = self.objective
        objective.listener = self._watch
        with suppress(_Stop), seeded_globals(self.rng):
            vector = self._checked(self._function(objective, self.rng))
            objective.listener = self._note
            # The function has the last word, even if it has seen a better vector.
            answer = next((i for i in self._seen + self.population if i == vector), None)
            if answer is None:
                objective(vector)
                answer = self._seen[-1]
            if self._seen:
                self._end_generation()
            best, value = self.hall_of_fame[0].fitness.values[0], answer.fitness.values[0]
            if best - value > _SUSPECT * abs(best):
                warn(
                    f"The optimizer returned a vector of fitness {value:.4g}, though it had seen "
                    f"{best:.4g}. Higher is better, so a minimiser needs -objective(vector)."
                )
            self.hall_of_fame.clear()
            self.hall_of_fame.insert(answer)
            self.stopped = "optimizer"

    def interrupt(self) -> None:
        """Record the vectors of the unfinished generation too."""
        super().interrupt()
        if self._seen:
            self._end_generation()

    def _note(self, genes: np.ndarray, values: np.ndarray) -> None:
        self._seen += evaluated(genes.clip(0, 1), values)

    def _watch(self, genes: np.ndarray, values: np.ndarray) -> None:
        self._note(genes, values)
        if len(genes) > 1 or len(self._seen) >= self.budget.n_offspring:
            self._end_generation()
            if self.stopped:
                raise _Stop

    def _end_generation(self) -> None:
        seen, self._seen = self._seen, []
        self.record(tools.selBest(seen + self.population, self.budget.n_parents))

    def _checked(self, answer: Any) -> list[float]:
        n_genes = len(self.objective.bounds)
        with suppress(TypeError, ValueError):
            vector = np.asarray(answer, dtype=float)
            if vector.shape == (n_genes,) and not np.isnan(vector).any():
                return vector.clip(0, 1).tolist()
        shape = f" of shape {answer.shape}" if isinstance(answer, np.ndarray) else ""
        raise TypeError(
            f"optimizer(objective, rng) must return its best vector, {n_genes} numbers with no "
            f"NaN, but gave {type(answer).__name__}{shape}. Of SciPy's result, return its x."
        )


class _Stop(BaseException):
    """Unwinds a user's optimiser, which may well catch every ordinary exception."""
