"""The words of another language, as senses of WordNet's synsets and as vectors of a spaCy model."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np

from symss_opt._progress import note
from symss_opt.languages import CODES, load_language
from symss_opt.languages.language import Vocabulary
from symss_opt.lexicon.arrays import (
    Arrays,
    Lists,
    cached_arrays,
    pack_lines,
    pack_lists,
    unpack_lines,
)
from symss_opt.lexicon.database import VERSION, WordNet, wordnet
from symss_opt.lexicon.source import synset_numbers
from symss_opt.lexicon.spelling import PARTS_OF_SPEECH, normalise
from symss_opt.resources.lemma_lists import lemma_file
from symss_opt.resources.spacy_model import model_path
from symss_opt.resources.store import resource_path

#: The largest component of a stored vector.
_BYTE = 127


class Translations:
    """Answers for a language's words what `WordNet` does for its own."""

    def __init__(self, arrays: Arrays, vocabulary: Vocabulary) -> None:
        words = unpack_lines(arrays["words"])
        #: The model's words come first, from the most frequent down.
        self.numbers = dict(zip(words, range(len(words)), strict=True))
        self.lemmatiser = vocabulary.lemmatiser(self.senses)
        self._senses = Lists(arrays, "senses")
        self._rows, self._vectors = arrays["rows"].data, arrays["vectors"]

    def senses(self, word: str, pos: str) -> list[int]:
        """Return, for each synset of exactly this word, the most frequent sense that it has."""
        number = self.numbers.get(word)
        if number is None:
            return []
        return self._senses[number * len(PARTS_OF_SPEECH) + PARTS_OF_SPEECH.index(pos)]

    def rarity(self, word: str) -> float:
        """Estimate a word's inverse document frequency from its rank, by Zipf's law."""
        most = len(wordnet().pos)
        return math.log(min(self.numbers.get(word, most) + 2, most))

    def vector(self, word: str) -> np.ndarray | None:
        """Return the model's vector of a word, of any length."""
        number = self.numbers.get(word, len(self._rows))
        return self._vectors[self._rows[number]] if number < len(self._rows) else None


def word_index(language: str) -> WordNet | Translations:
    """Return the table in which a language's words are looked up."""
    return translations(language) or wordnet()


@cache
def translations(language: str) -> Translations | None:
    """Return this process's table for a language; None if its words are WordNet's own."""
    arrays = translation_arrays(language)
    return Translations(arrays, load_language(language).vocabulary) if arrays else None


def translation_arrays(language: str) -> Arrays:
    """Map a language's arrays, fetching its lists and compiling them on first use."""
    if not load_language(language).vocabulary.lists:
        return {}
    return cached_arrays(_resource(language), partial(_compile, language))


def repair_translations() -> None:
    """Compile again each language's arrays that are in the cache and damaged."""
    for language in CODES:
        if resource_path(_resource(language)).exists():
            translation_arrays(language)


def _resource(language: str) -> str:
    return f"words-{language}-{VERSION}"


def _compile(language: str) -> Arrays:
    vocabulary = load_language(language).vocabulary
    files = [lemma_file(*each) for each in vocabulary.lists]
    rows, vectors = _model_vectors(vocabulary)
    net, synset_of = wordnet(), synset_numbers()
    note(f"Compiling the {load_language(language).name} words (once) ...")
    best_sense = {net.synsets[s]: s for s in np.argsort(net.counts, kind="stable").tolist()}
    votes = Counter(entry for file in files for entry in set(_entries(file, vocabulary)))
    numbers = {word: number for number, word in enumerate(rows)}
    senses = sorted(
        # A sense that several lists give comes first, and among those the one most used.
        (-n_lists, -net.counts[sense], word, PARTS_OF_SPEECH.index(place[0]), sense)
        for (word, place), n_lists in votes.items()
        if (sense := best_sense.get(synset_of.get(place, -1))) is not None
    )
    owners = [
        numbers.setdefault(word, len(numbers)) * len(PARTS_OF_SPEECH) + pos
        for _, _, word, pos, _ in senses
    ]
    return {
        "words": pack_lines(numbers),
        "rows": np.array(list(rows.values()), np.int32),
        "vectors": vectors,
        **pack_lists(
            "senses", len(numbers) * len(PARTS_OF_SPEECH), owners, [s[-1] for s in senses]
        ),
    }


def _entries(file: Path, vocabulary: Vocabulary) -> Iterator[tuple[str, tuple[str, str]]]:
    """Yield each lemma with its synset's part of speech and offset."""
    for line in file.read_text(encoding="utf-8").splitlines():
        synset, kind, lemma = [*line.split("\t"), "", ""][:3]
        if kind.endswith("lemma") and (word := normalise(lemma, vocabulary.distinct_letters)):
            offset, _, pos = synset.replace("-s", "-a").partition("-")
            yield word, (pos, offset)
            if pos == "v":  # The parser takes the "se" of "quejarse" for a word of its own.
                yield word.removesuffix(vocabulary.reflexive_ending), (pos, offset)


def _model_vectors(vocabulary: Vocabulary) -> tuple[dict[str, int], np.ndarray]:
    """Give the row of each word of the model, the most frequent first, and the rows as bytes."""
    from spacy.vocab import Vocab

    vocab = Vocab().from_disk(model_path(vocabulary.model) / "vocab")
    rows: dict[str, int] = {}
    for key, row in vocab.vectors.key2row.items():
        if (word := vocab.strings[key]).isalpha():
            rows.setdefault(normalise(word, vocabulary.distinct_letters), row)
    vectors = np.array(vocab.vectors.data, float)
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    # All words lean one way, which would make any two alike.
    vectors -= vectors.mean(axis=0)
    return rows, np.rint(vectors * _BYTE / abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
