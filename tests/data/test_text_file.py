import gzip

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from symss_opt import read_texts

TEXTS = ["Where is my parcel, please?", '"Sale" prices; are they final?', "Can I pay by card?"]
TABLE = pd.DataFrame({"id": ["01", "02", "03"], "body": TEXTS, "topic": ["post", "shop", "shop"]})
WRITERS = {
    "csv": lambda table, path: table.to_csv(path, index=False),
    "tsv": lambda table, path: table.to_csv(path, index=False, sep="\t"),
    "csv.gz": lambda table, path: table.to_csv(path, index=False),
    "xlsx": lambda table, path: table.to_excel(path, index=False),
    "jsonl": lambda table, path: table.to_json(path, orient="records", lines=True),
    "json": lambda table, path: table.to_json(path, orient="records"),
    "parquet": lambda table, path: table.to_parquet(path),
}


@pytest.mark.parametrize("columns", [["id", "body", "topic"], ["body"]])
@pytest.mark.parametrize("suffix", WRITERS)
def test_every_format_gives_the_texts_and_the_whole_table(suffix, columns, tmp_path):
    WRITERS[suffix](TABLE[columns], path := tmp_path / f"faq.{suffix}")
    found = read_texts(path)
    assert found.texts.tolist() == TEXTS
    assert found.table.to_dict("list") == TABLE[columns].to_dict("list")


@given(
    st.lists(st.sampled_from([*TEXTS, "Help", "Yes, it is", "¿Dónde está?"]), min_size=1),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
@pytest.mark.filterwarnings("ignore")
def test_a_plain_list_is_read_line_by_line(tmp_path_factory, lines, end, encoding):
    path = tmp_path_factory.getbasetemp() / "list.txt.gz"
    path.write_bytes(gzip.compress(end.join(lines).encode(encoding)))
    assert read_texts(path).texts.to_dict() == dict(enumerate(lines, 1))


def test_two_columns_of_sentences_need_a_choice(tmp_path):
    TABLE.assign(reply=TEXTS[::-1]).rename(columns={"body": "sent"}).to_csv(tmp_path / "a.csv")
    with pytest.raises(ValueError, match=r"several columns.*--column"):
        read_texts(tmp_path / "a.csv")
    assert read_texts(tmp_path / "a.csv", column="reply").texts.tolist() == TEXTS[::-1]


@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("id,What is your question?", "What is your question?"),
        ("Ticket ID,Customer's message", "Customer's message"),
        ("Tickets,exported 2024-01-02\n\nid,question", "question"),
        (",body", "body"),
        ("id, question", "question"),
        ("0,Cancel my order", "text"),
    ],
)
def test_a_header_is_told_from_a_title_and_from_a_row(top, name, tmp_path):
    (tmp_path / "a.csv").write_text(f"{top}\n1,Where is it now?\n2,I want a full refund\n")
    found = read_texts(tmp_path / "a.csv")
    assert (found.texts.name, len(found.texts)) == (name, 2 + (name == "text"))


@pytest.mark.parametrize(
    ("name", "first"),
    [("a.csv", "T-1,Cancel it"), ("a.csv", "question,Is it open?"), ("a.txt", "Question, please")],
)
def test_a_first_row_like_the_others_is_kept(name, first, tmp_path):
    start, last = ("T-2,", "T-3,") if name == "a.csv" else ("Hi, ", "")
    (tmp_path / name).write_text(f"{first}\n{start}where is it now?\n{last}I want a refund\n")
    assert read_texts(tmp_path / name).texts.index.tolist() == [1, 2, 3]


def test_a_doubtful_first_row_is_kept_until_the_user_says(tmp_path):
    (path := tmp_path / "a.csv").write_text("Refund\nWhere is my parcel?\nCancel my order 123\n")
    with pytest.warns(UserWarning, match="--header"):
        assert len(read_texts(path).texts) == 3
    assert [len(read_texts(path, header=header).texts) for header in (True, False)] == [2, 3]


def test_an_empty_file_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text("\n\n")
    with pytest.raises(ValueError, match=r"a\.txt"):
        read_texts(tmp_path / "a.txt")
