import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy

from experiments.role_accuracy import measure, read_ewt, read_treebank
from symss_opt import extract_roles
from symss_opt.resources.spacy_model import model_path
from symss_opt.syntax import load_parser, parser_signature


def roles(text):
    return [(phrase.role, phrase.lemma) for phrase in extract_roles(text)]


@pytest.mark.parametrize(
    "odd",
    [
        "The farmer’s dog didn’t bite the man.",
        "The farmer 's dog did n't bite the man .",
        "THE FARMER'S DOG DIDN'T BITE THE MAN",
        "The Farmer's Dog Didn't Bite the Man",
        "the farmer's dog didn't bite the man",
        "`` The farmer 's dog did n't bite the man . ''",
        "“The farmer's dog didn't bite the man.”",
        "\ufeffThe far\u00admer's d\u200bog\x00 didn't\tbite\r\nthe\u00a0man.\u200d",
        "The farmer's dog 🐕 didn't bite ❤️ the man👍🏽.\ud83d",
        "The farmer's ｄｏｇ didn´t bite the man.",
    ],
)
def test_odd_text_has_the_roles_of_clean_text(odd):
    assert roles(odd) == roles("The farmer's dog didn't bite the man.")


def test_heads_are_as_written():
    assert [p.head for p in extract_roles("O’BRIEN SOLD THE CAFÉ")] == ["O’BRIEN", "SOLD", "CAFÉ"]


@pytest.mark.parametrize("text", ["", " \n", "\u200b", "?!", "😀"])
def test_text_without_words_has_no_phrases(text):
    assert extract_roles(text) == []


@pytest.mark.filterwarnings("ignore:Much of this text")
@pytest.mark.parametrize("text", ["Собака", "狗咬了人", "İSTANBUL"])
def test_a_word_in_any_script_is_a_phrase(text):
    assert [phrase.head for phrase in extract_roles(text)] == [text]


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("The mice were running.", ["mouse", "run"]),
        ("She studies bigger cities.", ["she", "study", "city"]),
        ("They blorped the zorbs.", ["they", "blorp", "zorb"]),
    ],
)
def test_lemmas(text, lemmas):
    assert [lemma for _, lemma in roles(text)] == lemmas


def test_a_parse_does_not_depend_on_its_batch():
    texts = ["Lions hunt zebras.", "", "Yes", "It rained all day. We left. " * 300, "He ran home."]
    parser = load_parser()
    assert parser.parse(texts) == [parser.parse([text])[0] for text in texts]
    assert parser.parse([]) == []


def test_a_lost_verb_is_found_in_a_later_sentence():
    assert roles("It was a hot day in the park. Lions hunt zebras.")[-3:] == roles(
        "Lions hunt zebras."
    )


def test_a_parser_is_loaded_once_and_signed():
    assert load_parser("spacy") is load_parser("spacy:en_core_web_md")
    assert load_parser().signature == parser_signature()
    assert "en_core_web_md 3.8.0" in parser_signature()


@pytest.mark.slow
def test_a_folder_is_a_model():
    phrases = extract_roles("Dogs chase cats.", parser=f"spacy:{model_path('en_core_web_md')}")
    assert phrases == extract_roles("Dogs chase cats.")


def test_mistakes_are_named(tmp_path):
    with pytest.raises(ValueError, match="Did you mean 'spacy'"):
        load_parser("spacey")
    with pytest.raises(TypeError, match="parser must be a name"):
        load_parser(None)
    with pytest.raises(TypeError, match="text"):
        extract_roles(["Dogs bark."])
    with pytest.raises(ValueError, match="characters"):
        extract_roles("word " * 1_000_000)
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(ValueError, match="tagger, a parser"):
        load_parser(f"spacy:{tmp_path}")


@pytest.mark.corpus
def test_gold_subjects_and_objects(data_dir):
    documents = read_ewt(data_dir / "ud-ewt" / "en_ewt-ud-dev.conllu")
    web = measure([sentence for document in documents for sentence in document])
    news = measure(read_treebank(data_dir / "ptb-sample" / "wsj-sample.mrg")[500:1500])
    assert web["right"] > 90
    assert news["right"] > 93
    assert max(web["swapped"], news["swapped"]) < 4


def test_threads_that_ask_together_load_one_parser(monkeypatch):
    loaded = []

    def load(_, model, language):
        time.sleep(0.05)
        loaded.append(model)

    monkeypatch.setattr("symss_opt.languages.en.parser.EnglishParser.__init__", load)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(load_parser, ["spacy:for-threads"] * 4))) == len(loaded) == 1
