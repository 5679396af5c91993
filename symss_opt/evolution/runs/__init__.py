"""The three things that ``optimizer=`` can be: our strategy, a DEAP toolbox, or a function."""

from typing import Any

from deap.base import Toolbox

from symss_opt._errors import takes
from symss_opt.evolution.runs.base import Run
from symss_opt.evolution.runs.function import FunctionRun
from symss_opt.evolution.runs.strategy import StrategyRun
from symss_opt.evolution.runs.toolbox import OPERATORS, ToolboxRun, check_toolbox


def start_run(optimizer: Any, *arguments: Any) -> Run:
    """Set up the kind of run that an optimiser needs; the other arguments are those of `Run`."""
    if optimizer is None:
        return StrategyRun(*arguments)
    return (ToolboxRun if isinstance(optimizer, Toolbox) else FunctionRun)(optimizer, *arguments)


def check_optimizer(optimizer: Any, n_parents: int) -> None:
    """Refuse an optimiser that cannot run."""
    if isinstance(optimizer, Toolbox):
        check_toolbox(optimizer, n_parents)
    elif optimizer is not None and (isinstance(optimizer, type) or not takes(optimizer, 2)):
        raise TypeError(
            "optimizer must be None (our Strategy), a deap Toolbox, or a function "
            f"(objective, rng) that returns the best vector, not {optimizer!r}."
        )


def optimizer_name(optimizer: Any) -> str:
    """Name an optimiser for a profile's signature."""
    if isinstance(optimizer, Toolbox):
        return f"toolbox:{','.join(_name(getattr(optimizer, name)) for name in OPERATORS)}"
    return "strategy" if optimizer is None else f"custom:{_name(optimizer)}"


def _name(function: Any) -> str:
    function = getattr(function, "func", function)
    return getattr(function, "__qualname__", type(function).__qualname__)
