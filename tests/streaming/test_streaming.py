import pandas as pd
import pytest

from symss_opt import RoleFeatures, WeightProfile, read_pairs
from symss_opt.data import writing
from symss_opt.streaming import iter_scores, read_features, write_features, write_scores


def test_a_features_file_comes_back_whole(tmp_path):
    features, path = RoleFeatures("paper"), tmp_path / "f.parquet"
    pairs, y = read_pairs("experiment2")
    assert write_features("experiment2", path, features) == 12
    stored, expected = read_features(path), features.transform(pairs)
    pd.testing.assert_frame_equal(stored.X, expected, check_exact=True)
    assert (stored.pairs, stored.y.tolist(), stored.X.attrs) == (pairs, y.tolist(), expected.attrs)


def test_chunks_score_as_the_whole_matrix_does_and_in_silence(monkeypatch, capsys):
    monkeypatch.setattr("symss_opt.streaming.chunks.CHUNK_ROWS", 5)
    matrix = RoleFeatures().transform(read_pairs("experiment2")[0])
    capsys.readouterr()
    tables = list(iter_scores("experiment2"))
    assert list(map(len, tables)) == [5, 5, 2]
    expected = WeightProfile.load("general").score(matrix)
    assert pd.concat(tables)["similarity"].tolist() == expected.tolist()
    assert capsys.readouterr() == ("", "")


def test_what_is_no_features_file_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"f\.parquet"):
        read_features(tmp_path / "f.parquet")
    pd.DataFrame({"a": [1]}).to_parquet(tmp_path / "f.parquet")
    with pytest.raises(ValueError, match="not a features file"):
        read_features(tmp_path / "f.parquet")


@pytest.mark.parametrize(("limit", "value"), [("_EXCEL_ROWS", 12), ("_EXCEL_COLUMNS", 10)])
def test_what_excel_cannot_hold_is_refused_before_scoring(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(writing, limit, value + 1)
    write_scores("experiment2", tmp_path / "fits.xlsx")
    monkeypatch.setattr(writing, limit, value)
    monkeypatch.setattr(RoleFeatures, "transform", lambda *_: pytest.fail("scored"))
    with pytest.raises(ValueError, match=r"13 rows and 11 columns.*\.csv"):
        write_scores("experiment2", tmp_path / "out.xlsx")
