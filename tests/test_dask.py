"""A real scheduler and two worker processes on loopback, each with a cache of its own."""

import os
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager

import joblib
import pytest
from pandas.testing import assert_frame_equal

from symss_opt import RoleFeatures, SyMSSClassifier, SyMSSRegressor, TextIndex, read_pairs
from symss_opt._files import cache_dir
from symss_opt.features import batches, cache
from symss_opt.features.encoder import load_encoder
from symss_opt.features.judge.models import check_judge

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.extras

LOOPBACK = "127.0.0.1"


class Watcher(distributed.SchedulerPlugin):
    """Counts each worker's finished tasks, and can kill one when it is given its second."""

    def __init__(self, scheduler, victim):
        self.scheduler = scheduler
        self.victim = victim
        self.given = Counter()

    def transition(self, key, start, finish, *args, **kwargs):
        if finish == "processing":
            name = self.scheduler.tasks[key].processing_on.name
            self.given[name] += 1
            if self.victim and name == "second" and self.given[name] == 2:
                self.victim.kill()


@pytest.fixture(scope="module")
def sample():
    pairs, y = read_pairs("sample")
    return pairs, y, RoleFeatures(cache=False).transform(pairs)


@pytest.fixture(scope="module")
def folders(sample, tmp_path_factory):
    """The workers' caches, seeded with the resources that ``sample`` has fetched."""
    load_encoder("minilm")
    check_judge("nli", "en")
    root = tmp_path_factory.mktemp("workers")
    unused = shutil.ignore_patterns("*benepar*", "judge-*@*", "*.lock", "*.partial")
    for name in ("first", "second"):
        shutil.copytree(cache_dir() / "resources", root / name / "resources", ignore=unused)
    yield root
    shutil.rmtree(root)


@contextmanager
def worker(cluster, folder):
    command = [
        *(sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address),
        *("--name", folder.name, "--nthreads", "1", "--host", LOOPBACK, "--no-nanny"),
        *("--no-dashboard", "--dashboard-address", f"{LOOPBACK}:0", "--local-directory", folder),
    ]
    environment = {**os.environ, "SYMSS_CACHE_DIR": str(folder), "OMP_NUM_THREADS": "1"}
    process = subprocess.Popen(command, env=environment, cwd=folder)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
def cluster(folders):
    options = {"host": LOOPBACK, "dashboard_address": f"{LOOPBACK}:0", "protocol": "tcp"}
    with (
        distributed.LocalCluster(n_workers=0, scheduler_port=0, **options) as cluster,
        worker(cluster, folders / "first"),
    ):
        yield cluster


@pytest.fixture
def on_cluster(cluster, folders):
    @contextmanager
    def run(kill):
        with worker(cluster, folders / "second") as second, distributed.Client(cluster) as client:
            client.wait_for_workers(2, timeout=120)
            watcher = Watcher(cluster.scheduler, second if kill else None)
            cluster.scheduler.add_plugin(watcher, name="watcher")
            try:
                with joblib.parallel_config(backend="dask"):
                    yield
            finally:
                cluster.scheduler.remove_plugin("watcher")
            assert set(watcher.given) == {"first", "second"}
            assert (second.poll() is not None) == kill

    return run


@pytest.mark.parametrize("kill", [False, True])
def test_features_equal_the_local_ones(sample, on_cluster, folders, tmp_path, monkeypatch, kill):
    pairs, _, local = sample
    monkeypatch.setattr(cache, "cache_dir", lambda: tmp_path)
    monkeypatch.delenv("SYMSS_CACHE", raising=False)
    monkeypatch.setattr(batches, "_CHUNK", 2000)
    with on_cluster(kill):
        remote = RoleFeatures().transform(pairs)
    assert_frame_equal(remote, local, check_exact=True)
    assert remote.attrs == local.attrs
    assert cache.cache_info()[1].entries == len({frozenset(pair) for pair in pairs})
    assert not list(folders.glob("*/*.sqlite"))


@pytest.mark.parametrize(
    ("model", "kill"),
    [
        (SyMSSClassifier(n_restarts=8, n_bootstrap=40), False),
        (SyMSSRegressor(n_restarts=8), True),
        (SyMSSClassifier(n_bootstrap=40), True),
    ],
    ids=["both", "restarts-killed", "bootstrap-killed"],
)
def test_fits_equal_the_local_ones(sample, on_cluster, model, kill):
    _, y, matrix = sample
    model.set_params(n_generations=30, random_state=0).fit(matrix, y)
    profile, history = model.profile_, model.history_
    with on_cluster(kill):
        model.fit(matrix, y)
    assert model.profile_ == profile
    assert_frame_equal(model.history_, history, check_exact=True)


def test_a_judge_s_answers_equal_the_local_ones(sample, on_cluster, monkeypatch):
    pairs, features = sample[0][::10], RoleFeatures(judge="nli", cache=False)
    monkeypatch.setattr(batches, "_CHUNK", 300)
    local = features.transform(pairs)
    with on_cluster(False):
        # The workers have one thread each, which may round otherwise.
        assert_frame_equal(features.transform(pairs), local, atol=0.02)


def test_an_index_equals_the_local_one(sample, on_cluster, monkeypatch):
    texts = [text for pair in sample[0][::5] for text in pair]
    texts += [f"Hello, {text}" for text in texts[::10]]
    local = TextIndex(texts, cache=False)
    groups, duplicates, unsure = local.groups(), local.duplicates(), local.unsure()
    assert len(set(groups)) < len(set(texts))
    monkeypatch.setattr(batches, "_CHUNK", 500)
    with on_cluster(False):
        remote = TextIndex(texts, cache=False)
        assert remote.groups().tolist() == groups.tolist()
        assert_frame_equal(remote.duplicates(), duplicates)
        assert_frame_equal(remote.unsure(), unsure)
