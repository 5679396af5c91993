import pandas as pd
import pytest
from bs4 import BeautifulSoup

from symss_opt import TextIndex
from symss_opt.report import write_duplicates_report

pytestmark = pytest.mark.extras

MARKUP = "Is <img src=x onerror=alert(1)> allowed?"
TEXTS = [
    "Cancel order 123 today.",
    "Cancel order 456.",
    "How do I reset my password?",
    "How do I quickly reset my password?",
    "How do I reset my forgotten password?",
    MARKUP,
    MARKUP,
]


def page(index, folder, **how):
    write_duplicates_report(index, folder / "page.html", **how)
    return BeautifulSoup((folder / "page.html").read_bytes(), "html.parser")


def test_the_page_has_the_unsure_list_and_marks_what_decided(tmp_path):
    index = TextIndex(TEXTS)
    found = page(index, tmp_path)
    tables, unsure = found.select("#unsure table"), index.unsure()
    assert len(tables) == 3
    for table, (a, b, _, reason) in zip(tables, unsure.itertuples(index=False), strict=True):
        assert [text.text for text in table.select("span[dir]")] == [TEXTS[a], TEXTS[b]]
        assert reason in table.text
        assert table.select("mark.deciding")
    assert [mark.text for mark in found.select("#misses mark.deciding")] == ["123", "456"]
    assert found.select(".legend mark.deciding")


def test_the_page_follows_other_columns_and_decisions_and_keeps_text_as_text(tmp_path):
    also = pd.DataFrame({"<script>": [1, 2, 3, 3, 4, "<img>", "<img>"]})
    found = page(TextIndex(TEXTS), tmp_path, also=also, decisions=[(*TEXTS[2:4], True)])
    assert not found.select("#unsure table, #misses table, img, script")
    assert all(text in found.text for text in (MARKUP, "<script>", "<img>", TEXTS[3]))
