import os
import signal
import subprocess
import sys

import joblib
import pytest
from pandas.testing import assert_frame_equal

from symss_opt import RoleFeatures
from symss_opt.features import batches, cache_info, chunks

pytestmark = pytest.mark.usefixtures("cache_folder")


@pytest.mark.parametrize(
    "backend",
    [
        "threading",
        pytest.param("loky", marks=pytest.mark.slow),
        pytest.param("multiprocessing", marks=pytest.mark.slow),
    ],
)
def test_workers_give_the_same_rows_and_this_process_stores_them(pairs, monkeypatch, backend):
    expected = RoleFeatures(cache=False).transform(pairs)
    monkeypatch.setitem(batches._WORTH_PARSING, "spacy", 100)
    monkeypatch.setattr(batches, "_CHUNK", 10)
    with joblib.parallel_config(backend=backend):
        assert_frame_equal(RoleFeatures(n_jobs=2).transform(pairs), expected, check_exact=True)
    assert [info.entries for info in cache_info()] == [9, 5, 0, 0]


def test_a_worker_with_another_model_is_refused():
    with pytest.raises(ValueError, match="Install the same versions everywhere"):
        chunks.parse_chunk(["Dogs bark."], "spacy", "en", "another model")


KILLED = """
import os, pathlib, signal, sys
from symss_opt import RoleFeatures
from symss_opt.features import batches, cache, chunks

def parse_or_die(texts, *arguments):
    if cache.cache_info()[0].entries == 4:
        os.kill(os.getpid(), signal.SIGKILL)
    return chunks.parse_chunk(texts, *arguments)

cache.cache_dir = lambda: pathlib.Path(sys.argv[1])
batches._CHUNK, batches.parse_chunk = 1, parse_or_die
RoleFeatures().transform(list(zip(sys.argv[2::2], sys.argv[3::2])))
"""


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_killed_run_resumes_where_it_stopped(pairs, parsed, cache_folder):
    texts = [text for pair in pairs for text in pair]
    killed = subprocess.run([sys.executable, "-c", KILLED, cache_folder, *texts], check=False)
    assert killed.returncode == -signal.SIGKILL
    resumed = RoleFeatures().transform(pairs)
    assert len(parsed) == len(set(texts)) - 4
    assert_frame_equal(resumed, RoleFeatures(cache=False).transform(pairs), check_exact=True)
