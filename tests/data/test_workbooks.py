"""Workbooks, and the limit on what unpacks."""

import bz2
import gzip
import lzma
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner
from openpyxl import Workbook, load_workbook

from symss_opt import read_pairs, read_ratings, read_texts
from symss_opt.cli import main
from symss_opt.data.formats import content
from symss_opt.data.triples import read_triple_table
from symss_opt.streaming import iter_scores

pytestmark = pytest.mark.filterwarnings("error")

FILES = Path(__file__).with_name("files")
A, B, C = "The dog barks loudly.", "Where is my parcel?", "Please cancel my order."
PAIRS = ["sentence1", "sentence2", "score"]


@pytest.fixture
def book(tmp_path):
    def save(**sheets):
        book = Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return save


@pytest.mark.parametrize("name", ["strict-open-xml", "empty-fill"])
def test_workbooks_of_other_programs(name):
    pairs, y = read_pairs(FILES / f"{name}.xlsx")
    assert (pairs[0], y.tolist()) == (("The cat sat.", "A cat sat."), [4, 1])


def test_an_error_cell_is_empty():
    with pytest.raises(ValueError, match="an empty sentence on rows 4, 5"):
        read_pairs(FILES / "error-cells.xlsx")


def test_an_escape_is_undone_once():
    assert read_pairs(FILES / "literal-escape.xlsx")[0] == [("Order_x0020_Date", "b")]


def test_a_stray_cell_far_to_the_right_adds_one_column():
    found = read_texts(FILES / "workbook-2000-rows-one-stray-cell-far-right.xlsx")
    assert found.table.shape == (2000, 3)


def test_a_stray_cell_far_below_a_wide_table_is_refused(tmp_path):
    book = Workbook()
    book.active.append(["text", *range(30)])
    book.active["A1048576"] = "x"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(ValueError, match=r"row 1,048,576 .*stray cells"):
        read_texts(tmp_path / "a.xlsx")


def test_a_sheet_of_notes_is_passed_over(book):
    assert "(sheet 'Data')" in read_texts(FILES / "workbook-notes-sheet-first.xlsx").description
    path = book(Notes=[[C]] * 9, People=[["id", "age"], *[[7, 30]] * 9], Data=[PAIRS, [A, B, 1]])
    assert read_pairs(path)[0] == [(A, B)]


@pytest.mark.parametrize(
    "sheets",
    [
        {"Jan": [["text"], [A]], "Feb": [["text"], [B], [C]]},
        {"Jan": [[A]], "Feb": [[B], [C]]},
        {"Jan": [["Question", "Page"], [A, 1]], "Feb": [["id", "body"], [1, B], [2, C]]},
    ],
)
def test_several_sheets_of_texts_need_a_choice(book, sheets):
    with pytest.raises(ValueError, match=r"'Jan', 'Feb'.*--sheet"):
        read_texts(path := book(**sheets))
    for sheet in ("feb", "2", 2):
        assert read_texts(path, sheet=sheet).texts.tolist() == [B, C]
    with pytest.raises(ValueError, match="Did you mean 'Feb'"):
        read_texts(path, sheet="Febr")


def test_every_reader_takes_a_sheet(book):
    triples = [["anchor", "closer", "farther"], [A, B, C]]
    path = book(One=[PAIRS, [A, B, 1]], Two=[PAIRS, [B, C, 2]], Three=triples, Four=triples)
    assert read_pairs(path, sheet="Two")[0] == [(B, C)]
    assert read_ratings(path, sheet="Two")["target"].tolist() == [2]
    assert read_triple_table(path, sheet="Four").to_numpy().tolist() == [[A, B, C]]
    assert next(iter_scores(path, sheet="Two"))["sentence1"].tolist() == [B]


@pytest.mark.parametrize(
    "command",
    [
        "score {}",
        "features {} --out {}.parquet",
        "fit similarity {} --out {}.fit",
        "tradeoff {} sample --out {}.front",
        "plan {}",
        "dedupe {}",
        "search {} {} --query-sheet One --query-column 1",
    ],
)
def test_every_command_takes_a_sheet(book, command):
    path = book(One=[PAIRS, [A, B, 1]])
    words = [word.format(path) for word in command.split()]
    result = CliRunner().invoke(main, [*words, "--sheet", "Nine"])
    assert "Unknown sheet 'Nine'" in result.output


def test_an_error_about_the_queries_names_their_flag(book):
    path = str(book(One=[["text"], [A]], Two=[["text"], [B]]))
    assert "with --query-sheet" in CliRunner().invoke(main, ["search", path, path]).output


@pytest.fixture
def small_limit(monkeypatch):
    monkeypatch.setattr(content, "_SURE_SIZE", 1000)


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("zipped", [False, True])
def test_an_archive_may_not_unpack_hugely(tmp_path, small_limit, pack, zipped):
    (path := tmp_path / "a").write_bytes(packed := pack(b"a" * 10**6))
    if zipped:
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("a", packed)
    with pytest.raises(ValueError, match="unpacks to over"):
        read_texts(path)


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx"])
def test_a_zip_or_a_workbook_may_not_unpack_hugely(book, small_limit, name):
    path = book(One=[["text"], [A]]).with_name(name)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("more.xml", b" " * 10**7)
    with pytest.raises(ValueError, match="unpacks to over"):
        read_texts(path)


def test_a_parquet_file_may_not_unpack_hugely(tmp_path, small_limit):
    pd.DataFrame({"text": [A] * 200_000}).to_parquet(tmp_path / "a")
    with pytest.raises(ValueError, match="unpacks to over"):
        read_texts(tmp_path / "a")


@pytest.mark.parametrize(
    ("cell", "value", "form", "cause"),
    [
        ("Z1048576", "x", "General", "row 1,048,576"),
        ("A1", 4917612345678, "[h]:mm", "a date or a time"),
        ("A1", -1e15, "yyyy-mm-dd", "a date or a time"),
    ],
)
def test_a_faulty_sheet_is_named_and_leaves_the_others_readable(book, cell, value, form, cause):
    saved = load_workbook(path := book(Data=[PAIRS, [A, B, 1]], Scratch=[]))
    saved["Scratch"][cell] = value
    saved["Scratch"][cell].number_format = form
    saved.save(path)
    with pytest.raises(ValueError, match=f"sheet 'Scratch' .*{cause}.*--sheet"):
        read_pairs(path)
    assert read_pairs(path, sheet=1)[0] == [(A, B)]


@pytest.mark.parametrize("piece", [b"a\n", b"a\r", b"a,"])
def test_lines_and_cells_count_against_the_limit(tmp_path, piece):
    (path := tmp_path / "a.gz").write_bytes(gzip.compress(piece * 10**6) * 30)
    with pytest.raises(ValueError, match="unpacks to over 250 MB"):
        read_texts(path)
