"""Files with a row for each rating, or a column for each rater."""

from pathlib import Path
from statistics import median, stdev

import pandas as pd
import pytest

from symss_opt import read_pairs, read_ratings
from symss_opt.data import PairFile
from symss_opt.data.ids import text_ids
from symss_opt.data.layout.id_columns import IdColumns

pytestmark = pytest.mark.filterwarnings("error")

FILES = Path(__file__).with_name("files")
RAIN, DOG = "It rains today.,It pours today.", "A dog barks loudly.,A cat sleeps well."


@pytest.fixture
def read(tmp_path):
    def run(*lines, reader=read_ratings, **arguments):
        (tmp_path / "study.csv").write_text("\n".join(lines), encoding="utf-8")
        return reader(tmp_path / "study.csv", **arguments)

    return run


@pytest.mark.parametrize(
    ("rater", "item"),
    [
        ("participant", "item"),
        ("WorkerId", "Stimulus No"),
        ("subject", "item_id"),
        ("Rater", "stim"),
    ],
)
def test_ids_are_found_by_name_and_are_not_taken_for_the_target(read, rater, item):
    rows = [f"2,07,{RAIN},5", f"1,07,{RAIN},4", f"1,03,{DOG},1"]
    table = read(f"{rater},{item},text_a,text_b,response", *rows)
    assert table[["rater", "item", "target"]].to_numpy().tolist() == [
        ["2", "07", 5],
        ["1", "07", 4],
        ["1", "03", 1],
    ]


def test_a_subject_in_words_is_no_rater(read):
    assert "rater" not in read("subject,text_a,text_b,score", f"it,{RAIN},5", f"dog,{DOG},1")


def test_named_ids_may_be_words_and_none_turns_the_search_off(read):
    lines = "who,item,old,new,score", f"Ann B Lee,1,{RAIN},5", f"Bo C Wu,2,{DOG},1"
    table = read(*lines, rater="who", item="none")
    assert (table["rater"].tolist(), "item" in table) == (["Ann B Lee", "Bo C Wu"], False)


@pytest.mark.parametrize(
    ("names", "arguments"),
    [
        (["rater1", "rater2", "rater3"], {}),
        (["P01", "P02", "P03"], {}),
        (["rating_ann", "rating_bo", "rating_cy"], {}),
        (["Ann", "Bo", "Cy"], {}),
        (["Ann", "Bo", "Cy"], {"rater": "Ann..Cy", "columns": "1,2"}),
        (["Ann", "Bo", "Cy"], {"rater": "3,bo,Cy"}),
    ],
)
def test_a_wide_sheet_gives_a_row_for_each_rating(read, names, arguments):
    header = f"text_a,text_b,{','.join(names)},mean"
    table = read(header, f"{RAIN},5,NA,4,4.5", f"{DOG},,1,2,1.5", **arguments)
    assert table["target"].tolist() == [5, 4, 1, 2]
    assert table["rater"].tolist() == [names[i] for i in (0, 2, 1, 2)]
    assert table["sentence1"].str[0].tolist() == list("IIAA")


def test_a_wide_sheet_may_hold_labels_in_words(read):
    table = read(
        "text_a,text_b,ann1,ann2", f"{RAIN},same,Same", f"{DOG},other,", f"{DOG},other,same"
    )
    assert table["target"].tolist() == ["same", "same", "other", "other", "same"]


def test_a_wide_sheet_streams_as_it_reads_whole(read):
    lines = ["text_a,text_b,r1,r2", *(f"{RAIN},{i % 7},{i % 2 or ''}" for i in range(9)), ",x,1,1"]
    file = read(*lines, reader=PairFile, ids=IdColumns())
    with pytest.warns(UserWarning, match="an empty sentence on line 11"):
        parts, [whole] = (list(file.datasets(size, skip_incomplete=True)) for size in (2, 99))
    assert [y for part in parts for y in part.y] == whole.y.tolist()
    assert pd.concat(part.ids for part in parts).equals(whole.ids)


def test_unlike_columns_of_numbers_are_not_raters(read):
    lines = "text_a,text_b,bleu,rouge,chrf", f"{RAIN},0.5,0.4,0.6", f"{DOG},0.1,0.2,0.1"
    with pytest.raises(ValueError, match=r"several columns.*--rater FIRST\.\.LAST"):
        read(*lines)
    with pytest.raises(ValueError, match="several columns"):
        read("text_a,text_b,r1,r2", f"{RAIN},5,4", f"{DOG},1,2", reader=read_pairs)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([f"{RAIN},,", f"{DOG},1,2"], "no label on line 2"),
        ([f"{RAIN},4,5", f"{DOG},1,skip", f"{DOG},1,2"], "'skip' in place of a number on line 3"),
    ],
)
def test_faulty_rows_of_a_wide_sheet_are_named(read, rows, message):
    with pytest.raises(ValueError, match=message):
        read("text_a,text_b,r1,r2", *rows)


@pytest.mark.parametrize(
    ("kind", "ids", "message"),
    [
        ("rater", ["1", "NA", "2"], "rater id is missing in 1 of the rows, first at line 3"),
        ("rater", "aaa", "a single rater"),
        ("item", "xyy", "item 'y' has two different texts, at line 3 and line 4"),
    ],
)
def test_faulty_ids_are_refused_if_named_and_else_passed_over(read, kind, ids, message):
    rows = [f"{id},{pair},{y}" for id, pair, y in zip(ids, (RAIN, RAIN, DOG), "541", strict=True)]
    with pytest.raises(ValueError, match=message):
        read(f"{kind},text_a,text_b,score", *rows, **{kind: kind})
    with pytest.warns(UserWarning, match=f"{message}.*not used"):
        assert kind not in read(f"{kind},text_a,text_b,score", *rows)


def test_an_item_column_that_numbers_the_rows_is_passed_over(read):
    rows = [f"{number},{pair},{number}" for number, pair in enumerate([RAIN, DOG] * 2)]
    with pytest.warns(UserWarning, match="seem to number the rows"):
        assert "item" not in read("item,text_a,text_b,score", *rows)


@pytest.mark.parametrize(
    ("header", "first", "second", "raters"),
    [
        ("Ann,Bo,Cy,condition", "5,4,5,1", "1,2,2,2", ["Ann", "Bo", "Cy"]),
        ("Ann,Bo,Cy,Di", "5,5.0,4,5", "1,3.5,2,2", ["Ann", "Bo", "Cy", "Di"]),
        (
            "P1_rating,P2_rating,P1_rt,P2_rt",
            "5,4,810,930",
            "1,2,700,990",
            ["P1_rating", "P2_rating"],
        ),
        (
            "rater1,rater2,rater1_confidence,rater2_confidence",
            "5,4,1,2",
            "1,2,2,2",
            ["rater1", "rater2"],
        ),
        ("101,102,103", "5,4,5", "1,2,2", ["101", "102", "103"]),
    ],
)
def test_only_the_raters_columns_are_taken(read, header, first, second, raters):
    table = read(f"text_a,text_b,{header}", f"{RAIN},{first}", f"{DOG},{second}")
    assert table["rater"].unique().tolist() == raters


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("response,cue,hand", [f"{pair},{y},1,2" for y in "5413" for pair in (RAIN, DOG)]),
        (
            "young_1,young_2,young_3,old_1,old_2,old_3",
            [f"{RAIN},5,4,5,4,4,5", f"{DOG},1,2,1,2,2,1"],
        ),
    ],
)
def test_a_doubtful_wide_sheet_is_refused(read, header, rows):
    with pytest.raises(ValueError, match="several columns could hold the target"):
        read(f"text_a,text_b,{header}", *rows)


@pytest.mark.parametrize(
    ("name", "given"), [("ppt", None), ("user_id", None), ("who...1", "who...1")]
)
def test_other_names_for_the_raters_column(read, name, given):
    table = read(f"{name},text_a,text_b,score", f"a,{RAIN},5", f"b,{DOG},1", rater=given)
    assert table["rater"].tolist() == ["a", "b"]


def test_na_is_a_name_among_names():
    assert set(read_ratings(FILES / "ratings-group-NA.csv", group="region")["group"]) == {
        "NA",
        "EU",
    }
    assert set(read_ratings(FILES / "ratings-rater-initials-NA.csv")["rater"]) == {"JS", "NA", "MK"}


def test_groups_that_differ_in_case_are_one():
    groups = read_ratings(FILES / "ratings-group-case.csv", group="group")["group"]
    assert groups.tolist() == ["Control"] * 6 + ["Test"] * 6


@pytest.mark.parametrize("name", ["rating-avg", "with-length", "with-total"])
def test_a_summary_or_a_count_is_no_rater(name):
    assert read_ratings(FILES / f"wide-{name}.csv")["target"].tolist() == [
        1,
        2,
        3,
        2,
        3,
        4,
        3,
        4,
        5,
    ]


@pytest.mark.parametrize(
    ("last", "is_rater"), [("6 7 9", False), ("2 2.3 3", False), ("2 3 3", True)]
)
def test_a_sum_or_a_mean_is_known_under_any_name(read, last, is_rater):
    rows = zip(
        (RAIN, DOG, "Go away.,Leave now."), ("1,2,3", "2,1,4", "5,1,3"), last.split(), strict=True
    )
    table = read("text_a,text_b,Ann,Bo,Cy,Max", *map(",".join, rows))
    assert ("Max" in set(table["rater"])) == is_rater


def test_a_code_for_no_answer_is_no_rating(read):
    with pytest.raises(ValueError, match="'-99' far outside the scale on line 3"):
        read_ratings(FILES / "ratings-minus99.csv")
    lines = "text_a,text_b,Ann,Bo,Cy", f"{RAIN},5,999,4", f"{DOG},1,2,-9"
    with pytest.warns(UserWarning, match="'999' .*'-9' .*ratings are left out"):
        assert read(*lines, skip_incomplete=True)["target"].tolist() == [5, 4, 1, 2]


@pytest.mark.parametrize("scale", [[0, 40, 99], [1, 2, 9], [-99, -20, 60], [-9, -3, 9]])
def test_a_rating_that_only_looks_like_a_code_stays(read, scale):
    table = read("text_a,text_b,score", *(f"{RAIN},{value}" for value in scale))
    assert table["target"].tolist() == scale


def test_stimuli_that_differ_in_a_sign_or_a_point_are_different_items():
    pairs, _ = read_pairs(FILES / "ratings-stimuli-differ-by-sign-or-point.csv")
    assert len(text_ids(pairs).keys) == len(set(pairs)) == 8


SHEET = [(4, 3, 5), (2, 2, 1), (5, 4, 7), (1, 3, 1), (3, 6, 2), (4, 5, 4)]


def sheet(header, *more):
    """Give three raters' columns, and one for each function of their row."""
    rows = ([*row, *(f(row) for f in more)] for row in SHEET)
    lines = (f"It is {i} now.,It was {i}.,{','.join(map(str, r))}" for i, r in enumerate(rows))
    return f"text_a,text_b,{header}", *lines


def deviation(row):
    return round(stdev(row), 2)


@pytest.mark.parametrize(
    ("header", "more"),
    [
        ("Ann,Bo,Cy,rating_sd", [deviation]),
        ("Ann,Bo,Cy,Summe,Streuung", [sum, deviation]),
        ("rater1,rater2,rater3,rating_total", [sum]),
        ("Ann,Bo,Cy,min,max", [min, max]),
        ("rating_ann,rating_bo,rating_cy,rating_min,rating_max", [min, max]),
        *((f"Ann,Bo,Cy,{name}", [max]) for name in ("len", "wordcount", "nwords", "Overall")),
    ],
)
def test_summaries_give_way_to_the_raters(read, header, more):
    table = read(*sheet(header, *more))
    assert table["rater"].unique().tolist() == header.split(",")[:3]
    assert table["target"].tolist() == [rating for row in SHEET for rating in row]


@pytest.mark.parametrize("last", [min, max, median, len, lambda row: 9 + row[0] % 2])
def test_a_column_that_may_be_no_rater_is_asked_about(read, last):
    lines = sheet("Ann,Bo,Cy,Di", last)
    with pytest.raises(ValueError, match="--rater FIRST"):
        read(*lines)
    assert read(*lines, rater="Ann..Di")["rater"].nunique() == 4


def test_a_sum_is_known_where_ratings_are_missing(read):
    table = read(*sheet("Ann,Bo,Cy,Summe", sum), f"{RAIN},2,,3,5")
    assert table["rater"].unique().tolist() == ["Ann", "Bo", "Cy"]


def test_a_spread_is_no_target_but_a_mean_is(read):
    with pytest.raises(ValueError, match="several columns could hold the target"):
        read(*sheet("Ann,Bo,Cy,rating_sd", deviation), reader=read_pairs)
    assert read(*sheet("Ann,Bo,Cy,mean_rating", median))["target"].tolist() == [4, 2, 5, 1, 3, 4]


def test_n_may_be_a_rater(read):
    assert read(*sheet("J,K,M,N", median))["rater"].unique().tolist() == list("JKMN")


def test_a_rater_with_large_numbers_is_no_id(read):
    lines = "text_a,text_b,Ann,Bo,Cy,Di", f"{RAIN},4,3,5,4", f"{DOG},2,2,1,1000", "A b.,C.,1,2,1,1"
    with pytest.raises(ValueError, match="'1000' far outside the scale on line 3"):
        read(*lines)
    with pytest.raises(ValueError, match="--rater FIRST"):
        read(*lines, "D e.,F.,1,2,1,2000")


@pytest.mark.parametrize("stray", ["1000", "-90", "-99.9", "-9999999"])
def test_a_lone_value_far_outside_the_scale_is_no_rating(read, stray):
    with pytest.raises(ValueError, match=f"'{stray}' far outside the scale on line 4"):
        read("text_a,text_b,score", *(f"{RAIN},{value}" for value in (1, 7, stray, 3)))


def test_a_typo_shows_among_many_ratings(read):
    with pytest.raises(ValueError, match="'44' far outside the scale on line 2"):
        read("text_a,text_b,score", *(f"{RAIN},{value}" for value in [44, *range(1, 6)] + [3] * 20))


def test_a_rater_who_lies_between_two_others_stays(read):
    rows = (f"It is {i}.,It was {i}.,{i + 1},{i},{i + 1 + i % 2}" for i in range(6))
    assert read("text_a,text_b,Ann,Bo,Cy", *rows)["rater"].nunique() == 3


@pytest.mark.parametrize(
    "values",
    [[310, 420, 515, 12000], [0, 0, 1, 2, 5, 14, 230], [1, 2, 3, 50, 400], [0, 5, 10, 100]],
)
def test_a_skewed_target_is_read(read, values):
    table = read("text_a,text_b,score", *(f"{RAIN},{value}" for value in values))
    assert table["target"].tolist() == values


@pytest.mark.parametrize(
    ("a", "b", "n_items"),
    [("\u20135", "5", 2), ("\u20135", "-5", 1), ("-$5", "$5", 2), ("2\u20133", "2-3", 1)],
)
def test_a_sign_counts_however_it_is_typed(a, b, n_items):
    assert len(text_ids([(f"It is {a} now", "x"), (f"It is {b} now", "x")]).keys) == n_items
