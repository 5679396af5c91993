"""Word measures beside NLTK's ``path_similarity``, on nouns that were not asked before."""

import random
import time
import warnings
from collections.abc import Callable
from functools import partial

import nltk.data
from nltk.corpus.reader import WordNetCorpusReader

from experiments.speed.ratio import Ratio, at_least
from symss_opt import word_similarity_matrix
from symss_opt._names import MEASURES
from symss_opt.lexicon import rarity
from symss_opt.resources.wordnet import wordnet_folder

N_WORDS = 300
N_PEER_WORDS = 40
#: Everyday nouns, which have more senses and links than WordNet's many rare ones.
MAX_RARITY = 9.0


class _Reader(WordNetCorpusReader):
    """NLTK's reader for a folder of our own, with no mapping to an installed edition."""

    def map_wn(self, version: str = "wordnet") -> None:
        return None


def _nltk_reader() -> WordNetCorpusReader:
    folder = str(wordnet_folder())
    nltk.data.path.append(folder)
    with warnings.catch_warnings(action="ignore"):  # It has no multilingual data.
        return _Reader(folder, None)


def _nltk_matrix(reader: WordNetCorpusReader, rows: list[str], columns: list[str]) -> list[float]:
    senses = {word: reader.synsets(word, "n") for word in rows + columns}
    return [
        max(x.path_similarity(y) for x in senses[a] for y in senses[b])
        for a in rows
        for b in columns
    ]


def _pairs_a_second(matrix: Callable[[list[str], list[str]], object], words: list[str]) -> float:
    start = time.perf_counter()
    matrix(words, words)
    return len(words) ** 2 / (time.perf_counter() - start)


def measure() -> list[Ratio]:
    """Time each measure on its own sample of nouns, with WordNet already loaded on both sides."""
    reader = _nltk_reader()
    nouns = sorted(word for word in reader.all_lemma_names("n") if rarity(word) < MAX_RARITY)
    random.Random(0).shuffle(nouns)
    peer = _pairs_a_second(partial(_nltk_matrix, reader), nouns[-N_PEER_WORDS:])
    ratios = []
    for number, name in enumerate(MEASURES):
        matrix = partial(word_similarity_matrix, pos="n", measure=name)
        matrix(["entity"], ["thing"])
        ours = _pairs_a_second(matrix, nouns[number * N_WORDS : (number + 1) * N_WORDS])
        detail = f"{ours:,.0f} against {peer:,.0f} word pairs a second"
        target = 20 if name == "hso" else 200
        ratios.append(at_least(f"{name} against NLTK's path", ours / peer, target, detail))
    return ratios
