"""The spaCy back end for Spanish."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING

from symss_opt.languages.es.lost_verbs import LostVerb, likeliest_verb, possible_verbs
from symss_opt.languages.es.words import WordReader
from symss_opt.languages.language import Language
from symss_opt.syntax.dependency import parsed_with, verb_chances
from symss_opt.syntax.structures import Token
from symss_opt.syntax.universal import UniversalParser, tokens_of

if TYPE_CHECKING:
    from spacy.tokens import Doc

_MAX_LENGTH = 30
_MISTAGGED = ("ADJ", "NOUN", "PROPN")
_BEFORE_INFINITIVES = ("a", "que", "poder", "deber", "querer")


class SpanishParser(UniversalParser):
    """Reads each word by its own rules, and finds the verbs that the model has lost."""

    default_model = "es_core_news_md"
    # The ruler only copies tags. Vectors are looked up by hash, so the strings need not be read.
    unused = (*UniversalParser.unused, "attribute_ruler", "strings")

    def __init__(self, model: str, language: Language) -> None:
        super().__init__(model, language)
        self._words = WordReader(self.nlp)
        self.nlp.disable_pipe("lemmatizer")
        self._morphologizer = self.nlp.get_pipe("morphologizer")

    def tokens(self, doc: Doc, written: str, readable: str) -> list[Token]:
        """Return the tokens in Universal Dependencies."""
        parsed, chances = tokens_of(doc, written), None
        tokens = [self._read(token, readable) for token in parsed]
        verbless = [
            range(sentence.start, sentence.end)
            for sentence in doc.sents
            if len(sentence) <= _MAX_LENGTH
            and not any("Mood=" in token.morph for token in parsed[sentence.start : sentence.end])
        ]
        for span in verbless:
            if candidates := list(possible_verbs(tokens, span, self._words)):
                chances = chances or verb_chances(self._morphologizer, doc, "POS=VERB")
                if verb := likeliest_verb(candidates, chances):
                    self._parse_around(verb, doc, tokens, span, readable)
        with_agents = {
            tokens[token.head].head
            for token in tokens
            if (token.lemma, token.dep) == ("por", "case")
        }
        for i in range(len(tokens)):
            tokens[i] = self._in_context(tokens, i, i in with_agents)
        return self._split(tokens)

    def _read(self, token: Token, readable: str) -> Token:
        """Correct the model's reading of a word."""
        text, _, tag, dep, head, start, end, morph = token
        lemma, tag, morph = self._words.read(readable[start:end], tag, morph)
        return Token(text, lemma, tag, dep, head, start, end, morph)

    def _parse_around(
        self, verb: LostVerb, doc: Doc, tokens: list[Token], span: range, readable: str
    ) -> None:
        """Parse a sentence again with a stand-in for its verb, and keep that if it is a clause."""
        again = parsed_with(self.nlp, doc, span, verb.position, verb.stand_in)
        if again[verb.position - span.start].dep_ != "ROOT":
            return
        for i, (_, _, tag, dep, head, _, _, morph) in enumerate(tokens_of(again, ""), span.start):
            token = tokens[i]._replace(tag=tag, dep=dep, head=span.start + head, morph=morph)
            tokens[i] = self._read(token, readable)
        lemma, morph, _ = verb.reading
        tokens[verb.position] = tokens[verb.position]._replace(lemma=lemma, tag="VERB", morph=morph)

    def _in_context(self, tokens: list[Token], i: int, has_agent: bool) -> Token:
        """Settle the forms whose reading depends on their neighbours."""
        token = tokens[i]
        if token.tag not in _MISTAGGED and token.lemma not in ("ser", "ir"):
            return token
        earlier = [t for t in tokens[max(i - 3, 0) : i] if t.tag != "ADV"]
        before = earlier[-1] if earlier else token
        if token.lemma in ("ser", "ir") and token.text.lower().startswith("fu"):
            goes = any(t.text in ("a", "al", "hacia") for t in tokens[i + 1 : i + 2])
            return token._replace(lemma="ir" if goes or before.lemma == "se" else "ser")
        if token.tag not in _MISTAGGED or (earlier and not token.text.islower()):
            return token
        for lemma, morph, _ in self._words.readings(token.text.lower())[:1]:
            if "Part" in morph:
                is_event = before.feature("Tense") != "Pres" or not self._words.is_listed(
                    token.text, "a"
                )
                is_event &= before.lemma == "ser"
                is_verb = before.lemma == "haber" or (
                    token.tag == "ADJ" and (has_agent or is_event)
                )
            else:
                is_verb = "Inf" in morph and before.lemma in _BEFORE_INFINITIVES
                is_verb &= not self._words.is_listed(token.text, "n")
            if is_verb:
                dep = "acl" if token.dep == "amod" else token.dep
                return token._replace(lemma=lemma, tag="VERB", dep=dep, morph=morph)
        return token

    def _split(self, tokens: list[Token]) -> list[Token]:
        """Part the words that hold several. The part that keeps a word's label stands for it."""
        groups = [self._words.parts(token) for token in tokens]
        if all(len(group) == 1 for group in groups):
            return tokens
        starts = accumulate(map(len, groups), initial=0)
        places = [
            start + [part.dep for part in group].index(token.dep)
            for token, group, start in zip(tokens, groups, starts, strict=False)
        ]
        split: list[Token] = []
        for i, (token, group) in enumerate(zip(tokens, groups, strict=True)):
            for part in group:
                # The article in "del" belongs to the noun, as the preposition does.
                is_outer = len(split) == places[i] or (part.dep == "det" and token.head > i)
                split.append(part._replace(head=places[token.head if is_outer else i]))
        return split
