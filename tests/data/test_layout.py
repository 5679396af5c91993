"""No row is lost and no wrong text is compared: a file is read rightly, or the user is asked."""

import csv
import io
import sys
import warnings
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symss_opt import read_pairs, read_texts

pytestmark = pytest.mark.filterwarnings("error")

FILES = Path(__file__).with_name("files")
TEXTS = ["I cannot log in to my account.", "Where is my parcel?", "Please cancel order 123."]
A, B, C = TEXTS


@pytest.fixture
def save(tmp_path):
    def save(*lines, name="a.csv"):
        (tmp_path / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return tmp_path / name

    return save


def lines_of(path):
    return path.read_text(encoding="utf-8").splitlines()


def feed(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))


@pytest.mark.parametrize(
    ("name", "position"),
    [
        ("first-row-na", 0),
        ("first-rows-lack-tag", 0),
        ("ids-then-numbers", 1),
        ("second-row-is-question", 0),
    ],
)
def test_a_file_with_no_header_keeps_every_row(name, position):
    path = FILES / f"headerless-{name}.csv"
    assert read_texts(path).texts.tolist() == [r[position] for r in csv.reader(lines_of(path))]


@pytest.mark.parametrize(
    "top",
    [
        "old,new",
        "Satz 1,Satz 2",
        "Original,Rewritten",
        "Machine text,Human text",
        "These come from the spring study.\nsentence1,sentence2",
        "Study,Spring\nAuthor,Ann\nsentence1,sentence2",
    ],
)
def test_headers_of_pairs(save, top):
    assert read_pairs(save(top, f"{A},{B}", f"{B},{C}"))[0] == [(A, B), (B, C)]


@pytest.mark.parametrize(
    "top",
    [
        "Timestamp,Please describe your problem.",
        "Erstellt,Beschreibung",
        "Questions\nid,body",
        "Exported,2024-01-02\nid,text",
    ],
)
def test_headers_of_texts(save, top):
    rows = (f"2024-01-0{day} 10:00,{text}" for day, text in enumerate(TEXTS, 1))
    assert read_texts(save(top, *rows)).texts.tolist() == TEXTS


@pytest.mark.parametrize("first", ["Wrong date,billing", "Reset password,question", "Refund,email"])
def test_a_first_row_of_texts_that_could_be_either_is_asked_about(save, first):
    path = save(first, *(f"{text},bug" for text in TEXTS))
    with pytest.raises(ValueError, match=r"line 1 .*--header or --no-header"):
        read_texts(path)
    assert [len(read_texts(path, header=h, column=1).texts) for h in (True, False)] == [3, 4]


def test_a_pair_above_a_header_is_no_title(save):
    path = save(f"{A},{B}", "", "sentence1,sentence2", f"{B},{C}")
    with pytest.raises(ValueError, match=r"line 3 looks like a header, but line 1 .*--header"):
        read_pairs(path)
    assert read_pairs(path, header=True)[0] == [(B, C)]


@pytest.mark.parametrize("above", ["Thank you,Many thanks,5", "the dog barks at me,it barks,"])
def test_a_short_or_unscored_pair_is_no_title(save, above):
    with pytest.raises(ValueError, match="line 2 looks like a header, but line 1"):
        read_pairs(save(above, "sentence1,sentence2,score", f"{A},{B},3", f"{B},{C},4"))


def test_word_pairs_may_be_words_that_headers_have(save):
    rows = ["car,automobile,3.9", "question,query,3.5", "boy,lad,3.7"]
    assert len(read_pairs(save(*rows))[0]) == len(read_pairs(save(*rows[1:]))[0]) + 1 == 3


def test_a_label_may_be_the_name_of_its_column(save):
    path = save("id,text,category", f"1,{A},login", f"2,{B},category", f"3,{C},orders")
    assert read_texts(path).texts.tolist() == TEXTS


def test_a_vector_that_r_wrote_has_a_header(save):
    rows = (f'"{i}","{text}"' for i, text in enumerate(TEXTS, 1))
    assert read_texts(save('"","x"', *rows)).texts.tolist() == TEXTS


def test_rows_that_lack_a_tag_are_no_title_for_a_row_with_one_known_word(save):
    path = save(f"{A},", f"{B},", "question,billing", *(f"{text},bug" for text in TEXTS))
    with pytest.raises(ValueError, match="line 3 looks like a header, but line 1"):
        read_texts(path)
    assert len(read_texts(path, header=False).texts) == 6


def test_a_stated_header_is_not_looked_for_among_the_rows(save):
    path = save("Nachricht,Art", f"{A},bug", "question,misc", f"{B},bug", f"{C},bug")
    assert read_texts(path, header=True).texts.tolist() == [A, "question", B, C]


def test_a_header_that_comes_again_is_still_the_header(save):
    assert read_texts(save("id,text", f"1,{A}", "id,text", f"2,{B}")).texts.index[0] == 2


SENTENCES = st.sampled_from([*TEXTS, "Is it open?", "Thanks!", "I lost my id and my text"])
TAGS = st.sampled_from(["", "7", "A17", "bug", "question", "text", "id", "label", "score", "n/a"])
SHORT = st.sampled_from(["Refund", "Reset password", "question", "text", "Wrong date"])


@settings(max_examples=300)
@given(SENTENCES, st.lists(SENTENCES | SHORT, max_size=5), st.data(), st.booleans())
def test_no_row_at_or_below_a_sentence_is_lost(tmp_path_factory, first, more, data, text_first):
    texts = [first, *more, *TEXTS]
    rows = [[text, data.draw(TAGS)][:: 1 if text_first else -1] for text in texts]
    rows[0][text_first] = data.draw(st.sampled_from(["7", "A17", "bug", "n/a", "unrated"]))
    path = tmp_path_factory.getbasetemp() / "headerless.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    try:
        assert read_texts(path, column=2 - text_first).texts.tolist() == texts
    except ValueError as error:
        assert "--no-header" in str(error)
        assert read_texts(path, column=2 - text_first, header=False).texts.tolist() == texts


@pytest.mark.parametrize("path", sorted(FILES.glob("list-*.txt")), ids=lambda path: path.stem)
def test_a_list_is_one_text_a_line(path, monkeypatch):
    feed(monkeypatch, path.read_bytes())
    assert read_texts(path).texts.tolist() == read_texts("-").texts.tolist() == lines_of(path)


@given(st.lists(st.text("ab1 ,;|\"'&#$[{", max_size=12).map("x{}x".format), min_size=1))
def test_no_punctuation_splits_a_list(tmp_path_factory, lines):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_text("\n".join(lines), encoding="utf-8")
    assert read_texts(path).texts.tolist() == lines


@pytest.mark.parametrize(
    ("top", "separator", "column"),
    [
        ("", "\t", None),
        ("", ",", 2),
        ("id,text\n", ",", None),
        ("id, text\n", ", ", None),
        ("ticket_id;Frage\n", ";", None),
    ],
)
def test_standard_input_is_a_table_by_tabs_a_column_or_a_header(
    monkeypatch, top, separator, column
):
    feed(monkeypatch, (top + "".join(f"{i}{separator}{t}\n" for i, t in enumerate(TEXTS))).encode())
    assert read_texts("-", column=column).texts.tolist() == TEXTS


def test_an_entity_is_no_separator(save):
    lines = lines_of(FILES / "list-with-apostrophe-entities.txt")
    assert read_texts(save(*lines)).texts.tolist() == lines


@pytest.mark.parametrize("name", ["commas", "commas-empty-last"])
def test_commas_outside_quotes_stop_the_reading(name):
    with pytest.raises(ValueError, match="a cell too many on lines 2, 3, 4,"):
        read_texts(FILES / f"ragged-unquoted-{name}.csv")


@pytest.mark.parametrize("top", ["", "id,text,"])
def test_a_comma_outside_quotes_is_seen_with_no_name_above_it(save, top):
    with pytest.raises(ValueError, match="a cell too many on lines 2, 3,"):
        read_texts(save(top, f"1,Hello, {A}", f"2,Hello, {B}", f"3,{C}"))


def test_the_rest_of_a_text_is_no_label(save):
    with pytest.raises(ValueError, match="a cell too many on line 3,"):
        read_texts(save("id,text,category", f"1,{A},login", f"2,Hello, {B}"))


def test_a_stray_quote_is_seen_where_spaces_follow_the_commas(save):
    with pytest.raises(ValueError, match="lines 2 to 4"):
        read_texts(save("id, text", '1, "He said hi', f"2, {B}", '3, It is 15"', f"4, {C}"))


def test_the_comma_of_a_number_parts_no_row(save):
    path = save("id,text", f"1,{A}", '2,"Hi,', 'I paid 1,200 euros."')
    assert read_texts(path).texts.tolist() == [A, "Hi,\nI paid 1,200 euros."]


def test_a_comma_outside_quotes_makes_no_pair_of_one_text(save):
    with pytest.raises(ValueError, match=r"a cell too many .* line 2\."):
        read_pairs(save("s1,s2,note", f"Hello, {A},{B},", f"{B},{C},"))


def test_a_stray_quote_swallows_no_row_of_one_column():
    path = FILES / "one-col-open-quote.csv"
    with pytest.raises(ValueError, match=r"lines 2 to 8.*--no-quotes.*--quotes"):
        read_texts(path)
    assert read_texts(path, quotes=False).texts.tolist() == lines_of(path)[1:]
    assert len(read_texts(path, quotes=True).texts) == 2


def test_a_stray_quote_swallows_no_pair(save):
    path = save("s1,s2", f'{A},"Hello', f"{B},{C}", f'{C},It is 15"')
    with pytest.raises(ValueError, match="lines 2 to 4"):
        read_pairs(path)
    assert read_pairs(path, quotes=False)[0] == [(A, '"Hello'), (B, C), (C, 'It is 15"')]


CELLS = st.text("ab ,;|\"'\n", max_size=12).map("{}x".format)


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1), st.sampled_from(",;\t"))
def test_written_cells_come_back_with_their_spaces(tmp_path_factory, rows, separator):
    rows = [["0", A, B], *([str(i), *row] for i, row in enumerate(rows, 1))]
    path = tmp_path_factory.getbasetemp() / "cells.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator).writerows([["id", "text", "note"], *rows])
    try:
        found = read_texts(path)
    except ValueError as error:
        assert "give --quotes" in str(error)
        found = read_texts(path, quotes=True)
    assert found.table.to_numpy().tolist() == rows


def test_spaces_after_every_separator_are_no_part_of_the_cells(save):
    found = read_texts(save("id, text", '1, "Hello, you"', f"2, {A}"))
    assert found.table["text"].tolist() == ["Hello, you", A]


@pytest.mark.parametrize("start", ["", "belief\t2015\t0001\t"])
def test_semeval_rows_may_end_in_their_sources(save, start):
    sources = "\tSite: a.example Author: Ann\tSite: b.example Author: Bo"
    rows = [f"4.5\t{A}\t{B}", f"1\t{B}\t{C}{sources}", f"2\t{C}\t{A}"]
    for more in ([], [rows[1]] * 3):
        pairs, y = read_pairs(save(*(start + row for row in rows + more)))
        assert (pairs[:3], y[:3].tolist()) == ([(A, B), (B, C), (C, A)], [4.5, 1, 2])


def test_a_stray_tab_is_no_source(save):
    with pytest.raises(ValueError, match=r"a cell too many .* line 2\."):
        read_pairs(save(f"4.5\t{A}\t{B}", f"1\tHello\t{B}\t{C}", f"2\t{C}\t{A}"))


def test_a_column_of_codes_is_passed_over_whatever_its_name(save):
    assert read_texts(FILES / "survey-question-and-answer.csv").texts.name == "response"
    assert read_pairs(save("question1,question2,old,new", f"Q1,Q2,{A},{B}"))[0] == [(A, B)]


@pytest.mark.parametrize("answers", [[A, A, B, B], ["Too slow", "Fine"], ["太慢了。", "很好。"]])
def test_codes_give_way_to_any_words(save, answers):
    path = save("question,answer", *(f"Q1,{answer}" for answer in answers))
    assert read_texts(path).texts.tolist() == answers


def test_a_question_that_is_the_same_in_every_row_is_asked_about(save):
    path = save("question,response", *(f"What went wrong?,{text}" for text in TEXTS))
    with pytest.raises(ValueError, match=r"'question' repeats .*'response'.*--column"):
        read_texts(path)


@given(st.text('ab 1.,;\t"\n{[', max_size=60), st.sampled_from(["csv", "txt"]))
def test_any_text_gives_texts_or_a_message(tmp_path_factory, content, suffix):
    path = tmp_path_factory.getbasetemp() / f"noise.{suffix}"
    path.write_text(content, encoding="utf-8")
    try:
        with warnings.catch_warnings(action="ignore"):
            assert len(read_texts(path).table) > 0
    except ValueError as error:
        assert str(error).startswith(path.name)
        assert str(error).endswith(".")


def save_sheets(path, **sheets):
    with pd.ExcelWriter(path) as writer:
        for name, rows in sheets.items():
            pd.DataFrame(rows).to_excel(writer, sheet_name=name, header=False, index=False)
    return path


def test_a_summary_with_a_header_does_not_beat_data_with_none(tmp_path):
    summary = [["Category", "Count"], ["billing", 3], ["tech", 4]]
    path = save_sheets(tmp_path / "a.xlsx", Summary=summary, Tickets=TEXTS)
    assert read_texts(path).texts.tolist() == TEXTS


def test_an_example_beside_a_long_sheet_with_no_header_is_asked_about(tmp_path):
    example = [["sentence1", "sentence2"], [A, B]]
    path = save_sheets(tmp_path / "a.xlsx", Example=example, Data=[[B, C]] * 30)
    with pytest.raises(ValueError, match=r"'Example', 'Data'.*--sheet"):
        read_pairs(path)
