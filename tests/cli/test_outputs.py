"""No command loses a file that it reads, or finds out late that it cannot write."""

import os
import shutil
import sys
from pathlib import Path

import click
import pytest

from symss_opt import WeightProfile, compare_profiles
from symss_opt.cli import main, outputs
from symss_opt.cli.terminal import print_rows
from symss_opt.data.text_file import read_texts
from symss_opt.streaming import write_features, write_scores

FILES = Path(__file__).with_name("files")


@pytest.mark.parametrize(
    ("kept", "command"),
    [
        ("history.csv", "fit similarity history.csv --out ."),
        ("out/history.csv", "fit similarity sample --test out/history.csv --out out"),
        ("results/similarity/history.csv", "fit similarity results/similarity/history.csv"),
        ("out/profile.json", "fit similarity sample --start out --out out"),
        ("out/profile.json", "fit similarity sample --prior out/profile.json --out out/../out"),
        ("out/profile.json", "fit similarity sample --config warm.toml --out out"),
        ("out/.checkpoint/a.csv", "fit similarity out/.checkpoint/a.csv --out out"),
        ("groups/a/history.csv", "fit similarity groups/a/history.csv --by x --out ."),
        ("comparison.json", "fit similarity comparison.json --by x --out ."),
        ("figures/a.svg", "fit similarity figures/a.svg --figures svg --out ."),
        ("front.csv", "tradeoff sample front.csv --out ."),
        ("profiles/front-700.json", "tradeoff sample profiles/front-700.json --out ."),
        ("mine/profile.json", "dedupe a.csv --profile mine --report mine/profile.json"),
        ("a.csv", "dedupe a.csv --report ~/a.csv"),
        ("mine.py", "dedupe a.csv --term mine:shouting --report mine.py"),
        ("mine.py", "dedupe a.csv --config warm.toml --report mine.py"),
        ("mine.jsonl", "search a.csv b.csv --profile mine.jsonl --out mine.jsonl"),
        ("mine.jsonl", "score sample --profile mine.jsonl --out mine.jsonl"),
        ("warm.toml", "features sample --config warm.toml --out warm.toml"),
        ("sick/SICK_train.txt", "features sick --out sick/SICK_train.txt"),
    ],
)
def test_no_input_is_overwritten(refusal, monkeypatch, kept, command):
    monkeypatch.setenv("SYMSS_DATA_DIR", ".")
    monkeypatch.setenv("HOME", str(Path.cwd()))
    Path("warm.toml").write_text("features.terms = ['mine.py:f']\nevolution.start = 'out'")
    Path(kept).parent.mkdir(parents=True, exist_ok=True)
    Path(kept).touch()
    assert "would overwrite the input" in refusal(*command.split(), status=2)


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_known_by_any_name(refusal, link):
    Path("a.csv").touch()
    link("a.csv", "b.csv")
    assert "the input a.csv" in refusal("score", "a.csv", "--out=b.csv", status=2)


def test_a_file_on_standard_input_is_an_input(monkeypatch):
    Path("a.csv").touch()
    with Path("a.csv").open() as file, pytest.raises(ValueError, match="given as -"):
        monkeypatch.setattr(sys, "stdin", file)
        write_scores("-", "a.csv")


def test_python_overwrites_no_input_either(files):
    data = shutil.copy(files / "train.csv", "pairs.csv")
    with pytest.raises(ValueError, match="overwrite the input"):
        write_scores(data, Path(data).absolute())
    with pytest.raises(ValueError, match="overwrite the input"):
        write_features("pairs.parquet", "pairs.parquet")


@pytest.mark.parametrize("prior", ["general", "auto"])
def test_a_name_that_means_no_file_is_no_input(refusal, prior):
    Path(prior).mkdir()
    Path(prior, "profile.json").touch()
    line = refusal("fit", "similarity", "absent.csv", "--prior", prior, "--out", prior)
    assert "absent.csv" in line


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("fit similarity absent.csv --out file/inner", "Not a directory"),
        ("fit similarity absent.csv --out .", "report.html is a folder"),
        ("tradeoff absent.csv --out .", "report.html is a folder"),
        ("fit similarity absent.csv --by x --out .", "Not a directory: groups"),
        ("compare absent too --out file/page.html", "Not a directory"),
        ("dedupe absent.csv --report pipe", "Name an ordinary file"),
        ("search absent.csv absent.csv --out loop.csv", "symbolic links"),
        (f"score absent.csv --out {'x' * 300}.csv", "too long"),
    ],
)
def test_what_cannot_be_written_is_found_before_anything_is_read(refusal, command, cause):
    Path("report.html").mkdir()
    Path("file").touch()
    Path("groups").touch()
    Path("loop.csv").symlink_to("loop.csv")
    os.mkfifo("pipe")
    before = set(Path().rglob("*"))
    assert cause in refusal(*command.split())
    assert set(Path().rglob("*")) == before


def test_every_parameter_that_names_a_file_is_checked():
    known = {*outputs._WRITTEN, *outputs._DATA, *outputs._PROFILES}
    writing = [c for c in main.commands.values() if "out" in {p.name for p in c.params}]
    named = {
        parameter.name
        for command in writing
        for parameter in command.params
        if isinstance(parameter.type, click.Path)
        or parameter.metavar in ("FILE", "DATA", "PROFILE")
        or isinstance(parameter, click.Argument)
    }
    assert named - known == {"task"}


@pytest.mark.usefixtures("no_report")
def test_groups_name_nobody_in_a_profile_and_replace_the_last_runs(symss, files, monkeypatch):
    monkeypatch.setattr("symss_opt.cli.groups.write_comparison_report", lambda *_: None)
    header, *rows = (FILES / "ratings-by-email.csv").read_text().splitlines()
    people = "p00", "p01", "p10", "p11"
    rows = [row for row in rows if row.partition(",")[0] in people]
    Path("study.csv").write_text("\n".join([header, *rows]))
    fit = "fit", "similarity", "study.csv", "--config", files / "quick.toml", "--bootstrap=0"
    symss(*fit, "--by=email", "--out=out")
    first, second = sorted(Path("out/groups").iterdir())
    assert ["example" in (f / "profile.json").read_text() for f in (first, second)] == [False] * 2
    assert WeightProfile.load(first).signature["dataset"] == "study.csv, group 1"
    assert compare_profiles(first, second).to_dict()["profiles"] == [first.name, second.name]
    (second / "notes.txt").touch()
    shutil.copytree(first, "out/groups/mine")
    symss(*fit, "--by=participant", "--out=out")
    assert {path.name for path in Path("out/groups").iterdir()} == {*people, second.name, "mine"}
    assert [path.name for path in second.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_is_spared_a_texts_escape_codes(capsys, monkeypatch, is_terminal):
    table = read_texts(FILES / "text-with-terminal-codes.txt").table
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    print_rows([table.assign(more="\x9b2J\x07")], None, False)
    printed = capsys.readouterr().out
    assert "my parcel?" in printed
    assert [code in printed for code in "\x1b\x9b\x07"] == [not is_terminal] * 3
