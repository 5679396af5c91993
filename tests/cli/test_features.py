import json
from io import StringIO
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

from symss_opt import RoleFeatures, read_pairs
from symss_opt.features import paper
from symss_opt.streaming import chunks, features_file


@pytest.fixture(scope="module")
def stored(symss, files):
    for split in ("train", "test"):
        out = files / f"{split}.parquet"
        symss("features", files / f"{split}.csv", "--method=paper", "--out", out)
    return files / "train.parquet", files / "test.parquet"


def test_the_file_holds_the_matrix_whatever_the_chunks(symss, files, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_ROWS", 7)
    result = symss("features", files / "test.csv", "--method=paper", "--out=f.parquet", "--json")
    pairs, y = read_pairs(files / "test.csv")
    table, expected = pd.read_parquet("f.parquet"), RoleFeatures("paper").transform(pairs)
    pd.testing.assert_frame_equal(table.filter(like=":"), expected, check_exact=True)
    assert table.attrs == expected.attrs
    assert table["target"].tolist() == y.tolist()
    assert json.loads(result.stdout)["pairs"] == len(pairs)


def test_a_fit_on_stored_features_equals_one_on_text(quick_fit, stored, fitted, monkeypatch):
    monkeypatch.setattr(RoleFeatures, "transform", lambda *_: pytest.fail("parsed again"))
    printed = quick_fit("paraphrase", stored[0], "--test", stored[1])
    on_text = json.loads((fitted[0] / "metrics.json").read_text())
    assert (printed["weights"], printed["notes"]) == (on_text["weights"], on_text["notes"])
    assert printed["metrics"]["test"]["accuracy"] == on_text["metrics"]["test"]["accuracy"]


def test_a_test_set_of_text_takes_the_files_settings(symss, stored, files, no_report):
    arguments = (stored[0], "--test", files / "test.csv", "--bootstrap=0", "--json")
    printed = json.loads(symss("fit", "paraphrase", *arguments).stdout)
    assert printed["features"]["method"] == "paper"


def test_a_file_with_other_settings_is_computed_again(symss, stored, files, no_report):
    scored = symss("score", stored[1])
    assert "computed from its sentences" in scored.stderr
    expected = pd.read_csv(StringIO(symss("score", files / "test.csv").stdout))["similarity"]
    assert pd.read_csv(StringIO(scored.stdout))["similarity"].equals(expected)
    arguments = ("--config", files / "quick.toml", "--bootstrap=0", "--measure=lin", "--json")
    fitted = symss("fit", "paraphrase", stored[0], *arguments)
    assert json.loads(fitted.stdout)["features"]["measure"] == "lin"


def test_incomplete_rows_are_refused_or_left_out_on_request(symss, refusal, write, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_ROWS", 1)
    rows = [("A hen ran.", "", "same"), ("A hen ran.", "It ran.", "same"), ("Go.", "Stop.", "")]
    arguments = ("features", write("in.csv", [("text_a", "text_b", "label"), *rows]), "--out=f.pq")
    assert "--skip-incomplete" in refusal(*arguments)
    assert not Path("f.pq").exists()
    assert "left out" in symss(*arguments, "--skip-incomplete").stderr
    assert pd.read_parquet("f.pq")[["line", "target"]].to_numpy().tolist() == [[3, "same"]]


def test_a_newer_format_is_refused(symss, refusal, files, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(features_file, "FORMAT_VERSION", features_file.FORMAT_VERSION + 1)
        symss("features", files / "test.csv", "--method=paper", "--out=new.parquet")
    assert "newer symss-opt" in refusal("fit", "paraphrase", "new.parquet")


def test_a_damaged_file_is_refused(refusal, stored):
    content = bytearray(stored[0].read_bytes())
    Path("cut.parquet").write_bytes(content[: len(content) // 2])
    column = pq.read_metadata(stored[0]).row_group(0).column(5)
    content[column.data_page_offset - 3] ^= 0xFF
    Path("flipped.parquet").write_bytes(content)
    for name in ("cut.parquet", "flipped.parquet"):
        assert "damaged" in refusal("fit", "paraphrase", name)


def test_features_of_an_incompatible_version_are_computed_again(
    symss, stored, files, no_report, monkeypatch
):
    arguments = ("fit", "paraphrase", stored[0], "--config", files / "quick.toml", "--bootstrap=0")
    assert "computed from" not in symss(*arguments).stderr
    monkeypatch.setattr(paper, "VERSION", 99)
    assert "computed from its sentences" in symss(*arguments).stderr


def test_features_are_made_again_from_the_texts_of_a_features_file(symss, stored):
    symss("features", stored[1], "--method=paper", "--measure=lin", "--out=lin.parquet")
    assert pd.read_parquet("lin.parquet")["target"].equals(pd.read_parquet(stored[1])["target"])
