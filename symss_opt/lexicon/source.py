"""WordNet's database files, read into columns.

Synsets are numbered from 0 in the order noun, verb, adjective, adverb. A *sense* is one word in
one synset. NLTK's reader is not used: its 117,659 synset objects take several times as long to
build, and it refuses every file on a disk that forces group-writable modes. The folder's checksums
vouch for the files.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from symss_opt.languages import load_language
from symss_opt.resources.wordnet import LANGUAGE, wordnet_folder

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_POS_OF_KEY = dict(zip("12345", "nvara", strict=True))
_MARKER = re.compile(r"\((?:a|p|ip)\)")


@dataclass(frozen=True)
class Synset:
    """One line of a data file; ``pointers`` holds four fields for each."""

    pos: str
    words: list[str]
    pointers: list[str]
    gloss: str


@dataclass(frozen=True)
class Pointers:
    """Every pointer; the senses are -1 for a semantic one, which links whole synsets."""

    symbol: np.ndarray
    source: np.ndarray
    target: np.ndarray
    source_sense: np.ndarray
    target_sense: np.ndarray

    def of(self, symbols: str) -> np.ndarray:
        """Mark the pointers that have one of these space-separated symbols."""
        return np.isin(self.symbol, symbols.split())

    def semantic(self, symbols: str) -> np.ndarray:
        """Mark the semantic pointers that have one of these symbols."""
        return self.of(symbols) & (self.source_sense < 0)


class DatabaseFiles:
    """The synsets, senses, pointers and irregular forms of WordNet."""

    def __init__(self) -> None:
        self._folder = wordnet_folder()
        self.synsets = [
            _synset(pos, line)
            for pos, name in _FILES.items()
            for line in self._lines(f"data.{name}")
        ]
        self._numbers = synset_numbers()
        #: Word, part of speech and synset; a word's senses are adjacent, the most frequent first.
        self.senses = self._senses()
        self._sense_numbers = {(word, s): i for i, (word, _, s) in enumerate(self.senses)}
        self.counts = self._counts()
        self.pointers = self._pointers()
        self.exceptions = [
            f"{pos} {line}" for pos, name in _FILES.items() for line in self._lines(f"{name}.exc")
        ]

    def _lines(self, name: str) -> list[str]:
        return _lines(self._folder / name)

    def _senses(self) -> list[tuple[str, str, int]]:
        senses = [
            (fields[0], pos, self._numbers[pos, offset])
            for pos, name in _FILES.items()
            for fields in map(str.split, self._lines(f"index.{name}"))
            for offset in fields[-int(fields[2]) :]
        ]
        return sorted(senses, key=lambda sense: sense[0])

    def _counts(self) -> np.ndarray:
        """Return how often each sense is tagged in SemCor."""
        lines = map(str.split, self._lines("cntlist.rev"))
        tagged = {_MARKER.sub("", key): int(count) for key, _, count in lines}
        counts = np.zeros(len(self.senses), np.int32)
        for key, offset, *_ in map(str.split, self._lines("index.sense")):
            if key in tagged:
                word, kind = key.split("%")
                synset = self._numbers[_POS_OF_KEY[kind[0]], offset]
                counts[self._sense_numbers[word, synset]] += tagged[key]
        return counts

    def _pointers(self) -> Pointers:
        symbols, rows = [], []
        for source, synset in enumerate(self.synsets):
            fields = iter(synset.pointers)
            for symbol, offset, pos, words in zip(fields, fields, fields, fields, strict=True):
                target = self._numbers[pos, offset]
                symbols.append(symbol)
                senses = self._sense(source, words[:2]), self._sense(target, words[2:])
                rows.append((source, target, *senses))
        return Pointers(np.array(symbols), *np.array(rows).T)

    def _sense(self, synset: int, position: str) -> int:
        if position == "00":
            return -1
        return self._sense_numbers[self.synsets[synset].words[int(position, 16) - 1], synset]


def synset_numbers() -> dict[tuple[str, str], int]:
    """Give each synset's number by its part of speech and offset."""
    folder = wordnet_folder()
    places = [(pos, line[:8]) for pos, n in _FILES.items() for line in _lines(folder / f"data.{n}")]
    return {place: number for number, place in enumerate(places)}


def lemmatiser_of(exceptions: Iterable[str], is_known: Callable[[str, str], object]) -> Any:
    """Build the lemmatiser of WordNet's own words, from lines of ``pos form base...``."""
    irregular: dict[tuple[str, str], list[str]] = {}
    for pos, form, *bases in map(str.split, exceptions):
        irregular.setdefault((form, pos), []).extend(bases)
    return load_language(LANGUAGE).vocabulary.lemmatiser(is_known, irregular)


def _lines(path: Path) -> list[str]:
    # The licence heads each file, on indented lines.
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line[0] != " "]


def _synset(pos: str, line: str) -> Synset:
    head, gloss = line.split("|")
    fields = _MARKER.sub("", head).split()
    end = 4 + 2 * int(fields[3], 16)
    words = [word.lower() for word in fields[4:end:2]]
    return Synset(pos, words, fields[end + 1 : end + 1 + 4 * int(fields[end])], gloss)
