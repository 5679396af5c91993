import csv
import io

import pandas as pd
import pytest
from openpyxl import load_workbook

from symss_opt import read_pairs
from symss_opt.data import csv_text, write_table

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1"]


def cells(text):
    return list(csv.reader(io.StringIO(text, newline="")))


def test_formulas_stay_text_in_csv():
    written = cells(csv_text(pd.DataFrame({"=name": FORMULAS})))
    assert written == [[f"'{cell}"] for cell in ["=name", *FORMULAS]]


def test_numbers_and_other_text_are_unchanged():
    row = [-0.5, "-0.5", "-1,5", "+3", "-1e-05", "007", "a = b", "one\ntwo"]
    assert cells(csv_text(pd.DataFrame([row]), header=False)) == [list(map(str, row))]


def test_a_carriage_return_starts_no_new_row():
    assert cells(csv_text(pd.DataFrame({"text": ["one\r=1+1"]}))) == [["text"], ["one\n=1+1"]]


def test_formulas_stay_text_in_a_workbook(tmp_path):
    write_table(
        pd.DataFrame({"text": ["=1+1", "a\x00b"], "value": [-0.5, None]}), tmp_path / "t.xlsx"
    )
    sheet = load_workbook(tmp_path / "t.xlsx").active
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=1+1", "s")
    assert [sheet[cell].value for cell in ("B2", "A3", "B3")] == [-0.5, "a b", None]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl", ".xlsx", ".parquet"])
def test_what_is_written_is_read_back(tmp_path, suffix):
    table = pd.DataFrame(
        {"s1": ['"Hi," I said.', "_x0041_"], "s2": ["Zoë", "a\tb"], "score": [-0.5, 2]}
    )
    write_table(table, tmp_path / f"t{suffix}")
    pairs, y = read_pairs(tmp_path / f"t{suffix}")
    assert pairs == list(zip(table["s1"], table["s2"], strict=True))
    assert y.tolist() == [-0.5, 2]
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize(
    ("text", "kept"), [("a" * 40_000, 32_767), ("🙂" * 20_000, 16_383)], ids="ab"
)
def test_a_cell_that_excel_cannot_hold_is_cut_with_a_warning(tmp_path, text, kept):
    with pytest.warns(UserWarning, match="row 3 .*32,767"):
        write_table(pd.DataFrame({"page": ["a" * 32_767, text]}), tmp_path / "t.xlsx")
    assert load_workbook(tmp_path / "t.xlsx").active["A3"].value == text[:kept]
