import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import cma
import numpy as np
import pytest
from deap import base, tools
from joblib import parallel_config
from scipy.optimize import differential_evolution, minimize
from sklearn.model_selection import cross_val_score

from symss_opt import SyMSSClassifier, SyMSSRegressor

SMALL = {"n_parents": 8, "n_offspring": 30, "random_state": 0}


def toolbox(**changes):
    operators = {
        "mate": (tools.cxBlend, {"alpha": 0.5}),
        "mutate": (tools.mutGaussian, {"mu": 0, "sigma": 0.1, "indpb": 0.3}),
        "select": (tools.selBest, {}),
    }
    made = base.Toolbox()
    for name, given in (operators | changes).items():
        if isinstance(given, tuple):
            made.register(name, given[0], **given[1])
        elif given is not None:
            setattr(made, name, given)
    return made


def with_pycma(objective, rng):
    strategy = cma.CMAEvolutionStrategy(
        objective.start, 0.1, {"bounds": [0, 1], "verbose": -9, "seed": np.nan}
    )
    for _ in range(40):
        vectors = strategy.ask()
        strategy.tell(vectors, (-objective(vectors)).tolist())
    return strategy.result.xbest


def with_scipy(objective, rng):
    return minimize(lambda v: -objective(v), objective.start, bounds=objective.bounds).x


def with_global_seed(objective, rng):
    options = {"vectorized": True, "updating": "deferred", "maxiter": 30, "polish": False}
    return differential_evolution(lambda v: -objective(v.T), objective.bounds, tol=0, **options).x


OPTIMIZERS = {
    "textbook": toolbox(),
    "tournament": toolbox(select=(tools.selTournament, {"tournsize": 3})),
    "bounded": toolbox(
        mate=(tools.cxSimulatedBinaryBounded, {"eta": 5, "low": 0, "up": 1}),
        mutate=(tools.mutPolynomialBounded, {"eta": 10, "low": 0, "up": 1, "indpb": 0.3}),
    ),
    "self-adaptive": toolbox(
        mate=(tools.cxESBlend, {"alpha": 0.1}),
        mutate=(tools.mutESLogNormal, {"c": 1, "indpb": 0.5}),
        mutpb=0.7,
    ),
    "pycma": with_pycma,
    "L-BFGS": with_scipy,
    "differential evolution": with_global_seed,
}
some_optimizers = pytest.mark.parametrize(
    "optimizer", [None, toolbox(), with_pycma], ids=["strategy", "toolbox", "function"]
)


@pytest.fixture(scope="module")
def data(named_matrix):
    return named_matrix(200, [0.02, 5])


def global_state():
    return random.getstate(), str(np.random.get_state())  # noqa: NPY002


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_an_optimizer_nears_the_optimum_repeats_and_leaves_global_state_alone(name, data):
    before = global_state()
    model = SyMSSRegressor(optimizer=OPTIMIZERS[name], n_generations=40, **SMALL).fit(*data)
    assert global_state() == before
    assert model.score(*data) > SyMSSRegressor(**SMALL).fit(*data).score(*data) - 0.02
    assert model.history_["best"].is_monotonic_increasing
    random.random(), np.random.random()  # noqa: NPY002
    assert deepcopy(model).fit(*data).profile_ == model.profile_


@some_optimizers
def test_evaluations_are_counted_as_they_are_made(optimizer, data):
    seen = []

    def fitness(y, scores):
        seen.append(-np.var(y - scores))
        return (seen[-1],)

    settings = {"fitness": fitness, "optimizer": optimizer, "n_generations": 4, "n_restarts": 2}
    model = SyMSSRegressor(**settings, **SMALL).fit(*data)
    assert (model.n_evaluations_, model.n_estimates_) == (len(seen), 0)
    assert model.history_["best"].max() == max(seen)


def test_estimates_are_counted_apart(data):
    model = SyMSSClassifier(n_generations=4, random_state=0).fit(data[0], data[1] > 0.2)
    assert (model.n_evaluations_, model.n_estimates_) == (30 + 4 * 10, 4 * 200)
    assert model.logbook_.select("nevals") == [30, 10, 10, 10, 10]


def test_a_tournament_that_loses_the_best_child_does_not_lose_the_result(data):
    optimizer = toolbox(select=(tools.selWorst, {}))
    model = SyMSSRegressor(optimizer=optimizer, n_generations=5, **SMALL).fit(*data)
    first, best = model.history_["best"].iloc[[0, -1]]
    assert best >= first > model.population_[0].fitness.values[0]
    assert model.profile_.values == model.history_.iloc[-1][list(model.profile_.values)].to_dict()


def test_a_function_has_the_last_word(custom_matrix):
    def stubborn(objective, rng):
        objective(rng.random((50, 5)))
        return [1, 0.25, 0.25, 0.25, 0.25]

    with pytest.warns(UserWarning, match="a minimiser needs -objective"):
        model = SyMSSRegressor(optimizer=stubborn, random_state=0).fit(*custom_matrix(100))
    assert (model.weights_["subject"], model.n_evaluations_) == (0.5, 51)


def test_ctrl_c_keeps_what_a_function_has_seen_and_its_objective_pickles(custom_matrix, planted):
    def impatient(objective, rng):
        assert objective(planted) == pickle.loads(pickle.dumps(objective))(planted)
        raise KeyboardInterrupt

    model = SyMSSRegressor(optimizer=impatient)
    with pytest.raises(KeyboardInterrupt):
        model.fit(*custom_matrix(100))
    assert model.weights_.to_numpy() == pytest.approx(planted)


def test_only_true_stops_a_run_and_a_callback_cannot_empty_it(data):
    model = SyMSSRegressor(callback=lambda state: state.population.clear() or 7, n_generations=3)
    assert len(model.fit(*data).history_) == 4
    assert len(model.population_) == 30


@pytest.mark.parametrize("backend", ["threading", pytest.param("loky", marks=pytest.mark.slow)])
@pytest.mark.parametrize("optimizer", [toolbox(), with_pycma], ids=["toolbox", "function"])
def test_restarts_and_intervals_work_on_any_workers(optimizer, backend, data):
    model = SyMSSRegressor(
        optimizer=optimizer, n_generations=4, n_restarts=2, n_bootstrap=3, **SMALL
    )
    alone = model.fit(*data).profile_
    assert len(set(alone.draws["verb"])) == 3
    assert model.history_.groupby("restart")["best"].max().nunique() == 2
    with parallel_config(backend=backend):
        assert model.set_params(n_jobs=2).fit(*data).profile_ == alone


def test_toolbox_fits_in_two_threads_do_not_disturb_each_other(data):
    def fit(_):
        return SyMSSRegressor(optimizer=toolbox(), n_generations=30, **SMALL).fit(*data).profile_

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(fit, range(2))) == [fit(0)] * 2


def test_a_toolbox_survives_cloning(data):
    model = SyMSSRegressor(optimizer=toolbox(), n_generations=5, **SMALL)
    assert cross_val_score(model, *data, cv=2, error_score="raise").min() > 0.5


@some_optimizers
def test_a_callback_sees_each_generation_and_can_stop_the_run(optimizer, data):
    seen = []

    def callback(state):
        seen.append(
            (state.restart, state.generation, state.evaluations, state.best.fitness.values[0])
        )
        assert state.objective(state.best) == pytest.approx(seen[-1][-1])
        return state.generation >= 3

    settings = {"optimizer": optimizer, "callback": callback, "n_restarts": 2, "n_jobs": 2}
    model = SyMSSRegressor(**settings, **SMALL).fit(*data)
    assert [row[:2] for row in seen] == [(r, g) for r in range(2) for g in range(4)]
    assert seen == list(model.history_.iloc[:, :4].itertuples(index=False, name=None))
    assert model.profile_.signature["stopped"] == "callback"


def test_a_stop_by_a_callback_is_not_resumed_as_finished(data, tmp_path):
    model = SyMSSRegressor(checkpoint=tmp_path, n_generations=6, **SMALL)
    for last in (2, 4):
        model.set_params(callback=lambda state, last=last: state.generation >= last).fit(*data)
        assert len(model.history_) == last + 1


@pytest.mark.parametrize("optimizer", [None, toolbox()], ids=["strategy", "toolbox"])
def test_a_start_is_in_the_first_population(optimizer, data):
    first = SyMSSRegressor(random_state=0).fit(*data)
    model = SyMSSRegressor(start=first.profile_, optimizer=optimizer, n_generations=1, **SMALL)
    assert model.fit(*data).history_["best"][0] == pytest.approx(first.history_["best"].max())


def test_the_population_and_the_logbook_are_deaps(data):
    model = pickle.loads(pickle.dumps(SyMSSRegressor(n_generations=3, **SMALL).fit(*data)))
    hall = tools.HallOfFame(2)
    hall.update(model.population_)
    assert list(hall) == model.population_[:2] == tools.selBest(model.population_, 2)
    twin = base.Toolbox().clone(model.population_[0])
    tools.mutGaussian(twin, 0, 1, 1)
    del twin.fitness.values
    assert hall[0] == model.population_[0] != twin
    assert model.population_[0].fitness.valid
    assert model.logbook_.select("best") == model.history_["best"].tolist()
    assert str(model.logbook_).split()[:2] == ["gen", "nevals"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"mate": None}, r"no mate.*register\('mate'"),
        ({"mate": None, "generate": (print, {})}, "eaGenerateUpdate inside a function"),
        ({"cxpb": 0.8, "mutpb": 0.5}, "sum to 1 at most"),
        ({"mutate": (tools.mutGaussian, {})}, "mutate failed.*sigma"),
        ({"mutate": (lambda individual: individual, {})}, "mutate a tuple of one"),
        ({"select": (tools.selTournament, {})}, "select failed.*tournsize"),
    ],
)
def test_a_faulty_toolbox_gets_one_line(changes, message, data):
    with pytest.raises(ValueError, match=message) as error:
        SyMSSRegressor(optimizer=toolbox(**changes)).fit(*data)
    assert "\n" not in str(error.value)
