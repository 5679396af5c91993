"""What only a real process shows: signals, pipes, encodings, make and a cluster."""

import json
import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from symss_opt import WeightProfile

pytestmark = pytest.mark.slow

SYMSS = [sys.executable, "-m", "symss_opt"]
MAKEFILE = Path(__file__).parents[2] / "Makefile"
LONG = "[features]\nmethod = 'paper'\n[evolution]\nn_generations = 2500\npatience = false\n"


def stop_once_checkpointed(arguments, out, how):
    command = [*SYMSS, *arguments, "--out", out]
    # A test run in the background would pass on its deafness to Ctrl-C.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=listen) as process:
        while not list(Path(out).glob(".checkpoint/*/restart-0.json")):
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.02)
        process.send_signal(how)
        messages = process.stderr.read()
    return process.returncode, messages


def test_a_stopped_run_resumes_to_the_result_of_an_unbroken_one(symss, files, no_report):
    Path("long.toml").write_text(LONG)
    data = (files / "train.csv", "--test", files / "test.csv")
    arguments = ("fit", "paraphrase", *data, "--config=long.toml", "--bootstrap=0")
    symss(*arguments, "--out=unbroken")

    assert stop_once_checkpointed(arguments, "killed", signal.SIGKILL)[0] == -signal.SIGKILL
    assert [path.name for path in Path("killed").iterdir()] == [".checkpoint"]
    status, messages = stop_once_checkpointed(arguments, "interrupted", signal.SIGINT)
    assert (status, "Traceback" in messages) == (130, False)
    assert WeightProfile.load("interrupted").signature["interrupted"]

    for out in ("killed", "interrupted"):
        symss(*arguments, "--out", out)
        assert not Path(out, ".checkpoint").exists()
        for name in ("profile.json", "metrics.json", "history.csv"):
            assert Path(out, name).read_bytes() == Path("unbroken", name).read_bytes()


@pytest.mark.parametrize("arguments", [("score", "sample"), ("cache",)])
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*SYMSS, *arguments], stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert done.returncode == 1
    assert "Error" not in done.stderr


def test_a_narrow_terminal_encoding_loses_no_data():
    narrow = {**os.environ, "PYTHONIOENCODING": "latin-1"}
    rows = "text_a,text_b\nThe café shut 🙂,The café closed.\n".encode()
    scored = subprocess.check_output([*SYMSS, "score", "-"], input=rows, env=narrow)
    assert "The café shut 🙂" in scored.decode()
    shown = subprocess.check_output([*SYMSS, "explain", "It shut 🙂", "It closed."], env=narrow)
    assert b"closed" in shown


def test_make_passes_awkward_paths_as_they_are():
    python = Path(".venv/bin/python")
    python.parent.mkdir(parents=True)
    python.write_text("#!/bin/sh\nprintf '%s\\n' \"$@\"\n")
    python.chmod(0o755)
    make = ["make", "-s", "-f", MAKEFILE, "--assume-old=.venv/.core", "fit-paraphrase"]
    paths = ["DATA=my pairs.csv", "TEST=Ann's (new).csv", "CONFIG=a&b.toml"]
    # Without the variables of the make that may be running this test.
    clean = {"PATH": os.environ["PATH"]}
    words = subprocess.check_output([*make, *paths], env=clean, text=True).splitlines()
    assert words[4:] == ["my pairs.csv", "--test", "Ann's (new).csv", "--config", "a&b.toml"]
    assert subprocess.check_output(make, env=clean, text=True).split()[2:] == ["fit", "paraphrase"]


@pytest.mark.extras
def test_a_fit_on_a_cluster_equals_the_local_one(symss, refusal, files, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setenv("SYMSS_CACHE", "off")
    arguments = (
        "fit",
        "paraphrase",
        files / "train.csv",
        "--config",
        files / "quick.toml",
        "--json",
    )
    local = json.loads(symss(*arguments).stdout)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_port": 0}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        address = cluster.scheduler_address
        remote = json.loads(symss(*arguments, "--jobs=-1", "--scheduler", address).stdout)
        assert cluster.scheduler.n_tasks > 0
    assert remote == local
    monkeypatch.setattr("symss_opt.cli.workers._PATIENCE_SECONDS", 0.5)
    assert "No Dask scheduler answers" in refusal(*arguments, "--scheduler", address)
