import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from symss_opt._errors import ResourceError
from symss_opt.features.cache import Cache
from symss_opt.lexicon.arrays import cached_arrays
from symss_opt.resources.store import ensure, is_intact, load_resource, resource_path

BUILDER = """
import os, sys, time
from symss_opt.resources.store import ensure

def build(folder):
    (folder / "data").write_text("theirs")
    print("building", flush=True)
    time.sleep(float(sys.argv[1]))

ensure("thing", build)
"""


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SYMSS_CACHE_DIR", str(tmp_path / "cache"))


def build(folder):
    (folder / "data").write_text("ours")


def content():
    return (ensure("thing", build) / "data").read_text()


def start_building(seconds):
    process = subprocess.Popen(
        [sys.executable, "-c", BUILDER, str(seconds)], stdout=subprocess.PIPE
    )
    assert process.stdout.readline().strip() == b"building"
    return process


def test_a_second_process_waits_and_uses_the_work_of_the_first():
    with start_building(0.3):
        assert content() == "theirs"


def test_threads_build_once():
    builds = []

    def slow(folder):
        builds.append(folder)
        time.sleep(0.05)
        build(folder)

    with ThreadPoolExecutor(4) as pool:
        folders = set(pool.map(lambda _: ensure("thing", slow), range(4)))
    assert len(builds) == len(folders) == 1


def test_the_work_of_a_killed_process_is_not_trusted():
    with start_building(60) as process:
        process.kill()
    assert not resource_path("thing").exists()
    assert content() == "ours"


def test_a_failed_build_leaves_nothing():
    def failing(folder):
        build(folder)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ensure("thing", failing)
    assert not [path for path in resource_path("thing").parent.iterdir() if path.is_dir()]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("data", None),
        ("data", "ou"),
        ("data", "OURS"),
        ("checksums.json", None),
        ("checksums.json", "[1]"),
        ("checksums.json", "{"),
    ],
)
def test_a_damaged_folder_is_built_again(name, text):
    folder = ensure("thing", build)
    (folder / name).unlink()
    if text is not None:
        (folder / name).write_text(text)
    assert not is_intact(folder)
    assert content() == "ours"
    assert is_intact(folder)


def test_a_cache_that_cannot_be_written_names_the_remedy(tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    with pytest.raises(ResourceError, match="Set SYMSS_CACHE_DIR"):
        ensure("thing", build)


def test_a_full_disk_names_the_cache(tmp_path):
    def fill(folder):
        raise OSError(28, "No space left on device")

    with pytest.raises(ResourceError, match=rf"{tmp_path}.*No space left"):
        ensure("thing", fill)


def test_a_damaged_folder_that_cannot_be_fetched_again_is_not_used():
    def offline(folder):
        raise ResourceError("no network")

    (ensure("thing", build) / "data").write_text("cut")
    with pytest.raises(ResourceError, match="no network"):
        ensure("thing", offline)


def test_damaged_arrays_are_built_again():
    def numbers():
        return cached_arrays("numbers", lambda: {"three": np.arange(3)})["three"].tolist()

    numbers()
    path = resource_path("numbers") / "three.npy"
    path.write_bytes(bytes(path.stat().st_size))
    assert numbers() == [0, 1, 2]


def test_a_users_folder_that_fails_to_load_is_named_and_left_alone(tmp_path):
    def load(folder):
        raise ValueError("This file contains pickled data. Load it unsafely.")

    with pytest.raises(ResourceError, match=f"the model in {tmp_path} ") as error:
        load_resource("the model", tmp_path, load)
    assert "unsafely" not in str(error.value)


def test_results_outlive_a_new_resource_but_not_a_damaged_one():
    rows = Cache("features", "settings", "on")
    rows.write({"pair": b"row"})
    folder = ensure("thing", build)
    assert rows.read(["pair"])
    (folder / "data").write_text("OURS")
    ensure("thing", build)
    assert not rows.read(["pair"])
