import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest
from hypothesis import settings
from scipy.stats import binom

from symss_opt._errors import ResourceError
from symss_opt._names import ROLES, feature_columns
from symss_opt.lexicon import prepare

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data_dir():
    folder = os.environ.get("SYMSS_DATA_DIR")
    if not folder:
        pytest.skip("SYMSS_DATA_DIR is not set")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def spanish_words():
    try:
        prepare("es")
    except ResourceError as error:
        pytest.skip(str(error))


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        # A proxy is asked for the whole address.
        self.path = urlsplit(self.path).path
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault == "cut":
            self.send_response(200)
            self.send_header("Content-Length", "1000")
            self.end_headers()
        elif fault:
            self.send_error(fault)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves its ``folder`` at its ``url`` on loopback, after the ``faults`` that a test lists."""
    folder = tmp_path / "served"
    folder.mkdir()
    monkeypatch.setattr("symss_opt.resources.download._PAUSES", (0, 0))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.folder, server.url = folder, f"http://127.0.0.1:{server.server_port}"
        server.asked, server.faults = [], []
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def by_chance():
    """The lowest and the highest share that a promised rate gives in 99 of 100 such samples."""
    return lambda rate, n_trials: np.array(binom.interval(0.99, n_trials, rate)) / n_trials


@pytest.fixture(scope="session")
def planted():
    return np.array([0.25, 0.35, 0.2, 0.12, 0.08])


@pytest.fixture(scope="session")
def custom_matrix(planted):
    def make(n_pairs, noise=0.1, seed=0):
        """Five role similarities, some absent, and the planted weights' noisy scores."""
        rng = np.random.default_rng(seed)
        X = rng.random((n_pairs, 5))
        X[rng.random(X.shape) < [0.05, 0, 0.2, 0.3, 0.3]] = np.nan
        scores = np.nan_to_num(X) @ planted / (~np.isnan(X) @ planted)
        return X, scores + rng.normal(0, noise, n_pairs)

    return make


@pytest.fixture(scope="session")
def named_matrix(planted):
    def make(n_pairs, factors, noise=0.1, seed=0):
        """Varied masses, and penalty columns whose scales fall from 10 to 0.01."""
        rng = np.random.default_rng(seed)
        mass = rng.exponential(size=(n_pairs, 5))
        similarity = mass * rng.random((n_pairs, 5))
        penalties = rng.exponential(size=(n_pairs, len(factors))) * np.logspace(1, -2, len(factors))
        scores = similarity @ planted / (mass @ planted) - penalties @ factors
        columns = feature_columns(ROLES, [f"p{i}" for i in range(len(factors))])
        X = pd.DataFrame(np.hstack([similarity, mass, penalties]), columns=columns)
        return X, scores + rng.normal(0, noise, n_pairs)

    return make
