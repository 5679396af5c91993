"""The benepar back end: spaCy's words and sentences, benepar's tags and trees."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from symss_opt._errors import import_extra
from symss_opt.languages.en.constituency.dependencies import to_tokens
from symss_opt.languages.en.constituency.model import ChartModel, Leaf
from symss_opt.languages.en.lemmatiser import EnglishLemmatiser
from symss_opt.languages.en.parser import EnglishParser, load_english
from symss_opt.languages.language import Language
from symss_opt.resources.benepar_model import DEFAULT_MODEL, model_version
from symss_opt.syntax.cleaning import clean
from symss_opt.syntax.structures import Token

if TYPE_CHECKING:
    from nltk import Tree
    from spacy.tokens import Token as SpacyToken

_UNUSED = ["tok2vec", "tagger", "parser", "attribute_ruler", "ner", "strings"]


class BeneparParser:
    """Parses with a benepar model, given by its name or its folder."""

    default_model = DEFAULT_MODEL

    def __init__(self, model: str, language: Language) -> None:
        self.signature, self._writing = self.signature_of(model), language.writing
        self._model = ChartModel(model)
        self._nlp, self._lemmatiser = load_segmenter()

    @staticmethod
    def signature_of(model: str) -> str:
        """Name the libraries, the models and their versions, without loading any."""
        if not find_spec("benepar"):  # Importing it takes seconds.
            import_extra("benepar", "benepar")
        segmenter = EnglishParser.signature_of(EnglishParser.default_model)
        return f"benepar {version('benepar')}, {model_version(model)}, {segmenter}"

    def parse(self, texts: Sequence[str]) -> list[list[Token]]:
        """Parse a batch of texts, each of any number of sentences."""
        cleaned = [clean(text, self._writing) for text in texts]
        docs = self._nlp.pipe((readable for _, readable in cleaned), batch_size=64)
        segmented = [list(doc.sents) for doc in docs]
        sentences = [[Leaf(t.text, bool(t.whitespace_)) for t in s] for s in chain(*segmented)]
        trees = iter(self._model.parse(sentences))
        parses = []
        for spans, (written, _) in zip(segmented, cleaned, strict=True):
            words = chain(*spans)
            tokens: list[Token] = []
            for tree in chain(*islice(trees, len(spans))):
                leaves = list(islice(words, len(tree.leaves())))
                tokens += self._tokens(tree, leaves, written, len(tokens))
            parses.append(tokens)
        return parses

    def _tokens(self, tree: Tree, words: list[SpacyToken], written: str, start: int) -> list[Token]:
        tags = (tag for _, tag in tree.pos())
        lemmas = [self._lemmatiser.lemma(w.text, tag) for w, tag in zip(words, tags, strict=True)]
        spans = [(word.idx, word.idx + len(word)) for word in words]
        return [
            token._replace(text=written[first:last], start=first, end=last)
            for token, (first, last) in zip(to_tokens(tree, lemmas, start), spans, strict=True)
        ]


def load_segmenter() -> tuple[Any, EnglishLemmatiser]:
    """Load only spaCy's tokenizer, its sentence splitter and its lemma tables."""
    nlp, lemmatiser = load_english(EnglishParser.default_model, [], _UNUSED)
    nlp.enable_pipe("senter")
    return nlp, lemmatiser
