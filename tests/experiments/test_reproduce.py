import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from experiments.reproduce import baselines, choices, judgements, paraphrase, printed, protocol
from experiments.reproduce.__main__ import main
from experiments.reproduce.config import load_config
from experiments.reproduce.weighting import printed_consistency
from symss_opt import read_pairs
from symss_opt._errors import ResourceError
from symss_opt.features import analyse_texts


@pytest.fixture
def run(tmp_path):
    def invoke(*settings):
        path = tmp_path / "config.toml"
        path.write_text("\n".join([f"out = '{tmp_path}'", "n_jobs = 1", *settings]))
        return CliRunner().invoke(main, ["--config", str(path)])

    return invoke


def test_without_the_corpus_the_two_experiments_still_run(run, tmp_path, monkeypatch):
    def missing(source, **_):
        raise ResourceError(f"{source} is not on this machine.")

    monkeypatch.setattr(protocol, "load_dataset", missing)
    result = run("measures = ['lin']")
    assert result.exit_code == 0, result.output
    for text in (result.stdout, (tmp_path / "tables.md").read_text("utf-8")):
        assert "Skipped Tables 4 to 8" in text
    assert not (tmp_path / "table4.csv").exists()
    judges = set(pd.read_csv(tmp_path / "table1.csv")["judge"])
    assert judges - {"lin es"} == {"people", "Table 3 alone", "lin en"}
    assert ("lin es" in judges) != ("Spanish are left out" in result.output)
    r = pd.read_csv(tmp_path / "table3.csv", index_col=0)["r"]
    assert r["printed, Table 3"] == pytest.approx(printed.SW_CORRELATION, abs=0.001)
    assert r["evolved"] == pytest.approx(0.977, abs=0.0005)


@pytest.mark.slow
def test_the_whole_study_runs_on_other_files_and_test_labels_choose_nothing(run, tmp_path):
    pairs, y = read_pairs("sample")
    table = pd.DataFrame(pairs, columns=["sentence1", "sentence2"]).assign(label=y)
    table = table.sample(frac=1, random_state=0)
    table[:200].to_csv(tmp_path / "train.csv", index=False)
    files = [f"{name} = '{tmp_path / name}.csv'" for name in ("train", "test")]
    results = []
    for labels in (table["label"], 1 - table["label"]):
        table.assign(label=labels)[200:].to_csv(tmp_path / "test.csv", index=False)
        result = run(*files, "measures = ['jcn']", "samples = 3", "sample_size = 20")
        assert result.exit_code == 0, result.output
        names = ("choices", "table4_whw", "table5", "table6", "table8")
        results.append({name: pd.read_csv(tmp_path / f"{name}.csv", index_col=0) for name in names})
    true, flipped = results
    for name in ("choices", "table6"):
        pd.testing.assert_frame_equal(true[name], flipped[name])
    ours = ~true["table5"].index.str.contains("printed")
    np.testing.assert_allclose(
        true["table4_whw"][["our lowest", "chosen in training"]],
        100 - flipped["table4_whw"][["our highest", "chosen in training"]],
    )
    assert {"Islam and Inkpen", "jcn WHW"} <= set(true["table5"].index[ours])
    np.testing.assert_allclose(true["table5"]["Acc."][ours], 100 - flipped["table5"]["Acc."][ours])


@pytest.mark.corpus
def test_no_measure_falls_a_point_below_the_printed_unweighted_figure(data_dir):
    study = protocol.Study(load_config())
    assert (len(study.y_test), study.y_test.sum()) == (printed.TEST_PAIRS, printed.TEST_PARAPHRASES)
    for measure in ("lin", "vector"):
        for weights in (protocol.EQUAL, printed.SW.weights):
            accuracy = study.accuracy(study.run(measure, weights))
            assert accuracy >= printed.TABLE_4["equal"][measure] - 1


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("sample = 3", "Did you mean 'samples'"),
        ("measures = ['lim']", "Did you mean 'lin'"),
        ("penalty_factors = [-1]", "penalty_factors"),
        ("sample_size = 15", "sample_size"),
    ],
)
def test_a_wrong_setting_gets_one_line(run, setting, message):
    result = run(setting)
    assert result.exit_code == 1
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_mcnemar_by_hand():
    first = np.array([True] * 8 + [False] * 2)
    second = np.array([False] * 5 + [True] * 3 + [False] * 2)
    assert protocol.paired_tests(first, second)["p (McNemar)"] == pytest.approx(2 * 0.5**5)
    assert set(protocol.paired_tests(first, first).values()) == {1}


def test_mihalcea_by_hand():
    pair = tuple(analyse_texts(["The dog slept.", "The dog chased the cat."], cache=False))
    idf = {"dog": 1, "sleep": 3, "chase": 2, "cat": 5}.get
    (score,) = baselines.mihalcea_scores([pair], lambda a, b, pos: 0.5, idf)
    assert score == pytest.approx(((1 + 3 * 0.5) / 4 + (1 + 2 * 0.5 + 5 * 0.5) / 8) / 2)


def test_cross_validation_gains_nothing_by_choosing_among_noise():
    generator = np.random.default_rng(0)
    y = np.arange(400) % 2
    scores = generator.random((300, 400))
    folds = np.split(np.arange(400), 4)
    assert choices.cross_validate(scores, y, folds)[0] < 0.55
    scores[7] = y
    assert choices.cross_validate(scores, y, folds) == (1, 7)


def test_a_sample_is_balanced_and_has_no_repeats():
    y, generator = np.array([0] * 10 + [1] * 30), np.random.default_rng(0)
    rows = paraphrase.balanced_sample(y, 20, generator)
    assert (len(set(rows)), y[rows].sum()) == (20, 10)
    with pytest.raises(ValueError, match="at most 20"):
        paraphrase.balanced_sample(y, 22, generator)


def test_an_order_shows_ties():
    values = pd.Series({"subject": 0.1 + 0.2, "verb": 0.1, "object": 0.3, "adverbial": 0.4})
    assert judgements.order(values) == "A>S=O>V"


def test_only_islam_and_inkpens_printed_row_adds_up():
    frame = printed_consistency().frame
    assert list(frame["method"][frame["excess"].abs() < 0.1]) == ["Islam and Inkpen"]
