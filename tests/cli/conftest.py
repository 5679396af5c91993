import csv
import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from symss_opt import read_pairs
from symss_opt.cli import main


def invoke(*arguments, status=0, input=None):
    words = [str(argument) for argument in arguments]
    result = CliRunner().invoke(main, words, input, prog_name="symss", catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def write_csv(path, rows):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    # Made absolute first, so that it survives the move.
    if folder := os.environ.get("SYMSS_DATA_DIR"):
        monkeypatch.setenv("SYMSS_DATA_DIR", str(Path(folder).resolve()))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def symss():
    return invoke


@pytest.fixture(scope="session")
def write():
    return write_csv


@pytest.fixture(scope="session")
def refusal():
    """Run a command that must fail with one line and no result, and return that line."""

    def run(*arguments, status=1, input=None):
        result = invoke(*arguments, status=status, input=input)
        _, error, line = result.stderr.partition("Error: ")
        assert (result.stdout, error, line.count("\n")) == ("", "Error: ", 1)
        return line

    return run


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    """A folder with small labelled files, and settings for a fit that takes no time."""
    folder = tmp_path_factory.mktemp("files")
    pairs, labels = read_pairs("sample")
    rows = [(*pair, label) for pair, label in zip(pairs, labels, strict=True)]
    header = ("sentence1", "sentence2", "label")
    write_csv(folder / "train.csv", [header, *rows[::5][:60]])
    write_csv(folder / "test.csv", [header, *rows[1::15][:18], *rows[::5][:2]])
    (folder / "quick.toml").write_text(
        "n_jobs = 1\n[features]\nmethod = 'paper'\n"
        "[evolution]\nn_parents = 5\nn_offspring = 20\nn_generations = 8\nn_bootstrap = 10\n"
    )
    return folder


@pytest.fixture(scope="session")
def fitted(files):
    """The folder of a paraphrase fit, and what the command printed."""
    out, config = files / "fitted", files / "quick.toml"
    arguments = (files / "train.csv", "--test", files / "test.csv", "--config", config)
    return out, invoke("fit", "paraphrase", *arguments, "--out", out)


@pytest.fixture
def no_report(monkeypatch):
    """Skip the drawing, which takes longer than a small fit."""
    monkeypatch.setattr("symss_opt.cli.fitting.write_fit_report", lambda _, path: path.touch())


@pytest.fixture
def quick_fit(files, no_report):
    """Fit with the quick settings, and return the printed JSON."""

    def run(*arguments, input=None):
        result = invoke("fit", *arguments, "--config", files / "quick.toml", "--json", input=input)
        return json.loads(result.stdout)

    return run
