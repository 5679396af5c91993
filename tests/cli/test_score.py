import json
from io import StringIO
from pathlib import Path

import pandas as pd
import pytest

from symss_opt import WeightProfile, explain, similarity
from symss_opt.streaming import chunks

PAIR = ("A fox chased the hen.", "The hen chased a fox.")
ROWS = [
    ("id", "Sentence 1", "Sentence 2", "remark"),
    ("007", *PAIR, "=1+1"),
    ("008", "", "The other one is missing.", "two\nlines"),
    ("009", "", "So is this one's.", ""),
    ("010", "NA", "NA", "café"),
    ("011", "[bold]Yes[/red] :smile:", "No.", "x"),
]


def read(text):
    return pd.read_csv(StringIO(text), dtype=str, keep_default_na=False)


@pytest.mark.parametrize("chunk_rows", [1, 5000])
def test_each_input_row_gives_one_output_row(symss, write, monkeypatch, chunk_rows):
    monkeypatch.setattr(chunks, "CHUNK_ROWS", chunk_rows)
    result = symss("score", write("pairs.csv", ROWS))
    table = read(result.stdout)
    assert tuple(table.columns[:5]) == (*ROWS[0], "similarity")
    assert table["id"].tolist() == ["007", "008", "009", "010", "011"]
    assert table["remark"].tolist() == ["'=1+1", "two\nlines", "", "café", "x"]
    assert float(table["similarity"][0]) == pytest.approx(similarity(*PAIR))
    assert table["similarity"][1:4].tolist() == ["", "", "1.0"]
    assert "an empty sentence on lines 3, 5" in result.stderr


def test_the_verdict_comes_with_its_reason_on_each_row_that_has_a_pair(symss, write):
    table = read(symss("score", write("pairs.csv", ROWS), "--verdict").stdout)
    assert table["relation"][:4].tolist() == ["different", "", "", "same"]
    assert table["reason"][0] == "“fox” and “hen” have traded places"
    symss("features", "pairs.csv", "--skip-incomplete", "--out", "pairs.parquet")
    stored = read(symss("score", "pairs.parquet", "--verdict").stdout)
    assert stored["relation"][:2].tolist() == ["different", "same"]


def test_a_profile_with_a_threshold_adds_its_verdict(symss, files, fitted):
    table = pd.read_csv(StringIO(symss("score", files / "test.csv", "--profile", fitted[0]).stdout))
    reported = json.loads((fitted[0] / "metrics.json").read_text())["metrics"]["test"]["accuracy"]
    assert (table["paraphrase"] == table["label"]).mean() == pytest.approx(reported)


def test_an_input_column_named_similarity_is_kept(symss):
    text = "a,b,similarity\nThe hen ran.,The hen ran.,4\n"
    [row] = json.loads(symss("score", "-", "--json", input=text).stdout)
    assert (row["similarity_input"], row["similarity"]) == ("4", 1.0)


def test_json_is_one_document_across_chunks(symss, write, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_ROWS", 2)
    rows = json.loads(symss("score", write("pairs.csv", ROWS), "--json").stdout)
    assert [row["similarity"] is None for row in rows] == [False, True, True, False, False]
    assert rows[0]["remark"] == "=1+1"


def test_columns_choose_the_texts(symss):
    text = "x,y,z\nThe hen ran.,A storm broke the mast.,The hen ran.\n"
    [row] = json.loads(symss("score", "-", "--columns=x,3", "--json", input=text).stdout)
    assert row["similarity"] == 1


@pytest.mark.parametrize(
    ("name", "reader"),
    [
        ("out.csv", pd.read_csv),
        ("out.tsv", pd.read_table),
        ("out.xlsx", lambda path, **how: pd.read_excel(path, engine="openpyxl", **how)),
        ("out.parquet", pd.read_parquet),
        ("out.jsonl", lambda path: pd.read_json(path, lines=True)),
    ],
)
def test_out_writes_the_format_of_its_suffix(symss, write, fitted, monkeypatch, name, reader):
    monkeypatch.setattr(chunks, "CHUNK_ROWS", 2)
    assert not symss("score", write("in.csv", ROWS), "--profile", fitted[0], "--out", name).stdout
    table = reader(name)
    assert table["similarity"].isna().tolist() == [False, True, True, False, False]
    assert table["paraphrase"].isna().equals(table["similarity"].isna())


def test_an_unknown_format_is_refused(refusal):
    assert ".xlsx" in refusal("score", "sample", "--out=scores.xls")


def test_profiles_that_cannot_score_text_are_refused(refusal):
    WeightProfile(weights={"subject": 1, "verb": 1}).save("own.json")
    Path("cut.json").write_text(Path("own.json").read_text()[:40])
    assert "cannot score text" in refusal("score", "sample", "--profile=own.json")
    assert "damaged" in refusal("score", "sample", "--profile=cut.json")
    assert "paper-similarity" in refusal("explain", *PAIR, "--profile=absent")


def test_explain_prints_the_librarys_explanation(symss):
    assert symss("explain", *PAIR).stdout == f"{explain(*PAIR)}\n"
    printed = json.loads(symss("explain", *PAIR, "--json").stdout)
    assert sum(term["contribution"] for term in printed["terms"]) == pytest.approx(printed["score"])


@pytest.mark.parametrize("text", ["[bold]Yes[/red] :smile:", "-5 is the lowest.", "--x=1 holds."])
def test_explain_takes_any_text_as_text(symss, text):
    assert text in symss("explain", text, "No.").stdout
