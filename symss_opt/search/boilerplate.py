"""Sentences that many texts have, such as a footer, and that make unrelated texts look alike."""

import re
from collections import Counter
from collections.abc import Collection

from symss_opt.data.text import Pair

#: Rough, as it needs no parse; all that matters is that it cuts a footer alike in every text.
_SENTENCE = re.compile(r"""\S.*?(?:[.!?:]["'”’»)]*(?=\s)|$)""", re.MULTILINE)
#: A sentence that only two texts have is evidence that they are duplicates.
_LEAST_TEXTS = 3


class Boilerplate:
    """The sentences that at least three of some distinct texts have."""

    def __init__(self, texts: Collection[str]) -> None:
        sentences = {text: list(map(str.rstrip, _SENTENCE.findall(text))) for text in texts}
        counts = Counter(sentence for parts in sentences.values() for sentence in set(parts))
        self._common = {sentence for sentence, count in counts.items() if count >= _LEAST_TEXTS}
        self._sentences = {t: parts for t, parts in sentences.items() if self._common & set(parts)}

    def without(self, pair: Pair) -> Pair:
        """Take from two texts the boilerplate that both have, unless that leaves one empty."""
        first, second = (self._sentences.get(text, []) for text in pair)
        if shared := self._common.intersection(first).intersection(second):
            a, b = (" ".join(s for s in parts if s not in shared) for parts in (first, second))
            if a and b:
                return a, b
        return pair
