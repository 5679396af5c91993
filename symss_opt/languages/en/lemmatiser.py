"""Base forms of English words, by WordNet's suffix rules and a table of irregular forms."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import product

from symss_opt.languages import by_first

_AUXILIARY_LEMMAS = by_first(
    "be am is are was were 'm 's 're ai", "have has had 've 'd", "do does did", "go gon"
)
_DOUBLES = re.compile("[^aeiou][aeiou][^aeiouswxy]$")
_SUFFIXES = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _SUFFIXES.items()}
# Each part of a compound multiplies the candidates, and longer ones do not inflect.
_MAX_INFLECTED_PARTS = 4

_INFLECTED = {
    **dict.fromkeys(("NNS", "NNPS"), "n"),
    **dict.fromkeys(("VBD", "VBG", "VBN", "VBZ"), "v"),
    **dict.fromkeys(("JJR", "JJS"), "a"),
    **dict.fromkeys(("RBR", "RBS"), "r"),
}
_ENDINGS = {"NNS": "s", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing"}


class EnglishLemmatiser:
    """Works on WordNet's tables, or on the copy of them that a spaCy pipeline carries.

    So parsing needs no WordNet, and comparing words needs no parser. Both arguments take a word
    and its part of speech: "n", "v", "a" or "r".
    """

    def __init__(
        self,
        is_known: Callable[[str, str], object],
        irregular: Mapping[tuple[str, str], Sequence[str]],
    ) -> None:
        self._irregular, self._is_known = irregular, is_known

    def bases(self, word: str, pos: str) -> list[str]:
        """List the known words of which this one may be an inflection."""
        return [base for base in self._candidates(word, pos) if self._is_known(base, pos)]

    @staticmethod
    def likely(bases: list[str]) -> list[str]:
        """Keep "plane" for "planed", since "plan" would double its consonant."""
        return [base for base in bases if not (f"{base}e" in bases and _DOUBLES.search(base))]

    def lemma(self, word: str, tag: str) -> str:
        """Return a word's base form, by its Penn Treebank tag alone."""
        form = word.lower()
        if tag.startswith("VB") and form in _AUXILIARY_LEMMAS:
            return _AUXILIARY_LEMMAS[form]
        if tag == "NNP" and not self._is_known(form, "n"):
            # A capital often turns a plural into a name: "Sharks attack".
            return self._base(form, "n") or form
        if tag in ("VB", "VBP") and not self._is_known(form, "v"):
            return self._base(form, "v") or form
        if tag not in _INFLECTED:
            return form
        return self._base(form, _INFLECTED[tag]) or self._guess(form, tag)

    def finite_tags(self, word: str) -> set[str]:
        """Return the tags that a word could have as a finite verb."""
        form = word.lower()
        tags = {"VBP"} if self._is_known(form, "v") else set()
        if self._base(form, "v") and not form.endswith("ing"):
            tags.add("VBZ" if form.endswith("s") else "VBD")
        return tags

    def _candidates(self, word: str, pos: str) -> Sequence[str]:
        if (word, pos) in self._irregular:
            return self._irregular[word, pos]
        parts = word.split("_")
        if 1 < len(parts) <= _MAX_INFLECTED_PARTS:
            choices = product(*([part, *self._candidates(part, pos)] for part in parts))
            return ["_".join(choice) for choice in choices][1:]
        if len(word) < 3 or word.endswith("ss"):
            return []
        return [word.removesuffix(old) + new for old, new in _RULES[pos] if word.endswith(old)]

    def _base(self, form: str, pos: str) -> str | None:
        bases = self._irregular.get((form, pos)) or [b for b in self.bases(form, pos) if b[1:]]
        return bases[0] if bases else None

    def _guess(self, form: str, tag: str) -> str:
        """Strip a regular ending from a word that the tables lack."""
        ending = _ENDINGS.get(tag, "")
        is_whole = self._is_known(form, _INFLECTED[tag]) or len(form) < len(ending) + 3
        return form if is_whole else form.removesuffix(ending)
