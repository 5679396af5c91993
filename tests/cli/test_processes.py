"""What only a real process shows: signals, pipes, encodings, a full disk and a cluster."""

import json
import os
import resource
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


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.parquet", "out.jsonl", None])
def test_a_full_disk_gives_one_line_with_the_path(name):
    command = [*SYMSS, "score", "sample", "--profile=paper-paraphrase"]
    with Path("printed").open("wb") as printed:
        done = subprocess.run(
            command + ["--out", name] * bool(name),
            stdout=printed,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, "SYMSS_CACHE": "read-only", "PYTHONUNBUFFERED": "1"},
            preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (5000, 5000)),
        )
    assert done.stderr.splitlines()[1:] == [f"Error: File too large: {name or 'standard output'}"]
    assert (done.returncode, os.listdir()) == (1, ["printed"])  # noqa: PTH208


def test_a_narrow_terminal_encoding_loses_no_data():
    narrow = {**os.environ, "PYTHONIOENCODING": "latin-1"}
    rows = "text_a,text_b\nThe café shut 🙂,The café closed.\n".encode()
    scored = subprocess.check_output([*SYMSS, "score", "-"], input=rows, env=narrow)
    assert "The café shut 🙂" in scored.decode()
    shown = subprocess.check_output([*SYMSS, "explain", "It shut 🙂", "It closed."], env=narrow)
    assert b"closed" in shown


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
