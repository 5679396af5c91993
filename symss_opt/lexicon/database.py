"""The compiled WordNet, shared by every measure."""

import math
from functools import cache

from symss_opt.lexicon.arrays import Arrays, Lists, cached_arrays, unpack_lines
from symss_opt.lexicon.compiler import compile_wordnet
from symss_opt.lexicon.source import lemmatiser_of
from symss_opt.lexicon.spelling import PARTS_OF_SPEECH

#: Raise it whenever the arrays or a measure's values change: caches are keyed by it.
VERSION = 2


class WordNet:
    """Read-only views of the compiled arrays. Relations are indexed by synset number."""

    def __init__(self, arrays: Arrays) -> None:
        words = unpack_lines(arrays["words"])
        self.numbers = dict(zip(words, range(len(words)), strict=True))
        self.lemmatiser = lemmatiser_of(unpack_lines(arrays["exceptions"]), self.senses)
        #: By word number: uses in the glosses and in SemCor.
        self._frequencies = arrays["frequencies"].data

        # By sense number.
        self._senses = Lists(arrays, "senses")
        self.synsets = self._senses.values
        self.counts = arrays["counts"].data
        self.derived = Lists(arrays, "derived")

        #: A position in `PARTS_OF_SPEECH`.
        self.pos = arrays["pos"].data
        self.hypernyms = Lists(arrays, "hypernyms")
        self.antonyms = Lists(arrays, "antonyms")
        self.attributes = Lists(arrays, "attributes")
        self.similar_to = Lists(arrays, "similar_to")
        self.similar = Lists(arrays, "similar")
        self.derivations = Lists(arrays, "derivations")

        # Hirst and St-Onge's link classes; those ending in "to" are followed backwards.
        self.up = Lists(arrays, "up")
        self.across = Lists(arrays, "across")
        self.across_to = Lists(arrays, "across_to")
        self.down_to = Lists(arrays, "down_to")

        self.ancestors = Lists(arrays, "ancestors")
        #: In links, beside ``ancestors.values``.
        self.distances = arrays["distances"].data
        #: Information content: smoothed, and as WordNet::Similarity has it.
        self.content = arrays["content"]
        self.raw_content = arrays["raw_content"].data
        self.raw_totals = arrays["raw_totals"].data

    def senses(self, word: str, pos: str) -> range:
        """Return the sense numbers of exactly this word, the most frequent first."""
        number = self.numbers.get(word)
        if number is None:
            return range(0)
        return self._senses.span(number * len(PARTS_OF_SPEECH) + PARTS_OF_SPEECH.index(pos))

    def rarity(self, word: str) -> float:
        """Return a word's inverse document frequency among the glosses."""
        number = self.numbers.get(word)
        return math.log(len(self.pos) / (1 + (0 if number is None else self._frequencies[number])))


def wordnet_arrays() -> Arrays:
    """Map the compiled arrays, fetching and compiling WordNet on first use."""
    return cached_arrays(f"wordnet-arrays-{VERSION}", compile_wordnet)


@cache
def wordnet() -> WordNet:
    """Return this process's WordNet."""
    return WordNet(wordnet_arrays())
