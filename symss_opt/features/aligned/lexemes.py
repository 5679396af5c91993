"""What the alignment knows about a word, and how two words are related."""

import re
from functools import cached_property, lru_cache

from symss_opt.languages import load_language
from symss_opt.lexicon import Entry, entry, has_entry, rarity, word_vector
from symss_opt.lexicon.spelling import decomposed

#: The similarity of two words in each relation. Synonyms stay below 1, as the sense that two words
#: share may not be the one in use.
SIMILARITY = {
    "same": 1.0,
    "compound": 0.95,
    "part": 0.95,
    "synonym": 0.9,
    "derivation": 0.85,
    "negated antonym": 0.8,
    "encoder": 0.8,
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

#: Two words with one beginning are of one family if the measure finds them this alike.
_LEAST_KINSHIP = 0.25

#: Accents, hyphens, stops and apostrophes, in which the spellings of one word differ. They count
#: between two digits, and in a grade such as "b-".
_SPELLING_MARKS = re.compile(
    r"(?!(?<=\d).\d|(?<=^.)-$|(?<=^..)-$)[\u0300-\u036f\u2010-\u2015_.'’ -]"
)


class Lexeme:
    """A lemma. Its relatives are looked up only when needed, as most words find their twin."""

    def __init__(self, lemma: str, pos: str, code: str) -> None:
        language = load_language(code)
        self.key, self.code, self.meaning = (lemma, pos), code, language.meaning
        parted = decomposed(lemma, language.vocabulary.distinct_letters)
        self.letters = _SPELLING_MARKS.sub("", parted) or lemma
        self.rarity = rarity(lemma, code)
        self.vector = word_vector(lemma, pos, code)

    @cached_property
    def entry(self) -> Entry:
        """Its synsets, and their relatives."""
        return entry(*self.key, self.code)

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
        # "is open" stands against "is closed", which parses as a passive.
        as_verb = self._entry_as("v").antonyms if self.key[1] == "a" else ()
        as_adjective = self.as_adjective.antonyms
        return self.entry.antonyms.union(self.entry.indirect_antonyms, as_verb, as_adjective)

    @cached_property
    def as_adjective(self) -> Entry:
        """The entry under which WordNet opposes "north" to "south", whatever their use here."""
        return self._entry_as("a") if self.key[1] in ("n", "r") else self.entry

    @cached_property
    def classes(self) -> frozenset[int]:
        """What its first sense as a noun is a kind of. That covers "red", though not a verb."""
        lemma, pos = self.key
        return entry(f"{lemma}#n#1", "n", self.code).hypernyms if pos in ("n", "a") else frozenset()

    @cached_property
    def affirmed(self) -> list[str]:
        """Its letters without a negative prefix, for the opposites that WordNet does not list."""
        if self.letters in self.meaning.false_negatives:
            return []
        prefixes = self.meaning.negative_prefixes + (
            () if self.senses else self.meaning.doubtful_prefixes
        )
        stems = [self.letters[len(p) :] for p in prefixes if self.letters.startswith(p)]
        return [stem for stem in stems if len(stem) > 3]

    @cached_property
    def handles(self) -> frozenset[int | str]:
        """What another word must hold among its `neighbours` to be related to this one."""
        return self.senses.union(self.as_adjective.senses, self._stems(), self._ends())

    @cached_property
    def neighbours(self) -> frozenset[int | str]:
        """Its synsets, their relatives, and the parts of its spelling that a variant keeps."""
        found = self.entry
        spelling = self._stems() if self.senses else self._ends()
        affirmed = [f"={stem}" for stem in self.affirmed]
        relatives = found.derived, found.hypernyms, found.similar, self.antonyms
        return self.senses.union(*relatives, spelling, affirmed)

    def _entry_as(self, pos: str) -> Entry:
        lemma = self.key[0]
        return entry(lemma, pos, self.code) if has_entry(lemma, pos, self.code) else self.entry

    def _stems(self) -> list[str]:
        has_opposite = self.key[0].rpartition("_")[2] in self.meaning.opposable
        return [self.letters[:5], f"={self.letters}", *["/"] * has_opposite]

    def _ends(self) -> list[str]:
        return [self.letters[:2], f"-{self.letters[-3:]}"]


@lru_cache(maxsize=2**15)
def lexeme(lemma: str, pos: str, code: str) -> Lexeme:
    """Look a lemma up once."""
    return Lexeme(lemma, pos, code)


def could_be_rivals(a: Lexeme, b: Lexeme) -> bool:
    """Say whether two words are kinds of one thing in any of their senses."""
    return bool(a.entry.hypernyms & b.entry.hypernyms or a.classes & b.classes)


def are_rivals(a: Lexeme, b: Lexeme) -> bool:
    """Say whether two words are first of all kinds of one thing, or are two codes."""
    return bool(a.classes & b.classes) or not (a.letters.isalpha() or b.letters.isalpha())


def _bigrams(letters: str) -> set[tuple[str, str]]:
    return set(zip(f"^{letters}", f"{letters}$", strict=True))


def _relation(a: Lexeme, b: Lexeme) -> str | None:
    if (
        a.key[1] == b.key[1] == "n"
        and "/".join(sorted((a.letters, b.letters))) in a.meaning.two_sexes
    ):
        return "antonym"
    if a.main_senses & b.main_senses:
        return "synonym"
    (stem, _, particle), (other_stem, _, other) = a.key[0].rpartition("_"), b.key[0].rpartition("_")
    if stem == other_stem and a.meaning.are_opposite(particle, other):
        return "antonym"
    negated = a.letters in b.affirmed or b.letters in a.affirmed
    is_opposed = negated or a.as_adjective.antonyms.intersection(b.as_adjective.senses)
    if a.antonyms & b.senses or b.antonyms & a.senses or (is_opposed and a.key[1] == b.key[1]):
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


def relate(a: Lexeme, b: Lexeme, measured: float) -> tuple[float, str] | None:
    """Return the similarity of two lemmas by a WordNet relation or by spelling, with its name."""
    if relation := _relation(a, b):
        return SIMILARITY[relation], relation
    # In a code, every character counts.
    if not (a.letters.isalpha() and b.letters.isalpha()):
        return None
    relation = "spelling"
    if a.senses and b.senses:
        # Two known words that look alike are not one word. At most they are of one family, as
        # "economy" and "economist" are; "Austria" and "Australia" are two of a kind.
        is_family = a.letters[:5] == b.letters[:5] and measured >= _LEAST_KINSHIP
        if not is_family or (a.key[1] == b.key[1] and could_be_rivals(a, b)):
            return None
        relation = "same stem"
    first, second = _bigrams(a.letters), _bigrams(b.letters)
    shared = 2 * len(first & second) / (len(first) + len(second))
    return (shared, relation) if shared >= _LEAST_SPELLING else None
