import array
import pickle
import random
import warnings

import numpy as np
import pytest
from deap import algorithms, base, benchmarks, creator, tools
from hypothesis import given
from hypothesis import strategies as st

from symss_opt.evolution import Objective, Strategy
from symss_opt.evolution.individuals import Individual


def individual_class(weight, container=list, **attributes):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Each test makes the classes again.
        creator.create("TestedFitness", base.Fitness, weights=(weight,))
        creator.create("Tested", container, fitness=creator.TestedFitness, **attributes)
    return creator.Tested


def evolve(strategy, evaluate, kind, n_generations):
    toolbox = base.Toolbox()
    toolbox.register("evaluate", evaluate)
    toolbox.register("generate", strategy.generate, kind)
    toolbox.register("update", strategy.update)
    best, statistics = (
        tools.HallOfFame(1, np.array_equal),
        tools.Statistics(lambda i: i.fitness.values),
    )
    statistics.register("min", np.min)
    _, logbook = algorithms.eaGenerateUpdate(toolbox, n_generations, best, statistics, False)
    assert logbook.select("nevals") == [strategy.n_offspring] * n_generations
    return best[0]


@pytest.mark.parametrize(
    ("function", "optimum"),
    [
        (benchmarks.sphere, 0),
        (benchmarks.rosenbrock, 1),
        (benchmarks.cigar, 0),
        (benchmarks.ackley, 0),
    ],
)
def test_deaps_benchmarks_are_minimised(function, optimum):
    best = evolve(
        Strategy([(-4, 6)] * 5, 15, 60, random_state=0), function, individual_class(-1.0), 130
    )
    assert best == pytest.approx([optimum] * 5, abs=1e-4)


@pytest.mark.parametrize(
    ("container", "attributes"), [(list, {}), (np.ndarray, {}), (array.array, {"typecode": "d"})]
)
def test_maximising_any_container_takes_the_steps_of_minimising(container, attributes):
    def run(sign, *arguments, **more):
        kind, strategy = (
            individual_class(sign, *arguments, **more),
            Strategy([(-5, 5)] * 3, 5, 20, 1),
        )
        return list(evolve(strategy, lambda x: (-sign * benchmarks.sphere(x)[0],), kind, 10))

    assert run(1.0, container, **attributes) == run(-1.0)


@pytest.mark.parametrize(("mu", "size", "n_generations"), [(1, 1, 800), (1, 8, 150), (30, 5, 200)])
def test_lopsided_populations_converge_too(mu, size, n_generations):
    strategy = Strategy([(-4, 6)] * 6, mu, size, random_state=0)
    best = evolve(strategy, benchmarks.sphere, individual_class(-1.0), n_generations)
    assert best.fitness.values[0] < 1e-4


def test_a_gene_that_is_best_at_its_bound_ends_exactly_there():
    strategy = Strategy([(1, 3), (-9, -2), (-1, 1), (7, 7)], random_state=0)
    best = evolve(strategy, benchmarks.sphere, individual_class(-1.0), 30)
    assert [best[0], best[1], best[3]] == [1, -2, 7]


def test_an_objective_is_climbed_from_outside(named_matrix):
    objective = Objective(*named_matrix(300, [0.02, 5], noise=0))
    strategy = Strategy(objective.bounds, 10, 40, random_state=0)
    best = evolve(strategy, lambda x: (objective(x),), individual_class(1.0), 50)
    assert list(objective.profile(best).penalties.values()) == pytest.approx([0.02, 5], rel=0.02)


@given(
    st.integers(1, 4),
    st.integers(1, 5),
    st.integers(1, 5),
    st.lists(st.floats(), min_size=1, max_size=30),
)
def test_any_values_leave_children_within_bounds_and_the_best_a_parent(n, mu, size, values):
    strategy, seen = Strategy([(-1e-3, 1e6)] * n, mu, size, random_state=0), []
    for generation in range(12):
        children = strategy.generate(Individual)
        assert ((np.array(children) >= -1e-3) & (np.array(children) <= 1e6)).all()
        for i, child in enumerate(children):
            seen.append(values[(generation * size + i) % len(values)])
            child.fitness.values = (seen[-1],)
        strategy.update(children)
    kept = [parent.fitness.values[0] for parent in strategy.parents]
    assert kept == sorted((value for value in seen if value == value), reverse=True)[:mu]


def test_a_long_run_on_a_plateau_stays_finite():
    strategy = Strategy([(0, 1)] * 2, 2, 4, random_state=0)
    evolve(strategy, lambda x: (round(x[0], 1),), individual_class(1.0), 1500)
    assert np.isfinite(strategy.generate(list)).all()


def test_a_pickled_strategy_goes_on_alike_and_global_generators_are_not_used():
    before = random.getstate(), str(np.random.get_state())  # noqa: NPY002
    strategy = Strategy([(0, 1)] * 2, random_state=0)
    evolve(strategy, benchmarks.sphere, Individual, 2)
    assert pickle.loads(pickle.dumps(strategy)).generate(list) == strategy.generate(list)
    assert (random.getstate(), str(np.random.get_state())) == before  # noqa: NPY002


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (((0, 1),), "for each gene"),
        (([(0, np.inf)],), "finite"),
        (([(1, 0)],), "low <= high"),
        (([(0, 1)], 0), "n_parents"),
        (([(0, 1)], 5, 10**8), "exhaust"),
    ],
)
def test_bad_settings_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        Strategy(*arguments)
