"""The DEAP individuals of a fit: plain classes, since ``deap.creator`` makes global ones."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

import numpy as np
from deap import base


class Maximised(base.Fitness):
    """One value, higher being better."""

    weights: tuple[float, ...] = (1.0,)


class Individual(list):
    """A list of genes with a ``fitness``, as ``creator.create`` would make it."""

    #: A step size for each gene. Only a toolbox's individuals have it, for DEAP's ES operators.
    strategy: list[float]

    def __init__(self, genes: Iterable[float] = (), fitness: base.Fitness | None = None) -> None:
        super().__init__(genes)
        self.fitness = Maximised() if fitness is None else fitness

    def __deepcopy__(self, memo: dict[int, Any]) -> "Individual":
        # DEAP's variation copies every child, and copying gene by gene takes most of its time.
        twin = type(self)(self)
        vars(twin).update({name: deepcopy(value, memo) for name, value in vars(self).items()})
        return twin


def evaluated(
    genes: np.ndarray, values: np.ndarray, fitness: type[base.Fitness] = Maximised
) -> list[Individual]:
    """Make an individual of each row of genes, with its value or row of values as its fitness."""
    rows = zip(genes.tolist(), np.column_stack([values]).tolist(), strict=True)
    return [Individual(row, fitness(value)) for row, value in rows]
