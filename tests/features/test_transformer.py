import json
import pickle
import re
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from symss_opt import RoleFeatures
from symss_opt.features import batches, cache_info, compare_texts, fingerprints, settings
from symss_opt.features.sources import method

pytestmark = pytest.mark.usefixtures("cache_folder")


def paper(**options):
    return RoleFeatures("paper", **{"measure": "lin", **options})


def distinct(pairs):
    return sorted({text for pair in pairs for text in pair})


class LetterEncoder:
    def __init__(self, letters):
        self.letters = letters

    def encode(self, texts):
        return [[text.count(letter) for letter in self.letters] for text in texts]


@pytest.mark.parametrize("method", settings.METHODS)
def test_rows_equal_those_of_single_pairs_whatever_the_order(pairs, method):
    options = {"method": method, "measure": "lin", "encoder": LetterEncoder("aeiou")}
    features = RoleFeatures(**options)
    frame = features.transform(pairs)
    assert list(frame.columns) == list(features.get_feature_names_out())
    for pair, values in zip(pairs, frame.to_numpy(), strict=True):
        assert compare_texts(*pair, settings.FeatureSettings(**options)).row == pytest.approx(
            values
        )
    backwards = features.set_params(cache=False).transform([pair[::-1] for pair in pairs[::-1]])
    np.testing.assert_array_equal(backwards[::-1], frame)


def test_lists_arrays_and_frames_agree_and_the_index_is_kept(pairs):
    expected = paper().transform(pairs)
    assert_frame_equal(paper().fit_transform(np.array(pairs)), expected)
    table = pd.DataFrame(pairs, columns=["a", "b"], index=[9, 9, 4, 2, 1])
    assert_frame_equal(paper().transform(table), expected.set_axis(table.index))


def test_the_matrix_can_be_edited(pairs):
    frame = paper().transform(pairs)
    frame.iloc[0, 0] = 7
    assert paper().transform(pairs).iloc[0, 0] == 1


def test_clone_pickle_and_set_output_keep_the_result(pairs):
    features = paper()
    expected = features.transform(pairs)
    copies = clone(features), pickle.loads(pickle.dumps(features)), make_pipeline(features)
    for copy in (*copies, clone(features).set_output(transform="pandas")):
        result = copy.transform(pairs)
        assert_frame_equal(result, expected)
        assert result.attrs == expected.attrs


def test_the_record_is_json_and_rebuilds_the_transformer(pairs):
    record = json.loads(json.dumps(paper().transform(pairs).attrs["symss"]))
    assert RoleFeatures(**record["settings"]).get_params() == paper().get_params()
    assert "en_core_web" in record["versions"]["parser"]


def test_a_record_of_a_custom_measure_asks_for_the_object(pairs):
    record = paper(measure=lambda a, b, pos: 0.5).transform(pairs).attrs["symss"]
    with pytest.raises(ValueError, match=r"custom measure .*<lambda>"):
        RoleFeatures(**record["settings"]).transform(pairs)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"method": "papers"}, ValueError, "Did you mean 'paper'"),
        ({"measure": "lim"}, ValueError, "Did you mean 'lin'"),
        ({"parser": None}, TypeError, "parser must be a name"),
        ({"encoder": 3}, TypeError, "encoder must be"),
        ({"n_jobs": 0}, ValueError, "n_jobs must be"),
        ({"cache": "yes"}, ValueError, "cache must be"),
    ],
)
def test_wrong_parameters_are_refused_by_fit(pairs, options, error, message):
    with pytest.raises(error, match=message):
        RoleFeatures(**options).fit(pairs)


def test_foreign_text_gets_one_warning_a_call(monkeypatch):
    monkeypatch.setattr(batches, "_CHUNK", 1)
    foreign = [(f"Собака укусила {n} человек.", "Человек укусил собаку.") for n in range(4)]
    for _ in range(2):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            assert np.isfinite(paper().transform(foreign).to_numpy()).all()
        assert sum("English" in str(warning.message) for warning in caught) == 1


def test_each_text_is_parsed_once_across_blocks_even_without_a_cache(pairs, parsed, monkeypatch):
    many = [(a, b) for a in distinct(pairs) for b in distinct(pairs)]
    expected = paper(cache=False).transform(many)
    parsed.clear()
    monkeypatch.setattr(batches, "_BLOCK", 200)
    monkeypatch.setattr(batches, "_CHUNK", 30)
    assert_frame_equal(paper(cache=False).transform(many), expected)
    assert sorted(parsed) == distinct(pairs)
    assert [info.entries for info in cache_info()] == [0, 0, 0, 0]


def test_a_grid_search_parses_each_text_once(pairs, parsed):
    pipeline = make_pipeline(paper(), LogisticRegression())
    grid = {"rolefeatures__measure": ["lin", "path"], "rolefeatures__method": settings.METHODS}
    GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(pairs, [1, 0, 1, 0, 1])
    assert sorted(parsed) == distinct(pairs)


def test_a_rerun_compares_nothing_again(pairs, monkeypatch):
    expected = paper().transform(pairs)
    monkeypatch.setattr(method, "compare_chunk", None)
    assert_frame_equal(paper(cache="read-only").transform(pairs), expected)


def test_functions_and_objects_of_one_name_do_not_share_rows(pairs):
    low, high = (
        paper(measure=lambda a, b, pos, value=value: value, encoder=LetterEncoder(letters))
        .transform(pairs[2:3])
        .iloc[0]
        for value, letters in [(0.25, "abc"), (0.75, "aeiou")]
    )
    assert (low["similarity:subject"], high["similarity:subject"]) == (0.25, 0.75)
    assert low.iloc[-1] != high.iloc[-1]
    assert cache_info()[1].entries == 0


@pytest.mark.parametrize("changed", ["code_version", "parser_signature"])
def test_new_code_or_a_new_model_recomputes(pairs, parsed, monkeypatch, changed):
    paper().transform(pairs)
    monkeypatch.setattr(fingerprints, changed, lambda *_: "changed")
    paper().transform(pairs)
    assert sorted(parsed) == sorted(2 * distinct(pairs))


def test_the_keys_cover_all_the_code_behind_a_row(monkeypatch):
    hashed = set()

    def collect(*patterns):
        hashed.update(path for pattern in patterns for path in fingerprints._PACKAGE.glob(pattern))

    for module in (fingerprints, method):
        monkeypatch.setattr(module, "code_version", collect)
    assert settings.FeatureSettings().method_source.fingerprint
    rooms = r"from symss_opt\.((?:syntax|languages|lexicon|features)\.[\w.]+) import"
    for name in {name for path in hashed for name in re.findall(rooms, path.read_text("utf-8"))}:
        module = fingerprints._PACKAGE / name.replace(".", "/")
        assert {module.with_suffix(".py"), module / "__init__.py"} & hashed


def test_a_damaged_cache_changes_no_value(pairs, cache_folder):
    expected = paper().transform(pairs)
    for path in cache_folder.iterdir():
        path.write_bytes(b"garbage" * 1000)
    assert_frame_equal(paper().transform(pairs), expected)
    assert [info.entries for info in cache_info()] == [len(distinct(pairs)), len(pairs), 0, 0]


def test_a_small_batch_starts_no_worker(pairs, parsed, monkeypatch):
    monkeypatch.setattr(batches, "Parallel", None)
    paper(n_jobs=2).transform(pairs)
    assert sorted(parsed) == distinct(pairs)


def test_one_pair_needs_no_table_library():
    code = (
        "import sys; from symss_opt.features import compare_texts;"
        "print({'pandas', 'sklearn', 'joblib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.extras
def test_rows_with_a_named_encoder_are_cached(pairs, monkeypatch):
    pytest.importorskip("onnxruntime")
    expected = paper(encoder="minilm").transform(pairs)
    assert "sha256" in expected.attrs["symss"]["versions"]["encoder"]
    monkeypatch.setattr(method, "compare_chunk", None)
    assert_frame_equal(paper(encoder="minilm").transform(pairs), expected)
