"""The (μ+λ) evolution strategy, in DEAP's generate/update form. It knows nothing of sentences.

It is CMA-ES with plus selection. Equation numbers are those of Hansen, "The CMA Evolution
Strategy: A Tutorial" (arXiv:1604.00772), and comments mark each departure from it.
"""

import math
from collections.abc import Callable, Iterable
from numbers import Integral
from typing import Any

import numpy as np
from deap import tools
from numpy.typing import ArrayLike
from sklearn.utils import check_scalar

#: A population, or a number of runs, from this size on would only exhaust the memory.
_ABSURD = 1_000_000
#: As shares of the bounds' width: from the last digit of a gene to the whole box.
_LEAST_STEP, _MOST_STEP = 1e-17, 1.0
#: The first step size where the first parents have no spread to take it from.
_FIRST_STEP = 0.05
#: With one parent and one child, the step size then holds where about a fifth succeed.
_SUCCESS_GAIN = 0.8
#: The arrays that a checkpoint holds.
_ARRAYS = ("mean", "covariance", "_step_path", "_covariance_path")


class Strategy:
    """A (μ+λ) evolution strategy that adapts its step size and its covariance matrix.

    The estimators run this class. It draws from its own generator, never from a global one.

    Parameters
    ----------
    bounds : array-like of shape (n_genes, 2)
        The lowest and the highest value of each gene.
    n_parents, n_offspring : int, default=30 and 200
        μ and λ.
    random_state : int or Generator, optional

    Attributes
    ----------
    parents : list of individuals
        The best μ so far, best first.
    mean : ndarray
        The centre of the next generation. Like the next two, it is in shares of the bounds' width,
        for the genes whose bounds differ.
    step_size : float
    covariance : ndarray

    Examples
    --------
    >>> from deap import algorithms, base, benchmarks, creator, tools
    >>> creator.create("Minimised", base.Fitness, weights=(-1.0,))
    >>> creator.create("Point", list, fitness=creator.Minimised)
    >>> strategy = Strategy([(-5, 5)] * 3, random_state=0)
    >>> toolbox = base.Toolbox()
    >>> toolbox.register("evaluate", benchmarks.rosenbrock)
    >>> toolbox.register("generate", strategy.generate, creator.Point)
    >>> toolbox.register("update", strategy.update)
    >>> best = tools.HallOfFame(1)
    >>> _ = algorithms.eaGenerateUpdate(toolbox, ngen=50, halloffame=best, verbose=False)
    >>> [round(gene, 3) for gene in best[0]]
    [1.0, 1.0, 1.0]
    """

    def __init__(
        self,
        bounds: ArrayLike,
        n_parents: int = 30,
        n_offspring: int = 200,
        random_state: int | np.random.Generator | None = None,
    ) -> None:
        self.n_parents = check_size(n_parents, "n_parents")
        self.n_offspring = check_size(n_offspring, "n_offspring")
        self._low, self._high = _checked_bounds(bounds).T
        self._moves = self._high > self._low
        self._width = (self._high - self._low)[self._moves]
        self._rng = np.random.default_rng(random_state)
        n = len(self._width)
        self.parents: list[Any] = []
        self.mean, self.step_size, self.covariance = np.full(n, 0.5), _FIRST_STEP, np.eye(n)
        self._step_path, self._covariance_path = np.zeros(n), np.zeros(n)

    def generate(self, ind_init: Callable[[list[float]], Any]) -> list[Any]:
        """Make λ children. Until the first `update`, they are uniform within the bounds.

        Parameters
        ----------
        ind_init : callable
            Makes an individual from a list of genes, as a class from ``deap.creator`` does.

        Returns
        -------
        list of individuals
        """
        shape = (self.n_offspring, len(self.mean))
        if self.parents:
            axes, lengths = self._axes()
            steps = self._rng.standard_normal(shape) * lengths @ axes.T  # (38), (39)
            points = self.mean + self.step_size * steps  # (40)
            # Departure: one child is the best parent, with the genes that lie within a step or so
            # of an edge moved onto it. A gene that is best at its bound then ends exactly there.
            best = self._points(self.parents[:1])[0]
            reach = self.step_size * np.sqrt(self.covariance.diagonal())
            snapped = np.where(np.minimum(best, 1 - best) < 2 * reach, best.round(), best)
            if self.n_offspring > 1 and (snapped != best).any():
                points[-1] = snapped
        else:
            points = self._rng.random(shape)
        genes = np.tile(self._low, (self.n_offspring, 1))
        genes[:, self._moves] += points * self._width
        # Departure: a child that leaves the box is moved onto its edge.
        return [ind_init(row) for row in genes.clip(self._low, self._high).tolist()]

    def update(self, population: Iterable[Any]) -> None:
        """Select the next parents, and learn from them.

        Parameters
        ----------
        population : iterable of individuals
            Any individuals, from `generate` or not. The weights of their fitness say whether to
            minimise or maximise. Those whose fitness is missing or NaN are left out.
        """
        valid = [
            i for i in population if i.fitness.valid and not math.isnan(sum(i.fitness.wvalues))
        ]
        before = self.parents[0].fitness if self.parents else None
        # Departure: the parents compete with their children, who come first and so win ties.
        self.parents = tools.selBest(valid + self.parents, self.n_parents)
        if not valid:
            return
        # As in the tutorial, at most half as many as there are children steer the mean.
        points = self._points(self.parents[: max(self.n_offspring // 2, 1)])
        # (49), with λ taken as twice their number, so that each has a share.
        shares = math.log(len(points) + 0.5) - np.log(np.arange(1, len(points) + 1))
        shares /= shares.sum()
        if before is None:
            self.mean = shares @ points
            self.step_size = math.sqrt(self._points(self.parents).var(axis=0).mean()) or _FIRST_STEP
        else:
            n_better = sum(child.fitness > before for child in valid)
            success = n_better / max(len(valid), self.n_offspring)
            self._adapt((points - self.mean) / self.step_size, shares, success)

    def _adapt(self, steps: np.ndarray, shares: np.ndarray, success: float) -> None:
        """Move the mean, and fit the step size and the covariance to the parents' steps."""
        n, mu_eff = len(self.mean), 1 / (shares @ shares)
        c_sigma = (mu_eff + 2) / (n + mu_eff + 5)  # (55)
        d_sigma = 1 + 2 * max(0, math.sqrt((mu_eff - 1) / (n + 1)) - 1) + c_sigma  # (55)
        c_c = (4 + mu_eff / n) / (n + 4 + 2 * mu_eff / n)  # (56)
        c_1 = 2 / ((n + 1.3) ** 2 + mu_eff)  # (57)
        # Departure: three times (58), since the best 30 of 200 are more telling than the best half.
        c_mu = min(3 * 2 * (mu_eff - 2 + 1 / mu_eff) / ((n + 2) ** 2 + mu_eff), 0.7)

        axes, lengths = self._axes()
        whiten = axes / lengths @ axes.T
        # Departure: an old parent may lie far out by now, so its step is cut to a usual length.
        longest = math.sqrt(n) + 2 * n / (n + 2)
        steps /= np.maximum(np.linalg.norm(steps @ whiten, axis=1) / longest, 1)[:, None]
        step = shares @ steps  # (41)
        self.mean = self.mean + self.step_size * step  # (42)

        self._step_path = _cumulated(self._step_path, whiten @ step, c_sigma, mu_eff)  # (43)
        expected = math.sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n**2))
        growth = math.exp(c_sigma / d_sigma * (np.linalg.norm(self._step_path) / expected - 1))
        # Departure: parents that stay take no step, which with few of them would shrink the step
        # size to nothing. So it also grows with the share of children that beat the best parent.
        growth *= math.exp(_SUCCESS_GAIN * success / mu_eff)
        # Departure: no h_sigma, which the cut above makes needless, and no negative weights.
        path = _cumulated(self._covariance_path, step, c_c, mu_eff)  # (45)
        covariance = (1 - c_1 - c_mu) * self.covariance  # (47)
        covariance += c_1 * np.outer(path, path) + c_mu * (steps.T * shares) @ steps

        # The matrix hands its scale to the step size, so that neither drifts out of range.
        scale = math.sqrt(covariance.trace() / n)
        self.covariance, self._covariance_path = covariance / scale**2, path / scale
        self.step_size = min(max(self.step_size * growth * scale, _LEAST_STEP), _MOST_STEP)  # (44)

    def _points(self, individuals: list[Any]) -> np.ndarray:
        """Return the genes that can move, as shares of the bounds' width."""
        return (np.array(individuals, dtype=float) - self._low)[:, self._moves] / self._width

    def _axes(self) -> tuple[np.ndarray, np.ndarray]:
        """Return B and the diagonal of D, where the covariance is B D² Bᵀ."""
        variances, axes = np.linalg.eigh(self.covariance)
        return axes, np.sqrt(np.maximum(variances, 1e-14))

    def _state(self) -> dict[str, Any]:
        """Return all but the parents, as values that JSON holds exactly."""
        arrays = {name: getattr(self, name).tolist() for name in _ARRAYS}
        return arrays | {"step_size": self.step_size, "rng": self._rng.bit_generator.state}

    def _restore(self, state: dict[str, Any], parents: list[Any]) -> None:
        for name in _ARRAYS:
            setattr(self, name, np.array(state[name]))
        self.parents, self.step_size = parents, state["step_size"]
        self._rng.bit_generator.state = state["rng"]


def check_size(value: Any, name: str, least: int = 1) -> int:
    """Refuse a number of individuals or runs that is not whole, too small or absurd."""
    check_scalar(value, name, Integral, min_val=least)
    if value >= _ABSURD:
        raise ValueError(
            f"{name}={value:,} would exhaust the memory. It must be under {_ABSURD:,}, and a few "
            "hundred are plenty."
        )
    return int(value)


def _checked_bounds(bounds: ArrayLike) -> np.ndarray:
    ends = np.array(bounds, dtype=float)
    if ends.ndim != 2 or ends.shape[1] != 2:
        raise ValueError(
            f"bounds must hold (low, high) for each gene, as in [(-5, 5)] * 3, but has shape "
            f"{ends.shape}."
        )
    width = ends[:, 1] - ends[:, 0] if np.isfinite(ends).all() else np.array([-1])
    if (width < 0).any() or not width.any():
        raise ValueError("bounds must be finite, with low <= high, and low < high for some gene.")
    return ends


def _cumulated(path: np.ndarray, step: np.ndarray, rate: float, mu_eff: float) -> np.ndarray:
    """Add a step to an evolution path, so that random steps would leave it standard normal."""
    return (1 - rate) * path + math.sqrt(rate * (2 - rate) * mu_eff) * step
