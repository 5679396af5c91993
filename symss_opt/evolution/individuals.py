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

    def __init__(self, genes: Iterable[float] = ()) -> None:
        super().__init__(genes)
        self.fitness = Maximised()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Individual":
        # DEAP's variation copies every child, and copying gene by gene takes most of its time.
        twin = type(self)(self)
        vars(twin).update({name: deepcopy(value, memo) for name, value in vars(self).items()})
        return twin


def evaluated(genes: np.ndarray, values: np.ndarray) -> list[Individual]:
    """Make an individual of each row of genes, with its value as its fitness."""
    individuals = [Individual(row) for row in genes.tolist()]
    for individual, value in zip(individuals, values.tolist(), strict=True):
        individual.fitness.values = (value,)
    return individuals
