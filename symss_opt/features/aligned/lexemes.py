"""What the alignment knows about a word, and how two words are related."""

import re
from dataclasses import dataclass
from functools import lru_cache
from unicodedata import normalize

import numpy as np

from symss_opt.lexicon import entry, has_entry, rarity, word_vector
from symss_opt.syntax.vocabulary import words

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


@dataclass(frozen=True, slots=True)
class Lexeme:
    """A lemma with its senses and their relatives, as sets of synsets."""

    key: tuple[str, str]
    letters: str
    rarity: float
    vector: np.ndarray | None
    senses: frozenset[int]
    main_senses: frozenset[int]
    derived: frozenset[int]
    hypernyms: frozenset[int]
    similar: frozenset[int]
    antonyms: frozenset[int]
    #: All of the above, and the parts of its spelling that a variant would keep.
    neighbours: frozenset[int | str]
    #: What other words can hold among their neighbours.
    handles: frozenset[int | str]


@lru_cache(maxsize=2**15)
def lexeme(lemma: str, pos: str) -> Lexeme:
    """Look a lemma up once."""
    found = entry(lemma, pos)
    letters = _SPELLING_MARKS.sub("", normalize("NFKD", lemma)) or lemma
    senses = frozenset(found.senses)
    antonyms = found.antonyms | found.indirect_antonyms
    if pos == "a" and has_entry(lemma, "v"):
        # "is open" against "is closed", which parses as a passive.
        antonyms |= entry(lemma, "v").antonyms
    ends = [letters[:2], f"-{letters[-3:]}"]
    spelling = [letters[:5], f"={letters}"]
    if lemma.rpartition("_")[2] in _HAS_OPPOSITE:
        spelling.append("/")
    return Lexeme(
        key=(lemma, pos),
        letters=letters,
        rarity=rarity(lemma),
        vector=word_vector(lemma, pos),
        senses=senses,
        main_senses=frozenset(found.senses[:_MAIN_SENSES]),
        derived=found.derived,
        hypernyms=found.hypernyms,
        similar=found.similar,
        antonyms=antonyms,
        neighbours=senses.union(
            found.derived,
            found.hypernyms,
            found.similar,
            antonyms,
            spelling if senses else ends,
            [f"={stem}" for stem in _affirmed(letters)],
        ),
        handles=senses.union(ends, spelling),
    )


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
    if a.derived & b.senses or b.derived & a.senses:
        return "derivation"
    if a.senses & b.senses:
        return "rare synonym"
    if a.hypernyms & b.main_senses or b.hypernyms & a.main_senses:
        return "hypernym"
    if a.similar & b.senses or b.similar & a.senses:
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
