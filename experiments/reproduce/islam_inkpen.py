"""Islam and Inkpen's (2008) measure: shared words, then likeness of spelling and of company."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq, Prefix

from experiments.reproduce.cooccurrence import Cooccurrence


class Comparison(NamedTuple):
    """Two texts: how many words they share, and how alike each two of the others are."""

    shared: int
    strings: np.ndarray
    company: np.ndarray

    def score(self, cap: float, string_share: float) -> float:
        """Return the similarity, where a co-occurrence of ``cap`` or more counts as 1."""
        m, n = (self.shared + size for size in self.strings.shape)
        if not m * n:
            return 0.0
        joint = string_share * self.strings + (1 - string_share) * np.minimum(self.company / cap, 1)
        return (self.shared + _greedy_sum(joint)) * (m + n) / (2 * m * n)


def compare(first: Sequence[str], second: Sequence[str], corpus: Cooccurrence) -> Comparison:
    """Take out the words that both texts have, and compare the rest."""
    a, b = Counter(first), Counter(second)
    # A fixed order, so that tied cells are taken alike whichever text comes first.
    rows, columns = sorted(sorted(rest.elements()) for rest in (a - b, b - a))
    strings = np.reshape(
        [string_similarity(row, column) for row in rows for column in columns],
        (len(rows), len(columns)),
    )
    return Comparison((a & b).total(), strings, corpus.similarities(rows, columns))


def string_similarity(a: str, b: str) -> float:
    """Average the normalised squares of the longest common subsequence, prefix and substring."""
    substring = SequenceMatcher(None, a, b, autojunk=False).find_longest_match().size
    lengths = LCSseq.similarity(a, b), Prefix.similarity(a, b), substring
    return sum(length**2 for length in lengths) / (3 * len(a) * len(b))


def _greedy_sum(matrix: np.ndarray) -> float:
    """Take the largest cell and zero its row and column, until none is left."""
    total = 0.0
    for _ in range(min(matrix.shape)):
        row, column = divmod(matrix.argmax(), matrix.shape[1])
        total += matrix[row, column]
        matrix[row, :] = matrix[:, column] = 0
    return total
