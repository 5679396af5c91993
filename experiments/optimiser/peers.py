"""Other optimisers as ``optimizer=`` functions, with the start and the budget that ours has."""

import cma
import numpy as np
from scipy.optimize import differential_evolution

from symss_opt.evolution import Objective

#: The vectors that a default fit tries at most: μ, and 100 generations of λ.
BUDGET = 30 + 100 * 200


def pycma(objective: Objective, rng: np.random.Generator) -> np.ndarray:
    """Run CMA-ES, restarting with twice the population while the budget lasts."""
    best, winner, size = objective(objective.start), objective.start, 50
    while objective.n_evaluations + size <= BUDGET:
        options = {"bounds": [0, 1], "popsize": size, "seed": rng.integers(1, 2**31), "verbose": -9}
        strategy = cma.CMAEvolutionStrategy(objective.start, 0.1, options)
        while objective.n_evaluations + size <= BUDGET and not strategy.stop():
            vectors = strategy.ask()
            values = objective(vectors)
            strategy.tell(vectors, (-values).tolist())
            if values.max() > best:
                best, winner = values.max(), vectors[values.argmax()]
        size *= 2
    return winner


def scipy_evolution(objective: Objective, rng: np.random.Generator) -> np.ndarray:
    """Run differential evolution with five vectors for each gene."""
    return differential_evolution(
        lambda vectors: -objective(vectors.T),
        objective.bounds,
        x0=objective.start,
        popsize=5,
        maxiter=BUDGET // (5 * len(objective.names)) - 1,
        tol=0,
        rng=rng,
        polish=False,
        vectorized=True,
        updating="deferred",
    ).x


def no_search(objective: Objective, rng: np.random.Generator) -> np.ndarray:
    """Keep the start: the logistic prior for labels, and a least-squares fit for ratings."""
    return objective.start


SEARCHES = {"ours": None, "pycma": pycma, "differential evolution": scipy_evolution}
