import re

import pytest
import spacy
from sklearn.base import clone

from experiments.role_accuracy import outcomes, read_ewt
from symss_opt import RoleFeatures, SyMSSRegressor, explain, extract_roles, read_pairs, similarity
from symss_opt.resources.spacy_model import model_path
from symss_opt.syntax import analyse, load_parser

ACTIVE, PASSIVE = "Dogs chase cats", "Cats are chased by dogs"
TREES = {
    ACTIVE: [
        ("Dogs", "dog", "NOUN", "nsubj", 1),
        ("chase", "chase", "VERB", "root", 1, "Mood=Ind|Tense=Pres|VerbForm=Fin"),
        ("cats", "cat", "NOUN", "obj", 1),
    ],
    PASSIVE: [
        ("Cats", "cat", "NOUN", "nsubj:pass", 2),
        ("are", "be", "AUX", "aux:pass", 2, "Mood=Ind|Tense=Pres|VerbForm=Fin"),
        ("chased", "chase", "VERB", "root", 2, "Tense=Past|VerbForm=Part"),
        ("by", "by", "ADP", "case", 4),
        ("dogs", "dog", "NOUN", "obl:agent", 2),
    ],
    "Huyó del perro": [
        ("Huyó", "huir", "VERB", "root", 0, "Mood=Ind|Number=Sing|Person=3|VerbForm=Fin"),
        ("de", "de", "ADP", "case", 3),
        ("el", "el", "DET", "det", 3),
        ("perro", "perro", "NOUN", "obl", 0),
    ],
}


class Table:
    def __init__(self, trees=TREES):
        self.trees, self.seen = trees, []

    def parse(self, texts):
        self.seen += texts
        return [self.trees[text] for text in texts]


class Wrapper:
    def parse(self, texts):
        return load_parser().parse(texts)


def test_universal_trees_get_the_same_roles_and_scores():
    assert extract_roles(PASSIVE, parser=Table()) == extract_roles(PASSIVE)
    assert similarity(ACTIVE, PASSIVE, parser=Table()) == similarity(ACTIVE, PASSIVE) > 0.97


def test_a_word_that_the_parser_has_split_is_found_in_the_text():
    phrases = extract_roles("Huyó del perro", parser=Table(), language="es")
    assert [(p.role, p.head) for p in phrases] == [("verb", "Huyó"), ("adverbial", "perro")]


def test_a_wrapped_parser_of_ours_changes_nothing():
    pairs = [*read_pairs("sample")[0][::10], ("<b>It's</b> -5 degrees.", ""), ("?!", "😀")]
    assert RoleFeatures(parser=Wrapper()).transform(pairs).equals(RoleFeatures().transform(pairs))


def test_only_a_parser_with_a_signature_is_cached(tmp_path):
    for signature, n_parsed in ((None, 4), (str(tmp_path), 2)):
        parser = Table()
        parser.signature = signature
        for _ in range(2):
            RoleFeatures(parser=parser).transform([(ACTIVE, PASSIVE)])
        assert len(parser.seen) == n_parsed


def test_a_profile_names_the_parser_and_asks_for_it():
    pairs, y = read_pairs("experiment2")
    model = SyMSSRegressor(features=RoleFeatures(parser=Wrapper()), n_generations=2)
    profile = clone(model).fit(pairs, y).profile_
    with pytest.raises(ValueError, match=r"custom parser \(.*Wrapper\).*parser="):
        explain(*pairs[0], profile)
    assert explain(*pairs[2], profile, parser=Wrapper()).differences[0].first == "glass"


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        (["Dogs", "bark"], "has the token 'Dogs'"),
        ([("Dogs", "dog", "N", "nsubj", 1), ("bark", "bark", "VERB", "root", 1)], "the tag 'N'"),
        ([("Cats", "cat", "NOUN", "nsubj", 1), ("mew", "mew", "VERB", "root", 1)], "another text"),
        ([("Dogs", "dog", "NOUN", "nsubj", 2), ("bark", "bark", "VERB", "root", 0)], "no tree"),
        ([("Dogs", "dog", "NOUN", "nsubj", 1), ("bark", "bark", "VERB", "root", 0)], "no tree"),
        ([("Dogs", "dog", "", "", 0)], "must tag and parse"),
        ([("Dogs bark", "x", "X", "root", 0), ("?", "?", "PUNCT", "punct", 0)], "text lacks"),
    ],
)
def test_a_faulty_parse_is_refused(tree, message):
    with pytest.raises(ValueError, match=message):
        extract_roles("Dogs bark", parser=Table({"Dogs bark": tree}))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "language", "text"),
    [
        ("en_core_web_md", "en", "The man was bitten by the dog."),
        ("es_core_news_md", "es", "El hombre fue mordido por el gato."),
    ],
)
def test_a_loaded_spacy_pipeline_is_a_parser(model, language, text):
    nlp = spacy.load(model_path(model))
    phrases = extract_roles(text, parser=nlp, language=language)
    assert [phrase.role for phrase in phrases] == ["object", "verb", "subject"]
    with pytest.raises(ValueError, match=f"Say language='{language}'"):
        extract_roles("Madrid", parser=nlp, language={"en": "es", "es": "en"}[language])


@pytest.mark.corpus
def test_the_universal_rules_read_gold_english_trees_with_no_code_of_their_own(data_dir):
    path = data_dir / "ud-ewt" / "en_ewt-ud-dev.conllu"
    sentences = [sentence for document in read_ewt(path) for sentence in document]
    found = []
    for sentence, block in zip(
        sentences, path.read_text("utf-8").strip().split("\n\n"), strict=True
    ):
        rows = [line.split("\t") for line in block.splitlines() if re.match(r"\d+\t", line)]
        tree = [(r[1], r[2], r[3], r[7], (int(r[6]) or int(r[0])) - 1, r[5]) for r in rows]
        text = " ".join(sentence.words)
        if re.fullmatch(r"[A-Za-z][\w ,.]*", text):
            parser = Table()
            parser.parse = lambda _, tree=tree: [tree]
            found += outcomes(sentence, analyse(load_parser(parser).parse([text])[0]))
    assert found.count("right") > 0.97 * len(found) > 500
