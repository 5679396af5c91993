import json
from dataclasses import replace
from pathlib import Path

import pytest

from symss_opt import WeightProfile, __version__
from symss_opt.cli import main
from symss_opt.features.cache import Cache


@pytest.mark.parametrize("command", main.commands)
def test_every_command_has_help_and_json(symss, command):
    assert command in symss("--help").stdout
    assert "--json" in symss(command, "--help").stdout


def test_version(symss):
    assert __version__ in symss("--version").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--verbose"], 2, "symss --help"),
        (["scroe"], 2, "symss --help"),
        (["fit"], 2, "paraphrase"),
        (["fit", "similarity", "--config=absent.toml"], 2, "absent.toml"),
        (["fit", "similarity", "--seed=-1"], 2, "--seed"),
        (["explain", "Only one text."], 2, "symss explain --help"),
        (["score", "sample", "--json", "--out=a.csv"], 2, "not both"),
        (["score", "pairs.xlsx", "--out=./pairs.xlsx"], 2, "overwrite"),
        (["score", "absent.csv"], 1, "absent.csv"),
        (["score", "sample", "--jobs=0"], 1, "n_jobs"),
        (["fit", "paraphrase", "mprc"], 1, "Did you mean 'mrpc'?"),
        (["fit", "paraphrase", "-", "--test=-"], 1, "not both"),
        (["features", "sample", "--out=f.csv"], 1, "f.parquet"),
        (["features", "sample", "--out=f.parquet", "--method=alinged"], 1, "'aligned'"),
        (["compare", "paper-similarity"], 1, "two"),
        (["download", "stbs"], 1, "Did you mean 'stsb'?"),
        (["explain", "word " * 10_000, "word"], 1, "characters"),
    ],
)
def test_a_mistake_gives_one_line(refusal, arguments, status, cause):
    assert cause in refusal(*arguments, status=status)
    assert list(Path().iterdir()) == []


def test_debug_lets_the_error_through(symss):
    with pytest.raises(FileNotFoundError):
        symss("--debug", "score", "absent.csv")


def test_a_warning_is_one_line_and_is_given_once(symss, monkeypatch):
    monkeypatch.setattr("symss_opt.streaming.chunks.CHUNK_ROWS", 1)
    row = "Лиса погналась за курицей по двору.,Курица убежала от лисы в сарай.\n"
    lines = symss("score", "-", input="text_a,text_b\n" + 2 * row).stderr.splitlines()
    [warning] = [line for line in lines if "English" in line]
    assert warning.startswith("Warning: ")


def test_compare_prints_the_comparison_and_writes_its_report(symss, fitted):
    result = symss("compare", fitted[0], "paper-paraphrase", "--out=c.html", "--json")
    assert json.loads(result.stdout)["p_value"] is None
    assert "paper-paraphrase" in Path("c.html").read_text(encoding="utf-8")


def test_compare_does_not_write_over_the_profile_of_a_folder(refusal, fitted):
    arguments = (fitted[0], "paper-paraphrase", "--json", "--out", fitted[0] / "profile.json")
    assert "overwrite" in refusal("compare", *arguments, status=2)


def test_a_profiles_words_cannot_drive_the_terminal(symss, fitted):
    name = "\x1b]0;title\x07\x9b2J\nmine"
    profile = WeightProfile.load(fitted[0])
    replace(profile, name=name, undetermined={"other": name}).save("odd.json")
    replace(profile, weights={name: 1}, draws={}).save("odder.json")
    results = [
        symss("explain", "A hen ran.", "It ran.", "--profile=odd.json"),
        symss("compare", "odd.json", "paper-paraphrase"),
        symss("compare", "odder.json", "paper-paraphrase", status=1),
    ]
    for result in results:
        assert "mine" in result.output
        assert result.output.replace("\n", "").isprintable()


def test_download_says_what_is_ready(symss):
    ready = json.loads(symss("download", "sample", "--json").stdout)
    assert ready["wordnet"] == "3.0"
    assert "spacy" in ready["parser"].lower()
    assert Path(ready["sample"]).is_file()


def test_cache_shows_and_clears_but_keeps_downloads(symss, tmp_path, monkeypatch):
    monkeypatch.setenv("SYMSS_CACHE_DIR", str(tmp_path))
    Cache("parses", "fingerprint", "on").write({"text": b"parse"})
    Path("resources/model").mkdir(parents=True)
    Path("resources/model/weights").write_bytes(b"12345")
    assert json.loads(symss("cache", "--json").stdout)["parses"]["entries"] == 1
    assert str(tmp_path.resolve()) in symss("cache", "clear").stdout
    shown = json.loads(symss("cache", "--json").stdout)
    assert (shown["parses"]["entries"], shown["downloads"]) == (0, {"entries": 1, "bytes": 5})
