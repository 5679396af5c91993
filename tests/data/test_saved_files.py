"""Files as programs and people have really saved them."""

import gzip
import warnings
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

from symss_opt import read_pairs
from symss_opt.cli import main
from symss_opt.streaming import write_scores

pytestmark = pytest.mark.filterwarnings("error")

FILES = Path(__file__).with_name("files")


@pytest.mark.parametrize(
    ("name", "encoding"), [("bad-byte-with-bom.csv", None), ("bad-byte.csv", "utf-8")]
)
def test_a_bad_byte_in_utf_8_spoils_only_itself(name, encoding):
    with pytest.warns(UserWarning, match="line 4 .*--encoding"):
        pairs, y = read_pairs(FILES / name, encoding=encoding)
    assert pairs[0] == ("The café isn’t open.", "The café is not open.")
    assert pairs[2] == ("He is naïve.", "He is na\ufffdve.")
    assert y.tolist() == [5, 1, 2]


def test_a_bad_byte_with_no_mark_is_named_with_the_remedy():
    with pytest.warns(UserWarning, match="line 4 .*--encoding .encoding=.*utf-8"):
        read_pairs(FILES / "bad-byte.csv")


def test_the_command_takes_the_encoding():
    with warnings.catch_warnings(action="default"):
        result = CliRunner().invoke(main, ["score", str(FILES / "bad-byte.csv"), "--encoding=utf8"])
    assert "Zoë doesn’t sing." in result.stdout


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("thousands.csv", [1900, 800, 600, 2000, 100, 1700]),
        ("percent.csv", [0.95, 0.4, 0.3, 1, 0.05, 0.85]),
        ("wordy-labels.csv", ["is a paraphrase", "is not a paraphrase"] * 3),
    ],
)
def test_targets(name, expected):
    assert read_pairs(FILES / name)[1].tolist() == expected


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("escaped-return.xlsx", ["A dog\r\nbarks.", "A cat sits."]),
        ("half-emoji.jsonl", ["A dog barks \ufffd"]),
        ("sep-line.csv", ["A dog barks.", "A cat sits."]),
    ],
)
def test_texts(name, first):
    assert [text for text, _ in read_pairs(FILES / name)[0]] == first


def test_the_header_of_a_joined_file_is_reported():
    with pytest.raises(ValueError, match="a repeated header on line 3"):
        read_pairs(FILES / "two-files-joined.csv")


def test_a_joined_files_header_is_reported_under_other_names(tmp_path):
    (tmp_path / "a.csv").write_text("old,new\nIt rains.,It pours.\ntext_a,text_b\nGo.,Run.\n")
    with pytest.raises(ValueError, match="a repeated header on line 3"):
        read_pairs(tmp_path / "a.csv", columns="old,new")


def test_minus_one_among_labels_in_words_is_doubted(tmp_path):
    rows = "".join(f"It rains.,It pours.,{label}\n" for label in ("same", "other", "-1", "same"))
    (tmp_path / "a.csv").write_text(f"text_a,text_b,label\n{rows}")
    with pytest.warns(UserWarning, match="line 4: -1 is read as a label"):
        read_pairs(tmp_path / "a.csv")


def test_a_compressed_file_in_a_zip_is_read(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.csv.gz", gzip.compress(b"text_a,text_b\nIt rains.,It pours.\n"))
    assert read_pairs(tmp_path / "a.zip")[0] == [("It rains.", "It pours.")]


def test_formulas_with_no_values_are_an_empty_column():
    with pytest.warns(UserWarning, match="'score' .* the column is empty. Formulas"):
        assert read_pairs(FILES / "unsaved-formulas.xlsx")[1] is None


@pytest.mark.parametrize("name", ["uffff.csv", "half-emoji.jsonl"])
def test_any_character_gives_a_sound_workbook(tmp_path, name):
    write_scores(FILES / name, tmp_path / "out.xlsx")
    header, row = load_workbook(tmp_path / "out.xlsx").active.values
    assert (header[-1], row[0][:2]) == ("similarity", "A ")
