"""How make finds an interpreter. Shell scripts play the interpreters."""

import shutil
import subprocess
from pathlib import Path

import pytest

MAKEFILE = Path(__file__).parents[1] / "Makefile"
SCRIPT = """#!/bin/sh
case "$*" in
    *version_info*) exit {is_old};;
    *"import ensurepip"*) exit {lacks_venv};;
    "-m venv"*) rm -rf .venv; mkdir -p .venv/bin; cp "$0" .venv/bin/python;;
    "-m symss_opt"*) echo {name}; printf '%s\\n' "$@";;
esac
"""


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("setup.cfg").touch()
    Path("bin").mkdir()
    for tool in ("rm", "mkdir", "cp", "touch", "sed"):
        Path("bin", tool).symlink_to(shutil.which(tool))


def install(path, *, is_old=0, lacks_venv=0):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(SCRIPT.format(name=path.name, is_old=is_old, lacks_venv=lacks_venv))
    path.chmod(0o755)


def make(*arguments):
    command = [shutil.which("make"), "-s", "-f", MAKEFILE, "fit-paraphrase", *arguments]
    environment = {"PATH": str(Path("bin").resolve())}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("fault", ["is_old", "lacks_venv"])
def test_a_suitable_interpreter_is_found_or_asked_for(fault):
    install("bin/python3", **{fault: 1})
    refused = make()
    assert (refused.returncode, Path(".venv").exists()) == (2, False)
    assert "Python 3.11 or later" in refused.stderr
    install("bin/python3.12")
    assert "Tried: python3." in make("PYTHON=python3").stderr
    assert make().stdout.split()[0] == "python3.12"


def test_an_environment_that_is_too_old_or_has_lost_its_interpreter_is_replaced():
    install(".venv/bin/python", is_old=1)
    install("my tools/mine")
    assert make("PYTHON='./my tools/mine'").stdout.split()[0] == "mine"
    Path(".venv/bin/python").unlink()
    install("bin/python3")
    assert make().stdout.split()[0] == "python3"


def test_a_sound_environment_is_kept():
    install(".venv/bin/python")
    install("bin/python3")
    assert make().stdout.split()[0] == "python"


def test_windows_is_told_what_to_run():
    assert r".venv\Scripts\pip install ." in make("OS=Windows_NT").stderr
    assert not Path(".venv").exists()


def test_awkward_paths_are_passed_as_they_are():
    install("bin/python3")
    paths = ["DATA=my pairs.csv", "TEST=Ann's (new).csv", "CONFIG=a&b.toml"]
    words = make(*paths).stdout.splitlines()
    assert words[5:] == ["my pairs.csv", "--test", "Ann's (new).csv", "--config", "a&b.toml"]
    assert make().stdout.split()[3:] == ["fit", "paraphrase"]


@pytest.mark.parametrize(
    ("lines", "extras"),
    [
        ('encoder = "minilm"\n  judge="nli" # the best', ["encoder", "judge"]),
        ("judge = [\n'nli']", ["judge"]),
        ("features.judge = ['nli']", ["judge"]),
        ('encoder = false  # or "minilm"\njudge = []\n# judge = "nli"', []),
    ],
)
def test_the_extras_that_a_config_asks_for_are_installed(lines, extras):
    install("bin/python3")
    Path(".ci").mkdir()
    Path(".ci/constraints.txt").touch()
    Path("Ann's config.toml").write_text(lines)
    assert make("CONFIG=Ann's config.toml").returncode == 0
    assert sorted(path.name[7:] for path in Path(".venv").glob(".extra-*")) == extras
