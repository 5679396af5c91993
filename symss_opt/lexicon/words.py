"""What WordNet knows of one word: its senses, its relatives and its rarity."""

import re
from bisect import bisect_left
from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

from symss_opt._names import DEFAULT_LANGUAGE
from symss_opt.languages import load_language
from symss_opt.lexicon.database import wordnet
from symss_opt.lexicon.spelling import PARTS_OF_SPEECH, normalise, spellings
from symss_opt.lexicon.translations import word_index

#: A word and its part of speech: "n", "v", "a", "r", or anything else for all four.
Key = tuple[str, str]
#: The same, and the code of its language.
Query = tuple[str, str, str]

#: Entries in each per-word cache: above the working vocabulary of a large corpus.
CACHE_SIZE = 2**15

#: The share of its uses that each of two synonyms must have in their common senses: where the first
#: is one of them, where it is not, and over all parts of speech.
_LEAST_SHARE_OF_FIRST, _LEAST_SHARE, _LEAST_OVERALL = 0.2, 0.45, 0.15
#: What is added to each sense's count, as most senses were never counted.
_UNSEEN_USES = 0.5

_ADVERB = PARTS_OF_SPEECH.index("r")
_ONE_SENSE = re.compile(r"(.+)#([nvar])#(\d{1,3})")


class Senses(NamedTuple):
    """A word as looked up. Two that share an identity are the same word, or synonyms."""

    senses: tuple[int, ...]
    synsets: tuple[int, ...]
    identities: frozenset[int | str]


class Entry(NamedTuple):
    """A word's synsets, the most frequent first, and the synsets related to any of them."""

    senses: tuple[int, ...]
    antonyms: frozenset[int]
    indirect_antonyms: frozenset[int]
    derived: frozenset[int]
    hypernyms: frozenset[int]
    similar: frozenset[int]


def _parts_of_speech(pos: str | None) -> tuple[str, ...]:
    return (pos,) if pos in PARTS_OF_SPEECH else PARTS_OF_SPEECH


def _forms(word: str, pos: str, language: str, as_given: bool) -> list[str]:
    """List the entries that a word stands for in one part of speech."""
    counts, index = wordnet().counts, word_index(language)

    def uses(form: str) -> int:
        return sum(counts[sense] for sense in index.senses(form, pos))

    for spelling in (word, *spellings(word, load_language(language).vocabulary)):
        bases = index.lemmatiser.bases(spelling, pos)
        if index.senses(spelling, pos):
            # "men" has an entry yet mostly means "man"; "physics" does not mean "physic".
            return [spelling, *(b for b in bases if not as_given and uses(b) > uses(spelling))]
        if bases:
            return [max(index.lemmatiser.likely(bases), key=uses)]
    return []


def listed_form(text: str, language: str) -> str:
    """Write a word as the tables of its language do."""
    return normalise(text, load_language(language).vocabulary.distinct_letters)


@lru_cache(CACHE_SIZE)
def look_up(
    text: str, pos: str, language: str = DEFAULT_LANGUAGE, as_given: bool = False
) -> Senses:
    """Find a word's senses, or the one that ``word#pos#number`` names.

    Unless ``as_given``, a likelier base form adds its senses, and a word that has none in this
    part of speech is looked up in all four.
    """
    net, index, word = wordnet(), word_index(language), listed_form(text, language)
    forms: list[Key] = []
    if named := _ONE_SENSE.fullmatch(word):
        senses = list(index.senses(named[1], named[2])[int(named[3]) - 1 : int(named[3])])
    else:
        for choices in (_parts_of_speech(pos), () if as_given else PARTS_OF_SPEECH):
            forms = forms or [(f, p) for p in choices for f in _forms(word, p, language, as_given)]
        senses = [sense for form in forms for sense in index.senses(*form)]
    if len(forms) > 1:
        senses = sorted(dict.fromkeys(senses), key=lambda sense: -net.counts[sense])
    synsets = tuple(net.synsets[sense] for sense in senses)
    return Senses(tuple(senses), synsets, frozenset([word, *(form for form, _ in forms), *synsets]))


def _opposites(synsets: Collection[int]) -> frozenset[int]:
    """Return the antonyms of these synsets and of those like them, and all that are like these."""
    net = wordnet()
    antonyms = net.antonyms.union([*synsets, *net.similar_to.union(synsets)])
    return antonyms | net.similar_to.union(antonyms)


@cache
def _adverbs() -> dict[int, list[int]]:
    """List the adverbs that derive from each adjective."""
    net = wordnet()
    adverbs: dict[int, list[int]] = {}
    for adverb in range(bisect_left(net.pos, _ADVERB), len(net.pos)):
        for adjective in net.derivations[adverb]:
            adverbs.setdefault(adjective, []).append(adverb)
    return adverbs


@lru_cache(CACHE_SIZE)
def entry(lemma: str, pos: str, language: str = DEFAULT_LANGUAGE) -> Entry:
    """Return a word's synsets and their relatives; all are empty for an unknown word."""
    net = wordnet()
    senses, synsets, _ = look_up(lemma, pos, language)
    antonyms = net.antonyms.union(synsets)
    # An adverb is opposed to the adverbs of the adjectives that oppose its own.
    adjectives = net.derivations.union(s for s in synsets if net.pos[s] == _ADVERB)
    adverbs = {adverb for s in _opposites(adjectives) for adverb in _adverbs().get(s, ())}
    parents = net.hypernyms.union(synsets)
    return Entry(
        senses=synsets,
        antonyms=antonyms,
        indirect_antonyms=(_opposites(synsets) | adverbs).difference(antonyms, synsets),
        derived=net.derived.union(senses) | net.attributes.union(synsets),
        hypernyms=parents | net.hypernyms.union(parents),
        similar=net.similar.union(synsets),
    )


def has_entry(lemma: str, pos: str | None = None, language: str = DEFAULT_LANGUAGE) -> bool:
    """Say whether exactly this lower-case form, such as ``"give_up"``, has a sense."""
    index, word = word_index(language), _unaccented(lemma, language)
    return word in index.numbers and any(index.senses(word, p) for p in _parts_of_speech(pos))


def has_sense(word: str, pos: str, language: str = DEFAULT_LANGUAGE) -> bool:
    """Say whether a word, in any inflection, can be of this part of speech."""
    return bool(look_up(word, pos, language, as_given=True).senses)


def are_main_synonyms(first: str, second: str, pos: str, language: str = DEFAULT_LANGUAGE) -> bool:
    """Say whether two lemmas mean one thing in their main uses, and not only in some."""
    this, other = (look_up(word, pos, language, as_given=True) for word in (first, second))
    shared, counts = set(this.synsets).intersection(other.synsets), wordnet().counts

    def share(word: Senses) -> float:
        uses = [counts[sense] + _UNSEEN_USES for sense in word.senses]
        return sum([n for n, s in zip(uses, word.synsets, strict=True) if s in shared]) / sum(uses)

    if not shared:
        return False
    # An adverb's senses lie close together.
    is_first = this.synsets[0] == other.synsets[0] or pos == "r"
    least = _LEAST_SHARE_OF_FIRST if is_first else _LEAST_SHARE
    # "Buy" and "steal" are synonyms as nouns, which they seldom are.
    overall = (look_up(word, "", language, as_given=True) for word in (first, second))
    return min(share(this), share(other)) >= least and min(map(share, overall)) >= _LEAST_OVERALL


def rarity(lemma: str, language: str = DEFAULT_LANGUAGE) -> float:
    """Return a word's inverse document frequency: near 0 for "the", 11.7 when unknown."""
    return word_index(language).rarity(_unaccented(lemma, language))


def _unaccented(lemma: str, language: str) -> str:
    return lemma if lemma.isascii() else lemma.translate(load_language(language).writing.accents)
