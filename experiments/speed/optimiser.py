"""The evolution strategy beside textbook DEAP, pycma and SciPy, and on one worker beside two."""

import random
import time
from collections.abc import Callable
from functools import cache, partial

import cma
import numpy as np
import pandas as pd
from deap import algorithms, base, tools
from scipy.optimize import differential_evolution, minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.preprocessing import scale

from experiments.speed.ratio import Ratio, at_least, at_most
from symss_opt import RoleFeatures, SyMSSClassifier, SyMSSRegressor, read_pairs
from symss_opt.evolution import Objective, Sample, Space, one_blas_thread
from symss_opt.scoring import raw_scores, read_matrix
from symss_opt.scoring.profile import weight_vector

GENERATIONS = 100
SEEDS = range(10)
#: The search works in single precision, so smaller differences are rounding.
ROUNDING = 1e-6


def measure() -> list[Ratio]:
    """Run every comparison."""
    with one_blas_thread():
        ratios = [*against_textbook(), *against_peers(), *against_overfitting(), *on_many_pairs()]
    return [*ratios, on_few_pairs(), bootstrap()]


def simulate(n_pairs: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Draw five role similarities, some absent, with noisy ratings and labels."""
    rng = np.random.default_rng(0)
    X = rng.random((n_pairs, 5))
    X[rng.random(X.shape) < [0.05, 0, 0.2, 0.4, 0.3]] = np.nan
    planted = np.array([0.25, 0.35, 0.2, 0.12, 0.08])
    ratings = np.nan_to_num(X) @ planted / (~np.isnan(X) @ planted) + rng.normal(0, 0.15, n_pairs)
    return X, ratings, (ratings > np.quantile(ratings, 0.33)).astype(int)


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

    settings = {"n_generations": GENERATIONS, "patience": None, "random_state": 0}
    regressor, classifier = SyMSSRegressor(**settings), SyMSSClassifier(**settings)
    tasks = [
        ("Pearson", 15, pearson, regressor, ratings, lambda m: pearson(m.weights_.tolist())[0]),
        ("accuracy", 10, accuracy, classifier, labels, lambda m: m.score(X, labels)),
    ]
    ratios = []
    for name, bound, evaluate, model, y, reached in tasks:
        started = time.perf_counter()
        theirs = textbook(evaluate)
        slow, fast = time.perf_counter() - started, best_time(model.fit, X, y)
        ours = reached(model)
        ratios += [
            at_least(
                f"Fit for {name}, times as fast as textbook DEAP",
                slow / fast,
                bound,
                f"{fast:.3f} s against {slow:.1f} s",
            ),
            no_worse(f"Optimum for {name}, over textbook DEAP's", ours, theirs),
        ]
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


def against_peers() -> list[Ratio]:
    """Give all three optimisers the same fitness, units and number of vectors to try."""
    ratios = []
    for corpus, label, model in [
        ("stsb", "STS-B Pearson", SyMSSRegressor()),
        ("mrpc", "MRPC guarded accuracy", SyMSSClassifier()),
        ("mrpc", "MRPC plain accuracy", SyMSSClassifier(regularization=0)),
    ]:
        X, y = aligned(corpus)
        sample = Sample.of(read_matrix(X), y).merged()
        space = Space.of(sample)
        objective = Objective(sample, space, model.fitness, getattr(model, "regularization", 0))
        model.set_params(n_generations=GENERATIONS, patience=None)
        fits = (model.set_params(random_state=seed).fit(X, y) for seed in SEEDS)
        # Each optimiser's best vector is judged alike; a correlation in double precision.
        judge = partial(exact_pearson, sample) if model.fitness == "pearson" else objective
        ours = np.median(judge(np.array([weight_vector(f.profile_, sample.matrix) for f in fits])))
        for name, peer in (("pycma", run_pycma), ("differential evolution", run_scipy)):
            found = [peer(objective, space, model.n_evaluations_, seed) for seed in SEEDS]
            theirs = np.median(judge(np.array(found)))
            ratios.append(no_worse(f"{label}, median over {name}'s", ours, theirs))
    return ratios


def exact_pearson(sample: Sample, vectors: np.ndarray) -> np.ndarray:
    """Return each vector's correlation, free of the search's single-precision rounding."""
    scores = [raw_scores(sample.matrix, vector) for vector in vectors]
    covariance = np.cov([sample.y, *scores], aweights=sample.weight)
    return covariance[0, 1:] / np.sqrt(covariance[0, 0] * covariance.diagonal()[1:])


def run_pycma(objective: Objective, space: Space, budget: int, seed: int) -> np.ndarray:
    """Return the best vector that CMA-ES finds, restarting with twice the population."""
    best, winner = -np.inf, space.start
    size, start = 50, np.maximum(space.start / space.unit, 0.1)
    while budget >= size:
        options = {"bounds": [0, None], "popsize": size, "seed": seed + size, "verbose": -9}
        strategy = cma.CMAEvolutionStrategy(start, 0.3, options)
        while budget >= size and not strategy.stop():
            genes = strategy.ask()
            vectors = decode(np.array(genes), space)
            values = objective(vectors)
            strategy.tell(genes, (-values).tolist())
            if values.max() > best:
                best, winner = values.max(), vectors[values.argmax()]
            budget -= size
        size *= 2
    return winner


def run_scipy(objective: Objective, space: Space, budget: int, seed: int) -> np.ndarray:
    """Return the best vector that differential evolution finds."""
    n_genes, per_gene = len(space.unit), 5
    result = differential_evolution(
        lambda genes: -objective(decode(genes.T, space)),
        [(0, 2)] * n_genes,
        popsize=per_gene,
        maxiter=budget // (per_gene * n_genes) - 1,
        tol=0,
        seed=seed,
        polish=False,
        vectorized=True,
        updating="deferred",
    )
    return decode(result.x[None], space)[0]


def decode(genes: np.ndarray, space: Space) -> np.ndarray:
    """Turn a peer's genes, which are in the space's units, into weight vectors."""
    vectors = genes * space.unit
    roles = vectors[:, : space.n_roles]
    roles /= roles.sum(axis=1, keepdims=True) + 1e-12
    return space.repair(vectors)


def against_overfitting() -> list[Ratio]:
    """Cross-validate the guard on MRPC, beside no guard and two logistic regressions."""
    X, y = aligned("mrpc")
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=3, random_state=0)
    ours, plain = (
        cross_val_score(SyMSSClassifier(regularization=r, random_state=0), X, y, cv=folds).mean()
        for r in (1, 0)
    )
    matrix = read_matrix(X)
    ratio = matrix.similarity.sum(axis=1) / np.maximum(matrix.mass.sum(axis=1), 1e-12)
    columns = scale(np.column_stack([ratio, matrix.terms]))
    signed = np.mean([signed_logistic(columns, y, *fold) for fold in folds.split(X, y)])
    free = cross_val_score(LogisticRegression(), columns, y, cv=folds).mean()
    name = "MRPC cross-validated accuracy, over"
    return [
        no_worse(f"{name} that without the guard", ours, plain),
        no_worse(f"{name} a logistic regression's with the formula's signs", ours, signed),
        no_worse(f"{name} a logistic regression's with any signs", ours, free),
    ]


def signed_logistic(X: np.ndarray, y: np.ndarray, train: np.ndarray, test: np.ndarray) -> float:
    """Fit a logistic regression with no negative coefficient, and return its test accuracy."""
    signed = np.column_stack([X, np.ones(len(X))]) * (2 * y[:, None] - 1)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins = signed[train] @ weights
        return np.logaddexp(0, -margins).sum(), -expit(-margins) @ signed[train]

    bounds = [(0, None)] * X.shape[1] + [(None, None)]
    weights = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x
    return (signed[test] @ weights > 0).mean()


def on_many_pairs() -> list[Ratio]:
    """Time the evaluation of one generation on 400,000 pairs, on one thread and on two."""
    X, ratings, labels = simulate(400_000)
    matrix = read_matrix(X)
    # With masses of 0 and 1 alone, Pearson's r takes no time whatever the number of pairs.
    mass = matrix.mass * np.random.default_rng(0).exponential(size=X.shape)
    matrix = matrix._replace(similarity=matrix.similarity * mass, mass=mass)
    ratios = []
    for fitness, y in (("pearson", ratings), ("accuracy", labels)):
        sample = Sample.of(matrix, y)
        space = Space.of(sample)
        steps = np.random.default_rng(0).normal(0, 0.1, (200, 5))
        children = space.repair(space.start + steps * space.unit)
        objectives = (Objective(sample, space, fitness, 1, n_threads) for n_threads in (1, 2))
        one, two = (best_time(generation, each, children, runs=20) for each in objectives)
        name = f"Evaluation of 400,000 pairs for {fitness}, two workers against one"
        ratios.append(at_least(name, one / two, 1.6, f"{two:.3f} s against {one:.3f} s"))
    return ratios


def generation(objective: Objective, children: np.ndarray) -> None:
    """Evaluate as the strategy does: all children, or the ten that a screening ranks first."""
    objective(
        children[objective.screen(children).argsort()[-10:]] if objective.screen else children
    )


def on_few_pairs() -> Ratio:
    """Time a fit that is too short for workers to pay."""
    X, _, labels = simulate(500)
    models = [SyMSSClassifier(n_restarts=4, n_jobs=n, random_state=0) for n in (1, 2)]
    one, two = np.min([[best_time(m.fit, X, labels) for m in models] for _ in range(2)], axis=0)
    name = "Fit on 500 pairs, time with n_jobs=2 over n_jobs=1"
    return at_most(name, two / one, 1.05, f"{two:.3f} s against {one:.3f} s, in the same process")


def bootstrap() -> Ratio:
    """Time a fit with 200 refits, the workers' start included."""
    X, y = aligned("mrpc")
    seconds = best_time(
        SyMSSClassifier(n_bootstrap=200, n_jobs=2, random_state=0).fit, X, y, runs=1
    )
    return at_most(
        "200 refits on MRPC, seconds on two workers", seconds, 60, f"{X.shape[1]} columns"
    )


@cache
def aligned(corpus: str) -> tuple[pd.DataFrame, np.ndarray]:
    """Return a corpus's default features and its targets."""
    pairs, y = read_pairs(corpus)
    return RoleFeatures(n_jobs=-1).transform(pairs), y


def no_worse(name: str, ours: float, theirs: float) -> Ratio:
    """Record our fitness as a multiple of a peer's."""
    return Ratio(
        name,
        float(ours / theirs),
        "≥ 1",
        bool(ours >= theirs - ROUNDING),
        f"{ours:.6f} against {theirs:.6f}",
    )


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
