"""What the alignment knows about a word, and how two words are related."""

import re
from functools import cached_property, lru_cache
from unicodedata import normalize

from symss_opt.languages import words
from symss_opt.lexicon import Entry, entry, has_entry, rarity, word_vector

#: The similarity of two words in each relation. Synonyms stay below 1, as the sense that two words
#: share may not be the one in use.
SIMILARITY = {
    "same": 1.0,
    "compound": 0.95,
    "part": 0.95,
    "synonym": 0.9,
    "derivation": 0.85,
    "negated antonym": 0.8,
    "rare synonym": 0.7,
    "hypernym": 0.75,
    "similar": 0.7,
    "repeated": 0.7,
    "antonym": 0.3,
    "pronoun": 0.3,
    "number": 0.2,
}
_MAIN_SENSES = 3
_LEAST_SPELLING = 0.6

#: Accents, hyphens, stops and apostrophes, in which the spellings of one word differ.
_SPELLING_MARKS = re.compile(r"[\u0300-\u036f\u2010-\u2015_.'’ -]")
_NEGATIVE_PREFIXES = ("un", "non", "dis")
_OPPOSITE_MARKERS = words(
    "after/before above/below over/under down/up inside/outside in/outside in/out into/out off/on "
    "off/onto against/for against/with from/to from/toward from/towards from/into few/more "
    "fewer/more less/more little/more least/most"
)
_HAS_OPPOSITE = words(" ".join(_OPPOSITE_MARKERS).replace("/", " "))


class Lexeme:
    """A lemma. Its relatives are looked up only when needed, as most words find their twin."""

    def __init__(self, lemma: str, pos: str) -> None:
        self.key = lemma, pos
        self.letters = _SPELLING_MARKS.sub("", normalize("NFKD", lemma)) or lemma
        self.rarity = rarity(lemma)
        self.vector = word_vector(lemma, pos)

    @cached_property
    def entry(self) -> Entry:
        """Its synsets, and their relatives."""
        return entry(*self.key)

    @cached_property
    def senses(self) -> frozenset[int]:
        """All its synsets."""
        return frozenset(self.entry.senses)

    @cached_property
    def main_senses(self) -> frozenset[int]:
        """Its most frequent synsets."""
        return frozenset(self.entry.senses[:_MAIN_SENSES])

    @cached_property
    def antonyms(self) -> frozenset[int]:
        """The synsets opposed to it."""
        lemma, pos = self.key
        # "is open" stands against "is closed", which parses as a passive.
        as_verb = entry(lemma, "v").antonyms if pos == "a" and has_entry(lemma, "v") else ()
        return self.entry.antonyms.union(self.entry.indirect_antonyms, as_verb)

    @cached_property
    def handles(self) -> frozenset[int | str]:
        """What another word must hold among its `neighbours` to be related to this one."""
        return self.senses.union(self._stems(), self._ends())

    @cached_property
    def neighbours(self) -> frozenset[int | str]:
        """Its synsets, their relatives, and the parts of its spelling that a variant keeps."""
        found = self.entry
        spelling = self._stems() if self.senses else self._ends()
        affirmed = [f"={stem}" for stem in _affirmed(self.letters)]
        relatives = found.derived, found.hypernyms, found.similar, self.antonyms
        return self.senses.union(*relatives, spelling, affirmed)

    def _stems(self) -> list[str]:
        has_opposite = self.key[0].rpartition("_")[2] in _HAS_OPPOSITE
        return [self.letters[:5], f"={self.letters}", *["/"] * has_opposite]

    def _ends(self) -> list[str]:
        return [self.letters[:2], f"-{self.letters[-3:]}"]


@lru_cache(maxsize=2**15)
def lexeme(lemma: str, pos: str) -> Lexeme:
    """Look a lemma up once."""
    return Lexeme(lemma, pos)


def are_opposite_markers(first: str, second: str) -> bool:
    """Say whether two prepositions, particles or degree words are opposites."""
    return "/".join(sorted((first, second))) in _OPPOSITE_MARKERS


def _affirmed(letters: str) -> list[str]:
    """Strip a negative prefix, for the opposites that WordNet does not list."""
    stems = (letters[len(prefix) :] for prefix in _NEGATIVE_PREFIXES if letters.startswith(prefix))
    return [stem for stem in stems if len(stem) > 3]


def _bigrams(letters: str) -> set[tuple[str, str]]:
    return set(zip(f"^{letters}", f"{letters}$", strict=True))


def _relation(a: Lexeme, b: Lexeme) -> str | None:
    if a.main_senses & b.main_senses:
        return "synonym"
    (stem, _, particle), (other_stem, _, other) = a.key[0].rpartition("_"), b.key[0].rpartition("_")
    if stem == other_stem and are_opposite_markers(particle, other):
        return "antonym"
    negated = a.letters in _affirmed(b.letters) or b.letters in _affirmed(a.letters)
    if a.antonyms & b.senses or b.antonyms & a.senses or (negated and a.key[1] == b.key[1]):
        return "antonym"
    if a.entry.derived & b.senses or b.entry.derived & a.senses:
        return "derivation"
    if a.senses & b.senses:
        return "rare synonym"
    if a.entry.hypernyms & b.main_senses or b.entry.hypernyms & a.main_senses:
        return "hypernym"
    if a.entry.similar & b.senses or b.entry.similar & a.senses:
        return "similar"
    return None


def relate(a: Lexeme, b: Lexeme) -> tuple[float, str] | None:
    """Return the similarity of two lemmas by a WordNet relation or by spelling, with its name."""
    if relation := _relation(a, b):
        return SIMILARITY[relation], relation
    # Two known words that merely look alike ("house", "mouse") are not one word.
    if not (a.senses and b.senses) or a.letters[:5] == b.letters[:5]:
        first, second = _bigrams(a.letters), _bigrams(b.letters)
        shared = 2 * len(first & second) / (len(first) + len(second))
        if shared >= _LEAST_SPELLING:
            return shared, "spelling"
    return None
