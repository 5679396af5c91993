import hashlib
import re
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from symss_opt._errors import ResourceError
from symss_opt.cli import main
from symss_opt.data import (
    CORPORA,
    experiment_one,
    experiment_two,
    experiment_two_matrix,
    held_out,
    load_dataset,
    read_pairs,
)
from symss_opt.data.corpora import corpus_language, is_at_hand
from symss_opt.data.corpora.corpus_list import Address, Corpus, CorpusFile
from symss_opt.languages.detection import foreign_texts

CONTENT = "s1\ts2\tlabel\nA dog barks.\tThe dog is barking.\t1\n"


@pytest.fixture
def publish(server, tmp_path, monkeypatch):
    """Register a corpus "toy" whose splits are served on loopback, with an empty cache."""
    served = server.folder
    (served / "inner").mkdir()
    monkeypatch.setenv("SYMSS_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("SYMSS_DATA_DIR", str(tmp_path / "local"))

    def publish(archive=None):
        splits = {}
        for split in ("train", "dev", "test"):
            path = served / "inner" / f"{split}.tsv"
            path.write_text(f"{CONTENT}This is {split}.\tIt is not.\t0\n")
            if archive:
                path = served / shutil.make_archive(str(served / split), archive, served, "inner")
            splits[split] = CorpusFile((f"toy/{split}.tsv",), ((address(server, path),),))
        monkeypatch.setitem(CORPORA, "toy", Corpus(splits, ("train", "dev")))
        return served / "inner"

    return publish


def address(server, path):
    url = f"{server.url}/{path.relative_to(server.folder).as_posix()}"
    return Address(url, hashlib.sha256(path.read_bytes()).hexdigest())


def put_locally(tmp_path, *splits):
    (tmp_path / "local" / "toy").mkdir(parents=True, exist_ok=True)
    for split in splits:
        (tmp_path / "local" / "toy" / f"{split}.tsv").write_text(CONTENT)


@pytest.mark.parametrize("archive", [None, "zip"])
def test_a_corpus_is_downloaded_once(publish, archive):
    served = publish(archive)
    assert not is_at_hand("toy")
    dataset = load_dataset("toy")
    assert is_at_hand("toy")
    assert (dataset.name, dataset.pairs[1][0]) == ("toy:train", "This is train.")
    shutil.rmtree(served.parent)
    assert read_pairs("TOY:train")[0] == dataset.pairs


def test_a_damaged_copy_in_the_cache_is_replaced(publish, tmp_path):
    publish()
    pairs, _ = read_pairs("toy")
    next((tmp_path / "cache").rglob("train.tsv")).write_text(CONTENT)
    assert read_pairs("toy")[0] == pairs


def test_a_wrong_checksum_leaves_nothing_in_the_cache(publish, tmp_path):
    (publish() / "train.tsv").write_text(CONTENT)
    with pytest.raises(ResourceError, match="checksum"):
        read_pairs("toy")
    assert not list((tmp_path / "cache").rglob("*.tsv"))


def test_a_failed_download_says_what_to_put_where(publish):
    (publish() / "train.tsv").unlink()
    with pytest.raises(ResourceError, match=r"toy/train\.tsv .*SYMSS_DATA_DIR"):
        read_pairs("toy")


def test_held_out_is_the_best_split_that_can_be_had(publish):
    (publish() / "test.tsv").unlink()
    for fitted, expected in (("toy", "toy:dev"), ("toy:dev", None)):
        with pytest.warns(UserWarning, match="toy:test could not be fetched .*HTTP 404"):
            assert held_out(fitted) == expected
    publish()
    assert held_out("toy") == "toy:test"
    assert held_out("toy:test") is held_out("sample") is held_out("pairs.csv") is None


def test_a_second_source_in_several_parquet_files_is_joined(publish, server):
    (publish() / "train.tsv").unlink()
    paths = [server.folder / f"{part}.parquet" for part in ("train", "validation")]
    for label, path in enumerate(paths):
        row = {"sentence1": path.stem, "sentence2": "A text.", "label": label, "idx": 9 * label}
        pd.DataFrame([row]).to_parquet(path)
    splits = CORPORA["toy"].splits
    second = tuple(address(server, path) for path in paths)
    splits["train"] = replace(splits["train"], sources=(*splits["train"].sources, second))
    pairs, y = read_pairs("toy")
    assert ([first for first, _ in pairs], y.tolist()) == (["train", "validation"], [0, 1])


@pytest.fixture
def download(monkeypatch):
    """Run ``symss download`` without the models, which this empty cache would have to fetch."""
    monkeypatch.setattr("symss_opt.lexicon.prepare", lambda _: None)
    monkeypatch.setattr("symss_opt.features.sources.method.parser_signature", lambda name, _: name)
    return lambda *corpora: CliRunner().invoke(main, ["download", *corpora])


def test_the_command_fails_with_the_test_split(publish, download):
    (publish() / "test.tsv").unlink()
    result = download("toy")
    assert (result.exit_code, result.stdout) == (1, "")
    assert re.search("Error: toy:test .*HTTP 404", result.stderr)
    assert is_at_hand("toy")


def test_the_command_repairs_a_corpus_that_it_is_not_asked_for(publish, download, tmp_path):
    published = (publish() / "train.tsv").read_text()
    read_pairs("toy")
    cached = next((tmp_path / "cache").rglob("train.tsv"))
    cached.write_text(published.upper())
    assert download().exit_code == 0
    assert cached.read_text() == published


def test_a_local_corpus_is_taken_as_it_is(publish, tmp_path):
    publish()
    put_locally(tmp_path, "dev")
    assert (load_dataset("toy").name, held_out("toy")) == ("toy:dev", None)
    put_locally(tmp_path, "train")
    assert (load_dataset("toy").name, held_out("toy")) == ("toy:train", "toy:dev")
    assert not (tmp_path / "cache").exists()


def test_a_corpus_with_no_address_and_an_unknown_split(monkeypatch):
    monkeypatch.delenv("SYMSS_DATA_DIR", raising=False)
    with pytest.raises(ResourceError, match=r"sts3k/sts3k-half\.tsv"):
        read_pairs("sts3k")
    with pytest.raises(ValueError, match="Did you mean 'test'"):
        read_pairs("mrpc:tset")


@pytest.mark.corpus
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "path", "n_pairs", "top"),
    [
        ("mrpc", "mrpc/msr_paraphrase_train.txt", 4076, 1),
        ("mrpc:test", "mrpc/msr_paraphrase_test.txt", 1725, 1),
        (None, "mrpc/glue-tokenised/msr_paraphrase_train.txt", 4076, 1),
        (None, "mrpc/glue-tokenised/msr_paraphrase_test.txt", 1725, 1),
        ("stsb", "stsb/sts-train.csv", 5749, 5),
        ("stsb:dev", "stsb/sts-dev.csv", 1500, 5),
        ("stsb:test", "stsb/sts-test.csv", 1379, 5),
        (None, "stsb-csv/stsb-en-dev.csv", 1500, 5),
        ("sick", "sick/SICK_train.txt", 4500, 5),
        ("stsb-es:dev", "stsb-es/stsb-es-dev.csv", 1500, 5),
        ("sick:trial", "sick/SICK_trial.txt", 500, 5),
        ("paws:dev", "paws-wiki/dev.tsv", 8000, 1),
        ("sts3k", "sts3k/sts3k-half.tsv", 1400, 1),
        (None, "wordsim/EN-RG-65.txt", 65, 4),
        (None, "wordsim/EN-YP-130.txt", 130, 4),
    ],
)
def test_published_corpora_lose_no_row(data_dir, name, path, n_pairs, top):
    pairs, y = read_pairs(data_dir / path)
    assert len(pairs) == len(y) == n_pairs
    assert y.max() == pytest.approx(top, abs=0.1)
    language = corpus_language(name) or "en"
    assert foreign_texts((text for pair in pairs for text in pair), language).share < 0.005
    if name:
        assert read_pairs(name)[0] == pairs
    if not path.startswith(("stsb-csv", "stsb-es")):
        lines = (data_dir / path).read_text(encoding="utf-8").rstrip("\n").split("\n")[-n_pairs:]
        for pair, line in zip(pairs, lines, strict=True):
            assert set(pair) <= {cell.strip() for cell in line.split("\t")}


def test_experiment_two_gives_the_papers_correlation():
    X, ratings = experiment_two_matrix()
    assert list(X.columns) == ["subject", "verb", "object", "adverbial"]
    assert X.loc[4].tolist() == pytest.approx([1, 1, 0.42, 1])
    scores = X @ np.array([0.613, 0.752, 0.651, 0.469])
    assert np.corrcoef(scores, ratings)[0, 1] == pytest.approx(0.977, abs=1e-3)
    assert read_pairs("experiment2")[1].tolist() == ratings.tolist()
    assert experiment_two()["spanish1"][1].startswith("Aquella grúa")


def test_experiment_one_ranks_the_verb_lowest_and_the_adverbial_highest():
    ranks = experiment_one().pivot(index="role", columns="relation", values="rating")
    assert ranks.idxmin().tolist() == ["verb", "verb"]
    assert ranks.idxmax().tolist() == ["adverbial", "adverbial"]


def test_the_sample_is_balanced_and_not_solved_by_word_overlap():
    sample = load_dataset("sample")
    assert "model-written and model-labelled" in sample.description
    assert len({text for pair in sample.pairs for text in pair}) == 2 * len(sample.pairs) == 660
    assert 0.45 < sample.y.mean() < 0.55
    words = [[set(re.findall(r"\w+", text.lower())) for text in pair] for pair in sample.pairs]
    overlap = np.array([len(a & b) / len(a | b) for a, b in words])
    assert max(np.mean((overlap > cut) == sample.y) for cut in overlap) < 0.7
