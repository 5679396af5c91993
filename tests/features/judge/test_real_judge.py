"""The entailment model itself."""

import json
import shutil
import warnings
from concurrent.futures import ThreadPoolExecutor

import joblib
import numpy as np
import pytest
from click.testing import CliRunner
from pandas.testing import assert_frame_equal

from symss_opt import RoleFeatures, WeightProfile, read_pairs, similarity
from symss_opt.cli import main
from symss_opt.features import batches, cache_info
from symss_opt.features.judge import models, network
from symss_opt.features.judge.answers import answers, entailment
from symss_opt.features.judge.models import check_judge
from symss_opt.resources.judge_model import JUDGES

pytestmark = [pytest.mark.extras, pytest.mark.usefixtures("cache_folder")]
torch, transformers = map(pytest.importorskip, ("torch", "transformers"))

MORE, LESS, DENIED = "A big dog barks.", "A dog barks.", "No dog barks."


@pytest.fixture
def tiny(tmp_path):
    """Saves a small BERT with random weights, and gives its folder."""

    def save(labels, kind=transformers.BertForSequenceClassification):
        folder = tmp_path / "-".join(labels)
        words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "big", "dog", "barks", "."]
        sizes = {"hidden_size": 8, "num_attention_heads": 1, "intermediate_size": 8}
        config = transformers.BertConfig(
            vocab_size=len(words), num_hidden_layers=1, id2label=dict(enumerate(labels)), **sizes
        )
        kind(config).save_pretrained(folder)
        (folder / "vocab.txt").write_text("\n".join(words))
        return folder

    return save


def test_it_tells_entailment_from_addition_and_from_contradiction():
    found = entailment([(MORE, LESS), (LESS, MORE), (LESS, DENIED)], check_judge("nli", "en"))
    assert (found.entailment > 0.5).tolist() == [True, False, False]
    assert (found.contradiction > 0.5).tolist() == [False, False, True]


def test_the_logits_are_those_that_transformers_gives():
    folder = JUDGES.folder("nli")
    pairs = [(" ".join([MORE] * n), LESS) for n in (1, 2, 12, 40, 60)]
    tokenizer = network.read_tokenizer(folder)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder).eval()
    with torch.inference_mode():
        expected = [model(**tokenizer(*pair, return_tensors="pt")).logits[0] for pair in pairs]
    found = network.Network(folder, tokenizer, "float32").predict(pairs)
    np.testing.assert_allclose(found, torch.stack(expected), atol=1e-4)


def test_precision_and_batch_move_a_score_by_a_hundredth_at_most(monkeypatch):
    pairs, profile = read_pairs("sample")[0][::5], WeightProfile.load("judged")
    scores = [[similarity(a, b, profile) for a, b in pairs]]
    for precision in ("float32", "bfloat16"):
        monkeypatch.setenv("SYMSS_JUDGE_PRECISION", precision)
        scores.append(profile.score(RoleFeatures(**profile.features).transform(pairs)))
    assert 0 < np.ptp(scores, axis=0).max() <= 0.01


def test_a_score_is_symmetric_and_whole_for_equal_texts():
    assert similarity(MORE, DENIED, "judged") == similarity(DENIED, MORE, "judged")
    assert similarity(MORE, MORE, "judged") == 1


def test_a_sure_entailment_both_ways_costs_next_to_nothing():
    X = RoleFeatures(judge="nli").transform([("The dog bit Al.", "Al was bitten by the dog.")])
    assert X.filter(like="judge").to_numpy().max() < 0.05


def test_a_passage_beyond_the_limit_is_read_to_its_end():
    start = " ".join(f"The clerk filed report {number} on the top shelf." for number in range(60))
    (judge,) = check_judge("nli", "en")
    premise = f"{start} The goat ate a big hat."
    pairs = [(premise, f"{start} The goat {end}.") for end in ("ate a hat", "did not eat a hat")]
    assert not judge.fits(pairs[0])
    assert (answers(judge, pairs).entailment > 0.5).tolist() == [True, False]


def test_a_rerun_and_another_measure_need_no_model(pairs, monkeypatch):
    expected = RoleFeatures(judge="nli").transform(pairs).filter(like="judge")
    monkeypatch.setattr(models, "_load_network", None)
    for measure in ("vector", "lin"):
        found = RoleFeatures(judge="nli", measure=measure).transform(pairs)
        assert_frame_equal(found.filter(like="judge"), expected, check_exact=True)


@pytest.mark.parametrize("backend", ["threading", "loky"])
def test_workers_give_the_same_rows_and_this_process_stores_them(pairs, monkeypatch, backend):
    monkeypatch.setattr(batches, "_CHUNK", 60)
    expected = RoleFeatures(judge="nli", cache=False).transform(pairs)
    monkeypatch.setattr(models, "_WORTH_JUDGING", 0)
    # Threads find the model that this process has loaded.
    monkeypatch.setattr(network, "Network", None)
    with joblib.parallel_config(backend=backend):
        assert_frame_equal(RoleFeatures(judge="nli", n_jobs=2).transform(pairs), expected)
    assert cache_info()[-1].entries == 2 * len(pairs)


def test_threads_may_score_at_once(pairs):
    def score(pair):
        return similarity(*pair, "judged")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(score, pairs * 2)) == pytest.approx(list(map(score, pairs * 2)))


def test_a_folder_with_one_output_stands_beside_the_entailment_model(tiny):
    X = RoleFeatures(judge=["nli", tiny(["LABEL_0"])]).transform([(MORE, LESS)])
    assert X["penalty:judge2_distance"].item() == pytest.approx(0.5, abs=0.05)
    assert {"judge", "judge2"} < X.attrs["symss"]["versions"].keys()


def test_a_folder_that_is_no_judge_says_why(tiny):
    with pytest.raises(ValueError, match="labels bad, good, which are not those of entailment"):
        check_judge(tiny(["bad", "good"]), "en")
    folder = tiny(["LABEL_0"], transformers.BertModel)
    (folder / "README.md").write_text("---\nlanguage: [en, de]\n---\n")
    with pytest.raises(ValueError, match="cannot read Spanish: it was trained on English, de only"):
        check_judge(folder, "es")
    with pytest.raises(OSError, match="no trained cross-encoder: it has no classifier"):
        RoleFeatures(judge=folder).transform([(MORE, LESS)])


def test_code_in_a_folder_is_never_run(tiny, tmp_path):
    folder = shutil.copytree(tiny(["LABEL_0"]), tmp_path / "coded")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    config = json.loads((folder / "config.json").read_bytes()) | {"model_type": "own"}
    config["auto_map"] = {"AutoConfig": "own.A", "AutoModelForSequenceClassification": "own.B"}
    (folder / "config.json").write_text(json.dumps(config))
    with pytest.raises(OSError, match="Cannot load the judge"):
        RoleFeatures(judge=folder).transform([(MORE, LESS)])
    assert not (tmp_path / "ran").exists()


def test_the_command_stores_a_judge_s_features_and_fits_and_scores_them(tmp_path, monkeypatch):
    def symss(*arguments):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    monkeypatch.chdir(tmp_path)
    (tmp_path / "c.toml").write_text(
        "n_jobs = 1\n[features]\njudge = ['nli']\n[evolution]\nn_generations = 3\nn_bootstrap = 0"
    )
    symss("features", "sample", "--judge=nli", "--jobs=1", "--out=f.parquet")
    fitted = symss("fit", "paraphrase", "f.parquet", "--config=c.toml", "--out=own")
    assert WeightProfile.load("own").features["judge"] == "nli"
    assert "judge_mismatch" in (tmp_path / "own/report.html").read_text(encoding="utf-8")
    for result in (fitted, symss("score", "f.parquet", "--profile=own")):
        assert "lacks features" not in result.stderr


def test_a_profile_warns_of_another_judge_but_not_of_another_precision():
    profile = WeightProfile.load("judged")
    name, digest, _ = profile.signature["versions"]["judge"].split()
    profile.signature["versions"]["judge"] = f"{name} {digest} float8"
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        assert similarity("It rains.", "It rains.", profile) == 1
    profile.signature["versions"]["judge"] = f"{name} sha256:0 float32"
    with pytest.warns(UserWarning, match="fitted with the judge nli sha256:0"):
        similarity("It rains.", "It rains.", profile)
