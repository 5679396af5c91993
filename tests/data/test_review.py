import pytest

from symss_opt.data.review import check_review, read_decisions, write_review


def test_labels_are_read_as_people_write_them(tmp_path):
    labels = ["yes", "No", "1", "0,0", "TRUE", " n ", "same", "", "?"]
    rows = "".join(f"{label};A text.;B {n}\r\n" for n, label in enumerate(labels))
    (path := tmp_path / "r.csv").write_text(f"Label;sentence1;sentence2\r\n{rows}", "utf-8-sig")
    assert [found.is_same for found in read_decisions(path)] == [1, 0, 1, 0, 1, 0, 1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("sentence1,sentence2,label\na,b,yes\na,c,maybe\na,d,2\n", r"lines 3, 4 \('maybe'\)"),
        ("sentence1,sentence2,score\na,b,1\n", "it has: 'sentence1', 'sentence2', 'score'"),
        ("One text.,Another text.,1\n", "need a header"),
    ],
)
def test_a_file_that_cannot_be_followed_is_refused(content, message, tmp_path):
    (path := tmp_path / "r.csv").write_text(content)
    with pytest.raises(ValueError, match=rf"r\.csv: .*{message}"):
        read_decisions(path)


def test_only_an_untouched_review_file_is_replaced(tmp_path):
    write_review([("One.", "Two.", "why", "line 1", "line 2")], path := tmp_path / "r.csv")
    check_review(path)
    written = path.read_text()
    for content in (written.replace(",,", ",?,"), "id,text\n1,Hello\n", 'a,"b\n', "Notes"):
        path.write_text(content)
        with pytest.raises(ValueError, match="nother name"):
            write_review([], path)
        assert path.read_text() == content
