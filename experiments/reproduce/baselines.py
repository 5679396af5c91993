"""Mihalcea et al.'s measure and the simple baselines, run on the same pairs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from math import log

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from experiments.reproduce.protocol import Outcome, Study
from experiments.tf_idf import cosines
from symss_opt.lexicon import Key, similarity_blocks
from symss_opt.syntax import Analysis

MIHALCEA = "Mihalcea et al."


def baselines(study: Study) -> dict[str, Outcome]:
    """Run Mihalcea et al.'s measure with each word measure and their mean, then the simple ones."""
    idf = inverse_frequency([text for pair in study.analyses[: study.n_train] for text in pair])
    scores = {m: mihalcea_scores(study.analyses, m, idf) for m in study.config.measures}
    coin = np.random.default_rng(study.config.seed).random(len(study.y_test)) < 0.5
    return {
        MIHALCEA: study.decide(np.mean(list(scores.values()), axis=0)),
        **{f"{measure} Mihalcea": study.decide(values) for measure, values in scores.items()},
        "tf-idf cosine": study.decide(tfidf_scores(study.pairs, study.train.pairs)),
        "random": Outcome(coin, 0.5),
        "always yes": Outcome(np.ones_like(coin), study.y_train.mean()),
    }


def tfidf_scores(pairs: Sequence[tuple[str, str]], train: Sequence[tuple[str, str]]) -> np.ndarray:
    """Return the cosine of tf-idf vectors, with document frequencies from the training pairs."""
    # Words unseen in training stay in the vocabulary, with the highest idf.
    vocabulary = TfidfVectorizer().fit(text for pair in pairs for text in pair).vocabulary_
    model = TfidfVectorizer(vocabulary=vocabulary).fit(text for pair in train for text in pair)
    return cosines(model, pairs)


def inverse_frequency(texts: Sequence[Analysis]) -> Callable[[str], float]:
    """Return the smoothed idf of a lemma, with each text as a document."""
    counts = Counter(lemma for text in texts for lemma in {word.lemma for word in text.words})
    return lambda lemma: log((len(texts) + 2) / (counts[lemma] + 1))


def mihalcea_scores(
    pairs: Sequence[tuple[Analysis, Analysis]], measure: str, idf: Callable[[str], float]
) -> np.ndarray:
    """Give each word its best match of the same part of speech; average by idf, both ways."""
    return np.array([_mihalcea(_by_pos(a), _by_pos(b), measure, idf) for a, b in pairs])


def _by_pos(text: Analysis) -> dict[str, list[Key]]:
    keys = defaultdict(list)
    for word in text.words:
        keys[word.pos].append((word.lemma, word.pos))
    return keys


def _mihalcea(
    first: dict[str, list[Key]],
    second: dict[str, list[Key]],
    measure: str,
    idf: Callable[[str], float],
) -> float:
    blocks = [(keys, second[pos]) for pos, keys in first.items() if pos in second]
    matched = np.zeros(2)
    for block, matrix in zip(blocks, similarity_blocks(blocks, measure), strict=True):
        for side, keys in enumerate(block):
            matched[side] += matrix.max(axis=1 - side) @ [idf(lemma) for lemma, _ in keys]
    totals = [
        sum(idf(lemma) for keys in text.values() for lemma, _ in keys) for text in (first, second)
    ]
    return float(np.mean(matched / totals)) if all(totals) else 0.0
