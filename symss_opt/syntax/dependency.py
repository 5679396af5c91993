"""The spaCy back end."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.metadata import version
from typing import TYPE_CHECKING

import numpy as np

from symss_opt.resources.spacy_model import DEFAULT_MODEL, model_version
from symss_opt.syntax.cleaning import clean
from symss_opt.syntax.lost_verbs import (
    Candidate,
    likeliest_verb,
    possible_verbs,
    retag_verbs,
    verbless_sentences,
)
from symss_opt.syntax.pipeline import load_pipeline
from symss_opt.syntax.structures import Token

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Vectors are looked up by hash, so the vocabulary's 700,000 strings need not be read.
_UNUSED = ["ner", "senter", "attribute_ruler", "strings"]
# Batches are counted in characters, so that memory is bounded whatever the texts' length.
_BATCH_CHARACTERS = 8000


def signature(model: str = DEFAULT_MODEL) -> str:
    """Name the library, the model and their versions."""
    return f"spacy {version('spacy')}, {model_version(model)}"


def _batches(texts: Sequence[str]) -> Iterator[list[tuple[str, str]]]:
    batch, size = [], 0
    for text in texts:
        batch.append(clean(text))
        size += len(text)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class SpacyParser:
    """Parses with a spaCy pipeline that has English tags, labels and lemma tables."""

    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        self._nlp, self._lemmatiser = load_pipeline(model, ["tagger", "parser"], _UNUSED)
        self._lemma = lru_cache(maxsize=1 << 17)(self._lemmatiser.lemma)
        self._tagger = self._nlp.get_pipe("tagger")
        for tag in self._tagger.labels:  # They were among the strings left unread.
            self._nlp.vocab.strings.add(tag)
        self._is_verb = np.array([tag.startswith("VB") for tag in self._tagger.labels])
        self.signature = signature(model)

    def parse(self, texts: Sequence[str]) -> list[list[Token]]:
        """Parse a batch of texts, each of any number of sentences."""
        parses = []
        for batch in _batches(texts):
            docs = self._nlp.pipe((readable for _, readable in batch), batch_size=len(batch))
            for doc, (written, readable) in zip(docs, batch, strict=True):
                tokens = self._tokens(doc, written, readable)
                self._restore_verbs(doc, tokens)
                retag_verbs(tokens, self._lemmatiser)
                parses.append(tokens)
        return parses

    def _tokens(self, doc: "Doc", written: str, readable: str) -> list[Token]:
        strings, lemma = doc.vocab.strings, self._lemma
        labels = doc.to_array(["TAG", "DEP"]).tolist()
        places = doc.to_array(["IDX", "LENGTH", "HEAD"]).astype(np.int64).tolist()
        tokens = []
        for i, ((tag, dep), (start, length, step)) in enumerate(zip(labels, places, strict=True)):
            where, tag = slice(start, start + length), strings[tag]
            base = lemma(readable[where], tag)
            tokens.append(
                Token(written[where], base, tag, strings[dep], i + step, start, where.stop)
            )
        return tokens

    def _restore_verbs(self, doc: "Doc", tokens: list[Token]) -> None:
        chances = None
        for span in list(verbless_sentences(tokens)):
            if candidates := list(possible_verbs(tokens, span, self._lemmatiser)):
                chances = self._verb_chances(doc) if chances is None else chances
                if verb := likeliest_verb(candidates, chances):
                    self._parse_around(verb, doc, tokens, span)

    def _verb_chances(self, doc: "Doc") -> list[float]:
        scores = self._tagger.model.predict([doc])[0]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return (odds[:, self._is_verb].sum(axis=1) / odds.sum(axis=1)).tolist()

    def _parse_around(self, verb: Candidate, doc: "Doc", tokens: list[Token], span: range) -> None:
        """Parse a sentence again with a stand-in for its verb, and keep that if it is a clause."""
        from spacy.tokens import Doc

        words = [verb.stand_in if i == verb.position else doc[i].text for i in span]
        again = self._nlp(Doc(doc.vocab, words, [bool(doc[i].whitespace_) for i in span]))
        stand_in = again[verb.position - span.start]
        if stand_in.dep_ != "ROOT" or all(child.dep_ != "nsubj" for child in stand_in.children):
            return
        for i, token in zip(span, again, strict=True):
            tag = verb.tag if i == verb.position else token.tag_
            lemma = self._lemma(doc[i].text, tag)
            head = span.start + token.head.i
            tokens[i] = tokens[i]._replace(lemma=lemma, tag=tag, dep=token.dep_, head=head)
