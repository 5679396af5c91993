"""The optimiser, in parts that work alone: an objective, a strategy, and fronts over many tasks.

The names in ``__all__`` are public; the modules are not.
"""

from symss_opt.evolution.fitnesses import best_threshold
from symss_opt.evolution.front import Front
from symss_opt.evolution.objective import Objective
from symss_opt.evolution.pareto import pareto_front
from symss_opt.evolution.run import Generation
from symss_opt.evolution.strategy import Strategy

__all__ = ["Front", "Generation", "Objective", "Strategy", "best_threshold", "pareto_front"]
