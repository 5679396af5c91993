"""Base forms of words, from the tables of a spaCy pipeline's rule-based lemmatizer."""

from functools import lru_cache
from typing import TYPE_CHECKING

from symss_opt.languages.en.parsing import AUXILIARY_LEMMAS

if TYPE_CHECKING:
    from spacy.lookups import Lookups

TABLES = ("lemma_index", "lemma_exc", "lemma_rules")

_INFLECTED = {
    **dict.fromkeys(("NNS", "NNPS"), "noun"),
    **dict.fromkeys(("VBD", "VBG", "VBN", "VBZ"), "verb"),
    **dict.fromkeys(("JJR", "JJS"), "adj"),
    **dict.fromkeys(("RBR", "RBS"), "adv"),
}


class Morphology:
    """Lemmatises a word by its tag alone, so that the answer can be remembered.

    That spares the pipeline its attribute ruler and lemmatizer, which are slow.
    """

    def __init__(self, lookups: "Lookups") -> None:
        index, exceptions, rules = map(lookups.get_table, TABLES)
        self._tables = {
            pos: (frozenset(index.get(pos, ())), exceptions.get(pos, {}), rules.get(pos, ()))
            for pos in ("noun", "verb", "adj", "adv")
        }
        self.lemma = lru_cache(maxsize=1 << 17)(self._lemma)

    def _lemma(self, word: str, tag: str) -> str:
        form = word.lower()
        if tag.startswith("VB") and form in AUXILIARY_LEMMAS:
            return AUXILIARY_LEMMAS[form]
        if tag == "NNP" and form not in self._tables["noun"][0]:
            # A capital often turns a plural into a name: "Sharks attack".
            return self._base(form, "noun") or form
        if tag in ("VB", "VBP") and form not in self._tables["verb"][0]:
            return self._base(form, "verb") or form
        if tag not in _INFLECTED:
            return form
        return self._base(form, _INFLECTED[tag]) or self._guess(form, tag)

    def _base(self, form: str, pos: str) -> str | None:
        """Return the known word of which this is an inflection."""
        known, exceptions, rules = self._tables[pos]
        if form in exceptions:
            return exceptions[form][0]
        stems = (form.removesuffix(old) + new for old, new in rules if form.endswith(old))
        return next((stem for stem in stems if len(stem) > 1 and stem in known), None)

    def _guess(self, form: str, tag: str) -> str:
        """Strip a regular ending from a word that the tables lack."""
        ending = {"NNS": "s", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing"}.get(tag, "")
        known = form in self._tables[_INFLECTED[tag]][0]
        return form if known or len(form) < len(ending) + 3 else form.removesuffix(ending)

    def finite_tags(self, word: str) -> set[str]:
        """Return the tags that a word could have as a finite verb."""
        form = word.lower()
        tags = {"VBP"} if form in self._tables["verb"][0] else set()
        if self._base(form, "verb") and not form.endswith("ing"):
            tags.add("VBZ" if form.endswith("s") else "VBD")
        return tags
