from io import StringIO
from pathlib import Path

import pandas as pd
import pytest

pytestmark = pytest.mark.extras

ROWS = [
    ("id", "question", "group"),
    ("007", "Cancel order 123.", "a"),
    ("008", "", "b"),
    ("009", "Cancel order 456.", "c"),
    ("010", "Please cancel order 123.", "d"),
    ("011", "word " * 5000, "e"),
]


def table(result):
    return pd.read_csv(StringIO(result.stdout), dtype=str, keep_default_na=False)


def test_dedupe_keeps_every_row_and_column(symss, write):
    result = symss("dedupe", write("faq.csv", ROWS), "--report", "page.html")
    found = table(result)
    assert [tuple(row) for row in found[["id", "question", "group_input"]].to_numpy()] == ROWS[1:]
    assert ("".join(found["group"]), "".join(found["kept"])) == ("12314", "11101")
    assert "no text on line 3" in result.stderr
    assert "characters on line 6" in result.stderr
    assert "line 5" in Path("page.html").read_text(encoding="utf-8")
    assert table(symss("dedupe", "faq.csv", "--drop"))["id"].tolist() == [
        "007",
        "008",
        "009",
        "011",
    ]


def test_search_puts_both_files_columns_side_by_side(symss, write):
    queries = "Cancel order 456, please\n\nCancel order 123\n"
    found = table(symss("search", "-", write("faq.csv", ROWS), "-k", 1, input=queries))
    assert found["query"].tolist() == ["1", "2", "3"]
    assert found["match_id"].tolist() == ["009", "", "007"]
    strict = symss("search", "-", "faq.csv", "--threshold", 0.8, input="Where is my parcel?\n")
    assert table(strict)[["query_text", "match"]].to_numpy().tolist() == [
        ["Where is my parcel?", ""]
    ]


def test_a_file_with_no_text_to_compare_loses_no_row(symss, write):
    write("faq.csv", [ROWS[0], ROWS[2], ROWS[5]])
    assert table(symss("dedupe", "faq.csv"))["kept"].tolist() == ["1", "1"]
    assert len(table(symss("search", "faq.csv", "faq.csv"))) == 2


def test_no_input_is_overwritten(refusal, write):
    write("faq.csv", ROWS)
    assert "overwrite" in refusal("dedupe", "faq.csv", "--report", "faq.csv", status=2)
    assert "faq.csv" in refusal("search", "-", "faq.csv", "--out", "faq.csv", status=2)
