"""The spaCy back end for English, whose models have Penn tags and labels of their own."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from symss_opt.languages.en.lemmatiser import EnglishLemmatiser
from symss_opt.languages.en.lost_verbs import (
    Candidate,
    likeliest_verb,
    possible_verbs,
    retag_verbs,
    verbless_sentences,
)
from symss_opt.syntax.dependency import SpacyParser, load_pipeline, parsed_with, verb_chances
from symss_opt.syntax.structures import Token

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from symss_opt.languages.language import Language

# Vectors are looked up by hash, so the vocabulary's 700,000 strings need not be read.
_UNUSED = ["ner", "senter", "attribute_ruler", "strings"]
_TABLES = ("lemma_index", "lemma_exc")
_PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}


def load_english(model: str, needed: list[str], unused: list[str]) -> tuple[Any, EnglishLemmatiser]:
    """Load a pipeline without its own lemmatizer, which is slow, but with that one's tables."""
    nlp = load_pipeline(model, unused, ["lemmatizer"])
    lookups: Any = getattr(dict(nlp.components).get("lemmatizer"), "lookups", ())
    has_tables = all(table in lookups for table in _TABLES)
    if not (nlp.lang == "en" and all(map(nlp.has_pipe, needed)) and has_tables):
        raise ValueError(
            f"The spaCy model {model!r} is not an English pipeline with a tagger, a parser and a "
            f"rule-based lemmatizer. Use one like {EnglishParser.default_model}, or set the "
            "language."
        )
    index, exceptions = map(lookups.get_table, _TABLES)
    known = {pos: frozenset(index.get(name, ())) for name, pos in _PARTS_OF_SPEECH.items()}
    irregular = {
        (form, pos): bases
        for name, pos in _PARTS_OF_SPEECH.items()
        for form, bases in exceptions.get(name, {}).items()
    }
    return nlp, EnglishLemmatiser(lambda word, pos: word in known[pos], irregular)


class EnglishParser(SpacyParser):
    """Takes the model's tags and labels as they are, and finds the verbs that it has lost."""

    default_model = "en_core_web_md"

    def __init__(self, model: str, language: Language) -> None:
        nlp, self._lemmatiser = load_english(model, ["tagger", "parser"], _UNUSED)
        super().__init__(nlp, model, language)
        self._lemma = lru_cache(maxsize=1 << 17)(self._lemmatiser.lemma)
        self._tagger = nlp.get_pipe("tagger")
        for tag in self._tagger.labels:  # They were among the strings left unread.
            nlp.vocab.strings.add(tag)

    def read(self, doc: Doc, written: str, readable: str) -> list[Token]:
        """Turn one parsed text into tokens."""
        strings, lemma = doc.vocab.strings, self._lemma
        labels = doc.to_array(["TAG", "DEP"]).tolist()
        places = doc.to_array(["IDX", "LENGTH", "HEAD"]).astype("int64").tolist()
        tokens = []
        for i, ((tag, dep), (start, length, step)) in enumerate(zip(labels, places, strict=True)):
            where, tag = slice(start, start + length), strings[tag]
            base = lemma(readable[where], tag)
            tokens.append(
                Token(written[where], base, tag, strings[dep], i + step, start, where.stop)
            )
        self._restore_verbs(doc, tokens)
        retag_verbs(tokens, self._lemmatiser)
        return tokens

    def _restore_verbs(self, doc: Doc, tokens: list[Token]) -> None:
        chances = None
        for span in list(verbless_sentences(tokens)):
            if candidates := list(possible_verbs(tokens, span, self._lemmatiser)):
                chances = chances or verb_chances(self._tagger, doc, "VB")
                if verb := likeliest_verb(candidates, chances):
                    self._parse_around(verb, doc, tokens, span)

    def _parse_around(self, verb: Candidate, doc: Doc, tokens: list[Token], span: range) -> None:
        """Parse a sentence again with a stand-in for its verb, and keep that if it is a clause."""
        again = parsed_with(self.nlp, doc, span, verb.position, verb.stand_in)
        stand_in = again[verb.position - span.start]
        if stand_in.dep_ != "ROOT" or all(child.dep_ != "nsubj" for child in stand_in.children):
            return
        for i, token in zip(span, again, strict=True):
            tag = verb.tag if i == verb.position else token.tag_
            lemma = self._lemma(doc[i].text, tag)
            head = span.start + token.head.i
            tokens[i] = tokens[i]._replace(lemma=lemma, tag=tag, dep=token.dep_, head=head)
