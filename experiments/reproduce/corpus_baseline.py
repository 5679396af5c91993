"""Islam and Inkpen's measure on the study's pairs, with its open settings chosen in training."""

from itertools import product

import numpy as np

from experiments.reproduce.cooccurrence import DIVISOR, Cooccurrence
from experiments.reproduce.islam_inkpen import Comparison, compare
from experiments.reproduce.lemmas import Lemmas, gloss_lemmas, sentence_lemmas
from experiments.reproduce.protocol import Outcome, Study

ISLAM = "Islam and Inkpen"
_CAPS = (10, 30, 100, 300, 1000)
_STRING_SHARES = (0.25, 0.5, 0.75)
_FOLDS = 5

Pair = tuple[Lemmas, Lemmas]


def islam_and_inkpen(study: Study) -> tuple[Outcome, str]:
    """Run the measure with the settings that do best in training, and describe them."""
    pairs = [(sentence_lemmas(a), sentence_lemmas(b)) for a, b in study.analyses]
    compared = comparisons(pairs[: study.n_train], pairs[study.n_train :], gloss_lemmas())
    outcomes = {
        (cap, share): study.decide(np.array([pair.score(cap, share) for pair in compared]))
        for cap, share in product(_CAPS, _STRING_SHARES)
    }
    cap, share = max(outcomes, key=lambda settings: outcomes[settings].training_accuracy)
    return outcomes[cap, share], (
        f"Our “{ISLAM}” differs from the original in counting co-occurrence on WordNet's glosses "
        "and the training sentences, not the British National Corpus. Training chose the "
        f"co-occurrence that counts as 1 ({cap}) and the share of string similarity ({share}). Set "
        f"by hand: β's divisor ({DIVISOR}), scikit-learn's stop words, and no word-order factor."
    )


def comparisons(train: list[Pair], test: list[Pair], glosses: list[Lemmas]) -> list[Comparison]:
    """Compare the training pairs, then the test pairs, each by counts that leave it out."""

    def count(pairs: list[Pair]) -> Cooccurrence:
        return Cooccurrence([*glosses, *{text for pair in pairs for text in pair}])

    # A pair's own sentences would give its words neighbours in common, which no test pair enjoys.
    held_out = {}
    for fold in range(_FOLDS):
        corpus = count([pair for i, pair in enumerate(train) if i % _FOLDS != fold])
        held_out |= {i: compare(*train[i], corpus) for i in range(fold, len(train), _FOLDS)}
    corpus = count(train)
    return [held_out[i] for i in range(len(train))] + [compare(*pair, corpus) for pair in test]
