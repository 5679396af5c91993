"""Second-order co-occurrence PMI: two words are alike if they have the same neighbours."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

#: Words on either side that count as neighbours.
WINDOW = 5
#: The greater this is, the fewer neighbours a word keeps.
DIVISOR = 6.5


class Cooccurrence:
    """The statistics of some texts, each a list of words in running order."""

    def __init__(self, texts: Sequence[Sequence[str]]) -> None:
        vocabulary = sorted({word for text in texts for word in text})
        self.numbers = {word: number for number, word in enumerate(vocabulary)}
        words = np.array([self.numbers[word] for text in texts for word in text], dtype=np.int32)
        owners = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
        # The last row, which stays empty, stands for every unseen word.
        frequencies = np.bincount(words, minlength=len(vocabulary) + 1).clip(min=1)
        self.pmi = _positive_pmi(words, owners, frequencies)
        beta = np.rint(np.log(frequencies) ** 2 * np.log2(len(vocabulary) or 1) / DIVISOR)
        self._nearest = _nearest(self.pmi, beta.astype(int))
        self._cubed = self.pmi.power(3)

    def similarities(self, first: Sequence[str], second: Sequence[str]) -> np.ndarray:
        """Return F(a, b)/β_a + F(b, a)/β_b for each two words. It has no upper bound."""
        a, b = ([self.numbers.get(word, -1) for word in words] for words in (first, second))
        return self._towards(a, b) + self._towards(b, a).T

    def _towards(self, a: list[int], b: list[int]) -> np.ndarray:
        return (self._nearest[a] @ self._cubed[b].T).toarray()


def _positive_pmi(
    words: np.ndarray, owners: np.ndarray, frequencies: np.ndarray
) -> sparse.csr_array:
    counts = sparse.csr_array((len(frequencies),) * 2)
    for gap in range(1, WINDOW + 1):
        same_text = owners[:-gap] == owners[gap:]
        cells = words[:-gap][same_text], words[gap:][same_text]
        counts += sparse.csr_array((np.ones(same_text.sum()), cells), shape=counts.shape)
    pmi = (counts + counts.T).tocoo()
    expected = frequencies[pmi.row] * frequencies[pmi.col] / len(words)
    pmi.data = np.log2(pmi.data / expected).clip(min=0)
    pmi.eliminate_zeros()
    return pmi.tocsr()


def _nearest(pmi: sparse.csr_array, beta: np.ndarray) -> sparse.csr_array:
    """Put 1/β at each word's β neighbours of highest PMI; ties go by the alphabet."""
    nearest = pmi.sorted_indices()
    for row, size in zip(np.split(nearest.data, nearest.indptr[1:-1]), beta, strict=True):
        kept = np.argsort(-row, kind="stable")[:size]
        row[:] = 0
        row[kept] = 1 / max(size, 1)
    nearest.eliminate_zeros()
    return nearest
