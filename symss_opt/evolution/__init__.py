"""The optimiser: a strategy, its runs and NSGA-II, none of which knows of sentences.

The names in ``__all__`` are public. Those that do know of sentences have their homes in later
packages, and are gathered here on first use, as the top of the package gathers its own.
"""

from typing import TYPE_CHECKING

from symss_opt._lazy import lazy_names

if TYPE_CHECKING:
    from symss_opt.evolution.strategy import Strategy
    from symss_opt.fitting.fit import Generation
    from symss_opt.fitting.fitness.registry import best_threshold
    from symss_opt.fitting.objective import Objective
    from symss_opt.fronts.pareto import pareto_front
    from symss_opt.fronts.result import Front

__all__ = ["Front", "Generation", "Objective", "Strategy", "best_threshold", "pareto_front"]

_HOMES = {
    "Front": "fronts.result",
    "Generation": "fitting.fit",
    "Objective": "fitting.objective",
    "Strategy": "evolution.strategy",
    "best_threshold": "fitting.fitness.registry",
    "pareto_front": "fronts.pareto",
}

__getattr__ = lazy_names("symss_opt", _HOMES)
