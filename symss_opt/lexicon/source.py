"""WordNet's database files, read into columns.

Synsets are numbered from 0 in the order noun, verb, adjective, adverb. A *sense* is one word in
one synset. NLTK's reader is not used: its 117,659 synset objects take several times as long to
build, and it refuses every file on a disk that forces group-writable modes. The folder's checksums
vouch for the files.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from symss_opt.resources.wordnet import wordnet_folder

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_POS_OF_KEY = dict(zip("12345", "nvara", strict=True))
_MARKER = re.compile(r"\((?:a|p|ip)\)")


@dataclass(frozen=True)
class Synset:
    """One line of a data file; ``pointers`` holds four fields for each."""

    pos: str
    offset: str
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
        self._numbers = {(s.pos, s.offset): number for number, s in enumerate(self.synsets)}
        #: Word, part of speech and synset; a word's senses are adjacent, the most frequent first.
        self.senses = self._senses()
        self._sense_numbers = {(word, s): i for i, (word, _, s) in enumerate(self.senses)}
        self.counts = self._counts()
        self.pointers = self._pointers()
        self.exceptions = [
            f"{pos} {line}" for pos, name in _FILES.items() for line in self._lines(f"{name}.exc")
        ]

    def _lines(self, name: str) -> list[str]:
        text = (self._folder / name).read_text(encoding="utf-8")
        # The licence heads each file, on indented lines.
        return [line for line in text.splitlines() if line[0] != " "]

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


def read_exceptions(lines: Iterable[str]) -> dict[tuple[str, str], list[str]]:
    """Map each irregular form and its part of speech to its bases, from ``pos form base...``."""
    irregular: dict[tuple[str, str], list[str]] = {}
    for pos, form, *bases in map(str.split, lines):
        irregular.setdefault((form, pos), []).extend(bases)
    return irregular


def _synset(pos: str, line: str) -> Synset:
    head, gloss = line.split("|")
    fields = _MARKER.sub("", head).split()
    end = 4 + 2 * int(fields[3], 16)
    words = [word.lower() for word in fields[4:end:2]]
    return Synset(pos, fields[0], words, fields[end + 1 : end + 1 + 4 * int(fields[end])], gloss)
