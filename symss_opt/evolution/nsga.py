"""NSGA-II (Deb et al., 2002) on DEAP's selection. It knows nothing of sentences.

Survival is the paper's: by rank of non-domination, then by crowding distance. Variation departs
from it. Each parent has one child, as in differential evolution, because good weights for
neighbouring trade-offs lie along the lines between parents, which crossover gene by gene leaves.
"""

from collections.abc import Callable, Iterator

import numpy as np
from deap import base, tools

from symss_opt.evolution.individuals import Individual, evaluated

#: A child moves by a share of the difference between two parents, between these powers of ten.
_SHARE_EXPONENTS = (-1.3, 0)
#: About this many of its genes also get normal noise of this size.
_N_MUTATED, _NOISE = 2, 0.05
#: The largest gene with which a term is switched on afresh.
_FRESH = 0.4


def nsga2(
    evaluate: Callable[[np.ndarray], np.ndarray],
    first: np.ndarray,
    switchable: np.ndarray,
    rng: np.random.Generator,
) -> Iterator[list[Individual]]:
    """Yield each generation's parents without end, beginning with the rows of ``first``.

    ``evaluate`` gives a row of values to maximise for each row of genes in [0, 1]. A
    ``switchable`` gene stays exactly 0, or above 0, until a mutation switches it.
    """
    values = evaluate(first)

    class AllMaximised(base.Fitness):
        weights = (1.0,) * values.shape[1]

    pool = evaluated(first, values, AllMaximised)
    while True:
        parents = tools.selNSGA2(pool, len(first), nd="log")
        yield parents
        genes = _children(np.array(parents), rng, switchable)
        pool = parents + evaluated(genes, evaluate(genes), AllMaximised)


def _children(parents: np.ndarray, rng: np.random.Generator, switchable: np.ndarray) -> np.ndarray:
    shape = size, n_genes = parents.shape
    one, other = parents[rng.integers(size, size=(2, size))]
    children = parents + 10 ** rng.uniform(*_SHARE_EXPONENTS, (size, 1)) * (one - other)
    children += rng.normal(0, _NOISE, shape) * (rng.random(shape) < _N_MUTATED / n_genes)
    switched = switchable & (rng.random(shape) < 1 / max(switchable.sum(), 1))
    children = np.where(switched, np.maximum(one, rng.uniform(0, _FRESH, shape)), children)
    is_off = (switchable & (parents == 0)) ^ switched
    return np.where(is_off, 0, children.clip(0, 1))


def undominated(values: np.ndarray) -> np.ndarray:
    """List the rows that no other matches or beats in every column, best in the first one first."""
    _, rows = np.unique(-values, axis=0, return_index=True)
    is_no_worse = (values[rows, None] >= values[rows]).all(axis=2)
    return rows[is_no_worse.sum(axis=0) == 1]
