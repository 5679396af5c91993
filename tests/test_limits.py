"""What would exhaust the memory or stall is refused first."""

import io
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from joblib import cpu_count, parallel_config
from joblib.parallel import ParallelBackendBase

from symss_opt import WeightProfile, read_texts, similarity
from symss_opt._workers import useful_jobs
from symss_opt.analysis import plan_study
from symss_opt.data import MAX_TEXT_LENGTH, check_text
from symss_opt.search import index_file
from symss_opt.search.index_file import SavedIndex, read_index, write_index


def test_a_text_is_measured_as_it_will_be_parsed():
    with pytest.raises(ValueError, match="360,000 characters with its ligatures"):
        similarity("\ufdfa" * MAX_TEXT_LENGTH, "Short.")
    typeset = ("The ﬁrst oﬃce… " * MAX_TEXT_LENGTH)[:MAX_TEXT_LENGTH]
    assert check_text(typeset) == typeset


def test_a_list_loses_only_the_row_that_expands(tmp_path):
    (path := tmp_path / "texts.txt").write_text("Fine.\n" + "\ufdfa" * 5000, encoding="utf-8")
    with pytest.warns(UserWarning, match="not compared"):
        assert read_texts(path).texts.tolist() == ["Fine."]


@pytest.mark.parametrize(
    ("sizes", "message"),
    [
        ({"n_items": [10**9]}, "1,000,000,000 items"),
        ({"n_items": range(2, 1000)}, "499,499 items"),
        ({"n_raters": [10**30]}, "raters"),
        ({"n_items": [10_000], "n_raters": [1000]}, "10,000,000 ratings"),
        ({"n_trials": 10**9}, "n_trials"),
    ],
)
def test_a_plan_has_a_largest_size(sizes, message):
    with pytest.raises(ValueError, match=message):
        plan_study(**sizes)


def test_only_a_cluster_gets_more_workers_than_there_are_cores():
    class Cluster(ParallelBackendBase):
        def effective_n_jobs(self, n_jobs):
            return n_jobs

    assert list(map(useful_jobs, (None, -1, 1, 5000))) == [None, -1, 1, cpu_count()]
    with parallel_config(backend=Cluster(nesting_level=0)):
        assert useful_jobs(5000) == 5000


def saved_index(path, texts=("a", "b"), method=ZIP_DEFLATED, **changed):
    vectors = dict.fromkeys(texts, np.ones(3, np.float32))
    write_index(SavedIndex(texts, vectors, WeightProfile.load("general"), "minilm", "", 16), path)
    if changed:
        with ZipFile(path) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        with ZipFile(path, "w", method) as archive:
            for name, content in members.items():
                archive.writestr(name, changed.get(Path(name).stem, bytes)(content))
    return path


@pytest.mark.parametrize("shape", [(10**12, 384), (2, 10**12), (2, 0), (6,)])
def test_an_index_is_not_believed_about_its_shape(tmp_path, shape):
    header = io.BytesIO()
    claim = {"descr": "<f4", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(header, claim)
    content = header.getvalue() + bytes(24 * all(shape))
    with pytest.raises(ValueError, match="damaged"):
        read_index(saved_index(tmp_path / "index", vectors=lambda _: content))


def test_an_index_unpacks_within_a_limit_that_our_own_always_keep(tmp_path, monkeypatch):
    monkeypatch.setattr(index_file, "_MOST_BYTES", 100_000)
    path = tmp_path / "index"
    assert len(read_index(saved_index(path, ["copy"] * 50_000)).texts) == 50_000
    for how in (
        {"index": lambda text: text + b" " * 200_000},
        {"index": lambda _: b"[" * 50_000},
        {"index": bytes, "method": ZIP_BZIP2},
    ):
        with pytest.raises(ValueError, match="damaged"):
            read_index(saved_index(path, **how))
