"""The one-time compilation of WordNet to the arrays that `database.WordNet` reads."""

import re
from collections import Counter
from functools import cache

import numpy as np

from symss_opt._progress import note
from symss_opt.lexicon.arrays import Arrays, Lists, pack_lines, pack_lists
from symss_opt.lexicon.source import DatabaseFiles, lemmatiser_of
from symss_opt.lexicon.spelling import PARTS_OF_SPEECH, contains

_TOKEN = re.compile(r"[a-z0-9]+(?:[-'][a-z0-9]+)*")
_LONGEST_COMPOUND = 3

_HYPERNYMS, _HYPONYMS = "@ @i", "~ ~i"


def compile_wordnet() -> Arrays:
    """Read WordNet and return its words, glosses, relations and taxonomy as arrays."""
    source = DatabaseFiles()
    note("Compiling WordNet (once) ...")
    relations = _relations(source)
    return {
        "exceptions": pack_lines(source.exceptions),
        "pos": np.array([PARTS_OF_SPEECH.index(s.pos) for s in source.synsets], np.int8),
        "counts": source.counts,
        **_words(source),
        **relations,
        **_taxonomy(source, Lists(relations, "hypernyms")),
    }


def _words(source: DatabaseFiles) -> Arrays:
    """Index the senses by word and part of speech, and the glosses' words by synset."""
    numbers: dict[str, int] = {}
    sense_words = np.array([numbers.setdefault(word, len(numbers)) for word, _, _ in source.senses])
    sense_pos = [PARTS_OF_SPEECH.index(pos) for _, pos, _ in source.senses]
    # Words such as "the" have no entry, but they get a number and so a frequency.
    pieces = {
        name: np.array(
            [
                (synset, numbers.setdefault(word, len(numbers)))
                for synset, words in enumerate(texts)
                for word in words
            ]
        ).T
        for name, texts in _glosses(source).items()
    }
    frequencies = np.bincount(sense_words, source.counts, len(numbers))
    arrays = {"words": pack_lines(numbers)}
    for name, (synsets, words) in pieces.items():
        frequencies += np.bincount(words, minlength=len(numbers))
        arrays |= pack_lists(name, len(source.synsets), synsets, words)
    rows = sense_words * len(PARTS_OF_SPEECH) + sense_pos
    synsets = [synset for _, _, synset in source.senses]
    arrays |= pack_lists("senses", len(numbers) * len(PARTS_OF_SPEECH), rows, synsets)
    return arrays | {"frequencies": frequencies}


def _glosses(source: DatabaseFiles) -> dict[str, list[list[str]]]:
    """List the distinct base forms in each synset's definition, and in its examples."""
    counts: Counter[tuple[str, str]] = Counter()
    for (word, pos, _), count in zip(source.senses, source.counts.tolist(), strict=True):
        counts[word, pos] += count + 1
    lemmatiser = lemmatiser_of(source.exceptions, lambda *key: key in counts)
    compounds = {word for word, _ in counts if "_" in word}
    openers = {word.partition("_")[0] for word in compounds}

    @cache
    def base(token: str) -> str:
        token = token.removesuffix("'s")
        forms = [
            (f, pos) for pos in PARTS_OF_SPEECH for f in (token, *lemmatiser.bases(token, pos))
        ]
        return max(forms, key=counts.__getitem__)[0]

    def words(text: str) -> list[str]:
        tokens = _TOKEN.findall(text.lower())
        # A compound is added to its parts, so that these keep their full frequency.
        joined = [
            compound
            for start, token in enumerate(tokens)
            if token in openers
            for length in range(2, _LONGEST_COMPOUND + 1)
            if (compound := "_".join(tokens[start : start + length])) in compounds
        ]
        return list(dict.fromkeys([*map(base, tokens), *joined]))

    parts = [synset.gloss.partition('"') for synset in source.synsets]
    return {
        "definitions": [words(definition) for definition, _, _ in parts],
        "examples": [words(examples) for _, _, examples in parts],
    }


def _relations(source: DatabaseFiles) -> Arrays:
    """Group the pointers into the relations that the measures and the entries follow."""
    pointers, n_synsets = source.pointers, len(source.synsets)
    up = pointers.semantic(f"{_HYPERNYMS} %m %s %p")
    down = pointers.semantic(f"{_HYPONYMS} #m #s #p * >")
    across = pointers.semantic("= &") | _of_first_word(source, pointers.of("^ ! \\"))
    forward = {
        "hypernyms": pointers.semantic(_HYPERNYMS),
        "antonyms": pointers.of("!"),
        "attributes": pointers.of("="),
        "similar_to": pointers.of("&"),
        "similar": pointers.of("& ^ $"),
        "domains": pointers.of(";c"),
        "derivations": pointers.of("+ \\ <"),
        "up": up,
        "across": across,
    }
    arrays: Arrays = {}
    for name, kept in forward.items():
        arrays |= pack_lists(name, n_synsets, pointers.source[kept], pointers.target[kept])
    for name, kept in {"down_to": down, "across_to": across}.items():
        arrays |= pack_lists(name, n_synsets, pointers.target[kept], pointers.source[kept])
    # Derivation links words, not synsets. Pertainyms and participles point one way only.
    kept = pointers.of("+ \\ <") & (pointers.source_sense >= 0)
    senses = np.concatenate([pointers.source_sense[kept], pointers.target_sense[kept]])
    synsets = np.concatenate([pointers.target[kept], pointers.source[kept]])
    return arrays | pack_lists("derived", len(source.senses), senses, synsets)


def _of_first_word(source: DatabaseFiles, candidates: np.ndarray) -> np.ndarray:
    """Keep the word pointers that WordNet::Similarity follows for a synset's first word."""
    kept = candidates.copy()
    for index in np.flatnonzero(candidates):
        words = source.synsets[source.pointers.source[index]].words
        sense = source.pointers.source_sense[index]
        # It reads word number 0 of a semantic pointer as the last word.
        kept[index] = contains(words[-1] if sense < 0 else source.senses[sense][0], words[0])
    return kept


def _taxonomy(source: DatabaseFiles, hypernyms: Lists) -> Arrays:
    """List each noun's and verb's ancestors with their distances, and the information content."""
    pos = np.array([synset.pos for synset in source.synsets])
    rows = []
    for synset in np.flatnonzero((pos == "n") | (pos == "v")).tolist():
        distances, queue = {synset: 0}, [synset]
        for node in queue:
            for parent in hypernyms[node]:
                if parent not in distances:
                    distances[parent] = distances[node] + 1
                    queue.append(parent)
        rows += [(synset, *ancestor) for ancestor in distances.items()]
    synsets, ancestors, distance = np.array(rows).T
    direct = np.bincount([synset for _, _, synset in source.senses], source.counts)
    # Add-one smoothing, with each descendant counted once however many routes lead to it.
    smoothed = np.bincount(ancestors, direct[synsets] + 1, len(pos))
    tops = np.diff(hypernyms.starts) == 0
    tagged = _tagged_frequencies(source, direct, tops)
    content, raw_content, raw_totals = np.zeros(len(pos)), np.zeros(len(pos)), []
    for members in (pos == "n", pos == "v"):
        content[members] = np.log((direct[members] + 1).sum() / smoothed[members])
        raw_totals.append(tagged[members & tops].sum())
        seen = members & (tagged > 0)
        raw_content[seen] = np.log(raw_totals[-1] / tagged[seen])
    return pack_lists("ancestors", len(pos), synsets, ancestors) | {
        "distances": distance.astype(np.int8),
        "content": content,
        "raw_content": raw_content,
        "raw_totals": np.array(raw_totals),
    }


def _tagged_frequencies(source: DatabaseFiles, direct: np.ndarray, tops: np.ndarray) -> np.ndarray:
    """Count as ``ic-semcor.dat`` does: down from the tops, once for every route, unsmoothed."""
    pointers = source.pointers
    kept = pointers.semantic(_HYPONYMS)
    packed = pack_lists("hyponyms", len(direct), pointers.source[kept], pointers.target[kept])
    hyponyms = Lists(packed, "hyponyms")
    frequencies = np.zeros(len(direct))

    def count(synset: int) -> float:
        frequencies[synset] = direct[synset] + sum(map(count, hyponyms[synset]))
        return frequencies[synset]

    for top in np.flatnonzero(tops).tolist():
        count(top)
    return frequencies
