"""The evolution strategy beside textbook DEAP, and on one worker beside two."""

import random
import time
from collections.abc import Callable

import numpy as np
import pandas as pd
from deap import algorithms, base, tools
from threadpoolctl import threadpool_limits

from experiments.speed.ratio import Ratio, at_least, at_most
from experiments.splits import aligned
from symss_opt import SyMSSClassifier, SyMSSRegressor
from symss_opt.evolution import Objective

GENERATIONS = 100


def measure() -> list[Ratio]:
    """Run every comparison."""
    return [*against_textbook(), *on_many_pairs(), on_few_pairs(), *in_default_fits()]


def simulate(n_pairs: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Draw five role similarities, some absent, with noisy ratings and labels."""
    rng = np.random.default_rng(0)
    X = rng.random((n_pairs, 5))
    X[rng.random(X.shape) < [0.05, 0, 0.2, 0.4, 0.3]] = np.nan
    planted = np.array([0.25, 0.35, 0.2, 0.12, 0.08])
    ratings = np.nan_to_num(X) @ planted / (~np.isnan(X) @ planted) + rng.normal(0, 0.15, n_pairs)
    return X, ratings, (ratings > np.quantile(ratings, 0.33)).astype(int)


@threadpool_limits.wrap(limits=1)
def against_textbook() -> list[Ratio]:
    """Time a whole fit beside ``eaMuPlusLambda`` with a NumPy fitness for each individual."""
    X, ratings, labels = simulate(4076)
    similarity, mass, grid = np.nan_to_num(X), (~np.isnan(X)).astype(float), np.arange(21) / 20

    def scores(weights: list[float]) -> np.ndarray:
        positive = np.maximum(weights, 1e-6)
        return similarity @ positive / (mass @ positive)

    def pearson(weights: list[float]) -> tuple[float]:
        return (np.corrcoef(scores(weights), ratings)[0, 1],)

    def accuracy(weights: list[float]) -> tuple[float]:
        return (((scores(weights) > grid[:, None]) == labels).mean(axis=1).max(),)

    tasks = [
        ("Pearson", (50, 25), pearson, SyMSSRegressor(random_state=0), ratings),
        ("accuracy", (12, 12), accuracy, SyMSSClassifier(random_state=0), labels),
    ]
    ratios = []
    for name, bounds, evaluate, model, y in tasks:
        found: list[float] = []
        slow = best_time(lambda: found.append(textbook(evaluate)), runs=2)  # noqa: B023
        fits = {"Default fit": 25, f"All {GENERATIONS} generations": None}
        for (label, patience), bound in zip(fits.items(), bounds, strict=True):
            fast = best_time(model.set_params(patience=patience).fit, X, y)
            title = f"{label} for {name}, times as fast as textbook DEAP"
            ratios.append(at_least(title, slow / fast, bound, f"{fast:.3f} s against {slow:.1f} s"))
        # Textbook DEAP climbs the plain fitness, so its optimum is set beside ours on that.
        model.set_params(regularization=0).fit(X, y)
        ours = model.score(X, y) if y is labels else pearson(model.weights_.tolist())[0]
        title, detail = (
            f"Optimum for {name}, over textbook DEAP's",
            f"{ours:.6f} against {found[0]:.6f}",
        )
        ratios.append(at_least(title, round(ours / found[0], 6), 1, detail))
    return ratios


def textbook(evaluate: Callable[[list[float]], tuple[float]]) -> float:
    """Run DEAP as its tutorial does, and return the best fitness."""

    class Maximised(base.Fitness):
        weights = (1.0,)

    class Individual(list):
        def __init__(self, genes: object = ()) -> None:
            super().__init__(genes)
            self.fitness = Maximised()

    random.seed(0)
    toolbox = base.Toolbox()
    toolbox.register("evaluate", evaluate)
    toolbox.register("mate", tools.cxBlend, alpha=0.5)
    toolbox.register("mutate", tools.mutGaussian, mu=0, sigma=0.1, indpb=0.5)
    toolbox.register("select", tools.selBest)
    population = [tools.initRepeat(Individual, random.random, 5) for _ in range(30)]
    population, _ = algorithms.eaMuPlusLambda(
        population, toolbox, 30, 200, 0.6, 0.4, GENERATIONS, verbose=False
    )
    return population[0].fitness.values[0]


@threadpool_limits.wrap(limits=1)
def on_many_pairs() -> list[Ratio]:
    """Time the evaluation of 200 vectors on 400,000 pairs, on one thread and on two."""
    X, ratings, labels = simulate(400_000)
    # With masses of 0 and 1 alone, Pearson's r takes no time whatever the number of pairs.
    mass = pd.DataFrame(np.random.default_rng(0).exponential(size=X.shape))
    matrix = (mass * X).add_prefix("similarity:").join(mass.add_prefix("mass:"))
    vectors = np.random.default_rng(0).normal(0.5, 0.05, (200, 5))
    ratios = []
    for fitness, y in (("pearson", ratings), ("accuracy", labels)):
        objectives = (Objective(matrix, y, fitness, n_jobs=n_jobs) for n_jobs in (1, 2))
        one, two = (best_time(objective, vectors, runs=5) for objective in objectives)
        name = f"Evaluation of 400,000 pairs for {fitness}, two workers against one"
        ratios.append(at_least(name, one / two, 1.6, f"{two:.3f} s against {one:.3f} s"))
    return ratios


def on_few_pairs() -> Ratio:
    """Time a fit that is too short for workers to pay."""
    X, _, labels = simulate(500)
    models = [SyMSSClassifier(n_restarts=4, n_jobs=n, random_state=0) for n in (1, 2)]
    one, two = np.min([[best_time(m.fit, X, labels) for m in models] for _ in range(2)], axis=0)
    name = "Fit on 500 pairs, time with n_jobs=2 over n_jobs=1"
    return at_most(name, two / one, 1.05, f"{two:.3f} s against {one:.3f} s, in the same process")


def in_default_fits() -> list[Ratio]:
    """Time the slower kinds of fit beside a default one on the same pairs, all on one worker."""
    waits = {
        "200 refits on MRPC": (SyMSSClassifier(n_bootstrap=200), "mrpc", 40),
        "A Spearman fit of STS-B": (SyMSSRegressor(fitness="spearman"), "stsb", 5),
        "min_precision=0.9 on MRPC": (SyMSSClassifier(min_precision=0.9), "mrpc", 5),
    }
    ratios = []
    for name, (model, corpus, bound) in waits.items():
        plain = best_time(type(model)(random_state=0).fit, *aligned(corpus))
        slow = best_time(model.set_params(random_state=0).fit, *aligned(corpus), runs=2)
        detail = f"{slow:.2f} s against {plain:.3f} s"
        ratios.append(at_most(f"{name}, in default fits", slow / plain, bound, detail))
    return ratios


def best_time(function: Callable[..., object], *arguments: object, runs: int = 3) -> float:
    """Return the shortest wall time of several calls."""
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        function(*arguments)
        times.append(time.perf_counter() - started)
    return min(times)


if __name__ == "__main__":
    for ratio in measure():
        print(f"{ratio.name}: {ratio.value:.4g} (target {ratio.target}; {ratio.detail})")
