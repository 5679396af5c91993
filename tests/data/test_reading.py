import bz2
import csv
import gzip
import io
import json
import lzma
import sys
import warnings
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from symss_opt import read_pairs
from symss_opt.data import MAX_TEXT_LENGTH, PairFile, load_dataset

pytestmark = pytest.mark.filterwarnings("error")

PAIRS = [
    ("The café opens at nine, they say.", "It’s open from nine."),
    ('"We won," he said.', "It rained; we stayed in."),
    ("NA", "null"),
    ("A line\nand another.", "The ball was kicked by the boy."),
]
SCORES = [4.5, 0.25, 1.0, 3.0]
HEADER = ["sentence1", "sentence2", "score"]
ROWS = [[a, b, score] for (a, b), score in zip(PAIRS, SCORES, strict=True)]
A, B, C, D = "A dog barks.", "The dog is barking.", "A cat sleeps.", "The sun is out."


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def as_zip(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


@pytest.fixture
def save(tmp_path):
    def save(content, name="pairs.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def assert_clean(path):
    pairs, y = read_pairs(path)
    assert pairs == PAIRS
    assert y.tolist() == SCORES


CLEAN = as_csv([HEADER, *ROWS])
DECIMAL_COMMAS = [[a, b, str(score).replace(".", ",")] for a, b, score in ROWS]
FORMS = {
    "clean": CLEAN,
    "tabs": as_csv([HEADER, *ROWS], delimiter="\t"),
    "semicolons": as_csv([HEADER, *DECIMAL_COMMAS], delimiter=";"),
    "semicolons, no header": as_csv(DECIMAL_COMMAS, delimiter=";"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": as_csv([HEADER, *ROWS], delimiter="\t", lineterminator="\r\n").encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "all quoted": as_csv([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "title": "Ratings; spring, second round\n\n" + CLEAN,
    "padded title": "Ratings,,\n,,\n" + CLEAN,
    "title, unknown names": "Ratings\n" + as_csv([["old", "new", "mean"], *ROWS]),
    "no header": as_csv(ROWS),
    "no header, ids": as_csv([[number, *row] for number, row in enumerate(ROWS, 1)]),
    "no header, target first": as_csv([[score, a, b] for a, b, score in ROWS]),
    "spaced names": as_csv([[" Sentence 1", "SENTENCE 2 ", "Score (0-5)"], *ROWS]),
    "other order": as_csv([["label", "text_b", "text_a"], *(row[::-1] for row in ROWS)]),
    "extra columns": as_csv(
        [
            ["id", "qid1", "question1", "question2", "note", "score", "raters"],
            *([7, 8, a, b, "checked twice by now", score, 3] for a, b, score in ROWS),
        ]
    ),
    "empty rows": as_csv([[], HEADER, ROWS[0], [], ["", "", ""], *ROWS[1:], [" "]]),
    "trailing separator": as_csv([[*row, ""] for row in [HEADER, *ROWS]]),
    "pandas index": pd.DataFrame(ROWS).to_csv(),
    "JSON Lines": "\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS),
    "JSON Lines of arrays": "\n".join(map(json.dumps, ROWS)),
    "JSON array": pd.DataFrame(ROWS, columns=HEADER).to_json(orient="records", indent=2),
    "declared separator": "sep=|\r\n" + as_csv([HEADER, *ROWS], delimiter="|"),
    "gz": gzip.compress(CLEAN.encode()),
    "bz2": bz2.compress(CLEAN.encode("utf-16")),
    "xz": lzma.compress(CLEAN.encode()),
    "zip": as_zip({"data/": "", "data/pairs.csv": CLEAN, "__MACOSX/data/._pairs.csv": "x"}),
    "long unused cells": as_csv(
        [[*HEADER, "page"], *([*row, 'A "long" line, and more.\n' * 8000] for row in ROWS)]
    ),
    "Parquet": pd.DataFrame(ROWS, columns=HEADER).to_parquet(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_clean_file(save, form):
    limit = csv.field_size_limit()
    assert_clean(save(FORMS[form]))
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize("form", ["UTF-16", "JSON Lines", "Parquet", "gz"])
def test_standard_input(save, monkeypatch, form):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(save(FORMS[form]).read_bytes())))
    assert_clean("-")


def test_workbook_with_a_cover_sheet_and_an_offset_table(tmp_path):
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Ratings")
    for row in [["Spring"], [], HEADER, *ROWS]:
        sheet.append([None, *row])
    book.save(tmp_path / "pairs.xlsx")
    assert_clean(tmp_path / "pairs.xlsx")
    assert "sheet 'Ratings'" in load_dataset(tmp_path / "pairs.xlsx").description


@pytest.mark.parametrize("header", ["", "s1,s2,label\n"])
@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("1 0 1", [1, 0, 1]),
        ("1.0 0.0 1.0", [1, 0, 1]),
        ("yes No YES", [1, 0, 1]),
        ("TRUE FALSE true", [1, 0, 1]),
        ("1 -1 1", [1, -1, 1]),
        ("same different same", ["same", "different", "same"]),
        ("Same different same", ["Same", "different", "Same"]),
        ("no paraphrase no", ["no", "paraphrase", "no"]),
        ("none paraphrase none", ["none", "paraphrase", "none"]),
    ],
)
def test_labels(save, header, labels, expected):
    rows = [[f"{A} Take {i}.", B, label] for i, label in enumerate(labels.split())]
    _, y = read_pairs(save(header + as_csv(rows)))
    assert y.tolist() == expected
    assert y.dtype == np.array(expected).dtype or y.dtype.kind == "U"


@pytest.mark.parametrize(
    "text",
    [
        f"{A},{B}\n{C},{D}\n",
        f"1,{A},{B}\n2,{C},{D}\n",
        f"id,text1,text2,source\n5,{A},{B},news\n3,{C},{D},news\n",
        f"text1,text2,label\n{A},{B},\n{C},{D},\n",
    ],
)
def test_no_target(save, text):
    assert read_pairs(save(text)) == ([(A, B), (C, D)], None)


def test_row_numbers_of_a_very_short_file_are_no_target(save):
    assert read_pairs(save(f"1,{A},{B}\n")) == ([(A, B)], None)
    assert read_pairs(save(f"1,{A},{B},4.5\n"))[1].tolist() == [4.5]
    assert read_pairs(save(f"0,{A},{B},1\n1,{C},{D},0\n"))[1].tolist() == [1, 0]


@pytest.mark.parametrize(
    "names", ["label,label_text", "score,score_std", "Paraphrase? (yes/no),rater"]
)
def test_the_target_is_told_from_its_neighbour(save, names):
    assert read_pairs(save(f"s1,s2,{names}\n{A},{B},1,3\n{C},{D},0,2\n"))[1].tolist() == [1, 0]


def test_windows_1252_is_read_with_a_warning_that_naming_it_ends(save):
    path = save(CLEAN.encode("cp1252"))
    with pytest.warns(UserWarning, match="line 2 is not valid utf-8.*cp1252.*encoding="):
        assert_clean(path)
    assert read_pairs(path, encoding="cp1252")[0] == PAIRS


def test_a_byte_that_windows_1252_lacks_garbles_no_letter(save):
    with pytest.warns(UserWarning, match="line 2"):
        assert read_pairs(save(b"s1,s2\nZo\xeb ran.,She ran.\x81\n"))[0][0][0] == "Zoë ran."


@pytest.mark.parametrize("encoding", ["mac_roman", "utf-16-le", "cp1250"])
def test_any_encoding_can_be_named(save, encoding):
    assert read_pairs(save(CLEAN.encode(encoding)), encoding=encoding)[0] == PAIRS


@pytest.mark.parametrize("encoding", ["utf-9", "hex"])
def test_an_unknown_encoding_is_named(save, encoding):
    with pytest.raises(ValueError, match=f"no encoding '{encoding}'"):
        read_pairs(save(CLEAN), encoding=encoding)


def targets(save, cells):
    rows = [[f"{A} Take {i}.", B, cell] for i, cell in enumerate(cells.split("|"))]
    return read_pairs(save(as_csv([HEADER, *rows])))[1].tolist()


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("1,900|800|25,000.5", [1900, 800, 25000.5]),
        ("1,900|1,200,000|3", [1900, 1200000, 3]),
        ("1.900|1.200,5|3", [1900, 1200.5, 3]),
        ("1 900|2'000|1\u202f100,5", [1900, 2000, 1100.5]),
        ("4,125|0,125|800", [4.125, 0.125, 800]),
        ("4.125|3.250|5", [4.125, 3.25, 5]),
        ("95 %|12,5%|0.4", [0.95, 0.125, 0.4]),
        ("95%|7%|40", [95, 7, 40]),
        ("-1|-0.5|0|1", [-1, -0.5, 0, 1]),
    ],
)
def test_numbers_are_read_as_their_column_shows(save, cells, expected):
    assert targets(save, cells) == expected


@pytest.mark.parametrize(
    ("cells", "doubt"),
    [
        ("3|1,900|2,000", "lines 3, 4: '1,900' is read as 1.9"),
        ("800|1.900|600", "line 3: '1.900' is read as 1.9"),
        ("1|0|-1|1", "line 4: -1 .*'no label'"),
        ("4.5|-1|0.5", "line 3: -1 .*'no label'"),
        ("-1|-1", "lines 2, 3: -1 .*'no label'"),
    ],
)
def test_a_doubtful_number_gets_a_warning(save, cells, doubt):
    with pytest.warns(UserWarning, match=doubt):
        targets(save, cells)


def test_stray_quotes_in_a_tab_file_swallow_no_row(save):
    pairs = [(f'"{A}', B), (C, D), (f'{D}"', A)]
    assert read_pairs(save("".join(f"{a}\t{b}\t1\n" for a, b in pairs)))[0] == pairs


def test_punctuation_is_not_taken_for_the_separator(save):
    assert read_pairs(save(f"It rained; we left.,{A},1\n"))[0] == [("It rained; we left.", A)]
    assert read_pairs(save("Well, yes.;Well, no.;0,5\n"))[0] == [("Well, yes.", "Well, no.")]


def test_word_pairs_that_look_like_names_are_data(save):
    pairs, _ = read_pairs(save("cup\tmug\t3.5\nleft\tright\t1.0\nfirst\tsecond\t2\n"))
    assert len(pairs) == 3


def test_a_doubtful_header_is_asked_about(save):
    path = save(f"Hello,Hi\n{A},{B}\n")
    with pytest.raises(ValueError, match=r"line 1 \(Hello, Hi\) .*--header or --no-header"):
        read_pairs(path)
    for settled in ({"header": True}, {"columns": "hello,hi"}):
        assert read_pairs(path, **settled)[0] == [(A, B)]
    for settled in ({"header": False}, {"columns": [1, 2]}):
        assert read_pairs(path, **settled)[0] == [("Hello", "Hi"), (A, B)]


def test_a_title_with_no_header_is_announced(save):
    with pytest.warns(UserWarning, match="above line 2"):
        assert_clean(save("Ratings\n" + as_csv(ROWS)))


def test_ambiguous_sentences_are_settled_by_columns(save):
    path = save(f"Old Text,new,comment,mean\n{A},{B},{C},1.5\n{C},{D},{A},2\n")
    with pytest.raises(ValueError, match=r"'Old Text', 'new', 'comment'.*--columns"):
        read_pairs(path)
    for columns in ("old_text, comment, mean", [1, 3, 4], ["Old Text", "3", "mean"]):
        pairs, y = read_pairs(path, columns=columns)
        assert (pairs, y.tolist()) == ([(A, C), (C, A)], [1.5, 2])
    assert read_pairs(path, columns="1,2")[1] is None
    with pytest.raises(ValueError, match="Did you mean 'comment'"):
        read_pairs(path, columns="new,coment")


def test_the_task_chooses_between_a_score_and_a_label(save):
    path = save(f"s1,s2,score,label\n{A},{B},4.5,1\n{C},{D},0.5,0\n")
    with pytest.raises(ValueError, match=r"'score', 'label'.*--columns"):
        read_pairs(path)
    assert read_pairs(path, task="similarity")[1].tolist() == [4.5, 0.5]
    assert read_pairs(path, task="paraphrase")[1].tolist() == [1, 0]
    assert PairFile(path, with_target=False).n_rows == 2


FAULTY = (
    f'id,s1,s2,label\n007,"Two\nlines",{B},1\n\n008, ,{B},0\n009,{C},{D},\n'
    f"010,{A},{D},0\n011,{A},{C},maybe\n012,Well, yes,{C},1\nid,s1,s2,label\n013,{B},{C},1\n"
)


def test_faulty_rows_are_named_by_line(save):
    with pytest.raises(ValueError, match="--skip-incomplete") as error:
        read_pairs(save(FAULTY))
    for part in (
        "an empty sentence on line 5",
        "no label on line 6",
        "'maybe' in place of a number on line 8",
        "outside quotes?) on line 9",
        "a repeated header on line 10",
    ):
        assert part in str(error.value)


def test_faulty_rows_are_skipped_only_on_request_and_with_a_warning(save):
    with pytest.warns(UserWarning, match="line 5.*left out"):
        dataset = load_dataset(save(FAULTY), skip_incomplete=True)
    assert dataset.lines == [2, 7, 11]
    assert dataset.pairs == [("Two\nlines", B), (A, D), (B, C)]
    assert dataset.y.tolist() == [1, 0, 1]
    assert dataset.table["id"].tolist() == ["007", "010", "013"]


def test_a_faulty_first_row_is_not_taken_for_a_header(save):
    for label in ("", "n/a", "unsure"):
        with pytest.raises(ValueError, match="on line 1"):
            read_pairs(save(f"{A},{B},{label}\n{C},{D},1\n{A},{D},0\n"))


def test_chunks_keep_every_row_and_column(save):
    chunks = list(PairFile(save(FAULTY), with_target=False).chunks(3))
    table = pd.concat(chunk.table for chunk in chunks)
    assert table["id"].tolist() == ["007", "008", "009", "010", "011", "012", "id", "013"]
    assert np.concatenate([chunk.usable for chunk in chunks]).tolist() == [1, 0, 1, 1, 1, 0, 0, 1]
    assert chunks[0].pairs == [("Two\nlines", B), (C, D)]


def test_datasets_in_chunks_share_the_type_of_the_whole_target(save):
    rows = [[A, B, 1], [A, "", 1], [A, C, 0], [C, D, 0.5]]
    with pytest.warns(UserWarning, match="line 2"):
        parts = list(PairFile(save(as_csv(rows))).datasets(1, skip_incomplete=True))
    assert [(part.lines, part.y.tolist()) for part in parts] == [
        ([1], [1]),
        ([3], [0]),
        ([4], [0.5]),
    ]
    assert {part.y.dtype.kind for part in parts} == {"f"}


@pytest.mark.parametrize("length", [MAX_TEXT_LENGTH + 1, 500_000])
def test_a_long_text_is_refused_on_opening(save, length):
    with pytest.raises(ValueError, match=r"line 3 is too long.*20,000"):
        PairFile(save(f"s1,s2\n{A},{B}\n{C},{'a' * length}\n"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no pairs"),
        ("s1,s2,label\n", "no pairs below"),
        (f"{A}\n{B}\n", "two columns of sentences"),
        (f"{A},good\n{B},bad\n{C},good\n", "two columns of sentences"),
        (f's1,s2\n"Well, {A},{B}\n{C},{D}\n', "line 2 has a quote"),
        pytest.param(
            's1,s2\na,"' + "A long text.\n" * 20_000 + '"', "line 2 is too long", id="long"
        ),
        ('{"s1": "a", "s2": "b"}\n{"s1": \n', "line 2 is not valid JSON"),
        (pd.DataFrame(ROWS, columns=HEADER).to_json(), "nested"),
        (FORMS["Parquet"][:200], "Parquet file is damaged"),
        (b"PK\x03\x04 cut short", "not a readable xlsx"),
        (bytes(500), "not a text file"),
        (FORMS["gz"][:-20], "compressed file"),
        (FORMS["xz"][:-20], "compressed file"),
        (as_zip({"a.csv": CLEAN, "b.csv": CLEAN}), "holds 2 files"),
        (f"s1,s2\n{A},\n{B},\n", "'s2' .* the column is empty"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_an_unusable_file_gets_one_line_with_the_cause(save, content, cause):
    with pytest.raises(ValueError, match=f"^pairs.csv: .*{cause}") as error:
        read_pairs(save(content))
    assert "\n" not in str(error.value)


def test_a_mistyped_source():
    with pytest.raises(FileNotFoundError, match="Did you mean 'mrpc'"):
        read_pairs("mprc")


characters = st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from(",;|\"' \n")
texts = st.text(characters, max_size=20).map(lambda text: f"{text}x".strip())
# A lone -1 gets a warning, and a value far outside the scale is a fault. Both have their own tests.
scores = st.floats(-5, 30).map(lambda v: round(v, 3)).filter(lambda v: v != -1)
records = st.lists(st.tuples(texts, texts, scores), min_size=1)


@given(records, st.sampled_from(",;\t"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_what_csv_writes_is_read_back(tmp_path_factory, rows, separator, encoding):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(as_csv([HEADER, *rows], delimiter=separator).encode(encoding))
    pairs, y = read_pairs(path)
    assert [(*pair, score) for pair, score in zip(pairs, y, strict=True)] == rows


@given(records)
def test_an_unquoted_tab_file_loses_no_row(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "unquoted.tsv"
    lines = ("\t".join(map(str, row)).replace("\n", " ") for row in [HEADER, *rows])
    path.write_text("\n".join(lines), encoding="utf-8")
    assert read_pairs(path)[1].tolist() == [score for _, _, score in rows]


@given(st.binary(max_size=60) | st.text('ab 1.,;\t"\n{[', max_size=60).map(str.encode))
def test_any_bytes_give_pairs_or_a_message(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "noise.csv"
    path.write_bytes(content)
    try:
        with warnings.catch_warnings(action="ignore"):
            pairs, y = read_pairs(path)
    except ValueError as error:
        assert str(error).startswith("noise.csv: ")
        assert str(error).endswith(".")
    else:
        assert all(a and b for a, b in pairs)
        assert y is None or len(y) == len(pairs)
