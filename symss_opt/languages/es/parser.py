"""The spaCy back end for Spanish."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING

from symss_opt.languages.es.lost_verbs import likeliest_verb, possible_verbs
from symss_opt.languages.es.words import WordReader
from symss_opt.languages.language import Language
from symss_opt.syntax.dependency import parsed_with, verb_chances
from symss_opt.syntax.structures import Token
from symss_opt.syntax.universal import UniversalParser

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.tokens import Token as SpacyToken

_MAX_LENGTH = 30
_BEFORE_INFINITIVES = ("a", "que", "poder", "deber", "querer")


class SpanishParser(UniversalParser):
    """Reads each word by its own rules, and finds the verbs that the model has lost."""

    default_model = "es_core_news_md"

    def __init__(self, model: str, language: Language) -> None:
        super().__init__(model, language)
        self._words = WordReader(self.nlp)
        self.nlp.disable_pipe("lemmatizer")

    def tokens(self, doc: Doc, written: str) -> list[Token]:
        """Return the tokens in Universal Dependencies."""
        tokens = [self._token(token, token, written) for token in doc]
        for sentence in doc.sents:
            is_verbless = not any("Mood=" in str(token.morph) for token in sentence)
            if is_verbless and len(sentence) <= _MAX_LENGTH:
                self._restore_verb(doc, tokens, range(sentence.start, sentence.end), written)
        with_agents = {
            tokens[token.head].head
            for token in tokens
            if (token.lemma, token.dep) == ("por", "case")
        }
        for i in range(len(tokens)):
            tokens[i] = self._in_context(tokens, i, i in with_agents)
        return self._split(tokens)

    def _token(self, word: SpacyToken, parsed: SpacyToken, written: str) -> Token:
        """Read a word as it was parsed, which may have been in a second try."""
        lemma, pos, morph = self._words.read(word.text, parsed.pos_, str(parsed.morph))
        start, end, head = word.idx, word.idx + len(word), word.i + parsed.head.i - parsed.i
        return Token(written[start:end], lemma, pos, parsed.dep_, head, start, end, morph)

    def _restore_verb(self, doc: Doc, tokens: list[Token], span: range, written: str) -> None:
        """Parse a sentence again with a stand-in for its verb, and keep that if it is a clause."""
        if not (candidates := list(possible_verbs(tokens, span, self._words))):
            return
        chances = verb_chances(self.nlp.get_pipe("morphologizer"), doc, "POS=VERB")
        if verb := likeliest_verb(candidates, chances):
            again = parsed_with(self.nlp, doc, span, verb.position, verb.stand_in)
            if again[verb.position - span.start].dep_ == "ROOT":
                for i, parsed in zip(span, again, strict=True):
                    tokens[i] = self._token(doc[i], parsed, written)
                lemma, morph, _ = verb.reading
                tokens[verb.position] = tokens[verb.position]._replace(
                    lemma=lemma, tag="VERB", morph=morph
                )

    def _in_context(self, tokens: list[Token], i: int, has_agent: bool) -> Token:
        """Settle the forms whose reading depends on their neighbours."""
        token = tokens[i]
        earlier = [t for t in tokens[max(i - 3, 0) : i] if t.tag != "ADV"]
        before = earlier[-1] if earlier else token
        if token.lemma in ("ser", "ir") and token.text.lower().startswith("fu"):
            goes = any(t.text in ("a", "al", "hacia") for t in tokens[i + 1 : i + 2])
            return token._replace(lemma="ir" if goes or before.lemma == "se" else "ser")
        if token.tag not in ("ADJ", "NOUN", "PROPN") or (earlier and not token.text.islower()):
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
