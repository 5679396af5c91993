"""Base forms of Spanish words, by rules and a test of which words exist."""

import re
from collections.abc import Callable
from functools import lru_cache

from symss_opt.languages.es.conjugation import VerbReading, verb_readings
from symss_opt.languages.es.writing import plain

_PLURALS = (("ces", "z"), ("s", ""), ("es", ""))
_FEMININES = (("a", "o"), ("ora", "or"), ("esa", "es"), ("ana", "an"), ("ona", "on"), ("ola", "ol"))
_SHORTENED = {
    "gran": "grande",
    "buen": "bueno",
    "mal": "malo",
    "primer": "primero",
    "tercer": "tercero",
}
_LAST_VOWEL = re.compile(r"[aeiou](?=[ns]$)")
_STRESSED = dict(zip("aeiou", "áéíóú", strict=True))
_CLITICS = re.compile(r"(.{2,}?)(se|me|te|nos|os)?(l[aeo]s?)?")


class SpanishLemmatiser:
    """Works on the words that map to WordNet, or on those of a spaCy pipeline.

    ``is_known`` takes a word and its part of speech: "n", "v", "a" or "r".
    """

    def __init__(self, is_known: Callable[[str, str], object]) -> None:
        self._is_known = is_known
        self.readings = lru_cache(maxsize=1 << 16)(self._readings)

    def bases(self, word: str, pos: str) -> list[str]:
        """List the known words of which this one may be an inflection."""
        if pos == "v":
            stem = self.without_clitics(word)[0]
            found = [plain(reading.infinitive) for reading in self.readings(stem)]
        else:
            found = singulars(word) if pos != "r" else []
            # "Libra" is no form of "libro", though an unlisted "abogada" is one of "abogado".
            if pos == "a" or (
                pos == "n" and not any(self._is_known(f, pos) for f in (word, *found))
            ):
                found += [base for form in (word, *found) for base in masculines(form)]
        return [base for base in dict.fromkeys(found) if base != word and self._is_known(base, pos)]

    @staticmethod
    def likely(bases: list[str]) -> list[str]:
        """Keep the first, as they come from the plainest reading down."""
        return bases[:1]

    def _readings(self, form: str) -> list[VerbReading]:
        """List a form's readings as a known verb, the likeliest first."""
        known = [r for r in verb_readings(form) if self._is_known(r.infinitive, "v")]
        return sorted(known, key=lambda reading: reading.doubt)

    def without_clitics(self, form: str) -> list[str]:
        """Split "dárselo" into "dár", "se" and "lo"; any other word stays whole."""
        found = _CLITICS.fullmatch(form)
        if found and found[1] != form and all(r.doubt >= 2 for r in self.readings(form)):
            for reading in self.readings(plain(found[1])):
                # A command's stress stays where it was, and so must be written.
                is_command = "Tense=Pres" in reading.morph and plain(found[1]) != found[1]
                if is_command or reading.morph.startswith(("VerbForm", "Mood=Imp")):
                    return list(filter(None, found.groups()))
        return [form]


def singulars(word: str) -> list[str]:
    """List what a word could be the plural of: "canción" for "canciones", "joven" for "jóvenes"."""
    found = [word.removesuffix(old) + new for old, new in _PLURALS if word.endswith(old)]
    if word.endswith("es"):
        found[-1:] = [_stressed(plain(found[-1])), found[-1], plain(found[-1])]
    return [base for base in found if len(base) > 2]


def masculines(word: str) -> list[str]:
    """List what an adjective could be the feminine or the short form of."""
    found = [word.removesuffix(old) + new for old, new in _FEMININES if word.endswith(old)]
    return [*map(_stressed, found), *found, *filter(None, [_SHORTENED.get(word)])]


def _stressed(word: str) -> str:
    return _LAST_VOWEL.sub(lambda vowel: _STRESSED[vowel[0]], word)
