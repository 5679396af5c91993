import json
from datetime import UTC, date, datetime, time
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from symss_opt import read_texts
from symss_opt.data import write_table

pytestmark = pytest.mark.filterwarnings("ignore:.*no text on")

LINES = r"""{"text": null}
{"text": " One. ", "n": 7, "ok": false, "x": 1.10, "tags": ["a", 1], " meta": {"k": [null, 1e400]}}
{"text": "Twö \ud83d", "n": 123456789012345678901234567890, "x": 0.12345678901234567890123}
{"tags": []}
{"text": "=3", "n": null, "ok": true, "x": NaN, " meta": {}}
{}
"""
ARROW = pa.table(
    {
        "text": pa.array(["One.", "Two.", None], pa.large_string()),
        "small": pa.array([1, None, 3], pa.int8()),
        "big": pa.array([2**63 + 1, None, 0], pa.uint64()),
        "x": pa.array([0.5, None, 2], pa.float32()),
        "ok": [True, None, False],
        "tags": [[1, 2], None, []],
        "meta": [{"k": "v"}, None, {"k": None}],
        "map": pa.array([[("a", 1)], None, []], pa.map_(pa.string(), pa.int32())),
        "kind": pa.array(["a", "b", "a"]).dictionary_encode(),
        "day": [date(2024, 1, 2), None, date(2024, 1, 3)],
        "at": pa.array(
            [datetime(2024, 1, 2, 3, tzinfo=UTC), None, None], pa.timestamp("ns", "UTC")
        ),
        "price": [Decimal("1.10"), None, Decimal("2.00")],
        "raw": [b"\xff", None, b""],
        "none": pa.nulls(3),
    }
)


def copied(source, name):
    write_table(read_texts(source).typed, path := source.with_name(name))
    return path


@pytest.fixture
def lines(tmp_path):
    (tmp_path / "in.jsonl").write_text(LINES, encoding="utf-8")
    return tmp_path / "in.jsonl"


@pytest.fixture
def parquet(tmp_path):
    pq.write_table(ARROW, tmp_path / "in.parquet")
    return tmp_path / "in.parquet"


def test_json_lines_come_out_as_they_went_in(lines):
    assert copied(lines, "out.jsonl").read_text(encoding="utf-8") == LINES
    assert read_texts(lines).table.loc[2].tolist()[:5] == [
        " One. ",
        "7",
        "False",
        "1.1",
        '["a", 1]',
    ]


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@given(st.lists(st.dictionaries(st.sampled_from("abc"), VALUES), min_size=1, max_size=4))
def test_any_json_survives_and_can_be_written_in_every_format(tmp_path_factory, records):
    def canonical(path):
        rows = path.read_text(encoding="utf-8").splitlines()
        return [json.dumps(json.loads(row), sort_keys=True) for row in rows]

    source = tmp_path_factory.getbasetemp() / "any.jsonl"
    source.write_text("".join(json.dumps(row | {"text": "A text."}) + "\n" for row in records))
    assert canonical(copied(source, "any-out.jsonl")) == canonical(source)
    for suffix in ("csv", "xlsx", "parquet"):
        assert len(read_texts(copied(source, f"any-out.{suffix}"), header=True).texts) == len(
            records
        )


def test_parquet_keeps_its_schema(parquet):
    file = read_texts(parquet)
    write_table(file.with_groups([0, 0]).query("kept == 1"), out := parquet.with_name("o.parquet"))
    assert pq.read_table(out).drop_columns(["group", "kept"]) == pq.read_table(parquet).take([0, 2])
    assert pd.read_parquet(out)["group"].tolist() == [1, 2]


def test_rows_can_be_picked_from_views_of_strings(tmp_path):
    pq.write_table(pa.table({"text": pa.array(["One.", "Two."], pa.string_view())}), tmp_path / "a")
    assert read_texts(tmp_path / "a").typed.loc[[2], "text"].tolist() == ["Two."]


def test_a_workbook_keeps_numbers_dates_and_booleans(tmp_path):
    rows = [
        ("text", "n", "ok", "when"),
        ("One.", 7, True, datetime(2024, 1, 2)),
        ("Two.", "007", False, time(9, 30)),
        ("Three.", 0.25, None, datetime(2024, 1, 2, 3, 4)),
    ]
    book = Workbook()
    for row in [("A title",), *rows]:
        book.active.append(row)
    book.save(source := tmp_path / "in.xlsx")
    assert repr(list(load_workbook(copied(source, "out.xlsx")).active.values)) == repr(rows)
    assert pq.read_table(copied(source, "out.parquet"))["n"].to_pylist() == ["7", "007", "0.25"]


def test_what_another_format_cannot_hold_becomes_text(lines, parquet):
    first = json.loads(copied(parquet, "out.jsonl").read_text(encoding="utf-8").splitlines()[0])
    assert [first[k] for k in ("big", "tags", "day", "price")] == [
        2**63 + 1,
        [1, 2],
        "2024-01-02",
        1.1,
    ]
    row = dict(
        zip(*list(load_workbook(copied(parquet, "out.xlsx")).active.values)[:2], strict=True)
    )
    assert [row[k] for k in ("small", "big", "tags", "price")] == [1, str(2**63 + 1), "[1, 2]", 1.1]
    table = pq.read_table(copied(lines, "out.parquet"))
    assert table["ok"].to_pylist() == [None, False, None, None, True, None]
    assert table["n"].to_pylist()[1:3] == ["7", "123456789012345678901234567890"]
    rows = copied(lines, "out.csv").read_text(encoding="utf-8").splitlines()
    assert (rows[2][:19], rows[5][:4]) == (" One. ,7,False,1.10", "'=3,")
