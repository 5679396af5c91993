"""Correct the model's reading of single words, and split those that hold several.

The model learned from news, and often errs on the verbs of plain speech: it takes "comí" for a
name, and gives "cancela" as its own lemma. A verb's ending says more.
"""

import re
from functools import lru_cache
from typing import Any

from symss_opt.languages import by_first
from symss_opt.languages.es.conjugation import COMMAND, VerbReading
from symss_opt.languages.es.lemmatiser import SpanishLemmatiser, masculines, singulars
from symss_opt.languages.es.writing import plain
from symss_opt.syntax.structures import Token

_LEMMAS = by_first(
    "el la los las lo",
    "uno un una",
    "este esta estos estas esto",
    "ese esa esos esas eso",
    "aquel aquella aquellos aquellas aquello",
    "quien quienes",
    "cual cuales",
    "cuyo cuya cuyos cuyas",
    "quién quiénes",
    "cuál cuáles",
    "cuánto cuánta cuántos cuántas",
    "y e",
    "o u",
)
_INDEX = {"n": "noun", "v": "verb", "a": "adj"}
_CLITIC_PERSONS = {
    "me": "Sing|Person=1",
    "te": "Sing|Person=2",
    "nos": "Plur|Person=1",
    "os": "Plur|Person=2",
}
_ARTICLE = "Definite=Def|Gender=Masc|Number=Sing|PronType=Art"
_PERCENTAGE = re.compile(r"(.*\d)(%)")

#: A form, its lemma, part of speech, label and features. With no label it keeps the whole word's.
_Piece = tuple[str, str, str, str, str]


class WordReader:
    """Knows the lemmas of a pipeline's tables, and takes its vectors' words for the rest."""

    def __init__(self, nlp: Any) -> None:
        index = nlp.get_pipe("lemmatizer").lookups.get_table("lemma_index")
        self._listed = {pos: frozenset(index.get(name, ())) for pos, name in _INDEX.items()}
        # Unlike ``vocab.has_vector``, this does not add each word that is tried to the vocabulary.
        self._has = lambda word: nlp.vocab.strings[word] in nlp.vocab.vectors
        self.lemmatiser = SpanishLemmatiser(self._is_verb)
        self.readings = lru_cache(maxsize=1 << 16)(self._readings)
        self.read = lru_cache(maxsize=1 << 17)(self._read)
        self.is_listed = lru_cache(maxsize=1 << 16)(self._is_listed)
        self._pieces = lru_cache(maxsize=1 << 17)(self._split)

    def _is_listed(self, form: str, pos: str) -> bool:
        """Say whether the tables have a word, in any inflection, as a noun or an adjective."""
        forms = [form, *singulars(form)]
        forms += [base for each in forms for base in masculines(each) if pos == "a"]
        return not self._listed[pos].isdisjoint(forms)

    def _is_verb(self, word: str, _: str) -> bool:
        # "Lugar" and "mujer" end like infinitives, but have no gerund.
        gerunds = (
            word[:-2] + ending
            for ending in (("ando",) if word[-2:] == "ar" else ("iendo", "yendo"))
        )
        return word in self._listed["v"] or (
            len(word) > 4 and self._has(word) and any(map(self._has, gerunds))
        )

    def _readings(self, form: str) -> list[VerbReading]:
        found = self.lemmatiser.readings(form)
        return sorted(found, key=lambda r: r.doubt + 2 * (r.infinitive not in self._listed["v"]))

    def _read(self, text: str, pos: str, morph: str) -> tuple[str, str, str]:
        """Give a word's lemma, part of speech and features."""
        form = text.lower()
        if pos == "PROPN" and text.islower():
            pos = "NOUN"
            morph = morph or f"Number={'Plur' if form.endswith('s') else 'Sing'}"
        if pos in ("VERB", "AUX") and (readings := self.readings(form)):
            # Among equally plain readings, the tagger has seen the context.
            best = [r for r in readings if r.doubt <= readings[0].doubt]
            chosen = max(best, key=lambda r: len(set(r.morph.split("|")) & set(morph.split("|"))))
            is_command = "Mood=Imp" in morph and "Tense=Pres" in chosen.morph
            return chosen.infinitive, pos, COMMAND if is_command else chosen.morph
        if pos in ("NOUN", "ADJ"):
            return self._base(form, pos[0].lower(), "Number=Plur" in morph), pos, morph
        if form in ("un", "una") and pos == "NUM":
            return _LEMMAS[form], "DET", "Number=Sing"
        return (form if pos == "PROPN" else _LEMMAS.get(form, form)), pos, morph

    def _base(self, form: str, pos: str, is_plural: bool) -> str:
        forms = singulars(form) if is_plural else []
        if pos == "a":
            forms = [*(base for each in forms or [form] for base in masculines(each)), *forms]
        listed = self._listed[pos]
        # "Crisis" and "lunes" are their own plurals, which no word in "os" or "as" is.
        if form in listed and not (listed.intersection(forms) or form.endswith(("os", "as"))):
            return form
        return next(
            (f for known in (listed.__contains__, self._has) for f in forms if known(f)), form
        )

    def parts(self, token: Token) -> list[Token]:
        """Split "del", "comprarlo" and "5%". The parts after the first have no head yet."""
        parts, at = [], 0
        for form, lemma, pos, dep, morph in self._pieces(token.text.lower(), token.tag):
            start, text = token.start + at, token.text[at : at + len(form)]
            end = start + len(text)
            parts.append(Token(text, lemma, pos, dep or token.dep, token.head, start, end, morph))
            at += len(form)
        return parts or [token]

    def _split(self, form: str, tag: str) -> list[_Piece]:
        """List the words within a word; none if it is just one."""
        if form in ("al", "del") and tag == "ADP":
            return [(form[:-1], form[:-1], "ADP", "", ""), ("l", "el", "DET", "det", _ARTICLE)]
        if found := _PERCENTAGE.fullmatch(form):
            return [(found[1], found[1], "NUM", "nummod", ""), ("%", "%", "NOUN", "", "")]
        stem, *clitics = self.lemmatiser.without_clitics(form)
        if not clitics or (tag not in ("VERB", "AUX") and self._is_other_word(form, tag)):
            return []
        readings = self.readings(plain(stem))
        reading = next((r for r in readings if r.morph == COMMAND), readings[0])
        if reading.infinitive == "ir" and clitics[0] != "te":  # "Vete", but "velo".
            reading = readings[0]
        morph = reading.morph if reading.morph.startswith("VerbForm") else COMMAND
        pieces = [
            (c, c, "PRON", "obj", f"Number={_CLITIC_PERSONS.get(c, 'Sing|Person=3')}")
            for c in clitics
        ]
        return [(stem, reading.infinitive, "AUX" if tag == "AUX" else "VERB", "", morph), *pieces]

    def _is_other_word(self, form: str, tag: str) -> bool:
        # A command with clitics has an accent: "dáselo".
        if tag in ("PROPN", "DET", "PRON", "ADV") and self._has(form) and form == plain(form):
            return True
        return self.is_listed(form, "n") or self.is_listed(form, "a")
