"""The three things that ``optimizer=`` can be: our strategy, a DEAP toolbox, or a function."""

import inspect
import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from numbers import Real
from typing import Any

import numpy as np
from deap import algorithms, base, tools

from symss_opt._errors import warn
from symss_opt.evolution.individuals import Individual, evaluated
from symss_opt.evolution.run import Run, State
from symss_opt.evolution.strategy import Strategy

#: Of estimated children, a third of μ is evaluated, and at least this many.
_CONFIRMED = 10
#: An answer that lacks this share of the best value seen is probably a mistake.
_SUSPECT = 0.05
_OPERATORS = {
    "mate": "tools.cxBlend, alpha=0.5",
    "mutate": "tools.mutGaussian, mu=0, sigma=0.1, indpb=0.3",
    "select": "tools.selBest",
}
_RATES = {"cxpb": 0.6, "mutpb": 0.4}
#: Each gene's first step size, for DEAP's operators that adapt it.
_FIRST_STRATEGY = 0.1

_global_generators = threading.RLock()


def start_run(optimizer: Any, *arguments: Any) -> Run:
    """Set up the kind of run that an optimiser needs; the other arguments are those of `Run`."""
    if optimizer is None:
        return StrategyRun(*arguments)
    return (ToolboxRun if _is_toolbox(optimizer) else FunctionRun)(optimizer, *arguments)


def check_optimizer(optimizer: Any, n_parents: int) -> None:
    """Refuse an optimiser that cannot run."""
    if _is_toolbox(optimizer):
        _check_toolbox(optimizer, n_parents)
    elif optimizer is not None and (isinstance(optimizer, type) or not takes(optimizer, 2)):
        raise TypeError(
            "optimizer must be None (our Strategy), a deap Toolbox, or a function "
            f"(objective, rng) that returns the best vector, not {optimizer!r}."
        )


def takes(function: Any, n_arguments: int) -> bool:
    """Tell whether something can be called with so many arguments, as far as it says."""
    try:
        inspect.signature(function).bind(*[None] * n_arguments)
    except TypeError:
        return False
    except ValueError:  # Some built-in functions have no signature.
        pass
    return True


def optimizer_name(optimizer: Any) -> str:
    """Name an optimiser for a profile's signature."""
    if _is_toolbox(optimizer):
        return f"toolbox:{','.join(_name(getattr(optimizer, name)) for name in _OPERATORS)}"
    return "strategy" if optimizer is None else f"custom:{_name(optimizer)}"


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
            genes = genes[np.argsort(-estimates, kind="stable")[: max(n_parents // 3, _CONFIRMED)]]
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
        with _seeded_globals(self.rng), _blamed_on("mate or mutate"):
            rates = _rates(toolbox)
            offspring = algorithms.varOr(self.population, toolbox, budget.n_offspring, **rates)
            new = [child for child in offspring if not child.fitness.valid]
            genes = np.array(new, dtype=float).reshape(len(new), len(self.objective.names))
        genes = genes.clip(0, 1)
        for child, row, value in zip(new, genes.tolist(), self.objective(genes), strict=True):
            child[:], child.fitness.values = row, (float(value),)
        # A selection such as a tournament may lose the best child.
        self.hall_of_fame.update(offspring)
        with _seeded_globals(self.rng), _blamed_on("select"):
            population = list(toolbox.select(self.population + offspring, budget.n_parents))
        self.record(population)


class FunctionRun(Run):
    """A user's ``function(objective, rng)``, watched through the objective.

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
        with suppress(_Stop), _seeded_globals(self.rng):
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
        n_genes = len(self.objective.names)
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


@contextmanager
def _seeded_globals(rng: np.random.Generator) -> Iterator[None]:
    """Lend the global generators, from which DEAP and pycma draw, to one run at a time."""
    seed = int(rng.integers(2**32))
    with _global_generators:
        python_state, numpy_state = random.getstate(), np.random.get_state()  # noqa: NPY002
        random.seed(seed)
        np.random.seed(seed)  # noqa: NPY002
        try:
            yield
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)  # noqa: NPY002


@contextmanager
def _blamed_on(operator: str) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError, IndexError, AttributeError) as error:
        raise ValueError(
            f"The toolbox's {operator} failed ({error}). Register each operator with its "
            "arguments; mate returns two individuals, mutate a tuple of one, and select a list."
        ) from error


def _is_toolbox(optimizer: Any) -> bool:
    return isinstance(optimizer, base.Toolbox)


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


def _check_toolbox(toolbox: base.Toolbox, n_parents: int) -> None:
    for name, example in _OPERATORS.items():
        if hasattr(toolbox, "generate") and not hasattr(toolbox, name):
            raise ValueError(
                "A toolbox needs mate, mutate and select. To use generate and update, run "
                "eaGenerateUpdate inside a function, and give that as optimizer=."
            )
        if not callable(getattr(toolbox, name, None)):
            raise ValueError(
                f"The toolbox has no {name}. Add one, as in toolbox.register({name!r}, {example})."
            )
    if _rates(toolbox)["cxpb"] and n_parents < 2:
        raise ValueError("A toolbox needs n_parents=2 or more to mate, or else toolbox.cxpb = 0.")


def _name(function: Any) -> str:
    function = getattr(function, "func", function)
    return getattr(function, "__qualname__", type(function).__qualname__)
