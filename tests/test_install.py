"""Install as a stranger does: into a new environment outside the checkout, with no extra."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from symss_opt import read_pairs

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
BUILD_FILES = ["README.md", "pyproject.toml", "setup.cfg"]


def run(*command, cwd, check=True):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the working tree, so that building leaves nothing in the checkout."""
    folder = tmp_path_factory.mktemp("source")
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "symss_opt", folder / "symss_opt", ignore=ignore)
    for name in [*BUILD_FILES, ".gitignore"]:
        shutil.copy(ROOT / name, folder)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Source"]):
        run("git", *step, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder, cwd=folder)
    yield folder / "bin"
    shutil.rmtree(folder)


@pytest.fixture(scope="module", params=["wheel", "git"])
def symss(request, source, environment, tmp_path_factory):
    """The installed command. The two installs share their dependencies, which take the time."""
    folder = tmp_path_factory.mktemp(request.param)
    pip = environment / "pip"
    requirement = f"git+{source.as_uri()}"
    if request.param == "wheel":
        run(pip, "wheel", "--no-deps", source, cwd=folder)
        [requirement] = folder.glob("*.whl")
    run(pip, "install", "--no-compile", requirement, cwd=folder)
    yield environment / "symss"
    run(pip, "uninstall", "--yes", "symss-opt", cwd=folder)


def test_every_file_of_the_package_is_installed(symss, source, environment):
    def files(folder):
        found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
        return {path.relative_to(folder) for path in found}

    [installed] = environment.parent.glob("lib/*/site-packages/symss_opt")
    assert Path("py.typed") in files(installed)
    assert files(installed) == files(source / "symss_opt")


def test_a_file_can_be_fitted_and_its_profile_used(symss, tmp_path):
    pairs, labels = read_pairs("sample")
    rows = [f"{a}\t{b}\t{1 + 3.5 * y}" for (a, b), y in zip(pairs, labels, strict=True)][::5]
    (tmp_path / "pairs.tsv").write_text("\n".join(["first\tsecond\tscore", *rows]), "utf-8")

    run(symss, "fit", "similarity", "pairs.tsv", "--bootstrap=10", "--out=fitted", cwd=tmp_path)
    written = {path.name for path in (tmp_path / "fitted").iterdir()}
    assert written == {"profile.json", "metrics.json", "history.csv", "report.html"}
    scored = run(symss, "score", "pairs.tsv", "--profile", "fitted/profile.json", cwd=tmp_path)
    assert len(scored.stdout.splitlines()) == len(rows) + 1


def test_the_shipped_profile_explains(symss, tmp_path):
    done = run(
        symss, "explain", "A fox chased a hen.", "A hen chased a fox.", "--json", cwd=tmp_path
    )
    assert 0 <= json.loads(done.stdout)["score"] < 1


@pytest.mark.parametrize(
    ("flag", "extra"),
    [
        ("--encoder=minilm", "encoder"),
        ("--judge=nli", "judge"),
        ("--parser=benepar", "benepar"),
        ("--scheduler=tcp://127.0.0.1:1", "dask"),
    ],
)
def test_a_missing_extra_gives_its_install_command(symss, tmp_path, flag, extra):
    done = run(symss, "features", "sample", "--out=f.parquet", flag, cwd=tmp_path, check=False)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert f'pip install ".[{extra}]"' in done.stderr.splitlines()[-1]
