import random
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from joblib import parallel_config
from sklearn.model_selection import GridSearchCV
from threadpoolctl import threadpool_info, threadpool_limits

from symss_opt import SyMSSClassifier, SyMSSRegressor, WeightProfile
from symss_opt._names import ROLES
from symss_opt.evolution import Strategy, scheduler
from symss_opt.evolution.blas import one_blas_thread

SETTINGS = {"n_generations": 6, "n_restarts": 2, "n_bootstrap": 3, "random_state": 0}
GENERATIONS = 5 * 7


@pytest.fixture(scope="module")
def data(named_matrix):
    X, scores = named_matrix(1100, [0.01, 5])
    return X, scores > 0.3


@pytest.fixture(scope="module")
def unbroken(data):
    return SyMSSClassifier(**SETTINGS).fit(*data)


@pytest.fixture
def generations(monkeypatch):
    """Count generations, save after each, and press Ctrl-C at the one numbered ``stop``."""
    seen, update = {"count": 0, "stop": None}, Strategy.update

    def counted(self, population):
        if seen["count"] == seen["stop"]:
            seen["stop"] = None
            raise KeyboardInterrupt
        seen["count"] += 1
        update(self, population)

    monkeypatch.setattr(Strategy, "update", counted)
    monkeypatch.setattr(scheduler, "_SEGMENT", 0)
    return seen


def assert_same(model, other):
    assert model.profile_ == other.profile_
    assert model.history_.equals(other.history_)
    assert (model.population_, model.logbook_) == (other.population_, other.logbook_)


@pytest.mark.parametrize("backend", ["threading", pytest.param("loky", marks=pytest.mark.slow)])
def test_workers_change_no_bit(backend, data, unbroken, monkeypatch):
    monkeypatch.setattr(scheduler, "_WORTH_WORKERS", -1)
    monkeypatch.setattr(scheduler, "_WORKER_SEGMENT", 0.002)
    with parallel_config(backend=backend):
        assert_same(SyMSSClassifier(n_jobs=2, **SETTINGS).fit(*data), unbroken)


def test_blas_threads_change_no_bit_and_are_given_back(data, unbroken):
    with threadpool_limits(2):
        before = threadpool_info()
        assert_same(SyMSSClassifier(**SETTINGS).fit(*data), unbroken)
        assert threadpool_info() == before


def test_blas_threads_come_back_when_the_first_fit_is_not_the_last_to_finish():
    entered, release = threading.Event(), threading.Event()

    def second_fit():
        with one_blas_thread():
            entered.set()
            release.wait()

    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    before = threads()
    with ThreadPoolExecutor(1) as pool:
        with one_blas_thread():
            pool.submit(second_fit)
            entered.wait()
        during = threads()
        release.set()
    assert during <= {1}
    assert threads() == before


def test_fits_in_two_threads_do_not_disturb_each_other(data, unbroken):
    with ThreadPoolExecutor(2) as pool:
        for model in pool.map(lambda _: SyMSSClassifier(**SETTINGS).fit(*data), range(2)):
            assert_same(model, unbroken)


def test_the_order_of_pairs_changes_nothing(data, unbroken):
    X, y = data
    assert_same(SyMSSClassifier(**SETTINGS).fit(X[::-1], y[::-1]), unbroken)


def test_an_unseeded_fit_records_its_seed_and_leaves_global_state_alone(custom_matrix):
    def global_state():
        return random.getstate(), str(np.random.get_state())  # noqa: NPY002

    before = global_state()
    first = SyMSSRegressor(n_generations=3).fit(*custom_matrix(50))
    assert global_state() == before
    seed = first.profile_.signature["seed"]
    again, other = (
        SyMSSRegressor(n_generations=3, random_state=s).fit(*custom_matrix(50))
        for s in (seed, seed + 1)
    )
    assert_same(again, first)
    assert other.profile_.weights != first.profile_.weights


@pytest.mark.parametrize("stop", [0, 4, 9, 25])
def test_ctrl_c_keeps_the_best_so_far_and_the_fit_resumes(
    stop, data, unbroken, generations, tmp_path
):
    model = SyMSSClassifier(checkpoint=tmp_path, **SETTINGS)
    generations["stop"] = stop
    with pytest.raises(KeyboardInterrupt):
        model.fit(*data)
    assert model.profile_.signature["interrupted"]
    assert model.history_.to_numpy().tolist() == unbroken.history_[:stop].to_numpy().tolist()
    assert model.score(*data) > 0.7
    assert_same(model.fit(*data), unbroken)
    assert generations["count"] == GENERATIONS


def test_ctrl_c_stops_a_grid_search(data, generations):
    generations["stop"] = 3
    with pytest.raises(KeyboardInterrupt):
        GridSearchCV(SyMSSClassifier(**SETTINGS), {"n_parents": [10, 20]}).fit(*data)
    assert generations["count"] == 3


def test_a_damaged_checkpoint_costs_only_its_own_run(data, unbroken, generations, tmp_path):
    model = SyMSSClassifier(checkpoint=tmp_path, **SETTINGS).fit(*data)
    cut, altered = sorted(tmp_path.glob("*/*.json"))[:2]
    cut.write_text(cut.read_text()[:50])
    altered.write_text(altered.read_text().replace("[0.", "[1."))
    assert_same(model.fit(*data), unbroken)
    assert generations["count"] == GENERATIONS + 2 * 7


@pytest.mark.parametrize(
    "change",
    [
        {"random_state": 1},
        {"regularization": 2},
        {"fixed": {"p0": 0}},
        {"n_parents": 9},
        {"prior": None},
        {"max_terms": 1},
        {"start": WeightProfile(weights=dict.fromkeys(ROLES, 1), penalties={"p0": 1, "p1": 1})},
        {},
    ],
)
def test_a_checkpoint_is_not_used_for_other_settings_or_data(change, data, generations, tmp_path):
    X, y = data
    model = SyMSSClassifier(checkpoint=tmp_path, n_generations=1, random_state=0).fit(X, y)
    model.set_params(**change).fit(X if change else X * 2, y)
    assert generations["count"] == 4


KILLED_FIT = f"""
import os, signal, sys
import pandas as pd
from symss_opt import SyMSSClassifier
from symss_opt.evolution import Strategy, scheduler

scheduler._SEGMENT, update, count = 0, Strategy.update, iter(range(1000))
def update_or_die(self, population):
    update(self, population)
    if next(count) == int(sys.argv[1]):
        os.kill(os.getpid(), signal.SIGKILL)
Strategy.update = update_or_die
X = pd.read_parquet("X.parquet")
y = X.pop("y")
SyMSSClassifier(checkpoint="checkpoint", **{SETTINGS}).fit(X, y).profile_.save("profile.json")
"""


@pytest.mark.slow
def test_a_killed_fit_resumes_to_the_same_profile(data, unbroken, tmp_path):
    data[0].assign(y=data[1]).to_parquet(tmp_path / "X.parquet")
    # The last run would be killed too, had the first two left nothing behind.
    runs = [[sys.executable, "-c", KILLED_FIT, str(n)] for n in (10, 15, 20)]
    codes = [subprocess.run(run, cwd=tmp_path, check=False).returncode for run in runs]
    assert codes == [-signal.SIGKILL, -signal.SIGKILL, 0]
    assert WeightProfile.load(tmp_path) == unbroken.profile_
