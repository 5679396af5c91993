import json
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


def test_a_list_is_written_back_as_a_list(symss, refusal, write):
    Path("in.txt").write_text('=1, "he" said\n  Where is it?\n=1, "he" said\n', encoding="utf-8")
    symss("dedupe", "in.txt", "--drop", "--out", "out.txt")
    assert Path("out.txt").read_text(encoding="utf-8") == '=1, "he" said\n  Where is it?\n'
    assert "--drop" in refusal("dedupe", "in.txt", "--out", "out.txt", status=2)
    assert "other columns" in refusal(
        "dedupe", write("a.csv", ROWS[:2]), "--drop", "--out", "o.txt"
    )
    assert "out.doc" in refusal("dedupe", "absent.txt", "--out", "out.doc")


def test_no_input_is_overwritten(refusal, write):
    write("faq.csv", ROWS)
    assert "overwrite" in refusal("dedupe", "faq.csv", "--report", "faq.csv", status=2)
    assert "faq.csv" in refusal("search", "-", "faq.csv", "--out", "faq.csv", status=2)


def test_no_file_of_a_review_is_overwritten_and_faults_come_before_the_work(refusal, write):
    write("faq.csv", ROWS)
    write("done.csv", [("sentence1", "sentence2", "label"), ("a", "b", "perhaps")])
    for arguments in (
        ("--review", "faq.csv"),
        ("--decisions", "done.csv", "--review", "done.csv"),
        ("--decisions", "done.csv", "--out", "./done.csv"),
    ):
        assert "overwrite" in refusal("dedupe", "faq.csv", *arguments, status=2)
    assert "names" in refusal("dedupe", "faq.csv", "--out", "a.csv", "--review", "a.csv", status=2)
    assert "another name" in refusal("dedupe", "faq.csv", "--review", "done.csv")
    assert ".xlsx" in refusal("dedupe", "faq.csv", "--review", "review.txt")
    assert "'perhaps'" in refusal("dedupe", "faq.csv", "--decisions", "done.csv")
    assert "Unknown column 'inptu'" in refusal("dedupe", "faq.csv", "--also", "inptu")
    assert "holds the texts" in refusal("dedupe", "faq.csv", "--also", 2, "--column", 2)


def test_json_keeps_its_types_and_also_names_a_column_that_must_be_equal(symss):
    rows = [
        {"id": 7, "task": "Explain this code.", "input": "x = a + b", "ok": False, "tags": [1]},
        {"id": 8, "task": "Explain this code.", "input": "x = a - b", "ok": None},
        {"id": 9, "task": "Please explain this code.", "input": "x = a + b"},
    ]
    Path("tasks.jsonl").write_text("\n".join(map(json.dumps, rows)))
    kept = json.loads(symss("dedupe", "tasks.jsonl", "--also", "input", "--drop", "--json").stdout)
    assert kept == [rows[0] | {"group": 1, "kept": 1}, rows[1] | {"group": 2, "kept": 1}]
    arguments = ("search", "-", "tasks.jsonl", "--column", "task", "-k", 1, "--json")
    found = json.loads(symss(*arguments, input="Explain this code.\n\nExplain it.").stdout)
    assert [(row["match_id"], row["match_tags"]) for row in found[:2]] == [(7, [1]), (None, None)]


@pytest.mark.parametrize("name", ["review.csv", "review.xlsx"])
def test_a_review_serves_as_decisions_and_for_a_fit(name, symss, quick_fit):
    words = ["quickly", "safely", "easily", "remotely", "manually", "securely", "actually"]
    Path("faq.txt").write_text("\n".join(f"How do I {word} reset my password?" for word in words))
    assert "decide them, add --review" in symss("dedupe", "faq.txt").stderr
    summary = symss("dedupe", "faq.txt", "--review", name).stderr
    kind = "csv" if name.endswith("csv") else "excel"
    review = getattr(pd, f"read_{kind}")(name, **{"engine": "openpyxl"} if kind == "excel" else {})
    assert f"{len(review)} pairs are unsure" in summary
    assert review["label"].isna().all()
    is_yes = review["place2"].isin(["line 2", "line 3", "line 4"])
    review["label"] = is_yes.map({True: "yes", False: "no"}).where(review["place1"] != "line 6")
    getattr(review[::-1], f"to_{kind}")(name, index=False)
    result = symss("dedupe", "faq.txt", "--decisions", name, "--review", "rest.csv")
    assert "".join(table(result)["group"]) == "1111234"
    assert "1 pair is unsure" in result.stderr
    quick_fit("paraphrase", name, "--skip-incomplete", "--out", "mine")
    assert "at a threshold of" in symss("dedupe", "faq.txt", "--profile", "mine").stderr
